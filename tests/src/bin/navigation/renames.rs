//! Renames names drawn at random through the protocol, and has LLVM compare the records.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use regex::bytes::Regex;
use serde_json::Value;
use tablegen_ide::{Encoding, Position, Text};
use tablegen_syntax::{SyntaxKind, TextRange};
use tablegen_tests::lsp::{Client, position_params};
use url::Url;

use crate::Arguments;
use crate::cases::Case;

const KINDS: [SyntaxKind; 3] = [SyntaxKind::Class, SyntaxKind::Field, SyntaxKind::TemplateArg];
/// A new name is the old one, this and the number of the rename.
const SUFFIX: &str = "_Renamed";
/// LSP's code for a request that is understood and declined.
const REFUSED: i64 = -32803;

type Texts = BTreeMap<PathBuf, Arc<Text>>;

struct Rename {
    /// Where it was asked for.
    path: PathBuf,
    edits: Vec<(PathBuf, TextRange, String)>,
}

/// Returns the number of roots whose records differ, having printed each.
pub(crate) fn check(checkout: &Path, cases: &[Case], arguments: &Arguments) -> Result<usize> {
    let mut texts = Texts::new();
    let reaches: Vec<_> =
        cases.iter().map(|case| reach(case, &mut texts)).collect::<Result<_>>()?;
    let renames = request_renames(checkout, &texts, arguments)?;
    ensure!(!renames.is_empty(), "every rename was refused, so nothing can be judged");

    let (mut judged, mut faults) = (0, 0);
    for renames in renames.chunks(arguments.together as usize) {
        let copy = tempfile::tempdir()?;
        let moved = |path: &Path| {
            path.strip_prefix(checkout).map_or(path.into(), |it| copy.path().join(it))
        };
        for (path, text) in apply(&texts, renames)? {
            fs::create_dir_all(moved(&path).parent().context("a file has a folder")?)?;
            fs::write(moved(&path), text)?;
        }
        let edited =
            renames.iter().flat_map(|it| it.edits.iter().map(|edit| &edit.0).chain([&it.path]));
        let edited: BTreeSet<&PathBuf> = edited.collect();
        let affected = cases
            .iter()
            .zip(&reaches)
            .filter(|(_, reach)| reach.iter().any(|it| edited.contains(it)));
        let verdicts = affected.par_bridge().map(|(case, _)| {
            // A root that needs a generated file cannot be judged.
            let Some(before) = digest(&arguments.tblgen, case, Path::to_owned)? else {
                return Ok(None);
            };
            let is_same = digest(&arguments.tblgen, case, moved)? == Some(before);
            if !is_same {
                println!("{}: LLVM's records differ after the renames", case.name);
            }
            Ok(Some(is_same))
        });
        for is_same in verdicts.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            judged += 1;
            faults += usize::from(!is_same);
        }
    }
    ensure!(judged > 0, "LLVM accepts none of the roots");
    let refused = arguments.renames - renames.len();
    println!(
        "{} renames made, {refused} refused; {judged} roots judged, {faults} differ",
        renames.len()
    );
    Ok(faults)
}

/// The files that a root may read, each of which is added to `texts`.
fn reach(case: &Case, texts: &mut Texts) -> Result<BTreeSet<PathBuf>> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![case.root.clone()]);
    while let Some(path) = pending.pop() {
        if !reached.insert(path.clone()) {
            continue;
        }
        if !texts.contains_key(&path) {
            texts.insert(path.clone(), Text::new(&fs::read_to_string(&path)?));
        }
        pending.extend(texts[&path].source().includes().iter().filter_map(|include| {
            case.includes.iter().find_map(|folder| folder.join(&include.path).canonicalize().ok())
        }));
    }
    Ok(reached)
}

/// Asks for classes, fields and arguments in turn, each drawn evenly from all that are declared.
fn request_renames(checkout: &Path, texts: &Texts, arguments: &Arguments) -> Result<Vec<Rename>> {
    let mut declared: [Vec<(&PathBuf, TextRange)>; 3] = Default::default();
    for (path, text) in texts {
        let tree = tablegen_syntax::Source::new(text.as_str().into()).tree(&[]);
        for name in tree.descendants().filter(|node| node.kind() == SyntaxKind::Name) {
            let kind =
                name.parent().and_then(|it| KINDS.iter().position(|&kind| kind == it.kind()));
            kind.into_iter().for_each(|kind| declared[kind].push((path, name.text_range())));
        }
    }

    let mut client = Client::spawn(Command::new(&arguments.ours).stderr(Stdio::null()));
    client.timeout = Duration::from_secs(900);
    client.initialize(checkout, serde_json::json!({}));
    let (mut rng, mut renames) = (Rng::with_seed(arguments.seed), Vec::new());
    for number in 0..arguments.renames {
        let &(path, range) =
            rng.choice(&declared[number % KINDS.len()]).context("nothing is declared")?;
        let text = &texts[path];
        let (name, at) = (&text.as_str()[range], text.position(range.start(), Encoding::Utf16));
        let mut params = position_params(path, at.line, at.column);
        params["newName"] = format!("{name}{SUFFIX}{number}").into();

        client.open(path, text.as_str());
        let start = Instant::now();
        let id = client.send_request("textDocument/rename", params);
        let outcome = match client.response(id) {
            Err(error) if error["code"] == REFUSED => error["message"].to_string(),
            Err(error) => bail!("renaming `{name}` in {} failed: {error}", path.display()),
            Ok(answer) => {
                let edits = edits(&answer, texts)?;
                ensure!(
                    edits.iter().any(|it| (&it.0, it.1) == (path, range)),
                    "`{name}` is not renamed"
                );
                let outcome = format!("{} edits", edits.len());
                renames.push(Rename { path: path.clone(), edits });
                outcome
            }
        };
        let shown = path.strip_prefix(checkout)?.display();
        println!("{shown}:{}: `{name}`: {outcome} ({:.1?})", at.line + 1, start.elapsed());
        client.close(path);
        client.drain();
    }
    Ok(renames)
}

/// The edits of a `WorkspaceEdit`, without those to files that no listed root reads.
fn edits(answer: &Value, texts: &Texts) -> Result<Vec<(PathBuf, TextRange, String)>> {
    let mut found = Vec::new();
    for (uri, edits) in answer["changes"].as_object().context("an answer has no changes")? {
        let path = Url::parse(uri)?.to_file_path().ok().context("an edit is not to a file")?;
        let Some(text) = texts.get(&path) else { continue };
        for edit in edits.as_array().into_iter().flatten() {
            let [start, end] = ["start", "end"].map(|end| {
                let number = |part| edit["range"][end][part].as_u64().unwrap_or_default() as u32;
                text.offset(
                    Position { line: number("line"), column: number("character") },
                    Encoding::Utf16,
                )
            });
            let new = edit["newText"].as_str().context("an edit has no text")?;
            found.push((path.clone(), TextRange::new(start, end), new.to_owned()));
        }
    }
    Ok(found)
}

fn apply(texts: &Texts, renames: &[Rename]) -> Result<BTreeMap<PathBuf, String>> {
    let mut edited: BTreeMap<_, _> =
        texts.iter().map(|(path, text)| (path.clone(), text.as_str().to_owned())).collect();
    let mut edits: Vec<_> = renames.iter().flat_map(|rename| &rename.edits).collect();
    edits.sort_by_key(|(path, range, _)| (path, range.start()));
    let overlaps = edits.windows(2).any(|pair| (&pair[0].0, pair[0].1) == (&pair[1].0, pair[1].1));
    ensure!(!overlaps, "two renames edit one word; pass `--together 1`");
    for (path, range, new) in edits.into_iter().rev() {
        let text = edited.get_mut(path).context("an edited file was read")?;
        text.replace_range(std::ops::Range::<usize>::from(*range), new);
    }
    Ok(edited)
}

/// A hash of LLVM's records with the old names put back, or `None` if it refuses the root. It
/// ignores the order of the records, which is that of their names.
fn digest(tblgen: &Path, case: &Case, moved: impl Fn(&Path) -> PathBuf) -> Result<Option<u64>> {
    let mut command = Command::new(tblgen);
    command.arg(moved(&case.root)).stdout(Stdio::piped()).stderr(Stdio::null());
    for folder in case.includes.iter().filter_map(|folder| folder.canonicalize().ok()) {
        command.arg("-I").arg(moved(&folder));
    }
    let mut child =
        command.spawn().with_context(|| format!("cannot start {}", tblgen.display()))?;
    let mut output = BufReader::new(child.stdout.take().context("the output is piped")?);
    let suffix = Regex::new(&format!("{SUFFIX}[0-9]+"))?;
    let (mut sum, mut record, mut line) = (0u64, DefaultHasher::new(), Vec::new());
    while output.read_until(b'\n', &mut line)? > 0 {
        // The two headings stand before whichever records come first.
        if !line.starts_with(b"-------------") {
            record.write(&suffix.replace_all(&line, b""));
        }
        if line == b"}\n" {
            sum = sum.wrapping_add(std::mem::take(&mut record).finish());
        }
        line.clear();
    }
    Ok(child.wait()?.success().then_some(sum))
}
