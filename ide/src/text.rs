//! One version of a file's text, and the conversion between offsets and lines.

use std::sync::{Arc, OnceLock};

use tablegen_syntax::{Source, TextRange, TextSize};

/// One version of a file. Its parses and its line table are made on first use.
pub struct Text {
    source: Arc<Source>,
    line_starts: OnceLock<Vec<u32>>,
}

/// A line and a column, both counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The code units in which a column is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Text {
    pub fn new(text: &str) -> Arc<Text> {
        Arc::new(Text { source: Arc::new(Source::new(text.into())), line_starts: OnceLock::new() })
    }

    pub fn as_str(&self) -> &str {
        self.source.text()
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn position(&self, offset: TextSize, encoding: Encoding) -> Position {
        let offset = self.as_str().floor_char_boundary(offset.into());
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start as usize <= offset) - 1;
        let before = &self.as_str()[starts[line] as usize..offset];
        let column = match encoding {
            Encoding::Utf16 if !before.is_ascii() => before.encode_utf16().count(),
            _ => before.len(),
        };
        Position { line: line as u32, column: column as u32 }
    }

    /// The last character boundary that is not after `position`, and not past the end of its line.
    pub fn offset(&self, position: Position, encoding: Encoding) -> TextSize {
        let range = self.line(position.line);
        let line = &self.as_str()[range];
        let column = position.column as usize;
        let length = match encoding {
            Encoding::Utf16 if !line.is_ascii() => {
                let mut units = 0;
                let mut characters = line.char_indices();
                let beyond = characters.find(|(_, character)| {
                    units += character.len_utf16();
                    units > column
                });
                beyond.map_or(line.len(), |(index, _)| index)
            }
            _ => line.floor_char_boundary(column),
        };
        range.start() + TextSize::new(length as u32)
    }

    /// A line without its ending. Lines after the last are empty, at the end of the text.
    pub fn line(&self, line: u32) -> TextRange {
        let text = self.as_str();
        let starts = self.line_starts();
        let start_of = |line: usize| starts.get(line).map_or(text.len(), |&start| start as usize);
        let start = start_of(line as usize);
        let content = text[start..start_of(line as usize + 1)].trim_end_matches(['\r', '\n']);
        TextRange::at(TextSize::new(start as u32), TextSize::of(content))
    }

    /// Editors end a line at a lone CR too, and an edit would land elsewhere if we did not.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.as_str().as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&end| !bytes[end..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        std::ptr::eq(self, other) || self.as_str() == other.as_str()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offset(text: &str, line: u32, column: u32, encoding: Encoding) -> u32 {
        Text::new(text).offset(Position { line, column }, encoding).into()
    }

    #[test]
    fn every_line_ending_counts_once() {
        let text = Text::new("a\nb\r\nc\rd");
        let lines: Vec<_> = (0..5).map(|line| &text.as_str()[text.line(line)]).collect();
        assert_eq!(lines, ["a", "b", "c", "d", ""]);
    }

    #[test]
    fn columns_follow_the_encoding() {
        let text = Text::new("\né😀x");
        for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3)] {
            let position = Position { line: 1, column };
            assert_eq!(text.position(7.into(), encoding), position);
            assert_eq!(text.offset(position, encoding), 7.into());
        }
    }

    #[test]
    fn impossible_positions_fall_back_to_possible_ones() {
        assert_eq!(offset("ab\r\ncd", 0, 9, Encoding::Utf16), 2);
        assert_eq!(offset("ab\ncd", u32::MAX, u32::MAX, Encoding::Utf16), 5);
        assert_eq!(offset("a😀", 0, 2, Encoding::Utf16), 1);
        assert_eq!(offset("a😀", 0, 3, Encoding::Utf8), 1);
    }
}
