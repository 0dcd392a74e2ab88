//! How a file is built: which root it belongs to, and where that root's includes are searched.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use tablegen_eval::Options;

use crate::compile_commands::{self, Command};
use crate::database::Db;
use crate::files::{self, File};
use crate::includes;

/// What the user says about the project.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    /// The editor's workspace folders, or the command line's working folder.
    pub folders: Vec<PathBuf>,
    /// Compile databases to use in place of those that would be found.
    pub compile_commands: Vec<PathBuf>,
    /// Folders as `llvm-tblgen -I` takes them. If there are any, nothing else is consulted.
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

/// The roots that may include `file`, best first: those of `preferred` that the build lists, the
/// file itself if it is listed, the nearest listed roots, and last the rest of `preferred`.
///
/// It is lazy, so that taking the first reads no unrelated root. An `#ifdef` may still keep the
/// file out of a root, which only evaluating that root can tell.
pub(crate) fn candidate_roots<'a>(
    db: &'a dyn Db,
    file: File,
    preferred: &'a [File],
) -> impl Iterator<Item = File> + 'a {
    let others = move |listed: bool| {
        preferred.iter().copied().filter(move |&root| root != file && is_listed(db, root) == listed)
    };
    let nearest = std::iter::once_with(move || nearest_roots(db, file))
        .flatten()
        .filter_map(move |path| files::find(db, path.to_owned()));
    others(true)
        .chain(is_listed(db, file).then_some(file))
        .chain(nearest)
        .chain(others(false))
        .filter(move |&root| root == file || includes::reachable(db, root).contains(&file))
}

/// The listed roots by how much of `file`'s path they share. Among equals, the one that the build
/// runs most backends on comes first: that is a target's main root.
fn nearest_roots(db: &dyn Db, file: File) -> Vec<&Path> {
    let mut roots: Vec<(&Path, &Command)> =
        databases_of(db, file).iter().flat_map(|&database| real_commands(db, database)).collect();
    let path = file.path(db);
    roots.sort_by_cached_key(|(root, command)| {
        let shared = root.iter().zip(path.iter()).take_while(|(ours, theirs)| ours == theirs);
        Reverse((shared.count(), command.entries))
    });
    roots.into_iter().map(|(root, _)| root).collect()
}

/// Whether a compile database lists `file` as a root.
pub(crate) fn is_listed(db: &dyn Db, file: File) -> bool {
    listed_include_dirs(db, file).is_some()
}

/// The folders in which `root`'s includes are searched, in order.
#[salsa::tracked(returns(deref))]
pub(crate) fn search_path(db: &dyn Db, root: File) -> Vec<PathBuf> {
    let settings = settings(db);
    if settings.is_exact() {
        // llvm-tblgen tries the working folder first, and never that of the including file.
        return [&[PathBuf::new()], &settings.exact_include_dirs[..]].concat();
    }
    // The database lacks each `-I` that a build passes as a plain flag, such as the root's folder.
    let own = root.path(db).parent().filter(|folder| folder.is_absolute()).map(Path::to_owned);
    let mut dirs = listed_include_dirs(db, root).clone().unwrap_or_default();
    dirs.extend(own);
    dirs.extend_from_slice(&settings.extra_include_dirs);
    if !is_listed(db, root) {
        dirs.extend_from_slice(&settings.folders);
    }
    dirs
}

#[salsa::tracked]
fn listed_include_dirs(db: &dyn Db, file: File) -> Option<Vec<PathBuf>> {
    let path: &Path = file.path(db);
    // Following the links of every root takes longer than evaluating a small one, so those of the
    // same name are tried first. Several match when CMake spelt one root in several ways.
    let is_ours = |command: &&Command| {
        command.root.file_name() == path.file_name() && files::real_path(&command.root) == path
    };
    databases_of(db, file).iter().find_map(|&database| {
        let mut ours: Vec<&Command> = commands(db, database).iter().filter(is_ours).collect();
        if ours.is_empty() {
            let linked = real_commands(db, database).filter(|(root, _)| *root == path);
            ours.extend(linked.map(|(_, command)| command));
        }
        let dirs = ours.iter().flat_map(|command| command.include_dirs.clone());
        (!ours.is_empty()).then(|| dirs.collect())
    })
}

#[salsa::tracked(returns(deref))]
fn databases_of(db: &dyn Db, file: File) -> Vec<File> {
    databases(db, file.path(db).parent().filter(|folder| folder.is_absolute()))
}

/// The compile databases that apply in `folder`: those that the settings name, or else the nearest
/// at or above it and those of the workspace's folders.
pub(crate) fn databases(db: &dyn Db, folder: Option<&Path>) -> Vec<File> {
    let settings = settings(db);
    if settings.is_exact() {
        return Vec::new();
    }
    let named = settings.compile_commands.iter().filter_map(|path| files::find(db, path.clone()));
    let mut databases: Vec<File> = named.collect();
    if databases.is_empty() {
        let database_in = |folder: &Path| {
            let places = [folder.to_owned(), folder.join("build")];
            places.iter().find_map(|place| files::find(db, place.join(compile_commands::FILE_NAME)))
        };
        databases.extend(folder.and_then(|folder| folder.ancestors().find_map(database_in)));
        databases.extend(settings.folders.iter().filter_map(|folder| database_in(folder)));
        databases.dedup();
    }
    databases
}

#[salsa::tracked(returns(deref))]
pub(crate) fn commands(db: &dyn Db, database: File) -> Vec<Command> {
    match (database.text(db), database.path(db).parent()) {
        (Ok(text), Some(folder)) => compile_commands::parse(text.as_str(), folder),
        _ => Vec::new(),
    }
}

/// Each command with the real path of its root.
fn real_commands(db: &dyn Db, database: File) -> impl Iterator<Item = (&Path, &Command)> {
    #[salsa::tracked(returns(deref))]
    fn real_roots(db: &dyn Db, database: File) -> Vec<PathBuf> {
        commands(db, database).iter().map(|command| files::real_path(&command.root)).collect()
    }
    real_roots(db, database).iter().map(PathBuf::as_path).zip(commands(db, database))
}
