//! The project model: how a file is built.
//!
//! What is stated comes first: flags, the settings file (`config`), and what CMake wrote
//! (`databases`, `commands`). Where nothing is stated, the `.td` files around (`survey`) and an
//! installed LLVM (`release`) give the answer (`inference`). From these come the `roots` of a file
//! and the `build` of a root. Every step is lazy, so a file that a database covers costs no walk.

pub(crate) mod build;
mod commands;
mod compile_commands;
pub(crate) mod config;
pub(crate) mod databases;
pub(crate) mod dead;
mod inference;
mod release;
pub(crate) mod roots;
pub(crate) mod survey;

use std::fmt;
use std::path::{Path, PathBuf};

use tablegen_eval::{Options, Severity};

use crate::database::Db;

/// What the user says about the project.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    /// The editor's workspace folders, or the command line's working folder and those it names.
    pub folders: Vec<PathBuf>,
    /// Compile databases to use in place of those that would be found.
    pub compile_commands: Vec<PathBuf>,
    /// Folders as `llvm-tblgen -I` takes them. If there are any, no others are searched.
    pub exact_include_dirs: Vec<PathBuf>,
    /// Folders to search after those that the project gives.
    pub extra_include_dirs: Vec<PathBuf>,
    pub options: Options,
}

impl Settings {
    pub fn is_exact(&self) -> bool {
        !self.exact_include_dirs.is_empty()
    }
}

#[salsa::input(singleton)]
pub(crate) struct Project {
    pub(crate) settings: Settings,
}

pub(crate) fn settings(db: &dyn Db) -> &Settings {
    Project::get(db).settings(db)
}

/// Where a fact about a root comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Flags,
    /// The settings file, a compile database or another file of the build.
    File(PathBuf),
    /// The folder that holds the root.
    RootFolder,
    Inferred,
    Installed,
}

/// A fault in a settings file or a compile database.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub path: PathBuf,
    /// Counted from one.
    pub line: Option<usize>,
    pub severity: Severity,
    pub message: String,
}

impl Problem {
    fn warning(path: &Path, line: Option<usize>, message: String) -> Problem {
        Problem { path: path.to_owned(), line, severity: Severity::Warning, message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(formatter, "{}{line}: {}", self.path.display(), self.message)
    }
}

/// The faults of the settings file and the databases that apply in `folder`.
pub(crate) fn problems(db: &dyn Db, folder: Option<&Path>) -> Vec<Problem> {
    let mut problems = config::of(db, folder).problems.clone();
    for &database in databases::of(db, folder) {
        problems.extend(databases::damage(db, database));
    }
    problems
}

/// The same, with the listed roots that no longer exist, which take longer to find.
pub(crate) fn all_problems(db: &dyn Db, folder: Option<&Path>) -> Vec<Problem> {
    let databases = databases::of(db, folder).iter();
    let vanished = databases.filter_map(|&database| databases::vanished(db, database).clone());
    problems(db, folder).into_iter().chain(vanished).collect()
}

/// Whether `name` can be given to `-D`.
pub fn is_macro_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// `message`, which is about the first of `count` things, with the number of the others.
fn and_more(message: String, count: usize) -> String {
    if count > 1 { format!("{message} (and {} more)", count - 1) } else { message }
}

/// Keeps the first of equal items.
pub(crate) fn unique<T: Clone + Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = T> {
    let mut seen = foldhash::HashSet::default();
    items.into_iter().filter(move |item| seen.insert(item.clone()))
}
