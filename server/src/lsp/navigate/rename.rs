//! Rename, and the question before it.

use tablegen_ide::navigate::{self, Place, Refusal, RenameError};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;

use super::across;
use crate::lsp::query::{self, Context};
use crate::lsp::session::{Document, Session};
use crate::lsp::{from_proto, to_proto};

pub(in crate::lsp) async fn prepare_rename(
    context: Context<'_>,
    params: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>> {
    let outcome = query::at_position(context.worker, params, |to, file, at| {
        let range = navigate::prepare_rename(&across::snapshot(to.session), to.analysis, file, at);
        Some(range.map(|range| to.range(tablegen_ide::Location { file, range })))
    });
    Ok(outcome.await?.transpose().map_err(refused)?.map(PrepareRenameResponse::Range))
}

pub(in crate::lsp) async fn rename(
    context: Context<'_>,
    params: RenameParams,
) -> Result<Option<WorkspaceEdit>> {
    let TextDocumentPositionParams { text_document, position } = params.text_document_position;
    let session = context.worker.session();
    let Some(document) = session.document(&text_document.uri).cloned() else { return Ok(None) };
    let offset = from_proto::offset(&document.text, position, session.abilities.encoding);
    let root = query::on_current(context.worker, &text_document.uri, |to, _| {
        Some(to.analysis.root().path.clone())
    });
    let Some(root) = root.await? else { return Ok(None) };

    let (new_name, progress) = (params.new_name.clone(), params.work_done_progress_params);
    let places =
        across::run(&context, &session, progress, "Renaming", move |snapshot, progress| {
            navigate::rename(snapshot, &root, (&document.path, offset), &new_name, progress)
        });
    let places = places.await?.map_err(|error| match error {
        RenameError::Refused(refusal) => refused(refusal),
        RenameError::Failed(failure) => across::failed(failure),
    })?;

    // What was checked is the texts of that moment, and no others.
    let now = context.worker.session();
    let is_edited =
        |it: &Document| now.document_at(&it.path).is_some_and(|newer| newer.text != it.text);
    let files: Vec<&[Place]> = places.chunk_by(|a, b| a.path == b.path).collect();
    let is_stale = |run: &&[Place]| {
        now.document_at(&run[0].path).is_some_and(|document| document.text != run[0].text)
    };
    if session.documents.iter().any(|it| is_edited(it)) || files.iter().any(is_stale) {
        return Err(Error::content_modified());
    }

    let edits = files.into_iter().map(|places| edit(&now, places, &params.new_name));
    let edits = edits.collect::<Option<Vec<_>>>().ok_or_else(Error::internal_error)?;
    let abilities =
        context.capabilities.workspace.as_ref().and_then(|it| it.workspace_edit.as_ref());
    if abilities.and_then(|abilities| abilities.document_changes) != Some(true) {
        let changes = edits.into_iter().map(|(document, edits)| (document.uri, edits));
        return Ok(Some(WorkspaceEdit::new(changes.collect())));
    }
    let changes = edits.into_iter().map(|(text_document, edits)| TextDocumentEdit {
        text_document,
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    let document_changes = Some(DocumentChanges::Edits(changes.collect()));
    Ok(Some(WorkspaceEdit { document_changes, ..WorkspaceEdit::default() }))
}

/// The edits of one file.
fn edit(
    session: &Session,
    places: &[Place],
    new_name: &str,
) -> Option<(OptionalVersionedTextDocumentIdentifier, Vec<TextEdit>)> {
    let path = &places.first()?.path;
    let version = session.document_at(path).map(|document| document.version);
    let range =
        |place: &Place| to_proto::range(&place.text, place.range, session.abilities.encoding);
    let edits = places.iter().map(|place| TextEdit::new(range(place), new_name.to_owned()));
    Some((
        OptionalVersionedTextDocumentIdentifier { uri: session.uri(path)?, version },
        edits.collect(),
    ))
}

fn refused(refusal: Refusal) -> Error {
    let code = ErrorCode::ServerError(error_codes::REQUEST_FAILED);
    Error { code, message: refusal.to_string().into(), data: None }
}
