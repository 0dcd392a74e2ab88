//! The uses of names, and changing them.

use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::request::{GotoImplementationParams, GotoImplementationResponse};
use tower_lsp_server::ls_types::*;

use super::query::Context;

pub(super) fn advertise(_capabilities: &mut ServerCapabilities) {}

pub(super) async fn references(
    _context: Context<'_>,
    _params: ReferenceParams,
) -> Result<Option<Vec<Location>>> {
    Err(Error::method_not_found())
}

pub(super) async fn document_highlight(
    _context: Context<'_>,
    _params: DocumentHighlightParams,
) -> Result<Option<Vec<DocumentHighlight>>> {
    Err(Error::method_not_found())
}

pub(super) async fn goto_implementation(
    _context: Context<'_>,
    _params: GotoImplementationParams,
) -> Result<Option<GotoImplementationResponse>> {
    Err(Error::method_not_found())
}

pub(super) async fn prepare_type_hierarchy(
    _context: Context<'_>,
    _params: TypeHierarchyPrepareParams,
) -> Result<Option<Vec<TypeHierarchyItem>>> {
    Err(Error::method_not_found())
}

pub(super) async fn supertypes(
    _context: Context<'_>,
    _params: TypeHierarchySupertypesParams,
) -> Result<Option<Vec<TypeHierarchyItem>>> {
    Err(Error::method_not_found())
}

pub(super) async fn subtypes(
    _context: Context<'_>,
    _params: TypeHierarchySubtypesParams,
) -> Result<Option<Vec<TypeHierarchyItem>>> {
    Err(Error::method_not_found())
}

pub(super) async fn prepare_rename(
    _context: Context<'_>,
    _params: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>> {
    Err(Error::method_not_found())
}

pub(super) async fn rename(
    _context: Context<'_>,
    _params: RenameParams,
) -> Result<Option<WorkspaceEdit>> {
    Err(Error::method_not_found())
}
