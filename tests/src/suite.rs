//! The files of the language suite, and what their comments say. `docs/contributing.md` describes the format.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

/// A diagnostic that a comment asks for on its own line.
#[derive(Debug, PartialEq)]
pub struct Expectation<'a> {
    /// Counts from one.
    pub line: usize,
    /// `error`, `warning`, `note` for a `dump`, or `related` for another place that a diagnostic points to.
    pub kind: &'a str,
    /// A part of the message.
    pub text: &'a str,
}

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("language")
}

/// The files under `folder` that have one of `extensions`, sorted.
pub fn files_under(folder: &Path, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)) {
            files.push(path);
        }
    }
    Ok(files)
}

/// Whether a file of the suite must be rejected. Any other has its records beside it.
pub fn is_error_file(path: &Path) -> bool {
    path.starts_with(folder().join("errors"))
}

/// The macros that a `// defines: A B` line asks for.
pub fn defines(text: &str) -> Vec<String> {
    let lines = text.lines().filter_map(|line| line.strip_prefix("// defines:"));
    lines.flat_map(str::split_whitespace).map(str::to_owned).collect()
}

pub fn expectations(text: &str) -> Vec<Expectation<'_>> {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("// (error|warning|note|related):").expect("a valid pattern"));
    let mut expectations = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        for (mark, text) in MARK.captures_iter(content).zip(MARK.split(content).skip(1)) {
            let (_, [kind]) = mark.extract();
            expectations.push(Expectation { line, kind, text: text.trim() });
        }
    }
    expectations
}

/// Each mistake of an error file alone, as the line of its first error and the file's text with the other
/// mistakes blanked. A mistake is a paragraph that expects an error. LLVM stops at the first one that it meets, so
/// this is how it gets to judge them all.
pub fn isolated_mistakes(text: &str) -> Vec<(usize, String)> {
    let paragraphs: Vec<(&str, Option<usize>)> = text
        .split_inclusive("\n\n")
        .map(|paragraph| {
            let error = expectations(paragraph).into_iter().find(|found| found.kind == "error");
            (paragraph, error.map(|error| error.line))
        })
        .collect();
    let mut mistakes = Vec::new();
    let mut before = String::new();
    for (index, &(paragraph, error_line)) in paragraphs.iter().enumerate() {
        let Some(error_line) = error_line else {
            before += paragraph;
            continue;
        };
        let after = paragraphs[index + 1..].iter().filter(|(_, error)| error.is_none());
        let after: String = after.map(|&(paragraph, _)| paragraph).collect();
        mistakes.push((before.lines().count() + error_line, [&before, paragraph, &after].concat()));
        before.extend(paragraph.matches('\n'));
    }
    mistakes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_can_expect_several_diagnostics() {
        assert_eq!(
            expectations("def a;\ndef a; // error: twice // related: first\n"),
            [
                Expectation { line: 2, kind: "error", text: "twice" },
                Expectation { line: 2, kind: "related", text: "first" },
            ]
        );
    }

    #[test]
    fn an_isolated_mistake_keeps_its_line_and_the_sound_paragraphs() {
        assert_eq!(
            isolated_mistakes("a\n\nb // error: x\n\nc\nd // error: y\n\ne\n"),
            [
                (3, "a\n\nb // error: x\n\ne\n".to_owned()),
                (6, "a\n\n\n\nc\nd // error: y\n\ne\n".to_owned()),
            ]
        );
    }
}
