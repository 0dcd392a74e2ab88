//! What records expand to, and where their values come from.

use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::query::{self, Context};

pub(super) fn advertise(_capabilities: &mut ServerCapabilities) {}

pub(super) async fn code_lens(
    _context: Context<'_>,
    _params: CodeLensParams,
) -> Result<Option<Vec<CodeLens>>> {
    Err(Error::method_not_found())
}

pub(super) async fn inlay_hint(
    _context: Context<'_>,
    _params: InlayHintParams,
) -> Result<Option<Vec<InlayHint>>> {
    Err(Error::method_not_found())
}

pub(super) async fn symbol(
    _context: Context<'_>,
    _params: WorkspaceSymbolParams,
) -> Result<Option<WorkspaceSymbolResponse>> {
    Err(Error::method_not_found())
}

pub(super) async fn hover(context: Context<'_>, params: HoverParams) -> Result<Option<Hover>> {
    query::at_position(context.worker, params.text_document_position_params, |to, file, at| {
        Some(to.hover(file, tablegen_ide::hover(to.analysis, file, at)?))
    })
    .await
}
