//! One pass over files on disk, which keeps no root's result once it is handed over.

use std::path::{Path, PathBuf};
use std::{fmt, vec};

use foldhash::HashSet;
use tablegen_eval::{Evaluator, FileId};

use crate::analysis::{Analysis, analyze};
use crate::database::{Database, Interrupt};
use crate::files::{self, File};
use crate::includes;
use crate::project::{self, Settings};

pub struct Batch {
    db: Database,
}

/// A path that cannot be used.
#[derive(Debug)]
pub struct PathError {
    path: PathBuf,
    reason: String,
}

/// The analyses that cover a set of files, each made when it is asked for.
pub struct Analyses<'a> {
    db: &'a Database,
    /// Each file, and whether it is a root even if another includes it.
    pending: vec::IntoIter<(File, bool)>,
    roots: HashSet<File>,
    covered: HashSet<FileId>,
}

impl Batch {
    pub fn new(settings: Settings) -> Result<Batch, PathError> {
        let batch = Batch { db: Database::new(settings, Interrupt::default()) };
        for path in &project::settings(&batch.db).compile_commands {
            if project::commands(&batch.db, batch.read(path)?).is_empty() {
                return Err(PathError::new(path, "not a compile database: it has no `filepath`"));
            }
        }
        Ok(batch)
    }

    /// Analyses the root of the file at `path`.
    pub fn analyze(&self, path: &Path) -> Result<Analysis, PathError> {
        Ok(analyze_in_root(&self.db, self.read(path)?).1)
    }

    /// The roots of the compile databases that apply in the working folder.
    pub fn listed_roots(&self) -> Vec<PathBuf> {
        let folder = project::settings(&self.db).folders.first();
        let databases = project::databases(&self.db, folder.map(PathBuf::as_path));
        let commands = databases.into_iter().flat_map(|file| project::commands(&self.db, file));
        commands.map(|command| command.root.clone()).collect()
    }

    /// Analyses the roots of the given files, and of the `.td` files in the given folders.
    pub fn analyze_all(&self, paths: &[PathBuf]) -> Result<Analyses<'_>, PathError> {
        let db = &self.db;
        let is_exact = project::settings(db).is_exact();
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                for path in td_files(path)? {
                    files.push((self.read(&path)?, false));
                }
            } else {
                files.push((self.read(path)?, is_exact));
            }
        }
        for (file, is_root) in &mut files {
            *is_root |= project::is_listed(db, *file);
        }
        // A file that another includes goes last, by when it has been checked in its context.
        if files.len() > 1 && files.iter().any(|(_, is_root)| !is_root) {
            let included: HashSet<&File> =
                files.iter().flat_map(|&(file, _)| includes::reachable(db, file)).collect();
            files.sort_by_key(|(file, is_root)| (!is_root, !is_root && included.contains(file)));
        }
        let (roots, covered) = Default::default();
        Ok(Analyses { db, pending: files.into_iter(), roots, covered })
    }

    fn read(&self, path: &Path) -> Result<File, PathError> {
        let file = files::file_at(&self.db, path);
        file.text(&self.db).as_ref().map(|_| file).map_err(|error| PathError::new(path, error))
    }
}

impl Analyses<'_> {
    /// Whether no analysis follows, in which case a program about to end need not free the last.
    pub fn is_finished(&self) -> bool {
        self.pending.len() == 0
    }
}

impl Iterator for Analyses<'_> {
    type Item = Analysis;

    fn next(&mut self) -> Option<Analysis> {
        let (file, _) = self.pending.find(|(file, is_root)| match is_root {
            true => !self.roots.contains(file),
            false => !self.covered.contains(&file.id(self.db)),
        })?;
        let (root, analysis) = analyze_in_root(self.db, file);
        self.roots.insert(root);
        self.covered.extend(analysis.file_ids());
        Some(analysis)
    }
}

fn analyze_in_root(db: &Database, file: File) -> (File, Analysis) {
    let run = |root: File| (root, analyze(db, root, &mut Evaluator::batch()));
    let mut attempts = project::candidate_roots(db, file, &[]).map(run);
    attempts.find(|(_, analysis)| analysis.has_read(file.id(db))).unwrap_or_else(|| run(file))
}

/// The `.td` files under `folder` that are neither hidden nor ignored by git, in order.
fn td_files(folder: &Path) -> Result<Vec<PathBuf>, PathError> {
    let mut paths = Vec::new();
    for entry in ignore::Walk::new(folder) {
        let path = entry.map_err(|error| PathError::new(folder, error))?.into_path();
        if path.extension().is_some_and(|extension| extension == "td") && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    if paths.is_empty() { Err(PathError::new(folder, "no .td file found")) } else { Ok(paths) }
}

impl PathError {
    fn new(path: &Path, reason: impl fmt::Display) -> PathError {
        PathError { path: path.to_owned(), reason: reason.to_string() }
    }
}

impl fmt::Display for PathError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.path.display(), self.reason)
    }
}

impl std::error::Error for PathError {}
