//! Runs each `.td` file of this folder as a test. `docs/contributing.md` describes the format.

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;
use tablegen_eval::{Evaluation, Evaluator, Location, Severity};
use tablegen_tests::disk::Disk;
use tablegen_tests::suite;

fn main() {
    let folder = suite::folder();
    let files = suite::files_under(&folder, &["td"]).expect("the suite is readable");
    assert!(!files.is_empty(), "the suite has no files");
    let trials = files.into_iter().map(|path| {
        let name = path.strip_prefix(&folder).expect("it is in the suite").display().to_string();
        Trial::test(name, move || check(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

/// The command line and the editor must agree, and so must a run that reuses the editor's cache.
fn check(path: &Path) -> Result<(), Failed> {
    let disk = Disk::new(vec![suite::folder()]);
    let defines = suite::defines(&fs::read_to_string(path)?);
    let run = |evaluator: &mut Evaluator, mode: &str| {
        let evaluation = disk.evaluate(evaluator, path, defines.clone());
        let mut faults = unexpected_diagnostics(&evaluation, &disk);
        if !suite::is_error_file(path) {
            faults.extend(unexpected_records(path, &evaluation, &disk)?);
        }
        if faults.is_empty() {
            return Ok(());
        }
        Err(Failed::from(format!("in the {mode} run:\n{}", faults.join("\n"))))
    };
    run(&mut Evaluator::batch(), "batch")?;
    let mut interactive = Evaluator::interactive();
    run(&mut interactive, "first interactive")?;
    run(&mut interactive, "second interactive")
}

fn unexpected_records(
    path: &Path,
    evaluation: &Evaluation,
    disk: &Disk,
) -> Result<Vec<String>, Failed> {
    let records = evaluation.records();
    let mut printed = Vec::new();
    tablegen_backends::print_records(&records, &mut printed)?;
    let mut faults = Vec::from_iter(difference(&path.with_extension("records"), &printed, '\n')?);

    let expected_json = path.with_extension("json");
    if expected_json.exists() {
        let mut json = Vec::new();
        let file_name =
            |file| disk.path(file).file_name().unwrap_or_default().display().to_string();
        tablegen_backends::dump_json(&records, evaluation.files(), &file_name, &mut json)?;
        faults.extend(difference(&expected_json, &json, '}')?);
    }
    Ok(faults)
}

/// A diff whose lines end at each `separator`.
fn difference(path: &Path, found: &[u8], separator: char) -> Result<Option<String>, Failed> {
    let expected = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok((expected != found).then(|| {
        let [expected, found] = [&expected, found].map(String::from_utf8_lossy);
        let [expected, found] =
            [&expected, &found].map(|text| Vec::from_iter(text.split(separator)));
        let diff = TextDiff::from_slices(&expected, &found);
        diff.unified_diff().missing_newline_hint(false).header("LLVM", "ours").to_string()
    }))
}

/// Pairs each diagnostic with a comment on its line, and describes what is left over on either side.
fn unexpected_diagnostics(evaluation: &Evaluation, disk: &Disk) -> Vec<String> {
    let mut faults = Vec::new();
    for file in evaluation.files() {
        let text = file.source.text();
        let path = disk.path(file.id);
        let line_of = |location: Location| {
            let before = || &text[..location.range.start().into()];
            (location.file == file.id).then(|| before().matches('\n').count() + 1)
        };
        let mut expectations = suite::expectations(text);
        let mut claim = |line, kind, message: &str| {
            let index = expectations.iter().position(|expected| {
                (expected.line, expected.kind) == (line, kind) && message.contains(expected.text)
            });
            index.map(|index| expectations.remove(index)).is_some()
        };
        for diagnostic in evaluation.diagnostics() {
            let kind = match diagnostic.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "note",
            };
            let message = &diagnostic.message;
            if let Some(line) = line_of(diagnostic.location)
                && !claim(line, kind, message)
            {
                faults.push(format!("{}:{line}: unexpected {kind}: {message}", path.display()));
            }
            for note in &diagnostic.notes {
                if let Some(line) = line_of(note.location) {
                    claim(line, "related", &note.message);
                }
            }
        }
        faults.extend(expectations.iter().map(|suite::Expectation { line, kind, text }| {
            format!("{}:{line}: missing {kind}: {text}", path.display())
        }));
    }
    faults
}
