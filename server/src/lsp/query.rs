//! Chooses the analysis that answers a request, and runs the request on it.

use std::sync::Arc;
use std::time::Duration;

use tablegen_ide::{Analysis, Carried, FileId, TextRange, TextSize};
use tokio::{task, time};
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{ClientCapabilities, TextDocumentPositionParams, Uri};

use super::from_proto;
use super::session::{Document, Finished, Session};
use super::to_proto::Converter;
use super::worker::Worker;

/// For this long after an edit, a request waits for its analysis before it settles for the last.
const PATIENCE: Duration = Duration::from_millis(20);

/// What a request's handler has to work with.
#[derive(Clone)]
pub(super) struct Context<'a> {
    pub(super) client: &'a Client,
    pub(super) worker: &'a Worker,
    pub(super) capabilities: Arc<ClientCapabilities>,
}

/// Runs work off the protocol task. A panic there fails this request alone.
pub(super) async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
}

/// Runs a feature on a document's present text and its last analysis, which may be of an older
/// text. It waits only for the first analysis.
pub(super) async fn on_latest<T: Send + 'static>(
    worker: &Worker,
    uri: &Uri,
    feature: impl FnOnce(&Session, &Document, Option<&Analysis>) -> Option<T> + Send + 'static,
) -> Result<Option<T>> {
    let session = worker.session();
    let Some(document) = session.document(uri).cloned() else { return Ok(None) };
    let mut finished = document.finished.subscribe();
    drop(
        finished
            .wait_for(|last| last.analysis.is_some() || last.revision >= session.revision)
            .await,
    );
    let analysis = finished.borrow().analysis.clone();
    compute(move || feature(&session, &document, analysis.as_deref())).await
}

/// Runs a feature on the analysis of a document's present text, and waits for that. If an edit
/// overtakes it, the request fails as LSP asks, and the editor sends it again.
pub(super) async fn on_current<T: Send + 'static>(
    worker: &Worker,
    uri: &Uri,
    feature: impl FnOnce(Converter<'_>, FileId) -> Option<T> + Send + 'static,
) -> Result<Option<T>> {
    let session = worker.session();
    let Some(document) = session.document(uri).cloned() else { return Ok(None) };
    let mut finished = document.finished.subscribe();
    drop(finished.wait_for(|last| last.revision >= session.revision).await);
    let Some(analysis) = finished.borrow().analysis.clone() else { return Ok(None) };
    compute(move || match analysis.file_at(&document.path) {
        Some(file) if file.text != document.text => Err(Error::content_modified()),
        Some(file) => Ok(feature(
            Converter { session: &session, analysis: &analysis, may_be_old: true },
            file.id,
        )),
        None => Ok(None),
    })
    .await?
}

/// Runs a feature at a position, on the last analysis that has seen the words there.
pub(super) async fn at_position<T: Send + 'static>(
    worker: &Worker,
    at: TextDocumentPositionParams,
    feature: impl Fn(Converter<'_>, FileId, TextSize) -> Option<T> + Clone + Send + Sync + 'static,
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
        let (session, document, feature) = (session.clone(), document.clone(), feature.clone());
        compute(move || answer(&session, &document, &*analysis?, offset, feature)).await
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
    feature: impl Fn(Converter<'_>, FileId, TextSize) -> Option<T>,
) -> Option<Option<T>> {
    let file = analysis.file_at(&document.path)?;
    match tablegen_ide::carry(TextRange::empty(offset), &document.text, &file.text) {
        Carried::Intact(at) => {
            Some(feature(Converter { session, analysis, may_be_old: true }, file.id, at.start()))
        }
        Carried::Edited(_) => None,
    }
}
