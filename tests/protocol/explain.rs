//! What records expand to, and where their values come from.

mod definition;
mod hover;

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::project::{Project, target};

const FORMS: &str = "multiclass M<int n> { def rr { int v = n; } def ri; }\ndefm SUB : M<7>;\n";

/// The path of a URI in a temporary folder, which needs no escapes.
fn path(uri: &str) -> PathBuf {
    uri.strip_prefix("file://").unwrap().into()
}

fn document(editor: &Editor) -> Value {
    editor.at("a.td", "|")["textDocument"].clone()
}

#[test]
fn workspace_symbols_cover_the_root_and_generated_names() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Uses.td");
    editor.edit("lib/Toy/Uses.td", "def", &format!("{FORMS}def"));
    for (query, name, container, place) in [
        ("subrr", "SUBrr", json!("defm SUB"), "lib/Toy/Uses.td: defm «SUB» : M<7>;"),
        ("Inst", "Inst", Value::Null, "include/Base.td: class «Inst»<int op> {"),
    ] {
        let found = &editor.client.request("workspace/symbol", json!({ "query": query }))[0];
        assert_eq!((&found["name"], &found["containerName"]), (&json!(name), &container));
        assert_eq!(editor.show(&found["location"]), place);
    }
}

#[test]
fn inlay_hints_are_those_of_the_range() {
    let mut editor = Editor::on(&format!("{FORMS}defm ADD : M<8>;\n"));
    let line = |line: u32| json!({ "line": line, "character": 0 });
    let params =
        json!({ "textDocument": document(&editor), "range": { "start": line(1), "end": line(2) } });
    let position = json!({ "line": 1, "character": 13 });
    let hint = json!({ "position": position, "label": "n:", "kind": 2, "paddingRight": true });
    assert_eq!(editor.client.request("textDocument/inlayHint", params), json!([hint]));
}

#[test]
fn a_lens_counts_records_and_a_click_opens_them() {
    let capabilities = json!({ "window": { "showDocument": { "support": true } } });
    let mut editor = Editor::with(Project::new(&[("a.td", FORMS)]), &[], capabilities);
    editor.open("a.td");
    let params = json!({ "textDocument": document(&editor) });
    let command = editor.client.request("textDocument/codeLens", params)[0]["command"].clone();
    assert_eq!(command["title"], "2 records");

    editor.client.send_request("workspace/executeCommand", command);
    let shown = editor.client.expect("a document", |it| it["method"] == "window/showDocument");
    let text = fs::read_to_string(path(shown.body["params"]["uri"].as_str().unwrap())).unwrap();
    assert!(
        text.contains("def SUBrr {\n  int v = 7;\n}") && text.contains("def SUBri {"),
        "{text}"
    );
    editor.client.shutdown();
}
