//! An edit runs again what it affects, and nothing else.

use tablegen_eval::Evaluator;

use crate::Project;

const TEXT: &str = r#"
class Unit<int size> { int Size = size; string Note = ""; }
class Twice<int n> { int Value = !add(n, n); }
class Rule<Unit unit> { int Cost = Twice<unit.Size>.Value; }
multiclass Rules<Unit unit> { def : Rule<unit>; def _named : Rule<unit>; }
def Byte : Unit<1>;
def Word : Unit<4>;
let Note = "wide" in {
  def Long : Unit<8>;
  def Quad : Unit<16>;
}
let Note = "wide" in
def Line : Unit<64>;
def : Rule<Byte>;
defm W : Rules<Word>;
def : Rule<Long>;
def User { Unit Favourite = Word; }
"#;

/// How many statements run after `from` is replaced.
fn statements_run(from: &str, to: &str) -> usize {
    assert!(TEXT.contains(from));
    let mut project = Project::of_text(TEXT);
    let mut evaluator = Evaluator::interactive();
    assert_eq!(project.evaluate(&mut evaluator).diagnostics(), []);
    project.set_text(0, &TEXT.replacen(from, to, 1));
    project.evaluate(&mut evaluator).statements_run()
}

#[test]
fn comments_and_layout_run_nothing() {
    assert_eq!(
        statements_run("class Unit<int size>", "// A unit.\nclass Unit< /* bytes */ int size>"),
        0
    );
}

#[test]
fn a_new_anonymous_def_runs_alone_though_it_renumbers_the_rest() {
    assert_eq!(statements_run("def : Rule<Byte>;", "def : Rule<Quad>; def : Rule<Byte>;"), 1);
}

#[test]
fn a_changed_def_runs_those_that_read_its_fields_but_not_those_that_name_it() {
    assert_eq!(statements_run("Unit<4>", "Unit<2>"), 2);
}

#[test]
fn a_def_that_comes_out_the_same_stops_there() {
    assert_eq!(statements_run("Unit<4>", "Unit<!add(2, 2)>"), 1);
}

#[test]
fn a_let_block_is_not_one_statement() {
    assert_eq!(statements_run("Unit<16>", "Unit<32>"), 1);
}

#[test]
fn a_changed_let_runs_its_own_statements() {
    assert_eq!(statements_run("\"wide\" in\n", "\"long\" in\n"), 2);
}

#[test]
fn a_new_let_is_not_mistaken_for_its_twins() {
    assert_eq!(
        statements_run("def Word", "let Note = \"wide\" in def Half : Unit<2>;\ndef Word"),
        2
    );
}

#[test]
fn a_changed_class_runs_its_users() {
    // Twice, Rule, and the three that make instances. Rule comes out the same, so Rules stays.
    assert_eq!(statements_run("!add(n, n)", "!mul(n, 2)"), 5);
}
