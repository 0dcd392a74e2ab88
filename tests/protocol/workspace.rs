//! The project as the editor sees it: inferred, switched, repaired and changing on disk.

use std::fs;

use serde_json::{Value, json};
use tablegen_tests::lsp;

use crate::editor::{Editor, NONE};
use crate::project::{DATABASE, Project, database, target};

fn two_roots() -> Project {
    Project::new(&[
        ("a/root.td", "class A;\ninclude \"part.td\"\n"),
        ("b/root.td", "class B;\ninclude \"part.td\"\n"),
        ("a/part.td", "def x : A;\n"),
    ])
}

fn uri(editor: &Editor, file: &str) -> String {
    lsp::uri(&editor.project.path(file))
}

fn project(editor: &mut Editor, file: &str) -> Value {
    let params = json!({ "textDocument": { "uri": uri(editor, file) } });
    editor.client.request("tablegen/project", params)
}

#[track_caller]
fn action(editor: &mut Editor, file: &str, line: u32, title: &str) -> Value {
    let at = json!({ "line": line, "character": 0 });
    let params = json!({ "textDocument": { "uri": uri(editor, file) },
                         "range": { "start": at, "end": at }, "context": { "diagnostics": [] } });
    let actions = editor.client.request("textDocument/codeAction", params);
    let found = actions.as_array().unwrap().iter().find(|action| action["title"] == title);
    found.unwrap_or_else(|| panic!("no `{title}` in {actions}")).clone()
}

#[track_caller]
fn execute(editor: &mut Editor, file: &str, title: &str) {
    let command = action(editor, file, 0, title)["command"].take();
    editor.client.request("workspace/executeCommand", command);
}

fn message(editor: &mut Editor) -> String {
    let shown = editor.client.expect("message", |body| body["method"] == "window/showMessage");
    shown.body["params"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn the_inferred_root_can_be_seen_and_switched() {
    let mut editor = Editor::new(two_roots());
    assert_eq!(editor.open("a/part.td"), NONE);
    let shown = project(&mut editor, "a/part.td");
    assert_eq!(shown["root"], uri(&editor, "a/root.td"));
    assert_eq!(shown["roots"][1], uri(&editor, "b/root.td"));

    execute(&mut editor, "a/part.td", "Analyse in b/root.td");
    assert_eq!(editor.diagnostics("a/part.td"), ["error 1"]);
    let shown = project(&mut editor, "a/part.td");
    assert!(shown["isSelected"] == true && shown["includeDirs"][1]["source"] == "inferred");
    execute(&mut editor, "a/part.td", "Show how the root b/root.td is built");
    assert!(message(&mut editor).contains("include: a (inferred)"));

    execute(&mut editor, "a/part.td", "Choose the root automatically");
    assert_eq!(editor.diagnostics("a/part.td"), NONE);
}

#[test]
fn a_root_that_does_not_include_the_file_is_refused() {
    let mut editor = Editor::new(two_roots());
    editor.open("a/root.td");
    let arguments = [uri(&editor, "a/root.td"), uri(&editor, "b/root.td")];
    let params = json!({ "command": "tablegen-analyzer.selectRoot", "arguments": arguments });
    let id = editor.client.send_request("workspace/executeCommand", params);
    assert!(editor.client.response(id).unwrap_err().to_string().contains("does not include"));
    assert_eq!(project(&mut editor, "a/root.td")["root"], arguments[0]);
}

#[test]
fn changes_on_disk_are_followed_though_nobody_reports_them() {
    let mut editor = Editor::new(Project::new(&[("src/a.td", "include \"b.td\"\ndef x : B;\n")]));
    assert_eq!(editor.open("src/a.td"), ["error 1"]);
    editor.project.write("new/deep/b.td", "class B;\n");
    assert_eq!(editor.diagnostics("src/a.td"), NONE);
    editor.project.write("new/deep/b.td", "class Other;\n");
    assert_eq!(editor.diagnostics("src/a.td"), ["error 2"]);
    fs::rename(editor.project.path("new/deep/b.td"), editor.project.path("new/c.td")).unwrap();
    assert_eq!(editor.diagnostics("src/a.td"), ["error 1"]);
}

#[test]
fn a_dead_file_has_one_message_until_a_root_includes_it() {
    let mut editor = Editor::new(target());
    editor.project.write("lib/Toy/Old.td", "def A : Inst<1>;\ndef B : Inst<2>;\n");
    assert_eq!(editor.open("lib/Toy/Old.td"), ["warning 1"]);
    editor.write("lib/Toy/Uses.td", "include \"Old.td\"\n");
    assert_eq!(editor.diagnostics("lib/Toy/Old.td"), NONE);
}

#[test]
fn the_settings_are_reloaded_and_their_faults_told_once() {
    let project = Project::new(&[
        (DATABASE, &database(&[("gone.td", ""), ("a.td", "")])),
        ("a.td", "#ifndef A\ndef x : Missing;\n#endif\n"),
    ]);
    let mut editor = Editor::new(project);
    assert_eq!(editor.open("a.td"), ["error 2"]);
    assert!(message(&mut editor).contains("gone.td does not exist"));
    editor.write("tablegen-analyzer.toml", "defines = ['A']\nroot = []\n");
    assert_eq!(editor.diagnostics("a.td"), NONE);
    assert!(message(&mut editor).contains("unknown key `root`"));
    editor.edit("a.td", "x", "y");
    editor.edit("a.td", "y", "z");
    assert!(editor.client.drain().iter().all(|it| it.body["method"] != "window/showMessage"));
}

#[test]
fn an_added_workspace_folder_supplies_includes() {
    let other = Project::new(&[("inc/kit/b.td", "class B;")]);
    let mut editor = Editor::new(Project::new(&[("a.td", "include \"kit/b.td\"\ndef x : B;\n")]));
    assert_eq!(editor.open("a.td"), ["error 1"]);
    let added = json!([{ "uri": lsp::uri(&other.path("")), "name": "other" }]);
    let params = json!({ "event": { "added": added, "removed": [] } });
    editor.client.notify("workspace/didChangeWorkspaceFolders", params);
    assert_eq!(editor.diagnostics("a.td"), NONE);
}

#[test]
fn an_evicted_root_keeps_its_diagnostics_and_returns_on_demand() {
    let broken = "#ifndef FIXED\ndef x : Missing;\n#endif\ndef A;";
    let files = [("a.td", broken), ("b.td", "def B;"), ("c.td", "def C;")];
    let mut editor = Editor::with(Project::new(&files), &["--memory-budget=0"], json!({}));
    assert_eq!(editor.open("a.td"), ["error 2"]);
    editor.open("b.td");
    editor.open("c.td");
    editor.write("tablegen-analyzer.toml", "defines = ['FIXED']");
    project(&mut editor, "c.td");
    let a = uri(&editor, "a.td");
    assert!(editor.client.drain().iter().all(|it| it.body["params"]["uri"] != a));
    assert!(editor.hover("a.td", "def |A").contains("def A"));
    assert_eq!(editor.diagnostics("a.td"), NONE);
}

#[test]
fn a_mark_that_the_editor_hides_is_an_error_until_it_is_removed() {
    let mut editor = Editor::new(Project::new(&[("a.td", "\u{feff}def x;\n")]));
    editor.start_opening("a.td", "def x;\n");
    assert_eq!(editor.diagnostics("a.td"), ["error 1"]);
    execute(&mut editor, "a.td", "Remove the byte-order mark");
    assert_eq!(editor.diagnostics("a.td"), NONE);
    assert_eq!(fs::read(editor.project.path("a.td")).unwrap(), b"def x;\n");
}

#[test]
fn a_visible_mark_and_a_last_endif_are_fixed_by_edits() {
    let mut editor = Editor::new(Project::new(&[("a.td", "\u{feff}#ifndef A\r\n#endif")]));
    assert_eq!(editor.open("a.td"), ["error 1", "warning 2"]);
    for (line, title, start, end, text) in [
        (0, "Remove the byte-order mark", 0, 1, ""),
        (1, "End the file with a newline", 6, 6, "\r\n"),
    ] {
        let action = action(&mut editor, "a.td", line, title);
        let [start, end] = [start, end].map(|at| json!({ "line": line, "character": at }));
        let edit = json!([{ "range": { "start": start, "end": end }, "newText": text }]);
        assert_eq!(action["edit"]["changes"][uri(&editor, "a.td")], edit);
    }
}

#[test]
fn a_closed_file_has_the_columns_that_an_editor_would_show() {
    let project = Project::new(&[("a.td", "include \"b.td\"\ndef x : B;\n")]);
    fs::write(project.path("b.td"), b"\xef\xbb\xbf/* \xe9 */ class B;").unwrap();
    let mut editor = Editor::new(project);
    editor.open("a.td");
    let targets = editor.client.request("textDocument/definition", editor.at("a.td", ": |B"));
    assert_eq!(targets[0]["range"]["start"], json!({ "line": 0, "character": 14 }));
}

#[test]
fn every_spelling_of_a_uri_is_one_document() {
    let mut editor = Editor::new(Project::new(&[]));
    let folder = uri(&editor, "");
    let document = json!({ "uri": format!("{folder}/c:/mon été [1]/a.td"), "version": 1,
                           "languageId": "tablegen", "text": "def x;" });
    editor.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let uri = format!("{folder}/c%3A/mon%20%c3%a9t%C3%A9%20%5B1%5D/a.td");
    let at = json!({ "textDocument": { "uri": uri }, "position": { "line": 0, "character": 4 } });
    assert!(editor.client.request("textDocument/hover", at).to_string().contains("def x"));
}
