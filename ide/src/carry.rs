//! Carries a range from one version of a text to another.
//!
//! It compares the two texts and needs no log of edits, so it also serves clients that send whole
//! documents and files that change on disk.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};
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
    let (start, end) = (usize::from(range.start()), usize::from(range.end()));
    let mut moved = start;
    for (old, new) in changes(from.as_str(), to.as_str()) {
        // Changes are whole words, so one that only touches a word leaves it alone. A cursor at
        // the edge of a change, though, may be on the word that changed.
        let margin = usize::from(range.is_empty());
        if end + margin <= old.start {
            break;
        } else if old.end + margin <= start {
            moved = start - old.end + new.end;
        } else {
            return Carried::Edited(TextSize::new(new.start as u32));
        }
    }
    Carried::Intact(TextRange::at(TextSize::new(moved as u32), range.len()))
}

/// The parts of `from` that were replaced, each with the part of `to` that replaced it, in order.
fn changes(from: &str, to: &str) -> Vec<(Range<usize>, Range<usize>)> {
    let old_lines: Vec<&str> = from.split_inclusive('\n').collect();
    let new_lines: Vec<&str> = to.split_inclusive('\n').collect();
    let deadline = Some(Instant::now() + COMPARISON_TIME);
    let operations =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old_lines, &new_lines, deadline);

    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let (mut old, mut new) = (0..0, 0..0);
    let mut changes = Vec::new();
    for operation in operations {
        old = old.end..old.end + length(&old_lines[operation.old_range()]);
        new = new.end..new.end + length(&new_lines[operation.new_range()]);
        if operation.tag() != DiffTag::Equal {
            let (before, after) = common_words(&from[old.clone()], &to[new.clone()]);
            changes
                .push((old.start + before..old.end - after, new.start + before..new.end - after));
        }
    }
    changes
}

/// The lengths of what two texts share at their start and at their end, in whole words.
fn common_words(old: &str, new: &str) -> (usize, usize) {
    fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        let (mut length, mut whole) = (0, 0);
        for (character, _) in old.zip(new).take_while(|(old, new)| old == new) {
            length += character.len_utf8();
            if !character.is_ascii_alphanumeric() && character != '_' {
                whole = length;
            }
        }
        whole
    }
    let before = shared(old.chars(), new.chars());
    (before, shared(old[before..].chars().rev(), new[before..].chars().rev()))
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
