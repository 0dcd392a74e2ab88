//! Writing and replaying logs.

use std::sync::Arc;

use crate::machine::Machine;
use crate::report::Report;
use crate::store::{Body, ClassId, Identity, RecordId, Str, Trace, Type, Value};
use crate::world::record_of;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    // Reads, each with what it found.
    Global(Str, Option<Value>),
    Class(Str, Option<u32>),
    Multiclass(Str, Option<u32>),
    Alias(Str, Option<Type>),
    Body(RecordId, Body),
    Number(RecordId, u32),
    Numbered(u32, Option<Value>),
    DefsOf(ClassId, Value),
    IsLost(Str, bool),

    // Changes to the world.
    Reserve(RecordId),
    Claim(RecordId, RecordId),
    /// It also reads that the record is not defined yet.
    Define(Value, Body, Option<Trace>),
    Use(RecordId),
    Lose(Str),
    /// The next of the log's reports.
    Report,
}

#[derive(Default)]
pub(super) struct Log {
    events: Box<[Event]>,
    reports: Vec<Arc<Report>>,
    late_parents: u64,
    /// It depended on something that no event stands for, so it is never replayed.
    pub(super) is_volatile: bool,
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn log(&mut self, event: Event) {
        if self.cache.is_enabled {
            self.recorder.events.push(event);
        }
    }

    pub(crate) fn log_report(&mut self, report: &Arc<Report>) {
        if self.cache.is_enabled {
            self.recorder.events.push(Event::Report);
            self.recorder.log.reports.push(report.clone());
        }
    }

    /// Notes that a record was read before it was finished. Within its own unit that depends on
    /// nothing else, but an instance is no part of the unit.
    pub(crate) fn read_unfinished(&mut self) {
        self.recorder.log.is_volatile |= self.instance_depth > 0;
    }

    pub(super) fn record<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> (T, Log) {
        let log = Log { late_parents: self.world.late_parents, ..Log::default() };
        let outer_log = std::mem::replace(&mut self.recorder.log, log);
        let outer_stamp = std::mem::replace(&mut self.recorder.stamp, self.cache.stamps.next());
        let start = self.recorder.events.len();
        let result = run(self);
        self.recorder.stamp = outer_stamp;
        let events = self.recorder.events.drain(start..).collect();
        (result, Log { events, ..std::mem::replace(&mut self.recorder.log, outer_log) })
    }

    /// Repeats a unit's log, unless something that it read has changed.
    pub(super) fn replay(&mut self, log: &Log) -> bool {
        self.try_replay(|machine| machine.replay_events(log))
    }

    /// Takes back what `replay` did, if it fails.
    #[inline]
    pub(super) fn try_replay(&mut self, replay: impl FnOnce(&mut Self) -> bool) -> bool {
        let world = &self.world;
        let (defs, reports, lost) = (world.defs.len(), world.reports.len(), world.lost.len());
        let next_number = world.next_number;
        if replay(self) {
            return true;
        }
        self.world.truncate_defs(&self.store, defs);
        self.world.reports.truncate(reports);
        self.world.lost.truncate(lost);
        self.world.next_number = next_number;
        false
    }

    pub(super) fn replay_instance(&mut self, record: RecordId) -> bool {
        let Some(log) = self.cache.instances[record].take() else { return false };
        let is_valid = self.nested(|machine| machine.replay_events(&log));
        self.cache.instances[record] = is_valid.then_some(log);
        is_valid
    }

    fn replay_events(&mut self, log: &Log) -> bool {
        let mut reports = log.reports.iter().cloned();
        !log.is_volatile
            && log.late_parents == self.world.late_parents
            && log.events.iter().all(|&event| self.replay_event(event, &mut reports))
    }

    #[inline]
    fn replay_event(
        &mut self,
        event: Event,
        reports: &mut impl Iterator<Item = Arc<Report>>,
    ) -> bool {
        let world = &mut self.world;
        match event {
            Event::Global(name, value) => return world.globals[name] == value,
            Event::Class(name, version) => {
                return world.class(name).map(|it| it.version) == version;
            }
            Event::Multiclass(name, version) => {
                return world.multiclasses.get(&name).map(|it| it.version) == version;
            }
            Event::Alias(name, ty) => return world.aliases.get(&name).map(|&(ty, _)| ty) == ty,
            Event::Body(record, body) => return world.records[record].body == Some(body),
            Event::Number(record, number) => return world.records[record].number == number,
            Event::Numbered(number, def) => return world.numbered(number) == def,
            Event::DefsOf(class, defs) => return self.scan_defs_of(class) == defs,
            Event::IsLost(name, is_lost) => return world.is_lost(&self.store, name) == is_lost,
            Event::Use(record) => {
                return world.records[record].body.is_some() || self.replay_instance(record);
            }
            Event::Reserve(id) => world.reserve(id),
            Event::Claim(record, reserved) => world.claim(record, reserved),
            Event::Define(def, body, trace) => {
                if world.records[record_of(&self.store, def)].body.is_some() {
                    return false;
                }
                world.define(&self.store, def, body, trace);
            }
            Event::Lose(pattern) => world.lost.push(pattern),
            Event::Report => reports.next().into_iter().for_each(|report| self.add_report(report)),
        }
        true
    }

    pub(crate) fn reserve(&mut self, id: RecordId) {
        self.log(Event::Reserve(id));
        self.world.reserve(id);
    }

    pub(crate) fn claim(&mut self, record: RecordId, reserved: RecordId) {
        self.log(Event::Claim(record, reserved));
        self.world.claim(record, reserved);
    }

    pub(crate) fn define(&mut self, def: Value, body: Body, trace: Option<Trace>) {
        self.log(Event::Define(def, body, trace));
        self.world.define(&self.store, def, body, trace);
    }

    pub(crate) fn is_instance(&self, def: Value) -> bool {
        matches!(self.store.identity(record_of(&self.store, def)), Identity::Instance(_))
    }
}
