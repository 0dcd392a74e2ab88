//! The language server.
//!
//! The protocol task only keeps the [`session::Session`]: the open documents, as an immutable value
//! that each notification replaces. The [`worker`] thread owns the database, analyses the latest
//! session and is interrupted by the next. Requests read finished analyses on threads of their own,
//! so they wait for neither.

mod assist;
mod explain;
mod from_proto;
mod guard;
mod handlers;
mod input;
mod navigate;
mod progress;
mod project;
mod publisher;
mod query;
mod session;
mod to_proto;
mod worker;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use tower_lsp_server::{LspService, Server};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use self::guard::Guard;
use self::handlers::Handlers;
use crate::arguments::{Log, Lsp};

/// Requests that wait for a first analysis must leave room for the notification that cancels them.
const CONCURRENT_MESSAGES: usize = 4096;

/// How long the requests that remain when the input ends may take.
const GRACE: Duration = Duration::from_secs(2);

pub(crate) fn serve(arguments: Lsp) -> ExitCode {
    keep_memory_low();
    let level = match arguments.log {
        Log::Error => Level::ERROR,
        Log::Info => Level::INFO,
        Log::Verbose => Level::DEBUG,
    };
    // Salsa logs every query that it runs, which would bury the rest.
    let filter = Targets::new().with_default(level).with_target("salsa", Level::ERROR);
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(level)
        .finish()
        .with(filter)
        .init();

    let mut settings = arguments.project.into_settings(&[]);
    // An editor opens included files too, so here `-I` adds to the project and does not replace it.
    settings.extra_include_dirs = std::mem::take(&mut settings.exact_include_dirs);
    settings.extra_include_dirs.extend(arguments.tablegen_extra_dir);

    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.expect("a runtime without drivers for I/O needs nothing of the system");
    let _context = runtime.enter();
    let memory_budget = arguments.memory_budget.saturating_mul(1 << 20);
    let (service, socket) =
        LspService::build(|client| Handlers::new(client, settings, memory_budget))
            .custom_method(project::PROJECT_REQUEST, Handlers::project)
            .custom_method(navigate::CANCEL_PROGRESS, navigate::cancel_progress)
            .finish();
    let (guard, was_shut_down) = Guard::new(service);
    let (input, input_ended) = input::start(runtime.handle().clone());
    let server = Server::new(input, tokio::io::stdout(), socket);
    runtime.block_on(async {
        let abandoned = async {
            input_ended.await;
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            () = server.concurrency_level(CONCURRENT_MESSAGES).serve(guard) => {}
            () = abandoned => {}
        }
    });
    // Dropping the runtime would wait for the requests that are running.
    runtime.shutdown_background();
    explain::remove_expansions();
    if was_shut_down.get().is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The allocator's defaults suit a short command. A server frees much at each edit, and lives long.
fn keep_memory_low() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 20);
    // A huge page stays whole while any of it is in use. If this fails, they are merely kept.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}
