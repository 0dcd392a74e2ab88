//! The uses of names, and changing them.

#[cfg(test)]
pub(crate) mod fixture;
