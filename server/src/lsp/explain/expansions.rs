//! Whole records as read-only files, since a `file:` URI is the one thing that every editor opens.
//!
//! They are in a temporary folder that only the user can read. A server holds a lock in its folder
//! while it runs, so that the next one can tell the folder of a killed server and remove it.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::PathBuf;

use parking_lot::Mutex;
use tablegen_ide::explain::Expansion;
use tempfile::TempDir;
use tower_lsp_server::ls_types::Uri;

const PREFIX: &str = "tablegen-analyzer-records-";
const LOCK: &str = "lock";
/// Each hover on a new record writes a file, and the oldest make room.
const KEPT: usize = 500;

enum State {
    Unused,
    Open(Folder),
    /// The server is ending, and a request that still runs must not start another folder.
    Removed,
}

static STATE: Mutex<State> = Mutex::new(State::Unused);

struct Folder {
    /// It is closed first, since Windows removes no open file.
    _lock: File,
    path: TempDir,
    files: VecDeque<PathBuf>,
}

pub(super) fn write(expansion: &Expansion) -> Result<Uri, String> {
    let failed = |error: io::Error| format!("cannot write a record to a temporary file: {error}");
    let mut state = STATE.lock();
    // The system may clear its temporary files under a server that runs for days.
    let is_gone = matches!(&*state, State::Open(folder) if !folder.path.path().is_dir());
    if is_gone || matches!(*state, State::Unused) {
        *state = State::Open(Folder::new().map_err(failed)?);
    }
    let State::Open(folder) = &mut *state else { return Err("the server is ending".into()) };
    let path = folder.write(expansion).map_err(failed)?;
    Uri::from_file_path(&path).ok_or_else(|| format!("{} has no URI", path.display()))
}

pub(in crate::lsp) fn remove_expansions() {
    *STATE.lock() = State::Removed;
}

impl Folder {
    fn new() -> io::Result<Folder> {
        remove_abandoned();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let path = builder.prefix(PREFIX).tempdir()?;
        // It gets its name only once it is held.
        let lock = tempfile::NamedTempFile::new_in(&path)?;
        lock.as_file().lock()?;
        let lock = lock.persist(path.path().join(LOCK))?;
        Ok(Folder { _lock: lock, path, files: VecDeque::new() })
    }

    /// The text names the file, so one that the user has open never changes. It does not end in
    /// `.td`, or the editor would have it checked as source.
    fn write(&mut self, expansion: &Expansion) -> io::Result<PathBuf> {
        let mut hasher = DefaultHasher::new();
        expansion.text.hash(&mut hasher);
        let is_safe = |it: &char| it.is_ascii_alphanumeric() || *it == '_';
        let name: String = expansion.name.chars().filter(is_safe).take(80).collect();
        let path = self.path.path().join(format!("{name}-{:012x}.txt", hasher.finish() >> 16));
        if !path.exists() {
            fs::write(&path, &expansion.text).inspect_err(|_| drop(fs::remove_file(&path)))?;
            let mut permissions = fs::metadata(&path)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        self.files.retain(|other| *other != path);
        self.files.push_back(path.clone());
        for oldest in self.files.drain(..self.files.len().saturating_sub(KEPT)) {
            let _ = fs::remove_file(oldest);
        }
        Ok(path)
    }
}

fn remove_abandoned() {
    for entry in tempfile::env::temp_dir().read_dir().into_iter().flatten().flatten() {
        let lock = entry.path().join(LOCK);
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && lock.is_file()
            && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok());
        if is_abandoned {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
