//! Help with writing, and the structure of a document.

use serde_json::{Value, json};
use tablegen_tests::lsp;

use crate::editor::{Editor, NONE};
use crate::project::Project;

const SHAPES: &str = "// A <b>closed</b> figure.\nclass Shape<int sides, string name = \"\"> {\n  \
                      int Sides = sides;\n  string Name = name;\n}\n";

/// An editor with `a.td` open, whose client has these capabilities for text documents.
fn editor(text: &str, capabilities: Value) -> Editor {
    let project = Project::new(&[("a.td", text), ("lib/Shapes.td", SHAPES), ("lib/notes.txt", "")]);
    let mut editor = Editor::with(project, &[], json!({ "textDocument": capabilities }));
    editor.open("a.td");
    editor
}

fn ask(editor: &mut Editor, method: &str, mut params: Value) -> Value {
    params["textDocument"] = json!({ "uri": lsp::uri(&editor.project.path("a.td")) });
    editor.client.request(&format!("textDocument/{method}"), params)
}

fn ask_at(editor: &mut Editor, method: &str, cursor: &str) -> Value {
    let at = editor.at("a.td", cursor);
    ask(editor, method, at)
}

fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn marked(editor: &Editor, range: &Value) -> String {
    editor.show(&json!({ "uri": lsp::uri(&editor.project.path("a.td")), "range": range }))
}

#[test]
fn completion_follows_a_keystroke_with_snippets_for_clients_that_have_them() {
    for (snippets, inserted) in [(true, "Shape<${1:sides}>"), (false, "Shape")] {
        let capabilities =
            json!({ "completion": { "completionItem": { "snippetSupport": snippets } } });
        let mut editor = editor("include \"lib/Shapes.td\"\nREST", capabilities);
        editor.start_editing("a.td", "REST", "/* 😀 */ def x : Sh");
        let list = ask_at(&mut editor, "completion", ": Sh|");
        let item = &list["items"][0];
        assert_eq!(item["textEdit"]["newText"], inserted);
        assert_eq!(marked(&editor, &item["textEdit"]["range"]), "a.td: /* 😀 */ def x : «Sh»");
        assert_eq!(item["detail"], "Shape<int sides, string name = \"\">");
        let comment = json!({ "kind": "plaintext", "value": "A <b>closed</b> figure." });
        assert_eq!(item["documentation"], comment);
    }
}

#[test]
fn include_paths_are_completed_a_folder_at_a_time() {
    let mut editor = editor("include \"l\"\ninclude \"lib/", json!({}));
    assert_eq!(each(&ask_at(&mut editor, "completion", "\"l|\"")["items"], "label"), ["lib/"]);
    assert_eq!(each(&ask_at(&mut editor, "completion", "lib/|")["items"], "label"), ["Shapes.td"]);
}

#[test]
fn signature_help_marks_parameters_as_the_client_can() {
    for (offsets, label) in [(true, json!([6, 15])), (false, json!("int sides"))] {
        let information = json!({ "parameterInformation": { "labelOffsetSupport": offsets } });
        let capabilities = json!({ "signatureHelp": { "signatureInformation": information } });
        let mut editor = editor("include \"lib/Shapes.td\"\nREST", capabilities);
        editor.start_editing("a.td", "REST", "def x : Shape<3, ");
        let help = ask_at(&mut editor, "signatureHelp", "3, |");
        assert_eq!(help["signatures"][0]["parameters"][0]["label"], label);
        assert_eq!(help["activeParameter"], 1);
    }
}

#[test]
fn the_outline_is_nested_or_flat() {
    let capabilities = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let nested = ask(&mut editor(SHAPES, capabilities), "documentSymbol", json!({}));
    assert_eq!(each(&nested[0]["children"], "name"), ["Sides", "Name"]);
    let flat = ask(&mut editor(SHAPES, json!({})), "documentSymbol", json!({}));
    assert_eq!(each(&flat, "containerName"), [Value::Null, json!("Shape"), json!("Shape")]);
}

#[test]
fn folds_are_of_lines_or_characters() {
    let capabilities = json!({ "foldingRange": { "lineFoldingOnly": true } });
    let lines = ask(&mut editor(SHAPES, capabilities), "foldingRange", json!({}));
    assert_eq!(lines, json!([{ "startLine": 1, "endLine": 3 }]));
    let exact = ask(&mut editor(SHAPES, json!({})), "foldingRange", json!({}));
    assert_eq!(
        exact,
        json!([{ "startLine": 1, "startCharacter": 42, "endLine": 4, "endCharacter": 0 }])
    );
}

#[test]
fn selections_and_links() {
    let mut editor = editor("include \"lib/Shapes.td\"\ndef x : Shape<3>;", json!({}));
    let position = editor.at("a.td", "Sh|ape<")["position"].take();
    let chain = ask(&mut editor, "selectionRange", json!({ "positions": [position] }));
    assert_eq!(marked(&editor, &chain[0]["parent"]["range"]), "a.td: def x : «Shape<3>»;");
    let links = ask(&mut editor, "documentLink", json!({}));
    assert_eq!(marked(&editor, &links[0]["range"]), "a.td: include \"«lib/Shapes.td»\"");
    assert_eq!(links[0]["target"], lsp::uri(&editor.project.path("lib/Shapes.td")));
}

#[test]
fn an_inactive_region_is_one_token_or_one_for_each_line() {
    let text = "#ifdef X\r\n😀\r\n\r\nab\r\n#endif\r\nclass A;";
    let full = |multiline: bool| {
        let capabilities = json!({ "semanticTokens": {
            "requests": {}, "tokenTypes": [], "tokenModifiers": [], "formats": ["relative"],
            "multilineTokenSupport": multiline,
        } });
        ask(&mut editor(text, capabilities), "semanticTokens/full", json!({}))["data"].take()
    };
    assert_eq!(full(true), json!([1, 0, 8, 7, 0, 4, 6, 1, 0, 1]));
    assert_eq!(full(false), json!([1, 0, 2, 7, 0, 2, 0, 2, 7, 0, 2, 6, 1, 0, 1]));
    let range =
        json!({ "start": { "line": 5, "character": 0 }, "end": { "line": 6, "character": 0 } });
    let part = ask(&mut editor(text, json!({})), "semanticTokens/range", json!({ "range": range }));
    assert_eq!(part["data"], json!([5, 6, 1, 0, 1]));
}

/// Takes the only quick fix at the cursor, which must give `expected` and leave no diagnostic.
#[track_caller]
fn check_fix(text: &str, cursor: &str, title: &str, expected: &str) {
    let literals = json!({ "codeActionKind": { "valueSet": ["quickfix"] } });
    let mut editor =
        editor(text, json!({ "codeAction": { "codeActionLiteralSupport": literals } }));
    let at = editor.at("a.td", cursor)["position"].take();
    let context = json!({ "diagnostics": [], "only": ["quickfix"] });
    let params = json!({ "range": { "start": at, "end": at }, "context": context });
    let actions = ask(&mut editor, "codeAction", params);
    assert_eq!(each(&actions, "title"), [title]);

    let edit = &actions[0]["edit"]["changes"][lsp::uri(&editor.project.path("a.td"))][0];
    let [start, end] = ["start", "end"].map(|end| {
        let number = |part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
        text.split_inclusive('\n').take(number("line")).map(str::len).sum::<usize>()
            + number("character")
    });
    let fixed = [&text[..start], edit["newText"].as_str().unwrap(), &text[end..]].concat();
    assert_eq!(fixed, expected);
    assert_eq!(editor.edit("a.td", text, &fixed), NONE);
}

#[test]
fn a_misspelt_include_is_mended() {
    let title = "Change to `lib/Shapes.td`";
    check_fix("include \"lib/Shape.td\"", "li|b", title, "include \"lib/Shapes.td\"");
}

#[test]
fn a_missing_include_goes_inside_the_guard_and_above_a_comment() {
    check_fix(
        "// Licence.\r\n#ifndef A\r\n#define A\r\n// Of x.\r\ndef x : Shape<3>;\r\n#endif\r\n",
        "Sh|ape",
        "Include `lib/Shapes.td`",
        "// Licence.\r\n#ifndef A\r\n#define A\r\ninclude \"lib/Shapes.td\"\r\n\r\n\
         // Of x.\r\ndef x : Shape<3>;\r\n#endif\r\n",
    );
}

#[test]
fn a_missing_include_follows_the_others() {
    check_fix(
        "include \"lib/notes.txt\" // Notes.\n\nclass A<Shape s> { Shape S = s; }",
        "<Sh|ape",
        "Include `lib/Shapes.td`",
        "include \"lib/notes.txt\" // Notes.\ninclude \"lib/Shapes.td\"\n\nclass A<Shape s> { Shape S = s; }",
    );
}

#[test]
fn the_first_include_of_a_new_file_may_be_in_an_include_folder_above_it() {
    let project =
        Project::new(&[("include/toy/Shapes.td", SHAPES), ("lib/new.td", "include \"toy/")]);
    let mut editor = Editor::new(project);
    editor.open("lib/new.td");
    let list = editor.client.request("textDocument/completion", editor.at("lib/new.td", "toy/|"));
    assert_eq!(each(&list["items"], "label"), ["Shapes.td"]);
}
