//! The syntax around a cursor, in a statement that may be half-typed.

use tablegen_syntax::{Node, Parse, SyntaxKind, TextRange, TextSize};

use super::Draft;

pub(super) struct Cursor {
    parse: Parse,
    /// The word at the cursor, which may be empty, or else the token that it is inside.
    pub(super) token: u32,
}

impl Cursor {
    pub(super) fn new(draft: &Draft, offset: TextSize) -> Cursor {
        // Text that is turned off is still being written.
        let mut inactive = draft.inactive();
        inactive.retain(|region| !region.contains_inclusive(offset));
        let (parse, token) = draft.text.source().parse_around(&inactive, offset);
        Cursor { parse, token }
    }

    /// The nodes from the root down to the cursor: those that hold it, or that broke off at it.
    pub(super) fn path(&self) -> Vec<Node<'_>> {
        let leads_on = |child: &Node| {
            child.kind() != SyntaxKind::Skipped && child.tokens().contains(&self.token)
                || child.is_broken() && child.tokens().end == self.token
        };
        std::iter::successors(Some(self.parse.root()), |node| node.children().find(leads_on))
            .collect()
    }

    pub(super) fn is_after(&self, node: Node) -> bool {
        node.tokens().end <= self.token
    }

    /// The index of the operand or argument that the cursor is in or after.
    pub(super) fn index_in(&self, list: Node) -> usize {
        let is_done = |item: &Node| {
            let end = item.tokens().end;
            end < self.token && item.token_kind(end) == SyntaxKind::Comma
        };
        list.children().filter(is_done).count()
    }

    pub(super) fn token_range(&self, token: u32) -> TextRange {
        self.parse.locate(token..token + 1).1
    }

    /// The kind of the token before the cursor's, or `Eof`.
    pub(super) fn previous(&self) -> SyntaxKind {
        self.parse.root().token_kind(self.token.wrapping_sub(1))
    }

    /// The kind of the token after the cursor's.
    pub(super) fn next(&self) -> SyntaxKind {
        self.parse.root().token_kind(self.token + 1)
    }

    /// The text between the token before and the cursor's.
    pub(super) fn gap(&self) -> TextRange {
        let start = self.token.checked_sub(1).map(|token| self.token_range(token).end());
        TextRange::new(start.unwrap_or_default(), self.token_range(self.token).start())
    }
}
