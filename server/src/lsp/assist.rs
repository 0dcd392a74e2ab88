//! Help with writing, and the structure of a document.

use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::query::Context;

pub(super) fn advertise(_capabilities: &mut ServerCapabilities) {}

pub(super) async fn completion(
    _context: Context<'_>,
    _params: CompletionParams,
) -> Result<Option<CompletionResponse>> {
    Err(Error::method_not_found())
}

pub(super) async fn signature_help(
    _context: Context<'_>,
    _params: SignatureHelpParams,
) -> Result<Option<SignatureHelp>> {
    Err(Error::method_not_found())
}

pub(super) async fn document_symbol(
    _context: Context<'_>,
    _params: DocumentSymbolParams,
) -> Result<Option<DocumentSymbolResponse>> {
    Err(Error::method_not_found())
}

pub(super) async fn folding_range(
    _context: Context<'_>,
    _params: FoldingRangeParams,
) -> Result<Option<Vec<FoldingRange>>> {
    Err(Error::method_not_found())
}

pub(super) async fn selection_range(
    _context: Context<'_>,
    _params: SelectionRangeParams,
) -> Result<Option<Vec<SelectionRange>>> {
    Err(Error::method_not_found())
}

pub(super) async fn document_link(
    _context: Context<'_>,
    _params: DocumentLinkParams,
) -> Result<Option<Vec<DocumentLink>>> {
    Err(Error::method_not_found())
}

pub(super) async fn semantic_tokens_full(
    _context: Context<'_>,
    _params: SemanticTokensParams,
) -> Result<Option<SemanticTokensResult>> {
    Err(Error::method_not_found())
}

pub(super) async fn semantic_tokens_range(
    _context: Context<'_>,
    _params: SemanticTokensRangeParams,
) -> Result<Option<SemanticTokensRangeResult>> {
    Err(Error::method_not_found())
}
