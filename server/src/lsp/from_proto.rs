//! From the protocol's types to ours.

use std::path::PathBuf;
use std::sync::Arc;

use tablegen_ide::{Encoding, Position, Text, TextSize};
use tower_lsp_server::ls_types as lsp;

/// A document that is no file, such as `untitled:1` or an old revision under `git:`, gets its URI
/// as a path. No file has that path, so the document stands alone and hides none.
pub(super) fn path(uri: &lsp::Uri) -> PathBuf {
    let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
    let path = uri.to_file_path().filter(|_| is_file);
    path.map_or_else(|| uri.as_str().into(), PathBuf::from)
}

pub(super) fn offset(text: &Text, position: lsp::Position, encoding: Encoding) -> TextSize {
    text.offset(Position { line: position.line, column: position.character }, encoding)
}

pub(super) fn changed_text(
    text: &Text,
    change: &lsp::TextDocumentContentChangeEvent,
    encoding: Encoding,
) -> Arc<Text> {
    let Some(range) = change.range else {
        return Text::new(&change.text);
    };
    let [start, end] = [range.start, range.end].map(|end| usize::from(offset(text, end, encoding)));
    let (before, after) = (&text.as_str()[..start.min(end)], &text.as_str()[start.max(end)..]);
    Text::new(&[before, &change.text, after].concat())
}
