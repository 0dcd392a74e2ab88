//! One pass over files on disk, which keeps no root's result once it is handed over.

use std::path::{Path, PathBuf};
use std::{fmt, vec};

use foldhash::HashSet;
use tablegen_eval::{Evaluator, FileId};

use crate::analysis::{Analysis, analyze};
use crate::database::{Database, Interrupt};
use crate::files::{self, File};
use crate::includes;
use crate::project::roots::{self, Placement};
use crate::project::{self, Problem, Settings, config, databases, survey};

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
            if databases::contents(&batch.db, batch.read(path)?).commands.is_empty() {
                return Err(PathError::new(path, "not a compile database: it has no `filepath`"));
            }
        }
        Ok(batch)
    }

    /// What is wrong with the settings and the compile databases of these files and folders.
    pub fn problems(&self, paths: &[PathBuf]) -> Vec<Problem> {
        let problems =
            paths.iter().map(|path| files::real_path(path)).flat_map(|path| match path.is_dir() {
                true => project::all_problems(&self.db, Some(&path)),
                false => project::problems(&self.db, path.parent()),
            });
        project::unique(problems).collect()
    }

    /// Analyses the file at `path` for its records: in the root that the project states for it,
    /// else alone if that works, else in an inferred root.
    pub fn analyze(&self, path: &Path) -> Result<Analysis, PathError> {
        let (db, file) = (&self.db, self.read(path)?);
        if roots::stated(db, file, &[]).next().is_some() {
            return Ok(analyze_in_root(db, file).1);
        }
        let alone = run(db, file);
        if !alone.evaluation().has_errors() || roots::inferred(db, file).next().is_none() {
            return Ok(alone);
        }
        Ok(analyze_in_root(db, file).1)
    }

    /// Analyses `root`, which must read each of the files at `paths`.
    pub fn analyze_root(&self, root: &Path, paths: &[PathBuf]) -> Result<Analysis, PathError> {
        let analysis = run(&self.db, self.read(root)?);
        for path in paths {
            if analysis.file_at(self.read(path)?.path(&self.db)).is_none() {
                return Err(PathError::new(
                    path,
                    format!("{} does not include it", root.display()),
                ));
            }
        }
        Ok(analysis)
    }

    /// The root of the file at `path`, how it is built, and the other roots on offer.
    pub fn placement(&self, path: &Path, root: Option<&Path>) -> Result<Placement, PathError> {
        let file = self.read(path)?;
        let root = match root {
            Some(root) => self.analyze_root(root, &[path.to_owned()]).and(self.read(root))?,
            None => analyze_in_root(&self.db, file).0,
        };
        Ok(roots::placement(&self.db, file, root))
    }

    /// The roots that the settings and the compile databases list for the project in `folder`.
    pub fn listed_roots(&self, folder: &Path) -> Vec<PathBuf> {
        let (db, folder) = (&self.db, &files::real_path(folder));
        let listed = project::unique(roots::listed(db, Some(folder)).into_iter().map(|it| it.0));
        let roots = listed.filter(|root| root.is_file() && !config::is_excluded(db, root));
        roots.map(Path::to_owned).collect()
    }

    /// The files in `folder` that no other includes.
    pub fn inferred_roots(&self, folder: &Path) -> Result<Vec<PathBuf>, PathError> {
        let mut paths = self.td_files(folder)?;
        paths.retain(|path| roots::is_top(&self.db, Some(&files::real_path(folder)), path));
        Ok(paths)
    }

    /// Analyses the roots of the given files, and of the `.td` files in the given folders.
    pub fn analyze_all(&self, paths: &[PathBuf]) -> Result<Analyses<'_>, PathError> {
        let db = &self.db;
        let is_exact = project::settings(db).is_exact();
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                for path in self.td_files(path)? {
                    files.push((self.read(&path)?, false));
                }
            } else {
                files.push((self.read(path)?, is_exact));
            }
        }
        for (file, is_root) in &mut files {
            *is_root |= roots::is_listed(db, *file);
        }
        // A file that another includes goes last, by when it has been checked in its context.
        if files.len() > 1 && files.iter().any(|(_, is_root)| !is_root) {
            let is_top = |file: File| is_exact || roots::is_top(db, file.folder(db), file.path(db));
            let tops = files.iter().filter(|&&(file, is_root)| is_root || is_top(file));
            let included: HashSet<&File> =
                tops.flat_map(|&(file, _)| &includes::reach(db, file).files).collect();
            files.sort_by_key(|(file, is_root)| (!is_root, !is_root && included.contains(file)));
        }
        let (roots, covered) = Default::default();
        Ok(Analyses { db, pending: files.into_iter(), roots, covered })
    }

    /// The `.td` files under `folder` that are not hidden, ignored by git or excluded, in order.
    fn td_files(&self, folder: &Path) -> Result<Vec<PathBuf>, PathError> {
        let real = files::real_path(folder);
        real.read_dir().map_err(|error| PathError::new(folder, error))?;
        let entries = survey::of(&self.db, (real, true)).entries(&self.db).iter();
        let paths = entries.map(|entry| entry.path.clone());
        let paths: Vec<_> = paths.filter(|path| !config::is_excluded(&self.db, path)).collect();
        if paths.is_empty() { Err(PathError::new(folder, "no .td file found")) } else { Ok(paths) }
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
    roots::choose(db, file, &[], |root| run(db, root))
}

fn run(db: &Database, root: File) -> Analysis {
    analyze(db, root, &mut Evaluator::batch())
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
