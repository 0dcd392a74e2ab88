//! The server while an evaluation runs that outlasts the test.

use std::time::Duration;

use serde_json::json;

use crate::editor::{Editor, NONE};
use crate::project::Project;

/// Statements that take minutes and little memory.
pub(crate) fn slow() -> String {
    let statement = |n: usize| {
        format!("assert !foldl({n}, All, a, i, !foldl(a, All, b, j, !xor(b, !mul(i, j)))), \"\";")
    };
    "defvar All = !range(300);".to_owned() + &(1..2000).map(statement).collect::<String>()
}

#[track_caller]
fn assert_still_running(editor: &mut Editor, version: i64) {
    let published =
        editor.client.wait_for(Duration::ZERO, |body| body["params"]["version"] == version);
    assert!(published.is_none(), "the evaluation ended too soon to show anything");
}

#[test]
fn requests_are_answered_from_the_last_evaluation_at_carried_positions() {
    let mut editor =
        Editor::on("// top\nclass A { int v = 1; }\n// middle\ndef Old : A;\ndef Last;\n// end\n");
    editor.start_editing("a.td", "// end", &slow());
    editor.start_editing("a.td", "// top\n", "\n\n\n  ");
    let version = editor.start_editing("a.td", "// middle\n", "\n\n/* é */ ");

    assert!(editor.hover("a.td", "|Old").contains("def Old : "));
    assert_eq!(editor.definition("a.td", "Old : |A"), ["a.td: class «A» { int v = 1; }"]);
    assert_still_running(&mut editor, version);
}

#[test]
fn a_newer_edit_ends_older_work() {
    let mut editor = Editor::on("def x;\n// end\n");
    let version = editor.start_editing("a.td", "// end", &slow());
    assert!(editor.hover("a.td", "|x;").contains("def x"));
    assert_eq!(editor.edit("a.td", &slow(), "def y : Missing;"), ["error 2"]);
    assert_still_running(&mut editor, version);
}

#[test]
fn another_root_does_not_wait() {
    let mut editor = Editor::new(Project::new(&[("a.td", "def x;"), ("b.td", "def y;")]));
    editor.start_opening("slow.td", &slow());
    assert_eq!(editor.open("a.td"), NONE);
    // This one is behind the slow one until a request asks for it.
    editor.start_opening("b.td", "def y;");
    editor.start_editing("slow.td", "All", "All");
    assert!(editor.hover("b.td", "|y").contains("def y"));
}

#[test]
fn waiting_requests_can_be_cancelled() {
    let mut editor = Editor::new(Project::new(&[]));
    editor.start_opening("a.td", &slow());
    let at = editor.at("a.td", "|All");
    let ids: Vec<_> =
        (0..200).map(|_| editor.client.send_request("textDocument/hover", at.clone())).collect();
    for id in ids {
        editor.client.notify("$/cancelRequest", json!({ "id": id }));
        assert_eq!(editor.client.response(id).unwrap_err()["code"], -32800);
    }
}

#[test]
fn closing_a_document_answers_its_waiting_requests() {
    let mut editor = Editor::new(Project::new(&[]));
    editor.start_opening("a.td", &slow());
    let id = editor.client.send_request("textDocument/hover", editor.at("a.td", "|All"));
    editor.close("a.td");
    assert_eq!(editor.client.response(id), Ok(json!(null)));
}

#[test]
fn progress_begins_and_ends() {
    let capabilities = json!({ "window": { "workDoneProgress": true } });
    let mut editor = Editor::with(Project::new(&[]), &[], capabilities);
    editor.start_opening("a.td", &slow());
    let begin = editor.client.expect("progress", |body| body["params"]["value"]["kind"] == "begin");
    assert_eq!(begin.body["params"]["value"]["message"], "a.td");
    editor.edit("a.td", &slow(), "");
    let end = editor.client.expect("its end", |body| body["params"]["value"]["kind"] == "end");
    assert_eq!(end.body["params"]["token"], begin.body["params"]["token"]);
}

#[test]
fn the_server_ends_without_waiting_for_it() {
    for polite in [true, false] {
        let mut editor = Editor::new(Project::new(&[]));
        editor.start_opening("a.td", &slow());
        editor.client.send_request("textDocument/hover", editor.at("a.td", "|All"));
        if polite {
            assert_eq!(editor.client.shutdown().code(), Some(0));
        } else {
            editor.client.close_input();
            assert_eq!(editor.client.exit_status().code(), Some(1));
        }
    }
}
