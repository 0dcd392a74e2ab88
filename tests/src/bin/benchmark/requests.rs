//! Times each request through the protocol, at names drawn at random.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use tablegen_eval::Evaluator;
use tablegen_syntax::{SyntaxKind, TextRange};
use tablegen_tests::disk::Disk;
use tablegen_tests::lsp::{Client, uri};

use crate::editing::position;
use crate::table::{heading, median, percentile, row, time};
use crate::{Arguments, Target};

/// How many lines an editor shows at once.
const SCREEN: u64 = 60;
/// LSP's code for a request that is understood and declined.
const REFUSED: i64 = -32803;

/// The methods of `textDocument` that need no earlier answer.
const METHODS: [&str; 18] = [
    "hover",
    "definition",
    "signatureHelp",
    "completion",
    "documentSymbol",
    "inlayHint",
    "semanticTokens/full",
    "semanticTokens/range",
    "codeLens",
    "foldingRange",
    "selectionRange",
    "documentLink",
    "codeAction",
    "documentHighlight",
    "references",
    "implementation",
    "prepareRename",
    "prepareTypeHierarchy",
];

struct Name {
    path: Arc<Path>,
    text: Arc<str>,
    range: TextRange,
}

struct Timings {
    method: String,
    times: Vec<Duration>,
    /// How many answers held anything.
    answered: usize,
}

struct Editor {
    client: Client,
    timings: Vec<Timings>,
}

pub(crate) fn measure(target: &Target, arguments: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (copy, names) = copy(target, &folder.path().canonicalize()?)?;
    let mut client = Client::spawn(Command::new(&arguments.ours).stderr(Stdio::null()));
    client.timeout = Duration::from_secs(300);
    let document = json!({
        "completion": { "completionItem": { "snippetSupport": true } },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
    });
    client.initialize(&copy.checkout, json!({ "textDocument": document }));
    let mut editor = Editor { client, timings: Vec::new() };
    editor.open(&copy.root, &fs::read_to_string(&copy.root)?);

    let mut rng = Rng::with_seed(arguments.seed);
    let mut renames = 0..arguments.runs;
    for _ in 0..arguments.positions {
        let name = &names[rng.usize(..names.len())];
        if *name.path != copy.root {
            editor.open(&name.path, &name.text);
        }
        editor.ask_all(name, &mut renames)?;
        if *name.path != copy.root {
            editor.client.close(&name.path);
        }
    }

    heading(
        &format!("Requests in {}", target.name),
        &["Request", "Count", "With a result", "Median", "95th percentile", "Slowest"],
    );
    for Timings { method, times, answered } in &editor.timings {
        let [count, answered] = [times.len(), *answered].map(|number| number.to_string());
        let [typical, slow, slowest] =
            [median(times), percentile(times, 95), percentile(times, 100)].map(time);
        row(&[&format!("`{method}`"), &count, &answered, &typical, &slow, &slowest]);
    }
    Ok(())
}

/// Makes a project of the target's files alone, so that no request goes on to other roots.
fn copy(target: &Target, folder: &Path) -> Result<(Target, Vec<Name>)> {
    let moved = |path: &PathBuf| anyhow::Ok(folder.join(path.strip_prefix(&target.checkout)?));
    let disk = Disk::new(target.includes.clone());
    let evaluation = disk.evaluate(&mut Evaluator::batch(), &target.root, Vec::new());
    ensure!(!evaluation.has_errors(), "{} has errors", target.root.display());
    let mut names = Vec::new();
    for file in evaluation.files() {
        let (path, text): (Arc<Path>, _) = (moved(&disk.path(file.id))?.into(), file.source.text());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, text.as_bytes())?;
        let tree = file.source.tree(&[]);
        let words = tree.descendants_with_tokens().filter(|it| it.kind() == SyntaxKind::Ident);
        names.extend(words.map(|it| Name {
            path: path.clone(),
            text: text.clone(),
            range: it.text_range(),
        }));
    }
    let copy = Target {
        name: target.name.clone(),
        checkout: folder.to_owned(),
        root: moved(&target.root)?,
        includes: target.includes.iter().map(moved).collect::<Result<_>>()?,
    };
    copy.write_database(folder)?;
    Ok((copy, names))
}

impl Editor {
    fn open(&mut self, path: &Path, text: &str) {
        self.client.drain();
        self.client.open(path, text);
        self.client.publication(path, |params| params["version"] == 1);
    }

    /// Makes every request in the middle of a name. A rename uses up one of `renames`.
    fn ask_all(&mut self, name: &Name, renames: &mut impl Iterator) -> Result<()> {
        let word = &name.text[name.range];
        let at = position(&name.text, usize::from(name.range.start()) + word.len() / 2);
        let top = at["line"].as_u64().unwrap_or_default().saturating_sub(SCREEN / 2);
        let [start, end] = [top, top + SCREEN].map(|line| json!({ "line": line, "character": 0 }));
        // Each request takes the members that it knows.
        let params = json!({
            "textDocument": { "uri": uri(&name.path) },
            "position": at,
            "positions": [at],
            "range": { "start": start, "end": end },
            "context": {
                "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false,
            },
            "newName": format!("{word}Renamed"),
        });
        self.ask("workspace/symbol", &json!({ "query": word }))?;
        for method in METHODS {
            let answer = self.ask(&format!("textDocument/{method}"), &params)?;
            if method == "prepareRename" && !answer.is_null() && renames.next().is_some() {
                self.ask("textDocument/rename", &params)?;
            }
            if let ("prepareTypeHierarchy", Some(item)) = (method, answer.get(0)) {
                self.ask("typeHierarchy/supertypes", &json!({ "item": item }))?;
                self.ask("typeHierarchy/subtypes", &json!({ "item": item }))?;
            }
        }
        Ok(())
    }

    fn ask(&mut self, method: &str, params: &Value) -> Result<Value> {
        let start = Instant::now();
        let id = self.client.send_request(method, params.clone());
        let response = self.client.response(id);
        let elapsed = start.elapsed();
        let answer = match response {
            Ok(answer) => answer,
            Err(error) if error["code"] == REFUSED => Value::Null,
            Err(error) => bail!("{method} failed with {error} on {params}"),
        };

        let method = method.trim_start_matches("textDocument/");
        let index = self.timings.iter().position(|it| it.method == method).unwrap_or_else(|| {
            self.timings.push(Timings { method: method.into(), times: Vec::new(), answered: 0 });
            self.timings.len() - 1
        });
        let content = answer.get("items").or(answer.get("data")).unwrap_or(&answer);
        let timings = &mut self.timings[index];
        timings.times.push(elapsed);
        timings.answered += usize::from(!content.is_null() && *content != json!([]));
        Ok(answer)
    }
}
