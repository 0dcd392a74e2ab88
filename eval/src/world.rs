//! All that the statements so far have defined. Each evaluation builds its own.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;

use crate::Location;
use crate::id::Table;
use crate::reader::Piece;
use crate::report::Report;
use crate::store::{
    Body, ClassId, Identity, Kind, Parents, RecordId, Site, Step, Store, Str, Trace, Type, UnitId,
    Value,
};
use crate::symbol::Reference;
use crate::template::{Class, Multiclass, Shared};

const ANONYMOUS: &str = "anonymous_";

#[derive(Clone, Copy, Default)]
pub(crate) struct RecordState {
    /// Absent until it is defined.
    pub(crate) body: Option<Body>,
    pub(crate) trace: Option<Trace>,
    /// The N of `anonymous_N`.
    pub(crate) number: u32,
}

#[derive(Default)]
pub(crate) struct Lineage {
    pub(crate) parents: Box<[ClassId]>,
    /// Each once, in no special order.
    ancestors: Vec<ClassId>,
    has_heirs: bool,
}

/// Where a unit stands in this evaluation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub(crate) piece: u32,
    pub(crate) first_token: u32,
}

#[derive(Default)]
pub(crate) struct World {
    pub(crate) classes: Vec<Shared<Class>>,
    class_positions: Table<Str, Option<u32>>,
    pub(crate) lineages: Table<ClassId, Lineage>,
    /// A hash of the parents that classes gained after their first declaration. The rest of the
    /// hierarchy is part of each class's identity.
    pub(crate) late_parents: u64,
    pub(crate) multiclasses: HashMap<Str, Shared<Multiclass>>,
    pub(crate) aliases: HashMap<Str, (Type, Site)>,
    /// Global `defvar`s and `defset`s.
    pub(crate) variables: HashMap<Str, (Value, Site)>,
    /// Those variables, and the named defs, which hide them.
    pub(crate) globals: Table<Str, Option<Value>>,
    pub(crate) records: Table<RecordId, RecordState>,
    /// The def values, in the order of their definition.
    pub(crate) defs: Vec<Value>,
    /// The defs called `anonymous_N`, by N.
    numbered: Vec<Option<Value>>,
    pub(crate) next_number: u32,
    /// Patterns for the names that errors kept from being defined. See `lost`.
    pub(crate) lost: Vec<Str>,
    /// Each with the piece that raised it.
    pub(crate) reports: Vec<(usize, Arc<Report>)>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) placements: Table<UnitId, Option<Placement>>,
    /// The units in order, each with the names that it resolved. Those of a `let` are resolved by
    /// the units under it.
    pub(crate) references: Vec<(UnitId, Arc<[Reference]>)>,
}

impl World {
    pub(crate) fn locate(&self, site: Site) -> Option<Location> {
        let Placement { piece, first_token } = self.placements[site.unit]?;
        Some(self.pieces[piece as usize].locate(first_token + site.start..first_token + site.end))
    }

    #[inline]
    pub(crate) fn class(&self, name: Str) -> Option<&Shared<Class>> {
        self.class_positions[name].map(|position| &self.classes[position as usize])
    }

    #[inline]
    pub(crate) fn is_subclass(&self, class: ClassId, of: ClassId) -> bool {
        class == of || self.lineages[class].ancestors.contains(&of)
    }

    pub(crate) fn ancestor_count(&self, class: ClassId) -> usize {
        self.lineages[class].ancestors.len()
    }

    /// Sets the parents of a class. Heirs of its forward declaration gain them too.
    pub(crate) fn set_parents(&mut self, class: ClassId, parents: &[ClassId]) {
        let mut ancestors = parents.to_vec();
        for &parent in parents {
            self.lineages[parent].has_heirs = true;
            ancestors.extend(&self.lineages[parent].ancestors);
        }
        let has_heirs = self.lineages[class].has_heirs && !parents.is_empty();
        let add = |lineage: &mut Lineage| {
            lineage.ancestors.extend(&ancestors);
            lineage.ancestors.sort_unstable();
            lineage.ancestors.dedup();
        };
        if has_heirs {
            let lineages = self.lineages.values_mut().iter_mut();
            lineages.filter(|lineage| lineage.ancestors.contains(&class)).for_each(add);
        }
        add(&mut self.lineages[class]);
        self.lineages[class].parents = parents.into();
    }

    pub(crate) fn define_class(&mut self, store: &Store, class: Shared<Class>) {
        let (id, parents) = (class.id, class.draft.parents);
        self.set_parents(id, store.parent_list(parents));
        let next = self.classes.len() as u32;
        let position = *self.class_positions[class.signature.name].get_or_insert(next);
        if position == next {
            return self.classes.push(class);
        }
        self.classes[position as usize] = class;
        if parents != Parents::NONE {
            let hasher = foldhash::quality::FixedState::default();
            self.late_parents = hasher.hash_one((self.late_parents, id, parents));
        }
    }

    /// Superclasses as LLVM lists them: each after its own, and again for each way to reach it.
    pub(crate) fn superclasses(&self, parents: &[ClassId]) -> Vec<ClassId> {
        let mut all = Vec::new();
        let mut stack = parents.to_vec();
        while let Some(class) = stack.pop() {
            all.extend(class.is_real().then_some(class));
            stack.extend(&self.lineages[class].parents);
        }
        all.reverse();
        all
    }

    pub(crate) fn define_variable(&mut self, name: Str, value: Value, site: Site) {
        self.variables.insert(name, (value, site));
        self.globals[name] = Some(value);
    }

    pub(crate) fn global_names(&self) -> impl Iterator<Item = Str> {
        let values = self.globals.values().iter().enumerate();
        values.filter(|(_, value)| value.is_some()).map(|(index, _)| Str::new(index))
    }

    /// The outermost statement that defines a global.
    pub(crate) fn global_site(&self, store: &Store, name: Str) -> Option<Site> {
        let Some(def) = own_def(store, name, self.globals[name]?) else {
            return self.variables.get(&name).map(|&(_, site)| site);
        };
        store.statements_backwards(self.records[record_of(store, def)].trace).next()
    }

    /// Gives the next number to an anonymous name.
    pub(crate) fn reserve(&mut self, id: RecordId) {
        self.records[id].number = self.next_number;
        self.next_number += 1;
    }

    /// The first record that a def makes takes the number reserved where the def is written.
    pub(crate) fn claim(&mut self, record: RecordId, reserved: RecordId) {
        match self.records[reserved].number {
            number if self.numbered(number).is_some() => self.reserve(record),
            number => self.records[record].number = number,
        }
    }

    pub(crate) fn numbered(&self, number: u32) -> Option<Value> {
        self.numbered.get(number as usize).copied().flatten()
    }

    #[inline]
    pub(crate) fn define(&mut self, store: &Store, def: Value, body: Body, trace: Option<Trace>) {
        let record = record_of(store, def);
        let state = &mut self.records[record];
        (state.body, state.trace) = (Some(body), trace);
        self.defs.push(def);
        self.bind(store, record, Some(def));
    }

    /// Takes back the defs after the first `count`.
    pub(crate) fn truncate_defs(&mut self, store: &Store, count: usize) {
        for def in self.defs.split_off(count) {
            let record = record_of(store, def);
            self.records[record].body = None;
            self.bind(store, record, None);
        }
    }

    #[inline]
    fn bind(&mut self, store: &Store, record: RecordId, def: Option<Value>) {
        let number = match store.identity(record) {
            Identity::Named(name) => {
                self.globals[name] =
                    def.or_else(|| self.variables.get(&name).map(|&(value, _)| value));
                let Some(number) = number_in(store.bytes(name)) else { return };
                number
            }
            _ => self.records[record].number,
        } as usize;
        if number >= self.numbered.len() {
            self.numbered.resize(number + 256, None);
        }
        self.numbered[number] = def;
    }

    /// The record of this name, as opposed to a variable that holds one.
    pub(crate) fn def_named(&self, store: &Store, name: &[u8]) -> Option<RecordId> {
        let named = store.find_str(name).and_then(|name| own_def(store, name, self.globals[name]?));
        named.or_else(|| self.numbered(number_in(name)?)).map(|def| record_of(store, def))
    }

    pub(crate) fn record_name<'a>(&self, store: &'a Store, record: RecordId) -> Cow<'a, [u8]> {
        match store.identity(record) {
            Identity::Named(name) => store.bytes(name).into(),
            _ => {
                let mut digits = itoa::Buffer::new();
                [ANONYMOUS, digits.format(self.records[record].number)].concat().into_bytes().into()
            }
        }
    }

    /// Where a field was declared and set, latest first, each with the class that did it.
    pub(crate) fn history(
        &self,
        store: &Store,
        trace: Option<Trace>,
        field: Str,
    ) -> Vec<(Step, Option<Str>)> {
        let mut history = Vec::new();
        let mut visited = Vec::new();
        let mut stack = vec![(store.steps_backwards(trace), None)];
        while let Some((steps, class)) = stack.last_mut() {
            match steps.next() {
                Some(step @ (Step::Declare(name, _) | Step::Let(name, _))) if name == field => {
                    history.push((step, *class));
                }
                Some(Step::Inherit(name)) if !visited.contains(&name) => {
                    let draft = self.class(name).map(|class| &class.draft);
                    let draft = draft.filter(|draft| store.position(draft.layout, field).is_some());
                    visited.extend(draft.map(|_| name));
                    stack.extend(
                        draft.map(|draft| (store.steps_backwards(draft.trace), Some(name))),
                    );
                }
                Some(_) => {}
                None => drop(stack.pop()),
            }
        }
        history
    }
}

/// The record that a def value refers to.
#[inline]
pub(crate) fn record_of(store: &Store, def: Value) -> RecordId {
    match store.kind(def) {
        Kind::Def(record) => record,
        kind => unreachable!("{kind:?} is not a def"),
    }
}

/// A global's value, if it is the def of that very name.
#[inline]
pub(crate) fn own_def(store: &Store, name: Str, value: Value) -> Option<Value> {
    let Kind::Def(record) = store.kind(value) else { return None };
    (store.identity(record) == Identity::Named(name)).then_some(value)
}

/// The N of a name `anonymous_N`, if it is small enough to be reached.
#[inline]
pub(crate) fn number_in(name: &[u8]) -> Option<u32> {
    let digits = std::str::from_utf8(name.strip_prefix(ANONYMOUS.as_bytes())?).ok()?;
    digits.parse().ok().filter(|&number: &u32| number < 1 << 24 && number.to_string() == digits)
}
