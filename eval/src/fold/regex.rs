//! `!match` and `!instances` take POSIX extended expressions over bytes, with back-references.
//!
//! They are translated for the regex engine, in which each byte is the character of that number.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;

use crate::machine::Machine;
use crate::store::{Str, Value};

/// The highest count of a repetition.
const MAX_COUNT: u32 = 255;

pub(crate) struct Regex(fancy_regex::Regex);

impl Regex {
    /// Nothing, if the search backtracks too much.
    pub(super) fn is_match(&self, bytes: &[u8]) -> Option<bool> {
        let text: Cow<str> = match bytes.is_ascii() {
            true => String::from_utf8_lossy(bytes),
            false => bytes.iter().map(|&byte| char::from(byte)).collect(),
        };
        self.0.is_match(&*text).ok()
    }
}

impl Machine<'_> {
    pub(super) fn matches(&mut self, text: Value, pattern: Value) -> Option<Value> {
        let (text, pattern) = (self.store.as_str(text)?, self.store.as_str(pattern)?);
        let Some(regex) = self.regex(pattern) else { return Some(Value::ERROR) };
        regex.is_match(self.store.bytes(text)).map(Value::bit)
    }

    /// Reports a pattern that is not valid.
    pub(super) fn regex(&mut self, pattern: Str) -> Option<Arc<Regex>> {
        let compiled = self.cache.regexes.entry(pattern).or_insert_with(|| {
            let compiled = fancy_regex::Regex::new(&translate(self.store.bytes(pattern))?);
            compiled
                .map(|regex| Arc::new(Regex(regex)))
                .map_err(|_| "its brackets or counts are not valid".into())
        });
        let compiled = compiled.clone();
        let fail = |reason| {
            let pattern = self.store.text(pattern).into_owned();
            self.fail(format!("`{pattern}` is not a POSIX regular expression: {reason}"))
        };
        compiled.map_err(fail).ok()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Previous {
    /// The start of the pattern, or a `|`.
    Nothing,
    Open,
    Atom,
    /// `^`, or a repetition.
    Unrepeatable,
}

fn translate(mut pattern: &[u8]) -> Result<String, String> {
    let mut out = String::from("(?s)");
    let mut previous = Previous::Nothing;
    while let Some(&byte) = pattern.split_off_first() {
        let is_count = byte == b'{' && pattern.first().is_some_and(u8::is_ascii_digit);
        let mut next = Previous::Atom;
        match byte {
            _ if is_count || matches!(byte, b'*' | b'+' | b'?') => {
                if previous != Previous::Atom {
                    return Err(format!("`{}` has nothing to repeat", char::from(byte)));
                }
                out.push(byte.into());
                if is_count {
                    counts(&mut pattern, &mut out)?;
                }
                next = Previous::Unrepeatable;
            }
            b'|' | b')'
                if previous == Previous::Nothing || byte == b'|' && previous == Previous::Open =>
            {
                return Err("an alternative is empty".into());
            }
            b'|' | b'(' | b')' | b'^' | b'$' | b'.' => {
                out.push(byte.into());
                next = match byte {
                    b'|' => Previous::Nothing,
                    b'(' => Previous::Open,
                    b'^' => Previous::Unrepeatable,
                    _ => Previous::Atom,
                };
            }
            b'[' => bracket(&mut pattern, &mut out)?,
            b'\\' => match *pattern.split_off_first().ok_or("it ends in a backslash")? {
                group @ b'1'..=b'9' => out.extend(["(?:\\", &char::from(group).to_string(), ")"]),
                escaped => literal(escaped, &mut out),
            },
            _ => literal(byte, &mut out),
        }
        previous = next;
    }
    if previous == Previous::Nothing { Err("an alternative is empty".into()) } else { Ok(out) }
}

/// What follows the `{` of a repetition.
fn counts(pattern: &mut &[u8], out: &mut String) -> Result<(), String> {
    let end = memchr::memchr(b'}', pattern).ok_or("a `{` is not closed")?;
    let text = String::from_utf8_lossy(&pattern[..end]).into_owned();
    let (least, most) = text.split_once(',').unwrap_or((&text, &text));
    let count = |text: &str| text.parse().ok().filter(|&count: &u32| count <= MAX_COUNT);
    let most = if most.is_empty() { Some(MAX_COUNT) } else { count(most) };
    if count(least).zip(most).is_none_or(|(least, most)| least > most) {
        return Err(format!("the counts of a repetition go up, from 0 to {MAX_COUNT}"));
    }
    out.extend([&text, "}"]);
    *pattern = &pattern[end + 1..];
    Ok(())
}

/// What follows a `[`. A backslash is itself here, and so is a `]` that comes first.
fn bracket(pattern: &mut &[u8], out: &mut String) -> Result<(), String> {
    for (boundary, translation) in [(b"[:<:]]", r"\b(?=\w)"), (b"[:>:]]", r"\b(?!\w)")] {
        if let Some(rest) = pattern.strip_prefix(boundary) {
            *pattern = rest;
            out.push_str(translation);
            return Ok(());
        }
    }
    out.push('[');
    if let Some(rest) = pattern.strip_prefix(b"^") {
        *pattern = rest;
        out.push('^');
    }
    let start = out.len();
    loop {
        let is_first = out.len() == start;
        let length = match **pattern {
            [] => return Err("a `[` is not closed".into()),
            [b']', ..] if !is_first => {
                pattern.split_off_first();
                out.push(']');
                return Ok(());
            }
            [b'[', b':', ..] => {
                let end = memchr::memmem::find(pattern, b":]").ok_or("a `[:` is not closed")? + 2;
                out.extend(pattern[..end].iter().map(|&byte| char::from(byte)));
                end
            }
            [b'[', b'.' | b'=', byte, b'.' | b'=', b']', ..] => {
                literal(byte, out);
                5
            }
            [b'[', b'.' | b'=', ..] => {
                return Err("only single characters may stand in `[. .]`".into());
            }
            [b'-', next, b'-', after, ..] if !is_first && next != b']' && after != b']' => {
                return Err("a range starts where another ends".into());
            }
            [b'-', next, ..] if !is_first && next != b']' => {
                out.push('-');
                1
            }
            [byte, ..] => {
                literal(byte, out);
                1
            }
        };
        *pattern = &pattern[length..];
    }
}

fn literal(byte: u8, out: &mut String) {
    let _ = write!(out, r"\x{byte:02x}");
}
