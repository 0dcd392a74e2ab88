//! Where a text spells a word, whatever it means there.

use memchr::memmem;
use tablegen_syntax::{Source, SyntaxKind, TextRange, TextSize};

/// Each place where `word` is not part of a longer one, in comments and strings too.
pub(super) fn of<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = TextRange> {
    let bytes = text.as_bytes();
    let is_in_word =
        |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    memmem::find_iter(bytes, word)
        .filter(move |&at| {
            !is_in_word(bytes[..at].last()) && !is_in_word(bytes.get(at + word.len()))
        })
        .map(move |at| TextRange::at(TextSize::new(at as u32), TextSize::of(word)))
}

pub(super) fn has_all(text: &str, words: &[String]) -> bool {
    words.iter().all(|word| of(text, word).next().is_some())
}

/// Each token of one of these kinds that is `word`, quotes aside, whatever the conditionals say.
pub(super) fn tokens(text: &str, word: &str, kinds: &[SyntaxKind]) -> Vec<TextRange> {
    if of(text, word).next().is_none() {
        return Vec::new();
    }
    let tree = Source::new(text.into()).tree(&[]);
    let tokens = tree.descendants_with_tokens().filter_map(|element| element.into_token());
    tokens
        .filter(|token| kinds.contains(&token.kind()) && token.text().trim_matches('"') == word)
        .map(|token| token.text_range())
        .collect()
}
