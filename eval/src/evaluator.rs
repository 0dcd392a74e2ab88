//! The entry point, and the result.

use std::sync::Arc;

use parking_lot::{RecursiveRwLock, RecursiveRwLockWriteGuard};

use crate::cache::Cache;
use crate::machine::Machine;
use crate::reader::{Reader, Reading};
use crate::release::Release;
use crate::store::Store;
use crate::world::World;
use crate::{
    Code, Diagnostic, File, Host, Inclusion, Location, Note, Options, Records, Severity, render,
};

/// The store never frees anything, so it is replaced once it has outgrown what a first
/// evaluation needs by this share of that, and by this many bytes.
const GARBAGE_SHARE: usize = 3;
const GARBAGE_BYTES: usize = 4 << 20;

/// Evaluates roots.
pub struct Evaluator {
    store: Arc<RecursiveRwLock<Store>>,
    cache: Cache,
    release: Release,
    first_size: Option<usize>,
    /// For a root of no known release that fails only in arms that a newer `!cond` leaves alone.
    newer: Option<Box<Evaluator>>,
}

impl Evaluator {
    /// An evaluator for one run. It keeps no statement cache and no resolved names.
    pub fn batch() -> Evaluator {
        Evaluator::new(false)
    }

    /// An evaluator for an editor. It records what each name resolved to, and each run reuses the
    /// statements of the one before that an edit did not affect.
    pub fn interactive() -> Evaluator {
        Evaluator::new(true)
    }

    fn new(is_interactive: bool) -> Evaluator {
        let store = Arc::new(RecursiveRwLock::new(Store::new()));
        Evaluator {
            store,
            cache: Cache::new(is_interactive),
            release: Release::default(),
            first_size: None,
            newer: None,
        }
    }

    /// Evaluates a root and all that it includes. It goes on after errors.
    pub fn evaluate(&mut self, root: &File, options: &Options, host: &dyn Host) -> Evaluation {
        let evaluation = self.run_in_release(root, options, host, false);
        if !evaluation.reading.has_suspect_code || !evaluation.has_errors() {
            return evaluation;
        }
        // A code block that lost its end is valid text, but it may explain the errors.
        let mut wary = self.run_in_release(root, options, host, true);
        let explained = evaluation.errors().find(|error| !wary.diagnostics.contains(error));
        let Some(explained) =
            explained.filter(|_| wary.errors().count() <= evaluation.errors().count())
        else {
            return evaluation;
        };
        let is_new =
            |it: &&mut Diagnostic| it.code == Code::Syntax && !evaluation.diagnostics.contains(it);
        if let Some(unclosed) = wary.diagnostics.iter_mut().find(is_new) {
            let message = "llvm-tblgen reads on to the next `}]`, and then fails here";
            unclosed.notes.push(Note::new(explained.location, message));
        }
        wary
    }

    fn run_in_release(
        &mut self,
        root: &File,
        options: &Options,
        host: &dyn Host,
        is_wary: bool,
    ) -> Evaluation {
        let reader = || Reader::new(root, options, host, is_wary);
        let release = Release::new(options.llvm_version);
        let evaluation = self.run(reader(), release, host);
        let fails_in_dead_arm =
            evaluation.world.reports.iter().any(|(_, report)| report.is_in_dead_arm);
        if release.version.is_some() || !fails_in_dead_arm {
            self.newer = None;
            return evaluation;
        }
        let is_interactive = self.cache.is_enabled();
        let newer = self.newer.get_or_insert_with(|| Box::new(Evaluator::new(is_interactive)));
        newer.run(reader(), Release { has_lazy_cond: true, ..release }, host)
    }

    fn run(&mut self, mut reader: Reader, release: Release, host: &dyn Host) -> Evaluation {
        let is_outgrown =
            |first: usize| self.store.read().size() > first + first / GARBAGE_SHARE + GARBAGE_BYTES;
        if self.release != release || self.first_size.is_some_and(is_outgrown) {
            *self = Evaluator::new(self.cache.is_enabled());
            self.release = release;
        }

        let mut machine = Machine::new(self.store.write(), &mut self.cache, host, release);
        // Readers of an earlier evaluation need not wait for an edited file to be parsed.
        while let Some(piece) =
            RecursiveRwLockWriteGuard::unlocked(&mut machine.store, || reader.next())
        {
            machine.run(piece);
        }
        let (world, statements_run) = machine.finish();
        let mut reading = reader.finish();
        let store = self.store.read();
        self.first_size.get_or_insert(store.size());
        let diagnostics = render::all(&store, &world, &mut reading);
        Evaluation { store: self.store.clone(), world, reading, diagnostics, statements_run }
    }
}

/// The records and diagnostics of a root. It stays valid while its evaluator runs again.
pub struct Evaluation {
    store: Arc<RecursiveRwLock<Store>>,
    world: World,
    reading: Reading,
    diagnostics: Vec<Diagnostic>,
    statements_run: usize,
}

impl Evaluation {
    /// In the order of evaluation.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether `llvm-tblgen` would refuse the root.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Every file that was read, the root first, with the text that was evaluated.
    pub fn files(&self) -> &[File] {
        &self.reading.files
    }

    /// Every include that was followed.
    pub fn inclusions(&self) -> &[Inclusion] {
        &self.reading.inclusions
    }

    /// The regions that conditionals turned off, in any reading of their file.
    pub fn inactive(&self) -> &[Location] {
        &self.reading.inactive
    }

    /// How many statements were evaluated, rather than reused from the run before.
    pub fn statements_run(&self) -> usize {
        self.statements_run
    }

    /// The records. A later run of the same evaluator pauses while they are held.
    pub fn records(&self) -> Records<'_> {
        Records { store: self.store.read(), world: &self.world }
    }
}
