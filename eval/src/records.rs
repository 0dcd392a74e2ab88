//! Reading the records of an evaluation.

use std::borrow::Cow;

use parking_lot::RecursiveRwLockReadGuard;

use crate::print::Printer;
use crate::store::{
    Body, ClassId, Identity, Kind, Layout, Parents, RecordId, Slot, Span, Step, Store, Str, Trace,
    Value,
};
use crate::template::Class;
use crate::world::{World, record_of};
use crate::{Location, Signature, TypeRef};

/// The classes and defs of an evaluation.
pub struct Records<'a> {
    pub(crate) store: RecursiveRwLockReadGuard<'a, Store>,
    pub(crate) world: &'a World,
}

impl Records<'_> {
    /// Every def, sorted by name.
    pub fn defs(&self) -> Vec<Record<'_>> {
        sorted(self.unsorted_defs())
    }

    /// Every def, in the order of their definition.
    pub fn unsorted_defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.world.defs.iter().filter_map(|&def| self.view().def(record_of(&self.store, def)))
    }

    /// The defs that derive from a class, in the order of their definition.
    pub fn defs_of<'s>(&'s self, class: Record<'s>) -> impl Iterator<Item = Record<'s>> {
        self.unsorted_defs().filter(move |def| def.derives_from(class))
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

    /// The multiclass of this name.
    pub fn multiclass(&self, name: &str) -> Option<Signature<'_>> {
        let multiclass = self.world.multiclasses.get(&self.store.find_str(name.as_bytes())?)?;
        Some(Signature { view: self.view(), signature: &multiclass.signature })
    }

    /// Every multiclass, in no order.
    pub fn multiclasses(&self) -> impl Iterator<Item = Signature<'_>> {
        let multiclasses = self.world.multiclasses.values();
        multiclasses
            .map(|multiclass| Signature { view: self.view(), signature: &multiclass.signature })
    }

    /// Every global `defvar` and `defset`, in no order.
    pub fn variables(&self) -> impl Iterator<Item = (&[u8], ValueRef<'_>, Location)> {
        self.world.variables.iter().filter_map(|(&name, &(value, site))| {
            Some((self.store.bytes(name), self.view().value(value), self.world.locate(site)?))
        })
    }

    /// Every `deftype`, in no order.
    pub fn type_aliases(&self) -> impl Iterator<Item = (&[u8], TypeRef<'_>, Location)> {
        self.world.aliases.iter().filter_map(|(&name, &(ty, site))| {
            Some((
                self.store.bytes(name),
                TypeRef { view: self.view(), ty },
                self.world.locate(site)?,
            ))
        })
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
    pub(crate) store: &'a Store,
    pub(crate) world: &'a World,
}

impl<'a> View<'a> {
    pub(crate) fn def(self, id: RecordId) -> Option<Record<'a>> {
        Some(Record { view: self, which: Which::Def(id, self.world.records[id].body?) })
    }

    pub(crate) fn class(self, class: &'a Class) -> Record<'a> {
        Record { view: self, which: Which::Class(class) }
    }

    pub(crate) fn classes(self, ids: &[ClassId]) -> Vec<Record<'a>> {
        let class = |&id| Some(self.class(self.world.class(self.store.class_name(id))?));
        ids.iter().filter_map(class).collect()
    }

    pub(crate) fn value(self, value: Value) -> ValueRef<'a> {
        ValueRef { view: self, value }
    }

    pub(crate) fn printer<'o>(self, out: &'o mut Vec<u8>) -> Printer<'o>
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
        self.view.classes(&world.superclasses(store.parent_list(self.contents().0)))
    }

    /// Its direct superclasses, as written.
    pub fn parents(&self) -> Vec<Record<'a>> {
        self.view.classes(self.view.store.parent_list(self.contents().0))
    }

    /// The type of the def, or the class as a type.
    pub fn ty(&self) -> TypeRef<'a> {
        let ty = match self.which {
            Which::Class(class) => class.ty,
            Which::Def(_, body) => self.view.store.parents_type(self.view.store.body_parents(body)),
        };
        TypeRef { view: self.view, ty }
    }

    /// Whether it is a class, or has it among its superclasses.
    pub fn derives_from(&self, class: Record) -> bool {
        let View { store, world } = self.view;
        matches!(class.which, Which::Class(class) if world.has_class(store, self.ty().ty, class.id))
    }

    /// The template arguments, if it is a class.
    pub fn signature(&self) -> Option<Signature<'a>> {
        let Which::Class(class) = self.which else { return None };
        Some(Signature { view: self.view, signature: &class.signature })
    }

    /// The name in its def, and then in each defm that made it, from the inside out.
    pub fn statements(&self) -> Vec<Location> {
        let sites = self.view.store.statements_backwards(self.trace());
        let mut locations: Vec<_> = sites.filter_map(|site| self.view.world.locate(site)).collect();
        locations.reverse();
        if locations.is_empty() { self.locations() } else { locations }
    }

    /// Its locations as LLVM gives them. That leaves out a defm that unrolls a loop around the def.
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

    /// The record that has it.
    pub fn record(&self) -> Record<'a> {
        self.record
    }

    /// Its declared type.
    pub fn ty(&self) -> TypeRef<'a> {
        TypeRef { view: self.record.view, ty: self.slot.ty }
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
    pub fn history(&self) -> Vec<Setting<'a>> {
        let view @ View { store, world } = self.record.view;
        let own = Some(self.record).filter(Record::is_class);
        let steps = world.history(store, self.record.trace(), self.slot.name).into_iter().rev();
        let setting = |(step, class): (Step, Option<Str>)| {
            Some(Setting {
                location: world.locate(step.site()?)?,
                is_declaration: matches!(step, Step::Declare(..)),
                class: class
                    .and_then(|name| world.class(name))
                    .map(|class| view.class(class))
                    .or(own),
            })
        };
        steps.filter_map(setting).collect()
    }
}

/// A place that declares or sets a field.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The field's name there.
    pub location: Location,
    /// Whether it is a declaration, and not a `let`.
    pub is_declaration: bool,
    /// The class that it is in or around. Without one, it belongs to the def or to a defm.
    pub class: Option<Record<'a>>,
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

    /// Its type.
    pub fn ty(&self) -> TypeRef<'a> {
        TypeRef { view: self.view, ty: self.view.store.ty(self.value) }
    }

    /// Whether it holds no variable, pending operator or error. `?` is resolved.
    pub fn is_resolved(&self) -> bool {
        !self.value.is_pending() && !self.value.is_error()
    }

    /// The number in an `int`, a `bit` or fully known `bits`.
    pub fn as_number(&self) -> Option<i64> {
        self.view.store.as_number(self.value)
    }

    /// Appends it as `llvm-tblgen` prints it.
    pub fn print(&self, out: &mut Vec<u8>) {
        self.view.printer(out).value(self.value);
    }

    /// Its printed form, with the items past about `limit` bytes left out. An unresolved value
    /// can be far longer than its source.
    pub fn to_short_string(&self, limit: usize) -> String {
        let mut text = Vec::new();
        self.view.printer(&mut text).with_limit(limit + 1).value(self.value);
        let ellipsis = if text.len() > limit { "..." } else { "" };
        format!("{}{ellipsis}", String::from_utf8_lossy(&text[..text.len().min(limit)]))
    }
}

/// Values of one evaluation are equal if they are the same in every part.
impl PartialEq for ValueRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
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
