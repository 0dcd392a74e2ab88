//! Tells the editor about work that lasts long enough for the user to wonder.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::ProgressToken;

const NOTICEABLE: Duration = Duration::from_millis(250);

/// `busy` holds the name of the document being analysed, if any. This ends when the worker does.
pub(super) async fn report(client: Client, mut busy: watch::Receiver<Option<String>>) {
    let mut count = 0;
    while busy.wait_for(Option::is_some).await.is_ok() {
        if time::timeout(NOTICEABLE, busy.wait_for(Option::is_none)).await.is_ok() {
            continue;
        }
        count += 1;
        let name = busy.borrow().clone().unwrap_or_default();
        let token = ProgressToken::String(format!("analysis/{count}"));
        let progress = match client.create_work_done_progress(token.clone()).await {
            Ok(()) => Some(client.progress(token, "Evaluating").with_message(name).begin().await),
            Err(_) => None,
        };
        drop(busy.wait_for(Option::is_none).await);
        if let Some(progress) = progress {
            progress.finish().await;
        }
    }
}
