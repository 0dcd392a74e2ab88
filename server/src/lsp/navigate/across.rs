//! Runs work across roots on a thread of its own, with progress, until it is done or cancelled.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tablegen_ide::navigate::{Place, Progress, Search, Snapshot};
use tablegen_ide::{Failure, Interrupt};
use tokio::sync::{Semaphore, broadcast, watch};
use tokio::time;
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{
    ProgressToken, WorkDoneProgressCancelParams, WorkDoneProgressParams,
};

use crate::lsp::handlers::Handlers;
use crate::lsp::query::{self, Context};
use crate::lsp::session::Session;

pub(in crate::lsp) const CANCEL_PROGRESS: &str = "window/workDoneProgress/cancel";

/// Work that ends sooner is not announced.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// Each piece of work holds a root or two in memory, so they take turns.
static TURN: Semaphore = Semaphore::const_new(1);
static NEXT_TOKEN: AtomicU64 = AtomicU64::new(0);
/// The tokens whose Cancel button is pressed.
static CANCELLED: LazyLock<broadcast::Sender<ProgressToken>> =
    LazyLock::new(|| broadcast::Sender::new(16));

pub(in crate::lsp) async fn cancel_progress(_: &Handlers, params: WorkDoneProgressCancelParams) {
    drop(CANCELLED.send(params.token));
}

pub(super) fn snapshot(session: &Session) -> Snapshot {
    // Of two documents that are one file through a link, the one in use comes last and wins.
    let buffers = session.documents.iter().rev().map(|it| (it.path.clone(), it.text.clone()));
    let settings = session.settings.as_ref().clone();
    Snapshot { settings, buffers: buffers.collect(), interrupt: Interrupt::default() }
}

/// Completes a search in the other roots.
pub(super) async fn search<T: Send + Sync + 'static>(
    context: &Context<'_>,
    progress: WorkDoneProgressParams,
    title: &'static str,
    search: Search<T>,
) -> Result<Vec<(Place, T)>> {
    if search.is_complete() {
        return Ok(search.finish());
    }
    // The worker knows the include graph already. The search goes there, and comes back with a plan.
    let mut search = Some(search);
    let planned = context.worker.ask(move |workspace, _| {
        let plan = search.as_ref().map(|search| search.plan(workspace)).transpose()?;
        Ok(search.take().zip(plan))
    });
    let (mut search, plan) = planned.await?.ok_or_else(Error::internal_error)?;
    if plan.is_empty() {
        return Ok(search.finish());
    }
    let work = move |snapshot: &Snapshot, progress: Progress| {
        search.run(&plan, snapshot, progress).map(|()| search.finish())
    };
    run(context, &context.worker.session(), progress, title, work).await?.map_err(failed)
}

pub(super) fn failed(failure: Failure) -> Error {
    match failure {
        Failure::Interrupted => Error::request_cancelled(),
        Failure::Panicked => Error::internal_error(),
    }
}

/// Cancelling a request drops its future, and with it this.
struct InterruptOnDrop(Interrupt);

impl Drop for InterruptOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

pub(super) async fn run<T: Send + 'static>(
    context: &Context<'_>,
    session: &Arc<Session>,
    progress: WorkDoneProgressParams,
    title: &'static str,
    work: impl FnOnce(&Snapshot, Progress) -> T + Send + 'static,
) -> Result<T> {
    let snapshot = snapshot(session);
    let _interrupt = InterruptOnDrop(snapshot.interrupt.clone());
    let (status, statuses) = watch::channel((String::new(), 0));
    let is_given = progress.work_done_token.is_some();
    let token = progress.work_done_token.unwrap_or_else(|| {
        ProgressToken::String(format!("roots/{}", NEXT_TOKEN.fetch_add(1, Ordering::Relaxed)))
    });
    let mut cancelled = CANCELLED.subscribe();
    let reporter = (is_given || session.abilities.progress).then(|| {
        tokio::spawn(report(context.client.clone(), token.clone(), is_given, title, statuses))
    });

    let finished = async {
        let turn = TURN.acquire().await;
        query::compute(move || {
            let _turn = turn;
            work(&snapshot, &mut |root, done, known| {
                let name = root.file_name().unwrap_or_default().display();
                status.send_modify(|(message, percentage)| {
                    *message = format!("{name} ({} of {known})", done + 1);
                    *percentage = (*percentage).max((100 * done / known) as u32);
                });
            })
        })
        .await
    };
    let button = async { while cancelled.recv().await.as_ref() != Ok(&token) {} };
    let outcome = tokio::select! {
        outcome = finished => outcome,
        () = button => return Err(Error::request_cancelled()),
    };
    // A token that came with the request is good only until the response.
    if let Some(reporter) = reporter.filter(|_| is_given) {
        drop(reporter.await);
    }
    outcome
}

/// Shows each message and percentage until their sender is dropped.
async fn report(
    client: Client,
    token: ProgressToken,
    is_given: bool,
    title: &'static str,
    mut statuses: watch::Receiver<(String, u32)>,
) {
    if !is_given {
        let ended = async { while statuses.changed().await.is_ok() {} };
        if time::timeout(NOTICEABLE, ended).await.is_ok()
            || client.create_work_done_progress(token.clone()).await.is_err()
        {
            return;
        }
    }
    let (message, percentage) = statuses.borrow_and_update().clone();
    let progress = client.progress(token, title).with_percentage(percentage).with_cancel_button();
    let progress = progress.with_message(message).begin().await;
    while statuses.changed().await.is_ok() {
        let (message, percentage) = statuses.borrow_and_update().clone();
        progress.report_with_message(message, percentage, None).await;
    }
    progress.finish().await;
}
