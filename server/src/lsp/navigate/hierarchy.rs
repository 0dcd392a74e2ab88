//! The type hierarchy. An item carries its root, since its file may have many and need not be open.

use std::path::Path;
use std::sync::Arc;

use tablegen_ide::Analysis;
use tablegen_ide::navigate::{self, Relative};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::{across, locate, locate_in};
use crate::lsp::query::{self, Context};

const TITLE: &str = "Finding the type hierarchy";

pub(in crate::lsp) async fn prepare_type_hierarchy(
    context: Context<'_>,
    params: TypeHierarchyPrepareParams,
) -> Result<Option<Vec<TypeHierarchyItem>>> {
    query::at_position(context.worker, params.text_document_position_params, |to, file, at| {
        let found = navigate::relatives_at(to.analysis, file, at);
        (!found.is_empty()).then(|| locate_in(to.session, found, item))
    })
    .await
}

pub(in crate::lsp) async fn supertypes(
    context: Context<'_>,
    params: TypeHierarchySupertypesParams,
) -> Result<Option<Vec<TypeHierarchyItem>>> {
    let (analysis, relative) = resolve(&context, params.item).await?;
    let found = query::compute(move || navigate::supertypes(&analysis, &relative)).await?;
    locate(&context, found, item).await.map(Some)
}

pub(in crate::lsp) async fn subtypes(
    context: Context<'_>,
    params: TypeHierarchySubtypesParams,
) -> Result<Option<Vec<TypeHierarchyItem>>> {
    if params.item.kind != SymbolKind::CLASS {
        return Ok(Some(Vec::new()));
    }
    let (analysis, relative) = resolve(&context, params.item).await?;
    let search = query::compute(move || navigate::subtypes(&analysis, &relative)).await?;
    let Some(search) = search else { return Ok(None) };
    let mut found =
        across::search(&context, params.work_done_progress_params, TITLE, search).await?;
    found.sort_by_key(|(_, relative)| !relative.is_class);
    locate(&context, found, item).await.map(Some)
}

fn item(location: Location, relative: &Relative) -> TypeHierarchyItem {
    TypeHierarchyItem {
        // LSP forbids an empty name, and TableGen does not.
        name: if relative.name.trim().is_empty() { "\"\"".into() } else { relative.name.clone() },
        kind: if relative.is_class { SymbolKind::CLASS } else { SymbolKind::CONSTANT },
        tags: None,
        detail: (relative.others > 0).then(|| format!("and {} more", relative.others)),
        uri: location.uri,
        range: location.range,
        selection_range: location.range,
        data: Some(relative.root.to_string_lossy().into()),
    }
}

/// The analysis of an item's root: that of an open document, or else a new one.
async fn resolve(
    context: &Context<'_>,
    item: TypeHierarchyItem,
) -> Result<(Arc<Analysis>, Relative)> {
    let root = item.data.as_ref().and_then(|data| data.as_str());
    let root: Arc<Path> =
        Path::new(root.ok_or_else(|| Error::invalid_params("the item has lost its `data`"))?)
            .into();
    let is_class = item.kind == SymbolKind::CLASS;
    let relative = Relative { name: item.name, is_class, others: 0, root: root.clone() };

    let session = context.worker.session();
    let mut analyses =
        session.documents.iter().filter_map(|it| it.finished.borrow().analysis.clone());
    if let Some(analysis) = analyses.find(|analysis| analysis.root().path == root) {
        return Ok((analysis, relative));
    }
    let analysis =
        across::run(context, &session, Default::default(), TITLE, move |snapshot, progress| {
            progress(&root, 0, 1);
            snapshot.workspace().analyze_root(&root)
        });
    Ok((analysis.await?.map_err(across::failed)?, relative))
}
