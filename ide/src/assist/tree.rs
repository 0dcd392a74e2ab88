//! The syntax tree of a file as its root reads it.

use tablegen_eval::FileId;
use tablegen_syntax::{SyntaxNode, TextRange};

use crate::analysis::Analysis;
use crate::text::Text;

/// The lossless tree of a text, given its [`inactive`] regions. The text keeps it for next time.
pub fn syntax(text: &Text, inactive: &[TextRange]) -> SyntaxNode {
    text.source().tree(inactive)
}

/// The regions of a file that are off each time that the root reads it, in order. The second
/// reading of a guarded file skips all of it, and that does not count.
pub fn inactive(analysis: &Analysis, file: FileId) -> Vec<TextRange> {
    let evaluation = analysis.evaluation();
    let readings = evaluation.inclusions().iter().filter(|it| it.file == file).count()
        + usize::from(analysis.root().id == file);
    let skipped: Vec<TextRange> =
        evaluation.inactive().iter().filter(|it| it.file == file).map(|it| it.range).collect();
    let mut regions = skipped.clone();
    regions.sort_by_key(|region| (region.start(), region.end()));
    regions.dedup();
    regions.retain(|&region| {
        skipped.iter().filter(|other| other.contains_range(region)).count() >= readings
    });
    regions
}
