//! Tests of the language server, through the protocol and against the real binary.

mod definition;
mod diagnostics;
mod editor;
mod hover;
mod lifecycle;
mod long_work;
mod project;
mod roots;
mod sync;
