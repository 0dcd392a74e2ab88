//! The machinery under the grammar: a token cursor, node markers and error handling.
//!
//! After an error the parser has *failed*: it sees only the end of input, so every production
//! unwinds without consuming anything or reporting more. The loop over items then calls
//! [`Parser::recover`]. That is what keeps one mistake to one error.

use std::cell::OnceCell;

use foldhash::HashMap;

use crate::SyntaxKind::{self, *};
use crate::lexer;
use crate::parse::{Entry, SyntaxError, Tokens};

/// How deep values, types and statements may nest.
const MAX_NESTING: u32 = 1000;
/// How many tokens ahead to look for the end of a code block that has no start.
const MAX_STRAY_CODE: usize = 2000;

pub(crate) struct Parser<'a> {
    tokens: &'a Tokens,
    position: u32,
    current: SyntaxKind,
    failed: bool,
    depth: u32,
    /// Whether the nesting limit was reported in the current outermost statement.
    too_deep: bool,
    entries: Vec<Entry>,
    errors: Vec<SyntaxError>,
    has_unclosed_brace: bool,
    /// Braces that were passed over after errors. Each excuses one `}` too many.
    skipped_openers: u32,
    suspects: OnceCell<HashMap<u32, Option<u32>>>,
}

/// The place where a node starts.
#[derive(Clone, Copy)]
pub(crate) struct Marker {
    entry: usize,
    pub(crate) token: u32,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(tokens: &'a Tokens) -> Parser<'a> {
        let open = tokens.all.iter().fold(0_u32, |open, token| match token.kind {
            LBrace => open + 1,
            RBrace => open.saturating_sub(1),
            _ => open,
        });
        Parser {
            tokens,
            position: 0,
            current: tokens.all.first().map_or(Eof, |token| token.kind),
            failed: false,
            depth: 0,
            too_deep: false,
            entries: Vec::with_capacity(tokens.all.len() * 3 / 4),
            errors: Vec::new(),
            has_unclosed_brace: open > 0,
            skipped_openers: 0,
            suspects: OnceCell::new(),
        }
    }

    pub(crate) fn finish(mut self) -> (Box<[Entry]>, Vec<SyntaxError>) {
        self.errors.sort_by_key(|error| error.token);
        // A copy, since an allocator need not give back what shrinking would free.
        (self.entries[..].into(), self.errors)
    }

    #[inline]
    pub(crate) fn current(&self) -> SyntaxKind {
        self.current
    }

    #[inline]
    pub(crate) fn at(&self, kind: SyntaxKind) -> bool {
        self.current == kind
    }

    #[inline]
    pub(crate) fn nth(&self, ahead: u32) -> SyntaxKind {
        self.tokens.all.get((self.position + ahead) as usize).map_or(Eof, |token| token.kind)
    }

    pub(crate) fn text(&self) -> &'a str {
        self.tokens.text(self.position)
    }

    #[inline]
    pub(crate) fn bump(&mut self) {
        debug_assert!(self.current != Eof);
        self.position += 1;
        self.current = self.nth(0);
    }

    #[inline]
    pub(crate) fn eat(&mut self, kind: SyntaxKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    #[inline]
    pub(crate) fn expect(&mut self, kind: SyntaxKind) {
        if !self.eat(kind) {
            self.expected(&format!("`{}`", kind.spelling().unwrap_or_default()));
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Marker {
        Marker { entry: self.entries.len(), token: self.position }
    }

    /// Makes a node of what `contents` consumes.
    #[inline]
    pub(crate) fn node(&mut self, kind: SyntaxKind, contents: impl FnOnce(&mut Self)) {
        self.wrap(self.mark(), kind, contents);
    }

    /// Makes a node of all since `marker` and of what `rest` consumes.
    #[inline]
    pub(crate) fn wrap(&mut self, marker: Marker, kind: SyntaxKind, rest: impl FnOnce(&mut Self)) {
        let start = marker.token;
        let entry = Entry { kind, broken: false, start, end: start, descendants: 0 };
        self.entries.insert(marker.entry, entry);
        rest(self);
        let descendants = (self.entries.len() - marker.entry - 1) as u32;
        self.entries[marker.entry] =
            Entry { broken: self.failed, end: self.position, descendants, ..entry };
    }

    /// Runs a production that can contain itself.
    #[inline]
    pub(crate) fn nested(&mut self, production: impl FnOnce(&mut Self)) {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            if !self.too_deep {
                self.fail(format!("this is nested more than {MAX_NESTING} levels deep"));
            }
            (self.too_deep, self.failed, self.current) = (true, true, Eof);
        }
        if self.depth.is_multiple_of(16) {
            stacker::maybe_grow(256 << 10, 4 << 20, || production(self));
        } else {
            production(self);
        }
        self.depth -= 1;
        self.too_deep &= self.depth > 0;
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failed
    }

    /// Reports an error that does not disturb the parse.
    pub(crate) fn report(&mut self, error: SyntaxError) {
        if !self.failed && !self.too_deep {
            self.errors.push(error);
        }
    }

    /// Fails at the current token.
    #[cold]
    pub(crate) fn fail(&mut self, message: String) {
        let token = self.position.min(self.tokens.all.len() as u32 - 1);
        self.fail_with(SyntaxError { token, message, note: None });
    }

    fn fail_with(&mut self, error: SyntaxError) {
        self.report(error);
        (self.failed, self.current) = (true, Eof);
    }

    /// Fails because something should have followed the previous token.
    #[cold]
    pub(crate) fn expected(&mut self, what: &str) {
        match self.current {
            _ if self.failed => {}
            Eof => self.fail_with(SyntaxError {
                token: self.position - 1,
                message: format!("expected {what} after this"),
                note: Some((self.position, "the file ends here")),
            }),
            Invalid | IncludeKw => self.unexpected(what),
            // What is missing belongs at the end of the earlier line.
            _ if self.position > 0 && self.indentation(self.position).1 => {
                self.fail_with(SyntaxError {
                    token: self.position - 1,
                    message: format!("expected {what} after this"),
                    note: Some((self.position, "this comes next instead")),
                });
            }
            _ => self.unexpected(what),
        }
    }

    /// Fails because the current token is in the wrong place.
    #[cold]
    pub(crate) fn unexpected(&mut self, expected: &str) {
        let found = match self.current {
            Eof => return self.expected(expected),
            Invalid => return self.fail(lexer::complaint(self.text())),
            IncludeKw => return self.fail("expected a path in quotes after `include`".into()),
            Quoted => "a string".into(),
            CodeBlock => "a code block".into(),
            kind if kind.is_keyword() => format!("the keyword `{}`", self.text()),
            _ => format!("`{}`", self.text()),
        };
        self.fail(format!("expected {expected}, found {found}"));
    }

    /// After a failure, skips to a token where `resume` holds, outside the braces that it skips
    /// or that were opened since `item`; or past a `;`; or to the next statement. It returns
    /// whether `resume` ended the skipping.
    pub(crate) fn recover(&mut self, item: Marker, resume: impl Fn(&Self) -> bool) -> bool {
        if !self.failed {
            return true;
        }
        let mut open = self.open_since(item);
        (self.failed, self.current) = (false, self.nth(0));
        let marker = self.mark();
        if let Some(end) = (!self.too_deep).then(|| self.stray_code_end(item)).flatten() {
            (self.position, open) = (end, 0);
            self.current = self.nth(0);
        }
        let mut resumed = false;
        while !self.at(Eof) {
            if self.position > item.token {
                resumed = (open == 0 || self.is_outdented(item)) && resume(self);
                let closes_outer = self.at(RBrace)
                    && (open == 0 || self.is_outdented(item))
                    && (self.starts_line()
                        || !matches!(self.nth(1), Equals | Semicolon | Comma | RParen | Greater));
                let is_next = self.current.starts_outer_statement()
                    || self.current.starts_statement() && (open == 0 || self.is_outdented(item));
                if resumed || closes_outer || is_next && !self.is_misused_keyword() {
                    break;
                }
            }
            let skipped = self.current;
            self.bump();
            match skipped {
                LBrace => open += 1,
                RBrace => open = open.saturating_sub(1),
                Semicolon if open == 0 => break,
                _ => {}
            }
        }
        self.skipped_openers += open;
        if self.position > marker.token {
            self.wrap(marker, Skipped, |_| {});
        }
        resumed
    }

    /// Where a `}]` ends that has no `[{`, if one comes before the next item.
    fn stray_code_end(&self, item: Marker) -> Option<u32> {
        let tokens = &self.tokens.all;
        let indent = self.indentation(item.token).0;
        let mut open = self.open_since(item);
        for (index, pair) in
            (self.position..).zip(tokens[self.position as usize..].windows(2)).take(MAX_STRAY_CODE)
        {
            match pair[0].kind {
                RBrace if open == 0 && pair[1].kind == RBracket => return Some(index + 2),
                RBrace => open = open.checked_sub(1)?,
                LBrace => open += 1,
                kind if kind.starts_statement()
                    && index > item.token
                    && matches!(self.indentation(index), (own, true) if own <= indent) =>
                {
                    break;
                }
                _ => {}
            }
        }
        None
    }

    fn open_since(&self, item: Marker) -> u32 {
        let tokens = &self.tokens.all[item.token as usize..self.position as usize];
        tokens.iter().fold(0, |open, token| match token.kind {
            LBrace => open + 1,
            RBrace => open.saturating_sub(1),
            _ => open,
        })
    }

    /// Whether the current keyword is used like a name, as in `int class = 1;`.
    fn is_misused_keyword(&self) -> bool {
        matches!(self.nth(1), Equals | Semicolon | Comma | Greater | RParen | RBracket)
    }

    /// The indentation of a token's line, and whether the token starts it.
    pub(crate) fn indentation(&self, token: u32) -> (usize, bool) {
        let offset = self.tokens.all[token as usize].range.start();
        lexer::indentation(self.tokens.source(token), offset.into())
    }

    pub(crate) fn starts_line(&self) -> bool {
        !self.at(Eof) && self.indentation(self.position).1
    }

    /// Whether the current token starts a line that lies outside `owner`, to judge by indentation.
    pub(crate) fn is_outdented(&self, owner: Marker) -> bool {
        let own_brace = usize::from(self.at(RBrace));
        self.starts_line()
            && self.indentation(self.position).0 + own_brace <= self.indentation(owner.token).0
    }

    /// Passes over a `}` whose `{` was lost to an earlier error.
    pub(crate) fn eat_excused_closer(&mut self) -> bool {
        let is_excused = self.skipped_openers > 0 && self.eat(RBrace);
        self.skipped_openers -= u32::from(is_excused);
        is_excused
    }

    pub(crate) fn follows(&self, kind: SyntaxKind) -> bool {
        self.position > 0 && self.tokens.all[self.position as usize - 1].kind == kind
    }

    pub(crate) fn has_unclosed_brace(&self) -> bool {
        self.has_unclosed_brace
    }

    /// Whether the `{` at the cursor may be one that is never closed. Never true of valid input.
    pub(crate) fn is_suspect_brace(&self, owner: Marker) -> bool {
        if !self.has_unclosed_brace {
            return false;
        }
        match self.suspects.get_or_init(|| self.match_braces()).get(&self.position) {
            None => false,
            Some(None) => true,
            // It may have taken the `}` of an enclosing block.
            Some(&Some(closer)) => {
                let (indent, starts_line) = self.indentation(closer);
                starts_line && indent < self.indentation(owner.token).0
            }
        }
    }

    /// The `}` of each `{` from the first that has none.
    fn match_braces(&self) -> HashMap<u32, Option<u32>> {
        let mut closers = HashMap::default();
        let mut open = Vec::new();
        for (index, token) in (0..).zip(self.tokens.all.iter()) {
            match token.kind {
                LBrace => open.push(index),
                RBrace => closers.extend(open.pop().map(|opener| (opener, Some(index)))),
                _ => {}
            }
        }
        closers.retain(|opener, _| open.first().is_some_and(|first| opener > first));
        closers.extend(open.into_iter().map(|opener| (opener, None)));
        closers
    }

    /// Reports that the block which `opener` starts ends at the cursor, with no `}`.
    pub(crate) fn unclosed(&mut self, opener: u32) {
        // A string or code block that ran on may have swallowed the brace.
        let is_invalid = |token: u32| self.tokens.all[token as usize].kind == Invalid;
        if self.errors.last().is_some_and(|last| last.token > opener && is_invalid(last.token)) {
            return;
        }
        let note = match self.at(Eof) {
            true => (self.position, "the file ends here"),
            false => (self.position, "expected `}` before this"),
        };
        let message = "this `{` has no closing `}`".into();
        self.report(SyntaxError { token: opener, message, note: Some(note) });
    }
}
