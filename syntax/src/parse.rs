//! The flat tree that the parser makes of a run of segments.

use std::hash::Hasher;
use std::ops::Range;
use std::sync::{Arc, PoisonError};

use crate::parser::Parser;
use crate::segment::{Segment, Token};
use crate::{SyntaxKind, TextRange, TextSize, grammar};

/// The tokens of one or more segments, end to end.
#[derive(Debug)]
pub(crate) struct Tokens {
    pub(crate) all: Arc<[Token]>,
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    segment: u64,
    first_token: u32,
    text: Arc<str>,
}

impl Tokens {
    pub(crate) fn splice(segments: &[Arc<Segment>]) -> Tokens {
        let mut count = 0;
        let part = |segment: &Arc<Segment>| {
            let first_token = count;
            count += segment.tokens.len() as u32;
            Part { segment: segment.id, first_token, text: segment.text.clone() }
        };
        let parts = segments.iter().map(part).collect();
        let all = match segments {
            [only] => only.tokens.clone(),
            _ => segments.iter().flat_map(|it| it.tokens.iter().copied()).collect(),
        };
        Tokens { all, parts }
    }

    #[inline]
    fn part(&self, token: u32) -> usize {
        if self.parts.len() == 1 {
            return 0;
        }
        self.parts.partition_point(|part| part.first_token <= token) - 1
    }

    /// The whole text that a token is part of.
    #[inline]
    pub(crate) fn source(&self, token: u32) -> &str {
        &self.parts[self.part(token)].text
    }

    #[inline]
    pub(crate) fn text(&self, token: u32) -> &str {
        &self.source(token)[self.all[token as usize].range]
    }
}

/// A node as the parser records it: the nodes stand in preorder, so this is also its event list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) kind: SyntaxKind,
    pub(crate) broken: bool,
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) descendants: u32,
}

/// A syntax error, placed by token index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The token to blame.
    pub token: u32,
    /// What is wrong.
    pub message: String,
    /// Another token involved, and its part in the error.
    pub note: Option<(u32, &'static str)>,
}

/// The statements in a run of segments.
#[derive(Debug)]
pub struct Parse {
    pub(crate) tokens: Tokens,
    pub(crate) entries: Box<[Entry]>,
    errors: Vec<SyntaxError>,
}

impl Parse {
    /// Parses one or more segments as whole statements, unless the same run was parsed last time.
    pub fn of(segments: &[Arc<Segment>]) -> Arc<Parse> {
        let mut latest = segments[0].parse.lock().unwrap_or_else(PoisonError::into_inner);
        let ids = || segments.iter().map(|segment| segment.id);
        latest.take_if(|parse| !parse.tokens.parts.iter().map(|part| part.segment).eq(ids()));
        latest.get_or_insert_with(|| Arc::new(Parse::new(Tokens::splice(segments)))).clone()
    }

    pub(crate) fn new(tokens: Tokens) -> Parse {
        let mut parser = Parser::new(&tokens);
        grammar::root(&mut parser);
        let (entries, errors) = parser.finish();
        Parse { tokens, entries, errors }
    }

    /// The node that holds the statements.
    pub fn root(&self) -> Node<'_> {
        Node { parse: self, index: 0 }
    }

    /// In the order of their tokens, and at most one for each statement or body item.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.errors
    }

    /// The tokens of one segment that touch an offset in its text: none, one, or two that meet.
    pub fn tokens_at(&self, segment: usize, offset: TextSize) -> Range<u32> {
        let parts = &self.tokens.parts;
        let first = parts[segment].first_token as usize;
        let end =
            parts.get(segment + 1).map_or(self.tokens.all.len(), |next| next.first_token as usize);
        let tokens = &self.tokens.all[first..end];
        let start = first + tokens.partition_point(|token| token.range.end() < offset);
        let end = first + tokens.partition_point(|token| token.range.start() <= offset);
        start as u32..end as u32
    }

    /// The index of the segment where some tokens start, and their range in it. An empty run,
    /// which stands for something missing, is placed at the token before it. One past the last
    /// token is the end of its text.
    pub fn locate(&self, tokens: Range<u32>) -> (usize, TextRange) {
        if tokens.end as usize > self.tokens.all.len() {
            let part = self.tokens.parts.len() - 1;
            let end = self.tokens.parts[part].text.len();
            return (part, crate::text_range(end, end));
        }
        let last = tokens.end.saturating_sub(1);
        let first = tokens.start.min(last);
        let part = self.tokens.part(first);
        let next_part = self.tokens.parts.get(part + 1);
        let last = next_part.map_or(last, |next| last.min(next.first_token - 1));
        let range = |token: u32| self.tokens.all[token as usize].range;
        (part, range(first).cover(range(last)))
    }
}

/// A node of a [`Parse`]. The views in [`ast`](crate::ast) name its parts.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    parse: &'a Parse,
    index: u32,
}

impl<'a> Node<'a> {
    #[inline]
    fn entry(self) -> &'a Entry {
        &self.parse.entries[self.index as usize]
    }

    /// What this node is.
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        self.entry().kind
    }

    /// Whether a syntax error cut this node short.
    #[inline]
    pub fn is_broken(self) -> bool {
        self.entry().broken
    }

    /// Whether there is a syntax error anywhere in it.
    pub fn has_errors(self) -> bool {
        !self.errors_until(self.entry().end).is_empty()
    }

    fn errors_until(self, end: u32) -> &'a [SyntaxError] {
        let before = |token| self.parse.errors.partition_point(|error| error.token < token);
        &self.parse.errors[before(self.entry().start)..before(end)]
    }

    /// The indices of its tokens.
    #[inline]
    pub fn tokens(self) -> Range<u32> {
        self.entry().start..self.entry().end
    }

    /// The kind of any token of the parse.
    #[inline]
    pub fn token_kind(self, token: u32) -> SyntaxKind {
        self.parse.tokens.all.get(token as usize).map_or(SyntaxKind::Eof, |token| token.kind)
    }

    /// The text of any token of the parse.
    #[inline]
    pub fn token_text(self, token: u32) -> &'a str {
        self.parse.tokens.text(token)
    }

    /// The kind of its first token.
    #[inline]
    pub fn first_kind(self) -> SyntaxKind {
        self.token_kind(self.entry().start)
    }

    /// The text of its first token, which it must have.
    #[inline]
    pub fn first_text(self) -> &'a str {
        self.token_text(self.entry().start)
    }

    /// The nodes directly under it.
    #[inline]
    pub fn children(self) -> Children<'a> {
        let next = self.index + 1;
        Children { parse: self.parse, next, end: next + self.entry().descendants }
    }

    /// Its first child of a kind.
    #[inline]
    pub fn child(self, kind: SyntaxKind) -> Option<Node<'a>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Hashes its tokens before `end` and their structure, but not their place or their layout.
    pub fn hash_until(self, end: u32, hasher: &mut impl Hasher) {
        for token in self.entry().start..end {
            hasher.write(self.token_text(token).as_bytes());
        }
        for error in self.errors_until(end) {
            hasher.write_u32(error.token - self.entry().start);
        }
        // Recovery reads indentation, so equal tokens can be broken in different ways.
        let subtree =
            &self.parse.entries[self.index as usize..][..=self.entry().descendants as usize];
        for entry in subtree.iter().take_while(|entry| entry.start <= end) {
            if entry.broken {
                hasher.write_u32(entry.start - self.entry().start);
            }
        }
    }
}

/// The children of a [`Node`], in order.
#[derive(Clone)]
pub struct Children<'a> {
    parse: &'a Parse,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let node =
            (self.next < self.end).then_some(Node { parse: self.parse, index: self.next })?;
        self.next += node.entry().descendants + 1;
        Some(node)
    }
}
