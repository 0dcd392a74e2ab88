//! Finds the inputs to compare, and the flags that each needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tablegen_tests::suite;

/// One root with one set of flags.
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) root: PathBuf,
    pub(crate) includes: Vec<PathBuf>,
    /// Whole flags, such as `-DNAME`.
    pub(crate) defines: Vec<String>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Whatever LLVM does is right.
    Corpus,
    /// LLVM must accept it, and print the expected files that lie beside it.
    SuiteRecords,
    /// LLVM must reject it.
    SuiteMistake,
}

impl Case {
    /// The arguments that both programs take.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let includes = self.includes.iter().map(|folder| format!("-I{}", folder.display()));
        let root = self.root.display().to_string();
        [root].into_iter().chain(includes).chain(self.defines.iter().cloned()).collect()
    }
}

/// The language suite, with each mistake of its error files written alone to `scratch`.
pub(crate) fn language_suite(scratch: &Path) -> Result<Vec<Case>> {
    let folder = suite::folder();
    let mut cases = Vec::new();
    for path in suite::files_under(&folder, &["td"])? {
        let text = read(&path)?;
        let name = format!("language/{}", path.strip_prefix(&folder)?.display());
        let case = |name, root, kind| Case {
            name,
            root,
            includes: vec![folder.clone()],
            defines: suite::defines(&text).iter().map(|name| format!("-D{name}")).collect(),
            kind,
        };
        if !suite::is_error_file(&path) {
            cases.push(case(name, path, Kind::SuiteRecords));
            continue;
        }
        for (line, mistake) in suite::isolated_mistakes(&text) {
            let root = scratch.join(format!("{}-{line}.td", cases.len()));
            fs::write(&root, mistake)?;
            cases.push(case(format!("{name}:{line}"), root, Kind::SuiteMistake));
        }
        cases.push(case(name, path, Kind::SuiteMistake));
    }
    Ok(cases)
}

pub(crate) fn corpus(corpus: &Path) -> Result<Vec<Case>> {
    let corpus = &fs::canonicalize(corpus).with_context(|| corpus.display().to_string())?;
    let mut cases = Vec::new();
    for find in [database_roots, circt, llvm_tests] {
        let found = find(corpus)?;
        ensure!(!found.is_empty(), "a part of the corpus in {} is empty", corpus.display());
        cases.extend(found);
    }
    Ok(cases)
}

/// Reads the database by its lines, so that the reference does not depend on the product's own reader.
fn database_roots(corpus: &Path) -> Result<Vec<Case>> {
    let database = read(&corpus.join("llvm-22/build/tablegen_compile_commands.yml"))?;
    let values = |key| {
        let values = database.lines().filter_map(move |line| line.trim().strip_prefix(key));
        values.map(|value| value.trim().trim_matches('"'))
    };
    let mut roots = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for (root, includes) in values("filepath:").zip(values("includes:")) {
        let root = fs::canonicalize(root).with_context(|| root.to_owned())?;
        let folders = includes.split(';').filter(|folder| !folder.is_empty());
        roots.entry(root).or_default().extend(folders.map(PathBuf::from));
    }
    Ok(roots.into_iter().map(|(root, folders)| corpus_case(corpus, &root, &folders, &[])).collect())
}

fn circt(corpus: &Path) -> Result<Vec<Case>> {
    let includes = [corpus.join("circt/include"), corpus.join("llvm-22/mlir/include")];
    let files = suite::files_under(&corpus.join("circt"), &["td"])?;
    Ok(files.iter().map(|root| corpus_case(corpus, root, &includes, &[])).collect())
}

fn llvm_tests(corpus: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for root in suite::files_under(&corpus.join("llvm-22-tests"), &["td", "inc"])? {
        let mut includes = vec![corpus.join("llvm-22/llvm/include")];
        let mut define_sets = BTreeSet::from([Vec::new()]);
        for words in tblgen_commands(&read(&root)?) {
            let below_test = words
                .iter()
                .filter_map(|word| word.strip_prefix("%p/").or_else(|| word.strip_prefix("%S/")));
            let folders = below_test.map(|folder| root.with_file_name(folder));
            includes.extend(folders.filter(|folder| folder.is_dir()));
            define_sets.insert(words.into_iter().filter(|word| word.starts_with("-D")).collect());
        }
        cases.extend(
            define_sets.iter().map(|defines| corpus_case(corpus, &root, &includes, defines)),
        );
    }
    Ok(cases)
}

/// The words of each `llvm-tblgen` command in a test's `RUN:` lines, without those of the rest of its pipeline.
fn tblgen_commands(test: &str) -> Vec<Vec<String>> {
    let lines = test.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.trim_end()));
    let script = lines.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    let commands = script.split(['\n', '|']).filter(|command| command.contains("llvm-tblgen"));
    commands.map(|command| command.split_whitespace().map(str::to_owned).collect()).collect()
}

/// Includes are searched in `folders`, then beside the root.
fn corpus_case(corpus: &Path, root: &Path, folders: &[PathBuf], defines: &[String]) -> Case {
    let mut includes = Vec::new();
    for folder in folders.iter().map(PathBuf::as_path).chain(root.parent()) {
        if !includes.iter().any(|known| known == folder) {
            includes.push(folder.to_owned());
        }
    }
    let path = root.strip_prefix(corpus).unwrap_or(root).display().to_string();
    Case {
        name: [&[path], defines].concat().join(" "),
        root: root.to_owned(),
        includes,
        defines: defines.to_vec(),
        kind: Kind::Corpus,
    }
}

fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn run_lines_are_joined_and_cut_at_pipes() {
        let test =
            "// RUN: not llvm-tblgen -DA \\\n// RUN: -DB | FileCheck -DC\n// RUN: diff -DE\n";
        assert_eq!(super::tblgen_commands(test), [["not", "llvm-tblgen", "-DA", "-DB"]]);
    }
}
