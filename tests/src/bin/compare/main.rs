//! Compares `tablegen-analyzer` with `llvm-tblgen` on the corpus and on the language suite.

mod cases;
mod judge;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Compares tablegen-analyzer's records, JSON and diagnostics with those of llvm-tblgen 22.
#[derive(Parser)]
struct Arguments {
    /// Compare only the cases whose name contains one of these
    filters: Vec<String>,
    /// The tablegen-analyzer binary
    #[arg(long, value_name = "PROGRAM", default_value = "target/release/tablegen-analyzer")]
    ours: PathBuf,
    /// The reference
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen-22")]
    tblgen: PathBuf,
    /// The folder that holds llvm-22/, llvm-22-tests/ and circt/; without it, only the language suite is compared
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Keep LLVM's outputs for the corpus here between runs; empty it when the corpus or LLVM changes
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Do not compare JSON
    #[arg(long)]
    no_json: bool,
    /// Compare the JSON of large roots too, for which LLVM needs minutes and gigabytes
    #[arg(long, conflicts_with = "no_json")]
    large_json: bool,
    /// Rewrite the language suite's expected files from LLVM's output
    #[arg(long)]
    bless: bool,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let scratch = tempfile::tempdir()?;
    let mut cases = cases::language_suite(scratch.path())?;
    if let Some(corpus) = &arguments.corpus {
        cases.extend(cases::corpus(corpus)?);
    }
    if !arguments.filters.is_empty() {
        cases.retain(|case| arguments.filters.iter().any(|filter| case.name.contains(filter)));
    }
    ensure!(!cases.is_empty(), "found nothing to compare");

    let verdicts = cases.iter().par_bridge().map(|case| {
        judge::judge(case, &arguments)
            .inspect_err(|failure| println!("FAIL {}\n{failure:#}\n", case.name))
    });
    let passed: Vec<judge::Agreement> = verdicts.filter_map(Result::ok).collect();
    for (agreement, meaning) in judge::Agreement::MEANINGS {
        println!("{:6} {meaning}", passed.iter().filter(|found| **found == agreement).count());
    }
    let failed = cases.len() - passed.len();
    println!("{} passed, {failed} failed", passed.len());
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
