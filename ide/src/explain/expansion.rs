//! Whole records, as a document to open when a hover cannot hold them.

use std::fmt::Write;

use tablegen_eval::{Location, Record};

use super::page::counted;
use super::{origin, show};
use crate::analysis::Analysis;

/// A defm may make thousands of records. All are named, and this many are written out.
const WRITTEN: usize = 20;

pub struct Expansion {
    /// The name of the first record.
    pub name: String,
    /// How many records it is about.
    pub count: usize,
    pub text: String,
}

pub(super) fn expand(analysis: &Analysis, records: &[Record<'_>]) -> Option<Expansion> {
    let name = show::name(records.first()?);
    let mut text = String::new();
    if records.len() > 1 {
        text += &format!("// {}:\n", counted(records.len(), "record"));
        for record in records {
            let _ = writeln!(text, "//   {}", String::from_utf8_lossy(&record.name()));
        }
        if records.len() > WRITTEN {
            text += &format!("// The first {WRITTEN} follow.\n");
        }
    }
    for record in records.iter().take(WRITTEN) {
        text += if text.is_empty() { "" } else { "\n" };
        write_record(analysis, record, records.len() == 1, &mut text);
    }
    Some(Expansion { name, count: records.len(), text })
}

fn write_record(analysis: &Analysis, record: &Record<'_>, has_origins: bool, text: &mut String) {
    let place = |at: Location| format!("{}:{}", analysis.file_name(at.file), analysis.line_of(at));
    for (statement, at) in origin::statements(analysis, record) {
        let _ = writeln!(text, "// {statement} at {}", place(at));
    }
    let keyword = if record.is_class() { "class" } else { "def" };
    let classes: Vec<String> = origin::superclasses(record).iter().map(show::name).collect();
    let comment = if classes.is_empty() { "" } else { "  // " };
    let _ = writeln!(text, "{keyword} {} {{{comment}{}", show::name(record), classes.join(" "));
    for field in record.fields() {
        let _ = write!(text, "  {}", show::field(&field, show::LONGEST));
        if let Some(setting) = has_origins.then(|| field.history().pop()).flatten() {
            let class = setting.class.map(|class| show::name(&class) + " at ");
            let _ = write!(text, "  // {}{}", class.unwrap_or_default(), place(setting.location));
        }
        *text += "\n";
    }
    *text += "}\n";
}
