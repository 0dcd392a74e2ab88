//! The values that literal tokens spell.

/// The value of an integer token. A value of 2^63 or more wraps around, as in LLVM.
pub fn integer(token: &str) -> Option<i64> {
    let unsigned = match token.as_bytes() {
        [b'-', ..] => return token.parse().ok(),
        [b'0', b'x', ..] => u64::from_str_radix(&token[2..], 16),
        [b'0', b'b', ..] => u64::from_str_radix(&token[2..], 2),
        _ => token.parse(),
    };
    unsigned.ok().map(u64::cast_signed)
}

/// Appends the text of a string token, less its quotes and with its escapes undone.
pub fn push_string(token: &str, out: &mut Vec<u8>) {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    while let Some(at) = memchr::memchr(b'\\', rest) {
        out.extend_from_slice(&rest[..at]);
        out.extend(unescape(rest[at + 1]));
        rest = &rest[at + 2..];
    }
    out.extend_from_slice(rest);
}

pub(crate) fn unescape(byte: u8) -> Option<u8> {
    match byte {
        b'\\' | b'\'' | b'"' => Some(byte),
        b't' => Some(b'\t'),
        b'n' => Some(b'\n'),
        _ => None,
    }
}

pub(crate) fn unknown_escape(token: &str) -> Option<char> {
    let mut chars = token.chars();
    loop {
        chars.find(|&char| char == '\\')?;
        let escape = chars.next()?;
        if u8::try_from(escape).ok().and_then(unescape).is_none() {
            return Some(escape);
        }
    }
}
