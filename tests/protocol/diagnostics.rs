use serde_json::json;

use crate::editor::{Editor, NONE};
use crate::project::{Project, target};

const INSTRS: &str = "lib/Toy/Instrs.td";

#[test]
fn an_unsaved_assert_and_dump_appear_on_their_lines() {
    let mut editor = Editor::new(target());
    assert_eq!(editor.open(INSTRS), NONE);
    let lines =
        ";\nassert !eq(ADD.Opcode, 2), \"not two\";\ndump \"twice is \" # !repr(ADD.Twice);";
    editor.start_editing(INSTRS, ";", lines);

    let diagnostics = editor.client.diagnostics(&editor.project.path(INSTRS));
    assert_eq!(diagnostics.len(), 2);
    for (diagnostic, (line, severity, text)) in
        diagnostics.iter().zip([(1, 1, "not two"), (2, 3, "twice is 2")])
    {
        assert_eq!(diagnostic["range"]["start"]["line"], line);
        assert_eq!(diagnostic["severity"], severity);
        assert!(diagnostic["message"].as_str().unwrap().contains(text), "{diagnostic}");
    }
}

#[test]
fn an_assert_in_a_class_is_shown_there_and_at_the_def() {
    let mut editor = Editor::new(target());
    editor.open(INSTRS);
    editor.start_editing(INSTRS, "<1>", "<99>");
    for (file, other) in [(INSTRS, "include/Base.td: assert"), ("include/Base.td", INSTRS)] {
        let diagnostics = editor.client.diagnostics(&editor.project.path(file));
        assert_eq!(diagnostics.len(), 1);
        assert!(diagnostics[0]["message"].as_str().unwrap().contains("opcode 99 is too large"));
        let related = editor.show(&diagnostics[0]["relatedInformation"][0]["location"]);
        assert!(related.replace('«', "").starts_with(other), "{related}");
    }
}

#[test]
fn the_defm_chain_is_related() {
    let mut editor = Editor::new(Project::new(&[]));
    let text = "\
class C<int n> { assert n, \"zero\"; }
multiclass Inner<int n> { def a : C<n>; }
multiclass Outer<int n> { defm b : Inner<n>; }
defm c : Outer<0>;
";
    editor.start_opening("a.td", text);
    let diagnostics = editor.client.diagnostics(&editor.project.path("a.td"));
    let related = diagnostics[0]["relatedInformation"].as_array().unwrap();
    let lines: Vec<_> =
        related.iter().map(|note| &note["location"]["range"]["start"]["line"]).collect();
    assert_eq!(lines, [1, 2, 3]);
}

#[test]
fn an_edit_that_breaks_a_closed_file_shows_there_until_it_is_undone() {
    let mut editor = Editor::new(target());
    editor.open(INSTRS);
    assert_eq!(editor.edit(INSTRS, "ADD", "SUB"), NONE);
    assert_eq!(editor.diagnostics("lib/Toy/Uses.td"), ["error 1"]);
    editor.edit(INSTRS, "SUB", "ADD");
    assert_eq!(editor.diagnostics("lib/Toy/Uses.td"), NONE);
}

#[test]
fn an_edit_that_breaks_an_open_file_shows_there_with_its_version() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Uses.td");
    editor.open(INSTRS);
    editor.edit(INSTRS, "ADD", "SUB");
    assert_eq!(editor.diagnostics_of_version("lib/Toy/Uses.td", 1), ["error 1"]);
}

#[test]
fn closing_without_saving_goes_back_to_the_disk() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Uses.td");
    editor.open(INSTRS);
    editor.edit(INSTRS, "ADD", "SUB");
    assert_eq!(editor.diagnostics("lib/Toy/Uses.td"), ["error 1"]);
    editor.close(INSTRS);
    assert_eq!(editor.diagnostics("lib/Toy/Uses.td"), NONE);
}

#[test]
fn closing_the_last_file_of_a_root_clears_all_of_it() {
    let project = target();
    project.write(INSTRS, "def SUB : Missing;\n");
    let mut editor = Editor::new(project);
    assert_eq!(editor.open(INSTRS), ["error 1"]);
    assert_eq!(editor.diagnostics("lib/Toy/Uses.td"), ["error 1"]);
    editor.close(INSTRS);
    assert_eq!(editor.diagnostics(INSTRS), NONE);
    assert_eq!(editor.diagnostics("lib/Toy/Uses.td"), NONE);
}

#[test]
fn a_version_is_published_even_if_nothing_changed() {
    let mut editor = Editor::on("def x;\n");
    assert_eq!(editor.edit("a.td", "x", "y"), NONE);
    assert_eq!(editor.edit("a.td", "y", "y"), NONE);
}

#[test]
fn an_unused_template_argument_is_a_warning() {
    assert_eq!(Editor::on("class C;\n").edit("a.td", "C", "C<int n>"), ["warning 1"]);
}

#[test]
fn two_roots_report_a_shared_file_once() {
    let include = "include \"shared.td\"\n";
    let files = [("a.td", include), ("b.td", include), ("shared.td", "def x : Missing;\n")];
    let mut editor = Editor::new(Project::new(&files));
    editor.open("a.td");
    editor.open("b.td");
    assert_eq!(editor.open("shared.td"), ["error 1"]);
}

#[test]
fn changes_on_disk_are_followed() {
    let watching = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
    let project = Project::new(&[("a.td", "include \"b.td\"\ndef x : B;\n")]);
    let mut editor = Editor::with(project, &[], json!({ "workspace": watching }));
    editor.client.expect("registration", |body| body["method"] == "client/registerCapability");
    assert_eq!(editor.open("a.td")[0], "error 1");
    editor.write("b.td", "class B;\n");
    assert_eq!(editor.diagnostics("a.td"), NONE);
    editor.write("b.td", "class Other;\n");
    assert_eq!(editor.diagnostics("a.td"), ["error 2"]);
}
