//! Chooses the analysis that answers a request at a position, and runs the request on it.

use std::sync::Arc;
use std::time::Duration;

use tablegen_ide::{Analysis, Carried, FileId, TextRange, TextSize};
use tokio::{task, time};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::TextDocumentPositionParams;

use super::from_proto;
use super::session::{Document, Finished, Session};
use super::to_proto::Converter;
use super::worker::Worker;

/// For this long after an edit, a request waits for its analysis before it settles for the last.
const PATIENCE: Duration = Duration::from_millis(20);

/// Computes a response from a position in the analysed text.
pub(super) type Feature<T> = fn(Converter<'_>, FileId, TextSize) -> Option<T>;

pub(super) async fn at_position<T: Send + 'static>(
    worker: &Worker,
    at: TextDocumentPositionParams,
    feature: Feature<T>,
) -> Result<Option<T>> {
    // The position is in the text as it is before the first `await`.
    let session = worker.session();
    let Some(document) = session.document(&at.text_document.uri).cloned() else {
        return Ok(None);
    };
    let offset = from_proto::offset(&document.text, at.position, session.abilities.encoding);
    let mut finished = document.finished.subscribe();
    let is_current = |finished: &Finished| finished.revision >= session.revision;
    let run = async |analysis: Option<Arc<Analysis>>| {
        let (session, document) = (session.clone(), document.clone());
        let answer = move || answer(&session, &document, &*analysis?, offset, feature);
        task::spawn_blocking(answer).await.map_err(|_| Error::internal_error())
    };

    drop(time::timeout_at(session.changed_at + PATIENCE, finished.wait_for(is_current)).await);
    let last = finished.borrow().clone();
    let was_current = is_current(&last);
    let response = run(last.analysis).await?;
    if response.is_some() || was_current {
        return Ok(response.flatten());
    }

    // Either nothing has been analysed yet, or the position is in text that is newer.
    worker.hurry(&document.uri);
    let current = finished.wait_for(is_current).await.ok().and_then(|last| last.analysis.clone());
    Ok(run(current).await?.flatten())
}

/// The feature's response, or `None` if the analysis has not seen the text at `offset`.
fn answer<T>(
    session: &Session,
    document: &Document,
    analysis: &Analysis,
    offset: TextSize,
    feature: Feature<T>,
) -> Option<Option<T>> {
    let file = analysis.file_at(&document.path)?;
    match tablegen_ide::carry(TextRange::empty(offset), &document.text, &file.text) {
        Carried::Intact(at) => {
            Some(feature(Converter { session, analysis, may_be_old: true }, file.id, at.start()))
        }
        Carried::Edited(_) => None,
    }
}
