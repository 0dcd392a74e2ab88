//! `check`: the diagnostics of files, folders or the whole project.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::{fmt, mem};

use tablegen_ide::{Batch, Severity};

use super::render::Renderer;
use super::{Outcome, Verdict, say, start, written};
use crate::arguments::Check;

pub(crate) fn check(arguments: Check) -> Outcome {
    let settings = arguments.project.into_settings();
    let renderer = Renderer::new(arguments.format, &settings);
    let batch = start(settings)?;
    let paths = if arguments.paths.is_empty() { whole_project(batch)? } else { arguments.paths };

    let mut tally = Tally::default();
    // What a shared include holds is reported by the first root alone.
    let mut reported = HashSet::new();
    let mut analyses = batch.analyze_all(&paths)?;
    while let Some(analysis) = analyses.next() {
        tally.roots += 1;
        let mut texts = Vec::new();
        for diagnostic in analysis.evaluation().diagnostics() {
            let text = renderer.render(&analysis, diagnostic);
            if !reported.contains(&text) {
                tally.errors += usize::from(diagnostic.severity == Severity::Error);
                tally.warnings += usize::from(diagnostic.severity == Severity::Warning);
                texts.push(text);
            }
        }
        // The exit code is still owed after the reader has gone, so the run goes on.
        written(anstream::stdout().write_all(texts.concat().as_bytes()))?;
        reported.extend(texts);
        if analyses.is_finished() {
            mem::forget(analysis);
        }
    }
    say(&tally.to_string());
    let failed = tally.errors > 0 || arguments.deny_warnings && tally.warnings > 0;
    Ok(if failed { Verdict::Failed } else { Verdict::Passed })
}

/// The roots of the compile database, or without one the working folder.
fn whole_project(batch: &Batch) -> Result<Vec<PathBuf>, &'static str> {
    let listed = batch.listed_roots();
    if listed.is_empty() {
        return Ok(vec![PathBuf::from(".")]);
    }
    let (roots, gone): (Vec<_>, Vec<_>) = listed.into_iter().partition(|root| root.is_file());
    if roots.is_empty() {
        return Err("none of the files in the compile database exists; run CMake again");
    }
    for root in gone {
        say(&format!("warning: {} is in the compile database but does not exist", root.display()));
    }
    Ok(roots)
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
