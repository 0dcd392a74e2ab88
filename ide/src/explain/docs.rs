//! The comments that document a declaration.
//!
//! TableGen has no doc comments of its own, so this reads them as people write them: the comment
//! just above, or else the one after the declaration on its line. It looks only at those lines.

use tablegen_eval::Location;
use tablegen_syntax::{Source, SyntaxKind, SyntaxToken, TextSize};

use crate::analysis::Analysis;
use crate::text::{Encoding, Text};

/// The comment on the declaration whose name is at `name`, without its markers. It is the user's
/// text, and no Markdown.
pub fn comment(analysis: &Analysis, name: Location) -> Option<String> {
    comment_in(&analysis.file(name.file).text, name.range.start())
}

/// The same, for the name that starts at an offset of a text.
pub fn comment_in(text: &Text, name: TextSize) -> Option<String> {
    let position = text.position(name, Encoding::Utf8);
    let line = |number: u32| &text.as_str()[text.line(number)];
    let own = line(position.line);
    let (before, after) = own.split_at_checked(position.column as usize)?;
    let above = || {
        let lines = (0..position.line).rev().map(line);
        leads_its_line(before).then(|| tidy(above(lines, indentation(own))))?
    };
    let beside = || {
        let first = trailing(after)?;
        let column = own.len() - first.len();
        let continues = |line: &&str| is_line_comment(line) && indentation(line) == column;
        let rest = (position.line + 1..).map(line).take_while(continues);
        tidy([first].into_iter().chain(rest).map(unmarked).collect())
    };
    above().or_else(beside)
}

/// Whether only the declaration's own keyword or type precedes its name, perhaps after a `let`.
fn leads_its_line(before: &str) -> bool {
    let before = before.rsplit_once(" in ").map_or(before, |(_, rest)| rest);
    !before.contains([';', '{', ',', '=', ':', '('])
        && before.matches('<').count() == before.matches('>').count()
}

/// The comment that `lines`, which run upwards, start with.
fn above<'a>(lines: impl Iterator<Item = &'a str>, indent: usize) -> Vec<&'a str> {
    let governs = |line: &&str| line.trim().starts_with("let ") && line.trim().ends_with(" in");
    let mut lines = lines.skip_while(governs).peekable();
    let mut found = Vec::new();
    if lines.peek().is_some_and(|line| line.trim_end().ends_with("*/") && !is_line_comment(line)) {
        for line in lines {
            found.push(unmarked(line));
            if let Some((code, _)) = line.split_once("/*") {
                found.truncate(if code.trim().is_empty() { found.len() } else { 0 });
                break;
            }
        }
    } else {
        // One that stands far to the right continues the comment on the declaration before.
        let belongs = |line: &&str| is_line_comment(line) && indentation(line) <= indent + 2;
        found.extend(lines.take_while(belongs).map(unmarked).take_while(|line| !is_banner(line)));
    }
    found.reverse();
    found
}

/// The comment that ends `rest`, if only the declaration that starts `rest` comes before it.
fn trailing(rest: &str) -> Option<&str> {
    use SyntaxKind::*;
    rest.find("//")?;
    let (mut depth, mut has_parents, mut has_ended) = (0, false, false);
    for token in tokens(rest) {
        match token.kind() {
            Comment if token.text().starts_with("//") => {
                return (depth == 0).then(|| &rest[token.text_range().start().into()..]);
            }
            Whitespace | Comment => {}
            _ if has_ended => return None,
            Less | LParen | LBracket | LBrace => depth += 1,
            Greater | RParen | RBracket | RBrace if depth > 0 => depth -= 1,
            Colon if depth == 0 => has_parents = true,
            Comma if depth == 0 => has_ended = !has_parents,
            Semicolon | Greater | RBrace if depth == 0 => has_ended = true,
            _ => {}
        }
    }
    None
}

/// The tokens of a scrap of source, which costs far less than the tree of its file.
pub(super) fn tokens(scrap: &str) -> impl Iterator<Item = SyntaxToken> {
    let tree = Source::new(scrap.into()).tree(&[]);
    tree.descendants_with_tokens().filter_map(|element| element.into_token())
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn is_line_comment(line: &str) -> bool {
    line.trim_start_matches('\u{feff}').trim_start().starts_with("//")
}

/// A rule such as `===-----===`, which heads a section and not a declaration.
fn is_banner(line: &str) -> bool {
    ["===", "----", "****"].iter().any(|rule| line.starts_with(rule))
}

fn unmarked(line: &str) -> &str {
    let bare = line.trim_start_matches('\u{feff}').trim();
    if let Some(text) = bare.strip_prefix("//") {
        return text
            .trim_start_matches('/')
            .strip_prefix('<')
            .unwrap_or(text.trim_start_matches('/'));
    }
    let text = bare.strip_suffix("*/").unwrap_or(bare);
    text.strip_prefix("/*").unwrap_or(text).trim_start_matches('*')
}

/// Joins lines, less their common indentation and the blank ones around them.
pub(super) fn tidy(lines: Vec<&str>) -> Option<String> {
    let filled = lines.iter().filter(|line| !line.trim().is_empty());
    let margin = filled.map(|line| indentation(line)).min()?;
    let lines: Vec<&str> =
        lines.iter().map(|line| line.get(margin..).unwrap_or(line.trim()).trim_end()).collect();
    Some(lines.join("\n").trim_matches('\n').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(marked: &str, expected: &str) {
        let name = TextSize::new(marked.find("$0").unwrap() as u32);
        let found = comment_in(&Text::new(&marked.replace("$0", "")), name);
        assert_eq!(found.unwrap_or_default(), expected);
    }

    #[test]
    fn the_comment_above() {
        check("// Far.\n\n/// One.\n///\n///   Two.\nclass $0A;", "One.\n\n  Two.");
        check("\u{feff}// One.\r\nclass $0A;\r\n", "One.");
        check("/* One.\n * Two. */\nclass $0A;", "One.\nTwo.");
        check("// One.\nlet x = 1 in\ndef $0a : A;", "One.");
        check("// One.\nlist<bits<2>> $0x", "One.");
    }

    #[test]
    fn the_comment_beside() {
        check("bit $0a; // One,\n       // two.\nbit b;", "One,\ntwo.");
        check("def $0a : A<\"//\">, B; ///< One.", "One.");
        check("class A<int $0x, // One.\n        int y>;", "One.");
    }

    #[test]
    fn no_comment_that_is_about_something_else() {
        check("//===---===//\n// Loads\n//===---===//\ndef $0a;", "");
        check("// Of A.\nclass A<int $0x>;", "");
        check("class $0A<int x, // Of x.\n        int y>;", "");
        check("bit a; // Of a,\n       // still.\nbit $0b;", "");
        check("bit $0a; bit b; // Of b.", "");
        check("def a; /* Of a. */\ndef $0b;", "");
    }
}
