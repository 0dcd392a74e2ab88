//! Checks definitions, references and renames on the corpus. `docs/navigation.md` describes how.

#[expect(dead_code, reason = "only the corpus's roots are needed here")]
#[path = "../compare/cases.rs"]
mod cases;
mod names;
mod renames;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

/// Checks tablegen-analyzer's navigation on every name of some roots, and its renames against LLVM.
#[derive(Parser)]
struct Arguments {
    /// The folder that holds llvm-22/; it is only read
    #[arg(long, value_name = "DIR")]
    corpus: PathBuf,
    /// What to check
    #[arg(long, value_delimiter = ',', default_value = "names,renames")]
    parts: Vec<Part>,
    /// The roots whose every name is checked, by the ends of their paths
    #[arg(long, value_delimiter = ',', default_value = "X86/X86.td,RISCV/RISCV.td,IR/ArithOps.td")]
    roots: Vec<PathBuf>,
    /// How many names to rename
    #[arg(long, default_value_t = 50)]
    renames: usize,
    /// How many renames LLVM judges at once; 1 finds which of them is at fault
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    together: u32,
    /// Chooses the names to rename
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The tablegen-analyzer binary
    #[arg(long, value_name = "PROGRAM", default_value = "target/release/tablegen-analyzer")]
    ours: PathBuf,
    /// The judge of the renames
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen-22")]
    tblgen: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Names,
    Renames,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut cases = cases::corpus(&arguments.corpus)?;
    let checkout = fs::canonicalize(arguments.corpus.join("llvm-22"))?;
    cases.retain(|case| case.root.starts_with(&checkout));
    let mut faults = 0;
    if arguments.parts.contains(&Part::Names) {
        for root in &arguments.roots {
            let case = cases.iter().find(|case| case.root.ends_with(root));
            faults += names::check(case.with_context(|| format!("no root {}", root.display()))?)?;
        }
    }
    if arguments.parts.contains(&Part::Renames) {
        faults += renames::check(&checkout, &cases, &arguments)?;
    }
    ensure!(faults == 0, "{faults} faults");
    Ok(())
}
