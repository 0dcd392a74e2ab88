//! What records expand to, and where their values come from.

mod expansions;
mod markdown;

use serde_json::{Value, json};
use tablegen_eval::SymbolKind as Kind;
use tablegen_ide::explain::{self, Found, Hint, HintKind, Lens};
use tablegen_ide::{Analysis, FileId, Location as Place, TextRange};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

pub(super) use self::expansions::remove_expansions;
use super::query::{self, Context};
use super::to_proto::Converter;
use super::{from_proto, to_proto};

/// What a click on a code lens runs. Its argument is the lens's document and position.
pub(super) const SHOW_RECORDS: &str = "tablegen-analyzer.showRecords";

pub(super) fn advertise(capabilities: &mut ServerCapabilities) {
    capabilities.code_lens_provider = Some(CodeLensOptions { resolve_provider: None });
    capabilities.inlay_hint_provider = Some(OneOf::Left(true));
    capabilities.workspace_symbol_provider = Some(OneOf::Left(true));
    let commands = capabilities.execute_command_provider.get_or_insert_default();
    commands.commands.push(SHOW_RECORDS.to_owned());
}

pub(super) async fn hover(context: Context<'_>, params: HoverParams) -> Result<Option<Hover>> {
    query::at_position(context.worker, params.text_document_position_params, |to, file, at| {
        let hover = explain::hover(to.analysis, file, at)?;
        let contents = HoverContents::Markup(contents(to, &hover));
        Some(Hover { contents, range: Some(to.range(Place { file, range: hover.range })) })
    })
    .await
}

fn contents(to: Converter<'_>, hover: &explain::Hover) -> MarkupContent {
    let whole = hover.expansion.as_ref().and_then(|expansion| {
        let uri = expansions::write(expansion).inspect_err(|error| tracing::error!("{error}"));
        let label = if expansion.count == 1 { "Open the whole record" } else { "Open the records" };
        Some((label, uri.ok()?))
    });
    if to.session.abilities.markdown {
        let link = whole.map(|(label, uri)| format!("\n\n{}", markdown::link(label, uri.as_str())));
        let value = markdown::page(to, &hover.page) + &link.unwrap_or_default();
        return MarkupContent { kind: MarkupKind::Markdown, value };
    }
    let link = whole.map(|(label, uri)| format!("\n\n{label}: {}", uri.as_str()));
    let page = hover.page.plain(to.analysis, &|file| to.analysis.file_name(file));
    MarkupContent { kind: MarkupKind::PlainText, value: page + &link.unwrap_or_default() }
}

pub(super) async fn code_lens(
    context: Context<'_>,
    params: CodeLensParams,
) -> Result<Option<Vec<CodeLens>>> {
    let document = params.text_document;
    query::on_current(context.worker, &document.uri.clone(), move |to, file| {
        let lens = |Lens { range, title }| {
            let range = own_range(to, file, range);
            let at = json!({ "textDocument": document, "position": range.start });
            let command = Command::new(title, SHOW_RECORDS.to_owned(), Some(vec![at]));
            CodeLens { range, command: Some(command), data: None }
        };
        Some(explain::lenses(to.analysis, file).into_iter().map(lens).collect())
    })
    .await
}

pub(super) async fn show_records(
    context: Context<'_>,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    let at = serde_json::from_value(params.arguments.into_iter().next().unwrap_or_default());
    let at = at.map_err(|_| Error::invalid_params("expected a document and a position"))?;
    let written = query::at_position(context.worker, at, |to, file, at| {
        Some(expansions::write(&explain::expand_lens(to.analysis, file, at)?))
    });
    let window = context.capabilities.window.as_ref();
    let can_show = window.and_then(|it| it.show_document.as_ref()).is_some_and(|it| it.support);
    let message = match written.await? {
        Some(Ok(uri)) if can_show => {
            let (external, take_focus, selection) = (None, Some(true), None);
            let params = ShowDocumentParams { uri, external, take_focus, selection };
            return context.client.show_document(params).await.map(|_| None);
        }
        Some(Ok(uri)) => format!("The records are in {}", uri.as_str()),
        Some(Err(error)) => error,
        None => "This statement makes no records.".to_owned(),
    };
    context.client.show_message(MessageType::INFO, message).await;
    Ok(None)
}

pub(super) async fn inlay_hint(
    context: Context<'_>,
    params: InlayHintParams,
) -> Result<Option<Vec<InlayHint>>> {
    query::on_current(context.worker, &params.text_document.uri, move |to, file| {
        let (text, encoding) = (&to.analysis.file(file).text, to.session.abilities.encoding);
        let [start, end] =
            [params.range.start, params.range.end].map(|at| from_proto::offset(text, at, encoding));
        let hint = |Hint { offset, label, kind }| InlayHint {
            position: own_range(to, file, TextRange::empty(offset)).start,
            label: label.into(),
            kind: (kind == HintKind::Argument).then_some(InlayHintKind::PARAMETER),
            padding_left: (kind == HintKind::Value).then_some(true),
            padding_right: (kind == HintKind::Argument).then_some(true),
            text_edits: None,
            tooltip: None,
            data: None,
        };
        let hints = explain::hints(to.analysis, file, TextRange::new(start, end.max(start)));
        Some(hints.into_iter().map(hint).collect())
    })
    .await
}

/// A range in the file of a request whose analysis is known to be current.
fn own_range(to: Converter<'_>, file: FileId, range: TextRange) -> Range {
    to_proto::range(&to.analysis.file(file).text, range, to.session.abilities.encoding)
}

/// Searches the roots of the open documents.
pub(super) async fn symbol(
    context: Context<'_>,
    params: WorkspaceSymbolParams,
) -> Result<Option<WorkspaceSymbolResponse>> {
    let session = context.worker.session();
    // Only the document in use is waited for, so a search brings back no root that was let go.
    let mut in_use = session.documents.first().map(|document| document.finished.subscribe());
    if let Some(finished) = &mut in_use {
        drop(finished.wait_for(|last| last.revision >= session.revision).await);
    }
    let documents = session.documents.iter();
    let mut analyses: Vec<_> =
        documents.filter_map(|document| document.finished.borrow().analysis.clone()).collect();
    analyses.sort_by(|a, b| a.root().path.cmp(&b.root().path));
    analyses.dedup_by(|a, b| a.root().path == b.root().path);
    query::compute(move || {
        let analyses: Vec<&Analysis> = analyses.iter().map(AsRef::as_ref).collect();
        let symbol = |found: Found| {
            let analysis = analyses[found.analysis];
            let to = Converter { session: &session, analysis, may_be_old: false };
            #[expect(deprecated, reason = "the type has no other constructor")]
            Some(SymbolInformation {
                kind: match found.kind {
                    Kind::Class => SymbolKind::CLASS,
                    Kind::Multiclass => SymbolKind::INTERFACE,
                    Kind::Record => SymbolKind::OBJECT,
                    Kind::TypeAlias => SymbolKind::TYPE_PARAMETER,
                    _ => SymbolKind::VARIABLE,
                },
                location: to.location(found.location)?,
                name: found.name,
                container_name: found.container,
                tags: None,
                deprecated: None,
            })
        };
        let found = explain::workspace_symbols(&analyses, &params.query);
        Some(WorkspaceSymbolResponse::Flat(found.into_iter().filter_map(symbol).collect()))
    })
    .await
}
