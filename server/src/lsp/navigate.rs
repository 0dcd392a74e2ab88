//! The uses of names, and changing them.

mod across;
mod hierarchy;
mod rename;

use tablegen_ide::navigate::{self, Place, Role};
use tablegen_ide::{Carried, TextRange};
use tower_lsp_server::jsonrpc::{Response, Result};
use tower_lsp_server::ls_types::request::{GotoImplementationParams, GotoImplementationResponse};
use tower_lsp_server::ls_types::*;

pub(super) use self::across::{CANCEL_PROGRESS, cancel_progress};
pub(super) use self::hierarchy::{prepare_type_hierarchy, subtypes, supertypes};
pub(super) use self::rename::{prepare_rename, rename};
use super::query::{self, Context};
use super::session::Session;
use super::to_proto;

pub(super) fn advertise(capabilities: &mut ServerCapabilities) {
    let work_done_progress_options = WorkDoneProgressOptions { work_done_progress: Some(true) };
    capabilities.references_provider =
        Some(OneOf::Right(ReferenceOptions { work_done_progress_options }));
    capabilities.document_highlight_provider = Some(OneOf::Left(true));
    capabilities.implementation_provider = Some(ImplementationProviderCapability::Simple(true));
    capabilities.rename_provider = Some(OneOf::Right(RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options,
    }));
}

/// Adds to the answer to `initialize` the capability that the library's type has no field for.
pub(super) fn advertise_type_hierarchy(response: Response) -> Response {
    let (id, mut body) = response.into_parts();
    if let Ok(result) = &mut body {
        result["capabilities"]["typeHierarchyProvider"] = true.into();
    }
    Response::from_parts(id, body)
}

pub(super) async fn references(
    context: Context<'_>,
    params: ReferenceParams,
) -> Result<Option<Vec<Location>>> {
    let search =
        query::at_position(context.worker, params.text_document_position, |to, file, at| {
            navigate::references(to.analysis, file, at)
        });
    let Some(search) = search.await? else { return Ok(None) };
    let progress = params.work_done_progress_params;
    let mut found = across::search(&context, progress, "Finding references", search).await?;
    found.retain(|(_, role)| params.context.include_declaration || *role != Role::Declaration);
    locate(&context, found, |location, _| location).await.map(Some)
}

pub(super) async fn document_highlight(
    context: Context<'_>,
    params: DocumentHighlightParams,
) -> Result<Option<Vec<DocumentHighlight>>> {
    query::at_position(context.worker, params.text_document_position_params, |to, file, at| {
        let found = navigate::highlights(to.analysis, file, at)?;
        let file = to.analysis.file(file);
        let place = |range| Place { path: file.path.clone(), text: file.text.clone(), range };
        let found = found.into_iter().map(|(range, role)| (place(range), role)).collect();
        Some(locate_in(to.session, found, |location, role| {
            let kind = match role {
                Role::Use => DocumentHighlightKind::READ,
                Role::Declaration | Role::Assignment => DocumentHighlightKind::WRITE,
            };
            DocumentHighlight { range: location.range, kind: Some(kind) }
        }))
    })
    .await
}

pub(super) async fn goto_implementation(
    context: Context<'_>,
    params: GotoImplementationParams,
) -> Result<Option<GotoImplementationResponse>> {
    let position = params.text_document_position_params;
    let search = query::at_position(context.worker, position, |to, file, at| {
        navigate::implementations(to.analysis, file, at)
    });
    let Some(search) = search.await? else { return Ok(None) };
    let progress = params.work_done_progress_params;
    let found = across::search(&context, progress, "Finding implementations", search).await?;
    let locations = locate(&context, found, |location, ()| location).await?;
    Ok(Some(GotoImplementationResponse::Array(locations)))
}

async fn locate<T: Send + 'static, U: Send + 'static>(
    context: &Context<'_>,
    found: Vec<(Place, T)>,
    make: fn(Location, &T) -> U,
) -> Result<Vec<U>> {
    let session = context.worker.session();
    query::compute(move || locate_in(&session, found, make)).await
}

/// Where places are in the texts that the editor has now. There can be very many, so what depends
/// on the file alone is done once for each run of them.
fn locate_in<T, U>(
    session: &Session,
    found: Vec<(Place, T)>,
    make: fn(Location, &T) -> U,
) -> Vec<U> {
    let encoding = session.abilities.encoding;
    let mut located = Vec::new();
    for run in found.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.0.text, &b.0.text)) {
        let Place { path, text, .. } = &run[0].0;
        let Some(uri) = session.uri(path) else { continue };
        let newer = session.document_at(path).map(|it| &it.text).filter(|&newer| newer != text);
        for (place, item) in run {
            let range = match newer.map(|newer| tablegen_ide::carry(place.range, text, newer)) {
                None => place.range,
                Some(Carried::Intact(range)) => range,
                Some(Carried::Edited(offset)) => TextRange::empty(offset),
            };
            let range = to_proto::range(newer.unwrap_or(text), range, encoding);
            located.push(make(Location { uri: uri.clone(), range }, item));
        }
    }
    located
}
