//! The salsa database.
//!
//! Its inputs are the texts of files, the settings and the shape of the disk. Its queries find
//! files, read compile databases, follow includes and evaluate roots. A root is one query, because
//! any statement may depend on any before it; the finer work is kept by the root's evaluator, which
//! lives here beside the storage since a query cannot see its previous value.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use dashmap::DashMap;
use foldhash::HashMap;
use parking_lot::Mutex;
use tablegen_eval::Evaluator;

use crate::disk::{Finding, Probe};
use crate::files::{Buffers, File};
use crate::project::survey::{Area, Watch};
use crate::project::{Project, Settings};

#[salsa::db]
pub(crate) trait Db: salsa::Database {
    fn shared(&self) -> &Shared;

    /// Another handle, for another thread.
    fn fork(&self) -> Database;
}

#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    shared: Arc<Shared>,
}

/// What all handles on one database have in common, outside salsa.
#[derive(Default)]
pub(crate) struct Shared {
    /// Every file that was asked for, by its real path.
    pub(crate) files: DashMap<PathBuf, File>,
    pub(crate) next_file_id: AtomicU32,
    pub(crate) probes: DashMap<PathBuf, Probe>,
    pub(crate) findings: DashMap<(&'static str, PathBuf), Finding>,
    pub(crate) watches: Mutex<HashMap<Area, Watch>>,
    pub(crate) evaluators: Mutex<HashMap<File, Arc<Mutex<Evaluator>>>>,
    pub(crate) interrupt: Interrupt,
}

impl Database {
    pub(crate) fn new(settings: Settings, interrupt: Interrupt) -> Database {
        let shared = Arc::new(Shared { interrupt, ..Shared::default() });
        let db = Database { storage: salsa::Storage::default(), shared };
        Project::new(&db, settings);
        Buffers::new(&db, Vec::new());
        db
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn shared(&self) -> &Shared {
        &self.shared
    }

    fn fork(&self) -> Database {
        self.clone()
    }
}

/// Lets another thread stop an analysis without waiting for it, as a write to salsa would.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::SeqCst);
    }

    pub(crate) fn unwind_if_raised(&self) {
        if self.0.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new(salsa::Cancelled::PendingWrite));
        }
    }
}
