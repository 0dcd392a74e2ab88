//! Edits a target through the protocol, in our server and in LLVM's.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use tablegen_tests::lsp::{Client, Message, uri};

use crate::edits::{Edit, Kind, Sources};
use crate::table::{heading, median, memory, percentile, row, share, speed_up, time};
use crate::{Arguments, Target};

/// The pause between rounds of requests during the worst edit.
const REQUEST_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) fn measure(target: &Target, arguments: &Arguments) -> Result<()> {
    let sources = Sources::read(target)?;
    let folder = tempfile::tempdir()?;
    let database = target.write_database(folder.path())?;

    // The peer evaluates only the file that changed, so it takes an edit to the root to make it see the target.
    let (mut peer, peer_start) = Editor::start(&arguments.peer_server, &database, target)?;
    let mut buffer = Buffer { path: &target.root, text: fs::read_to_string(&target.root)? };
    let comment = Edit::insertion(0, "// A comment.\n");
    let peer_edits: Vec<_> =
        (0..arguments.runs).map(|_| peer.edit(&mut buffer, &comment).0).collect();
    let (peer_edit, peer_peak) = (median(&peer_edits), peer.memory("VmHWM")?);
    drop(peer);

    let (mut ours, start) = Editor::start(&arguments.ours, &database, target)?;
    ours.check_that_effects_are_awaited(&sources)?;
    let random = ours.random_edits(&sources, arguments)?;
    let worst = ours.worst_edits(&sources, arguments.runs)?;
    let peak = ours.memory("VmHWM")?;

    heading(
        &format!("Editing {}: from an edit to its diagnostics", target.name),
        &["Edit", "Count", "Median", "95th percentile", "Slowest", "LLVM's median", "Speed-up"],
    );
    let all = random.times.concat();
    let kinds = Kind::ALL.iter().map(|(_, name)| *name).zip(&random.times);
    for (name, times) in
        kinds.chain([("All five kinds", &all), ("A field of `Instruction`", &worst.edits)])
    {
        let [typical, slow, slowest] =
            [50, 95, 100].map(|percent| time(percentile(times, percent)));
        let speed_up = speed_up(median(times), peer_edit);
        row(&[
            name,
            &times.len().to_string(),
            &typical,
            &slow,
            &slowest,
            &time(peer_edit),
            &speed_up,
        ]);
    }

    heading(
        &format!("Editing {}: start, worst case and memory", target.name),
        &["Measure", "Ours", "Against", "Ratio"],
    );
    row(&[
        "First diagnostics, against LLVM's",
        &time(start),
        &time(peer_start),
        &speed_up(start, peer_start),
    ]);
    let worst_edit = median(&worst.edits);
    let worst_share = share(worst_edit.as_micros() as u64, start.as_micros() as u64);
    row(&[
        "A field of `Instruction`, against our first diagnostics",
        &time(worst_edit),
        &time(start),
        &worst_share,
    ]);
    for (name, times) in ["hover", "definition"].iter().zip(&worst.requests) {
        let name = format!("Slowest of {} {name} requests meanwhile", times.len());
        row(&[&name, &time(percentile(times, 100)), "", ""]);
    }
    row(&[
        "Peak memory, against LLVM's",
        &memory(peak),
        &memory(peer_peak),
        &share(peak, peer_peak),
    ]);
    let [early, late] = random.memory;
    row(&[
        &format!("Memory after {} edits, against after 10", all.len()),
        &memory(late),
        &memory(early),
        &share(late, early),
    ]);
    Ok(())
}

struct RandomEdits {
    /// For each of [`Kind::ALL`].
    times: [Vec<Duration>; 5],
    /// Resident bytes after ten edits, and after the last.
    memory: [u64; 2],
}

#[derive(Default)]
struct WorstEdits {
    edits: Vec<Duration>,
    /// Hover, then definition.
    requests: [Vec<Duration>; 2],
}

/// An open document.
struct Buffer<'a> {
    path: &'a Path,
    text: String,
}

struct Editor {
    client: Client,
}

impl Editor {
    /// Starts a server and opens the root. The time is until its diagnostics.
    fn start(program: &Path, database: &Path, target: &Target) -> Result<(Editor, Duration)> {
        let text = fs::read_to_string(&target.root)?;
        let mut command = Command::new(program);
        command.arg(format!("--tablegen-compilation-database={}", database.display()));
        let start = Instant::now();
        let mut client = Client::spawn(command.stderr(Stdio::null()));
        client.timeout = Duration::from_secs(300);
        let capabilities =
            json!({ "textDocument": { "publishDiagnostics": { "versionSupport": true } } });
        client.initialize(&target.checkout, capabilities);
        client.open(&target.root, &text);
        let first = client.publication(&target.root, |params| params["version"] == 1);
        let diagnostics = first.body["params"]["diagnostics"].as_array().into_iter().flatten();
        let errors: Vec<_> = diagnostics.filter(|diagnostic| diagnostic["severity"] == 1).collect();
        ensure!(
            errors.is_empty(),
            "{} reports errors in {}: {errors:?}",
            program.display(),
            target.name
        );
        Ok((Editor { client }, first.arrived - start))
    }

    /// The times mean nothing if the server may publish a version before it has evaluated it.
    fn check_that_effects_are_awaited(&mut self, sources: &Sources) -> Result<()> {
        let (document, _) = sources.draw(Kind::AddComment, &mut Rng::with_seed(0))?;
        let mut buffer = self.open(&document.path, &document.text);
        let failure = Edit::insertion(0, "assert false, \"was \" # \"evaluated\";\n");
        let (_, published) = self.edit(&mut buffer, &failure);
        let published = published.body.to_string();
        ensure!(published.contains("was evaluated"), "an edit's effect is not in {published}");
        self.undo_and_close(buffer, &document.text);
        Ok(())
    }

    fn random_edits(&mut self, sources: &Sources, arguments: &Arguments) -> Result<RandomEdits> {
        let mut rng = Rng::with_seed(arguments.seed);
        let mut result = RandomEdits { times: Default::default(), memory: [0; 2] };
        let quota = arguments.edits as usize / Kind::ALL.len();
        let mut count = 0;
        // One statement takes many keystrokes, so the kind that is furthest behind goes next.
        while let Some(((kind, _), times)) = (Kind::ALL.iter().zip(&mut result.times))
            .filter(|(_, times)| times.len() < quota)
            .min_by_key(|(_, times)| times.len())
        {
            let (document, edits) = sources.draw(*kind, &mut rng)?;
            let mut buffer = self.open(&document.path, &document.text);
            for edit in edits.iter().take(quota - times.len()) {
                times.push(self.edit(&mut buffer, edit).0);
                count += 1;
                if count == 10 {
                    result.memory[0] = self.memory("VmRSS")?;
                }
            }
            self.undo_and_close(buffer, &document.text);
        }
        result.memory[1] = self.memory("VmRSS")?;
        Ok(result)
    }

    fn worst_edits(&mut self, sources: &Sources, runs: u32) -> Result<WorstEdits> {
        let (document, edit, name) =
            sources.worst_edit().context("found no field of `Instruction` in Target.td")?;
        let at = json!({
            "textDocument": { "uri": uri(&document.path) },
            "position": position(&document.text, name),
        });
        let mut result = WorstEdits::default();
        for _ in 0..runs {
            let mut buffer = self.open(&document.path, &document.text);
            let (start, version) = self.send(&mut buffer, &edit);
            let published = loop {
                for (method, times) in ["hover", "definition"].iter().zip(&mut result.requests) {
                    let asked = Instant::now();
                    let answer = self.client.request(&format!("textDocument/{method}"), at.clone());
                    times.push(asked.elapsed());
                    ensure!(
                        !answer.is_null() && answer != json!([]),
                        "{method} has no answer during an evaluation"
                    );
                }
                let published = self.client.wait_for(REQUEST_INTERVAL, |body| {
                    body["params"]["uri"] == at["textDocument"]["uri"]
                        && body["params"]["version"] == version
                });
                if let Some(published) = published {
                    break published;
                }
                ensure!(
                    start.elapsed() < self.client.timeout,
                    "no diagnostics after the worst edit"
                );
            };
            result.edits.push(published.arrived - start);
            self.undo_and_close(buffer, &document.text);
        }
        Ok(result)
    }

    fn open<'a>(&mut self, path: &'a Path, text: &str) -> Buffer<'a> {
        // Versions start again, so nothing of an earlier opening may be left.
        self.client.drain();
        self.client.open(path, text);
        self.client.publication(path, |params| params["version"] == 1);
        Buffer { path, text: text.to_owned() }
    }

    /// Makes an edit, and waits for the diagnostics of its version.
    fn edit(&mut self, buffer: &mut Buffer, edit: &Edit) -> (Duration, Message) {
        let (start, version) = self.send(buffer, edit);
        let published = self.client.publication(buffer.path, |params| params["version"] == version);
        (published.arrived - start, published)
    }

    fn send(&mut self, buffer: &mut Buffer, edit: &Edit) -> (Instant, i64) {
        let [start, end] = [edit.range.start, edit.range.end].map(|at| position(&buffer.text, at));
        let changes = json!([{ "range": { "start": start, "end": end }, "text": edit.text }]);
        buffer.text.replace_range(edit.range.clone(), &edit.text);
        (Instant::now(), self.client.change(buffer.path, changes))
    }

    /// Waits for the undoing too, so that its work is not charged to the next edit.
    fn undo_and_close(&mut self, mut buffer: Buffer, original: &str) {
        let undo = Edit { range: 0..buffer.text.len(), text: original.to_owned() };
        self.edit(&mut buffer, &undo);
        self.client.close(buffer.path);
    }

    /// A line of the server's status in Linux's `/proc`, in bytes.
    fn memory(&self, key: &str) -> Result<u64> {
        let path = format!("/proc/{}/status", self.client.pid());
        let status = fs::read_to_string(&path).with_context(|| path.clone())?;
        let line = status.lines().find(|line| line.starts_with(key));
        let kibibytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok());
        Ok(kibibytes.with_context(|| format!("{path} has no {key}"))? * 1024)
    }
}

/// The UTF-16 position of a byte offset.
pub(crate) fn position(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap_or_default();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}
