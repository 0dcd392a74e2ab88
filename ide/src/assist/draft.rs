//! A document's present text, with an analysis that may be of an older one.

use std::path::Path;

use tablegen_eval::{FileId, Location};
use tablegen_syntax::{TextRange, TextSize};

use super::{Documentation, tree};
use crate::analysis::Analysis;
use crate::explain::docs;
use crate::text::Text;

/// The two texts are a keystroke or two apart, so all that differs counts as one change. Unlike
/// [`carry`](crate::carry), that costs nothing for each offset.
pub struct Draft<'a> {
    pub(super) text: &'a Text,
    pub(super) analysis: &'a Analysis,
    /// Absent while a half-typed include keeps the file out of its root.
    pub(super) file: Option<FileId>,
    /// The change, in the analysed text and in the present one.
    old: TextRange,
    new: TextRange,
}

impl<'a> Draft<'a> {
    pub fn new(path: &Path, text: &'a Text, analysis: &'a Analysis) -> Draft<'a> {
        let file = analysis.file_at(path);
        let (old, new) = (file.map_or("", |file| file.text.as_str()), text.as_str());
        let is_same = |(old, new): &(u8, u8)| old == new;
        let start = old.bytes().zip(new.bytes()).take_while(is_same).count();
        let backwards = |text: &'a str| text.as_bytes()[start..].iter().rev().copied();
        let end = backwards(old).zip(backwards(new)).take_while(is_same).count();
        let change =
            |text: &str| TextRange::new((start as u32).into(), ((text.len() - end) as u32).into());
        Draft { text, analysis, file: file.map(|file| file.id), old: change(old), new: change(new) }
    }

    /// The regions of the present text that conditionals turn off.
    pub(super) fn inactive(&self) -> Vec<TextRange> {
        let regions = self.file.into_iter().flat_map(|file| tree::inactive(self.analysis, file));
        let now = |offset| shift(offset, self.old, self.new);
        regions.filter_map(|it| Some(TextRange::new(now(it.start())?, now(it.end())?))).collect()
    }

    /// Where an offset was in the analysed text, unless it is in the change.
    pub(super) fn analyzed(&self, offset: TextSize) -> Option<TextSize> {
        shift(offset, self.new, self.old)
    }

    /// The same, with the start of the change for what is in it.
    pub(super) fn analyzed_near(&self, offset: TextSize) -> TextSize {
        self.analyzed(offset).unwrap_or(self.old.start())
    }

    pub(super) fn comment(&self, name: Option<Location>) -> Option<Documentation> {
        docs::comment(self.analysis, name?).map(Documentation::Comment)
    }
}

fn shift(offset: TextSize, from: TextRange, to: TextRange) -> Option<TextSize> {
    match offset <= from.start() {
        true => Some(offset),
        false => offset.checked_sub(from.end()).map(|beyond| to.end() + beyond),
    }
}

#[cfg(test)]
impl<'a> Draft<'a> {
    /// The fixture's file, as it was analysed.
    pub(super) fn of(fixture: &'a crate::navigate::fixture::Fixture) -> Draft<'a> {
        Draft::new(&fixture.analysis.file(fixture.file).path, fixture.text(), &fixture.analysis)
    }
}
