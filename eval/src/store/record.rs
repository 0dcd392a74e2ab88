//! The identities of records, and their finished contents.

use foldhash::HashMap;

use super::{Arena, Index, Layout, Parents, Store, Str, Type, Value};
use crate::id::{Id, Table, ids};

ids! {
    /// A record apart from its contents and from any `anonymous_N` number, which edits change.
    RecordId;
    /// The parents and fields of a finished record.
    Body;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Named(Str),
    /// An anonymous def, or the reserved name of an anonymous def or defm.
    Anonymous,
    /// What an instance with these arguments makes.
    Instance(Value),
}

#[derive(Clone)]
struct Contents {
    layout: Layout,
    parents: Parents,
    start: u32,
}

#[derive(Default)]
pub(super) struct Records {
    /// Each with its latest def value.
    identities: Arena<(Identity, Option<Value>)>,
    named: Table<Str, Option<RecordId>>,
    instances: HashMap<Value, RecordId>,
    /// The def values of records that have had another type since.
    retyped: HashMap<(RecordId, Type), Value>,
    bodies: Arena<Contents>,
    pool: Arena<Value>,
    index: Index<Body>,
}

impl Records {
    pub(super) fn size(&self) -> usize {
        self.identities.len() * 48 + self.bodies.len() * 24 + self.pool.len() * size_of::<Value>()
    }
}

impl Store {
    /// The id for an identity. Each anonymous one is new.
    pub(crate) fn record_id(&mut self, identity: Identity) -> RecordId {
        let records = &mut self.records;
        let next = RecordId::new(records.identities.len());
        let id = match identity {
            Identity::Named(name) => *records.named[name].get_or_insert(next),
            Identity::Instance(key) => *records.instances.entry(key).or_insert(next),
            Identity::Anonymous => next,
        };
        if id == next {
            records.identities.push((identity, None));
        }
        id
    }

    #[inline]
    pub(crate) fn identity(&self, record: RecordId) -> Identity {
        self.records.identities[record.index()].0
    }

    /// The value that refers to a record. It has the type, so that a new type is a new value.
    #[inline]
    pub(crate) fn def(&mut self, record: RecordId, ty: Type) -> Value {
        match self.records.identities[record.index()].1 {
            Some(def) if self.ty(def) == ty => return def,
            Some(other) => drop(self.records.retyped.insert((record, self.ty(other)), other)),
            None => {}
        }
        let known = self.records.retyped.get(&(record, ty)).copied();
        let def = known.unwrap_or_else(|| self.make_def(record, ty));
        *self.records.identities[record.index()].1.insert(def)
    }

    /// Stores a body that no one will compare.
    pub(crate) fn push_body(&mut self, layout: Layout, parents: Parents, values: &[Value]) -> Body {
        let records = &mut self.records;
        records.bodies.push(Contents { layout, parents, start: records.pool.len() as u32 });
        records.pool.extend_from_slice(values);
        Body::new(records.bodies.len() - 1)
    }

    pub(crate) fn intern_body(
        &mut self,
        layout: Layout,
        parents: Parents,
        values: &[Value],
    ) -> Body {
        let hash = self.hash_items((layout, parents), values);
        let is_match = |body| {
            (self.body_layout(body), self.body_parents(body)) == (layout, parents)
                && self.body_values(body) == values
        };
        self.records.index.find(hash, is_match).unwrap_or_else(|| {
            let body = self.push_body(layout, parents, values);
            self.records.index.insert(hash, body);
            body
        })
    }

    pub(crate) fn body_layout(&self, body: Body) -> Layout {
        self.records.bodies[body.index()].layout
    }

    pub(crate) fn body_parents(&self, body: Body) -> Parents {
        self.records.bodies[body.index()].parents
    }

    #[inline]
    pub(crate) fn body_values(&self, body: Body) -> &[Value] {
        let Contents { layout, start, .. } = self.records.bodies[body.index()];
        &self.records.pool[start as usize..][..self.slots(layout).len()]
    }
}
