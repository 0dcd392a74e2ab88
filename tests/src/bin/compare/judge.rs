//! Decides whether we and LLVM agree on one case.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use crate::Arguments;
use crate::cases::{Case, Kind};
use crate::run::{Run, run};

/// A root is large if its printed records take more bytes. LLVM needs about 60 times as much to make their JSON.
const LARGE: u64 = 48 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Agreement {
    RecordsAndJson,
    Records,
    Rejection,
    LlvmCrashed,
}

impl Agreement {
    pub(crate) const MEANINGS: [(Agreement, &str); 4] = [
        (Agreement::RecordsAndJson, "with the same records and JSON"),
        (Agreement::Records, "with the same records, JSON not compared"),
        (Agreement::Rejection, "rejected by both"),
        (Agreement::LlvmCrashed, "on which only LLVM crashes"),
    ];
}

/// An error describes the first difference.
pub(crate) fn judge(case: &Case, arguments: &Arguments) -> Result<Agreement> {
    let scratch = tempfile::tempdir()?;
    let cache = arguments.cache.as_deref().filter(|_| case.kind == Kind::Corpus);
    let with = |flags: &str| -> Vec<String> {
        flags.split(' ').map(str::to_owned).chain(case.arguments()).collect()
    };
    let llvm = |flags| run(&arguments.tblgen, &with(flags), cache.unwrap_or(scratch.path()));
    let ours = |flags| {
        let flags = format!("{flags} --llvm-version 22");
        run(&arguments.ours, &with(&flags), scratch.path())
    };

    let records = llvm("--print-records")?;
    match (case.kind, records.code) {
        (Kind::Corpus, _) | (Kind::SuiteRecords, Some(0)) | (Kind::SuiteMistake, Some(1)) => {}
        (_, code) => {
            bail!("unexpectedly, {} exits with {code:?}\n{}", records.command, records.stderr)
        }
    }
    if records.code != Some(0) {
        let check = ours("check --format short")?;
        return same_rejection(&records, &check).with_context(|| commands(&records, &check));
    }

    let is_large = fs::metadata(&records.stdout)?.len() > LARGE;
    let json = if arguments.no_json || (is_large && !arguments.large_json) {
        None
    } else {
        // Two large ones at a time may not fit in memory.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = is_large.then(|| ONE_AT_A_TIME.lock());
        Some(llvm("--dump-json")?)
    };
    if case.kind == Kind::SuiteRecords {
        expected_file(&case.root.with_extension("records"), &records, arguments.bless)?;
        let expected_json = case.root.with_extension("json");
        if let Some(json) = json.as_ref().filter(|_| expected_json.exists()) {
            expected_file(&expected_json, json, arguments.bless)?;
        }
    }

    let check = ours("check --format short")?;
    same_acceptance(&records, &check).with_context(|| commands(&records, &check))?;
    same_output(&records, &ours("records")?)?;
    let Some(json) = json else { return Ok(Agreement::Records) };
    same_output(&json, &ours("records --json")?)?;
    Ok(Agreement::RecordsAndJson)
}

fn commands(llvm: &Run, ours: &Run) -> String {
    format!("  {}\n  {}\n  difference", llvm.command, ours.command)
}

fn expected_file(path: &Path, llvm: &Run, bless: bool) -> Result<()> {
    if bless {
        fs::copy(&llvm.stdout, path)?;
    }
    same_bytes(&llvm.stdout, path)
        .with_context(|| format!("{} is not LLVM's output; --bless rewrites it", path.display()))
}

fn same_rejection(llvm: &Run, check: &Run) -> Result<Agreement> {
    let report = report(check)?;
    if llvm.code != Some(1) {
        ensure!(matches!(check.code, Some(0 | 1)), "we crash too\n{}", head(&report));
        return Ok(Agreement::LlvmCrashed);
    }
    let both = || format!("LLVM says\n{}\nand we say\n{}", head(&llvm.stderr), head(&report));
    let first_error = llvm.stderr.lines().find(|line| line.contains("error:"));
    let place = places(first_error.unwrap_or_default(), "error").pop_first();
    // An error with no place may be about a flag, which is exit code 2 for us.
    let rejected = check.code == Some(1) || (check.code == Some(2) && place.is_none());
    ensure!(rejected && report.contains("error"), "our exit code is {:?}; {}", check.code, both());
    if let Some(place) = place {
        let found = ["error", "note"].iter().any(|kind| places(&report, kind).contains(&place));
        ensure!(found, "we do not point to LLVM's first error; {}", both());
    }
    Ok(Agreement::Rejection)
}

fn same_acceptance(llvm: &Run, check: &Run) -> Result<()> {
    let report = report(check)?;
    ensure!(check.code == Some(0), "only LLVM accepts it\n{}", head(&report));

    let (theirs, ours) = (places(&llvm.stderr, "warning"), places(&report, "warning"));
    if let Some(place @ (path, line)) = theirs.symmetric_difference(&ours).next() {
        let who = if ours.contains(place) { "we warn" } else { "LLVM warns" };
        bail!("only {who} at {}:{line}", path.display());
    }

    // Each of LLVM's notes is a `dump`. Ours also show the defs that led to a dump or a warning.
    let (dumps, notes) = (places(&llvm.stderr, "note"), places(&report, "note"));
    if let Some((path, line)) = dumps.difference(&notes).next() {
        bail!("only LLVM has a note at {}:{line}", path.display());
    }
    ensure!(notes.is_empty() || !llvm.stderr.is_empty(), "only we have notes\n{}", head(&report));
    Ok(())
}

fn same_output(llvm: &Run, ours: &Run) -> Result<()> {
    for run in [llvm, ours] {
        ensure!(
            run.code == Some(0),
            "{} exits with {:?}\n{}",
            run.command,
            run.code,
            head(&run.stderr)
        );
    }
    same_bytes(&llvm.stdout, &ours.stdout).with_context(|| commands(llvm, ours))
}

fn same_bytes(llvm: &Path, ours: &Path) -> Result<()> {
    let Some(offset) = first_difference(llvm, ours)? else { return Ok(()) };
    let (before, expected) = surroundings(llvm, offset)?;
    let (_, found) = surroundings(ours, offset)?;
    let is_opening = |line: &&str| line.starts_with("def ") || line.starts_with("class ");
    let record = before.lines().rfind(is_opening).unwrap_or_default();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let line = &line[line.floor_char_boundary(line.len().saturating_sub(150))..];
    let [expected, found] = [expected, found].map(|after| {
        head(&format!("{line}{}", after.split_inclusive('\n').take(3).collect::<String>()))
    });
    bail!("at byte {offset} {record:.100}\n  LLVM:\n{expected}\n  ours:\n{found}")
}

fn first_difference(left: &Path, right: &Path) -> io::Result<Option<u64>> {
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (mut left, mut right) = (open(left)?, open(right)?);
    let mut offset = 0;
    loop {
        let (a, b) = (left.fill_buf()?, right.fill_buf()?);
        let length = a.len().min(b.len());
        if length == 0 {
            return Ok((a != b).then_some(offset));
        }
        if a[..length] != b[..length] {
            return Ok(Some(offset + a.iter().zip(b).take_while(|(a, b)| a == b).count() as u64));
        }
        left.consume(length);
        right.consume(length);
        offset += length as u64;
    }
}

/// The text before and after an offset: enough to hold the start of its record.
fn surroundings(path: &Path, offset: u64) -> io::Result<(String, String)> {
    let mut file = File::open(path)?;
    let start = file.seek(SeekFrom::Start(offset.saturating_sub(1 << 16)))?;
    let mut read = |length| {
        let mut bytes = Vec::new();
        (&mut file).take(length).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok((read(offset - start)?, read(1000)?))
}

/// All that `check` printed.
fn report(check: &Run) -> Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(&check.stdout)?).into_owned() + &check.stderr)
}

/// The files and lines of a report's diagnostics of one severity.
fn places(report: &str, severity: &str) -> BTreeSet<(PathBuf, String)> {
    static DIAGNOSTIC: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(.+?):(\d+):\d+: (\w+)").expect("a valid pattern"));
    let diagnostics = DIAGNOSTIC.captures_iter(report).map(|found| found.extract().1);
    diagnostics
        .filter(|[_, _, found]| *found == severity)
        .map(|[path, line, _]| (fs::canonicalize(path).unwrap_or(path.into()), line.to_owned()))
        .collect()
}

fn head(report: &str) -> String {
    report.lines().take(6).map(|line| format!("    {line:.300}")).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_differ_by_a_late_byte_or_by_length() {
        let folder = tempfile::tempdir().unwrap();
        let [left, right] = ["left", "right"].map(|name| folder.path().join(name));
        let common = "x".repeat(100_000);
        fs::write(&left, format!("{common}a")).unwrap();
        for (end, offset) in
            [("a", None), ("b", Some(100_000)), ("", Some(100_000)), ("ab", Some(100_001))]
        {
            fs::write(&right, format!("{common}{end}")).unwrap();
            assert_eq!(first_difference(&left, &right).unwrap(), offset);
        }
    }
}
