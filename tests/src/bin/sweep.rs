//! Opens every `.td` file of the corpus in the language server, with no set-up, and fails on an error.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use serde_json::{Value, json};
use tablegen_tests::lsp::Client;
use tablegen_tests::suite;

/// The files that only a build of LLVM generates. A root that needs one is one that LLVM refuses.
const GENERATED: [&str; 3] =
    ["LinalgNamedStructuredOps.yamlgen.td", "AccCommon.td", "OmpCommon.td"];

#[derive(Parser)]
struct Arguments {
    /// The tablegen-analyzer to test
    #[arg(long)]
    ours: PathBuf,
    /// The unpacked corpus
    #[arg(long)]
    corpus: PathBuf,
    /// Start a server for each file, so that none profits from a root in use
    #[arg(long)]
    cold: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let ours = fs::canonicalize(&arguments.ours)?;
    let corpus = fs::canonicalize(&arguments.corpus)?;
    // In folders of their own, the copies have no build above them and no LLVM beside them.
    let [bare, circt] = ["llvm-22", "circt"].map(|name| copy_sources(&corpus.join(name)));
    let mut failures = 0;
    for (name, folder) in [
        ("llvm-22 with its database", &*corpus.join("llvm-22")),
        ("llvm-22 without a build", bare?.path()),
        ("circt with an installed MLIR", circt?.path()),
    ] {
        failures += sweep(&ours, name, &fs::canonicalize(folder)?, arguments.cold)?;
    }
    ensure!(failures == 0, "{failures} files open with errors");
    Ok(())
}

fn copy_sources(folder: &Path) -> Result<tempfile::TempDir> {
    let copy = tempfile::Builder::new().prefix("sweep").tempdir()?;
    for path in suite::files_under(folder, &["td"])? {
        let target = copy.path().join(path.strip_prefix(folder)?);
        fs::create_dir_all(target.parent().unwrap_or(copy.path()))?;
        fs::copy(&path, target)?;
    }
    Ok(copy)
}

/// Returns the number of files that open with an error, or as dead.
fn sweep(ours: &Path, name: &str, folder: &Path, is_cold: bool) -> Result<usize> {
    let files = suite::files_under(folder, &["td"])?;
    ensure!(!files.is_empty(), "{} has no .td file", folder.display());
    let start = Instant::now();
    let (mut failures, mut waiting) = (0, BTreeSet::new());
    for group in files.chunks(if is_cold { 1 } else { files.len() }) {
        let mut client = Client::spawn(&mut Command::new(ours));
        client.timeout = Duration::from_secs(120);
        client.initialize(folder, json!({}));
        for path in group {
            client.drain();
            client.open(path, &String::from_utf8_lossy(&fs::read(path)?));
            let published = client.publication(path, |params| params["version"] == 1);
            client.close(path);
            let all = published.body["params"]["diagnostics"].as_array().into_iter().flatten();
            let errors: Vec<&Value> =
                all.filter(|it| it["severity"] == 1 || it["code"] == "unknown-name").collect();
            let is_generated =
                |error: &Value| GENERATED.iter().any(|name| error.to_string().contains(name));
            match errors[..] {
                [] => {}
                [error] if is_generated(error) => drop(waiting.insert(path.file_name())),
                [first, ..] => {
                    println!("{}: {} errors: {}", path.display(), errors.len(), first["message"]);
                    failures += 1;
                }
            }
        }
        client.shutdown();
    }
    let (count, waiting, time) = (files.len(), waiting.len(), start.elapsed());
    println!("{name}: {count} files, {failures} fail, {waiting} wait for a build ({time:.0?})");
    Ok(failures)
}
