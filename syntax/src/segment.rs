//! A stretch of tokens with no directive or include in it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use crate::directive::{Directive, Include};
use crate::{Parse, SyntaxKind, TextRange, lexer, text_range};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: SyntaxKind,
    pub(crate) range: TextRange,
}

#[derive(Debug)]
pub(crate) enum Boundary {
    Eof,
    Directive(Directive),
    Include(Include),
}

/// The tokens from some offset up to the next directive or include.
#[derive(Debug)]
pub struct Segment {
    /// Tells segments apart without keeping them alive.
    pub(crate) id: u64,
    pub(crate) text: Arc<str>,
    pub(crate) tokens: Arc<[Token]>,
    pub(crate) boundary: Boundary,
    /// Braces that it closes and did not open, and braces that it leaves open.
    braces: (u32, u32),
    has_suspect_code: bool,
    /// The same stretch, with those blocks taken as unclosed.
    pub(crate) wary: OnceLock<Arc<Segment>>,
    /// The latest parse that starts here.
    pub(crate) parse: Mutex<Option<Arc<Parse>>>,
}

impl Segment {
    pub(crate) fn lex(text: &Arc<str>, start: usize) -> Segment {
        Segment::lex_with(text, start, false)
    }

    /// If `is_wary`, a suspect code block counts as unclosed.
    pub(crate) fn lex_with(text: &Arc<str>, start: usize, is_wary: bool) -> Segment {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let mut tokens: Vec<Token> = Vec::new();
        let (mut closed, mut open) = (0, 0);
        let mut at = start;
        let mut has_suspect_code = false;
        let boundary = loop {
            let (mut kind, mut end) = lexer::token(text, at);
            match kind {
                SyntaxKind::Eof => break Boundary::Eof,
                SyntaxKind::Hash => {
                    let gap = tokens.last().map_or(start, |token| token.range.end().into());
                    if let Some(directive) = Directive::at(text, at)
                        && starts_line(text, gap, at)
                    {
                        break Boundary::Directive(directive);
                    }
                }
                SyntaxKind::IncludeKw => {
                    if let Some(include) = Include::after_keyword(text, end) {
                        break Boundary::Include(include);
                    }
                }
                SyntaxKind::CodeBlock => match lexer::suspect_code_end(text, at, end) {
                    Some(early) if is_wary => (kind, end) = (SyntaxKind::Invalid, early),
                    early => has_suspect_code |= early.is_some(),
                },
                SyntaxKind::LBrace => open += 1,
                SyntaxKind::RBrace if open > 0 => open -= 1,
                SyntaxKind::RBrace => closed += 1,
                _ => {}
            }
            if !kind.is_trivia() {
                tokens.push(Token { kind, range: text_range(at, end) });
            }
            at = end;
        };

        Segment {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            text: text.clone(),
            tokens: tokens.into(),
            boundary,
            braces: (closed, open),
            has_suspect_code,
            wary: OnceLock::new(),
            parse: Mutex::default(),
        }
    }

    /// Whether a code block in it looks as if it had lost its `}]` and run on to that of the
    /// next. That is valid text, so only errors elsewhere can tell.
    pub fn has_suspect_code(&self) -> bool {
        self.has_suspect_code
    }

    /// How many braces are open after this segment, given how many were open before it.
    pub fn depth_after(&self, depth: u32) -> u32 {
        depth.saturating_sub(self.braces.0) + self.braces.1
    }

    /// Whether a statement ends between this segment and the next, if no brace is open there.
    pub fn ends_statement(&self, next: &Segment) -> bool {
        let last = self.tokens.last().map(|token| token.kind);
        matches!(last, Some(SyntaxKind::Semicolon | SyntaxKind::RBrace))
            && next.tokens.first().is_some_and(|token| token.kind.starts_statement())
    }
}

/// Whether the trivia from `at` to `end` holds the start of a line, outside any comment.
fn starts_line(text: &str, mut at: usize, end: usize) -> bool {
    let mut found = at == 0;
    while at < end && !found {
        let (kind, next) = lexer::token(text, at);
        found = kind == SyntaxKind::Whitespace && text[at..next].contains(['\n', '\r']);
        at = next;
    }
    found
}
