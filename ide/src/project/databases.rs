//! Finds the compile databases that apply in a folder, and what they say of a file.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::compile_commands::{self, Command, Contents, FILE_NAME};
use super::{Problem, and_more, config, settings, survey, unique};
use crate::database::Db;
use crate::disk::{self, Place, Stamp};
use crate::files::{self, File};

/// The databases that the flags or the settings name, or else the nearest at or above `folder` and
/// those of the workspace's folders.
pub(crate) fn of<'db>(db: &'db dyn Db, folder: Option<&Path>) -> &'db [File] {
    #[salsa::tracked(returns(deref))]
    fn of<'db>(db: &'db dyn Db, folder: Place<'db>) -> Vec<File> {
        let settings = settings(db);
        if settings.is_exact() {
            return Vec::new();
        }
        let folder = Some(folder.path(db).as_path()).filter(|folder| folder.is_absolute());
        let open = |paths: &[PathBuf]| -> Vec<File> {
            unique(paths.iter().filter_map(|path| files::find(db, path.clone()))).collect()
        };
        let named =
            [&settings.compile_commands, config::of(db, folder).compile_commands.as_slice()];
        if let Some(named) = named.into_iter().map(open).find(|named| !named.is_empty()) {
            return named;
        }
        let beside = |folder: &Path| disk::search(db, "databases", folder, databases_beside);
        let below = |folder: &Path| disk::search(db, "nested databases", folder, databases_below);
        let nearest = |folder: &Path| {
            folder.ancestors().find_map(|above| {
                let mut found = open(beside(above));
                found.retain(|&database| concerns(db, database, above, folder));
                (!found.is_empty()).then_some(found)
            })
        };
        let mut found = folder.and_then(nearest).unwrap_or_default();
        found.extend(settings.folders.iter().flat_map(|folder| open(beside(folder))));
        if found.is_empty() {
            let projects = settings.folders.iter().filter(|folder| !survey::is_broad(folder));
            found.extend(projects.flat_map(|folder| open(below(folder))));
        }
        unique(found).collect()
    }
    of(db, Place::new(db, folder.map(Path::to_owned).unwrap_or_default()))
}

/// Whether a database that was found beside `above` is that of the project in `folder`. Outside the
/// workspace and the checkout, it may be another's.
fn concerns(db: &dyn Db, database: File, above: &Path, folder: &Path) -> bool {
    let mut workspace = settings(db).folders.iter();
    if workspace.any(|ours| above.starts_with(ours)) {
        return true;
    }
    let top = survey::checkout(folder).unwrap_or(folder);
    let is_near = |path: &Path| path.starts_with(top) || top.starts_with(path);
    above.starts_with(top)
        || contents(db, database).commands.iter().any(|command| command.root.starts_with(top))
        || commands(db, database).any(|(root, _)| root.parent().is_some_and(is_near))
        || include_dirs(db, database).iter().any(|dir| is_near(&files::real_path(dir)))
}

/// The include folders of all the roots in a database.
#[salsa::tracked(returns(deref))]
pub(super) fn include_dirs(db: &dyn Db, database: File) -> Vec<PathBuf> {
    let folder = database.folder(db).unwrap_or(Path::new(""));
    let commands = contents(db, database).commands.iter();
    unique(commands.flat_map(|command| command.include_dirs(folder))).collect()
}

/// The database in `folder`, then those in its build folders and in theirs, newest first.
fn databases_beside(folder: &Path) -> Vec<PathBuf> {
    let database = |folder: &Path| {
        let path = folder.join(FILE_NAME);
        Stamp::of(&path).map(|stamp| (Reverse(stamp.modified), path))
    };
    let mut found = Vec::new();
    for build in disk::subfolders(folder, is_build_name) {
        match database(&build) {
            Some(database) => found.push(database),
            None => {
                found.extend(disk::subfolders(&build, |_| true).iter().flat_map(|f| database(f)))
            }
        }
    }
    found.sort();
    database(folder).into_iter().chain(found).map(|(_, path)| path).collect()
}

/// The databases one level further down, as in `llvm/build` or a build folder of any name.
fn databases_below(folder: &Path) -> Vec<PathBuf> {
    let folders = disk::subfolders(folder, |name| !name.starts_with('.'));
    folders.iter().flat_map(|folder| databases_beside(folder)).collect()
}

fn is_build_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let mut words = name.split(|character: char| !character.is_ascii_alphabetic());
    name.contains("build") || words.any(|word| matches!(word, "out" | "obj" | "debug" | "release"))
}

/// The first database that lists `file` as a root, and the include folders that it gives.
#[salsa::tracked]
pub(crate) fn listing(db: &dyn Db, file: File) -> Option<(File, Vec<PathBuf>)> {
    let path: &Path = file.path(db);
    // Following the links of every root takes longer than evaluating a small one, so those of the
    // same name are tried first. Several match when CMake spelt one root in several ways.
    let is_ours = |command: &&Command| {
        command.root.file_name() == path.file_name() && files::real_path(&command.root) == path
    };
    of(db, file.folder(db)).iter().find_map(|&database| {
        let mut ours: Vec<_> = contents(db, database).commands.iter().filter(is_ours).collect();
        if ours.is_empty() {
            let linked = commands(db, database).filter(|(root, _)| *root == path);
            ours.extend(linked.map(|(_, command)| command));
        }
        let folder = database.folder(db)?;
        let dirs = ours.iter().flat_map(|command| command.include_dirs(folder));
        (!ours.is_empty()).then(|| (database, dirs.collect()))
    })
}

#[salsa::tracked]
pub(crate) fn contents(db: &dyn Db, database: File) -> Contents {
    match (database.text(db), database.folder(db)) {
        (Ok(text), Some(folder)) => compile_commands::parse(text.as_str(), folder),
        _ => Contents::default(),
    }
}

/// Each command with the real path of its root.
pub(crate) fn commands(db: &dyn Db, database: File) -> impl Iterator<Item = (&Path, &Command)> {
    #[salsa::tracked(returns(deref))]
    fn real_roots(db: &dyn Db, database: File) -> Vec<PathBuf> {
        let commands = contents(db, database).commands.iter();
        commands.map(|command| files::real_path(&command.root)).collect()
    }
    real_roots(db, database).iter().map(PathBuf::as_path).zip(&contents(db, database).commands)
}

pub(super) fn damage(db: &dyn Db, database: File) -> Option<Problem> {
    let lines = &contents(db, database).damaged;
    let message = and_more("this entry is damaged, and is left out".into(), lines.len());
    Some(Problem::warning(database.path(db), Some(*lines.first()?), message))
}

#[salsa::tracked]
pub(super) fn vanished(db: &dyn Db, database: File) -> Option<Problem> {
    let roots = contents(db, database).commands.iter().map(|command| &command.root);
    let gone: Vec<&PathBuf> = roots.filter(|root| disk::stamp(db, root).is_none()).collect();
    let message = and_more(format!("{} does not exist", gone.first()?.display()), gone.len());
    Some(Problem::warning(database.path(db), None, message + "; run CMake again"))
}
