//! Fills in the arguments that a class or multiclass lacks.

use tablegen_eval::{Diagnostic, Param};
use tablegen_syntax::{SyntaxKind, TextRange, ast};

use super::QuickFix;
use crate::assist::Draft;
use crate::assist::cursor::Cursor;
use crate::assist::scope::Scope;
use crate::assist::ty::Ty;

pub(super) fn fill<'a>(
    draft: &Draft,
    diagnostic: &'a Diagnostic,
    missing: &[String],
) -> Option<QuickFix<'a>> {
    let cursor = Cursor::new(draft, diagnostic.location.range.start());
    let records = draft.analysis.evaluation().records();
    let scope = Scope::new(draft, &records, &cursor);
    let depth = scope.path.iter().rposition(|node| node.kind() == SyntaxKind::ClassRef)?;
    let (callee, class_ref) = (scope.callee(depth)?, scope.path[depth]);
    let list = ast::ClassRef::new(class_ref).args;
    let given: Vec<_> = list.into_iter().flat_map(|list| list.children()).collect();

    let mut by_name = given.iter().any(|argument| argument.kind() == SyntaxKind::NamedArg);
    let mut values = Vec::new();
    for (index, param) in callee.params().enumerate() {
        let Some(name) = missing.iter().find(|name| name.as_bytes() == param.name) else { continue };
        by_name |= index != given.len() + values.len();
        let value = placeholder(&scope, &param);
        values.push(if by_name { format!("{name} = {value}") } else { value.to_owned() });
    }
    let values = values.join(", ");
    let (after, text) = match (list, given.last()) {
        (None, _) => (class_ref.tokens().start, format!("<{values}>")),
        (Some(list), None) => (list.tokens().start, values),
        (_, Some(last)) => (last.tokens().end - 1, format!(", {values}")),
    };
    let title = match missing {
        [name] => format!("Fill in the argument `{name}`"),
        _ => format!("Fill in the {} missing arguments", missing.len()),
    };
    Some(QuickFix { title, diagnostic, range: TextRange::empty(cursor.token_range(after).end()), text })
}

/// A local name like the parameter's, or else the emptiest value of its type.
fn placeholder<'a>(scope: &Scope<'a>, param: &Param<'a>) -> &'a str {
    let ty = Ty::of(param.ty);
    let local = scope.locals.iter().rfind(|local| local.name.as_bytes() == param.name);
    match (local.filter(|local| ty.accepts(&local.ty)), ty) {
        (Some(local), _) => local.name,
        (_, Ty::Number) => "0",
        (_, Ty::String) => "\"\"",
        (_, Ty::List(_)) => "[]",
        _ => "?",
    }
}
