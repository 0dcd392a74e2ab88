//! The pages of classes, multiclasses and their arguments.

use tablegen_eval::{Location, Param, Record, Records, Signature};

use super::page::{Detail, Page, Span};
use super::{docs, record, show};
use crate::analysis::Analysis;

/// How many of a template's records are named.
const NAMED: usize = 6;

pub(super) fn class(analysis: &Analysis, records: &Records<'_>, class: Record<'_>) -> Option<Page> {
    let mut page = start(analysis, "class", class.signature()?, &record::parents(&class));
    record::superclasses(&mut page, &class, Detail::Brief);
    record::list(&mut page, "Has", &records.defs_of(class).collect::<Vec<_>>(), NAMED);
    Some(page)
}

pub(super) fn multiclass(analysis: &Analysis, it: Signature<'_>, made: &[Record<'_>]) -> Page {
    let mut page = start(analysis, "multiclass", it, "");
    record::list(&mut page, "Makes", made, NAMED);
    page
}

/// The page of the template argument `name` that is declared at `declared`.
pub(super) fn argument(
    analysis: &Analysis,
    records: &Records<'_>,
    name: &str,
    declared: Location,
) -> Option<Page> {
    let classes = records.classes();
    let mut signatures = classes.iter().filter_map(Record::signature).chain(records.multiclasses());
    let (signature, param) = signatures.find_map(|signature| {
        let is_it = |it: &Param<'_>| it.name == name.as_bytes() && it.location == Some(declared);
        Some((signature, signature.params().find(is_it)?))
    })?;
    let mut page = Page::default();
    page.code(declaration(signature, &param));
    page.prose(docs::comment(analysis, declared), Detail::Brief);
    let owner = Span::Name(show::text(signature.name()), signature.location()?);
    page.line(vec![Span::words("An argument of "), owner, Span::words(".")]);
    Some(page)
}

fn start(analysis: &Analysis, keyword: &str, signature: Signature<'_>, parents: &str) -> Page {
    let mut page = Page::default();
    page.code(heading(keyword, signature) + parents);
    page.prose(signature.location().and_then(|at| docs::comment(analysis, at)), Detail::Brief);
    page
}

/// `class Name<int a, int b = 1>`, with a line for each argument if they do not fit on one.
pub(super) fn heading(keyword: &str, signature: Signature<'_>) -> String {
    let name = format!("{keyword} {}", show::text(signature.name()));
    let params: Vec<String> = signature.params().map(|it| declaration(signature, &it)).collect();
    match format!("{name}<{}>", params.join(", ")) {
        _ if params.is_empty() => name,
        line if line.len() <= 80 => line,
        _ => format!("{name}<\n  {}>", params.join(",\n  ")),
    }
}

fn declaration(signature: Signature<'_>, param: &Param<'_>) -> String {
    let declared = format!("{} {}", param.ty, show::text(param.name));
    let Some(default) = param.default else { return declared };
    format!("{declared} = {}", unqualified(default, signature.name(), 60))
}

/// A value within a template, without the `Template:` that LLVM puts before its arguments.
pub(super) fn unqualified(
    value: tablegen_eval::ValueRef<'_>,
    owner: &[u8],
    limit: usize,
) -> String {
    let (text, owner) = (show::value(value, limit), show::text(owner));
    match value.is_resolved() {
        true => text,
        false => text.replace(&format!("{owner}::"), "").replace(&format!("{owner}:"), ""),
    }
}
