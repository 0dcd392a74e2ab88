//! The page of a field: its type, its final value and all that set it.

use tablegen_eval::{Field, Record, Setting};

use super::page::{Block, Detail, Page, Span, counted, some_of};
use super::{docs, layout, origin, show, template};
use crate::analysis::Analysis;

/// How many of the values that a field takes in different records are shown.
const VALUES: usize = 6;

/// Explains a field as these records have it; there is no page if the first lacks it.
pub fn explain_field(
    analysis: &Analysis,
    records: &[Record<'_>],
    name: &str,
    detail: Detail,
) -> Option<Page> {
    let first = records.first()?;
    let field = first.field(name)?;
    let history = field.history();
    let (values, others) = values(records, name);
    let value = |record: &Record<'_>, field: &Field<'_>, limit: usize| {
        template::unqualified(field.value(), &record.name(), detail.limit(limit).min(show::LONGEST))
    };

    let mut page = Page::default();
    page.code(match values.len() {
        1 => format!("{} {name} = {};", field.ty(), value(first, &field, 600)),
        _ => format!("{} {name};", field.ty()),
    });
    let mut declarations = history.iter().filter(|setting| setting.is_declaration);
    page.prose(declarations.find_map(|it| docs::comment(analysis, it.location)), detail);
    if values.len() == 1 && layout::is_encoding(&field) && !first.is_class() {
        page.blocks.push(Block::Verbatim(layout::draw(field.value())));
    }
    if records.len() > 1 {
        let item = |(field, holders): &(Field<'_>, Vec<Record<'_>>)| {
            let lead = [Span::Code(value(&holders[0], field, 80)), Span::words(" in ")];
            lead.into_iter().chain(some_of(holders, 3, show::link)).collect()
        };
        let mut items: Vec<Vec<Span>> = values.iter().map(item).collect();
        let rest = format!("other values in {}", counted(others, "record"));
        items.extend((others > 0).then(|| vec![Span::Words(rest)]));
        page.list(vec![Span::words("Final value:")], items);
    }

    // The declaration and the latest settings say most.
    let skipped = history.len().saturating_sub(detail.limit(16));
    let mut items: Vec<_> = history.iter().take(1).map(|it| step(analysis, it)).collect();
    items.extend((skipped > 0).then(|| vec![Span::Words(counted(skipped, "more setting"))]));
    items.extend(history.iter().skip(1 + skipped).map(|setting| step(analysis, setting)));
    page.list(vec![Span::words("History in "), show::link(first), Span::words(":")], items);
    Some(page)
}

/// The first few distinct values, each with its records; and how many records have another.
fn values<'a>(records: &[Record<'a>], name: &str) -> (Vec<(Field<'a>, Vec<Record<'a>>)>, usize) {
    let mut values: Vec<(Field<'a>, Vec<Record<'a>>)> = Vec::new();
    let mut others = 0;
    for (record, field) in records.iter().filter_map(|&it| Some((it, it.field(name)?))) {
        match values.iter().position(|(known, _)| known.value() == field.value()) {
            Some(index) => values[index].1.push(record),
            None if values.len() < VALUES => values.push((field, vec![record])),
            None => others += 1,
        }
    }
    (values, others)
}

fn step(analysis: &Analysis, setting: &Setting<'_>) -> Vec<Span> {
    let written = origin::written(analysis, setting.location);
    let mut spans = match setting.is_declaration {
        true => vec![Span::words("declared "), Span::Code(written)],
        false => vec![Span::Code(format!("let {written}"))],
    };
    if let Some(class) = setting.class {
        spans.extend([Span::words(" in "), Span::Code(show::name(&class))]);
    }
    spans.extend([Span::words(" at "), Span::Place(setting.location)]);
    spans
}
