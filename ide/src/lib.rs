//! The project model and the editor features, as plain data in offsets.
//!
//! There are two ways in. A [`Workspace`] follows an editor's buffers and keeps work between
//! edits; a [`Batch`] reads the disk once, for the command line. Both find a file's root in the
//! same way and give an [`Analysis`] of it. An analysis is immutable and holds no handle on the
//! database, so a feature can read one on any thread while the next is being made.

mod analysis;
pub mod assist;
mod batch;
mod carry;
mod database;
mod diagnostics;
mod disk;
pub mod explain;
mod files;
mod includes;
pub mod navigate;
mod project;
mod text;
mod workspace;

pub use tablegen_eval::{Code, Diagnostic, FileId, Location, Note, Options, Severity};
pub use tablegen_syntax::{TextRange, TextSize};

pub use crate::analysis::{Analysis, AnalyzedFile};
pub use crate::batch::{Analyses, Batch, PathError};
pub use crate::carry::{Carried, carry};
pub use crate::database::Interrupt;
pub use crate::diagnostics::{Mark, marks};
pub use crate::explain::definition::{Definition, definition};
pub use crate::files::{real_path, remove_byte_order_mark};
pub use crate::project::build::Build;
pub use crate::project::roots::Placement;
pub use crate::project::{Problem, Settings, Source, is_macro_name};
pub use crate::text::{Encoding, Position, Text};
pub use crate::workspace::{Failure, Workspace};
