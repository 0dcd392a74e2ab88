//! Commands that evaluate a target from cold.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::table::{heading, median, memory, row, share, speed_up, time};
use crate::{Arguments, Target};

/// Compares our `command` with llvm-tblgen's `backend`.
pub(crate) fn measure(
    command: &str,
    backend: &str,
    targets: &[Target],
    arguments: &Arguments,
) -> Result<()> {
    heading(
        &format!("`{command}` against `llvm-tblgen {backend}`"),
        &["Target", "Time", "LLVM's", "Speed-up", "Peak memory", "LLVM's", "Share"],
    );
    for target in targets {
        // Taking turns spreads any drift in the machine's speed over both.
        let (mut ours, mut llvm) = (Vec::new(), Vec::new());
        for _ in 0..arguments.runs {
            ours.push(run(&arguments.ours, command, target)?);
            llvm.push(run(&arguments.tblgen, backend, target)?);
        }
        let [(our_time, our_memory), (llvm_time, llvm_memory)] = [ours, llvm].map(|runs| {
            let (times, memories): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
            (median(&times), median(&memories))
        });
        row(&[
            &target.name,
            &time(our_time),
            &time(llvm_time),
            &speed_up(our_time, llvm_time),
            &memory(our_memory),
            &memory(llvm_memory),
            &share(our_memory, llvm_memory),
        ]);
    }
    Ok(())
}

/// The wall time and the peak resident bytes of one run.
fn run(program: &Path, mode: &str, target: &Target) -> Result<(Duration, u64)> {
    let mut command = Command::new(program);
    command.arg(mode).arg(&target.root).stdout(Stdio::null()).stderr(Stdio::null());
    for folder in &target.includes {
        command.arg("-I").arg(folder);
    }
    let start = Instant::now();
    let used = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let elapsed = start.elapsed();
    ensure!(used.status.success(), "{command:?} failed: {}", used.status);
    Ok((elapsed, used.rusage.maxrss))
}
