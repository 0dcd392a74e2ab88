//! Hover on a def, a defm, a class or a use of one: the record with all its fields.

use std::fmt::Write;

use foldhash::HashSet;
use tablegen_eval::{FileId, Record};
use tablegen_syntax::{TextRange, TextSize};

use crate::analysis::Analysis;

/// A defm may make thousands of records. Only the first are expanded, or even named.
const EXPANDED: usize = 3;
const NAMED: usize = 20;

pub struct Hover {
    /// The name under the cursor.
    pub range: TextRange,
    /// TableGen, which is the user's text and must be shown as such.
    pub code: String,
}

pub fn hover(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Hover> {
    let all = analysis.evaluation().records();
    let symbols = all.symbols_at(file, offset);
    let range = symbols.first()?.0;
    let mut seen = HashSet::default();
    let records: Vec<Record<'_>> = symbols
        .into_iter()
        .flat_map(|(_, symbol)| all.records_of(symbol))
        .filter(|record| seen.insert((record.is_class(), record.name())))
        .collect();
    (!records.is_empty()).then(|| Hover { range, code: expand(&records) })
}

fn expand(records: &[Record<'_>]) -> String {
    let mut code = Vec::new();
    if records.len() > 1 {
        code.extend(summary(records).bytes());
    }
    for record in records.iter().take(EXPANDED) {
        code.extend(if record.is_class() { "class " } else { "def " }.bytes());
        record.print(&mut code);
    }
    String::from_utf8_lossy(code.trim_ascii_end()).into_owned()
}

/// `// 30 records: A, B, C and 27 more`
fn summary(records: &[Record<'_>]) -> String {
    let name = |record: &Record<'_>| String::from_utf8_lossy(&record.name()).replace('\n', "\\n");
    let names: Vec<String> = records.iter().take(NAMED).map(name).collect();
    let mut summary = format!("// {} records: {}", records.len(), names.join(", "));
    if records.len() > NAMED {
        let _ = write!(summary, " and {} more", records.len() - NAMED);
    }
    summary + "\n"
}
