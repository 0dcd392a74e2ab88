use serde_json::{Value, json};

use crate::project::{Project, target};
use crate::run;

#[test]
fn records_go_to_standard_output_and_notes_to_standard_error() {
    let project = Project::new(&[("a.td", "class A { int v = 1; }\ndef x : A;\ndump \"hello\";")]);
    let run = run(&project, "records a.td");
    let expected = "\
------------- Classes -----------------
class A {
  int v = 1;
}
------------- Defs -----------------
def x {\t// A
  int v = 1;
}
";
    assert_eq!((run.code, run.stdout.as_str()), (0, expected));
    assert!(run.stderr.contains("hello"));
}

#[test]
fn an_error_means_no_records() {
    let run = run(&Project::new(&[("a.td", "def x;\ndef y : Missing;")]), "records a.td");
    assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains("a.td:2:9"), "{run:?}");
}

#[test]
fn json_names_files_without_their_folders() {
    let json: Value =
        serde_json::from_str(&run(&target(), "records lib/Toy/Toy.td --json").stdout).unwrap();
    assert_eq!(json["ADD"]["!locs"], json!(["Instrs.td:1"]));
    assert_eq!(json["ADD"]["Twice"], 2);
}

#[cfg(unix)]
#[test]
fn json_names_a_link_as_it_was_spelt() {
    let project = Project::new(&[("real.td", "def x;")]);
    std::os::unix::fs::symlink("real.td", project.path("link.td")).unwrap();
    assert!(run(&project, "records link.td --json").stdout.contains("\"link.td:1\""));
}

#[test]
fn a_comment_need_not_be_utf8() {
    let project = Project::new(&[("clean.td", "def x;")]);
    std::fs::write(project.path("latin.td"), b"// caf\xe9\ndef x;").unwrap();
    let latin = run(&project, "records latin.td");
    assert_eq!((latin.code, latin.stdout), (0, run(&project, "records clean.td").stdout));
}

fn instructions() -> Project {
    let text = "class Inst { int Size = 4; field bit Wide = 0; } class Load;
        def SUB : Inst; def LD : Inst, Load; def ADD : Inst; def ADDER { int Cost = 1; }";
    Project::new(&[("a.td", text)])
}

#[test]
fn filters_choose_defs() {
    for (filters, expected) in [
        ("--class Inst", &["ADD", "LD", "SUB"][..]),
        ("--class Inst --class Load", &["LD"]),
        ("--name DD", &["ADD", "ADDER"]),
        ("--name ^(ADD|SUB)$ --class Inst", &["ADD", "SUB"]),
        ("--field Cost", &["ADDER"]),
        ("--name none", &[]),
    ] {
        let run = run(&instructions(), &format!("records a.td {filters}"));
        let names =
            run.stdout.lines().filter_map(|line| line.strip_prefix("def ")?.split(' ').next());
        assert_eq!((run.code, &names.collect::<Vec<_>>()[..]), (0, expected), "{filters}");
    }
}

#[test]
fn filters_choose_fields_in_both_formats() {
    let arguments = "records a.td --name ADD --field Size --field Cost";
    let expected = "def ADD {\n  int Size = 4;\n}\ndef ADDER {\n  int Cost = 1;\n}\n";
    assert_eq!(run(&instructions(), arguments).stdout, expected);

    let json = run(&instructions(), &format!("{arguments} --json")).stdout;
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["!instanceof"], json!({ "Inst": ["ADD"], "Load": [] }));
    assert_eq!((&json["ADD"]["Size"], &json["ADD"]["!fields"]), (&json!(4), &json!([])));
    assert!(json["ADD"].get("Wide").is_none() && json.get("SUB").is_none());
}

#[test]
fn a_filter_that_cannot_be_meant_is_an_error() {
    for (filters, cause) in [
        ("--class inst", "no class `inst`; did you mean `Inst`?"),
        ("--field Sise", "no def has a field `Sise`; did you mean `Size`?"),
        ("--name (", "unclosed group"),
    ] {
        let run = run(&instructions(), &format!("records a.td {filters}"));
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}
