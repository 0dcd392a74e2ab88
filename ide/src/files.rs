//! Files: what the disk holds, with the editor's buffers laid over it.

use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use salsa::Setter;
use tablegen_eval::FileId;

use crate::database::{Database, Db};
use crate::disk::{self, Place, Stamp};
use crate::text::Text;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A file, however many paths lead to it. It is read when it is first asked for.
#[salsa::input]
pub(crate) struct File {
    #[returns(copy)]
    pub(crate) id: FileId,
    /// The real path, which is its identity.
    pub(crate) path: Arc<Path>,
    /// The path by which it was first reached, which is what LLVM would call it.
    pub(crate) name: Arc<Path>,
    /// From the disk it comes without a byte-order mark, as editors show it.
    pub(crate) text: Result<Arc<Text>, Arc<io::Error>>,
    /// Whether it starts with a byte-order mark on disk, whatever its buffer holds.
    #[returns(copy)]
    pub(crate) is_marked: bool,
    /// The stamp that it had just before it was read.
    #[returns(copy)]
    stamp: Option<Stamp>,
}

/// The open buffers, which exist whether or not they were ever saved.
#[salsa::input(singleton)]
pub(crate) struct Buffers {
    files: Vec<File>,
}

impl File {
    /// `None` for a document that is no file.
    pub(crate) fn folder(self, db: &dyn Db) -> Option<&Path> {
        self.path(db).parent().filter(|folder| folder.is_absolute())
    }
}

/// `path` made absolute and free of links, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real_path(folder).join(name),
        _ => path.to_owned(),
    })
}

/// Rewrites the file at `path` without its byte-order mark, if it has one. No edit can do that in
/// an editor that hides the mark.
pub fn remove_byte_order_mark(path: &Path) -> io::Result<()> {
    let mut file = fs::File::options().read(true).write(true).open(path)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let Some(rest) = bytes.strip_prefix(BYTE_ORDER_MARK) else {
        return Ok(());
    };
    // In place and shortened last, so that links stay and a full disk loses nothing.
    file.rewind()?;
    file.write_all(rest)?;
    file.set_len(rest.len() as u64)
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
        let stamp = Stamp::of(&real);
        let (text, is_marked) = read(&real);
        File::new(db, id, real.into(), path.into(), text, is_marked, stamp)
    })
}

/// The file at `path`, if there is a readable one.
pub(crate) fn find(db: &dyn Db, path: PathBuf) -> Option<File> {
    #[salsa::tracked(returns(copy))]
    fn find<'db>(db: &'db dyn Db, place: Place<'db>) -> Option<File> {
        let path = place.path(db);
        let is_buffer = |buffer: &File| {
            let buffer = buffer.path(db);
            buffer.file_name() == path.file_name() && **buffer == real_path(path)
        };
        let exists =
            disk::stamp(db, path).is_some() || Buffers::get(db).files(db).iter().any(is_buffer);
        exists.then(|| file_at(db, path)).filter(|file| file.text(db).is_ok())
    }
    find(db, Place::new(db, path))
}

pub(crate) fn set_buffer(db: &mut Database, file: File, text: Arc<Text>) {
    if !is_buffer(db, file) {
        edit_buffers(db, |buffers| buffers.push(file));
    }
    set_text(db, file, Ok(text));
}

pub(crate) fn remove_buffer(db: &mut Database, file: File) {
    edit_buffers(db, |buffers| buffers.retain(|&buffer| buffer != file));
    reload(db, file);
}

/// Reads the files that have changed on disk again, and returns whether there were any.
pub(crate) fn refresh(db: &mut Database) -> bool {
    let files = db.shared().files.iter().map(|entry| *entry.value());
    let changed: Vec<File> = files.filter(|f| f.stamp(db) != Stamp::of(f.path(db))).collect();
    for &file in &changed {
        reload(db, file);
    }
    !changed.is_empty()
}

fn is_buffer(db: &Database, file: File) -> bool {
    Buffers::get(db).files(db).contains(&file)
}

fn edit_buffers(db: &mut Database, edit: impl FnOnce(&mut Vec<File>)) {
    let buffers = Buffers::get(db);
    let mut files = buffers.files(db).clone();
    edit(&mut files);
    buffers.set_files(db).to(files);
}

fn reload(db: &mut Database, file: File) {
    let stamp = Stamp::of(file.path(db));
    file.set_stamp(db).to(stamp);
    let (text, is_marked) = read(file.path(db));
    if is_marked != file.is_marked(db) {
        file.set_is_marked(db).to(is_marked);
    }
    if !is_buffer(db, file) {
        set_text(db, file, text);
    }
}

/// Salsa's setters do not compare, and an equal text would throw away the parses of the old one.
fn set_text(db: &mut Database, file: File, text: Result<Arc<Text>, Arc<io::Error>>) {
    if !matches!((file.text(db), &text), (Ok(old), Ok(new)) if old == new) {
        drop(file.set_text(db).to(text));
    }
}

/// The text without any byte-order mark, and whether there was one.
pub(crate) fn read(path: &Path) -> (Result<Arc<Text>, Arc<io::Error>>, bool) {
    // Offsets have 32 bits, and a byte that is not UTF-8 becomes three.
    let bytes = fs::metadata(path).and_then(|metadata| match metadata.len() > 1 << 30 {
        true => Err(io::Error::other("the file is larger than 1 GiB")),
        false => fs::read(path),
    });
    let bytes = match bytes {
        Ok(bytes) => bytes,
        Err(error) => return (Err(Arc::new(error)), false),
    };
    let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK);
    let content = unmarked.unwrap_or(&bytes);
    let text = match str::from_utf8(content) {
        Ok(text) => Text::new(text),
        Err(_) => Text::new(&String::from_utf8_lossy(content)),
    };
    (Ok(text), unmarked.is_some())
}
