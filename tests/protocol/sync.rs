//! Keeping the server's text equal to the editor's.

use serde_json::{Value, json};
use tablegen_tests::lsp::{self, Client};

use crate::editor::{Editor, NONE};
use crate::project::Project;

fn change(from: (u32, u32), to: (u32, u32), text: &str) -> Value {
    let position = |(line, character)| json!({ "line": line, "character": character });
    json!({ "range": { "start": position(from), "end": position(to) }, "text": text })
}

#[test]
fn columns_are_in_the_agreed_encoding() {
    // The comment takes 8 UTF-16 units and 11 bytes.
    for (offered, agreed, width) in [(json!(null), "utf-16", 8), (json!(["utf-8"]), "utf-8", 11)] {
        let project = Project::new(&[]);
        let file = project.path("a.td");
        let mut client = Client::spawn(&mut project.command());
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let result = client.initialize(&project.path(""), capabilities);
        assert_eq!(result["capabilities"]["positionEncoding"], agreed);

        client.open(&file, "/*é😀*/ class A;\n/*é😀*/ def x : B;");
        let errors = client.diagnostics(&file);
        assert_eq!(errors[0]["range"]["start"], json!({ "line": 1, "character": width + 8 }));
        client.change(&file, json!([change((1, width + 8), (1, width + 9), "A")]));
        assert!(client.diagnostics(&file).is_empty());
        let at = lsp::position_params(&file, 1, width + 8);
        let targets = client.request("textDocument/definition", at);
        assert_eq!(targets[0]["range"]["start"], json!({ "line": 0, "character": width + 6 }));
    }
}

#[test]
fn the_changes_of_one_notification_apply_in_turn() {
    let mut editor = Editor::on("def old;\n");
    let file = editor.project.path("a.td");
    let changes = [
        json!({ "text": "def x {\r\n  int v = 1;\r}" }),
        change((1, 10), (1, 11), "2;\n  int w = 3"),
        change((2, 10), (2, 99), "4;"),
        change((9, 0), (9, 9), "\n"),
    ];
    editor.client.change(&file, json!(changes));
    assert_eq!(editor.diagnostics("a.td"), NONE);
    let hover = editor.client.request("textDocument/hover", lsp::position_params(&file, 0, 4));
    let hover = hover["contents"]["value"].as_str().unwrap();
    assert!(hover.contains("`int v = 2;`") && hover.contains("`int w = 4;`"), "{hover}");
}

#[test]
fn fast_typing_loses_nothing() {
    let mut editor = Editor::on("// end\n");
    let statement =
        "def Typed { list<int> v = !foreach(i, [1, 2], !add(i, 1)); string s = \"é\"; } ";
    let mut version = 0;
    for character in statement.chars() {
        version = editor.start_editing("a.td", "// end", &format!("{character}// end"));
    }
    assert_eq!(editor.diagnostics_of_version("a.td", version), NONE);
    assert!(editor.hover("a.td", "|Typed").contains("v = [2, 3];"));
}

#[test]
fn a_request_waits_for_the_text_that_it_is_about() {
    let mut editor = Editor::new(Project::new(&[]));
    editor.start_opening("a.td", "def First;\n");
    assert!(editor.hover("a.td", "|First").contains("def First"));
    editor.start_editing("a.td", "First", "Second");
    assert!(editor.hover("a.td", "|Second").contains("def Second"));
}

#[test]
fn a_document_that_is_not_open_has_no_answers() {
    let mut editor = Editor::new(Project::new(&[("a.td", "def x;")]));
    assert_eq!(editor.hover("a.td", "|x"), "");
}
