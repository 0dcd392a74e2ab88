//! Help with writing, and the structure of a document.
//!
//! What is asked for between keystrokes works on a [`Draft`]: the place and the local names come
//! from the present text, and all else from the last analysis.

mod completion;
mod cursor;
mod draft;
mod fixes;
mod folding;
mod links;
mod outline;
mod scope;
mod selection;
mod signature;
mod tokens;
mod tree;
mod ty;

pub use completion::{Completion, CompletionKind, Completions, completions};
pub use draft::Draft;
pub use fixes::{QuickFix, quick_fixes};
pub use folding::{Fold, FoldKind, folds, line_folds};
pub use links::links;
pub use outline::{Heading, HeadingKind, outline};
pub use selection::selection_ranges;
pub use signature::{SignatureHelp, signature_help};
pub use tokens::{Token, TokenKind, tokens};
pub use tree::{inactive, syntax};

/// A description that goes with a name.
#[derive(Debug)]
pub enum Documentation {
    /// The user's comment, which must stay text.
    Comment(String),
    /// Our own words, in Markdown.
    Builtin(&'static str),
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
