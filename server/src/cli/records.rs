//! `records`: a root's records, as llvm-tblgen prints them.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;

use tablegen_ide::{Analysis, FileId};

use super::render::Renderer;
use super::{Outcome, Verdict, report_problems, start, written};
use crate::arguments::{Format, Records};

pub(crate) fn records(arguments: Records) -> Outcome {
    let paths = std::slice::from_ref(&arguments.file);
    let settings = arguments.project.into_settings(&[]);
    let renderer = Renderer::new(Format::Human, &settings);
    let batch = start(settings)?;
    report_problems(batch, paths)?;
    let analysis = ManuallyDrop::new(match &arguments.root {
        Some(root) => batch.analyze_root(root, paths)?,
        None => batch.analyze(&arguments.file)?,
    });

    for diagnostic in analysis.diagnostics() {
        let _ = anstream::stderr().write_all(renderer.render(&analysis, diagnostic).as_bytes());
    }
    // Records made around an error could be taken for the real ones.
    if analysis.evaluation().has_errors() {
        return Ok(Verdict::Failed);
    }
    written(print(&analysis, arguments.json))?;
    // A byte-order mark leaves the records sound, and still fails the build.
    Ok(if analysis.has_errors() { Verdict::Failed } else { Verdict::Passed })
}

fn print(analysis: &Analysis, json: bool) -> io::Result<()> {
    let evaluation = analysis.evaluation();
    let records = evaluation.records();
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if json {
        // LLVM's `!locs` give the last part of the path as it was spelt.
        let file_name = |file: FileId| {
            analysis.file(file).name.file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        tablegen_backends::dump_json(&records, evaluation.files(), &file_name, &mut output)?;
    } else {
        tablegen_backends::print_records(&records, &mut output)?;
    }
    output.flush()
}
