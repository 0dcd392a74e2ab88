//! From our types to the protocol's.

use tablegen_ide::{
    Analysis, Carried, Definition, Encoding, FileId, Location, Mark, Severity, Text, TextRange,
    TextSize,
};
use tower_lsp_server::ls_types as lsp;

use super::session::Session;

pub(super) const NAME: &str = env!("CARGO_PKG_NAME");

/// Converts the results of one analysis, for an editor whose buffers may be newer than it.
#[derive(Clone, Copy)]
pub(super) struct Converter<'a> {
    pub(super) session: &'a Session,
    pub(super) analysis: &'a Analysis,
    /// Whether the analysis may be of other texts than the session's. Comparing them has a cost.
    pub(super) may_be_old: bool,
}

impl Converter<'_> {
    pub(super) fn definition(
        self,
        file: FileId,
        definition: Definition,
    ) -> lsp::GotoDefinitionResponse {
        let targets = definition.targets.into_iter().filter_map(|target| self.location(target));
        if !self.session.abilities.definition_links {
            return lsp::GotoDefinitionResponse::Array(targets.collect());
        }
        let origin = self.range(Location { file, range: definition.origin });
        let link = |target: lsp::Location| lsp::LocationLink {
            origin_selection_range: Some(origin),
            target_uri: target.uri,
            target_range: target.range,
            target_selection_range: target.range,
        };
        lsp::GotoDefinitionResponse::Link(targets.map(link).collect())
    }

    pub(super) fn diagnostic(self, mark: &Mark<'_>) -> lsp::Diagnostic {
        let diagnostic = mark.diagnostic;
        let severity = match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Note => lsp::DiagnosticSeverity::INFORMATION,
        };
        let message = match &diagnostic.help {
            Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
            None => diagnostic.message.clone(),
        };
        let related = mark.related.iter().filter_map(|&(location, message)| {
            let location = self.location(location)?;
            Some(lsp::DiagnosticRelatedInformation { location, message: message.to_owned() })
        });
        lsp::Diagnostic {
            range: self.range(mark.location),
            severity: Some(severity),
            code: Some(lsp::NumberOrString::String(diagnostic.code.name().to_owned())),
            source: Some(NAME.to_owned()),
            message,
            related_information: (!mark.related.is_empty()).then(|| related.collect()),
            ..lsp::Diagnostic::default()
        }
    }

    pub(super) fn location(self, location: Location) -> Option<lsp::Location> {
        let uri = self.session.uri(&self.analysis.file(location.file).path)?;
        Some(lsp::Location { uri, range: self.range(location) })
    }

    /// Where `location` is in the text that the editor has now.
    pub(super) fn range(self, location: Location) -> lsp::Range {
        let encoding = self.session.abilities.encoding;
        let file = self.analysis.file(location.file);
        let Some(document) = self.session.document_at(&file.path).filter(|_| self.may_be_old)
        else {
            return range(&file.text, location.range, encoding);
        };
        let carried = match tablegen_ide::carry(location.range, &file.text, &document.text) {
            Carried::Intact(range) => range,
            Carried::Edited(offset) => TextRange::empty(offset),
        };
        range(&document.text, carried, encoding)
    }
}

/// What a document shows when its analysis panicked, in place of silence that would look like a pass.
pub(super) fn internal_error() -> lsp::Diagnostic {
    lsp::Diagnostic {
        severity: Some(lsp::DiagnosticSeverity::ERROR),
        source: Some(NAME.to_owned()),
        message: format!("{NAME} failed on this text; this is a bug, and its log has the details"),
        ..lsp::Diagnostic::default()
    }
}

pub(super) fn range(text: &Text, range: TextRange, encoding: Encoding) -> lsp::Range {
    let position = |offset: TextSize| {
        let position = text.position(offset, encoding);
        lsp::Position::new(position.line, position.column)
    };
    lsp::Range::new(position(range.start()), position(range.end()))
}

pub(super) fn code_block(code: &str) -> String {
    fenced("tablegen", code)
}

pub(super) fn fenced(language: &str, text: &str) -> String {
    let fence = backticks(text, 3);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// More backticks than any run of them in the text, so that nothing in there can close them.
pub(super) fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
