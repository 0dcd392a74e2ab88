//! The statement cache, which makes an evaluation after an edit cost little more than the edit.
//!
//! A *unit* is a statement outside all others but `let` and `defset`, or the header of one of
//! those. Running it logs what it read and what it defined, in order. The next evaluation
//! *replays* the log of a unit with the same tokens and the same enclosing scope: it checks each
//! read against the new world and repeats each definition. At the first read that differs, it
//! takes the definitions back and runs the unit. All results are interned, so a unit that runs
//! again and gives the same records leaves the reads of later units valid.
//!
//! An instance, `Class<arguments>`, is made once for all its users, so it has a log of its own,
//! which is replayed where it is first used. Anonymous records are numbered as logs are replayed,
//! and only a unit that turned a number into text depends on it.

mod log;
mod reads;
mod units;

use std::sync::Arc;

use foldhash::HashMap;
use tablegen_syntax::Node;

pub(crate) use log::Event;
use log::Log;
use units::Units;

use crate::fold::Regex;
use crate::id::Table;
use crate::machine::Machine;
use crate::statement::Output;
use crate::store::{Identity, RecordId, Str, UnitId};
use crate::symbol::Reference;
use crate::template::{Shared, Versioned};
use crate::world::Placement;

/// What outlives an evaluation, besides the store.
#[derive(Default)]
pub(crate) struct Cache {
    is_enabled: bool,
    units: Units,
    instances: Table<RecordId, Option<Box<Log>>>,
    stamps: reads::Stamps,
    versions: u32,
    pub(crate) regexes: HashMap<Str, Result<Arc<Regex>, String>>,
}

#[derive(Default)]
struct Unit {
    /// Absent until a run has finished.
    log: Option<Log>,
    /// A hash of the scope that it ran in.
    scope: u64,
    output: Output,
    references: Arc<[Reference]>,
    /// The ids of its anonymous records, which it uses again in the same order.
    anonymous: Vec<RecordId>,
}

/// The unit that is running, and the log that is being written.
pub(crate) struct Recorder {
    /// With the index of its first token.
    pub(crate) unit: (UnitId, u32),
    is_running: bool,
    /// Whether it has raised an error of its own.
    pub(crate) has_reported: bool,
    log: Log,
    /// The events of that log, after those of the logs that it interrupts.
    events: Vec<Event>,
    /// Tells this log from all others.
    stamp: u32,
    anonymous_used: usize,
    pub(crate) references: Vec<Reference>,
    pub(crate) units_run: usize,
}

impl Default for Recorder {
    fn default() -> Recorder {
        Recorder {
            unit: (UnitId::new(0), 0),
            is_running: false,
            has_reported: false,
            log: Log::default(),
            events: Vec::new(),
            stamp: 0,
            anonymous_used: 0,
            references: Vec::new(),
            units_run: 0,
        }
    }
}

impl Cache {
    pub(crate) fn new(is_enabled: bool) -> Cache {
        Cache { is_enabled, ..Cache::default() }
    }

    #[inline]
    pub(crate) fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    pub(crate) fn begin(&mut self) {
        self.units.begin();
    }

    /// Prepares for the statements of a piece.
    pub(crate) fn enter(&mut self, parse: &Arc<tablegen_syntax::Parse>) {
        if self.is_enabled {
            self.units.enter(parse);
        }
    }

    /// Forgets the units that a whole evaluation did not meet.
    pub(crate) fn sweep(&mut self) {
        self.units.sweep();
    }

    pub(crate) fn share<T>(&mut self, value: T) -> Shared<T> {
        self.versions += 1;
        Arc::new(Versioned { version: self.versions, value })
    }
}

impl Machine<'_> {
    /// The output of a statement or header, from the cache if it is a unit that is unaffected.
    pub(crate) fn unit(&mut self, node: Node, run: impl FnOnce(&mut Self) -> Output) -> Output {
        if self.recorder.is_running {
            let output = run(self);
            // Logs have no event for these, since a loop or an `if` so rarely holds them.
            self.recorder.log.is_volatile |=
                matches!(output, Output::Alias(..) | Output::Defset(..));
            return output;
        }

        self.steps = 0;
        self.step(1);
        let first_token = node.tokens().start;
        let id = match self.cache.is_enabled {
            true => self.cache.units.identify(first_token),
            false => self.cache.units.fresh(),
        };
        let piece = self.world.pieces.len() as u32 - 1;
        self.world.placements[id] = Some(Placement { piece, first_token });
        self.recorder.unit = (id, first_token);
        if !self.cache.is_enabled {
            return self.run_unit(run);
        }
        let scope = self.scope.fingerprint ^ self.world.late_parents;
        let log = self.cache.units[id].log.take().filter(|_| self.cache.units[id].scope == scope);
        let log = log.filter(|log| self.replay(log)).unwrap_or_else(|| {
            let (output, log) = self.record(|machine| machine.run_unit(run));
            let references = self.recorder.references.drain(..).collect();
            let unit = &mut self.cache.units[id];
            // An equal class keeps its version, and so its users keep their logs.
            if unit.output != output {
                unit.output = output;
            }
            (unit.scope, unit.references) = (scope, references);
            log
        });
        let unit = &mut self.cache.units[id];
        unit.log = Some(log);
        self.world.references.push((id, unit.references.clone()));
        unit.output.clone()
    }

    fn run_unit(&mut self, run: impl FnOnce(&mut Self) -> Output) -> Output {
        self.recorder.units_run += 1;
        self.recorder.has_reported = false;
        (self.recorder.is_running, self.recorder.anonymous_used) = (true, 0);
        let output = run(self);
        self.recorder.is_running = false;
        output
    }

    /// Defines an instance that is not defined yet, from the cache if it is unaffected.
    pub(crate) fn define_instance(&mut self, record: RecordId, run: impl FnOnce(&mut Self)) {
        if !self.cache.is_enabled {
            return run(self);
        }
        if !self.try_replay(|machine| machine.replay_instance(record)) {
            let reports = self.world.reports.len();
            let ((), mut log) = self.record(run);
            // Its reports tell who used it first, which an edit elsewhere can change.
            log.is_volatile |= self.world.reports.len() > reports || self.quiet > 0;
            self.cache.instances[record] = Some(Box::new(log));
        }
    }

    /// An id for the next anonymous record or name of the running unit.
    pub(crate) fn anonymous_id(&mut self) -> RecordId {
        if !self.cache.is_enabled {
            return self.store.record_id(Identity::Anonymous);
        }
        let known = &mut self.cache.units[self.recorder.unit.0].anonymous;
        if self.recorder.anonymous_used == known.len() {
            known.push(self.store.record_id(Identity::Anonymous));
        }
        self.recorder.anonymous_used += 1;
        known[self.recorder.anonymous_used - 1]
    }
}
