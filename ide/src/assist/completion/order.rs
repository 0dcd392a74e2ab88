//! What is defined before a cursor. TableGen knows no name before its definition.

use foldhash::HashMap;
use tablegen_eval::{FileId, Location};
use tablegen_syntax::TextSize;

use crate::assist::Draft;

pub(super) struct Order {
    /// How much of each file has been read when the root first comes to the cursor.
    read: HashMap<FileId, TextSize>,
}

impl Order {
    pub(super) fn new(draft: &Draft, offset: TextSize) -> Order {
        let mut order = Order { read: HashMap::default() };
        let Some(file) = draft.file else { return order };
        let inclusions = draft.analysis.evaluation().inclusions();
        let mut place = Some((file, draft.analyzed_near(offset)));
        while let Some((file, offset)) = place.filter(|(file, _)| !order.read.contains_key(file)) {
            order.read.insert(file, offset);
            let first = inclusions.iter().find(|inclusion| inclusion.file == file);
            let first = first.filter(|_| file != draft.analysis.root().id);
            place = first.map(|first| (first.at.file, first.at.range.start()));
        }
        for inclusion in inclusions {
            let read = if order.is_later(Some(inclusion.at)) { 0 } else { u32::MAX };
            order.read.entry(inclusion.file).or_insert(read.into());
        }
        order
    }

    pub(super) fn is_later(&self, location: Option<Location>) -> bool {
        location.is_some_and(|Location { file, range }| {
            self.read.get(&file).is_some_and(|&read| range.start() >= read)
        })
    }
}
