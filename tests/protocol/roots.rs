//! Which root a file is analysed in, and where its includes are found.

use serde_json::json;

use crate::editor::{Editor, NONE};
use crate::project::{DATABASE, Project, database, target};

const PART: &str = "def Part { string Root = Name; }\n";

/// A root that includes `part.td`, and whose name shows in the hover of its def.
fn root(name: &str) -> String {
    format!("defvar Name = \"{name}\";\ninclude \"part.td\"\n")
}

#[track_caller]
fn assert_root(editor: &mut Editor, file: &str, name: &str) {
    assert_eq!(editor.open(file), NONE);
    let hover = editor.hover(file, "|Part");
    assert!(hover.contains(&format!("Root = \"{name}\"")), "{hover}");
}

fn far_and_near() -> Project {
    Project::new(&[
        (DATABASE, &database(&[("far/root.td", "$ROOT/near"), ("near/root.td", "")])),
        ("far/root.td", &root("far")),
        ("near/root.td", &root("near")),
        ("near/part.td", PART),
    ])
}

#[test]
fn the_nearest_root_is_chosen() {
    assert_root(&mut Editor::new(far_and_near()), "near/part.td", "near");
}

#[test]
fn a_root_in_use_comes_before_the_nearest() {
    let mut editor = Editor::new(far_and_near());
    editor.open("far/root.td");
    assert_root(&mut editor, "near/part.td", "far");
}

#[test]
fn a_root_that_turns_the_include_off_is_passed_over() {
    let project = far_and_near();
    project.write("near/root.td", &format!("#ifdef OFF\n{}#endif\n", root("near")));
    assert_root(&mut Editor::new(project), "near/part.td", "far");
}

#[test]
fn a_scratch_file_does_not_take_a_file_from_the_build() {
    let project = far_and_near();
    project.write("near/scratch.td", &root("scratch"));
    let mut editor = Editor::new(project);
    editor.open("near/scratch.td");
    assert_root(&mut editor, "near/part.td", "near");
}

#[test]
fn a_file_joins_a_root_that_was_never_saved() {
    let mut editor = Editor::new(Project::new(&[("part.td", PART)]));
    assert_eq!(editor.open("part.td"), ["error 1"]);
    editor.start_opening("root.td", &root("open"));
    assert_eq!(editor.diagnostics("part.td"), NONE);
}

#[test]
fn a_file_that_was_never_saved_can_be_included() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Toy.td");
    editor.start_opening("lib/Toy/New.td", "def NEW : Inst<2>;\n");
    assert_eq!(editor.diagnostics("lib/Toy/New.td"), ["error 1"]);
    assert_eq!(editor.edit("lib/Toy/Toy.td", "Uses.td", "New.td"), NONE);
    assert_eq!(editor.diagnostics("lib/Toy/New.td"), NONE);
}

#[test]
fn a_half_typed_include_does_not_fill_its_file_with_errors() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Uses.td");
    editor.open("lib/Toy/Toy.td");
    assert_eq!(editor.edit("lib/Toy/Toy.td", "Uses.td", "Use"), ["error 3"]);
    assert_eq!(editor.edit("lib/Toy/Uses.td", "Alias", "Other"), NONE);
}

#[test]
fn a_database_that_appears_is_read() {
    let project = far_and_near();
    std::fs::remove_file(project.path(DATABASE)).unwrap();
    let mut editor = Editor::new(project);
    editor.project.write("other/part.td", "def Part : Missing;\n");
    assert_eq!(editor.open("far/root.td"), NONE);
    editor.write(DATABASE, &database(&[("far/root.td", "$ROOT/other")]));
    assert_eq!(editor.diagnostics("other/part.td"), ["error 1"]);
}

#[test]
fn the_flags_of_tblgen_lsp_server_work() {
    let project = Project::new(&[
        ("elsewhere.yml", &database(&[("src/root.td", "")])),
        ("src/root.td", "include \"name.td\"\ninclude \"part.td\"\n"),
        ("extra/name.td", "#ifdef FLAG\ndefvar Name = \"named\";\n#endif\n"),
        ("src/part.td", PART),
    ]);
    let flags = "--stdio --log=error --tablegen-compilation-database=elsewhere.yml -DFLAG \
                 --tablegen-extra-dir=extra";
    let flags: Vec<_> = flags.split_whitespace().collect();
    assert_root(&mut Editor::with(project, &flags, json!({})), "src/part.td", "named");
}

#[test]
fn a_named_database_that_is_missing_is_reported_and_done_without() {
    let flags = ["lsp", "--compile-commands", "gone.yml"];
    let mut editor = Editor::with(far_and_near(), &flags, json!({}));
    let warning = editor.client.expect("warning", |body| body["method"] == "window/showMessage");
    assert!(warning.body["params"]["message"].as_str().unwrap().contains("gone.yml"));
    assert_root(&mut editor, "near/part.td", "near");
}

#[test]
fn an_untitled_buffer_stands_alone() {
    let mut editor = Editor::new(target());
    let document = json!({ "uri": "untitled:Untitled-1", "languageId": "tablegen", "version": 1,
                           "text": "class A;\ndef x : A;" });
    editor.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let at = json!({ "textDocument": document, "position": { "line": 1, "character": 8 } });
    let targets = editor.client.request("textDocument/definition", at);
    assert_eq!(targets[0]["uri"], "untitled:Untitled-1");
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let mut editor = Editor::new(Project::new(&[
        (DATABASE, &database(&[("mon été/root.td", "")])),
        ("mon été/root.td", &root("été")),
        ("mon été/part.td", PART),
    ]));
    assert_root(&mut editor, "mon été/part.td", "été");
}

#[cfg(unix)]
#[test]
fn a_workspace_behind_a_link_keeps_its_spelling() {
    use tablegen_tests::lsp::{self, Client};

    let (project, outer) = (target(), Project::new(&[]));
    std::os::unix::fs::symlink(project.path(""), outer.path("link")).unwrap();
    let mut client = Client::spawn(&mut outer.command());
    client.initialize(&outer.path("link"), json!({}));
    let file = outer.path("link/lib/Toy/Instrs.td");
    client.open(&file, "\ndef ADD : Inst<1>;");
    assert!(client.diagnostics(&file).is_empty());
    let targets = client.request("textDocument/definition", lsp::position_params(&file, 1, 11));
    assert_eq!(targets[0]["uri"], lsp::uri(&outer.path("link/include/Base.td")));
}
