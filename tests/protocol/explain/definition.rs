use serde_json::json;

use crate::editor::{Editor, NONE};
use crate::project::target;

/// `|` in `source` is the cursor, and `expected` is the line that it leads to.
#[track_caller]
fn check(source: &str, expected: &str) {
    let mut editor = Editor::on(&source.replace('|', ""));
    assert_eq!(editor.definition("a.td", source), [format!("a.td: {expected}")]);
}

#[test]
fn class() {
    check("class A;\ndef x : |A;", "class «A»;");
    check("class A;\ndef x { list<|A> all = []; }", "class «A»;");
    check("class A<int n> { int v = n; }\ndefvar x = |A<1>.v;", "class «A»<int n> { int v = n; }");
}

#[test]
fn multiclass() {
    check("multiclass M { def a; }\ndefm x : |M;", "multiclass «M» { def a; }");
    check("multiclass M { def a; }\nmulticlass N : |M;", "multiclass «M» { def a; }");
}

#[test]
fn def() {
    check("def ops;\ndef x { dag d = (op|s 1); }", "def «ops»;");
}

#[test]
fn field() {
    let class = "class A { int size = 1; }\n";
    let expected = "class A { int «size» = 1; }";
    check(&format!("{class}def x : A {{ let |size = 2; }}"), expected);
    check(&format!("{class}let |size = 2 in def x : A;"), expected);
    check(&format!("{class}def x : A {{ int more = |size; }}"), expected);
    check(&format!("{class}def x : A;\ndefvar y = x.|size;"), expected);
}

#[test]
fn template_argument() {
    check("class A<int n> {\n  int v = |n;\n}", "class A<int «n»> {");
    check("class A<int n> {\n  int v = n;\n}\ndef x : A<|n = 1>;", "class A<int «n»> {");
    check("multiclass M<int n> {\n  def a { int v = |n; }\n}", "multiclass M<int «n»> {");
}

#[test]
fn variable() {
    check("defvar n = 1;\ndef x { int v = |n; }", "defvar «n» = 1;");
    check("foreach i = [1, 2] in\n  def x#|i;", "foreach «i» = [1, 2] in");
    check("defvar all = !foreach(e, [1],\n  |e);", "defvar all = !foreach(«e», [1],");
}

#[test]
fn defset_and_deftype() {
    check("class A;\ndefset list<A> All = {}\ndefvar x = |All;", "defset list<A> «All» = {}");
    check("deftype Byte = bits<8>;\ndef x { |Byte b = 0; }", "deftype «Byte» = bits<8>;");
}

#[test]
fn the_cursor_may_stand_just_after_the_name() {
    check("class Long;\ndef x : Long|;", "class «Long»;");
}

#[test]
fn nothing_for_a_comment() {
    assert_eq!(Editor::on("class A; // A\n").definition("a.td", "// |A"), NONE);
}

#[test]
fn across_the_files_of_a_root() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Instrs.td");
    let targets = editor.definition("lib/Toy/Instrs.td", "|Inst<1>");
    assert_eq!(targets, ["include/Base.td: class «Inst»<int op> {"]);
}

#[test]
fn include_path() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Toy.td");
    let targets = editor.definition("lib/Toy/Toy.td", "Ba|se.td");
    assert_eq!(targets, ["include/Base.td: «»class Inst<int op> {"]);
}

#[test]
fn links_for_a_client_that_takes_them() {
    let capabilities = json!({ "textDocument": { "definition": { "linkSupport": true } } });
    let mut editor = Editor::with(target(), &[], capabilities);
    editor.open("lib/Toy/Toy.td");
    let at = editor.at("lib/Toy/Toy.td", "Ba|se.td");
    let links = editor.client.request("textDocument/definition", at.clone());
    let origin =
        json!({ "uri": at["textDocument"]["uri"], "range": links[0]["originSelectionRange"] });
    assert_eq!(editor.show(&origin), "lib/Toy/Toy.td: include «\"Base.td\"»");
    assert!(links[0]["targetUri"].as_str().unwrap().ends_with("/include/Base.td"));
}
