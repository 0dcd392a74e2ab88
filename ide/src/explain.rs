//! What records expand to, and where their values come from.

pub mod builtins;
pub mod docs;
