//! The uses of names, and changing them.
//!
//! A symbol belongs to one evaluation, so across roots a name is known by where it is declared: its
//! `subject`. A `search` starts in the cursor's root and goes on to the others that can add
//! something. A `rename` visits every root that its edits reach, and `verify`s each.

#[cfg(test)]
pub(crate) mod fixture;
mod hierarchy;
mod implementation;
mod mentions;
mod references;
mod refusal;
mod rename;
mod search;
mod subject;
mod verify;

pub use tablegen_eval::Role;

pub use self::hierarchy::{Relative, relatives_at, subtypes, supertypes};
pub use self::implementation::implementations;
pub use self::references::{highlights, references};
pub use self::refusal::{Reason, Refusal};
pub use self::rename::{RenameError, prepare_rename, rename};
pub use self::search::{Place, Plan, Progress, Search, Snapshot};
