//! A part of an evaluation to write.

use tablegen_eval::{Field, Record};

/// Some defs, with all or some of their fields.
pub struct Selection<'a> {
    pub defs: Vec<Record<'a>>,
    /// The names of the fields to write. With none, all are written.
    pub fields: &'a [String],
}

impl Selection<'_> {
    pub(crate) fn has_field(&self, field: &Field<'_>) -> bool {
        self.fields.is_empty() || self.fields.iter().any(|name| name.as_bytes() == field.name())
    }
}
