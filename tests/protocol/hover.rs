use serde_json::json;

use crate::editor::Editor;
use crate::project::target;

const ADD: &str = "def ADD {\t// Inst\n  int Opcode = 1;\n  int Twice = 2;\n}";

#[test]
fn a_def_and_its_use_show_the_expanded_record() {
    let mut editor = Editor::new(target());
    for file in ["lib/Toy/Instrs.td", "lib/Toy/Uses.td"] {
        editor.open(file);
        assert_eq!(editor.hover(file, "A|DD"), format!("```tablegen\n{ADD}\n```"));
    }
}

#[test]
fn a_class_shows_what_it_inherits_too() {
    let mut editor = Editor::on("class A { int v = 1; }\nclass B : A;\ndef x : B;");
    let expected = "```tablegen\nclass B {\t// A\n  int v = 1;\n}\n```";
    assert_eq!(editor.hover("a.td", "x : |B"), expected);
}

#[test]
fn plain_text_for_a_client_without_markdown() {
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let mut editor = Editor::with(target(), &[], capabilities);
    editor.open("lib/Toy/Instrs.td");
    assert_eq!(editor.hover("lib/Toy/Instrs.td", "A|DD"), ADD);
}

#[test]
fn it_follows_unsaved_text_in_another_file() {
    let mut editor = Editor::new(target());
    editor.open("lib/Toy/Uses.td");
    editor.open("include/Base.td");
    editor.edit("include/Base.td", "Opcode, 2", "Opcode, 7");
    assert!(editor.hover("lib/Toy/Uses.td", "|ADD").contains("int Twice = 7;"));
}

#[test]
fn a_defm_shows_the_records_that_it_makes() {
    let mut editor = Editor::on("multiclass M { def rr; def ri; }\ndefm SUB : M;");
    let expected = "```tablegen\n// 2 records: SUBrr, SUBri\ndef SUBrr {\n}\ndef SUBri {\n}\n```";
    assert_eq!(editor.hover("a.td", "|SUB"), expected);
}

#[test]
fn many_records_are_counted_and_few_expanded() {
    let mut editor = Editor::on("multiclass M { foreach i = 1...500 in def _#i; }\ndefm R : M;");
    let hover = editor.hover("a.td", "|R :");
    assert!(
        hover.contains("// 500 records: R_1, ") && hover.contains(" and 480 more\n"),
        "{hover}"
    );
    assert_eq!(hover.matches("\ndef ").count(), 3);
}

#[test]
fn the_users_text_cannot_close_the_code_block() {
    let mut editor = Editor::on("def Op { code Doc = [{\n````\n<b>[x](y)</b>\n}]; }");
    let hover = editor.hover("a.td", "|Op");
    assert!(hover.starts_with("`````tablegen\n") && hover.ends_with("}\n`````"), "{hover}");
    assert!(hover.contains("\n````\n<b>"));
}

#[test]
fn nothing_where_there_is_no_record() {
    assert_eq!(Editor::on("def x; // x\n").hover("a.td", "// |x"), "");
}
