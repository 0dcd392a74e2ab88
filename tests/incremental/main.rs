//! After any edits, an evaluator that reuses its work gives what a new one gives.

mod edits;
mod limits;
mod reuse;

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use fastrand::Rng;
use tablegen_eval::{Evaluation, Evaluator, File, FileId, Host, Options};
use tablegen_syntax::Source;
use tablegen_tests::disk::Disk;
use tablegen_tests::suite;

/// A root and the files that it includes, in memory.
struct Project {
    /// A file's id is its index.
    files: Vec<(PathBuf, File)>,
    includes: HashMap<String, usize>,
    options: Options,
    /// The evaluation is cancelled when this many polls are left no more.
    polls_left: Cell<usize>,
}

impl Project {
    fn read(root: &Path, includes: Vec<PathBuf>) -> Project {
        let disk = Disk::new(includes);
        let defines = suite::defines(&fs::read_to_string(root).unwrap());
        let evaluation = disk.evaluate(&mut Evaluator::batch(), root, defines.clone());
        let mut files = evaluation.files().to_vec();
        files.sort_by_key(|file| file.id);
        let includes = evaluation.inclusions().iter().map(|inclusion| {
            let quoted = &files[inclusion.at.file.0 as usize].source.text()[inclusion.at.range];
            (quoted.trim_matches('"').to_owned(), inclusion.file.0 as usize)
        });
        Project {
            includes: includes.collect(),
            files: files.into_iter().map(|file| (disk.path(file.id), file)).collect(),
            options: Options { defines, ..Options::default() },
            polls_left: Cell::new(usize::MAX),
        }
    }

    fn of_text(text: &str) -> Project {
        let file = File { id: FileId(0), source: Arc::new(Source::new(text.into())) };
        let (includes, options) = Default::default();
        Project {
            files: vec![("a.td".into(), file)],
            includes,
            options,
            polls_left: Cell::new(usize::MAX),
        }
    }

    fn text(&self, file: usize) -> Arc<str> {
        self.files[file].1.source.text().clone()
    }

    fn set_text(&mut self, file: usize, text: &str) {
        self.files[file].1.source = Arc::new(Source::new(text.into()));
    }

    fn evaluate(&self, evaluator: &mut Evaluator) -> Evaluation {
        evaluator.evaluate(&self.files[0].1, &self.options, self)
    }
}

impl Host for Project {
    fn include(&self, _from: FileId, path: &str) -> Option<File> {
        self.includes.get(path).map(|&index| self.files[index].1.clone())
    }

    fn poll(&self) {
        if self.polls_left.replace(self.polls_left.get().wrapping_sub(1)) == 0 {
            panic::resume_unwind(Box::new("cancelled"));
        }
    }
}

/// The diagnostics and the records, with their places, and what some names resolve to.
fn describe(evaluation: &Evaluation, probes: &[(usize, usize)]) -> String {
    let mut text = String::new();
    for diagnostic in evaluation.diagnostics() {
        writeln!(text, "{diagnostic:?}").unwrap();
    }
    let records = evaluation.records();
    let mut printed = Vec::new();
    tablegen_backends::print_records(&records, &mut printed).unwrap();
    text += &String::from_utf8_lossy(&printed);
    for record in
        records.classes().into_iter().chain(records.defs()).filter(|it| !it.is_anonymous())
    {
        let history = record
            .fields()
            .last()
            .map(|field| Vec::from_iter(field.history().iter().map(|it| it.location)));
        writeln!(text, "{:?} {history:?}", record.locations()).unwrap();
    }
    for &(file, offset) in probes {
        for (range, symbol) in records.symbols_at(FileId(file as u32), (offset as u32).into()) {
            let count = records.records_of(symbol).len();
            writeln!(text, "{file} {range:?} -> {:?} {count}", records.definitions(symbol))
                .unwrap();
        }
    }
    text
}

/// Makes random edits, undoes some, cancels some evaluations, and compares after each edit.
fn check_edits(root: &Path, includes: Vec<PathBuf>, seed: u64, count: usize) {
    let mut project = Project::read(root, includes);
    let mut rng = Rng::with_seed(seed);
    let mut evaluator = Evaluator::interactive();
    let mut undo: Vec<(usize, Arc<str>)> = Vec::new();
    project.evaluate(&mut evaluator);
    for step in 0..count {
        let before;
        let file;
        if let Some((undone, text)) = undo.pop_if(|_| rng.u8(..10) < 5) {
            (file, before) = (undone, project.text(undone));
            project.set_text(file, &text);
        } else {
            let size = |file: usize| project.text(file).len();
            file = [(); 3]
                .map(|()| rng.usize(..project.files.len()))
                .into_iter()
                .max_by_key(|&it| size(it))
                .unwrap();
            before = project.text(file);
            project.set_text(file, &edits::random(&before, &mut rng));
            undo.push((file, before.clone()));
        }
        if rng.u8(..8) == 0 {
            let most = project.files.len() * 40;
            project.polls_left.set(rng.usize(..most) / rng.usize(1..40));
            let outcome =
                panic::catch_unwind(AssertUnwindSafe(|| project.evaluate(&mut evaluator)));
            assert!(
                outcome.err().is_none_or(|payload| payload.downcast_ref() == Some(&"cancelled"))
            );
            project.polls_left.set(usize::MAX);
        }
        let after = project.text(file);
        let probes: Vec<_> = (0..8).map(|_| (file, rng.usize(..=after.len()))).collect();
        let reused = describe(&project.evaluate(&mut evaluator), &probes);
        let fresh = describe(&project.evaluate(&mut Evaluator::interactive()), &probes);
        if reused != fresh {
            let lines = reused.lines().chain([""]).zip(fresh.lines().chain([""]));
            let (reused, fresh) = lines.into_iter().find(|(a, b)| a != b).unwrap_or_default();
            let edit = similar::TextDiff::from_lines(&*before, &*after).unified_diff().to_string();
            let path = project.files[file].0.display();
            panic!("seed {seed}, step {step}, {path}\n{edit}\nreused: {reused}\n fresh: {fresh}");
        }
    }
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn edits_to_the_language_suite() {
    let files = suite::files_under(&suite::folder(), &["td"]).unwrap();
    assert!(!files.is_empty());
    for path in files {
        check_edits(
            &path,
            vec![suite::folder()],
            setting("SEED", 1),
            setting("EDITS", 60) as usize,
        );
    }
}

#[test]
#[ignore = "set CHECKOUT to an llvm-project and TARGET to a folder of llvm/lib/Target"]
fn edits_to_an_llvm_target() {
    let (checkout, target) =
        (PathBuf::from(env::var("CHECKOUT").unwrap()), env::var("TARGET").unwrap());
    let folder = checkout.join("llvm/lib/Target").join(&target);
    let includes = vec![folder.clone(), checkout.join("llvm/include")];
    check_edits(
        &folder.join(target + ".td"),
        includes,
        setting("SEED", 1),
        setting("EDITS", 100) as usize,
    );
}
