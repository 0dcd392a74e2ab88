//! What an evaluation is given.

use std::sync::Arc;

use tablegen_syntax::{Source, TextRange};

/// The host's name for a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A file and its text. Hand out the same [`Source`] while the text stays the same: it holds the
/// parses.
#[derive(Clone, Debug)]
pub struct File {
    /// Which file this is.
    pub id: FileId,
    /// Its text.
    pub source: Arc<Source>,
}

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file.
    pub file: FileId,
    /// The bytes.
    pub range: TextRange,
}

/// An `include` that was followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inclusion {
    /// The path, quotes included.
    pub at: Location,
    /// The file that it led to.
    pub file: FileId,
}

/// The evaluator's view of the world.
pub trait Host {
    /// Finds the file that `from` includes as `path`.
    fn include(&self, from: FileId, path: &str) -> Option<File>;

    /// Advice on an include that was not found, such as the nearest path that exists.
    fn advise_on_include(&self, _from: FileId, _path: &str) -> Option<String> {
        None
    }

    /// Called often. It may unwind to cancel the evaluation; the evaluator stays usable.
    fn poll(&self) {}
}

/// The settings that records can depend on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// The macros that `-D` defines.
    pub defines: Vec<String>,
    /// The LLVM release whose language to accept. If it is not known, what LLVM 22 accepts means
    /// what it means there, and the constructs of other releases are accepted too.
    pub llvm_version: Option<u32>,
}
