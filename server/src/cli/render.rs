//! Diagnostics as text for a terminal.

use std::path::{Path, PathBuf};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Snippet};
use tablegen_ide::{Analysis, Diagnostic, Encoding, FileId, Location, Settings, Severity};

use crate::arguments::Format;

pub(super) struct Renderer {
    format: Format,
    /// Paths under this folder are shown relative to it.
    base: Option<PathBuf>,
}

impl Renderer {
    pub(super) fn new(format: Format, settings: &Settings) -> Renderer {
        // With `-I` the user spelt every path, and gets them back as they were, as from LLVM.
        let base = settings.folders.first().filter(|_| !settings.is_exact()).cloned();
        Renderer { format, base }
    }

    /// Whole lines, with colours that the stream removes where they are not wanted.
    pub(super) fn render(&self, analysis: &Analysis, diagnostic: &Diagnostic) -> String {
        match self.format {
            Format::Human => self.human(analysis, diagnostic),
            Format::Short => self.short(analysis, diagnostic),
        }
    }

    fn human(&self, analysis: &Analysis, diagnostic: &Diagnostic) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.secondary_title(printable(&diagnostic.message));
        let excerpt = self.excerpt(analysis, diagnostic.location);
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)));
        let mut groups: Vec<Group<'_>> =
            vec![title.id(diagnostic.code.name()).element(excerpt).elements(help)];
        groups.extend(diagnostic.notes.iter().map(|note| {
            let title = Level::NOTE.secondary_title(printable(&note.message));
            title.element(self.excerpt(analysis, note.location))
        }));
        annotate_snippets::Renderer::styled().render(&groups) + "\n\n"
    }

    /// Only the lines of `location`, so that the renderer need not scan a large file for them.
    fn excerpt<'a>(
        &self,
        analysis: &'a Analysis,
        location: Location,
    ) -> Snippet<'a, Annotation<'a>> {
        let text = &analysis.file(location.file).text;
        let range = location.range;
        let [first, last] =
            [range.start(), range.end()].map(|offset| text.position(offset, Encoding::Utf8).line);
        let lines = text.line(first).cover(text.line(last)).cover(range);
        Snippet::source(&text.as_str()[lines])
            .line_start(first as usize + 1)
            .path(self.path(analysis, location.file))
            .annotation(AnnotationKind::Primary.span((range - lines.start()).into()))
    }

    fn short(&self, analysis: &Analysis, diagnostic: &Diagnostic) -> String {
        let line = |location: Location, severity: &str, message: &str| {
            let text = &analysis.file(location.file).text;
            let position = text.position(location.range.start(), Encoding::Utf8);
            let path = self.path(analysis, location.file);
            let (line, column) = (position.line + 1, position.column + 1);
            let text = format!("{path}:{line}:{column}: {severity}: {}", message.trim_end());
            printable(&text).replace('\n', "\\n") + "\n"
        };
        let severity = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let message = match &diagnostic.help {
            Some(help) => &format!("{} ({help})", diagnostic.message),
            None => &diagnostic.message,
        };
        let notes = diagnostic.notes.iter().map(|note| line(note.location, "note", &note.message));
        [line(diagnostic.location, severity, message)].into_iter().chain(notes).collect()
    }

    fn path(&self, analysis: &Analysis, file: FileId) -> String {
        self.shorten(&analysis.file(file).name)
    }

    pub(super) fn shorten(&self, path: &Path) -> String {
        let relative = self.base.as_ref().and_then(|base| path.strip_prefix(base).ok());
        let path = relative.or(path.strip_prefix(".").ok()).unwrap_or(path);
        if path.as_os_str().is_empty() { ".".into() } else { path.display().to_string() }
    }
}

/// Messages quote the user's strings, which must not be able to command the terminal.
pub(super) fn printable(message: &str) -> String {
    let mut printable = String::with_capacity(message.len());
    for character in message.trim_end().chars() {
        match character {
            '\n' | '\t' => printable.push(character),
            _ if character.is_control() => printable.extend(character.escape_default()),
            _ => printable.push(character),
        }
    }
    printable
}
