//! Help with writing, and the structure of a document.

mod completion;
mod fixes;
mod signature;
mod structure;
mod tokens;

use tablegen_ide::assist::{Documentation, Draft};
use tablegen_ide::{Encoding, Text, TextRange, TextSize};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types as lsp;

pub(super) use self::completion::completion;
pub(super) use self::fixes::quick_fixes;
pub(super) use self::signature::signature_help;
pub(super) use self::structure::{document_link, document_symbol, folding_range, selection_range};
pub(super) use self::tokens::{semantic_tokens_full, semantic_tokens_range};
use super::query::{self, Context};
use super::{from_proto, to_proto};

pub(super) fn advertise(capabilities: &mut lsp::ServerCapabilities) {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    capabilities.completion_provider = Some(lsp::CompletionOptions {
        trigger_characters: characters(".!\"/"),
        ..Default::default()
    });
    capabilities.signature_help_provider = Some(lsp::SignatureHelpOptions {
        trigger_characters: characters("<(,"),
        retrigger_characters: characters(">)="),
        ..Default::default()
    });
    capabilities.document_symbol_provider = Some(lsp::OneOf::Left(true));
    capabilities.folding_range_provider = Some(true.into());
    capabilities.selection_range_provider = Some(true.into());
    capabilities.document_link_provider = Some(lsp::DocumentLinkOptions {
        resolve_provider: None,
        work_done_progress_options: Default::default(),
    });
    capabilities.semantic_tokens_provider = Some(tokens::options().into());
}

/// Converts places in one text.
#[derive(Clone, Copy)]
struct Places<'a> {
    text: &'a Text,
    encoding: Encoding,
}

impl Places<'_> {
    fn offset(self, position: lsp::Position) -> TextSize {
        from_proto::offset(self.text, position, self.encoding)
    }

    fn text_range(self, range: lsp::Range) -> TextRange {
        TextRange::empty(self.offset(range.start)).cover_offset(self.offset(range.end))
    }

    fn range(self, range: TextRange) -> lsp::Range {
        to_proto::range(self.text, range, self.encoding)
    }
}

impl<'a> Places<'a> {
    fn of(to: to_proto::Converter<'a>, file: tablegen_ide::FileId) -> Places<'a> {
        Places { text: &to.analysis.file(file).text, encoding: to.session.abilities.encoding }
    }
}

/// Runs a feature on a document's present text, without waiting for its analysis.
async fn on_draft<T: Send + 'static>(
    context: &Context<'_>,
    uri: &lsp::Uri,
    feature: impl FnOnce(&Draft, Places) -> Option<T> + Send + 'static,
) -> Result<Option<T>> {
    query::on_latest(context.worker, uri, |session, document, analysis| {
        let places = Places { text: &document.text, encoding: session.abilities.encoding };
        feature(&Draft::new(&document.path, &document.text, analysis?), places)
    })
    .await
}

/// What the client says of one feature.
fn ability<'a, T>(
    context: &'a Context,
    feature: impl FnOnce(&'a lsp::TextDocumentClientCapabilities) -> Option<T>,
) -> Option<T> {
    context.capabilities.text_document.as_ref().and_then(feature)
}

fn has_markdown(formats: Option<&Vec<lsp::MarkupKind>>) -> bool {
    formats.is_some_and(|formats| formats.contains(&lsp::MarkupKind::Markdown))
}

fn documentation(documentation: Documentation, markdown: bool) -> lsp::Documentation {
    let (kind, value) = match documentation {
        Documentation::Builtin(text) if markdown => (lsp::MarkupKind::Markdown, text.into()),
        Documentation::Builtin(text) => (lsp::MarkupKind::PlainText, text.into()),
        // Some editors take a bare string for Markdown.
        Documentation::Comment(text) => (lsp::MarkupKind::PlainText, text),
    };
    lsp::Documentation::MarkupContent(lsp::MarkupContent { kind, value })
}
