//! The settings file, the compile database, the build's commands and the LLVM release.

use crate::project::{DATABASE, Project, database};
use crate::{defs, run};

const SETTINGS: &str = "tablegen-analyzer.toml";
const FLAGGED: &str = "#ifdef A\ndef A;\n#endif\n#ifdef B\ndef B;\n#endif\n";

#[test]
fn the_settings_give_roots_folders_macros_and_exclusions() {
    let settings = r#"
roots = ["a.td", { path = "b.td", defines = ["B"] }, "test/bad.td"]
include-dirs = ["far/away"]
defines = ["A"]
exclude = ["test/"]
"#;
    let project = Project::new(&[
        (SETTINGS, settings),
        ("a.td", "include \"x.td\"\n"),
        ("b.td", "include \"x.td\"\n"),
        ("near/x.td", "def Near;"),
        ("far/away/x.td", FLAGGED),
        ("test/bad.td", "not TableGen"),
    ]);
    assert_eq!(defs(&project, "a.td"), ["A"]);
    assert_eq!(defs(&project, "b.td"), ["A", "B"]);
    assert_eq!(run(&project, "check").stderr, "Checked 2 roots: 0 errors, 0 warnings\n");
    assert_eq!(run(&project, "check .").stderr, "Checked 3 roots: 0 errors, 0 warnings\n");
    assert_eq!(run(&project, "check test/bad.td").code, 1);
}

#[test]
fn an_unknown_key_is_a_warning_and_a_bad_value_an_error() {
    let project = Project::new(&[("a.td", FLAGGED)]);
    for (text, code, message) in [
        ("\u{feff}defines = []\r\ninclude_dirs = []", 0, ":2: unknown key `include_dirs`; did you"),
        ("[[roots]]\npath = 'a.td'\nflags = 1", 0, ":3: unknown key `flags`"),
        ("roots = ['gone.td']", 0, ":1: there is no file `gone.td`"),
        ("\nllvm-version = '22.1'", 2, ":2: expected a major version"),
        ("defines = ['A=1']", 2, ":1: expected the name of a macro"),
        ("exclude = 'test'", 2, ":1: expected a list"),
        ("roots = [", 2, ":1: "),
    ] {
        project.write(SETTINGS, text);
        let checked = run(&project, "check");
        assert!(checked.code == code && checked.stderr.contains(message), "{checked:?}");
        assert_ne!(run(&project, "check --deny-warnings").code, 0);
    }
}

#[test]
fn the_database_is_found_in_any_usual_place() {
    let places =
        ["", "build-rel", "cmake-build-debug", "out/x64", "build/Debug", "llvm/build", "b", ".a/b"];
    for place in places {
        let path = format!("./{place}/tablegen_compile_commands.yml");
        let project = Project::new(&[(&path, &database(&[("src/a.td", "")])), ("src/a.td", "")]);
        if place == ".a/b" {
            project.write(SETTINGS, &format!("compile-commands = '{path}'"));
        }
        let shown = run(&project, "project src/a.td").stdout;
        assert!(shown.starts_with("root: src/a.td (from "), "{place}: {shown}");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_database_brings_its_build_with_it() {
    let build = Project::new(&[("CMakeCache.txt", "LLVM_VERSION_MAJOR:STRING=20\n")]);
    let project = Project::new(&[("a.td", "")]);
    build.write("db.yml", &format!("filepath: {:?}\nincludes: ''", project.path("a.td")));
    let link = project.path("tablegen_compile_commands.yml");
    std::os::unix::fs::symlink(build.path("db.yml"), link).unwrap();
    assert!(run(&project, "project a.td").stdout.contains("llvm-version: 20"));
}

#[test]
fn the_build_of_another_project_is_not_the_whole_project() {
    let entries = database(&[("other/bad.td", "")]);
    let project = Project::new(&[(DATABASE, &entries), ("other/bad.td", "?"), ("ours/a.td", "")]);
    let mut command = project.command();
    assert!(command.current_dir(project.path("ours")).arg("check").status().unwrap().success());
}

#[test]
fn damage_is_reported_once_and_the_rest_is_used() {
    let damaged = "--- !FileInfo:\n  filepath: \"/cut\n".repeat(3);
    let entries = damaged + &database(&[("a.td", ""), ("b.td", "")]);
    let run = run(&Project::new(&[(DATABASE, &entries), ("a.td", ""), ("b.td", "")]), "check");
    let lines: Vec<&str> = run.stderr.lines().collect();
    assert!(lines[0].ends_with(".yml:2: this entry is damaged, and is left out (and 2 more)"));
    assert_eq!(lines[1..], ["Checked 2 roots: 0 errors, 1 warning"]);
}

#[test]
fn flags_come_from_the_commands_of_ninja_and_make() {
    let command = "cd $ROOT/build && tblgen -gen-x -DB -I ../plain -I$ROOT $ROOT/a.td -o a.inc\n";
    let ninja = [("build/build.ninja", format!("  COMMAND = {command}"))];
    let make = [
        ("build/CMakeFiles/TargetDirectories.txt", "$ROOT/build/t.dir\n".to_owned()),
        ("build/t.dir/build.make", format!("\t{command}")),
    ];
    for files in [&ninja[..], &make] {
        let project = Project::new(&[
            (DATABASE, &database(&[("a.td", "")])),
            ("a.td", "include \"x.td\"\n"),
            ("plain/x.td", FLAGGED),
        ]);
        files.iter().for_each(|(path, text)| project.write(path, text));
        assert_eq!(defs(&project, "a.td"), ["B"]);
    }
}

#[test]
fn the_release_comes_from_the_flag_the_settings_the_sources_or_the_build() {
    let text = "def x { list<int> v = !sort(i, [2, 1], i); }\n";
    let project = Project::new(&[(DATABASE, &database(&[("llvm/a.td", "")])), ("llvm/a.td", text)]);
    assert_eq!(run(&project, "check").code, 0);
    project.write("usr/LLVMConfig.cmake", "set(LLVM_VERSION_MAJOR 17)\n");
    let own = "CMAKE_PROJECT_NAME:STATIC=LLVM\nCMAKE_PROJECT_VERSION_MAJOR:STATIC=18\n";
    let other = "CMAKE_PROJECT_VERSION_MAJOR:STATIC=1\nLLVM_DIR:PATH=$ROOT/usr\n";
    for (path, text, release) in [
        ("build/CMakeCache.txt", other, 17),
        ("build/CMakeCache.txt", own, 18),
        ("llvm/CMakeLists.txt", "  set(LLVM_VERSION_MAJOR 19)\r\n", 19),
        ("cmake/Modules/LLVMVersion.cmake", "if(X)\n  set(LLVM_VERSION_MAJOR 20)\nendif()", 20),
        (SETTINGS, "llvm-version = 21", 21),
        (SETTINGS, "llvm-version = '22'", 22),
    ] {
        project.write(path, text);
        let run = run(&project, "check --format short");
        assert!(run.code == 1 && run.stdout.contains(&format!("LLVM {release}")), "{run:?}");
    }
    assert_eq!(run(&project, "check --llvm-version 23").code, 0);
}

#[test]
fn a_byte_order_mark_is_an_error_that_moves_nothing() {
    let project = Project::new(&[("clean.td", "def x;"), ("marked.td", "\u{feff}def x;")]);
    let marked = run(&project, "records marked.td");
    assert_eq!((marked.code, marked.stdout), (1, run(&project, "records clean.td").stdout));
    project.write("marked.td", "\u{feff}def x : Missing;");
    let report = run(&project, "check --format short marked.td").stdout;
    assert!(
        report.starts_with("marked.td:1:1: error: ") && report.contains("td:1:9: "),
        "{report}"
    );
}
