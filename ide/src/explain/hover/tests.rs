use super::hover;
use crate::navigate::fixture::Fixture;

/// The hover at `$0` as plain text, which is empty if there is none.
fn text(marked: &str) -> String {
    let Fixture { analysis, file, offset, .. } = Fixture::new(marked);
    let hover = hover(&analysis, file, offset);
    hover.map(|it| it.page.plain(&analysis, &|file| analysis.file_name(file))).unwrap_or_default()
}

#[track_caller]
fn check(marked: &str, expected: &str) {
    let found = text(marked);
    assert!(found == expected.trim(), "the hover is:\n{found}");
}

/// Nine lines, so that what follows is on line 10.
const INSTRUCTIONS: &str = "\
class Inst<string asm> { string Asm = asm; bit IsCall = 0;
  int Size = 4; // In bytes.
}
// Arithmetic.
class Alu<string asm, bits<8> op = 42> : Inst<asm> { bits<8> Opcode = op; let Size = 2; }
multiclass Forms<string asm> {
  def rr : Alu<asm>;
  def ri : Alu<asm # \"i\"> { let Size = 3; }
}
";

#[track_caller]
fn check_with_instructions(marked: &str, expected: &str) {
    check(&format!("{INSTRUCTIONS}{marked}"), expected);
}

#[test]
fn a_generated_record_shows_the_nearest_settings_first() {
    check_with_instructions(
        "// Adds.\ndefm ADD : Forms<\"add\">;\ndefvar x = $0ADDri;",
        r#"
def ADDri : Alu

Adds.

Made by:
  def ri at main.td:8
  defm ADD at main.td:11

Superclasses: Alu, Inst

Fields:
  int Size = 3; at main.td:8
  bits<8> Opcode = 42 (0x2A); from Alu
  string Asm = "addi"; from Inst

1 untouched default.
"#,
    );
}

#[test]
fn a_record_of_250_fields_stays_short() {
    let fields: String = (0..250).map(|n| format!("int f{n} = {};", ["0", "n"][n % 2])).collect();
    let found = text(&format!("class A<int n> {{ {fields} }}\ndef $0a : A<1>;"));
    assert!(found.ends_with("101 more fields, and 125 untouched defaults."), "{found}");
    assert!(found.lines().count() < 40);
}

#[test]
fn an_mlir_operation_shows_its_prose() {
    check(
        "def $0Op { string summary = \"Adds\"; code description = [{\n    One.\n      Two.\n  }]; }",
        "def Op\n\nAdds\n\nOne.\n  Two.\n\nMade by:\n  def Op at main.td:1",
    );
}

#[test]
fn an_anonymous_record_is_shown_by_its_class() {
    let found = text("class Opt<int n>; def ins; def $0Op { dag a = (ins Opt<1>:$x, [ins], $y); }");
    assert!(found.contains("dag a = (ins Opt<...>:$x, [ins], ?:$y);"), "{found}");
}

#[test]
fn an_encoding_is_drawn() {
    let found = text(
        "def $0J { bits<5> rd; bits<9> imm; bit far; bits<16> Inst;
           let Inst{15...12} = imm{8...5}; let Inst{11} = far; let Inst{10...6} = rd;
           let Inst{3...0} = 0b0110; }",
    );
    let expected = "
Inst
 15        12  11   10 6 5  4 3    0
┌────────────┬─────┬────┬────┬──────┐
│ imm{8...5} │ far │ rd │ ?? │ 0110 │
└────────────┴─────┴────┴────┴──────┘
";
    assert!(found.contains(expected), "{found}");
}

#[test]
fn a_wide_encoding_takes_several_rows() {
    let found = text("def $0J { bits<128> Inst = 1; }");
    assert!(found.matches('┌').count() == 2 && found.lines().all(|it| it.chars().count() <= 80));
}

#[test]
fn other_bits_are_numbers() {
    let value = |declaration: &str| text(&format!("def x {{ {declaration}; }}"));
    assert!(value("bits<3> $0v = 5").starts_with("bits<3> v = 5;"));
    assert!(value("bits<64> $0v = -1").starts_with("bits<64> v = 0xFFFFFFFFFFFFFFFF;"));
    assert!(value("bits<3> $0v").starts_with("bits<3> v = ?;"));
    assert!(value("bits<3> $0v = { 1, 0, ? }").starts_with("bits<3> v = { 0b10, ? };"));
    assert!(value("list<bits<4>> $0v = [1, 2]").starts_with("list<bits<4>> v = [1, 2];"));
}

#[test]
fn a_let_shows_the_final_value_and_every_override() {
    check_with_instructions(
        "let $0Size = 5 in\ndef X : Alu<\"x\"> { let Size = !add(3, /* and */ 3); }",
        "
int Size = 6;

In bytes.

History in X:
  declared Size = 4 in Inst at main.td:2
  let Size = 2 in Alu at main.td:5
  let Size = 5 at main.td:10
  let Size = !add(3, 3) at main.td:11
",
    );
}

#[test]
fn a_let_over_many_records_shows_each_final_value() {
    check(
        "class A { int v; }\nlet $0v = 1 in { def a : A; def b : A { let v = 2; } def c : A; }",
        "
int v;

Final value:
  1 in a, c
  2 in b

History in a:
  declared v in A at main.td:1
  let v = 1 at main.td:2
",
    );
}

#[test]
fn a_field_that_is_read_has_the_value_of_its_record() {
    let classes = "class A { int v = 1; }\n";
    for reading in ["def a : A { int w = $0v; let v = 2; }", "let v = 2 in def a : A; dump a.$0v;"]
    {
        assert!(text(&format!("{classes}{reading}")).starts_with("int v = 2;"), "{reading}");
    }
    assert!(text("class A<int n> { int $0v = !add(n, 1); }").starts_with("int v = !add(n, 1);"));
}

#[test]
fn a_statement_lists_its_records() {
    check_with_instructions("defm $0A : Forms<\"a\">;", "defm A\n\nMakes 2 records: Arr, Ari");
    check("foreach i = 1...2 in def $0R#i;", "def R#i\n\nMakes 2 records: R1, R2");
    check("multiclass M { def a; def b; } $0defm \"\" : M;", "defm \"\"\n\nMakes 2 records: a, b");
    check("multiclass M { def $0a; }", "def a\n\nMakes 0 records.");
    assert!(text("foreach i = 1...500 in def $0R#i;").ends_with("R30 and 470 more"));
    assert!(text("$0foreach i = 1...2 in def R#i;").ends_with("Makes 2 records: R1, R2"));
}

#[test]
fn a_template_shows_its_signature_and_its_records() {
    check_with_instructions(
        "defm A : Forms<\"a\">; def X : $0Alu<\"x\">;",
        "
class Alu<string asm, bits<8> op = 42 (0x2A)> : Inst

Arithmetic.

Superclasses: Inst

Has 3 records: Arr, Ari, X
",
    );
    check_with_instructions(
        "defm A : $0Forms<\"a\">;",
        "multiclass Forms<string asm>\n\nMakes 2 records: Arr, Ari",
    );
    check(
        "class A<int m,\n  int n = m> // A count.\n{ int v = $0n; }",
        "int n = m\n\nA count.\n\nAn argument of A.",
    );
}

#[test]
fn a_variable_shows_its_value() {
    check("// Six.\ndefvar n = !mul(2, 3);\ndump $0n;", "int n = 6\n\nSix.");
    check("foreach i = [1, 2] in def x#$0i;", "int i\n\nDeclared as i = [1, 2]");
    check("deftype $0Byte = bits<8>;", "deftype Byte = bits<8>;");
}

#[test]
fn an_operator_is_described_and_a_constant_evaluated() {
    check("defvar n = $0!mul(2, 3);", "!mul(a, b, ...) -> int\n\nThe product.\n\nValue: 6");
    check("class A<int n> { int v = $0!mul(n, 3); }", "!mul(a, b, ...) -> int\n\nThe product.");
    check("defvar s = \"a\" $0# 1;", "Value: \"a1\"");
    check("defvar n = $00x2A;", "42 = 0x2A = 0b101010");
    check("def x { $0int v; }", "int\n\nThe type of signed 64-bit numbers.");
}

#[test]
fn nothing_in_comments_strings_and_inactive_text() {
    check("def x; // $0def x", "");
    check("defvar s = \"$0def\";", "");
    check("#ifdef NO\n$0def x;\n#endif\n", "");
    check("$0", "");
}

#[test]
fn broken_code_hides_only_what_is_broken() {
    let found =
        text("class A { int v = 1; int w; }\ndef $0a : A { let w = ; let v = 2; }\ndef b :");
    assert!(found.contains("int v = 2; at main.td:2"), "{found}");
    assert!(text("def x { int v = $0!add(1, ").starts_with("!add(a, b, ...)"));
}
