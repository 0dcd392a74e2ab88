//! What records expand to, and where their values come from.

pub mod builtins;
pub(crate) mod definition;
pub mod docs;
mod expansion;
mod field;
mod hints;
mod hover;
mod layout;
mod lenses;
pub mod origin;
mod page;
mod record;
mod show;
mod symbols;
mod template;

pub use expansion::Expansion;
pub use field::explain_field;
pub use hints::{Hint, HintKind, hints};
pub use hover::{Hover, hover};
pub use lenses::{Lens, expand_lens, lenses};
pub use page::{Block, Detail, Page, Span};
pub use record::explain_record;
pub use symbols::{Found, workspace_symbols};
