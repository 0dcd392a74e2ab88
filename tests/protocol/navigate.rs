//! The uses of names, and changing them.
