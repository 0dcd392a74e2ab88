//! Fills in the arguments that a class or multiclass lacks.

use tablegen_eval::Diagnostic;
use tablegen_syntax::{Node, SyntaxKind, TextRange, ast};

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
        let Some(name) = missing.iter().find(|name| name.as_bytes() == param.name) else {
            continue;
        };
        // One that is given as `?` counts as missing too, but cannot be given twice.
        let is_named = |argument: &Node| argument.kind() == SyntaxKind::NamedArg;
        if given.get(index).is_some_and(|it| !is_named(it))
            || given.iter().any(|it| is_named(it) && it.first_text() == name)
        {
            continue;
        }
        by_name |= index != given.len() + values.len();
        let value = placeholder(&scope, name, Ty::of(param.ty));
        values.push(if by_name { format!("{name} = {value}") } else { value.to_owned() });
    }
    let title = match values.len() {
        0 => return None,
        1 => "Fill in the missing argument".into(),
        count => format!("Fill in the {count} missing arguments"),
    };
    let values = values.join(", ");
    let (after, text) = match (list, given.last()) {
        (None, _) => (class_ref.tokens().start, format!("<{values}>")),
        (Some(list), None) => (list.tokens().start, values),
        (_, Some(last)) => (last.tokens().end - 1, format!(", {values}")),
    };
    Some(QuickFix {
        title,
        diagnostic,
        range: TextRange::empty(cursor.token_range(after).end()),
        text,
    })
}

/// A local name like the parameter's, or else the emptiest value of its type. A record has no such
/// value, so its name stays for the user to replace.
fn placeholder<'a>(scope: &Scope, name: &'a str, ty: Ty) -> &'a str {
    let local = scope.locals.iter().rfind(|local| local.name == name);
    match ty {
        _ if local.is_some_and(|local| ty.accepts(&local.ty)) => name,
        Ty::Number => "0",
        Ty::String => "\"\"",
        Ty::List(_) => "[]",
        Ty::Dag => "(?)",
        Ty::Record(_) | Ty::Unknown => name,
    }
}
