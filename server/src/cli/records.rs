//! `records`: a root's records, as llvm-tblgen prints them.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::Args;
use regex::bytes::Regex;
use tablegen_backends::Selection;
use tablegen_eval::Record;
use tablegen_ide::Analysis;

use super::render::{Renderer, printable};
use super::{Outcome, Verdict, report_problems, start, written};
use crate::arguments::{Format, Project, Records};

#[derive(Args)]
pub(crate) struct Filter {
    /// Only the defs that derive from CLASS; if it is repeated, from each
    #[arg(long = "class", value_name = "CLASS")]
    classes: Vec<String>,
    /// Only the defs in whose name REGEX is found
    #[arg(long, value_name = "REGEX")]
    name: Option<Regex>,
    /// Only this field, and the defs that have it; it may be repeated
    #[arg(long = "field", value_name = "FIELD")]
    fields: Vec<String>,
}

pub(crate) fn records(arguments: Records) -> Outcome {
    let Records { file, json, root, project, filter } = arguments;
    with_records(&file, root.as_deref(), project, |analysis, _| {
        let records = analysis.evaluation().records();
        let selection = filter.select(&records)?;
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let printed = if json {
            // LLVM's `!locs` give the last part of the path as it was spelt.
            let (files, name) = (analysis.evaluation().files(), |file| analysis.file_name(file));
            let all = || Selection { defs: records.defs(), fields: &[] };
            let selection = selection.unwrap_or_else(all);
            tablegen_backends::dump_selection(&records, &selection, files, &name, &mut output)
        } else if let Some(selection) = selection {
            tablegen_backends::print_selection(&selection, &mut output)
        } else {
            tablegen_backends::print_records(&records, &mut output)
        };
        Ok(written(printed.and_then(|()| output.flush()))?)
    })
}

/// Evaluates a file and reports its diagnostics. If its records are sound, `print` gets them.
pub(super) fn with_records(
    file: &Path,
    root: Option<&Path>,
    project: Project,
    print: impl FnOnce(&Analysis, &Renderer) -> Result<(), Box<dyn Error>>,
) -> Outcome {
    let paths = &[file.to_owned()];
    let settings = project.into_settings(&[]);
    let renderer = Renderer::new(Format::Human, &settings);
    let batch = start(settings)?;
    report_problems(batch, paths)?;
    let analysis = std::mem::ManuallyDrop::new(match root {
        Some(root) => batch.analyze_root(root, paths)?,
        None => batch.analyze(file)?,
    });

    for diagnostic in analysis.diagnostics() {
        let _ = anstream::stderr().write_all(renderer.render(&analysis, diagnostic).as_bytes());
    }
    // Records made around an error could be taken for the real ones.
    if analysis.evaluation().has_errors() {
        return Ok(Verdict::Failed);
    }
    print(&analysis, &renderer)?;
    // A byte-order mark leaves the records sound, and still fails the build.
    Ok(if analysis.has_errors() { Verdict::Failed } else { Verdict::Passed })
}

impl Filter {
    /// There is no selection without a filter. A misspelt name is an error, and not an empty result.
    fn select<'a>(
        &'a self,
        records: &'a tablegen_eval::Records<'_>,
    ) -> Result<Option<Selection<'a>>, String> {
        if self.classes.is_empty() && self.name.is_none() && self.fields.is_empty() {
            return Ok(None);
        }
        let mut defs: Vec<Record<'_>> = records.unsorted_defs().collect();
        for name in &self.fields {
            if !defs.iter().any(|def| def.field(name).is_some()) {
                let fields = records.classes().into_iter().flat_map(|class| class.fields());
                return Err(unknown("no def has a field", name, fields.map(|field| field.name())));
            }
        }
        for name in &self.classes {
            let names = || records.classes().into_iter().map(|class| class.name());
            let class = records.class(name);
            let class = class.ok_or_else(|| unknown("there is no class", name, names()))?;
            defs.retain(|def| def.derives_from(class));
        }
        defs.retain(|def| {
            self.name.as_ref().is_none_or(|regex| regex.is_match(&def.name()))
                && (self.fields.is_empty() || self.fields.iter().any(|it| def.field(it).is_some()))
        });
        defs.sort_by_cached_key(Record::name);
        Ok(Some(Selection { defs, fields: &self.fields }))
    }
}

/// The complaint about a name that is not among `known`, with the nearest that is.
pub(super) fn unknown(
    complaint: &str,
    name: &str,
    known: impl Iterator<Item = impl AsRef<[u8]>>,
) -> String {
    let known: Vec<_> = known.collect();
    let nearest = tablegen_eval::nearest(name.as_bytes(), known.iter().map(|it| (it.as_ref(), it)));
    let advice =
        nearest.map(|it| format!("; did you mean `{}`?", String::from_utf8_lossy(it.as_ref())));
    printable(&format!("{complaint} `{name}`{}", advice.unwrap_or_default()))
}
