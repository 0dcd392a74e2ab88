//! One source on its own, as an editor sees it: the lossless rowan tree, and the parse at a cursor.

use rowan::{GreenNode, GreenNodeBuilder};

use crate::directive::Directive;
use crate::parse::{Parse, Tokens};
use crate::segment::{Boundary, Token};
use crate::{Source, SyntaxKind, TextRange, TextSize, lexer};

/// The rowan language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TableGen {}

impl rowan::Language for TableGen {
    type Kind = SyntaxKind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        SyntaxKind::ALL[usize::from(raw.0)]
    }

    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        rowan::SyntaxKind(kind as u16)
    }
}

/// A node of the lossless tree.
pub type SyntaxNode = rowan::SyntaxNode<TableGen>;
/// A token of the lossless tree. Includes and directives are tokens between the others.
pub type SyntaxToken = rowan::SyntaxToken<TableGen>;

pub(crate) fn build(source: &Source, inactive: &[TextRange]) -> GreenNode {
    let (tokens, mut opaque) = active_tokens(source, inactive);
    let parse = Parse::new(tokens);
    opaque.reverse();
    let builder = GreenNodeBuilder::new();
    Sink { builder, text: source.text(), parse: &parse, opaque, offset: 0, token: 0 }.run()
}

/// The tokens of a source as one segment, and the directives and inactive regions between them.
pub(crate) fn active_tokens(
    source: &Source,
    inactive: &[TextRange],
) -> (Tokens, Vec<(SyntaxKind, TextRange)>) {
    let mut segments = Vec::new();
    let mut opaque = Vec::new();
    let mut offset = Some(0);
    while let Some(start) = offset {
        let segment = source.segment(start);
        offset = match &segment.boundary {
            Boundary::Eof => None,
            Boundary::Include(include) => Some(include.range.end().into()),
            Boundary::Directive(directive) => {
                let mut end = directive.range.end();
                opaque.push((SyntaxKind::Directive, directive.range));
                if let Some(&region) = inactive.iter().find(|region| region.start() == end) {
                    opaque.push((SyntaxKind::Inactive, region));
                    end = region.end();
                    // A segment that started here would not know that it starts a line.
                    let text = source.text();
                    let has_closer = text[end.into()..].starts_with('#');
                    if has_closer && let Some(closer) = Directive::at(text, end.into()) {
                        opaque.push((SyntaxKind::Directive, closer.range));
                        end = closer.range.end();
                    }
                }
                Some(end.into())
            }
        };
        segments.push(segment);
    }
    let mut tokens = Tokens::splice(&segments[..1]);
    tokens.all = Tokens::splice(&segments).all;
    (tokens, opaque)
}

/// See [`Source::parse_around`].
pub(crate) fn around(source: &Source, inactive: &[TextRange], offset: TextSize) -> (Parse, u32) {
    use SyntaxKind::*;
    let (mut tokens, _) = active_tokens(source, inactive);
    let (all, text) = (&tokens.all, source.text());
    let is_word = |token: &Token| match token.kind {
        Ident | Bang | Integer | VarName => true,
        Invalid => matches!(&text[token.range], "!" | "$"),
        kind => kind.is_keyword(),
    };
    let is_open = |token: &Token| is_word(token) || token.kind == Invalid;
    let index = all.partition_point(|token| {
        token.range.end() < offset || token.range.end() == offset && !is_open(token)
    });
    let (cursor, after) = match all.get(index) {
        Some(token) if token.range.start() <= offset && is_word(token) => {
            (Token { kind: Ident, ..*token }, index + 1)
        }
        Some(token) if token.range.start() < offset => (*token, index + 1),
        _ => (Token { kind: Ident, range: TextRange::empty(offset) }, index),
    };

    let (mut start, mut end, mut depth) = (0, all.len(), 0_u32);
    for (next, pair) in (1..).zip(all.windows(2)) {
        match pair[0].kind {
            LBrace => depth += 1,
            RBrace => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0
            && matches!(pair[0].kind, Semicolon | RBrace)
            && pair[1].kind.starts_statement()
        {
            if next < index {
                start = next;
            } else if next >= after {
                end = next;
                break;
            }
        }
    }
    tokens.all = [&all[start..index], &[cursor], &all[after..end]].concat().into();
    (Parse::new(tokens), (index - start) as u32)
}

/// Replays the parser's nodes, and lexes the gaps between their tokens.
struct Sink<'a> {
    builder: GreenNodeBuilder<'static>,
    text: &'a str,
    parse: &'a Parse,
    /// Directives and inactive regions still to come, last first.
    opaque: Vec<(SyntaxKind, TextRange)>,
    offset: usize,
    token: u32,
}

impl Sink<'_> {
    fn run(mut self) -> GreenNode {
        // For each open node, the index of its last descendant and the end of its tokens.
        let mut open: Vec<(u32, u32)> = Vec::new();
        for (index, entry) in (0..).zip(&self.parse.entries) {
            self.tokens_until(entry.start);
            if index > 0 && entry.start < entry.end {
                self.gap_until(self.parse.tokens.all[entry.start as usize].range.start().into());
            }
            self.builder.start_node(rowan::SyntaxKind(entry.kind as u16));
            open.push((index + entry.descendants, entry.end));
            while let Some((_, end)) = open.pop_if(|(last, _)| *last == index) {
                self.tokens_until(end);
                if open.is_empty() {
                    self.gap_until(self.text.len());
                }
                self.builder.finish_node();
            }
        }
        self.builder.finish()
    }

    fn tokens_until(&mut self, end: u32) {
        while self.token < end {
            let token = self.parse.tokens.all[self.token as usize];
            self.gap_until(token.range.start().into());
            self.push(token.kind, token.range.end().into());
            self.token += 1;
        }
    }

    fn gap_until(&mut self, end: usize) {
        while self.offset < end {
            let opaque = self.opaque.pop_if(|(_, range)| usize::from(range.start()) == self.offset);
            let (kind, end) = match opaque {
                Some((kind, range)) => (kind, range.end().into()),
                None => lexer::token(self.text, self.offset),
            };
            self.push(kind, end);
        }
    }

    fn push(&mut self, kind: SyntaxKind, end: usize) {
        self.builder.token(rowan::SyntaxKind(kind as u16), &self.text[self.offset..end]);
        self.offset = end;
    }
}
