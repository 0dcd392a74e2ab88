//! The page of a def, and that of a statement that makes many.

use tablegen_eval::{Record, ValueKind};

use super::origin::{self, Origin};
use super::page::{Block, Detail, Page, Span, counted, some_of};
use super::{docs, layout, show};
use crate::analysis::Analysis;

/// The fields in which MLIR documents its operations, types and passes.
const PROSE: [&str; 2] = ["summary", "description"];

/// What a def or a class is, what made it, and what set each field.
pub fn explain_record(analysis: &Analysis, record: &Record<'_>, detail: Detail) -> Page {
    let mut page = Page::default();
    page.code(match record.signature() {
        Some(signature) => super::template::heading("class", signature) + &parents(record),
        None => format!("def {}{}", show::name(record), parents(record)),
    });
    let statements = origin::statements(analysis, record);
    page.prose(statements.iter().rev().find_map(|(_, at)| docs::comment(analysis, *at)), detail);
    for name in PROSE {
        page.prose(prose(record, name), detail);
    }
    let mut fields = origin::fields(record);
    let encodings = fields.iter().filter(|it| !record.is_class() && layout::is_encoding(&it.field));
    let mut encodings: Vec<_> = encodings.map(|origin| origin.field).collect();
    encodings.sort_by_key(|field| field.name() != b"Inst");
    // Beside `Inst`, the other fields with operands in them are only its parts.
    let has_inst = encodings.first().is_some_and(|field| field.name() == b"Inst");
    encodings.truncate(if has_inst { 1 } else { detail.limit(2) });
    for field in &encodings {
        let drawing = layout::draw(field.value());
        page.blocks.push(Block::Verbatim(format!("{}\n{drawing}", show::text(field.name()))));
    }

    let statement = |(text, at)| vec![Span::Code(text), Span::words(" at "), Span::Place(at)];
    page.list(vec![Span::words("Made by:")], statements.into_iter().map(statement).collect());
    superclasses(&mut page, record, detail);
    let defaults = fields.split_off(fields.partition_point(|origin| !origin.is_default));
    fields.retain(|origin| {
        let name = show::text(origin.field.name());
        !PROSE.contains(&name.as_str()) || prose(record, &name).is_none()
    });
    let folded = fields.split_off(fields.len().min(detail.limit(24))).len();
    let item = |origin: &Origin<'_>| {
        let field = &origin.field;
        let declared = format!("{} {}", field.ty(), show::text(field.name()));
        let text = match detail {
            _ if encodings.iter().any(|drawn| drawn.name() == field.name()) => declared + ";",
            Detail::Brief => format!("{declared} = {};", show::glimpse(field.value(), 160)),
            Detail::Full => show::field(field, show::LONGEST),
        };
        with_origin(text, origin, detail)
    };
    page.list(vec![Span::words("Fields:")], fields.iter().map(item).collect());
    let untouched = counted(defaults.len(), "untouched default");
    match (folded, defaults.len()) {
        (0, 0) => {}
        (0, _) => page.say(format!("{untouched}.")),
        (_, 0) => page.say(format!("{}.", counted(folded, "more field"))),
        _ => page.say(format!("{}, and {untouched}.", counted(folded, "more field"))),
    }
    page
}

/// ` : A, B`
pub(super) fn parents(record: &Record<'_>) -> String {
    let names: Vec<String> = record.parents().iter().map(show::name).collect();
    if names.is_empty() { String::new() } else { format!(" : {}", names.join(", ")) }
}

pub(super) fn superclasses(page: &mut Page, record: &Record<'_>, detail: Detail) {
    let classes = origin::superclasses(record);
    if !classes.is_empty() {
        let links = some_of(&classes, detail.limit(16), show::link);
        page.line([Span::words("Superclasses: ")].into_iter().chain(links).collect());
    }
}

fn prose(record: &Record<'_>, field: &str) -> Option<String> {
    match record.field(field)?.value().kind() {
        ValueKind::String(text) => docs::tidy(show::text(text).lines().collect()),
        _ => None,
    }
}

fn with_origin(text: String, origin: &Origin<'_>, detail: Detail) -> Vec<Span> {
    let mut spans = vec![Span::Code(text)];
    let Some(setting) = origin.setting else { return spans };
    let (place, at) = (Span::Place(setting.location), Span::words(" at "));
    match (setting.class.map(|class| show::name(&class)), detail) {
        (None, _) => spans.extend([at, place]),
        (Some(class), Detail::Brief) => {
            spans.extend([Span::words(" from "), Span::Name(class, setting.location)]);
        }
        (Some(class), Detail::Full) => {
            spans.extend([Span::words(" from "), Span::Code(class), at, place]);
        }
    }
    spans
}

/// `Makes 3 records: A, B, C`
pub(super) fn list(page: &mut Page, lead: &str, records: &[Record<'_>], limit: usize) {
    let end = if records.is_empty() { "." } else { ": " };
    let count = Span::Words(format!("{lead} {}{end}", counted(records.len(), "record")));
    page.line([count].into_iter().chain(some_of(records, limit, show::link)).collect());
}
