//! Times `tablegen-analyzer` beside LLVM's own tools. `docs/performance.md` describes the method.

mod batch;
mod editing;
mod edits;
mod requests;
mod table;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use serde_json::json;

/// Times tablegen-analyzer beside llvm-tblgen and tblgen-lsp-server, and prints Markdown tables.
#[derive(Parser)]
struct Arguments {
    /// An llvm-project checkout of the same release as the peers; it is only read
    checkout: PathBuf,
    /// What to measure
    #[arg(long, value_delimiter = ',', default_value = "check,records,editing,requests")]
    parts: Vec<Part>,
    /// Folders of llvm/lib/Target
    #[arg(long, value_delimiter = ',', default_value = "AArch64,X86,RISCV,AMDGPU")]
    targets: Vec<String>,
    /// How often to run each command, and to make each edit that reruns a whole target
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// How many random edits to make in each target
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(10..))]
    edits: u32,
    /// At how many random names to make each request
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// Chooses the random edits and names
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The tablegen-analyzer binary
    #[arg(long, value_name = "PROGRAM", default_value = "target/release/tablegen-analyzer")]
    ours: PathBuf,
    /// The peer of `check` and `records`
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen-22")]
    tblgen: PathBuf,
    /// The peer of the server
    #[arg(long, value_name = "PROGRAM", default_value = "tblgen-lsp-server-22")]
    peer_server: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Check,
    Records,
    Editing,
    Requests,
}

/// An LLVM target, as its build evaluates it.
struct Target {
    name: String,
    checkout: PathBuf,
    root: PathBuf,
    includes: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let checkout = fs::canonicalize(&arguments.checkout)
        .with_context(|| arguments.checkout.display().to_string())?;
    let targets = arguments.targets.iter().map(|name| Target::find(&checkout, name));
    let targets = targets.collect::<Result<Vec<_>>>()?;
    if arguments.parts.contains(&Part::Check) {
        batch::measure("check", "--null-backend", &targets, &arguments)?;
    }
    if arguments.parts.contains(&Part::Records) {
        batch::measure("records", "--print-records", &targets, &arguments)?;
    }
    // Last, because it makes this process large, and a child's peak memory starts from its parent's.
    if arguments.parts.contains(&Part::Editing) {
        targets.iter().try_for_each(|target| editing::measure(target, &arguments))?;
    }
    if arguments.parts.contains(&Part::Requests) {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("examples");
        let (root, includes) = (examples.join("Toy.td"), vec![examples.clone()]);
        let small = Target { name: "examples/Toy.td".into(), checkout: examples, root, includes };
        requests::measure(&small, &arguments)?;
        targets.iter().try_for_each(|target| requests::measure(target, &arguments))?;
    }
    Ok(())
}

impl Target {
    /// Writes a compile database that holds this target alone, and returns its path.
    fn write_database(&self, folder: &Path) -> Result<PathBuf> {
        let database = folder.join("tablegen_compile_commands.yml");
        let includes: Vec<_> =
            self.includes.iter().map(|folder| folder.to_string_lossy()).collect();
        let (root, includes) = (json!(self.root), json!(includes.join(";")));
        fs::write(
            &database,
            format!("--- !FileInfo:\n  filepath: {root}\n  includes: {includes}\n"),
        )?;
        Ok(database)
    }

    fn find(checkout: &Path, name: &str) -> Result<Target> {
        let targets = checkout.join("llvm/lib/Target");
        let folder = targets.join(name);
        let root = folder.join(format!("{name}.td"));
        ensure!(root.is_file(), "there is no {}", root.display());
        Ok(Target {
            name: name.to_owned(),
            checkout: checkout.to_owned(),
            root,
            includes: vec![folder, checkout.join("llvm/include"), targets],
        })
    }
}
