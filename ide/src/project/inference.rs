//! Works out a root's include folders from where the paths that it includes exist.

use std::cmp::Reverse;
use std::path::{Component, Path, PathBuf};

use super::survey::{self, is_broad};
use super::{Source, config, databases, release};
use crate::database::Db;
use crate::files::{self, File};
use crate::{disk, includes};

/// The folders that `root` needs after the `stated` ones.
///
/// A folder is only added for an include that those before it lack, so the result is a search path
/// with which llvm-tblgen would read the same files.
pub(super) fn include_dirs(
    db: &dyn Db,
    root: File,
    stated: &[PathBuf],
    llvm_version: Option<u32>,
) -> Vec<(PathBuf, Source)> {
    let attempt = |installed: Option<&PathBuf>| {
        let mut dirs = stated.to_vec();
        let reach = includes::follow(db, root, |from, path| {
            includes::resolve_in(db, &dirs, path).or_else(|| {
                let has_path = |dir: &&PathBuf| files::find(db, dir.join(path)).is_some();
                let dir = nearest_folder(db, root, from, path)
                    .or_else(|| folder_of_the_build(db, root, path))
                    .or_else(|| installed.filter(has_path).cloned())?;
                dirs.push(dir);
                includes::resolve_in(db, &dirs, path)
            })
        });
        let source = |dir: &PathBuf| match installed == Some(dir) {
            true => Source::Installed,
            false => Source::Inferred,
        };
        let added = dirs[stated.len()..].iter().map(|dir| (dir.clone(), source(dir)));
        (added.collect(), reach.missing)
    };
    let (mut dirs, mut missing) = attempt(None);
    if missing.is_empty() {
        return dirs;
    }
    // The files of two releases do not mix, so one installation serves the whole root.
    for installed in release::installed(db, llvm_version) {
        if missing.iter().any(|path| files::find(db, installed.join(path)).is_some()) {
            (dirs, missing) = attempt(Some(&installed));
        }
    }
    dirs
}

/// The folder under which `path` exists nearest to the file that includes it.
fn nearest_folder(db: &dyn Db, root: File, from: File, path: &str) -> Option<PathBuf> {
    let has_path = |dir: &Path| {
        files::find(db, dir.join(path))
            .is_some_and(|file| file != from && !config::is_excluded(db, file.path(db)))
    };
    let here = from.folder(db);
    if let Some(here) = here.filter(|here| has_path(here)) {
        return Some(here.to_owned());
    }
    let include: PathBuf =
        Path::new(path).components().filter(|&c| c != Component::CurDir).collect();
    let (name, first) = (include.file_name()?, include.iter().next()?);
    let mut dirs: Vec<PathBuf> = Vec::new();
    // These need not be in any survey: a file may be opened alone, or have another extension.
    for above in here.into_iter().flat_map(Path::ancestors).take_while(|above| !is_broad(above)) {
        dirs.extend([above.to_owned(), above.join("include"), above.join(first).join("include")]);
    }
    for &survey in survey::around(db, root.folder(db)) {
        let found = survey::index(db, survey).named(name).filter(|found| found.ends_with(&include));
        dirs.extend(
            found.filter_map(|found| Some(found.ancestors().nth(include.iter().count())?.into())),
        );
    }
    dirs.sort_by_cached_key(|dir| {
        (Reverse(disk::nearness(&dir.join(&include), from.path(db))), dir.iter().count())
    });
    dirs.into_iter().find(|dir| has_path(dir))
}

/// A folder that the build gives other roots: there lie its generated files, and the LLVM it uses.
fn folder_of_the_build(db: &dyn Db, root: File, path: &str) -> Option<PathBuf> {
    let databases = databases::of(db, root.folder(db)).iter();
    let commands = databases.flat_map(|&database| &databases::contents(db, database).commands);
    let mut dirs = super::unique(commands.flat_map(|command| &command.include_dirs));
    dirs.find(|dir| files::find(db, dir.join(path)).is_some()).cloned()
}
