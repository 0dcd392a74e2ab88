//! Files: what the disk holds, with the editor's buffers laid over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::SystemTime;
use std::{fs, io};

use salsa::Setter;
use tablegen_eval::FileId;

use crate::database::{Database, Db};
use crate::text::Text;

/// A file, however many paths lead to it. It is read when it is first asked for.
#[salsa::input]
pub(crate) struct File {
    #[returns(copy)]
    pub(crate) id: FileId,
    /// The real path, which is its identity.
    pub(crate) path: Arc<Path>,
    /// The path by which it was first reached, which is what LLVM would call it.
    pub(crate) name: Arc<Path>,
    pub(crate) text: Result<Arc<Text>, Arc<io::Error>>,
    #[returns(copy)]
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Buffer,
    /// The time and size that the file had just before it was read.
    Disk(Option<(SystemTime, u64)>),
}

/// Stands for which files exist, so that a query that looked for one runs again when that changes.
#[salsa::input(singleton)]
pub(crate) struct Disk {
    #[returns(copy)]
    generation: u64,
    /// The open buffers, which exist whether or not they were ever saved.
    buffers: Vec<File>,
}

/// A path at which a file may be. Reusing an idle one's slot would evaluate its roots again.
#[salsa::interned(revisions = usize::MAX)]
struct Candidate<'db> {
    path: PathBuf,
}

/// `path` made absolute and free of links, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real_path(folder).join(name),
        _ => path.to_owned(),
    })
}

/// The file at `path`, readable or not.
pub(crate) fn file_at(db: &dyn Db, path: &Path) -> File {
    let shared = db.shared();
    if let Some(file) = shared.files.get(path) {
        return *file;
    }
    let real = real_path(path);
    *shared.files.entry(real.clone()).or_insert_with(|| {
        let id = FileId(shared.next_file_id.fetch_add(1, Ordering::Relaxed));
        let origin = disk_origin(&real);
        let text = read(&real).map_err(Arc::new);
        File::new(db, id, real.into(), path.into(), text, origin)
    })
}

/// The file at `path`, if there is a readable one.
pub(crate) fn find(db: &dyn Db, path: PathBuf) -> Option<File> {
    #[salsa::tracked(returns(copy))]
    fn find<'db>(db: &'db dyn Db, candidate: Candidate<'db>) -> Option<File> {
        let (disk, path) = (Disk::get(db), candidate.path(db));
        disk.generation(db);
        let is_buffer = |buffer: &File| {
            let buffer = buffer.path(db);
            buffer.file_name() == path.file_name() && **buffer == real_path(path)
        };
        let exists = path.is_file() || disk.buffers(db).iter().any(is_buffer);
        exists.then(|| file_at(db, path)).filter(|file| file.text(db).is_ok())
    }
    find(db, Candidate::new(db, path))
}

pub(crate) fn set_buffer(db: &mut Database, file: File, text: Arc<Text>) {
    if file.origin(db) != Origin::Buffer {
        file.set_origin(db).to(Origin::Buffer);
        edit_buffers(db, |buffers| buffers.push(file));
    }
    set_text(db, file, text);
}

pub(crate) fn remove_buffer(db: &mut Database, file: File) {
    edit_buffers(db, |buffers| buffers.retain(|&buffer| buffer != file));
    reload(db, file);
}

/// Catches up with whatever has changed on disk.
pub(crate) fn refresh(db: &mut Database) {
    let files: Vec<File> = db.shared().files.iter().map(|entry| *entry.value()).collect();
    for file in files {
        let origin = file.origin(db);
        if origin != Origin::Buffer && origin != disk_origin(file.path(db)) {
            reload(db, file);
        }
    }
    let disk = Disk::get(db);
    let generation = disk.generation(db) + 1;
    disk.set_generation(db).to(generation);
}

fn edit_buffers(db: &mut Database, edit: impl FnOnce(&mut Vec<File>)) {
    let disk = Disk::get(db);
    let mut buffers = disk.buffers(db).clone();
    edit(&mut buffers);
    disk.set_buffers(db).to(buffers);
}

fn reload(db: &mut Database, file: File) {
    let origin = disk_origin(file.path(db));
    file.set_origin(db).to(origin);
    match read(file.path(db)) {
        Ok(text) => set_text(db, file, text),
        Err(error) => drop(file.set_text(db).to(Err(Arc::new(error)))),
    }
}

/// Salsa's setters do not compare, and an equal text would throw away the parses of the old one.
fn set_text(db: &mut Database, file: File, text: Arc<Text>) {
    if !file.text(db).as_ref().is_ok_and(|old| *old == text) {
        drop(file.set_text(db).to(Ok(text)));
    }
}

fn disk_origin(path: &Path) -> Origin {
    let stamp = fs::metadata(path).and_then(|metadata| Ok((metadata.modified()?, metadata.len())));
    Origin::Disk(stamp.ok())
}

fn read(path: &Path) -> io::Result<Arc<Text>> {
    // Offsets have 32 bits, and a byte that is not UTF-8 becomes three.
    if fs::metadata(path)?.len() > 1 << 30 {
        return Err(io::Error::other("the file is larger than 1 GiB"));
    }
    let bytes = fs::read(path)?;
    Ok(match str::from_utf8(&bytes) {
        Ok(text) => Text::new(text),
        Err(_) => Text::new(&String::from_utf8_lossy(&bytes)),
    })
}
