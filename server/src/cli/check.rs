//! `check`: the diagnostics of files, folders or the whole project.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::{fmt, mem};

use tablegen_ide::{Analysis, Code, Diagnostic, Severity, real_path};

use super::render::Renderer;
use super::{Outcome, Verdict, report_problems, say, start, written};
use crate::arguments::Check;

pub(crate) fn check(arguments: Check) -> Outcome {
    let named = &arguments.paths;
    let settings = arguments.project.into_settings(named);
    let renderer = Renderer::new(arguments.format, &settings);
    let batch = start(settings)?;
    let here = [PathBuf::from(".")];
    let paths = if named.is_empty() { &here[..] } else { named };
    let tally = Tally { warnings: report_problems(batch, paths)?, ..Tally::default() };
    let mut report = Report { renderer, named, tally, printed: HashSet::new() };

    if let Some(root) = &arguments.root {
        report.add(&batch.analyze_root(root, named)?)?;
    } else {
        let listed = if named.is_empty() { batch.listed_roots(&here[0]) } else { Vec::new() };
        let mut analyses = batch.analyze_all(if listed.is_empty() { paths } else { &listed })?;
        while let Some(analysis) = analyses.next() {
            // The exit code is still owed after the reader has gone, so the run goes on.
            report.add(&analysis)?;
            if analyses.is_finished() {
                mem::forget(analysis);
            }
        }
    }
    let tally = report.tally;
    say(&tally.to_string());
    let failed = tally.errors > 0 || arguments.deny_warnings && tally.warnings > 0;
    Ok(if failed { Verdict::Failed } else { Verdict::Passed })
}

struct Report<'a> {
    renderer: Renderer,
    named: &'a [PathBuf],
    tally: Tally,
    /// What a shared include holds is reported by the first root alone.
    printed: HashSet<String>,
}

impl Report<'_> {
    fn add(&mut self, analysis: &Analysis) -> Result<(), String> {
        self.tally.roots += 1;
        // A dead file that was asked for by name could not be checked, which is no pass.
        let is_root = |path: &PathBuf| real_path(path) == *analysis.root().path;
        let must_fail = analysis.is_dead() && self.named.iter().any(is_root);
        let mut texts = Vec::new();
        for diagnostic in analysis.diagnostics() {
            let diagnostic = match must_fail && diagnostic.code == Code::UnknownName {
                true => &Diagnostic { severity: Severity::Error, ..diagnostic.clone() },
                false => diagnostic,
            };
            let text = self.renderer.render(analysis, diagnostic);
            if !self.printed.contains(&text) {
                self.tally.errors += usize::from(diagnostic.severity == Severity::Error);
                self.tally.warnings += usize::from(diagnostic.severity == Severity::Warning);
                texts.push(text);
            }
        }
        written(anstream::stdout().write_all(texts.concat().as_bytes()))?;
        self.printed.extend(texts);
        Ok(())
    }
}

#[derive(Default)]
struct Tally {
    roots: usize,
    errors: usize,
    warnings: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [roots, errors, warnings] =
            [(self.roots, "root"), (self.errors, "error"), (self.warnings, "warning")].map(
                |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }),
            );
        write!(formatter, "Checked {roots}: {errors}, {warnings}")
    }
}
