//! Reading the records of an evaluation.

use std::borrow::Cow;

use parking_lot::RecursiveRwLockReadGuard;

use crate::Location;
use crate::print::Printer;
use crate::store::{
    Body, Identity, Kind, Layout, Parents, RecordId, Slot, Span, Step, Store, Trace, Value,
};
use crate::template::Class;
use crate::world::{World, record_of};

/// The classes and defs of an evaluation.
pub struct Records<'a> {
    pub(crate) store: RecursiveRwLockReadGuard<'a, Store>,
    pub(crate) world: &'a World,
}

impl Records<'_> {
    /// Every def, sorted by name.
    pub fn defs(&self) -> Vec<Record<'_>> {
        let defs =
            self.world.defs.iter().filter_map(|&def| self.view().def(record_of(&self.store, def)));
        sorted(defs)
    }

    /// Every class, sorted by name.
    pub fn classes(&self) -> Vec<Record<'_>> {
        sorted(self.world.classes.iter().map(|class| self.view().class(class)))
    }

    /// The def of this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.view().def(self.world.def_named(&self.store, name.as_bytes())?)
    }

    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        Some(self.view().class(self.world.class(self.store.find_str(name.as_bytes())?)?))
    }

    /// How many defs there are.
    pub fn def_count(&self) -> usize {
        self.world.defs.len()
    }

    pub(crate) fn view(&self) -> View<'_> {
        View { store: &self.store, world: self.world }
    }
}

fn sorted<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<Record<'a>> {
    let mut named: Vec<_> = records.map(|record| (record.name(), record)).collect();
    named.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    named.into_iter().map(|(_, record)| record).collect()
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    store: &'a Store,
    world: &'a World,
}

impl<'a> View<'a> {
    pub(crate) fn def(self, id: RecordId) -> Option<Record<'a>> {
        Some(Record { view: self, which: Which::Def(id, self.world.records[id].body?) })
    }

    pub(crate) fn class(self, class: &'a Class) -> Record<'a> {
        Record { view: self, which: Which::Class(class) }
    }

    fn value(self, value: Value) -> ValueRef<'a> {
        ValueRef { view: self, value }
    }

    fn printer<'o>(self, out: &'o mut Vec<u8>) -> Printer<'o>
    where
        'a: 'o,
    {
        Printer::new(self.store, self.world, out)
    }
}

/// A def or a class.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    view: View<'a>,
    which: Which<'a>,
}

#[derive(Clone, Copy)]
enum Which<'a> {
    Def(RecordId, Body),
    Class(&'a Class),
}

impl<'a> Record<'a> {
    /// Its name. TableGen's strings are bytes.
    pub fn name(&self) -> Cow<'a, [u8]> {
        let View { store, world } = self.view;
        match self.which {
            Which::Def(id, _) => world.record_name(store, id),
            Which::Class(class) => store.bytes(class.signature.name).into(),
        }
    }

    /// Whether it is a class.
    pub fn is_class(&self) -> bool {
        matches!(self.which, Which::Class(_))
    }

    /// Whether it is an instance, or a def with no name.
    pub fn is_anonymous(&self) -> bool {
        matches!(self.which, Which::Def(id, _) if !matches!(self.view.store.identity(id), Identity::Named(_)))
    }

    fn contents(&self) -> (Parents, Layout, &'a [Value]) {
        let store = self.view.store;
        match self.which {
            Which::Def(_, body) => {
                (store.body_parents(body), store.body_layout(body), store.body_values(body))
            }
            Which::Class(class) => (class.draft.parents, class.draft.layout, &class.draft.values),
        }
    }

    fn trace(&self) -> Option<Trace> {
        match self.which {
            Which::Def(id, _) => self.view.world.records[id].trace,
            Which::Class(class) => class.draft.trace,
        }
    }

    /// Each after its own superclasses, and again for each way to reach it, as LLVM lists them.
    pub fn superclasses(&self) -> Vec<Record<'a>> {
        let View { store, world } = self.view;
        let classes = world.superclasses(store.parent_list(self.contents().0)).into_iter();
        classes.filter_map(|id| Some(self.view.class(world.class(store.class_name(id))?))).collect()
    }

    /// Where it is written, and then the multiclass in each defm that made it, from the inside out.
    pub fn locations(&self) -> Vec<Location> {
        let View { store, world } = self.view;
        let mut sites = Vec::new();
        match self.which {
            Which::Class(class) => sites.push(class.signature.site),
            Which::Def(id, _) => match store.identity(id) {
                Identity::Instance(instance) => sites.extend(store.instance_site(instance)),
                _ => {
                    let steps = store.steps_backwards(self.trace());
                    sites.extend(
                        steps
                            .filter(|step| matches!(step, Step::Def(_) | Step::Multiclass(_)))
                            .filter_map(Step::site),
                    );
                }
            },
        }
        sites.into_iter().rev().filter_map(|site| world.locate(site)).collect()
    }

    /// Its fields, in the order in which it gained them.
    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let (record, (_, layout, values)) = (*self, self.contents());
        self.view.store.slots(layout).iter().zip(values).map(move |(&slot, &value)| Field {
            record,
            slot,
            value,
        })
    }

    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<Field<'a>> {
        let (store, (_, layout, values)) = (self.view.store, self.contents());
        let (position, slot) = store.slot(layout, store.find_str(name.as_bytes())?)?;
        Some(Field { record: *self, slot, value: values[position] })
    }

    /// Appends it as `llvm-tblgen` prints it after `def ` or `class `.
    pub fn print(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.name());
        let (parents, layout, values) = self.contents();
        let params = match self.which {
            Which::Class(class) => &class.signature.params[..],
            Which::Def(..) => &[],
        };
        self.view.printer(out).record(params, parents, layout, values);
    }
}

/// A field of a record.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    record: Record<'a>,
    slot: Slot,
    value: Value,
}

impl<'a> Field<'a> {
    /// Its name.
    pub fn name(&self) -> &'a [u8] {
        self.record.view.store.bytes(self.slot.name)
    }

    /// Its value.
    pub fn value(&self) -> ValueRef<'a> {
        self.record.view.value(self.value)
    }

    /// Whether it is declared with the `field` keyword.
    pub fn is_encoding(&self) -> bool {
        self.slot.is_encoding
    }

    /// Appends `type name = value`.
    pub fn print(&self, out: &mut Vec<u8>) {
        self.record.view.printer(out).field(self.slot, self.value);
    }

    /// Where it was declared, and then each place that set it.
    pub fn history(&self) -> Vec<Location> {
        let View { store, world } = self.record.view;
        let steps = world.history(store, self.record.trace(), self.slot.name);
        steps.into_iter().rev().filter_map(|step| world.locate(step.site()?)).collect()
    }
}

/// A value.
#[derive(Clone, Copy)]
pub struct ValueRef<'a> {
    view: View<'a>,
    value: Value,
}

/// What a value is.
pub enum ValueKind<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// `bits`, least significant first.
    Bits(Values<'a>),
    /// An `int`.
    Int(i64),
    /// A `string`, or `code`.
    String(&'a [u8]),
    /// A `list`.
    List(Values<'a>),
    /// A `dag`. The operator is first in both, and a name is a string or unset.
    Dag {
        /// The operator and the arguments.
        items: Values<'a>,
        /// Their names.
        names: Values<'a>,
    },
    /// A record.
    Def(Record<'a>),
    /// A variable, such as a field that has no value.
    Var(&'a [u8]),
    /// One bit of a value that is not known.
    VarBit(ValueRef<'a>, u32),
    /// Any other expression that is not resolved, or an error.
    Complex,
}

impl<'a> ValueRef<'a> {
    /// What it is.
    pub fn kind(&self) -> ValueKind<'a> {
        let View { store, .. } = self.view;
        let values = |span: Span| Values { view: self.view, values: store.items(span).iter() };
        match store.kind(self.value) {
            Kind::Unset => ValueKind::Unset,
            Kind::Bit(bit) => ValueKind::Bit(bit),
            Kind::Bits(span) => ValueKind::Bits(values(span)),
            Kind::Int(int) => ValueKind::Int(int.get()),
            Kind::String(str, _) => ValueKind::String(store.bytes(str)),
            Kind::List(span) => ValueKind::List(values(span)),
            Kind::Dag(span, names) => ValueKind::Dag {
                items: values(span),
                names: values(store.as_list(names).unwrap_or_default()),
            },
            Kind::Def(id) => self.view.def(id).map_or(ValueKind::Complex, ValueKind::Def),
            Kind::Var(name) => ValueKind::Var(store.bytes(name)),
            Kind::VarBit(whole, index) => ValueKind::VarBit(self.view.value(whole), index),
            _ => ValueKind::Complex,
        }
    }

    /// Appends it as `llvm-tblgen` prints it.
    pub fn print(&self, out: &mut Vec<u8>) {
        self.view.printer(out).value(self.value);
    }
}

/// The items of a value.
#[derive(Clone)]
pub struct Values<'a> {
    view: View<'a>,
    values: std::slice::Iter<'a, Value>,
}

impl<'a> Iterator for Values<'a> {
    type Item = ValueRef<'a>;

    fn next(&mut self) -> Option<ValueRef<'a>> {
        self.values.next().map(|&value| self.view.value(value))
    }
}
