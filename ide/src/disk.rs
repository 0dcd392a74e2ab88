//! What queries have seen of the disk, as inputs that can be checked again.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use salsa::Setter;

use crate::database::{Database, Db};

/// Enough of a file to tell that it has changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) modified: Option<SystemTime>,
    length: u64,
}

impl Stamp {
    /// `None` if there is no file at `path`.
    pub(crate) fn of(path: &Path) -> Option<Stamp> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Stamp { modified: metadata.modified().ok(), length: metadata.len() })
    }
}

#[salsa::input]
pub(crate) struct Probe {
    #[returns(copy)]
    stamp: Option<Stamp>,
}

/// Looks for paths from a folder.
pub(crate) type Search = fn(&Path) -> Vec<PathBuf>;

#[salsa::input]
pub(crate) struct Finding {
    #[returns(copy)]
    search: Search,
    paths: Vec<PathBuf>,
}

/// A path as the key of a query. Reusing an idle one's slot would evaluate its roots again.
#[salsa::interned(revisions = usize::MAX)]
pub(crate) struct Place<'db> {
    pub(crate) path: PathBuf,
}

/// The stamp of the file at `path`. A query that asks runs again when it changes.
pub(crate) fn stamp(db: &dyn Db, path: &Path) -> Option<Stamp> {
    let probes = &db.shared().probes;
    let probe = *probes.entry(path.to_owned()).or_insert_with(|| Probe::new(db, Stamp::of(path)));
    probe.stamp(db)
}

/// The content of a file that is not worth keeping in memory.
pub(crate) fn read(db: &dyn Db, path: &Path) -> Option<Vec<u8>> {
    stamp(db, path).and_then(|_| fs::read(path).ok())
}

/// What `search`, which `name` stands for, finds from `folder`.
pub(crate) fn search<'db>(
    db: &'db dyn Db,
    name: &'static str,
    folder: &Path,
    search: Search,
) -> &'db [PathBuf] {
    let entry = db.shared().findings.entry((name, folder.to_owned()));
    let finding = *entry.or_insert_with(|| Finding::new(db, search, search(folder)));
    finding.paths(db)
}

/// Looks at everything again, and returns whether any of it has changed.
pub(crate) fn refresh(db: &mut Database) -> bool {
    let shared = db.shared();
    let stamps = shared.probes.iter().map(|entry| (*entry.value(), Stamp::of(entry.key())));
    let stamps: Vec<_> = stamps.filter(|(probe, now)| probe.stamp(db) != *now).collect();
    let findings = shared.findings.iter().map(|entry| (*entry, entry.search(db)(&entry.key().1)));
    let findings: Vec<_> = findings.filter(|(finding, now)| finding.paths(db) != now).collect();

    let has_changed = !stamps.is_empty() || !findings.is_empty();
    for (probe, now) in stamps {
        probe.set_stamp(db).to(now);
    }
    for (finding, now) in findings {
        finding.set_paths(db).to(now);
    }
    has_changed
}

/// The folders and links in `folder` whose names `is_wanted` accepts, in order.
pub(crate) fn subfolders(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().filter(|entry| {
        entry.file_type().is_ok_and(|kind| !kind.is_file())
            && is_wanted(&entry.file_name().to_string_lossy())
    });
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.sort();
    folders
}

/// How many leading parts two paths have in common.
pub(crate) fn nearness(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
