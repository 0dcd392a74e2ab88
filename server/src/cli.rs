//! The commands that run once and end.

mod check;
mod explain;
mod project;
mod records;
mod render;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use tablegen_ide::{Batch, Settings, Severity};

pub(crate) use self::check::check;
pub(crate) use self::explain::{Explain, explain};
pub(crate) use self::project::project;
pub(crate) use self::records::{Filter, records};

/// What a command that could run has to say of its input.
pub(crate) enum Verdict {
    Passed,
    Failed,
}

pub(crate) type Outcome = Result<Verdict, Box<dyn Error>>;

pub(crate) fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            say(&format!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The process ends with the command, and frees the batch faster than a destructor would.
fn start(settings: Settings) -> Result<&'static Batch, Box<dyn Error>> {
    Ok(Box::leak(Box::new(Batch::new(settings)?)))
}

/// Warns of what is wrong with the settings and databases of `paths`, and returns how often.
/// Settings that cannot be understood stop the command.
fn report_problems(batch: &Batch, paths: &[PathBuf]) -> Result<usize, String> {
    let problems = batch.problems(paths);
    let (mut warnings, mut errors) = (0, Vec::new());
    for problem in problems {
        let text = render::printable(&problem.to_string());
        if problem.severity == Severity::Error {
            errors.push(text);
        } else {
            say(&format!("warning: {text}"));
            warnings += 1;
        }
    }
    if errors.is_empty() { Ok(warnings) } else { Err(errors.join("\nerror: ")) }
}

/// A reader that has seen enough, such as `head`, is no failure.
fn written(result: io::Result<()>) -> Result<(), String> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}
