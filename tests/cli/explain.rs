use serde_json::{Value, json};

use crate::project::Project;
use crate::run;

fn project() -> Project {
    let text = "\
class Inst { int Size = 4; bit IsCall = 0; }
multiclass Forms { def rr : Inst { let Size = 2; } }
defm ADD : Forms;
def \"a.b\" { string s = \"\x1b[2J\"; }
";
    Project::new(&[("a.td", text), ("broken.td", "def x : Gone;")])
}

#[test]
fn a_record() {
    let expected = "\
def ADDrr : Inst

Made by:
  def rr at a.td:2
  defm ADD at a.td:3

Superclasses: Inst

Fields:
  int Size = 2; at a.td:2

1 untouched default.
";
    let run = run(&project(), "explain a.td ADDrr");
    assert_eq!((run.code, run.stdout.as_str()), (0, expected));
}

#[test]
fn a_field() {
    let expected = "\
int Size = 2;

History in ADDrr:
  declared Size = 4 in Inst at a.td:1
  let Size = 2 at a.td:2
";
    assert_eq!(run(&project(), "explain a.td ADDrr.Size").stdout, expected);
}

#[test]
fn json() {
    let run = run(&project(), "explain a.td ADDrr.Size --json");
    let json: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json["statements"][1], json!({ "text": "defm ADD", "file": "a.td", "line": 3 }));
    let history = json!([
        { "kind": "declaration", "class": "Inst", "text": "Size = 4", "file": "a.td", "line": 1 },
        { "kind": "let", "class": null, "text": "Size = 2", "file": "a.td", "line": 2 },
    ]);
    let field = json!({ "name": "Size", "type": "int", "value": "2", "default": false, "history": history });
    assert_eq!(json["fields"], json!([field]));
}

#[test]
fn a_name_may_hold_a_dot_and_a_value_cannot_command_the_terminal() {
    assert!(run(&project(), "explain a.td a.b").stdout.starts_with("def a.b\n"));
    assert!(run(&project(), "explain a.td a.b.s").stdout.starts_with(r#"string s = "\u{1b}[2J";"#));
}

#[test]
fn what_cannot_be_explained() {
    for (arguments, code, cause) in [
        ("explain a.td ADDr", 2, "no def or class `ADDr`; did you mean `ADDrr`?"),
        ("explain a.td ADDrr.size", 2, "`ADDrr` has no field `size`; did you mean `Size`?"),
        ("explain broken.td x", 1, "Gone"),
    ] {
        let run = run(&project(), arguments);
        assert!(run.code == code && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}
