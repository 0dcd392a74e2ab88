//! Where includes are searched, with `-I` and without.

use crate::project::{DATABASE, Project, database, target};
use crate::{defs, run};

#[test]
fn with_include_flags_the_working_folder_comes_first_and_then_each_in_order() {
    let project = Project::new(&[
        ("src/a.td", "include \"b.td\"\n"),
        ("one/b.td", "def One;"),
        ("two/b.td", "def Two;"),
    ]);
    assert_eq!(defs(&project, "src/a.td -I one -I two"), ["One"]);
    assert_eq!(defs(&project, "-Inowhere -Itwo -Ione src/a.td"), ["Two"]);
    project.write("b.td", "def Here;");
    assert_eq!(defs(&project, "src/a.td -I one"), ["Here"]);
}

#[test]
fn with_include_flags_nothing_is_guessed() {
    let project = target();
    assert_eq!(defs(&project, "lib/Toy/Toy.td -I include -I lib/Toy"), ["ADD", "Alias"]);
    // Neither the including file's folder nor the database is consulted.
    assert_eq!(run(&project, "check lib/Toy/Toy.td -I include").code, 1);
    assert_eq!(run(&project, "check lib/Toy/Instrs.td -I include -I lib/Toy").code, 1);
}

#[test]
fn a_folder_named_like_the_file_is_passed_over() {
    let files = [("a.td", "include \"b.td\"\n"), ("b.td/c", ""), ("inc/b.td", "def B;")];
    assert_eq!(defs(&Project::new(&files), "a.td -I inc"), ["B"]);
}

#[test]
fn an_included_file_is_evaluated_inside_its_root() {
    assert_eq!(defs(&target(), "lib/Toy/Instrs.td"), ["ADD", "Alias"]);
}

#[test]
fn the_database_is_found_from_a_folder_below_it() {
    let project = target();
    let mut command = project.command();
    command.current_dir(project.path("lib/Toy")).args(["check", "Uses.td"]);
    assert!(command.output().unwrap().status.success());
}

#[test]
fn a_root_has_the_folders_of_all_its_entries_and_its_own() {
    let project = Project::new(&[
        ("out.yml", &database(&[("src/a.td", "$ROOT/one"), ("src/a.td", ";$ROOT/two")])),
        ("src/a.td", "include \"1.td\"\ninclude \"2.td\"\ninclude \"3.td\"\n"),
        ("one/1.td", "def One;"),
        ("two/2.td", "def Two;"),
        ("src/3.td", "def Own;"),
    ]);
    assert_eq!(defs(&project, "src/a.td --compile-commands out.yml"), ["One", "Own", "Two"]);
    assert!(
        run(&project, "project src/a.td --compile-commands out.yml")
            .stdout
            .contains("two (from out.yml)")
    );
}

#[test]
fn entries_that_spell_one_root_differently_are_merged() {
    let project = Project::new(&[
        (DATABASE, &database(&[("src/a.td", "$ROOT/one"), ("one/../src/a.td", "$ROOT/two")])),
        ("src/a.td", "include \"1.td\"\ninclude \"2.td\"\n"),
        ("one/1.td", "def One;"),
        ("two/2.td", "def Two;"),
    ]);
    assert_eq!(defs(&project, "src/a.td"), ["One", "Two"]);
}

#[test]
fn macros_come_from_the_flags() {
    let project =
        Project::new(&[("a.td", "#ifdef A\ndef WithA;\n#endif\n#ifdef B\ndef WithB;\n#endif\n")]);
    assert_eq!(defs(&project, "a.td -DA -D B"), ["WithA", "WithB"]);
    assert!(defs(&project, "a.td").is_empty());
}

#[test]
fn a_misspelt_include_comes_with_the_nearest_path() {
    let project =
        Project::new(&[("a.td", "include \"targt/Target.tb\"\n"), ("inc/Target/Target.td", "")]);
    let run = run(&project, "check a.td -I inc");
    assert!(run.stdout.contains("did you mean `Target/Target.td`?"), "{run:?}");
}
