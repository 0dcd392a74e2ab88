//! Stands between the transport and the handlers, for what concerns every message.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_service::Service;

/// Confines a panic to the message that caused it, and notes whether `shutdown` was asked for.
pub(super) struct Guard<S> {
    service: S,
    was_shut_down: Arc<OnceLock<()>>,
}

impl<S> Guard<S> {
    pub(super) fn new(service: S) -> (Guard<S>, Arc<OnceLock<()>>) {
        let was_shut_down = Arc::new(OnceLock::new());
        (Guard { service, was_shut_down: was_shut_down.clone() }, was_shut_down)
    }
}

impl<S> Service<Request> for Guard<S>
where
    S: Service<Request, Response = Option<Response>>,
    S::Future: Send + 'static,
{
    type Response = Option<Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Option<Response>, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.service.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let id = request.id().cloned();
        // This is noted here because an `exit` close behind it cancels the handler before it runs.
        if let ("shutdown", Some(id)) = (request.method(), &id) {
            self.was_shut_down.get_or_init(|| ());
            // Some clients send empty parameters, which the library would refuse.
            request = Request::build("shutdown").id(id.clone()).finish();
        }
        let amend = match request.method() {
            "initialize" => super::navigate::advertise_type_hierarchy,
            _ => std::convert::identity,
        };
        let response = self.service.call(request).map_ok(move |response| response.map(amend));
        let response = AssertUnwindSafe(response).catch_unwind();
        let failure = || Ok(id.map(|id| Response::from_error(id, Error::internal_error())));
        response.map(|outcome| outcome.unwrap_or_else(|_| failure())).boxed()
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp_server::ls_types::{InitializeParams, InitializeResult};
    use tower_lsp_server::{LanguageServer, LspService, jsonrpc};

    use super::*;

    struct Buggy;

    impl LanguageServer for Buggy {
        async fn initialize(&self, _: InitializeParams) -> jsonrpc::Result<InitializeResult> {
            panic!("a bug")
        }

        async fn shutdown(&self) -> jsonrpc::Result<()> {
            Ok(())
        }
    }

    #[tokio::test]
    async fn a_panic_becomes_the_error_of_its_request() {
        let (mut guard, _) = Guard::new(LspService::new(|_| Buggy).0);
        let params = serde_json::json!({ "capabilities": {} });
        let response = guard.call(Request::build("initialize").id(7).params(params).finish()).await;
        assert_eq!(response, Ok(Some(Response::from_error(7.into(), Error::internal_error()))));
    }
}
