//! The stretches of a document that can be folded away.

use tablegen_syntax::SyntaxKind as Kind;
use tablegen_syntax::{SyntaxToken, TextRange, TextSize};

use super::{Draft, syntax};
use crate::text::{Encoding, Text};

pub struct Fold {
    /// What is hidden. It starts on the line that stays.
    pub range: TextRange,
    pub kind: FoldKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    /// What brackets hold.
    Code,
    Comment,
    Includes,
    Conditional,
}

/// The folds of more than one line, in order, outermost first.
pub fn folds(draft: &Draft) -> Vec<Fold> {
    let mut folder = Folder { text: draft.text, folds: Vec::new(), open: Vec::new(), run: None };
    let tree = syntax(draft.text, &draft.inactive());
    let tokens = tree.descendants_with_tokens().filter_map(|element| element.into_token());
    tokens.for_each(|token| folder.read(&token));
    folder.end_run();
    folder.folds.sort_by_key(|fold| fold.range.start());
    folder.folds
}

/// The same as whole lines, first and last. A closing bracket that starts its line stays in
/// sight, and so does a line on which the next fold starts.
pub fn line_folds(draft: &Draft) -> Vec<(u32, u32, FoldKind)> {
    let (text, folds) = (draft.text, folds(draft));
    let starts: Vec<u32> = folds.iter().map(|fold| line(text, fold.range.start())).collect();
    let mut lines: Vec<_> = (folds.iter().zip(&starts))
        .map(|(fold, &first)| {
            let last = line(text, fold.range.end());
            let stays = starts_line(text, fold.range.end()) || starts.binary_search(&last).is_ok();
            (first, last - u32::from(stays), fold.kind)
        })
        .filter(|(first, last, _)| first < last)
        .collect();
    lines.dedup_by_key(|&mut (first, ..)| first);
    lines
}

struct Folder<'a> {
    text: &'a Text,
    folds: Vec<Fold>,
    /// The end of the directive of each open conditional.
    open: Vec<TextSize>,
    /// The comments or includes on the lines just before.
    run: Option<Fold>,
}

impl Folder<'_> {
    fn read(&mut self, token: &SyntaxToken) {
        let range = token.text_range();
        let is_in_run = |kind| self.run.as_ref().is_some_and(|run| run.kind == kind);
        let follows_include = is_in_run(FoldKind::Includes);
        match token.kind() {
            Kind::Whitespace if follows_include || token.text().matches('\n').count() < 2 => return,
            Kind::Comment if token.text().starts_with("//") => {
                if starts_line(self.text, range.start()) {
                    self.extend_run(FoldKind::Comment, range);
                }
                return;
            }
            Kind::IncludeKw => return self.extend_run(FoldKind::Includes, range),
            Kind::Quoted if follows_include => return self.extend_run(FoldKind::Includes, range),
            Kind::Comment => {
                self.add(range.start() + TextSize::of("/*"), range.end(), FoldKind::Comment)
            }
            Kind::CodeBlock => {
                let bracket = TextSize::of("[{");
                self.add(range.start() + bracket, range.end() - bracket, FoldKind::Code);
            }
            Kind::Directive => self.directive(token),
            Kind::LBrace | Kind::LBracket | Kind::LParen | Kind::Less => self.bracket(token),
            _ => {}
        }
        self.end_run();
    }

    /// A bracket that is not closed holds the rest of its node.
    fn bracket(&mut self, opener: &SyntaxToken) {
        let Some(node) = opener.parent().filter(|node| node.kind() != Kind::Skipped) else {
            return;
        };
        let mut rest =
            std::iter::successors(opener.next_sibling_or_token(), |it| it.next_sibling_or_token());
        let closer = rest.find(|it| {
            matches!(it.kind(), Kind::RBrace | Kind::RBracket | Kind::RParen | Kind::Greater)
        });
        let end = closer.map_or(node.text_range().end(), |closer| closer.text_range().start());
        self.add(opener.text_range().end(), end, FoldKind::Code);
    }

    fn directive(&mut self, token: &SyntaxToken) {
        let (is, range) = (|word| token.text().starts_with(word), token.text_range());
        if (is("#else") || is("#endif"))
            && let Some(start) = self.open.pop()
        {
            self.add(start, range.start(), FoldKind::Conditional);
        }
        if is("#if") || is("#else") {
            self.open.push(range.end());
        }
    }

    fn extend_run(&mut self, kind: FoldKind, token: TextRange) {
        match &mut self.run {
            Some(run) if run.kind == kind => run.range = run.range.cover(token),
            _ => {
                self.end_run();
                self.run = Some(Fold { range: token, kind });
            }
        }
    }

    fn end_run(&mut self) {
        if let Some(Fold { range, kind }) = self.run.take() {
            let first = self.text.line(line(self.text, range.start()));
            self.add(first.end().min(range.end()), range.end(), kind);
        }
    }

    fn add(&mut self, start: TextSize, end: TextSize, kind: FoldKind) {
        let range = TextRange::new(start, end);
        if self.text.as_str()[range].contains(['\n', '\r']) {
            self.folds.push(Fold { range, kind });
        }
    }
}

fn line(text: &Text, offset: TextSize) -> u32 {
    text.position(offset, Encoding::Utf8).line
}

fn starts_line(text: &Text, offset: TextSize) -> bool {
    let before = text.as_str()[..offset.into()].trim_end_matches([' ', '\t', '\u{feff}']);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// Each fold is «marked». `lines` has the same as whole lines, counted from zero.
    #[track_caller]
    fn check(marked: &str, lines: &[(u32, u32)]) {
        let mut text = marked.replace(['«', '»'], "");
        let fixture = Fixture::new(&text);
        let draft = Draft::of(&fixture);
        let ends = |fold: Fold| [(fold.range.start(), '«'), (fold.range.end(), '»')];
        let mut marks: Vec<_> = folds(&draft).into_iter().flat_map(ends).collect();
        marks.sort();
        marks.into_iter().rev().for_each(|(offset, mark)| text.insert(offset.into(), mark));
        assert_eq!(text, marked);
        assert_eq!(line_folds(&draft).iter().map(|it| (it.0, it.1)).collect::<Vec<_>>(), lines);
    }

    #[test]
    fn brackets() {
        check(
            "def a {«\n  list<int> l = [«1,\n    2»];\n  code c = [{«\n x\n »}];\n»}",
            &[(0, 5), (1, 2), (3, 4)],
        );
        check("class A<«int a,\n  int b,\n  int c»> {«\n  int d;\n»}", &[(0, 1), (2, 3)]);
    }

    #[test]
    fn comments_includes_and_conditionals() {
        check("// a«\n// b»\n\n// c\ndef a; // d\n// e\n/*«\n*/»", &[(0, 1), (6, 7)]);
        check("include \"a\"«\n\ninclude \"b\"»\ndef a;", &[(0, 2)]);
        check("#ifdef X«\n{ \"\n»#else«\ndef a;\n»#endif\n", &[(0, 1), (2, 3)]);
    }

    #[test]
    fn an_unclosed_body_ends_at_the_next_statement() {
        check("def a {«\n  int x;»\ndef b {«\n  int y;\n»}", &[(0, 1), (2, 3)]);
    }
}
