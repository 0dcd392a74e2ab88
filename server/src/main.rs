//! The `tablegen-analyzer` binary: the language server and the command line, over `tablegen-ide`.

mod arguments;
mod cli;
mod describe;
mod lsp;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match arguments.command.unwrap_or(Command::Lsp(arguments.server)) {
        Command::Lsp(arguments) => lsp::serve(arguments),
        Command::Check(arguments) => cli::exit_code(cli::check(arguments)),
        Command::Explain(arguments) => cli::exit_code(cli::explain(arguments)),
        Command::Records(arguments) => cli::exit_code(cli::records(arguments)),
        Command::Project(arguments) => cli::exit_code(cli::project(arguments)),
    }
}
