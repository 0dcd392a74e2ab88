//! TableGen's syntax: lexer, preprocessor and one error-tolerant parser.
//!
//! Directives and includes may stand between any two tokens, so a file has no single parse. A
//! [`Source`] is lexed in [`Segment`]s, the stretches between them, and each segment depends on
//! its text alone. The [`Preprocessor`] picks the active ones, and [`Parse::of`] turns a run of
//! segments into a flat tree, which is cheap enough to build for every file of a root.
//! [`Source::tree`] builds the lossless rowan tree from the same parser, for editors.
//!
//! This crate knows nothing of files or of what names mean.

pub mod ast;
mod directive;
mod grammar;
mod kind;
mod lexer;
pub mod literal;
mod parse;
mod parser;
mod preprocessor;
mod segment;
mod source;
mod tree;

pub use directive::Include;
pub use kind::SyntaxKind;
pub use parse::{Children, Node, Parse, SyntaxError};
pub use preprocessor::{Macros, Preprocessor, Problem, Step};
pub use rowan::{TextRange, TextSize};
pub use segment::Segment;
pub use source::Source;
pub use tree::{SyntaxNode, SyntaxToken, TableGen};

fn text_range(start: usize, end: usize) -> TextRange {
    TextRange::new((start as u32).into(), (end as u32).into())
}
