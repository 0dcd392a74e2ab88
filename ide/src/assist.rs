//! Help with writing, and the structure of a document.
