//! What builds on a name: the overrides of a field, and the records of a class or multiclass.

use tablegen_eval::{FileId, Location, Record, Role, Symbol, SymbolKind};
use tablegen_syntax::TextSize;

use super::search::Search;
use super::subject::{Cursor, Subject};
use crate::analysis::Analysis;

pub fn implementations(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Search<()>> {
    let cursor = Cursor::at(analysis, file, offset)?;
    let subject = Subject::new(analysis, &cursor);
    let symbols = &cursor.symbols;
    match cursor.kind {
        SymbolKind::Field => {
            let words = subject.words();
            Some(Search::start(analysis, symbols, subject, words, overrides))
        }
        // A record can derive from a class without naming it.
        SymbolKind::Class | SymbolKind::Multiclass | SymbolKind::Statement => {
            Some(Search::start(analysis, symbols, subject, Vec::new(), makers))
        }
        _ => None,
    }
}

/// Each `let` of a field, and each declaration after the first.
fn overrides(subject: &Subject, analysis: &Analysis, symbols: &[Symbol]) -> Vec<(Location, ())> {
    let first: Vec<_> =
        subject.declarations.iter().filter_map(|it| it.location_in(analysis)).collect();
    let uses = subject.uses(analysis, symbols).into_iter();
    uses.filter(|(at, role)| *role != Role::Use && !first.contains(at))
        .map(|it| (it.0, ()))
        .collect()
}

/// The outermost def or defm of each record.
fn makers(_: &Subject, analysis: &Analysis, symbols: &[Symbol]) -> Vec<(Location, ())> {
    let records = analysis.evaluation().records();
    let maker = |record: Record| Some((record.statements().pop()?, ()));
    let mut found = Vec::new();
    for record in symbols.iter().flat_map(|&symbol| records.records_of(symbol)) {
        match record.is_class() {
            true => found.extend(records.defs_of(record).filter_map(maker)),
            false => found.extend(maker(record)),
        }
    }
    found.dedup();
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// The implementations are marked «so», and `$0` is the cursor.
    #[track_caller]
    fn check(marked: &str) {
        let fixture = Fixture::new(&marked.replace(['«', '»'], ""));
        let search = implementations(&fixture.analysis, fixture.file, fixture.offset).unwrap();
        let annotated = fixture.annotate(&search.in_fixture(&fixture).0, |it, _| format!("«{it}»"));
        assert_eq!(annotated, marked.replace("$0", ""));
    }

    #[test]
    fn the_overrides_of_a_field() {
        check(
            "class A { int $0x = 1; int y = x; }
             class B : A { int «x» = 2; }
             def a : A { let «x» = 3; }
             let «x» = 4 in def b : B;",
        );
    }

    #[test]
    fn the_records_of_a_class() {
        check(
            "class $0A; class B : A; class C;
             multiclass M { def x : B; def y : B; }
             def «a» : A; def c : C; «def» : B; defm «m» : M;",
        );
    }

    #[test]
    fn the_defms_of_a_multiclass() {
        check(
            "multiclass $0M { def x; } multiclass N { defm inner : M; }
             defm «m» : M; defm «n» : N;",
        );
    }

    #[test]
    fn another_root_need_not_name_the_class() {
        check(
            "include \"base.td\"
//- base.td
class $0A; class B : A;
//- other.td
include \"base.td\"\ndef «b» : B;",
        );
    }

    #[test]
    fn broken_code() {
        check("class $0A { int x; }\ndef «a» : A { let x = ; }\ndef «b» : A, Missing;");
    }
}
