//! The state behind an editor: its buffers, the root of each, and the work kept between edits.

use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use salsa::{Cancelled, Database as _, Setter};
use tablegen_eval::Evaluator;

use crate::analysis::{Analysis, analyze};
use crate::database::{Database, Db, Interrupt};
use crate::files::{self, File};
use crate::project::roots::{self, Placement};
use crate::project::{self, Problem, Project, Settings, survey};
use crate::text::Text;
use crate::{disk, includes};

/// How many roots are kept although no buffer needs them. Editors often close one file of a target
/// just before they open the next.
const IDLE_ROOTS: usize = 1;

pub struct Workspace {
    db: Database,
    /// The root of each buffer that has been analysed.
    choices: HashMap<File, Choice>,
    /// The roots that the user has picked for files.
    pins: HashMap<File, File>,
    /// The roots whose work is kept, most recently used first.
    recent: Vec<File>,
}

#[derive(Clone, Copy)]
struct Choice {
    root: File,
    /// A choice holds until the disk is looked at again, so that a half-typed line in the root does
    /// not leave its files on their own, full of errors.
    holds: bool,
}

#[derive(Debug)]
pub enum Failure {
    /// The [`Interrupt`] was raised. Finished work is kept for the next attempt.
    Interrupted,
    /// A bug. The work that it may have damaged was thrown away.
    Panicked,
}

impl Workspace {
    pub fn new(settings: Settings, interrupt: Interrupt) -> Workspace {
        let db = Database::new(settings, interrupt);
        Workspace { db, choices: HashMap::default(), pins: HashMap::default(), recent: Vec::new() }
    }

    pub fn configure(&mut self, settings: &Settings) {
        if project::settings(&self.db) != settings {
            Project::get(&self.db).set_settings(&mut self.db).to(settings.clone());
            self.review();
        }
    }

    /// Lays a buffer over the file at `path`.
    pub fn set_buffer(&mut self, path: &Path, text: Arc<Text>) {
        let file = files::file_at(&self.db, path);
        files::set_buffer(&mut self.db, file, text);
    }

    pub fn remove_buffer(&mut self, path: &Path) {
        let file = files::file_at(&self.db, path);
        files::remove_buffer(&mut self.db, file);
        self.choices.remove(&file);
    }

    /// Catches up with the disk, and reviews the root of every buffer.
    pub fn refresh(&mut self) {
        self.poll();
        self.review();
    }

    /// Catches up with the disk: changed, new and deleted files, settings and databases among them.
    /// Returns whether anything that matters has changed; if not, nothing is reviewed.
    pub fn poll(&mut self) -> bool {
        let db = &mut self.db;
        let has_changed = files::refresh(db) | disk::refresh(db) | survey::refresh(db);
        if has_changed {
            self.review();
        }
        has_changed
    }

    fn review(&mut self) {
        self.choices.values_mut().for_each(|choice| choice.holds = false);
    }

    /// Sets the root that the user has picked for each file. One that does not read its file is
    /// passed over.
    pub fn set_pins<'a>(&mut self, pins: impl Iterator<Item = (&'a PathBuf, &'a PathBuf)>) {
        let file = |path: &PathBuf| files::file_at(&self.db, path);
        let pins: HashMap<File, File> = pins.map(|(path, root)| (file(path), file(root))).collect();
        if pins == self.pins {
            return;
        }
        self.choices.retain(|file, _| pins.get(file) == self.pins.get(file));
        // A root that is no longer picked would otherwise stay, as one in use.
        let dropped = mem::replace(&mut self.pins, pins).into_values();
        for root in dropped.filter(|&root| !self.is_in_use(root)).collect::<Vec<_>>() {
            self.recent.retain(|&other| other != root);
        }
    }

    /// Lets go of the root of the buffer at `path`, until that is analysed again.
    pub fn release(&mut self, path: &Path) {
        self.choices.remove(&files::file_at(&self.db, path));
    }

    /// The root of the buffer at `path`, how it is built, and the other roots on offer.
    pub fn placement(&self, path: &Path) -> Result<Placement, Failure> {
        let file = files::file_at(&self.db, path);
        attempt(|| {
            let chosen = self.choices.get(&file).map(|choice| choice.root);
            roots::placement(&self.db, file, chosen.unwrap_or_else(|| self.choose_root(file)))
        })
    }

    /// What is wrong with the settings and the compile databases of the analysed buffers.
    pub fn problems(&self) -> Result<Vec<Problem>, Failure> {
        attempt(|| {
            let folders = project::unique(self.choices.keys().map(|file| file.folder(&self.db)));
            let problems = folders.flat_map(|folder| project::all_problems(&self.db, folder));
            project::unique(problems).collect()
        })
    }

    /// Analyses the root of the buffer at `path`.
    pub fn analyze(&mut self, path: &Path) -> Result<Arc<Analysis>, Failure> {
        let file = files::file_at(&self.db, path);
        let (root, analysis) = attempt(|| {
            let root = self.choose_root(file);
            (root, analysis(&self.db, root))
        })?;
        self.choices.insert(file, Choice { root, holds: true });
        self.recent.retain(|&other| other != root);
        self.recent.insert(0, root);
        Ok(analysis)
    }

    /// The real path of every root that may include the file at `path`, most fitting first; the
    /// file itself if there is no other. It evaluates nothing, so an `#ifdef` may keep the file out
    /// of some of them.
    pub fn roots_including(&self, path: &Path) -> Result<Vec<PathBuf>, Failure> {
        let file = files::file_at(&self.db, path);
        attempt(|| {
            let roots = roots::all(&self.db, file, &self.recent);
            roots.iter().map(|root| root.path(&self.db).to_path_buf()).collect()
        })
    }

    /// The real path and the text of every file that the root at `path` may read, itself included.
    pub(crate) fn files_of(&self, path: &Path) -> Result<HashMap<Arc<Path>, Arc<Text>>, Failure> {
        let (db, root) = (&self.db, files::file_at(&self.db, path));
        let entry = |file: &File| Some((file.path(db).clone(), file.text(db).clone().ok()?));
        attempt(|| {
            includes::reach(db, root).files.iter().chain([&root]).filter_map(entry).collect()
        })
    }

    /// Analyses the file at `path` as a root. Unless it is in use, nothing of it is kept and no
    /// other root makes room for it: its memory is freed with the result.
    pub fn analyze_root(&self, path: &Path) -> Result<Arc<Analysis>, Failure> {
        let root = files::file_at(&self.db, path);
        attempt(|| match self.is_in_use(root) {
            true => analysis(&self.db, root),
            false => Arc::new(analyze(&self.db, root, &mut Evaluator::interactive())),
        })
    }

    /// Frees superseded results and idle roots. Called when there is nothing else to do, it keeps
    /// that cost away from the next edit.
    pub fn tidy(&mut self) {
        let (used, mut idle): (Vec<File>, Vec<File>) =
            self.recent.iter().partition(|&&root| self.is_in_use(root));
        idle.truncate(IDLE_ROOTS);
        self.recent = [used, idle].concat();
        self.db.shared().evaluators.lock().retain(|root, _| self.recent.contains(root));
        analysis::set_lru_capacity(&mut self.db, self.recent.len().max(1));
        self.db.trigger_lru_eviction();
    }

    fn choose_root(&self, file: File) -> File {
        let db = &self.db;
        let reads_file = |root: &File| analysis(db, *root).is_root_of(file.id(db));
        let includes_file = |&root: &File| includes::reach(db, root).files.contains(&file);
        let is_listed = roots::is_listed(db, file);
        let is_usable = |root: &File| *root == file || includes_file(root) && reads_file(root);
        if let Some(pinned) = self.pins.get(&file).copied().filter(is_usable) {
            return pinned;
        }
        let root = match self.choices.get(&file) {
            Some(&Choice { root, holds: true }) if root != file || is_listed => Some(root),
            // A file that is on its own joins a root as soon as that includes it.
            Some(Choice { holds: true, .. }) => {
                let others = self.recent.iter().copied().filter(|&root| root != file);
                others.filter(includes_file).find(reads_file)
            }
            Some(Choice { root, .. }) if *root == file && is_listed => Some(file),
            choice => {
                let recent = self.recent.iter().filter(|&&root| !is_listed || self.is_in_use(root));
                let preferred: Vec<File> =
                    choice.map(|choice| &choice.root).into_iter().chain(recent).copied().collect();
                Some(roots::choose(db, file, &preferred, |root| analysis(db, root)).0)
            }
        };
        root.unwrap_or(file)
    }

    fn is_in_use(&self, root: File) -> bool {
        self.choices.values().any(|choice| choice.root == root)
    }
}

fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.is::<Cancelled>() {
        true => Failure::Interrupted,
        false => Failure::Panicked,
    })
}

/// Comparing two analyses would cost more than it could save. `tidy` sets the real capacity.
#[salsa::tracked(returns(clone), no_eq, lru = 8)]
fn analysis(db: &dyn Db, root: File) -> Arc<Analysis> {
    let new_evaluator = || Arc::new(Mutex::new(Evaluator::interactive()));
    let evaluator = db.shared().evaluators.lock().entry(root).or_insert_with(new_evaluator).clone();
    let attempt =
        panic::catch_unwind(AssertUnwindSafe(|| analyze(db, root, &mut evaluator.lock())));
    Arc::new(attempt.unwrap_or_else(|payload| {
        // An evaluator is made to be cancelled, but a bug may have left it half-way.
        if !payload.is::<Cancelled>() {
            db.shared().evaluators.lock().remove(&root);
        }
        panic::resume_unwind(payload)
    }))
}
