//! Quick fixes.

use tablegen_ide::Mark;
use tablegen_ide::assist::{self, QuickFix};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::{Context, Places, ability, query};

pub(in crate::lsp) async fn quick_fixes(
    context: Context<'_>,
    params: &CodeActionParams,
) -> Result<Vec<CodeActionOrCommand>> {
    let is_ours =
        |kind: &CodeActionKind| [CodeActionKind::EMPTY, CodeActionKind::QUICKFIX].contains(kind);
    let is_wanted = params.context.only.as_ref().is_none_or(|kinds| kinds.iter().any(is_ours));
    // A client that knows only commands cannot be handed an edit.
    let literals =
        ability(&context, |it| it.code_action.as_ref()?.code_action_literal_support.as_ref());
    if !is_wanted || literals.is_none() {
        return Ok(Vec::new());
    }
    let (uri, range) = (params.text_document.uri.clone(), params.range);
    let actions = query::on_current(context.worker, &params.text_document.uri, move |to, file| {
        let places = Places::of(to, file);
        let fixes = assist::quick_fixes(to.analysis, file, places.text_range(range));
        let action = |fix: &QuickFix| {
            let (diagnostic, edit) =
                (fix.diagnostic, TextEdit::new(places.range(fix.range), fix.text.clone()));
            let mark = Mark { diagnostic, location: diagnostic.location, related: Vec::new() };
            let rivals = fixes.iter().filter(|other| std::ptr::eq(other.diagnostic, diagnostic));
            CodeActionOrCommand::CodeAction(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![to.diagnostic(&mark)]),
                edit: Some(WorkspaceEdit::new([(uri.clone(), vec![edit])].into())),
                is_preferred: Some(rivals.count() == 1),
                ..CodeAction::default()
            })
        };
        Some(fixes.iter().map(action).collect())
    });
    Ok(actions.await?.unwrap_or_default())
}
