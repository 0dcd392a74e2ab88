//! The only ways in which a running statement reads the world. Each logs what it found.

use super::Event;
use crate::id::Table;
use crate::machine::Machine;
use crate::store::{Body, ClassId, RecordId, Str, Type, Value};
use crate::template::{Class, Multiclass, Shared};
use crate::world::{number_in, own_def};

/// For each thing that can be read, the latest log that read it. Once in a log is enough.
#[derive(Default)]
pub(super) struct Stamps {
    latest: u32,
    globals: Table<Str, u32>,
    classes: Table<Str, u32>,
    bodies: Table<RecordId, u32>,
    uses: Table<RecordId, u32>,
}

impl Stamps {
    pub(super) fn next(&mut self) -> u32 {
        self.latest += 1;
        self.latest
    }
}

impl Machine<'_> {
    #[inline]
    fn log_once(&mut self, stamp: impl FnOnce(&mut Stamps) -> &mut u32, event: Event) {
        let own = self.recorder.stamp;
        if self.cache.is_enabled && std::mem::replace(stamp(&mut self.cache.stamps), own) != own {
            self.log(event);
        }
    }

    /// A def, or else a global variable.
    #[inline]
    pub(crate) fn global(&mut self, name: Str) -> Option<Value> {
        let value = self.world.globals[name];
        self.log_once(|stamps| &mut stamps.globals[name], Event::Global(name, value));
        value.or_else(|| self.numbered_def(name))
    }

    #[inline]
    pub(crate) fn def_named(&mut self, name: Str) -> Option<Value> {
        let value = self.global(name)?;
        own_def(&self.store, name, value).or_else(|| self.numbered_def(name))
    }

    pub(crate) fn numbered_def(&mut self, name: Str) -> Option<Value> {
        let number = number_in(self.store.bytes(name))?;
        let def = self.world.numbered(number);
        self.log(Event::Numbered(number, def));
        def
    }

    /// A class that an earlier statement defined or declared.
    #[inline]
    pub(crate) fn finished_class(&mut self, name: Str) -> Option<&Shared<Class>> {
        let version = self.world.class(name).map(|class| class.version);
        self.log_once(|stamps| &mut stamps.classes[name], Event::Class(name, version));
        self.world.class(name)
    }

    pub(crate) fn multiclass(&mut self, name: Str) -> Option<Shared<Multiclass>> {
        let multiclass = self.world.multiclasses.get(&name).cloned();
        self.log(Event::Multiclass(name, multiclass.as_ref().map(|it| it.version)));
        multiclass
    }

    pub(crate) fn alias(&mut self, name: Str) -> Option<Type> {
        let ty = self.world.aliases.get(&name).map(|&(ty, _)| ty);
        self.log(Event::Alias(name, ty));
        ty
    }

    /// Absent while the record is being finished.
    #[inline]
    pub(crate) fn body(&mut self, record: RecordId) -> Option<Body> {
        let body = self.world.records[record].body?;
        self.log_once(|stamps| &mut stamps.bodies[record], Event::Body(record, body));
        Some(body)
    }

    #[inline]
    pub(crate) fn use_instance(&mut self, record: RecordId) {
        self.log_once(|stamps| &mut stamps.uses[record], Event::Use(record));
    }

    pub(crate) fn number(&mut self, record: RecordId) -> u32 {
        let number = self.world.records[record].number;
        self.log(Event::Number(record, number));
        number
    }

    /// A list of the defs of a class, in the order of their definition.
    pub(crate) fn defs_of(&mut self, class: ClassId) -> Value {
        let defs = self.scan_defs_of(class);
        self.log(Event::DefsOf(class, defs));
        defs
    }

    pub(super) fn scan_defs_of(&mut self, class: ClassId) -> Value {
        let is_member = |def: &Value| self.has_class(self.store.ty(*def), class);
        let defs: Vec<Value> = self.world.defs.iter().copied().filter(is_member).collect();
        self.store.list(&defs, Type::ANY_RECORD)
    }

    /// Keeps the unit from being cached. A report that points at an earlier definition needs
    /// this, since no read tells whether that has moved to another unit.
    pub(crate) fn read_untracked(&mut self) {
        self.recorder.log.is_volatile = true;
    }
}
