use super::ranking::LIMIT;
use super::*;
use crate::navigate::fixture::Fixture;
use crate::text::Text;

const LIBRARY: &str = "
class Unit { int Latency = 1; }
class Reg<int number> { int Number = number; Unit Home = ?; }
class Inst<Reg dest, int size = 4, string asm = \"\"> {
  Reg Dest = dest; list<Reg> Uses = []; int Size = size; string Asm = asm;
}
multiclass Forms<Reg reg> { def _r : Inst<reg>; }
deftype Regs = list<Reg>;
def alu : Unit;
def r0 : Reg<0>;
def r1 : Reg<1> { bit Own = 1; }
defvar width = 32;
";

/// The items at the cursor, which must be the same whether or not the analysis has seen `marked`.
#[track_caller]
fn items(marked: &str) -> Vec<Completion> {
    let current = Fixture::new(&format!("{LIBRARY}{marked}"));
    let old = Fixture::new(LIBRARY);
    let [items, early] = [&current, &old].map(|fixture| {
        let draft = Draft::new(&fixture.analysis.root().path, current.text(), &fixture.analysis);
        completions(&draft, current.offset).map(|found| found.items).unwrap_or_default()
    });
    let first = |items: &[Completion]| items.first().map(|item| item.label.clone());
    assert_eq!(first(&items), first(&early), "before the analysis of {marked}");
    items
}

/// `expected` lists the items in order. A last `...` stands for any more.
#[track_caller]
fn check(marked: &str, expected: &str) {
    let mut labels: Vec<String> =
        items(marked).iter().map(|it| it.label.replace(' ', "")).collect();
    if expected.ends_with("...") {
        labels.truncate(expected.split(' ').count() - 1);
        labels.push("...".into());
    }
    assert_eq!(labels.join(" "), expected, "{marked}");
}

#[track_caller]
fn check_snippet(marked: &str, expected: &str) {
    let item = items(marked).remove(0);
    assert_eq!(item.snippet.unwrap_or(item.label), expected);
}

#[test]
fn parents() {
    check("def x : $0", "Inst Reg Unit");
    check("def x : Unit, $0;", "Inst Reg");
    check("class New : $0 {}\nclass Later;", "Inst Reg Unit");
    check("defm x : $0", "Forms");
    check("defm x : Forms<r0>, $0", "Forms Inst Reg Unit");
    check("multiclass M : $0", "Forms");
}

#[test]
fn fields_after_let() {
    check("def x : Reg<2> { int Mine; let $0 }", "Mine Number Home");
    check("def x : Inst<r0> {\n  let s$0\n  let Asm = \"\";\n}", "Size");
    check("let $0 in def x : Reg<2>;", "Number Home Dest ...");
    check("class A { int Uses; }\nclass I : Inst<r0>;\nlet Uses = [$0", "r0 r1 ...");
    check("let Size = 1, Lat$0", "Latency");
}

#[test]
fn fields_after_a_dot() {
    check("defvar v = r1.$0", "Number Home Own");
    check("class C<Inst i> { int n = i.Uses[0].Home.$0; }", "Latency");
    check("class C<Regs all> { list<int> n = !foreach(r, all, r.$0", "Number Home");
    check("foreach r = [r0, r1] in { defvar u = r.Home; def : Reg<u.$0 }", "Latency");
    check("def x : Inst<r0> { int n = Dest.$0 }", "Number Home");
    check("defvar v = !cast<Unit>(\"alu\").$0", "Latency");
    check("defvar v = width.$0", "");
}

#[test]
fn values_of_the_expected_type_come_first() {
    check("def x : Inst<r0> { let Dest = $0; }", "Dest r0 r1 Reg ...");
    check("let Uses = [r0, $0", "r0 r1 Reg ...");
    check("class C<string s, Unit u, int n> { Unit v = !if(n, $0", "u alu Unit ...");
    check("class C<Unit u, string s> { bit b = !eq(u, $0", "u alu Unit ...");
    check("class C<int n, string s> : Reg<$0", "n true false number= width ...");
    check("multiclass M<Reg a, int b> { defm x : Forms<reg = $0", "a r0 r1 ...");
}

#[test]
fn named_arguments_that_are_not_given() {
    check("def x : Inst<r0, asm = \"\", $0>;", "size=");
    check("def x : Inst<r0, $0 = 1>;", "size asm");
    check("def x : Inst<as$0", "asm=");
}

#[test]
fn only_what_is_in_scope() {
    check("multiclass M<int zz1> { def a; }\nforeach zz2 = [1] in def a#zz2;\ndefvar v = zz$0", "");
    check("defvar v = zz$0;\ndef zz1; defvar zz2 = 1; class zz3;", "");
    check("multiclass M<int zz1> { defvar zz2 = 1; def a#zz$0; defvar zz3 = 1; }", "zz2 zz1");
}

#[test]
fn only_what_the_root_has_read_so_far() {
    let fixture = Fixture::new(
        "include \"a.td\"\nclass Before;\ninclude \"b.td\"\ninclude \"c.td\"\nclass After;\n\
         //- a.td\nclass A;\n//- b.td\nclass B;\ndef x : $0\n//- c.td\nclass C;",
    );
    let found = completions(&Draft::of(&fixture), fixture.offset).unwrap();
    assert_eq!(found.items.iter().map(|it| &it.label).collect::<Vec<_>>(), ["B", "A", "Before"]);
}

#[test]
fn types_and_keywords() {
    check("class C<list<Re$0", "Reg Regs");
    check("class C { $0 }", "let field bit bits int ...");
    check("de$0", "def defm defset defvar deftype");
    check("multiclass M { cl$0 }", "");
    check("def broken : Reg<1\ncla$0", "class");
    check("foreach i = [1] $0", "in");
    check("let Size = 1 i$0\ndef x;", "in");
    check("if width $0", "then");
    check("if width then def x; el$0", "else");
    check("#ifn$0", "ifndef");
}

#[test]
fn operators() {
    check("defvar v = !listc$0", "!listconcat");
    check("def x { dag d = !$0 }", "!if !con !dag ...");
    check("defvar v = strc$0", "!strconcat");
}

#[test]
fn snippets_unless_the_rest_is_written() {
    check_snippet("def x : In$0", "Inst<${1:dest}>");
    check_snippet("def x : In$0<r0>;", "Inst");
    check_snippet("def x : Un$0", "Unit");
    check_snippet("defvar v = Un$0", "Unit<>");
    check_snippet("defvar v = !cas$0", "!cast<${1:Type}>(${2:value})");
    check_snippet("defvar v = !cas$0<Reg>(\"r0\");", "!cast");
    check_snippet("defv$0", "defvar ${1:name} = ${2:value};");
    check_snippet("defv$0 v = 1;", "defvar");
}

#[test]
fn nothing_where_no_name_is_wanted() {
    check("def r_0; defvar v = 0$0", "");
    for marked in ["// r$0", "/* r$0 */", "defvar v = \"r$0\";", "defvar v = \"r$0", "class $0"] {
        check(marked, "");
    }
    for marked in ["def x { code c = [{ r$0 }]; }", "#ifdef r$0\n#endif\n", "defvar v = (r0 $r$0"] {
        check(marked, "");
    }
}

#[test]
fn inactive_text_is_passed_over_unless_the_cursor_is_in_it() {
    let fixture = Fixture::new(&format!("{LIBRARY}#ifdef X\nclass C {{ (\n#endif\ndef x : ;"));
    for (old, new, expected) in [("x : ", "x : U$0", "Unit"), ("{ (", "{ Un$0", "Unit")] {
        let marked = fixture.text().as_str().replace(old, new);
        let text = Text::new(&marked.replace("$0", ""));
        let draft = Draft::new(&fixture.analysis.root().path, &text, &fixture.analysis);
        let offset = TextSize::new(marked.find("$0").unwrap() as u32);
        assert_eq!(completions(&draft, offset).unwrap().items[0].label, expected);
    }
}

#[test]
fn the_list_is_bounded_and_keeps_the_best() {
    let many = "foreach i = 0...999 in def reg#i : Unit;\ndef regLast : Reg<2>;\n";
    let fixture = Fixture::new(&format!("{LIBRARY}{many}def x : Inst<reg$0"));
    let found = completions(&Draft::of(&fixture), fixture.offset).unwrap();
    assert!(found.is_cut_short);
    assert_eq!((found.items.len(), &*found.items[0].label), (LIMIT, "regLast"));
}

#[test]
fn every_cursor_in_every_truncation_is_answered() {
    let text = "#ifndef G\nlet Size<1> = 1 in foreach i = [r0] in { defm é#i : Forms<reg = i>; }\r\n\
                class C<Regs l = []> : Reg<!cond(1 : l[0].Number)> { let Number{0} = (r0 $a); }";
    let fixture = Fixture::new(LIBRARY);
    for (end, _) in text.char_indices() {
        let text = Text::new(&text[..end]);
        let draft = Draft::new(&fixture.analysis.root().path, &text, &fixture.analysis);
        for offset in (0..=end).filter(|&offset| text.as_str().is_char_boundary(offset)) {
            let offset = TextSize::new(offset as u32);
            assert!(completions(&draft, offset).is_none_or(|found| found.range.end() == offset));
            let help = crate::assist::signature_help(&draft, offset);
            assert!(help.is_none_or(|help| !help.parameters.is_empty()));
        }
    }
}
