//! How many records each defm and foreach makes.

use tablegen_eval::{FileId, Location};
use tablegen_syntax::{SyntaxKind, TextRange, TextSize};

use super::expansion::{Expansion, expand};
use super::hover::{token_at, tree};
use super::page::counted;
use crate::analysis::Analysis;

pub struct Lens {
    /// The statement's keyword.
    pub range: TextRange,
    pub title: String,
}

pub fn lenses(analysis: &Analysis, file: FileId) -> Vec<Lens> {
    let counts = analysis.evaluation().records().record_counts(file);
    let mut lenses = Vec::new();
    let mut pending = vec![tree(analysis, file)];
    while let Some(node) = pending.pop() {
        use SyntaxKind::*;
        if matches!(node.kind(), Defm | Foreach) {
            let range = node.text_range();
            let first = counts.partition_point(|(name, _)| name.start() < range.start());
            let inside = counts[first..].iter().take_while(|(name, _)| name.start() < range.end());
            let title = counted(inside.map(|(_, count)| count).sum(), "record");
            lenses.extend(node.first_token().map(|it| Lens { range: it.text_range(), title }));
        }
        if matches!(node.kind(), Root | Block | Defset | Foreach | If | Let | Multiclass) {
            pending.extend(node.children());
        }
    }
    lenses.sort_by_key(|lens| lens.range.start());
    lenses
}

/// The records that the lens at an offset counts.
pub fn expand_lens(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Expansion> {
    let statement =
        Location { file, range: token_at(analysis, file, offset)?.parent()?.text_range() };
    expand(analysis, &analysis.evaluation().records().records_made_in(statement))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(annotated: &str) {
        crate::explain::check_labels(annotated, |analysis, file| {
            lenses(analysis, file).into_iter().map(|it| (it.range.start(), it.title)).collect()
        });
    }

    #[test]
    fn a_statement_counts_all_that_it_has_a_part_in() {
        check(
            "multiclass M { def a; def b; }
             multiclass N { «6 records»defm n : M; }
             «9 records»foreach i = 1...3 in { def x#i; «6 records»defm y#i : N; }
             if 1 then «1 record»foreach i = [1] in def z#i;",
        );
    }

    #[test]
    fn broken_code_counts_what_is_made() {
        check("multiclass M { def a; } «0 records»defm x : Gone; «1 record»defm y : M; def z :");
    }
}
