//! Edits that mend a diagnostic.

mod arguments;
mod include;

use tablegen_eval::{Code, Diagnostic, FileId, Fix};
use tablegen_syntax::TextRange;

use super::Draft;
use crate::analysis::Analysis;
use crate::includes;

pub struct QuickFix<'a> {
    pub title: String,
    pub diagnostic: &'a Diagnostic,
    /// What `text` replaces, in the diagnostic's file.
    pub range: TextRange,
    pub text: String,
}

/// The fixes for the diagnostics that touch a range, the likeliest of each first.
pub fn quick_fixes(analysis: &Analysis, file: FileId, range: TextRange) -> Vec<QuickFix<'_>> {
    let analyzed = analysis.file(file);
    let draft = Draft::new(&analyzed.path, &analyzed.text, analysis);
    let mut diagnostics: Vec<&Diagnostic> = analysis.diagnostics().iter().collect();
    diagnostics
        .retain(|it| it.location.file == file && it.location.range.intersect(range).is_some());
    let mut library = include::Library::new(&draft);
    let mut fixes: Vec<QuickFix> = Vec::new();
    for diagnostic in diagnostics {
        // A file that has the very name is a better guess than a name like it.
        if diagnostic.code == Code::UnknownName {
            fixes.extend(library.fixes(diagnostic));
        }
        let range = diagnostic.location.range;
        let respell = |name: &str, text: String| QuickFix {
            title: format!("Change to `{name}`"),
            diagnostic,
            range,
            text,
        };
        fixes.extend(match &diagnostic.fix {
            Some(Fix::Spelling(name)) => Some(respell(name, name.clone())),
            Some(Fix::Arguments(missing)) => arguments::fill(&draft, diagnostic, missing),
            None if diagnostic.code == Code::MissingInclude => {
                let path = analyzed.text.as_str()[range].trim_matches('"');
                let nearest = includes::nearest(analysis.include_choices(), path);
                nearest.map(|path| respell(&path, format!("\"{path}\"")))
            }
            None => None,
        });
    }
    let mut seen = foldhash::HashSet::default();
    fixes.retain(|fix| seen.insert((fix.range, fix.text.clone())));
    fixes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// Takes the only fix at the cursor, which must leave no error there.
    #[track_caller]
    fn check(library: &str, marked: &str, expected: &str) {
        let fixture = Fixture::new(&format!("{library}\n{marked}"));
        let fixes = quick_fixes(&fixture.analysis, fixture.file, TextRange::empty(fixture.offset));
        let [fix] = &fixes[..] else { panic!("{} fixes for {marked}", fixes.len()) };
        let mut text = fixture.text().as_str().to_owned();
        text.replace_range(std::ops::Range::<usize>::from(fix.range), &fix.text);
        assert_eq!(text[library.len() + 1..], *expected);
        let after = Fixture::new(&text);
        assert!(
            after
                .analysis
                .evaluation()
                .diagnostics()
                .iter()
                .all(|it| it.code != fix.diagnostic.code)
        );
    }

    #[test]
    fn the_suggested_spelling() {
        let library = "class Shape { int Sides = 0; }";
        check(library, "def a : Sh$0pae;", "def a : Shape;");
        check(library, "def a : Shape { let sides$0 = 1; }", "def a : Shape { let Sides = 1; }");
        check(
            library,
            "defvar v = $0!ad(1, 2);\ndef broken :",
            "defvar v = !add(1, 2);\ndef broken :",
        );
    }

    #[test]
    fn missing_arguments_by_their_types() {
        let library = "class A<int n, string s, list<int> l, dag r, int d = 1>;";
        check(library, "def a : $0A;", "def a : A<0, \"\", [], (?)>;");
        check(library, "def a : $0A<>;", "def a : A<0, \"\", [], (?)>;");
        check(library, "def a : $0A<1, \"s\" /* s */>;", "def a : A<1, \"s\", [], (?) /* s */>;");
        check(library, "def a : $0A<1, l = [2]>;", "def a : A<1, l = [2], s = \"\", r = (?)>;");
    }

    #[test]
    fn an_argument_that_is_unset_is_not_given_again() {
        let library = "class R; class A<int n, R r>;";
        let fixture = Fixture::new(&format!("{library} def a : $0A<?>; def b : A<1, r = ?>;"));
        let all = TextRange::up_to(tablegen_syntax::TextSize::of(fixture.text().as_str()));
        let fixes = quick_fixes(&fixture.analysis, fixture.file, all);
        assert_eq!(fixes.iter().map(|fix| &fix.text).collect::<Vec<_>>(), [", r"]);
    }

    #[test]
    fn a_missing_argument_takes_a_local_of_its_name() {
        let library = "multiclass M<int n, string s> { def x; }";
        check(
            library,
            "multiclass N<int n, int s> { defm y : $0M; }",
            "multiclass N<int n, int s> { defm y : M<n, \"\">; }",
        );
    }
}
