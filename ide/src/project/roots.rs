//! Finds the roots that include a file, and chooses among them.
//!
//! Everything here is lazy, so that taking the first root reads no unrelated one.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::iter;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::{config, databases, settings, survey, unique};
use crate::analysis::Analysis;
use crate::database::Db;
use crate::files::{self, File};
use crate::{disk, includes};

/// Analyses `file` in its most fitting root. `in_use` are the roots that cost nothing more.
pub(crate) fn choose<A: Borrow<Analysis>>(
    db: &dyn Db,
    file: File,
    in_use: &[File],
    analyze: impl Fn(File) -> A,
) -> (File, A) {
    // An `#ifdef` may keep the file out of a root, which only evaluating that root can tell.
    let attempt = |root: File| {
        let analysis = analyze(root);
        (root == file || analysis.borrow().is_root_of(file.id(db))).then_some((root, analysis))
    };
    let is_whole = |root: &File| includes::reach(db, *root).missing.is_empty();
    let mut sure = stated(db, file, in_use).chain(inferred(db, file).filter(is_whole));
    sure.find_map(attempt).unwrap_or_else(|| {
        let alone = analyze(file);
        let stands_alone = !alone.borrow().evaluation().has_errors();
        let broken = || inferred(db, file).filter(|root| !is_whole(root)).find_map(attempt);
        (!stands_alone).then(broken).flatten().unwrap_or((file, alone))
    })
}

/// Every root that may include `file`, most fitting first; the file itself if there is no other.
pub(crate) fn all(db: &dyn Db, file: File, in_use: &[File]) -> Vec<File> {
    let roots: Vec<File> = unique(stated(db, file, in_use).chain(inferred(db, file))).collect();
    if roots.is_empty() { vec![file] } else { roots }
}

/// Whether the settings or a compile database list `file` as a root.
pub(crate) fn is_listed(db: &dyn Db, file: File) -> bool {
    !settings(db).is_exact()
        && (config::of(db, file.folder(db)).root(file.path(db)).is_some()
            || databases::listing(db, file).is_some())
}

/// The real paths of the roots that are listed for `folder`, each with its weight: the number of
/// backends that the build runs on it. The settings' own outweigh all.
pub(crate) fn listed<'db>(db: &'db dyn Db, folder: Option<&Path>) -> Vec<(&'db Path, usize)> {
    if settings(db).is_exact() {
        return Vec::new();
    }
    let configured = config::of(db, folder).roots.iter().map(|(root, _)| (&**root, usize::MAX));
    let databases = databases::of(db, folder).iter();
    let commands = databases.flat_map(|&database| databases::commands(db, database));
    configured.chain(commands.map(|(root, command)| (root, command.entries))).collect()
}

/// The roots of `file` that need no guess: the listed ones in use, itself if it is listed, the
/// nearest listed ones, and the others in use.
pub(crate) fn stated<'a>(
    db: &'a dyn Db,
    file: File,
    in_use: &'a [File],
) -> impl Iterator<Item = File> + 'a {
    let used = move |listed: bool| {
        in_use.iter().copied().filter(move |&root| root != file && is_listed(db, root) == listed)
    };
    // One whose includes all exist comes before one that waits for a build.
    let nearest = move |is_whole: bool| {
        let paths = iter::once_with(move || {
            let mut roots = listed(db, file.folder(db));
            // Among equals, the one with most backends is a target's main root.
            roots.sort_by_cached_key(|&(root, weight)| {
                Reverse((disk::nearness(root, file.path(db)), weight))
            });
            roots
        });
        let paths = paths.flatten().filter(move |(root, _)| !config::is_excluded(db, root));
        let roots = paths.filter_map(move |(root, _)| files::find(db, root.to_owned()));
        roots.filter(move |&root| includes::reach(db, root).missing.is_empty() == is_whole)
    };
    used(true)
        .chain(is_listed(db, file).then_some(file))
        .chain(nearest(true))
        .chain(nearest(false))
        .chain(used(false))
        .filter(move |&root| root == file || includes::reach(db, root).files.contains(&file))
}

/// The unlisted files that include `file`, directly or not, and that nothing includes; nearest first.
pub(crate) fn inferred(db: &dyn Db, file: File) -> impl Iterator<Item = File> {
    let tops = iter::once_with(move || tops_above(db, file)).flatten();
    let roots = tops.filter_map(move |path| files::find(db, path.to_owned()));
    roots.filter(move |&root| {
        !is_listed(db, root) && includes::reach(db, root).files.contains(&file)
    })
}

fn tops_above(db: &dyn Db, file: File) -> Vec<&Path> {
    let folder = file.folder(db);
    if folder.is_none() || settings(db).is_exact() {
        return Vec::new();
    }
    let (mut seen, mut tops) = (HashSet::default(), Vec::new());
    let mut pending: Vec<&Path> = vec![file.path(db)];
    while let Some(path) = pending.pop() {
        tops.extend(is_top(db, folder, path).then_some(path));
        pending.extend(includers(db, folder, path).filter(|&includer| seen.insert(includer)));
    }
    tops.retain(|&top| top != &**file.path(db));
    tops.sort_by_cached_key(|&top| (Reverse(disk::nearness(top, file.path(db))), top));
    tops
}

/// Whether no file of the project around `folder` includes the file at `path`.
pub(crate) fn is_top(db: &dyn Db, folder: Option<&Path>, path: &Path) -> bool {
    includers(db, folder, path).all(|includer| has_nearer_namesake(db, folder, includer, path))
}

fn includers<'db>(
    db: &'db dyn Db,
    folder: Option<&Path>,
    path: &Path,
) -> impl Iterator<Item = &'db Path> {
    let surveys = survey::around(db, folder).iter();
    let all = surveys.flat_map(move |&survey| survey::index(db, survey).includers(path));
    all.filter(move |includer| !config::is_excluded(db, includer))
}

/// Whether `includer` more likely means another file than that at `path`: many are called `Ops.td`.
fn has_nearer_namesake(db: &dyn Db, folder: Option<&Path>, includer: &Path, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    survey::around(db, folder).iter().map(|&survey| survey::index(db, survey)).any(|index| {
        index.named(name).any(|other| {
            disk::nearness(other, includer) > disk::nearness(path, includer)
                && index.includers(other).any(|its| its == includer)
        })
    })
}

/// A file's root, and the others that it could have.
pub struct Placement {
    pub root: PathBuf,
    pub build: super::build::Build,
    /// Every root that may include the file, most fitting first.
    pub roots: Vec<PathBuf>,
}

pub(crate) fn placement(db: &dyn Db, file: File, root: File) -> Placement {
    let path = |file: File| file.path(db).to_path_buf();
    let roots = unique(all(db, file, &[]).into_iter().chain([root])).map(path).collect();
    Placement { root: path(root), build: super::build::of(db, root).clone(), roots }
}
