//! The lossless tree, and the parse at a cursor.

use std::sync::Arc;

use tablegen_syntax::{Macros, Preprocessor, Source, Step, SyntaxKind, TextRange, TextSize};

const SAMPLE: &str = "\u{feff}// é\r
#ifndef GUARD /* a /* nested */ comment */
#define GUARD
include /* between */ \"a.td\"
class A<bits<2> b = {0, 1}, list<int> l = []<int>> : B
#ifdef OFF
  , \"not closed {
#else
  , C<n = !cond(b{0} : 1, true : l[0...1][0])>
#endif
{
  field dag d = (op:$o \"a\\n\" \"😀\", $x);
  code c = [{ }} include \"no.td\" }];
  let b{1-0} = 0b10;
}
multiclass M { foreach i = 0...3 in def _#i# : A; }
let x<1> = ? in if 1 then { defm : M; } else dump \"\";
defset list<A> s = { deftype T = int; assert 1, \"\"; } @ .. $
#endif
";

fn inactive(source: &Arc<Source>) -> Vec<TextRange> {
    let (mut preprocessor, mut macros) =
        (Preprocessor::new(source.clone(), false), Macros::default());
    let steps = std::iter::from_fn(|| preprocessor.next(&mut macros));
    steps
        .filter_map(|step| if let Step::Inactive(range) = step { Some(range) } else { None })
        .collect()
}

#[track_caller]
fn check_lossless(text: &str) {
    let source = Arc::new(Source::new(text.into()));
    assert_eq!(source.tree(&inactive(&source)).to_string(), text);
    assert_eq!(source.tree(&[]).to_string(), text);
}

#[test]
fn the_tree_gives_back_its_text() {
    check_lossless(SAMPLE);
}

#[test]
fn so_does_that_of_text_that_is_cut_anywhere() {
    for (cut, character) in SAMPLE.char_indices() {
        check_lossless(&SAMPLE[..cut]);
        check_lossless(&SAMPLE[cut..]);
        check_lossless(&[&SAMPLE[..cut], &SAMPLE[cut + character.len_utf8()..]].concat());
    }
}

#[test]
fn the_kept_tree_follows_the_inactive_regions() {
    let source = Arc::new(Source::new("#ifdef X\ndef a;\n#endif\n".into()));
    let statements = |inactive: &[TextRange]| source.tree(inactive).children().count();
    assert_eq!([statements(&[]), statements(&inactive(&source)), statements(&[])], [1, 0, 1]);
}

/// The tokens that are parsed for the cursor `|`, with its own «marked».
fn around(marked: &str) -> String {
    let offset = TextSize::new(marked.find('|').unwrap() as u32);
    let (parse, cursor) = Source::new(marked.replace('|', "").into()).parse_around(&[], offset);
    let root = parse.root();
    assert_eq!(root.token_kind(cursor), SyntaxKind::Ident);
    let show = |token| match token == cursor {
        true => format!("«{}»", root.token_text(token)),
        false => root.token_text(token).into(),
    };
    root.tokens().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_statement_at_a_cursor_is_parsed() {
    assert_eq!(around("def a; def b : |; def c;"), "def b : «» ;");
    assert_eq!(
        around("def a {} if x then { def b; de|f c; } def d;"),
        "if x then { def b ; «def» c ; }"
    );
    assert_eq!(around("|"), "«»");
}
