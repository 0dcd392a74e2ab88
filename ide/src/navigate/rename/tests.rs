use super::*;
use crate::navigate::fixture::Fixture;

fn run(fixture: &Fixture, new_name: &str) -> Result<Vec<Place>, String> {
    let (root, file) = (fixture.analysis.root(), fixture.analysis.file(fixture.file));
    let at = (&*file.path, fixture.offset);
    rename(&fixture.snapshot(), &root.path, at, new_name, &mut |_, _, _| ()).map_err(|error| {
        let RenameError::Refused(refusal) = error else { panic!("the rename failed") };
        refusal.to_string()
    })
}

/// The words to replace are marked «so», and `$0` is the cursor.
#[track_caller]
fn check(marked: &str) {
    let fixture = Fixture::new(&marked.replace(['«', '»'], ""));
    for new_name in ["Z", "ALongerName"] {
        let places: Vec<_> =
            run(&fixture, new_name).unwrap().into_iter().map(|it| (it, ())).collect();
        assert_eq!(fixture.annotate(&places, |it, _| format!("«{it}»")), marked.replace("$0", ""));
    }
}

#[track_caller]
fn refused(marked: &str, new_name: &str, reason: &str) {
    let refusal = run(&Fixture::new(marked), new_name).err();
    assert_eq!(refusal, Some(format!("Cannot rename: {reason}")));
}

#[test]
fn every_kind_of_name() {
    check(
        "class «Reg»; class «Reg» { int n; } def r : «$0Reg»; def s { «Reg» Reg = «Reg»<>; } // Reg",
    );
    check("multiclass «$0Mc» { def x; } multiclass N : «Mc»; defm m : «Mc»;");
    check("deftype «$0Word» = bits<8>; def x { «Word» w = 1; }");
    check("class A; def «$0one» : A { A self = «one»; } def y { dag d = («one» «one»:$one); }");
    check("defvar «$0all» = [1]; foreach i = «all» in def x#i;");
    check("foreach «$0ix» = [1] in def x#«ix» { int n = «ix»; }");
    check("foreach «ix» = [\"a\"] in def «$0ix»;");
    check("class A<int «$0wide» = 1> { int w = «wide»; } def a : A<«wide» = 2>;");
    check(
        "class A { bits<2> «$0op»; bits<2> Inst = «op»; }
         let «op» = 1 in def a : A; def b : A { let «op»{0} = a.«op»{1}; }",
    );
}

#[test]
fn a_record_may_know_its_own_name() {
    check("class A { string n = NAME; } def «$0one» : A;");
    let source = "class A { string n = NAME # \"_x\"; }\ndef $0one : A;";
    refused(source, "two", "it would change `one.n` (main.td:2)");
}

#[test]
fn the_new_name_must_be_a_name() {
    for name in ["", "a b", "a;", "12", "0x1", "class", "NAME", "\"a\"", "é"] {
        refused("class $0A;", name, &format!("`{name}` is reserved, or is not a name"));
    }
}

#[test]
fn only_what_the_user_declares() {
    refused("class A { string s = $0NAME; }", "x", "`NAME` is part of the language");
    for source in ["$0class A;", "$0def;", "def a : $0Missing;"] {
        refused(source, "x", "there is no name of a known definition here");
    }
}

#[test]
fn pasted_names() {
    let reason = "record names are built from this by pasting or from a string (main.td:1)";
    refused("multiclass M { def $0rr; } defm ADD : M;", "x", reason);
    refused("multiclass M { def rr; } defm $0ADD : M;", "x", reason);
    refused("multiclass M { def rr; } defm ADD : M; defvar v = $0ADDrr;", "x", reason);
    refused("foreach i = [1] in def $0R#i;", "x", reason);
    refused("def $0\"quoted\";", "x", reason);
}

#[test]
fn names_in_strings() {
    let source = |lookup: &str| format!("class A; def $0ab : A;\ndef user {{ {lookup}; }}");
    let reason = "the record is looked up by a string (main.td:2)";
    refused(&source("A a = !cast<A>(\"ab\")"), "x", reason);
    let exists = source("bit b = !exists<A>(\"a\" # \"b\")");
    refused(&exists, "x", "it would change `user.b` (main.td:2)");
    let cast = run(&Fixture::new(&source("A a = !cast<A>(\"a\" # \"b\")")), "x").err().unwrap();
    assert!(cast.starts_with("Cannot rename: it would cause a problem: "), "{cast}");
}

#[test]
fn clashes() {
    let reason = "it would clash with another `b` (main.td:2)";
    refused("class $0a;\nclass b;", "b", reason);
    refused("def $0a;\ndef b;", "b", reason);
    refused("class A { int $0a; }\nclass B : A { int b; }", "b", reason);
    refused("class A<int $0a> { int b = 0;\nint c = a; }", "b", reason);
    refused("defvar b = 1; class A<int $0a> {\nint c = !add(a, b); }", "b", reason);
}

#[test]
fn fields_that_would_merge_or_part() {
    let merge = "class A { int $0a = 1; } class B { int b = 2; }\ndef x : A, B;";
    refused(merge, "b", "it would change the classes or fields of `x` (main.td:2)");
    let part = "class A { int $0a = 1; } class B { int a = 2; }\ndef x : A, B;";
    refused(part, "b", "it would change the classes or fields of `x` (main.td:2)");
}

#[test]
fn capture_by_substitution() {
    let source = "class C { int i = 5; int j = i; }\nforeach $0k = [1] in def x#k : C;";
    refused(source, "i", "it would change `x1.j` (main.td:2)");
}

#[test]
fn inactive_regions() {
    let reason = "the name is in a region that `#ifdef` turns off in every root (main.td:3)";
    refused("class $0A;\n#ifdef X\ndef a : A;\n#endif\n", "B", reason);
    refused("class A<int $0n>;\n#ifdef X\ndef a : A<n = 1>;\n#endif\n", "m", reason);
    check("class «$0Ab»;\n#ifdef X\ndef a; // Ab\n#endif\n");
    check("class A<int «$0nn»>;\n#ifdef X\nclass B<int nn>;\n#endif\n");
    check(
        "include \"a.td\"\ninclude \"a.td\"\n//- a.td\n#ifndef G\n#define G\nclass «$0Ab»;\n#endif\n",
    );
}

#[test]
fn broken_code() {
    check("class «$0Ab» { int x = ; }\ndef a : «Ab», Missing; // Ab");
    let reason = "errors hide what a use of the name means; fix them first (main.td:2)";
    refused("class A { int $0x; }\ndef a : Typo { let x = 1; }", "y", reason);
}

#[test]
fn another_root_turns_a_region_on() {
    check(
        "include \"base.td\"\n//- base.td\nclass «$0Ab»;\n#ifdef X\ndef x : «Ab»;\n#endif\n\
         //- other.td\n#define X\ninclude \"base.td\"\ndef y : «Ab»;",
    );
}

#[test]
fn another_root_objects() {
    let source = "include \"base.td\"\n//- base.td\nclass $0A;\n\
         //- other.td\ninclude \"base.td\"\nclass B { int x; }";
    refused(source, "B", "it would clash with another `B` (other.td:2)");

    // The shared file means another class there.
    let source = "class $0A;\ninclude \"shared.td\"\n//- shared.td\ndef a : A;\n\
         //- other.td\nclass A;\ninclude \"shared.td\"";
    let refusal = run(&Fixture::new(source), "B").err().unwrap();
    assert!(refusal.contains("cause a problem") && refusal.ends_with("(shared.td:1)"), "{refusal}");
}

#[test]
fn files_outside_the_workspace() {
    let source = "include \"/elsewhere/a.td\"\ndef a : $0A;\n//- /elsewhere/a.td\nclass A;";
    refused(source, "B", "the name is also in a file outside the workspace (a.td:1)");
}
