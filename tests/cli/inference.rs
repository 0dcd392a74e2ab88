//! Roots and include folders where nothing states them.

use crate::project::{DATABASE, Project, database, target};
use crate::{defs, run};

fn target_without_a_build() -> Project {
    let project = target();
    std::fs::remove_dir_all(project.path("build")).unwrap();
    project
}

#[test]
fn a_part_is_evaluated_in_the_root_that_includes_it() {
    let project = target_without_a_build();
    assert_eq!(defs(&project, "lib/Toy/Uses.td"), ["ADD", "Alias"]);
    assert_eq!(run(&project, "check").stderr, "Checked 1 root: 0 errors, 0 warnings\n");
    assert_eq!(run(&project, "project").stdout, "lib/Toy/Toy.td\n");
    let expected = "\
root: lib/Toy/Toy.td (inferred)
include: lib/Toy (the root's folder)
include: include (inferred)
llvm-version: not known
";
    assert_eq!(run(&project, "project lib/Toy/Uses.td").stdout, expected);
}

#[test]
fn the_records_of_a_file_that_stands_alone_are_its_own() {
    assert_eq!(defs(&target_without_a_build(), "include/Base.td"), [""; 0]);
}

#[test]
fn the_nearest_of_several_files_is_included() {
    let project = Project::new(&[
        ("a/src/root.td", "include \"lib/x.td\"\ninclude \"third_party/p/y.td\"\n"),
        ("a/deep/er/lib/x.td", "def Near;"),
        ("lib/x.td", "def Far;"),
        ("third_party/p/y.td", "def FromTheTop;"),
    ]);
    assert_eq!(defs(&project, "a/src/root.td"), ["FromTheTop", "Near"]);
}

#[test]
fn a_namesake_elsewhere_does_not_hide_a_root() {
    let project = Project::new(&[
        ("a/root.td", "include \"Ops.td\"\n"),
        ("a/Ops.td", "def A;"),
        ("b/Ops.td", "def B : Missing;"),
    ]);
    assert_eq!(run(&project, "project").stdout, "a/root.td\nb/Ops.td\n");
    assert_eq!(run(&project, "check").stderr, "Checked 2 roots: 1 error, 0 warnings\n");
}

#[test]
fn the_whole_checkout_counts_from_a_folder_inside_it() {
    let project = Project::new(&[
        (".git/HEAD", ""),
        ("a/b/root.td", "include \"x.td\"\n"),
        ("c/d/x.td", "def X;"),
    ]);
    let mut command = project.command();
    assert!(command.current_dir(project.path("a/b")).arg("check").status().unwrap().success());
}

#[test]
fn what_git_ignores_is_no_part_of_the_project() {
    let project = target_without_a_build();
    project.write(".gitignore", "/lib/Toy/old/\n");
    project.write("lib/Toy/old/Base.td", "not TableGen");
    assert_eq!(run(&project, "check").stderr, "Checked 1 root: 0 errors, 0 warnings\n");
}

#[test]
fn a_guess_never_overrides_the_database() {
    let project = Project::new(&[
        (DATABASE, &database(&[("src/a.td", "$ROOT/far")])),
        ("src/a.td", "include \"x.td\"\n"),
        ("src/near/x.td", "def Near;"),
        ("far/x.td", "def Far;"),
    ]);
    assert_eq!(defs(&project, "src/a.td"), ["Far"]);
    std::fs::remove_file(project.path("far/x.td")).unwrap();
    assert_eq!(run(&project, "check src/a.td").code, 1);
}

#[test]
fn a_file_that_the_database_lacks_uses_the_folders_of_the_build() {
    let llvm = Project::new(&[("include/x.td", "def X;")]);
    let entries = database(&[("a.td", llvm.path("include").to_str().unwrap())]);
    let files = [(DATABASE, &*entries), ("a.td", ""), ("new.td", "include \"x.td\"\n")];
    assert_eq!(defs(&Project::new(&files), "new.td"), ["X"]);
}

#[cfg(unix)]
#[test]
fn an_installed_llvm_is_found_without_running_it() {
    use std::os::unix::fs::PermissionsExt;

    let llvm = Project::new(&[
        ("bin/llvm-config", "#!/bin/sh\n: > $ROOT/ran\n"),
        ("include/kit/Base.td", "class Base;"),
    ]);
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(llvm.path("bin/llvm-config"), executable).unwrap();
    let project = Project::new(&[("a.td", "include \"kit/Base.td\"\ndef x : Base;")]);
    let status = project.command().env("PATH", llvm.path("bin")).arg("check").status().unwrap();
    assert!(status.success() && !llvm.path("ran").exists());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_followed_and_a_loop_is_not() {
    let other = Project::new(&[("inc/kit/x.td", "def X;")]);
    let project = Project::new(&[("src/a.td", "include \"kit/x.td\"\n")]);
    std::os::unix::fs::symlink(other.path(""), project.path("vendor")).unwrap();
    std::os::unix::fs::symlink("..", project.path("src/loop")).unwrap();
    assert_eq!(defs(&project, "src/a.td"), ["X"]);
}

#[test]
fn a_dead_file_gets_one_message() {
    let project = target();
    let text: String = (0..200).map(|n| format!("def I{n} : Inst<1>;\n")).collect();
    project.write("lib/Toy/Dead.td", &text);
    let message = "no root includes this file, and it cannot stand alone: `Inst` is declared in";
    for (path, code, severity) in [("lib", 0, "warning"), ("lib/Toy/Dead.td", 1, "error")] {
        let run = run(&project, &format!("check --format short {path}"));
        assert_eq!((run.code, run.stdout.lines().count()), (code, 1), "{run:?}");
        assert!(run.stdout.contains(&format!("Dead.td:1:10: {severity}: {message}")), "{run:?}");
    }
    assert_eq!(run(&project, "records lib/Toy/Dead.td").code, 1);
}

#[test]
fn a_dead_file_with_includes_gets_one_error_of_its_own() {
    let project = target();
    let each = |line: &str| (0..30).map(|n| line.replace('N', &n.to_string())).collect::<String>();
    project.write("lib/Toy/Uses.td", &each("class KindN;\n"));
    project.write("lib/Toy/Old.td", "\ninclude \"OldPart.td\"\n");
    project.write("lib/Toy/OldPart.td", &each("def xN : KindN;\n"));
    let report = run(&project, "check --format short lib/Toy/Old.td").stdout;
    assert!(
        report.lines().count() == 1 && report.contains("Old.td:2:9: error: no root"),
        "{report}"
    );
}

#[test]
fn a_file_with_slips_is_not_dead() {
    let project = target();
    project.write("scratch.td", "class A;\ndef x : B;\ndef y : C;\n");
    assert_eq!(run(&project, "check scratch.td").stderr, "Checked 1 root: 2 errors, 0 warnings\n");
}

#[test]
fn an_include_that_the_build_generates_gets_one_message() {
    let project = target();
    project.write("lib/Toy/Instrs.td", "include \"Generated.td\"\ndef ADD : Made;\ndef B : Made;");
    let run = run(&project, "check --format short");
    assert!(run.stdout.lines().count() == 1 && run.stdout.contains("build generates"), "{run:?}");
}

#[test]
fn a_root_that_waits_for_a_build_is_passed_over() {
    let project = Project::new(&[
        ("near/root.td", "include \"Generated.td\"\ninclude \"part.td\"\n"),
        ("far/root.td", "class A;\ninclude \"part.td\"\n"),
        ("near/part.td", "def x : A;"),
    ]);
    assert_eq!(run(&project, "check near/part.td").code, 0);
}

#[test]
fn another_root_can_be_asked_for() {
    let root = |name: &str| format!("def {name};\ninclude \"part.td\"\n");
    let files = [("a.td", &*root("A")), ("b.td", &*root("B")), ("c.td", ""), ("part.td", "")];
    let project = Project::new(&files);
    assert!(run(&project, "project part.td").stdout.ends_with("other root: b.td\n"));
    assert_eq!(defs(&project, "part.td --root b.td"), ["B"]);
    let refused = run(&project, "check part.td --root c.td");
    assert!(refused.code == 2 && refused.stderr.contains("does not include"), "{refused:?}");
}

#[test]
fn a_dependency_that_git_ignores_comes_before_an_installed_llvm() {
    let project = Project::new(&[
        (".git/HEAD", ""),
        (".gitignore", "bazel-*\n"),
        ("bazel-toy/external/llvm-project/mlir/include/mlir/IR/OpBase.td", "def Ours;"),
        ("toy/Ops.td", "include \"mlir/IR/OpBase.td\"\n"),
    ]);
    assert_eq!(defs(&project, "toy/Ops.td"), ["Ours"]);
}

#[test]
fn a_part_in_a_hidden_folder_finds_its_root() {
    let project = Project::new(&[
        (".git/HEAD", ""),
        (".hidden/toy/root.td", "class C;\ninclude \"part.td\"\n"),
        (".hidden/toy/part.td", "def Part : C;"),
    ]);
    assert_eq!(defs(&project, ".hidden/toy/part.td"), ["Part"]);
}

#[test]
fn a_root_that_is_listed_twice_is_reported() {
    let settings = "roots = [\"a.td\", { path = \"a.td\", defines = [\"B\"] }]";
    let project = Project::new(&[("tablegen-analyzer.toml", settings), ("a.td", "def A;")]);
    assert!(run(&project, "check").stderr.contains("already listed"));
}
