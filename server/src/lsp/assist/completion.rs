//! Completion.

use tablegen_ide::assist::{self, Completion, CompletionKind};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::{Context, ability, documentation, has_markdown, on_draft};

pub(in crate::lsp) async fn completion(
    context: Context<'_>,
    params: CompletionParams,
) -> Result<Option<CompletionResponse>> {
    let item = ability(&context, |it| it.completion.as_ref()?.completion_item.as_ref());
    let snippets = item.and_then(|item| item.snippet_support) == Some(true);
    let markdown = has_markdown(item.and_then(|item| item.documentation_format.as_ref()));
    let TextDocumentPositionParams { text_document, position } = params.text_document_position;
    on_draft(&context, &text_document.uri, move |draft, places| {
        let found = assist::completions(draft, places.offset(position))?;
        let range = places.range(found.range);
        let convert = |(index, item): (usize, Completion)| {
            let snippet = item.snippet.filter(|_| snippets);
            CompletionItem {
                kind: Some(kind(item.kind)),
                detail: Some(item.detail).filter(|detail| !detail.is_empty()),
                documentation: item.documentation.map(|it| documentation(it, markdown)),
                sort_text: Some(format!("{index:03}")),
                insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
                text_edit: Some(TextEdit::new(range, snippet.unwrap_or(item.label.clone())).into()),
                label: item.label,
                ..CompletionItem::default()
            }
        };
        let items = found.items.into_iter().enumerate().map(convert).collect();
        Some(CompletionResponse::List(CompletionList { is_incomplete: found.is_cut_short, items }))
    })
    .await
}

/// Only kinds that every client knows.
fn kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Class => CompletionItemKind::CLASS,
        CompletionKind::Multiclass => CompletionItemKind::MODULE,
        CompletionKind::Record => CompletionItemKind::VALUE,
        CompletionKind::Field => CompletionItemKind::FIELD,
        CompletionKind::Argument | CompletionKind::Variable => CompletionItemKind::VARIABLE,
        CompletionKind::Type => CompletionItemKind::INTERFACE,
        CompletionKind::Operator => CompletionItemKind::FUNCTION,
        CompletionKind::Keyword => CompletionItemKind::KEYWORD,
        CompletionKind::File | CompletionKind::Folder => CompletionItemKind::FILE,
    }
}
