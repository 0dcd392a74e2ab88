use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tablegen_tests::lsp::{self, Client};

use super::path;
use crate::editor::Editor;
use crate::project::{Project, target};

/// A hover without its last line, and the file that this links to.
fn split(hover: &str) -> (&str, PathBuf) {
    let (page, link) = hover.rsplit_once("\n\n[Open the whole record](").unwrap();
    (page, path(link.strip_suffix(')').unwrap()))
}

#[test]
fn a_def_and_its_use_link_to_what_set_each_field() {
    let mut editor = Editor::new(target());
    let expected = "\
```tablegen
def ADD : Inst
```

Made by:
- `def ADD` at [`Instrs.td:1`]($ROOT/lib/Toy/Instrs.td#L1)

Superclasses: [`Inst`]($ROOT/include/Base.td#L1)

Fields:
- `int Opcode = 1;` from [`Inst`]($ROOT/include/Base.td#L3)
- `int Twice = 2;` from [`Inst`]($ROOT/include/Base.td#L4)";
    let expected = expected.replace("$ROOT", &lsp::uri(&editor.project.path("")));
    for file in ["lib/Toy/Instrs.td", "lib/Toy/Uses.td"] {
        editor.open(file);
        assert_eq!(split(&editor.hover(file, "A|DD")).0, expected);
    }
}

#[test]
fn plain_text_for_a_client_without_markdown() {
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let mut editor = Editor::with(target(), &[], capabilities);
    editor.open("lib/Toy/Instrs.td");
    let hover = editor.hover("lib/Toy/Instrs.td", "A|DD");
    assert!(hover.starts_with("def ADD : Inst\n\nMade by:\n  def ADD at Instrs.td:1\n"), "{hover}");
    assert!(hover.contains("\nOpen the whole record: file://"), "{hover}");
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
fn the_users_text_stays_text() {
    let mut editor = Editor::on(
        "// ```\n// <b>[x](y)</b>\ndef Op { code c = [{`\n\n<i>``}]; }\n\
         foreach s = [\"](y)`\", \"<b>\"] in def X#s;",
    );
    let hover = editor.hover("a.td", "|Op");
    assert!(hover.contains("\n````text\n```\n<b>[x](y)</b>\n````\n"), "{hover}");
    assert!(hover.contains("\n- ``` string c = [{`\\n\\n<i>``}]; ``` at "), "{hover}");
    let hover = editor.hover("a.td", "|X#s");
    assert!(hover.contains(": `` X](y)` `` [(go)](") && hover.contains(", [`X<b>`]("), "{hover}");
}

/// A server with its own temporary folder, and the file behind a hover of it.
fn expand(project: &Project, temporary: &Path) -> (Client, PathBuf) {
    let mut client = Client::spawn(project.command().env("TMPDIR", temporary));
    client.initialize(&project.path(""), json!({}));
    client.open(&project.path("a.td"), "class A { bits<8> v = 255; }\ndef x : A;");
    let at = lsp::position_params(&project.path("a.td"), 1, 4);
    let hover = client.request("textDocument/hover", at);
    (client, split(hover["contents"]["value"].as_str().unwrap()).1)
}

#[cfg(unix)]
#[test]
fn the_whole_record_is_private_and_leaves_nothing_behind() {
    use std::os::unix::fs::PermissionsExt;

    let (project, temporary) = (Project::new(&[]), tempfile::tempdir().unwrap());
    let (killed, abandoned) = expand(&project, temporary.path());
    let (mut running, file) = expand(&project, temporary.path());
    let expected =
        "// def x at a.td:2\ndef x {  // A\n  bits<8> v = 255 (0xFF);  // A at a.td:1\n}\n";
    assert_eq!(fs::read_to_string(&file).unwrap(), expected);
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode();
    assert_eq!((mode(&file) & 0o222, mode(file.parent().unwrap()) & 0o077), (0, 0));

    drop(killed);
    assert!(abandoned.exists());
    let (mut next, _) = expand(&project, temporary.path());
    assert!(!abandoned.exists() && file.exists());
    next.shutdown();
    running.shutdown();
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
}
