//! Recognises directives and includes, the things that end a segment.

use crate::lexer::{self, line_end, skip, starts_name, word_end};
use crate::{SyntaxKind, TextRange, literal, text_range};

/// An `include "path"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Include {
    /// The path, with its escapes undone.
    pub path: String,
    /// The string token, quotes included.
    pub range: TextRange,
}

impl Include {
    /// Reads the path that follows an `include` keyword, which ends at `at`.
    pub(crate) fn after_keyword(text: &str, mut at: usize) -> Option<Include> {
        loop {
            let (kind, end) = lexer::token(text, at);
            if kind == SyntaxKind::Quoted {
                let mut path = Vec::new();
                literal::push_string(&text[at..end], &mut path);
                let path = String::from_utf8_lossy(&path).into_owned();
                return Some(Include { path, range: text_range(at, end) });
            }
            if !kind.is_trivia() {
                return None;
            }
            at = end;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Directive {
    pub(crate) word: Word,
    /// From the `#` to the end of the macro's name, and of any stray text after it.
    pub(crate) range: TextRange,
    pub(crate) name: Option<TextRange>,
    pub(crate) stray: Option<TextRange>,
}

impl Directive {
    /// Reads the directive at a `#` that starts a line. Any other `#` there is a paste.
    pub(crate) fn at(text: &str, start: usize) -> Option<Directive> {
        let bytes = text.as_bytes();
        let mut end = word_end(bytes, start + 1);
        let word = match &text[start + 1..end] {
            "define" => Word::Define,
            "ifdef" => Word::Ifdef,
            "ifndef" => Word::Ifndef,
            "else" => Word::Else,
            "endif" => Word::Endif,
            _ => return None,
        };
        if !matches!(
            bytes[end..],
            [] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..]
        ) {
            return None;
        }
        let mut name = None;
        let name_start = skip_blanks(bytes, end);
        if !matches!(word, Word::Else | Word::Endif)
            && bytes.get(name_start).copied().is_some_and(starts_name)
        {
            end = word_end(bytes, name_start);
            name = Some(text_range(name_start, end));
        }
        let rest = skip_blanks_and_comments(text, end);
        let stray = Some(text_range(rest, line_end(bytes, rest))).filter(|rest| !rest.is_empty());
        let range = text_range(start, stray.map_or(end, |stray| stray.end().into()));
        Some(Directive { word, range, name, stray })
    }

    /// The first directive on a line after the one that holds `at`. Inactive text need not lex:
    /// only comments that start a line are understood.
    pub(crate) fn next_while_inactive(text: &str, at: usize) -> Option<Directive> {
        let bytes = text.as_bytes();
        let mut at = skip_blanks_and_comments(text, at);
        loop {
            at = skip_blanks_and_comments(text, line_end(bytes, at) + 1);
            if *bytes.get(at)? == b'#'
                && let Some(directive) = Directive::at(text, at)
            {
                return Some(directive);
            }
        }
    }
}

fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, |byte| matches!(byte, b' ' | b'\t'))
}

fn skip_blanks_and_comments(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    loop {
        at = skip_blanks(bytes, at);
        match bytes.get(at).filter(|&&byte| byte == b'/').map(|_| lexer::token(text, at)) {
            Some((SyntaxKind::Comment, end)) => at = end,
            _ => return at,
        }
    }
}
