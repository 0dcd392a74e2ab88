//! What differs between LLVM's releases.

use std::ops::RangeInclusive;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use tablegen_eval::{Code, Evaluation, Evaluator, File, FileId, Host, Options};
use tablegen_syntax::Source;

const RELEASES: RangeInclusive<u32> = 17..=23;

/// Each text, the releases that accept it, and the field `v` of its def `r`.
const CONSTRUCTS: &[(&str, RangeInclusive<u32>, &str)] = &[
    ("class C<int a, int b = 2> { int v = !add(a, b); } def r : C<b = 1, a = 2>;", 17..=23, "3"),
    ("def o; def r { int v = !getdagarg<int>(!setdagarg((o 1), 0, 2), 0); }", 17..=23, "2"),
    ("def r { list<int> v = !range(1, 3); string s = !tolower(\"A\"); }", 17..=23, "[1, 2]"),
    ("def r { int v = 1; dump \"text\"; }", 18..=23, "1"),
    ("def r { string v = !repr(1); }", 18..=23, "\"1\""),
    ("def r { list<int> v = !range(0, 4, 2); }", 18..=23, "[0, 2]"),
    ("deftype N = int; def r { N v = 1; }", 19..=23, "1"),
    ("def r { int v = !initialized(1); }", 20..=23, "1"),
    ("def r { list<int> v = !listflatten([[1], [2]]); }", 20..=23, "[1, 2]"),
    ("class C; def c : C; def r { list<C> v = !instances<C>(); }", 21..=23, "[c]"),
    ("def r { bit v = !match(\"ab\", \"b$\"); }", 21..=23, "1"),
    ("class A { int v = 1; } class B : A; class C : A; def r : B, C;", 21..=23, "1"),
    ("def o; def r { string v = !getdagopname(!setdagopname((o), \"n\")); }", 22..=23, "\"n\""),
    ("def r { int dump = 1; int v = dump; }", 17..=17, "1"),
    ("def r { int deftype = 1; int v = deftype; }", 17..=18, "1"),
    ("def o; def p; def r { dag v = !setop((o 1), !getop((p))); }", 17..=21, "(p 1)"),
    ("def r { int v = !shl(1, 65); }", 17..=21, "2"),
    ("def r { int v = !srl(-1, -1); }", 17..=21, "1"),
    ("class C { bits<4> v = 0; } let v<3...2> = 1 in def r : C;", 17..=23, "{ 0, 1, 0, 0 }"),
    ("class C { bits<4> v = 0; } let v{3...2} = 1 in def r : C;", 23..=23, "{ 0, 1, 0, 0 }"),
    ("class C { int append = 0; int v = append; } def r : C { let append = 1; }", 17..=23, "1"),
    (
        "class C { list<int> v = [2]; } let append v = [3] in def r : C { let prepend v = [1]; }",
        23..=23,
        "[1, 2, 3]",
    ),
    (
        "class C { string v = \"a\"; } multiclass M { def \"\" : C; } let append v = \"b\" in defm r : M;",
        23..=23,
        "\"ab\"",
    ),
    ("def o; def r { dag v = (o 1); let prepend v = (o 0); }", 23..=23, "(o 0, 1)"),
    ("def r { code v = ?; let append v = [{a}]; let append v = [{b}]; }", 23..=23, "[{ab}]"),
    ("def r { list<int> v = !sort(n, [3, 12, 2, 1], !and(n, 1)); }", 23..=23, "[12, 2, 3, 1]"),
    (
        "class C<list<string> l> { list<string> v = !sort(s, l, s); } def r : C<[\"b\", \"a\"]>;",
        23..=23,
        "[\"a\", \"b\"]",
    ),
    (
        "class C<string k> { int v = !switch(k, \"a\": 1, \"b\": 2, 3); } def r : C<\"b\">;",
        23..=23,
        "2",
    ),
    ("def r { int v = !switch(7, 1: 1, 3); }", 23..=23, "3"),
    (
        "class C<int n> { int v = !cond(!eq(n, 0): 0, true: !div(6, n)); } def r : C<0>;",
        23..=23,
        "0",
    ),
    (
        "class F<int n> { int v = !cond(!eq(n, 0): 1, true: !mul(n, F<!sub(n, 1)>.v)); } def r : F<4>;",
        23..=23,
        "24",
    ),
];

struct NoIncludes;

impl Host for NoIncludes {
    fn include(&self, _from: FileId, _path: &str) -> Option<File> {
        None
    }
}

fn evaluate(text: &str, llvm_version: Option<u32>) -> Evaluation {
    let root = File { id: FileId(0), source: Arc::new(Source::new(text.into())) };
    Evaluator::batch().evaluate(&root, &Options { llvm_version, ..Options::default() }, &NoIncludes)
}

fn value(evaluation: &Evaluation) -> Option<String> {
    let mut printed = Vec::new();
    evaluation.records().def("r")?.field("v")?.value().print(&mut printed);
    String::from_utf8(printed).ok().filter(|_| !evaluation.has_errors())
}

#[test]
fn a_known_release_accepts_its_own_constructs_alone() {
    for (text, releases, expected) in CONSTRUCTS {
        for release in RELEASES {
            let expected = releases.contains(&release).then_some(*expected);
            assert_eq!(
                value(&evaluate(text, Some(release))).as_deref(),
                expected,
                "{release}: {text}"
            );
        }
    }
}

#[test]
fn an_unknown_release_accepts_them_all_and_warns_of_removed_ones() {
    for (text, releases, expected) in CONSTRUCTS {
        let evaluation = evaluate(text, None);
        assert_eq!(value(&evaluation).as_deref(), Some(*expected), "{text}");
        let warns =
            evaluation.diagnostics().iter().any(|diagnostic| diagnostic.code == Code::Removed);
        assert_eq!(warns, *releases.end() < 22, "{text}");
    }
}

#[test]
fn an_unknown_release_makes_the_instances_of_dead_arms_as_22_does() {
    let text = "class F<int n> { int v = n; } class C<int n> { int v = !cond(n: 1, true: F<n>.v); } def r : C<1>;";
    let counts =
        [None, Some(22), Some(23)].map(|release| evaluate(text, release).records().def_count());
    assert_eq!(counts, [2, 2, 1]);
}

#[test]
fn the_error_names_the_releases() {
    let evaluation = evaluate("def r { int v = !initialized(1); }", Some(19));
    assert_eq!(
        evaluation.diagnostics()[0].message,
        "`!initialized` needs LLVM 20, and this is LLVM 19"
    );
}

#[test]
fn only_lists_strings_and_dags_can_be_added_to_and_never_by_bits() {
    for text in
        ["def r { int v = 1; let append v = 2; }", "def r { bits<2> v; let append v{0} = 1; }"]
    {
        assert_eq!(evaluate(text, Some(23)).diagnostics().len(), 1, "{text}");
    }
}

#[test]
#[ignore = "set TBLGENS to programs of several releases, as in 19=llvm-tblgen-19,22=llvm-tblgen-22"]
fn the_table_agrees_with_llvm() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.td");
    let mut differences = Vec::new();
    for entry in env::var("TBLGENS").unwrap().split(',') {
        let (release, program) = entry.split_once('=').unwrap();
        for (text, releases, expected) in CONSTRUCTS {
            fs::write(&path, text).unwrap();
            let output = Command::new(program).arg(&path).output().unwrap();
            let accepts = output.status.success()
                && String::from_utf8_lossy(&output.stdout).contains(&format!(" v = {expected};"));
            if accepts != releases.contains(&release.parse().unwrap()) {
                differences.push(format!("{release}: {text}"));
            }
        }
    }
    assert_eq!(differences, [""; 0]);
}
