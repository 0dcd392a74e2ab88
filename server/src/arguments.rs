//! The command line's grammar. The comments on its items are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tablegen_ide::{Options, Settings, is_macro_name, real_path};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) server: Lsp,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run the language server on standard input and output (the default)
    Lsp(Lsp),
    /// Report the diagnostics of files, folders or the whole project
    Check(Check),
    /// Print a file's records, as llvm-tblgen does
    Records(Records),
    /// Show where a record, or the value of one of its fields, comes from
    Explain(crate::cli::Explain),
    /// Show a file's root and how it is built, or list the project's roots
    Project(Show),
}

#[derive(Args)]
pub(crate) struct Lsp {
    #[command(flatten)]
    pub(crate) project: Project,
    /// Search DIR for includes after the project's own folders
    #[arg(long, value_name = "DIR")]
    pub(crate) tablegen_extra_dir: Vec<PathBuf>,
    /// Let go of the roots that were used longest ago when all take more memory than this
    #[arg(long, value_name = "MEGABYTES", default_value = "2048")]
    pub(crate) memory_budget: usize,
    /// How much to log to standard error
    #[arg(long, value_name = "LEVEL", default_value = "error")]
    pub(crate) log: Log,
    /// Accepted for the editors that pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
}

#[derive(Args)]
pub(crate) struct Check {
    /// Files and folders [default: the whole project]
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// How to print diagnostics
    #[arg(long, default_value = "human")]
    pub(crate) format: Format,
    /// Fail on warnings too
    #[arg(long)]
    pub(crate) deny_warnings: bool,
    /// Evaluate in this root, in place of the one that would be chosen
    #[arg(long, value_name = "FILE")]
    pub(crate) root: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) project: Project,
}

#[derive(Args)]
pub(crate) struct Records {
    /// A root, or a file that one of the project's roots includes
    pub(crate) file: PathBuf,
    /// Print JSON, as llvm-tblgen --dump-json does
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) filter: crate::cli::Filter,
    /// Evaluate in this root, in place of the one that would be chosen
    #[arg(long, value_name = "FILE")]
    pub(crate) root: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) project: Project,
}

#[derive(Args)]
pub(crate) struct Show {
    /// A file to describe, or a project's folder [default: the working folder]
    pub(crate) path: Option<PathBuf>,
    /// Evaluate in this root, in place of the one that would be chosen
    #[arg(long, value_name = "FILE", requires = "path")]
    pub(crate) root: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) project: Project,
}

#[derive(Args)]
pub(crate) struct Project {
    /// Search DIR for includes, as llvm-tblgen does
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define MACRO for #ifdef
    #[arg(short = 'D', value_name = "MACRO", value_parser = macro_name)]
    defines: Vec<String>,
    /// Use this tablegen_compile_commands.yml, and look for no other
    #[arg(long, value_name = "FILE", alias = "tablegen-compilation-database")]
    compile_commands: Vec<PathBuf>,
    /// The major version of the LLVM that builds the project
    #[arg(long, value_name = "N")]
    llvm_version: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// With excerpts of the source
    Human,
    /// One line for each diagnostic and each of its notes
    Short,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Log {
    Error,
    Info,
    Verbose,
}

impl Project {
    /// The folders among `paths` belong to the project, as an editor's workspace folders do.
    pub(crate) fn into_settings(self, paths: &[PathBuf]) -> Settings {
        let named = paths.iter().filter(|path| path.is_dir()).map(|path| real_path(path));
        Settings {
            folders: std::env::current_dir().into_iter().chain(named).collect(),
            compile_commands: self.compile_commands,
            exact_include_dirs: self.include_dirs,
            extra_include_dirs: Vec::new(),
            options: Options { defines: self.defines, llvm_version: self.llvm_version },
        }
    }
}

fn macro_name(name: &str) -> Result<String, &'static str> {
    is_macro_name(name)
        .then(|| name.to_owned())
        .ok_or("a macro is a name such as MY_FLAG, and has no value")
}
