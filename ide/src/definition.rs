//! Go to definition, on a name or on the path of an include.

use tablegen_eval::{FileId, Location};
use tablegen_syntax::{TextRange, TextSize};

use crate::analysis::Analysis;

pub struct Definition {
    /// The name or path under the cursor.
    pub origin: TextRange,
    /// There are several when the text is evaluated more than once, with different meanings.
    pub targets: Vec<Location>,
}

pub fn definition(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    included_file(analysis, file, offset).or_else(|| declarations(analysis, file, offset))
}

fn included_file(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    let mut inclusions = analysis.evaluation().inclusions().iter();
    let inclusion = inclusions
        .find(|inclusion| inclusion.at.file == file && inclusion.at.range.contains(offset))?;
    let start = Location { file: inclusion.file, range: TextRange::default() };
    Some(Definition { origin: inclusion.at.range, targets: vec![start] })
}

fn declarations(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    let records = analysis.evaluation().records();
    let symbols = records.symbols_at(file, offset);
    let origin = symbols.first()?.0;
    let mut targets: Vec<Location> = Vec::new();
    for target in symbols.into_iter().flat_map(|(_, symbol)| records.definitions(symbol)) {
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
    (!targets.is_empty()).then_some(Definition { origin, targets })
}
