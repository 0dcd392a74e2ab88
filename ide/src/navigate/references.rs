//! Where a name is used: in one file, and in the whole project.

use tablegen_eval::{FileId, Role};
use tablegen_syntax::{TextRange, TextSize};

use super::search::Search;
use super::subject::{Cursor, Subject, uses};
use crate::analysis::Analysis;

/// Every place that names what the name at the cursor does, declarations included.
pub fn references(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Search<Role>> {
    let cursor = Cursor::at(analysis, file, offset)?;
    let subject = Subject::new(analysis, &cursor);
    let words = subject.words();
    Some(Search::start(analysis, &cursor.symbols, subject, words, Subject::uses))
}

/// The references in the cursor's own file.
pub fn highlights(
    analysis: &Analysis,
    file: FileId,
    offset: TextSize,
) -> Option<Vec<(TextRange, Role)>> {
    let cursor = Cursor::at(analysis, file, offset)?;
    let found = uses(&analysis.evaluation().records(), cursor.kind, &cursor.symbols).into_iter();
    Some(found.filter(|(at, _)| at.file == file).map(|(at, role)| (at.range, role)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// The references are marked «so», and `$0` is the cursor. Returns the other roots evaluated.
    #[track_caller]
    fn check(marked: &str) -> Vec<String> {
        let fixture = Fixture::new(&marked.replace(['«', '»'], ""));
        let search = references(&fixture.analysis, fixture.file, fixture.offset).unwrap();
        let (found, roots) = search.in_fixture(&fixture);
        let annotated = fixture.annotate(&found, |text, _| format!("«{text}»"));
        assert_eq!(annotated, marked.replace("$0", ""));
        roots
    }

    #[test]
    fn a_class_as_a_parent_a_type_and_a_value() {
        check(
            "class «Reg»;
             class «$0Reg» { int n = 0; }
             def r : «Reg»;  // Reg
             def s { list<«Reg»> all = [«Reg»<>, !cast<«Reg»>(\"r\")]; string Reg = \"Reg\"; }",
        );
    }

    #[test]
    fn a_field_in_overrides_lets_and_accesses() {
        check(
            "class A { int «size» = 1; int twice = !mul(«size», 2); }
             class Other { int size = 1; }
             class B : A { let «$0size» = 2; }
             multiclass M { def x : B; }
             let «size» = 3 in def b : B;
             let «size» = 4 in defm m : M;
             let size = 5 in def o : Other;
             class Use<A a> { int n = !add(a.«size», b.«size», o.size); }",
        );
    }

    #[test]
    fn an_argument_by_name() {
        check(
            "class A<int «$0width» = 1> { int w = «width»; }
             class B<int width> : A<«width» = width>;",
        );
    }

    #[test]
    fn variables_keep_to_their_scope() {
        check(
            "foreach «i» = [1] in def a#«$0i» { list<int> l = !foreach(i, [«i»], i); }
             foreach i = [2] in def a#i;",
        );
    }

    #[test]
    fn a_generated_record_and_the_statement_that_makes_many() {
        let source = |[rr, defm, first, second]: [&str; 4]| {
            format!(
                "class I; multiclass M {{ def {rr} : I; def ri : I; }}
                 defm {defm} : M;
                 defvar all = [{first}, !cast<I>({second})];"
            )
        };
        check(&source(["«rr»", "«ADD»", "«$0ADDrr»", "\"ADDri\""]));
        check(&source(["rr", "«$0ADD»", "«ADDrr»", "«\"ADDri\"»"]));
    }

    #[test]
    fn a_def_named_by_a_variable_stands_for_both() {
        check(
            "multiclass M { def «$0NAME»; def «NAME»#Ld; }
             defm Add : M;
             defvar all = [«Add», AddLd];",
        );
    }

    #[test]
    fn broken_code() {
        check(
            "class «$0A» { int x = ; }
             def a : «A», Missing;
             def b : «A» { let x =
             def c : «A»",
        );
    }

    #[test]
    fn highlights_tell_reads_from_writes() {
        let fixture = Fixture::new("class A { int x = 1; } def a : A { let x = 2; int y = $0x; }");
        let found = highlights(&fixture.analysis, fixture.file, fixture.offset).unwrap();
        let roles: Vec<Role> = found.into_iter().map(|(_, role)| role).collect();
        assert_eq!(roles, [Role::Declaration, Role::Assignment, Role::Use]);
    }

    #[test]
    fn only_roots_that_can_add_something_are_evaluated() {
        let roots = check(
            "include \"base.td\"\ndef a : «$0A»;
//- base.td
class «A»;
#ifdef EXTRA
def extra : «A»;
#endif
//- flag.td
#define EXTRA
include \"base.td\"
//- silent.td
include \"base.td\"
//- stranger.td
class A; def a : A;
//- user.td
include \"base.td\"\ndef b : «A»;",
        );
        assert_eq!(roots, ["flag.td", "user.td"]);
    }
}
