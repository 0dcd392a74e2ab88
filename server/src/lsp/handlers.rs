//! One method for each message.
//!
//! They share one task, and start in the order of their messages. A notification therefore takes
//! effect before its first `await`, and nothing here computes.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use tablegen_ide::{Encoding, Settings};
use tokio::sync::{mpsc, watch};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::notification::{DidChangeWatchedFiles, Notification};
use tower_lsp_server::ls_types::request::{GotoImplementationParams, GotoImplementationResponse};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::publisher::Publication;
use super::session::{Abilities, Document, Session};
use super::worker::Worker;
use super::{assist, explain, from_proto, navigate, progress, project, query, to_proto};

pub(super) struct Handlers {
    client: Client,
    worker: Worker,
    busy: watch::Receiver<Option<String>>,
    capabilities: OnceLock<Arc<ClientCapabilities>>,
}

impl Handlers {
    pub(super) fn new(client: Client, settings: Settings, memory_budget: usize) -> Handlers {
        let (outbox, mut publications) = mpsc::unbounded_channel();
        let courier = client.clone();
        tokio::spawn(async move {
            while let Some(publication) = publications.recv().await {
                match publication {
                    Publication::Diagnostics(it) => {
                        courier.publish_diagnostics(it.uri, it.diagnostics, it.version).await;
                    }
                    Publication::Message(kind, text) => courier.show_message(kind, text).await,
                }
            }
        });
        let (reporter, busy) = watch::channel(None);
        Handlers {
            client,
            worker: Worker::start(Session::new(settings), outbox, reporter, memory_budget),
            busy,
            capabilities: OnceLock::new(),
        }
    }

    fn context(&self) -> query::Context<'_> {
        let capabilities = self.capabilities.get_or_init(Default::default).clone();
        query::Context { client: &self.client, worker: &self.worker, capabilities }
    }

    pub(super) async fn project(&self, params: LSPAny) -> Result<Option<LSPAny>> {
        project::project(self.context(), params).await
    }

    /// Not every editor watches files, so opening, saving and closing one look at the disk too.
    fn update_with_disk(&self, change: impl FnOnce(&mut Session)) {
        self.worker.update(|session| {
            session.disk_revision += 1;
            change(session);
        });
    }
}

impl LanguageServer for Handlers {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        #[expect(deprecated, reason = "clients without workspace folders send only this")]
        let folders: Vec<Uri> = match params.workspace_folders {
            Some(folders) if !folders.is_empty() => folders.into_iter().map(|f| f.uri).collect(),
            _ => params.root_uri.into_iter().collect(),
        };
        self.capabilities.get_or_init(|| Arc::new(params.capabilities.clone()));
        let abilities = Abilities::new(params.capabilities);
        self.worker.update(|session| {
            session.abilities = abilities;
            session.set_folders(folders.iter().map(from_proto::path).collect());
        });
        let server_info = ServerInfo {
            name: to_proto::NAME.to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        };
        Ok(InitializeResult {
            capabilities: capabilities(abilities.encoding),
            server_info: Some(server_info),
            ..InitializeResult::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let session = self.worker.session();
        // What waits for the editor's answer is spawned, or it would hold up the exit.
        if session.abilities.progress {
            tokio::spawn(progress::report(self.client.clone(), self.busy.clone()));
        }
        if session.abilities.watches_files {
            let client = self.client.clone();
            tokio::spawn(async move { client.register_capability(vec![file_watching()]).await });
        }
        for path in session.settings.compile_commands.iter().filter(|path| !path.is_file()) {
            let message = format!("The compile database {} does not exist.", path.display());
            self.client.show_message(MessageType::WARNING, message).await;
        }
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.update_with_disk(|session| session.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.worker.update(|session| {
            let Some(document) = session.take(&params.text_document.uri) else {
                return;
            };
            let text = params.content_changes.iter().fold(document.text.clone(), |text, change| {
                from_proto::changed_text(&text, change, session.abilities.encoding)
            });
            let version = params.text_document.version;
            session.put_first(Arc::new(Document { text, version, ..Document::clone(&document) }));
        });
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.update_with_disk(|_| ());
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update_with_disk(|session| session.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.update_with_disk(|_| ());
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let path = |folder: &WorkspaceFolder| from_proto::path(&folder.uri);
        let removed: Vec<PathBuf> = params.event.removed.iter().map(path).collect();
        self.worker.update(|session| {
            let kept = session.settings.folders.iter().filter(|folder| !removed.contains(folder));
            session.set_folders(kept.cloned().chain(params.event.added.iter().map(path)).collect());
        });
    }

    /// The server has no settings for an editor to change.
    async fn did_change_configuration(&self, _: DidChangeConfigurationParams) {}

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let mut actions = assist::quick_fixes(self.context(), &params).await?;
        actions.extend(project::code_actions(self.context(), &params).await?);
        Ok(Some(actions))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        match params.command.as_str() {
            explain::SHOW_RECORDS => explain::show_records(self.context(), params).await,
            _ => project::execute_command(self.context(), params).await,
        }
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        query::at_position(&self.worker, params.text_document_position_params, |to, file, at| {
            Some(to.definition(file, tablegen_ide::definition(to.analysis, file, at)?))
        })
        .await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        explain::hover(self.context(), params).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        explain::code_lens(self.context(), params).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        explain::inlay_hint(self.context(), params).await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        explain::symbol(self.context(), params).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        navigate::references(self.context(), params).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        navigate::document_highlight(self.context(), params).await
    }

    async fn goto_implementation(
        &self,
        params: GotoImplementationParams,
    ) -> Result<Option<GotoImplementationResponse>> {
        navigate::goto_implementation(self.context(), params).await
    }

    async fn prepare_type_hierarchy(
        &self,
        params: TypeHierarchyPrepareParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        navigate::prepare_type_hierarchy(self.context(), params).await
    }

    async fn supertypes(
        &self,
        params: TypeHierarchySupertypesParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        navigate::supertypes(self.context(), params).await
    }

    async fn subtypes(
        &self,
        params: TypeHierarchySubtypesParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        navigate::subtypes(self.context(), params).await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        navigate::prepare_rename(self.context(), params).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        navigate::rename(self.context(), params).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        assist::completion(self.context(), params).await
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        assist::signature_help(self.context(), params).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        assist::document_symbol(self.context(), params).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        assist::folding_range(self.context(), params).await
    }

    async fn selection_range(
        &self,
        params: SelectionRangeParams,
    ) -> Result<Option<Vec<SelectionRange>>> {
        assist::selection_range(self.context(), params).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        assist::document_link(self.context(), params).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        assist::semantic_tokens_full(self.context(), params).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        assist::semantic_tokens_range(self.context(), params).await
    }
}

fn capabilities(encoding: Encoding) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..TextDocumentSyncOptions::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let mut capabilities = ServerCapabilities {
        position_encoding: Some(match encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(TextDocumentSyncCapability::Options(sync)),
        definition_provider: Some(OneOf::Left(true)),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            ..WorkspaceServerCapabilities::default()
        }),
        ..ServerCapabilities::default()
    };
    project::advertise(&mut capabilities);
    explain::advertise(&mut capabilities);
    navigate::advertise(&mut capabilities);
    assist::advertise(&mut capabilities);
    capabilities
}

fn file_watching() -> Registration {
    let watchers = ["**/*.td", "**/tablegen_compile_commands.yml", "**/tablegen-analyzer.toml"]
        .map(|pattern| serde_json::json!({ "globPattern": pattern }));
    Registration {
        id: DidChangeWatchedFiles::METHOD.to_owned(),
        method: DidChangeWatchedFiles::METHOD.to_owned(),
        register_options: Some(serde_json::json!({ "watchers": watchers })),
    }
}
