//! Tests of the command line, against the real binary.

mod check;
mod cmake;
mod configuration;
mod explain;
mod includes;
mod inference;
#[path = "../protocol/project.rs"]
mod project;
mod records;

use crate::project::Project;

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

/// Runs the binary in the project's folder. `arguments` are separated by spaces.
fn run(project: &Project, arguments: &str) -> Run {
    let output = project.command().args(arguments.split(' ')).output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The names of the defs that `records` prints.
#[track_caller]
fn defs(project: &Project, arguments: &str) -> Vec<String> {
    let run = run(project, &format!("records {arguments}"));
    assert_eq!(run.code, 0, "{run:?}");
    let names = run.stdout.lines().filter_map(|line| line.strip_prefix("def ")?.split(' ').next());
    names.map(str::to_owned).collect()
}

#[test]
fn a_command_that_cannot_run_says_why_and_exits_with_2() {
    let project = Project::new(&[("a.td", "def x;"), ("empty/notes.txt", "")]);
    for (arguments, cause) in [
        ("check gone.td", "gone.td"),
        ("records gone.td", "gone.td"),
        ("records empty", "empty"),
        ("check empty", "no .td file"),
        ("check a.td --format xml", "xml"),
        ("check a.td -DX=1", "X=1"),
        ("check a.td --compile-commands gone.yml", "gone.yml"),
        ("check a.td --compile-commands a.td", "not a compile database"),
    ] {
        let run = run(&project, arguments);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let project = Project::new(&[("a.td", "def x; dump \"a note\";"), ("b.td", "def x;")]);
    for arguments in ["records b.td", "records b.td --json", "check a.td"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command().args(arguments.split(' ')).stdout(writer).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{stderr}");
        assert!(stderr.lines().all(|line| line.starts_with("Checked ")), "{stderr}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let project = Project::new(&[("a.td", "def x;")]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = project.command().args(["records", "a.td"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}
