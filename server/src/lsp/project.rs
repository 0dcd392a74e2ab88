//! Shows and switches a document's root, and repairs files that are saved as LLVM cannot read them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tablegen_ide::{Code, Diagnostic, Placement, Source, TextRange, TextSize};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::from_proto;
use super::query::{self, Context};
use super::session::{Document, Session};
use super::to_proto::Converter;
use crate::describe;

/// The custom request that returns a document's root, and how that is built.
pub(super) const PROJECT_REQUEST: &str = "tablegen/project";

const SHOW_PROJECT: &str = "tablegen-analyzer.showProject";
const SELECT_ROOT: &str = "tablegen-analyzer.selectRoot";
const REMOVE_MARK: &str = "tablegen-analyzer.removeByteOrderMark";

const ROOT_ACTIONS: CodeActionKind = CodeActionKind::new("source.root");

/// A library has hundreds of roots, which no menu should list.
const OFFERED_ROOTS: usize = 12;

pub(super) fn advertise(capabilities: &mut ServerCapabilities) {
    let kinds = Some(vec![CodeActionKind::QUICKFIX, ROOT_ACTIONS]);
    let options = CodeActionOptions { code_action_kinds: kinds, ..Default::default() };
    capabilities.code_action_provider = Some(CodeActionProviderCapability::Options(options));
    let commands = &mut capabilities.execute_command_provider.get_or_insert_default().commands;
    commands.extend([SHOW_PROJECT, SELECT_ROOT, REMOVE_MARK].map(String::from));
}

pub(super) async fn code_actions(
    context: Context<'_>,
    params: &CodeActionParams,
) -> Result<CodeActionResponse> {
    let (uri, range) = (&params.text_document.uri, params.range);
    let only = params.context.only.as_ref();
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |wanted: &CodeActionKind| {
            let rest = kind.as_str().strip_prefix(wanted.as_str());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        only.is_none_or(|only| only.iter().any(covers))
    };
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX) {
        let document = uri.clone();
        let fixes = query::on_current(context.worker, uri, move |to, file| {
            let ours = to.analysis.diagnostics().iter().filter(|it| it.location.file == file);
            let here = ours.filter(|it| {
                (range.start.line..=range.end.line).contains(&to.range(it.location).start.line)
            });
            Some(here.filter_map(|it| fix(to, &document, it)).collect::<Vec<_>>())
        });
        actions.extend(fixes.await?.unwrap_or_default());
    }
    // They concern the whole file, so unless asked for they stay out of the way, on its first line.
    let is_invoked = params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC);
    if is_wanted(&ROOT_ACTIONS) && (only.is_some() || is_invoked && range.start.line == 0) {
        let found = placement(&context, uri).await?;
        actions
            .extend(found.into_iter().flat_map(|(session, at)| root_actions(&session, uri, &at)));
    }
    Ok(actions.into_iter().map(CodeActionOrCommand::CodeAction).collect())
}

fn fix(to: Converter<'_>, uri: &Uri, diagnostic: &Diagnostic) -> Option<CodeAction> {
    let location = diagnostic.location;
    let edit = |range: TextRange, text: &str| {
        let range = to.range(tablegen_ide::Location { range, ..location });
        WorkspaceEdit::new(HashMap::from([(uri.clone(), vec![TextEdit::new(range, text.into())])]))
    };
    let text = to.analysis.file(location.file).text.as_str();
    let (title, edit, command) = match diagnostic.code {
        Code::ByteOrderMark => {
            let title = "Remove the byte-order mark";
            match location.range.is_empty() {
                true => (title, None, Some(command(title, REMOVE_MARK, vec![json!(uri)]))),
                false => (title, Some(edit(location.range, "")), None),
            }
        }
        Code::EndifAtEof => {
            let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
            let end = TextRange::empty(TextSize::of(text));
            ("End the file with a newline", Some(edit(end, newline)), None)
        }
        _ => return None,
    };
    let mark = tablegen_ide::Mark { diagnostic, location, related: Vec::new() };
    Some(CodeAction {
        title: title.into(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![to.diagnostic(&mark)]),
        is_preferred: Some(true),
        edit,
        command,
        ..CodeAction::default()
    })
}

fn root_actions(session: &Session, uri: &Uri, placement: &Placement) -> Vec<CodeAction> {
    let action = |title: String, name: &str, arguments: Vec<Value>| CodeAction {
        command: Some(command(&title, name, arguments)),
        title,
        kind: Some(ROOT_ACTIONS),
        ..CodeAction::default()
    };
    let select = |title: String, root: Option<Uri>| {
        action(title, SELECT_ROOT, vec![json!(uri), json!(root)])
    };
    let Some(document) = session.document(uri) else {
        return Vec::new();
    };
    let title = format!("Show how the root {} is built", session.shorten(&placement.root));
    let mut actions = vec![action(title, SHOW_PROJECT, vec![json!(uri)])];
    let is_other = |root: &&PathBuf| **root != placement.root && **root != document.path;
    for root in placement.roots.iter().filter(is_other).take(OFFERED_ROOTS) {
        actions.push(select(format!("Analyse in {}", session.shorten(root)), session.uri(root)));
    }
    if placement.root != document.path {
        actions.push(select("Analyse this file on its own".into(), Some(uri.clone())));
    }
    if session.pins.contains_key(&document.path) {
        actions.push(select("Choose the root automatically".into(), None));
    }
    actions
}

fn command(title: &str, name: &str, arguments: Vec<Value>) -> Command {
    Command::new(title.into(), name.into(), Some(arguments))
}

pub(super) async fn execute_command(
    context: Context<'_>,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    let argument = |index: usize| {
        let value = params.arguments.get(index).cloned().unwrap_or_default();
        serde_json::from_value::<Option<Uri>>(value)
            .map_err(|_| Error::invalid_params("the arguments must be URIs"))
    };
    let session = context.worker.session();
    let document = argument(0).map(|uri| uri.and_then(|uri| session.document(&uri)));
    let document = || {
        let refusal = Error::invalid_params("the first argument must be an open document's URI");
        document.clone()?.ok_or(refusal)
    };
    match params.command.as_str() {
        SHOW_PROJECT => {
            let uri = &document()?.uri;
            let Some((session, at)) = placement(&context, uri).await? else { return Ok(None) };
            let text = describe::placement(&at, OFFERED_ROOTS, &|path| session.shorten(path));
            context.client.show_message(MessageType::INFO, text).await;
            Ok(Some(to_json(&session, uri, &at)))
        }
        SELECT_ROOT => select_root(context, document()?, argument(1)?).await,
        REMOVE_MARK => {
            let path = &document()?.path;
            tablegen_ide::remove_byte_order_mark(path).map_err(|error| {
                Error::invalid_params(format!("cannot rewrite {}: {error}", path.display()))
            })?;
            context.worker.update(|session| session.disk_revision += 1);
            Ok(None)
        }
        unknown => Err(Error::invalid_params(format!("there is no command `{unknown}`"))),
    }
}

async fn select_root(
    context: Context<'_>,
    document: &Document,
    root: Option<Uri>,
) -> Result<Option<Value>> {
    let root = root.map(|root| tablegen_ide::real_path(&from_proto::path(&root)));
    let pin = |root: Option<PathBuf>| {
        let mut before = None;
        context.worker.update(|session| before = session.pin(&document.path, root));
        before
    };
    let before = pin(root.clone());
    let Some((session, at)) = placement(&context, &document.uri).await? else { return Ok(None) };
    if let Some(root) = root.filter(|root| *root != at.root) {
        pin(before);
        let message = format!("{} does not include this file", session.shorten(&root));
        return Err(Error::invalid_params(message));
    }
    Ok(Some(to_json(&session, &document.uri, &at)))
}

pub(super) async fn project(context: Context<'_>, params: Value) -> Result<Option<Value>> {
    let uri: Uri = serde_json::from_value(params["textDocument"]["uri"].clone())
        .map_err(|_| Error::invalid_params("`textDocument.uri` must be a URI"))?;
    let found = placement(&context, &uri).await?;
    Ok(found.map(|(session, placement)| to_json(&session, &uri, &placement)))
}

/// `None` if the document is not open.
async fn placement(context: &Context<'_>, uri: &Uri) -> Result<Option<(Session, Placement)>> {
    let uri = uri.clone();
    let found = context.worker.ask(move |workspace, session| {
        let placement = session.document(&uri).map(|document| workspace.placement(&document.path));
        Ok(placement.transpose()?.map(|placement| (session.clone(), placement)))
    });
    found.await
}

fn to_json(session: &Session, uri: &Uri, placement: &Placement) -> Value {
    let fact = |value: Value, source: &Source| {
        let (kind, file) = match source {
            Source::Flags => ("flags", None),
            Source::File(path) => ("file", session.uri(path)),
            Source::RootFolder => ("rootFolder", None),
            Source::Inferred => ("inferred", None),
            Source::Installed => ("installed", None),
        };
        json!({ "value": value, "source": kind, "file": file })
    };
    let build = &placement.build;
    let folder = |(dir, source): &(PathBuf, Source)| fact(json!(dir.to_string_lossy()), source);
    let define = |(name, source): &(String, Source)| fact(json!(name), source);
    let uri_of = |path: &Path| session.uri(path);
    let pin = session.document(uri).and_then(|document| session.pins.get(&document.path));
    json!({
        "root": uri_of(&placement.root),
        "isSelected": pin == Some(&placement.root),
        "listedIn": match &build.listed_in {
            Some(Source::File(path)) => uri_of(path),
            _ => None,
        },
        "roots": Value::from_iter(placement.roots.iter().map(|root| json!(uri_of(root)))),
        "includeDirs": Value::from_iter(build.include_dirs.iter().map(folder)),
        "defines": Value::from_iter(build.defines.iter().map(define)),
        "llvmVersion": build.llvm_version.as_ref().map(|(major, source)| fact(json!(major), source)),
    })
}
