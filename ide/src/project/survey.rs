//! The `.td` files around a file, with what each includes and declares.
//!
//! Walking a checkout takes long, so it is done on first need and then kept up to date from the
//! times of its folders. No text is kept.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use foldhash::HashMap;
use ignore::{DirEntry, WalkBuilder, WalkState};
use memchr::memmem;
use parking_lot::Mutex;
use salsa::Setter;

use super::{config, settings};
use crate::database::{Database, Db};
use crate::disk::{Place, Stamp};
use crate::files::{self, real_path};

/// A folder to survey, and whether those below it belong to it.
pub(crate) type Area = (PathBuf, bool);

/// The files of an area, in order.
#[salsa::input]
pub(crate) struct Survey {
    #[returns(deref)]
    pub(crate) entries: Vec<Arc<Entry>>,
}

#[derive(PartialEq)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(super) includes: Vec<String>,
    /// The classes and multiclasses that start a line.
    pub(super) classes: Vec<String>,
}

/// A survey, and the state of the disk that it was made from.
pub(crate) struct Watch {
    survey: Survey,
    walk: Walk,
}

#[derive(Default)]
struct Walk {
    files: HashMap<PathBuf, (Option<Stamp>, Arc<Entry>)>,
    /// Each folder's time, and how many of the files and folders here are in it.
    folders: HashMap<PathBuf, (Option<SystemTime>, usize)>,
    gitignore: Option<Stamp>,
}

/// The surveys of the project around `folder`: its checkout, the folder of its settings, and the
/// workspace's folders. A folder that they lack or ignore is surveyed with its parent, and nothing
/// below.
pub(super) fn around<'db>(db: &'db dyn Db, folder: Option<&Path>) -> &'db [Survey] {
    #[salsa::tracked(returns(deref))]
    fn around<'db>(db: &'db dyn Db, folder: Place<'db>) -> Vec<Survey> {
        let folder = Some(folder.path(db).as_path()).filter(|folder| folder.is_absolute());
        let mut tops: Vec<PathBuf> = settings(db).folders.iter().map(|f| real_path(f)).collect();
        tops.extend(folder.and_then(checkout).map(Path::to_owned));
        tops.extend(config::of(db, folder).path.parent().map(Path::to_owned));
        tops.retain(|top| top.is_absolute() && !is_broad(top));
        tops.sort();

        let mut surveys: Vec<Survey> = Vec::new();
        let holds = |surveys: &[Survey], folder: &Path| {
            surveys
                .iter()
                .flat_map(|survey| survey.entries(db))
                .any(|entry| entry.path.starts_with(folder))
        };
        for top in &tops {
            // An area inside another is surveyed again only if the outer one ignores it.
            if !holds(&surveys, top) {
                surveys.push(of(db, (top.clone(), true)));
            }
        }
        if let Some(folder) = folder.filter(|folder| !holds(&surveys, folder)) {
            let parent = folder
                .parent()
                .filter(|parent| !is_broad(parent) && !tops.iter().any(|top| top == parent));
            let near =
                [Some(folder).filter(|folder| !tops.iter().any(|top| top == folder)), parent];
            surveys.extend(near.into_iter().flatten().map(|near| of(db, (near.to_owned(), false))));
        }
        surveys
    }
    around(db, Place::new(db, folder.map(Path::to_owned).unwrap_or_default()))
}

pub(crate) fn of(db: &dyn Db, area: Area) -> Survey {
    let mut watches = db.shared().watches.lock();
    let watch = watches.entry(area).or_insert_with_key(|area| {
        let walk = Walk::new(area);
        Watch { survey: Survey::new(db, walk.entries()), walk }
    });
    watch.survey
}

/// The top of the git checkout that holds `folder`.
pub(super) fn checkout(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// Whether `folder` holds much else than one project, so that walking it might never end.
pub(super) fn is_broad(folder: &Path) -> bool {
    folder.parent().is_none()
        || env::home_dir().is_some_and(|home| home.starts_with(folder))
        || folder == env::temp_dir()
}

#[derive(Default, PartialEq)]
pub(super) struct Index {
    /// The files of each name.
    files: HashMap<OsString, Vec<Arc<Entry>>>,
    /// The files that include a file of each name.
    includers: HashMap<OsString, Vec<Arc<Entry>>>,
}

#[salsa::tracked]
pub(super) fn index(db: &dyn Db, survey: Survey) -> Index {
    let mut index = Index::default();
    let name = |path: &Path| path.file_name().unwrap_or_default().to_owned();
    for entry in survey.entries(db) {
        index.files.entry(name(&entry.path)).or_default().push(entry.clone());
        for include in &entry.includes {
            index.includers.entry(name(include.as_ref())).or_default().push(entry.clone());
        }
    }
    index
}

impl Index {
    pub(super) fn named(&self, name: &OsStr) -> impl Iterator<Item = &Path> {
        self.files.get(name).into_iter().flatten().map(|entry| entry.path.as_path())
    }

    /// The other files that have an include which, from some folder, leads to `path`.
    pub(super) fn includers<'a>(&'a self, path: &Path) -> impl Iterator<Item = &'a Path> {
        let entries = path.file_name().and_then(|name| self.includers.get(name));
        let leads_here = move |include: &String| {
            let parts = Path::new(include).components().rev();
            let tail = parts.take_while(|part| matches!(part, Component::Normal(_)));
            include.ends_with(&*path.file_name().unwrap_or_default().to_string_lossy())
                && tail.zip(path.components().rev()).all(|(ours, theirs)| ours == theirs)
        };
        let entries = entries.into_iter().flatten().filter(move |entry| entry.path != path);
        entries.filter(move |entry| entry.includes.iter().any(leads_here)).map(|entry| &*entry.path)
    }
}

/// Brings every survey up to date, and returns whether any has changed.
pub(crate) fn refresh(db: &mut Database) -> bool {
    let mut changes = Vec::new();
    for (area, watch) in db.shared().watches.lock().iter_mut() {
        if watch.walk.update(area) {
            changes.push((watch.survey, watch.walk.entries()));
        }
    }
    changes.retain(|(survey, entries)| survey.entries(db) != entries);
    let has_changed = !changes.is_empty();
    for (survey, entries) in changes {
        survey.set_entries(db).to(entries);
    }
    has_changed
}

impl Walk {
    fn new(area: &Area) -> Walk {
        let gitignore = Stamp::of(&area.0.join(".gitignore"));
        let walk = Mutex::new(Walk { gitignore, ..Walk::default() });
        walker(area, &area.0).build_parallel().run(|| {
            Box::new(|found| {
                match found {
                    Ok(found) if is_folder(&found) => {
                        let modified = settled_time(found.path());
                        walk.lock().folders.insert(found.into_path(), (modified, 0));
                    }
                    Ok(found) => {
                        let file = scan(found.path());
                        walk.lock().files.insert(found.into_path(), file);
                    }
                    // What cannot be listed is not part of the project.
                    Err(_) => {}
                }
                WalkState::Continue
            })
        });
        let mut walk = walk.into_inner();
        let paths = walk.files.keys().chain(walk.folders.keys());
        let parents: Vec<PathBuf> = paths.filter_map(|path| Some(path.parent()?.into())).collect();
        for parent in parents {
            walk.folders.entry(parent).and_modify(|(_, children)| *children += 1);
        }
        walk
    }

    fn entries(&self) -> Vec<Arc<Entry>> {
        let mut entries: Vec<_> = self.files.values().map(|(_, entry)| entry.clone()).collect();
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        entries
    }

    /// Returns whether anything was read again.
    fn update(&mut self, area: &Area) -> bool {
        let times = self.folders.iter().map(|(path, known)| (path, known, settled_time(path)));
        let touched = times.filter(|(_, (known, _), now)| now.is_none() || known != now);
        let touched: Vec<_> =
            touched.map(|(path, known, now)| (path.clone(), (now, known.1))).collect();
        // Saving a file touches its folder too, and need not cost a walk.
        let is_as_it_was = |(folder, (_, children)): &(PathBuf, (Option<SystemTime>, usize))| {
            let found = walker(area, folder).max_depth(Some(1)).build().flatten();
            let found: Vec<DirEntry> = found.filter(|found| found.depth() == 1).collect();
            let is_known = |path| self.files.contains_key(path) || self.folders.contains_key(path);
            found.len() == *children && found.iter().map(DirEntry::path).all(is_known)
        };
        if self.gitignore != Stamp::of(&area.0.join(".gitignore"))
            || !touched.iter().all(is_as_it_was)
        {
            *self = Walk::new(area);
            return true;
        }
        self.folders.extend(touched);
        let changed = self.files.iter_mut().filter(|(path, (stamp, _))| *stamp != Stamp::of(path));
        changed.map(|(path, file)| *file = scan(path)).count() > 0
    }
}

/// Walks the folders and `.td` files of `area` from `start`, less the hidden and the ignored.
fn walker((top, is_deep): &Area, start: &Path) -> WalkBuilder {
    let is_checkout = checkout(top).is_some();
    let (outer, is_deep) = (top.clone(), *is_deep);
    let mut walker = WalkBuilder::new(start);
    // An unpacked archive has its `.gitignore` files too, but those above it are not its own.
    walker.require_git(is_checkout).parents(is_checkout || start != top).ignore(false);
    walker.follow_links(true).filter_entry(move |found| {
        if !is_folder(found) {
            let is_file = found.file_type().is_some_and(|kind| kind.is_file());
            return is_file && found.path().extension().is_some_and(|extension| extension == "td");
        }
        let leads_elsewhere = || {
            let target = real_path(found.path());
            !target.starts_with(&outer) && !outer.starts_with(&target) && !is_broad(&target)
        };
        is_deep && (!found.path_is_symlink() || leads_elsewhere())
    });
    walker
}

fn is_folder(found: &DirEntry) -> bool {
    found.file_type().is_some_and(|kind| kind.is_dir())
}

/// A folder's time, unless it is so recent that a further change might not alter it.
fn settled_time(folder: &Path) -> Option<SystemTime> {
    let modified = fs::metadata(folder).ok()?.modified().ok()?;
    let is_recent = modified.elapsed().is_ok_and(|age| age < Duration::from_secs(2));
    (!is_recent).then_some(modified)
}

fn scan(path: &Path) -> (Option<Stamp>, Arc<Entry>) {
    let stamp = Stamp::of(path);
    let mut entry = Entry { path: path.to_owned(), includes: Vec::new(), classes: Vec::new() };
    if let (Ok(text), _) = files::read(path) {
        entry.includes = text.source().includes().into_iter().map(|include| include.path).collect();
        let text = text.as_str();
        for at in memmem::find_iter(text.as_bytes(), "class ") {
            let before = text[..at].strip_suffix("multi").unwrap_or(&text[..at]);
            if before.is_empty() || before.ends_with('\n') {
                let rest = text[at + "class ".len()..].trim_start();
                let mut words = rest.split(|next: char| !next.is_alphanumeric() && next != '_');
                entry.classes.extend(words.next().map(str::to_owned));
            }
        }
    }
    (stamp, Arc::new(entry))
}
