use crate::project::{DATABASE, Project, database, target};
use crate::run;

/// Each line of the short format as `path:line: severity`.
fn places(stdout: &str) -> Vec<String> {
    let place = |line: &str| {
        let parts: Vec<&str> = line.splitn(5, ':').collect();
        format!("{}:{}:{}", parts[0].replace('\\', "/"), parts[1], parts[3])
    };
    stdout.lines().map(place).collect()
}

#[test]
fn a_clean_project_passes_with_a_summary_alone() {
    for arguments in
        ["check", "check .", "check lib/Toy", "check lib/Toy/Instrs.td lib/Toy/Uses.td"]
    {
        let run = run(&target(), arguments);
        assert_eq!((run.code, run.stdout.as_str()), (0, ""), "{arguments}");
        assert_eq!(run.stderr, "Checked 1 root: 0 errors, 0 warnings\n", "{arguments}");
    }
}

#[test]
fn the_short_format_has_a_line_for_each_diagnostic_and_note() {
    let project = target();
    project.write("lib/Toy/Instrs.td", "\ndef ADD : Inst<99>;\n");
    let run = run(&project, "check --format short lib/Toy/Instrs.td");
    assert_eq!(run.code, 1);
    assert_eq!(places(&run.stdout), ["include/Base.td:2: error", "lib/Toy/Instrs.td:2: note"]);
    assert!(run.stdout.contains("opcode 99 is too large"));
}

#[test]
fn columns_count_bytes_from_one() {
    let project = Project::new(&[("a.td", "/* é */ def x : Missing;")]);
    assert!(run(&project, "check --format short a.td").stdout.starts_with("a.td:1:18: error: "));
}

#[test]
fn the_human_format_shows_the_source_without_colour_in_a_pipe() {
    let project = Project::new(&[("a.td", "class A;\r\n\r\ndef x : Missing;\r\n")]);
    let stdout = run(&project, "check a.td").stdout;
    let excerpt = " --> a.td:3:9\n  |\n3 | def x : Missing;\n  |         ^^^^^^^\n";
    assert!(stdout.starts_with("error[") && stdout.contains(excerpt), "{stdout}");
    assert!(!stdout.contains('\x1b'));
}

#[test]
fn an_error_at_the_very_end_has_an_excerpt() {
    for text in ["def x {", "def x {\n", "def x {\r\n", "/* é", "\"", "def x { code c = [{\n\n"] {
        let run = run(&Project::new(&[("a.td", text)]), "check a.td");
        assert!(run.code == 1 && run.stdout.contains("--> a.td:"), "{text:?}: {run:?}");
    }
}

#[test]
fn the_users_text_stays_on_its_line_and_cannot_command_the_terminal() {
    let project = Project::new(&[("a.td", "dump \"one\\ntwo \x1b[2J\";")]);
    let run = run(&project, "check --format short a.td");
    assert_eq!((run.code, run.stdout.lines().count()), (0, 1));
    assert!(run.stdout.ends_with("one\\ntwo \\u{1b}[2J\n"), "{run:?}");
}

#[test]
fn a_warning_fails_only_on_request() {
    let project = Project::new(&[("a.td", "class C<int unused>;\n")]);
    let lenient = run(&project, "check --format short a.td");
    assert_eq!((lenient.code, places(&lenient.stdout)), (0, vec!["a.td:1: warning".to_owned()]));
    assert_eq!(run(&project, "check --deny-warnings a.td").code, 1);
}

#[test]
fn a_folder_without_a_database_is_checked_from_its_roots() {
    let root = "class A;\ninclude \"a_part.td\"\n";
    let part = "def x : A;\ndef y : Missing;\n";
    let project = Project::new(&[("a_part.td", part), ("one.td", root), ("two.td", root)]);
    let run = run(&project, "check --format short");
    assert_eq!(places(&run.stdout), ["a_part.td:2: error"]);
    assert_eq!(run.stderr, "Checked 2 roots: 1 error, 0 warnings\n");
}

#[test]
fn a_root_that_has_vanished_is_reported_and_the_rest_checked() {
    let entries = database(&[("gone.td", ""), ("a.td", "")]);
    let project = Project::new(&[(DATABASE, &entries), ("a.td", "def x;")]);
    let some = run(&project, "check");
    assert!(some.code == 0 && some.stderr.contains("gone.td") && some.stderr.contains("1 root"));
    std::fs::remove_file(project.path("a.td")).unwrap();
    assert_eq!(run(&project, "check").code, 2);
}
