//! Cuts one token from a text.

use memchr::{memchr, memchr2};

use crate::SyntaxKind::{self, *};
use crate::literal;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

const IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};

/// The kind and the end of the token that starts at `start`. Directives are the caller's business.
#[inline(always)]
pub(crate) fn token(text: &str, start: usize) -> (SyntaxKind, usize) {
    let bytes = text.as_bytes();
    let Some(&first) = bytes.get(start) else { return (Eof, start) };
    let next = start + 1;
    let second = || bytes.get(next).copied().unwrap_or(0);
    let mark = match first {
        b' ' | b'\t' | b'\n' | b'\r' => {
            let blank = |byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r');
            return (Whitespace, skip(bytes, next, blank));
        }
        b'A'..=b'Z' | b'_' => return (Ident, word_end(bytes, next)),
        b'a'..=b'z' => {
            let end = word_end(bytes, next);
            return (SyntaxKind::from_spelling(&text[start..end]).unwrap_or(Ident), end);
        }
        b'0'..=b'9' => return number_or_name(text, start),
        b'+' | b'-' if second().is_ascii_digit() => {
            return number(text, start, skip(bytes, next, |byte| byte.is_ascii_digit()));
        }
        b'"' => return quoted(bytes, start),
        b'/' if second() == b'/' => return (Comment, line_end(bytes, start)),
        b'/' if second() == b'*' => {
            // The rest of the file stays in play while a comment is being typed.
            let unclosed = || (Invalid, line_end(bytes, start));
            return comment_end(bytes, start).map_or_else(unclosed, |end| (Comment, end));
        }
        b'[' if second() == b'{' => return code_block(text, start),
        b'$' if starts_name(second()) => return (VarName, word_end(bytes, next)),
        b'!' if second().is_ascii_alphabetic() => {
            return (Bang, skip(bytes, next, |byte| byte.is_ascii_alphabetic()));
        }
        b'.' if bytes[start..].starts_with(b"...") => return (Ellipsis, start + 3),
        b'.' if second() == b'.' => return (Invalid, start + 2),
        b'.' => Dot,
        b'-' => Minus,
        b'+' => Plus,
        b'[' => LBracket,
        b']' => RBracket,
        b'{' => LBrace,
        b'}' => RBrace,
        b'(' => LParen,
        b')' => RParen,
        b'<' => Less,
        b'>' => Greater,
        b':' => Colon,
        b';' => Semicolon,
        b',' => Comma,
        b'=' => Equals,
        b'?' => Question,
        b'#' => Hash,
        _ if start == 0 && text.starts_with(BYTE_ORDER_MARK) => {
            return (Whitespace, BYTE_ORDER_MARK.len());
        }
        _ => return (Invalid, skip(bytes, next, |byte| !byte.is_ascii())),
    };
    (mark, next)
}

/// What is wrong with the text of an [`Invalid`] token.
pub(crate) fn complaint(token: &str) -> String {
    match token.as_bytes() {
        [b'"', ..] => match literal::unknown_escape(token) {
            Some(escape) => format!(
                r#"unknown escape `\{escape}` in this string; the escapes are \\ \' \" \t and \n"#
            ),
            None => "this string has no closing `\"` on its line".into(),
        },
        [b'[', ..] => "this code block has no closing `}]`".into(),
        [b'/', b'*', ..] => "this comment has no closing `*/`".into(),
        [b'$'] => "expected a name after `$`".into(),
        [b'!'] => "expected the name of an operator after `!`".into(),
        [b'.', b'.'] => "a range is written with three dots, `...`".into(),
        [b'0'..=b'9' | b'+' | b'-', ..] => "this number does not fit in 64 bits".into(),
        _ => format!("unexpected character `{}`", token.escape_debug()),
    }
}

#[inline(always)]
pub(crate) fn skip(bytes: &[u8], mut at: usize, keep: impl Fn(u8) -> bool) -> usize {
    while at < bytes.len() && keep(bytes[at]) {
        at += 1;
    }
    at
}

pub(crate) fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

#[inline(always)]
pub(crate) fn word_end(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, |byte| IS_WORD[byte as usize])
}

pub(crate) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// The number of blanks that start the line around `offset`, and whether only they precede it.
pub(crate) fn indentation(text: &str, offset: usize) -> (usize, bool) {
    let bytes = text.as_bytes();
    // Looking back all the way would take quadratic time on one endless line.
    let from = offset.saturating_sub(512);
    let line =
        memchr::memrchr(b'\n', &bytes[from..offset]).map_or(from, |newline| from + newline + 1);
    let first = skip(bytes, line, |byte| matches!(byte, b' ' | b'\t'));
    (first - line, first == offset)
}

/// Block comments nest.
fn comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start + 2, 1);
    while depth > 0 {
        at += memchr2(b'*', b'/', &bytes[at..])?;
        match bytes.get(at..at + 2)? {
            b"*/" => (at, depth) = (at + 2, depth - 1),
            b"/*" => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// A name may start with digits, as `8bit` does, unless what follows them looks like a radix.
fn number_or_name(text: &str, start: usize) -> (SyntaxKind, usize) {
    let bytes = text.as_bytes();
    let digits = skip(bytes, start, |byte| byte.is_ascii_digit());
    let radix_digit: fn(u8) -> bool = match bytes[digits..] {
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => |byte| byte.is_ascii_hexdigit(),
        [b'b', b'0' | b'1', ..] => |byte| matches!(byte, b'0' | b'1'),
        [letter, ..] if starts_name(letter) => return (Ident, word_end(bytes, digits)),
        _ => return number(text, start, digits),
    };
    let has_radix = &bytes[start..digits] == b"0";
    number(text, start, if has_radix { skip(bytes, digits + 1, radix_digit) } else { digits })
}

fn number(text: &str, start: usize, end: usize) -> (SyntaxKind, usize) {
    let fits = end - start < 16 || literal::integer(&text[start..end]).is_some();
    (if fits { Integer } else { Invalid }, end)
}

fn quoted(bytes: &[u8], start: usize) -> (SyntaxKind, usize) {
    let (mut kind, mut at) = (Quoted, start + 1);
    loop {
        at = skip(bytes, at, |byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
        match bytes[at..] {
            [b'"', ..] => return (kind, at + 1),
            [b'\\', escape, ..] if literal::unescape(escape).is_some() => at += 2,
            [b'\\', ..] => (kind, at) = (Invalid, at + 1),
            _ => return (Invalid, at),
        }
    }
}

fn code_block(text: &str, start: usize) -> (SyntaxKind, usize) {
    let bytes = text.as_bytes();
    // LLVM passes over the character after a `}`, so `}}]` does not end the block.
    let mut at = start + 2;
    while let Some(length) = bytes.get(at..).and_then(|rest| memchr(b'}', rest)) {
        at += length + 2;
        if bytes.get(at - 1) == Some(&b']') {
            return (CodeBlock, at);
        }
    }
    (Invalid, unclosed_code_end(text, start))
}

/// Where a code block would end if it had no `}]`, provided that it looks so: a block that
/// lost its end runs on through the start of the next.
pub(crate) fn suspect_code_end(text: &str, start: usize, end: usize) -> Option<usize> {
    let inner = start + 2 + memchr::memmem::rfind(&text.as_bytes()[start + 2..end], b"[{")?;
    Some(unclosed_code_end(text, start)).filter(|&end| end < inner)
}

/// An unclosed block takes the lines that are indented under its own.
fn unclosed_code_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let (indent, _) = indentation(text, start);
    let mut end = start;
    while let Some(length) = memchr(b'\n', &bytes[end..]) {
        let line = end + length + 1;
        end = skip(bytes, line, |byte| matches!(byte, b' ' | b'\t'));
        if end - line <= indent && !matches!(bytes.get(end), Some(b'\n' | b'\r')) {
            return line - 1;
        }
    }
    bytes.len()
}
