//! Help with writing, and the structure of a document.

mod tree;

pub use tree::{inactive, syntax};
