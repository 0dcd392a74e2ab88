//! Random edits, many of which break the text.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

const KEYS: &[&str] =
    &["{", "}", "(", ")", "[", "]", "<", ">", "[{", "\"", ";", ",", "#", "?", "x", "/*", "\n"];

pub(crate) fn random(text: &str, rng: &mut Rng) -> String {
    static LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^ *[^/ \n].*\n").unwrap());
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^ *(def|defm|defvar|class)\b[^;{]*(;|\{[^{}]*\})\n").unwrap()
    });
    static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b[A-Z]\w*").unwrap());
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b\d\b").unwrap());
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[A-Za-z0-9_]+|\S").unwrap());

    let pattern = rng.choice([&LINE, &STATEMENT, &STATEMENT, &NAME, &NUMBER, &TOKEN]).unwrap();
    let places: Vec<Range<usize>> = pattern.find_iter(text).map(|found| found.range()).collect();
    let mut place = || rng.choice(&places).cloned().unwrap_or_default();
    let (here, there) = (place(), place());
    let (own, other) = (&text[here.clone()], &text[there.clone()]);
    let mut text = text.to_owned();
    match rng.u8(..7) {
        0 => text.replace_range(here, ""),
        1 => text.insert_str(here.start, own),
        2 => text.insert_str(here.start, other),
        3 => text.insert_str(here.end, rng.choice(KEYS).unwrap()),
        4 if here.end <= there.start => {
            text.replace_range(there, own);
            text.replace_range(here, other);
        }
        _ => text.replace_range(here, other),
    }
    text
}
