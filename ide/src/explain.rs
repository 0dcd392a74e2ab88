//! What records expand to, and where their values come from.
