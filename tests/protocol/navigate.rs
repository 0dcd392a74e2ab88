//! References, implementations, the type hierarchy and rename, across roots.

use serde_json::{Value, json};

use crate::editor::{Editor, NONE};
use crate::project::{DATABASE, Project, database};

/// Two roots that share `base.td`, with `a.td` open.
fn two_roots(b: &str, capabilities: Value) -> Editor {
    let project = Project::new(&[
        (DATABASE, &database(&[("a.td", "$ROOT"), ("b.td", "$ROOT")])),
        ("base.td", "class Top;\nclass Inst : Top { int Size = 0; }\n"),
        ("a.td", "include \"base.td\"\n/* é😀 */ def A : Inst { let Size = 1; }\n"),
        ("b.td", &format!("include \"base.td\"\n{b}")),
    ]);
    let mut editor = Editor::with(project, &[], capabilities);
    assert_eq!(editor.open("a.td"), NONE);
    editor
}

const B: &str = "def B : Inst { int Twice = !mul(Size, 2); }\n";

/// A root that uses `Inst`, and takes minutes.
fn slow() -> String {
    B.to_owned() + &crate::long_work::slow()
}

fn at(editor: &Editor, cursor: &str) -> Value {
    let mut params = editor.at("a.td", cursor);
    params["context"] = json!({ "includeDeclaration": true });
    params["newName"] = "New".into();
    params
}

#[track_caller]
fn places(editor: &mut Editor, method: &str, params: Value) -> Vec<String> {
    let found = editor.client.request(method, params);
    found.as_array().unwrap().iter().map(|location| editor.show(location)).collect()
}

#[test]
fn references_reach_other_roots_and_unsaved_text() {
    let mut editor = two_roots("", json!({}));
    editor.start_opening("b.td", &format!("include \"base.td\"\n{B}"));
    let mut params = at(&editor, "let |Size");
    let mut expected = vec![
        "a.td: /* é😀 */ def A : Inst { let «Size» = 1; }",
        "b.td: def B : Inst { int Twice = !mul(«Size», 2); }",
        "base.td: class Inst : Top { int «Size» = 0; }",
    ];
    assert_eq!(places(&mut editor, "textDocument/references", params.clone()), expected);
    params["context"]["includeDeclaration"] = false.into();
    expected.pop();
    assert_eq!(places(&mut editor, "textDocument/references", params.clone()), expected);
    assert_eq!(places(&mut editor, "textDocument/implementation", params.clone()), expected[..1]);

    let highlights = editor.client.request("textDocument/documentHighlight", params.clone());
    assert_eq!(highlights.as_array().unwrap().len(), 1);
    assert_eq!(highlights[0]["range"]["start"], params["position"]);
    assert_eq!(highlights[0]["kind"], 3);
}

#[test]
fn the_type_hierarchy_leads_into_a_root_that_is_not_open() {
    let mut editor = two_roots(B, json!({}));
    let inst = editor.client.request("textDocument/prepareTypeHierarchy", at(&editor, "|Inst"));
    let children = editor.client.request("typeHierarchy/subtypes", json!({ "item": inst[0] }));
    assert_eq!(
        [&children[0]["name"], &children[1]["name"], &children[2]],
        [&json!("A"), &json!("B"), &json!(null)]
    );
    let parents = places(&mut editor, "typeHierarchy/supertypes", json!({ "item": children[1] }));
    assert_eq!(parents, ["base.td: class «Inst» : Top { int Size = 0; }"]);
}

#[test]
fn the_type_hierarchy_is_advertised() {
    let project = Project::new(&[]);
    let mut client = tablegen_tests::lsp::Client::spawn(&mut project.command());
    let answer = client.initialize(&project.path(""), json!({}));
    assert_eq!(answer["capabilities"]["typeHierarchyProvider"], true);
}

#[test]
fn rename_edits_every_root_and_names_the_versions() {
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let mut editor = two_roots(B, capabilities);
    let params = at(&editor, "|Inst");
    let range = editor.client.request("textDocument/prepareRename", params.clone());
    assert_eq!(range["start"], params["position"]);

    let answer = editor.client.request("textDocument/rename", params);
    let show = |change: &Value| {
        let (document, edits) = (&change["textDocument"], change["edits"].as_array().unwrap());
        assert_eq!((edits.len(), &edits[0]["newText"]), (1, &json!("New")));
        let place = editor.show(&json!({ "uri": document["uri"], "range": edits[0]["range"] }));
        format!("{} {place}", document["version"])
    };
    assert_eq!(
        answer["documentChanges"].as_array().unwrap().iter().map(show).collect::<Vec<_>>(),
        [
            "1 a.td: /* é😀 */ def A : «Inst» { let Size = 1; }",
            "null b.td: def B : «Inst» { int Twice = !mul(Size, 2); }",
            "null base.td: class «Inst» : Top { int Size = 0; }",
        ]
    );
}

#[test]
fn a_refusal_is_an_error_with_the_reason() {
    let mut editor = two_roots("class New { int x; }", json!({}));
    let id = editor.client.send_request("textDocument/rename", at(&editor, "|Inst"));
    let message = "Cannot rename: it would clash with another `New` (b.td:2)";
    assert_eq!(editor.client.response(id), Err(json!({ "code": -32803, "message": message })));
}

#[test]
fn work_across_roots_shows_progress_holds_nothing_up_and_can_be_cancelled() {
    let mut editor = two_roots(&slow(), json!({ "window": { "workDoneProgress": true } }));
    for (method, by_button) in [("textDocument/references", false), ("textDocument/rename", true)] {
        let id = editor.client.send_request(method, at(&editor, "|Inst"));
        let progress = editor.client.expect("progress in b.td", |body| {
            let value = &body["params"]["value"];
            value["message"].as_str().is_some_and(|message| message.starts_with("b.td"))
        });
        let token = &progress.body["params"]["token"];

        assert_eq!(editor.edit("a.td", "= 1", "= x"), ["error 2"]);
        assert_eq!(editor.edit("a.td", "= x", "= 1"), NONE);
        match by_button {
            true => {
                editor.client.notify("window/workDoneProgress/cancel", json!({ "token": token }))
            }
            false => editor.client.notify("$/cancelRequest", json!({ "id": id })),
        }
        assert_eq!(editor.client.response(id).unwrap_err()["code"], -32800);
        // This comes only once the thread has stopped.
        editor.client.expect("the end of the progress", |body| {
            body["params"]["token"] == *token && body["params"]["value"]["kind"] == "end"
        });
    }
}
