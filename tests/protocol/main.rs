//! Tests of the language server, through the protocol and against the real binary.

mod assist;
mod diagnostics;
mod editor;
mod explain;
mod lifecycle;
mod long_work;
mod navigate;
mod project;
mod roots;
mod sync;
mod workspace;
