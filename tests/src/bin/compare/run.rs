//! Runs one program with its output in files, since a root's output can be larger than memory should hold.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use wait_timeout::ChildExt;

const TIMEOUT: Duration = Duration::from_secs(900);

/// A finished run.
pub(crate) struct Run {
    /// The command, to repeat it by hand.
    pub(crate) command: String,
    /// `None` if a signal ended it.
    pub(crate) code: Option<i32>,
    pub(crate) stdout: PathBuf,
    pub(crate) stderr: String,
}

/// Runs `program`, unless `folder` holds the outcome of the same command already.
pub(crate) fn run(program: &Path, arguments: &[String], folder: &Path) -> Result<Run> {
    let command = format!("{} {}", program.display(), arguments.join(" "));
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(&command);
    let [stdout, stderr, code] =
        ["stdout", "stderr", "code"].map(|part| folder.join(format!("{key:016x}.{part}")));
    // A crash is tried again, since it may have come from a lack of memory.
    if !fs::read(&code).is_ok_and(|code| code != b"null") {
        fs::create_dir_all(folder)?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?)
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let Some(status) = child.wait_timeout(TIMEOUT)? else {
            child.kill()?;
            child.wait()?;
            bail!("no end after {TIMEOUT:?}: {command}");
        };
        // Written last, so that an interrupted run is not taken for a finished one.
        fs::write(&code, serde_json::to_string(&status.code())?)?;
    }
    Ok(Run {
        command,
        code: serde_json::from_slice(&fs::read(code)?)?,
        stdout,
        stderr: String::from_utf8_lossy(&fs::read(stderr)?).into_owned(),
    })
}
