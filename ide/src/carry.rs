//! Carries a range from one version of a text to another.
//!
//! It compares the two texts and needs no log of edits, so it also serves clients that send whole
//! documents and files that change on disk.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use tablegen_syntax::{TextRange, TextSize};

use crate::text::Text;

/// After this, the comparison settles for coarser changes, which is less useful but still right.
const COMPARISON_TIME: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carried {
    /// The same words are here now.
    Intact(TextRange),
    /// The words were edited, and this is where.
    Edited(TextSize),
}

/// Finds what became of `range` of the text `from` in the text `to`.
pub fn carry(range: TextRange, from: &Text, to: &Text) -> Carried {
    if from == to {
        return Carried::Intact(range);
    }
    let (from, to) = (from.as_str(), to.as_str());
    let deadline = Instant::now() + COMPARISON_TIME;
    let (start, end) = (usize::from(range.start()), usize::from(range.end()));
    // A change that only borders on a word leaves it alone, but a cursor there may be on either.
    let margin = usize::from(range.is_empty());
    let is_before = |old: &Range<usize>| old.end + margin <= start;
    let is_after = |old: &Range<usize>| end + margin <= old.start;

    let mut moved = start;
    for change in changes((from, 0..from.len()), (to, 0..to.len()), lines, deadline) {
        let parts = match change {
            (old, new) if is_before(&old) || is_after(&old) => vec![(old, new)],
            (old, new) => changes((from, old), (to, new), words, deadline),
        };
        for (old, new) in parts.into_iter().take_while(|(old, _)| !is_after(old)) {
            if !is_before(&old) {
                return Carried::Edited(TextSize::new(new.start as u32));
            }
            moved = start - old.end + new.end;
        }
    }
    Carried::Intact(TextRange::at(TextSize::new(moved as u32), range.len()))
}

/// Compares parts of two texts. Returns what was replaced, each with what replaced it, in order.
fn changes(
    (from, mut old): (&str, Range<usize>),
    (to, mut new): (&str, Range<usize>),
    split: fn(&str) -> Vec<&[u8]>,
    deadline: Instant,
) -> Vec<(Range<usize>, Range<usize>)> {
    let (old_pieces, new_pieces) = (split(&from[old.clone()]), split(&to[new.clone()]));
    let operations =
        capture_diff_slices_deadline(Algorithm::Myers, &old_pieces, &new_pieces, Some(deadline));
    let length = |pieces: &[&[u8]]| pieces.iter().map(|piece| piece.len()).sum::<usize>();
    (old.end, new.end) = (old.start, new.start);
    let mut changes = Vec::new();
    for operation in operations {
        old = old.end..old.end + length(&old_pieces[operation.old_range()]);
        new = new.end..new.end + length(&new_pieces[operation.new_range()]);
        if operation.tag() != DiffTag::Equal {
            changes.push((old.clone(), new.clone()));
        }
    }
    changes
}

fn lines(text: &str) -> Vec<&[u8]> {
    text.split_inclusive('\n').map(str::as_bytes).collect()
}

/// Whole words, and each other character alone.
fn words(text: &str) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    text.as_bytes().chunk_by(|left, right| is_word(left) && is_word(right)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Carries `Name` and marks the result in `to`: `[intact]`, or `!` for edited.
    fn check(from: &str, to: &str) -> String {
        let start = TextSize::new(from.find("Name").unwrap() as u32);
        let mut marked = to.to_owned();
        match carry(TextRange::at(start, 4.into()), &Text::new(from), &Text::new(to)) {
            Carried::Intact(range) => {
                marked.insert(range.end().into(), ']');
                marked.insert(range.start().into(), '[');
            }
            Carried::Edited(offset) => marked.insert(offset.into(), '!'),
        }
        marked
    }

    #[test]
    fn a_name_between_two_edits_moves() {
        assert_eq!(check("a\ndef Name;\nb", "é\n\ndef Name;\nc"), "é\n\ndef [Name];\nc");
    }

    #[test]
    fn a_similar_line_above_is_not_mistaken_for_it() {
        assert_eq!(check("def Name;\n", "def Nam;\ndef Name;\n"), "def Nam;\ndef [Name];\n");
    }

    #[test]
    fn an_edit_elsewhere_on_its_line_leaves_it_intact() {
        assert_eq!(check("def A : Name;", "def Abc : Name;"), "def Abc : [Name];");
        assert_eq!(check("def A : Name<1>;", "def B : Name<22>;"), "def B : [Name]<22>;");
        assert_eq!(check("def Name : A;", "def Name : Abc;"), "def [Name] : Abc;");
        assert_eq!(check("x\nName;\n", "x\ny\nName;\n"), "x\ny\n[Name];\n");
    }

    #[test]
    fn a_longer_or_deleted_name_is_edited() {
        assert_eq!(check("def Name;", "def Names;"), "def !Names;");
        assert_eq!(check("def Name;", "def MyName;"), "def !MyName;");
        assert_eq!(check("a\ndef Name;\nb\n", "a\nb\n"), "a\n!b\n");
    }
}
