//! The ranges through which a selection grows.

use tablegen_syntax::{SyntaxKind, TextRange, TextSize};

use super::{Draft, syntax};

/// Readers of JSON limit its depth, and the protocol nests these.
const LIMIT: usize = 64;

/// From the token at an offset outwards, each larger than the one before.
pub fn selection_ranges(draft: &Draft, offset: TextSize) -> Vec<TextRange> {
    use SyntaxKind::*;
    let tree = syntax(draft.text, &draft.inactive());
    let touching = (!draft.text.as_str().is_empty()).then(|| tree.token_at_offset(offset));
    let token = touching.into_iter().flatten().max_by_key(|token| {
        (!token.kind().is_trivia(), token.kind().is_keyword() || token.kind().spelling().is_none())
    });
    let Some(token) = token else { return vec![TextRange::empty(offset)] };

    let mut ranges = Vec::new();
    let range = token.text_range();
    let quote = TextSize::new(if token.kind() == CodeBlock { 2 } else { 1 });
    if matches!(token.kind(), Quoted | CodeBlock) {
        ranges.push(TextRange::new(range.start() + quote, range.end() - quote));
    }
    ranges.extend((token.kind() != Whitespace).then_some(range));
    for node in token.parent_ancestors() {
        if matches!(node.kind(), Args | TemplateArgs | Body | Block | ListExpr | BitsExpr) {
            let items = node.first_child().zip(node.last_child());
            let items = items.map(|(first, last)| first.text_range().cover(last.text_range()));
            ranges.extend(items.filter(|items| items.contains_range(range)));
        }
        ranges.push(node.text_range());
    }
    ranges.retain(|range| range.contains_inclusive(offset));
    ranges.dedup();
    ranges.truncate(LIMIT);
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    #[track_caller]
    fn check(marked: &str, expected: &[&str]) {
        let fixture = Fixture::new(marked);
        let ranges = selection_ranges(&Draft::of(&fixture), fixture.offset);
        let texts: Vec<&str> = ranges.into_iter().map(|it| &fixture.text().as_str()[it]).collect();
        assert_eq!(texts, expected);
    }

    #[test]
    fn it_grows_by_the_syntax() {
        check(
            r#"def a : A<1, "x$0y">; "#,
            &["xy", r#""xy""#, r#"1, "xy""#, r#"<1, "xy">"#, r#"A<1, "xy">"#, r#": A<1, "xy">"#]
                .into_iter()
                .chain([r#"def a : A<1, "xy">;"#, r#"def a : A<1, "xy">; "#])
                .collect::<Vec<_>>(),
        );
        check("defvar v = x$0;", &["x", "defvar v = x;"]);
    }

    #[test]
    fn broken_and_empty_text() {
        check(
            "defvar v = !add(x$0,\ndef b;",
            &["x", "!add(x,", "defvar v = !add(x,", "defvar v = !add(x,\ndef b;"],
        );
        check("$0", &[""]);
    }
}
