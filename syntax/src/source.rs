//! One text, with the lexing and parsing that has been done on it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use rowan::GreenNode;

use crate::directive::{Directive, Include};
use crate::segment::Segment;
use crate::{Parse, SyntaxKind, SyntaxNode, TextRange, TextSize, lexer, tree};

/// A text that remembers its segments and parses, so that every root and thread shares them.
#[derive(Debug)]
pub struct Source {
    text: Arc<str>,
    segments: Memo<Arc<Segment>>,
    skips: Memo<Option<Directive>>,
    /// The latest tree, with the inactive regions that it was built for.
    tree: Mutex<Option<(Vec<TextRange>, GreenNode)>>,
}

impl Source {
    /// Nothing is lexed until it is asked for. The text must be under 4 GiB.
    pub fn new(text: Arc<str>) -> Source {
        Source { text, segments: Memo::default(), skips: Memo::default(), tree: Mutex::default() }
    }

    /// The whole text.
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// Every include in the text, whatever the macros.
    pub fn includes(&self) -> Vec<Include> {
        let bytes = self.text.as_bytes();
        let mut includes = Vec::new();
        let mut at = 0;
        for keyword in memchr::memmem::find_iter(bytes, "include") {
            // Only comments, strings and code blocks can hide the word, so lex those alone.
            while at < keyword {
                at = memchr::memchr3(b'/', b'"', b'[', &bytes[at..keyword])
                    .map_or(keyword, |length| lexer::token(&self.text, at + length).1);
            }
            let inside_word = keyword > 0 && lexer::word_end(bytes, keyword - 1) >= keyword;
            if at == keyword
                && !inside_word
                && let (SyntaxKind::IncludeKw, end) = lexer::token(&self.text, at)
            {
                includes.extend(Include::after_keyword(&self.text, end));
            }
        }
        includes
    }

    /// The lossless tree of this text alone, given the regions that its conditionals turn off.
    /// It is built once, unless those change.
    pub fn tree(&self, inactive: &[TextRange]) -> SyntaxNode {
        let mut latest = self.tree.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(regions, _)| regions != inactive);
        let (_, tree) =
            latest.get_or_insert_with(|| (inactive.to_vec(), tree::build(self, inactive)));
        SyntaxNode::new_root(tree.clone())
    }

    /// The same nodes as [`Source::tree`] has, without the trivia and several times as fast.
    pub fn parse(&self, inactive: &[TextRange]) -> Parse {
        Parse::new(tree::active_tokens(self, inactive).0)
    }

    /// The parse of only the outermost statement at a cursor, and the index of the cursor's token.
    /// A word there counts as a name, since it may be half-typed. Between tokens, an empty name is
    /// put in, so the parse shows what a name would be there.
    pub fn parse_around(&self, inactive: &[TextRange], offset: TextSize) -> (Parse, u32) {
        tree::around(self, inactive, offset)
    }

    /// Whether the end of `gap`, a stretch after a token of a parse and before the next, is in a
    /// comment or on the line of a directive or an include.
    pub fn ends_in_trivia(&self, gap: TextRange) -> bool {
        let (mut at, offset) = (usize::from(gap.start()), usize::from(gap.end()));
        let mut found = false;
        while at < offset {
            let (kind, end) = lexer::token(&self.text, at);
            let text = &self.text[at..end.min(offset)];
            match kind {
                SyntaxKind::Whitespace => found &= !text.contains(['\n', '\r']),
                SyntaxKind::Comment => found |= offset < end || text.starts_with("//"),
                _ => found = true,
            }
            at = end;
        }
        found
    }

    pub(crate) fn segment(&self, start: usize) -> Arc<Segment> {
        self.segments.get(start, || Arc::new(Segment::lex(&self.text, start)))
    }

    pub(crate) fn next_directive_while_inactive(&self, at: usize) -> Option<Directive> {
        self.skips.get(at, || Directive::next_while_inactive(&self.text, at))
    }
}

/// Results by offset. A thread waits only for the very entry that another is working on.
#[derive(Debug)]
struct Memo<T>(Mutex<HashMap<usize, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    fn get(&self, offset: usize, make: impl FnOnce() -> T) -> T {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.entry(offset).or_default().clone();
        drop(entries);
        entry.get_or_init(make).clone()
    }
}
