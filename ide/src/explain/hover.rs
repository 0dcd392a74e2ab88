//! Hover: chooses the page for what is under the cursor.

use tablegen_eval::{FileId, Location, Record, Records, Symbol, SymbolKind, ValueKind, ValueRef};
use tablegen_syntax::{SyntaxKind, SyntaxNode, SyntaxToken, TextRange, TextSize, literal};

use super::expansion::{Expansion, expand};
use super::page::{Detail, Page, Span};
use super::{builtins, definition, docs, explain_field, explain_record, record, show, template};
use crate::analysis::Analysis;

/// How many of a statement's records are named.
const NAMED: usize = 30;

pub struct Hover {
    /// What is under the cursor.
    pub range: TextRange,
    pub page: Page,
    /// The records that the page sums up, in full.
    pub expansion: Option<Expansion>,
}

pub fn hover(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Hover> {
    let records = analysis.evaluation().records();
    let found = records.symbols_at(file, offset).first().copied();
    let range = found.map_or(TextRange::empty(offset), |(range, _)| range);
    let subject = Subject { analysis, records: &records, at: Location { file, range } };
    found.map_or_else(|| subject.token(), |(_, symbol)| subject.name(symbol))
}

/// The token at an offset; between two, the one that says more.
pub(super) fn token_at(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<SyntaxToken> {
    let tree =
        Some(tree(analysis, file)).filter(|it| it.text_range().contains_inclusive(offset))?;
    let tokens = tree.token_at_offset(offset).filter(|token| !token.kind().is_trivia());
    tokens.max_by_key(|token| token.kind().spelling().is_none() || token.kind().is_keyword())
}

pub(super) fn tree(analysis: &Analysis, file: FileId) -> SyntaxNode {
    crate::assist::syntax(&analysis.file(file).text, &crate::assist::inactive(analysis, file))
}

#[derive(Clone, Copy)]
struct Subject<'a> {
    analysis: &'a Analysis,
    records: &'a Records<'a>,
    at: Location,
}

impl<'a> Subject<'a> {
    fn name(self, symbol: Symbol) -> Option<Hover> {
        let Subject { analysis, records, at } = self;
        let name = &analysis.file(at.file).text.as_str()[at.range];
        let declared = || records.definitions(symbol).first().copied();
        let mut page = Page::default();
        match records.kind_of(symbol) {
            SymbolKind::Class => {
                let class = records.class(name)?;
                return self.hover(template::class(analysis, records, class)?, &[class]);
            }
            SymbolKind::Record => return self.record(*records.records_of(symbol).first()?),
            SymbolKind::Statement => return self.statement(name, &records.records_made_in(at)),
            SymbolKind::Multiclass => {
                let made = records.records_of(symbol);
                page = template::multiclass(analysis, records.multiclass(name)?, &made);
            }
            SymbolKind::Argument => {
                page = template::argument(analysis, records, name, declared()?)?
            }
            SymbolKind::Field => page = self.field(name, symbol)?,
            SymbolKind::GlobalVariable | SymbolKind::LocalVariable => {
                let value = records.value_of(symbol)?;
                page.code(match value.is_resolved() {
                    true => format!("{} {name} = {}", value.ty(), show::value(value, 600)),
                    false => format!("{} {name}", value.ty()),
                });
                page.prose(declared().and_then(|at| docs::comment(analysis, at)), Detail::Brief);
                let written = super::origin::written(analysis, declared()?);
                if !value.is_resolved() && written != name {
                    page.line(vec![Span::words("Declared as "), Span::Code(written)]);
                }
                return self.hover(page, def(value).as_slice());
            }
            SymbolKind::TypeAlias => {
                let (_, ty, at) = records.type_aliases().find(|it| it.0 == name.as_bytes())?;
                page.code(format!("deftype {name} = {ty};"));
                page.prose(docs::comment(analysis, at), Detail::Brief);
            }
            SymbolKind::Name => {
                page.code("string NAME".into());
                page.say("In a class, the name of the def. In a multiclass, that of the defm.");
            }
        }
        self.hover(page, &[])
    }

    fn hover(self, page: Page, expanded: &[Record<'_>]) -> Option<Hover> {
        Some(Hover { range: self.at.range, page, expansion: expand(self.analysis, expanded) })
    }

    fn record(self, record: Record<'_>) -> Option<Hover> {
        self.hover(explain_record(self.analysis, &record, Detail::Brief), &[record])
    }

    fn statement(self, name: &str, made: &[Record<'_>]) -> Option<Hover> {
        if let [record] = made {
            return self.record(*record);
        }
        let token = token_at(self.analysis, self.at.file, self.at.range.start())?;
        let is_defm = token.parent_ancestors().any(|node| node.kind() == SyntaxKind::Defm);
        let keyword = if is_defm { "defm" } else { "def" };
        let mut page = Page::default();
        page.code(super::origin::heading(keyword, name));
        page.prose(docs::comment(self.analysis, self.at), Detail::Brief);
        record::list(&mut page, "Makes", made, NAMED);
        self.hover(page, made)
    }

    /// A field as it ends up in the records that this very place is about.
    fn field(self, name: &str, symbol: Symbol) -> Option<Page> {
        let mut owners = self.records.records_set_at(name, self.at);
        if owners.is_empty() {
            owners = self.enclosing_records().unwrap_or_default();
        }
        if owners.is_empty() {
            owners.push(self.records.field_of(symbol)?.record());
        }
        explain_field(self.analysis, &owners, name, Detail::Brief)
    }

    /// The records of the def whose own field a bare name reads.
    fn enclosing_records(self) -> Option<Vec<Record<'a>>> {
        let Location { file, range } = self.at;
        let name = token_at(self.analysis, file, range.start())?.parent()?;
        let def = name.ancestors().find(|node| node.kind() == SyntaxKind::Def);
        let def = def.filter(|_| name.kind() == SyntaxKind::NameRef)?;
        Some(self.records.records_made_in(Location { file, range: def.text_range() }))
    }

    /// An operator, a keyword, a number, or a part of a constant expression.
    fn token(mut self) -> Option<Hover> {
        let Subject { analysis, records, at: Location { file, range } } = self;
        let token = token_at(analysis, file, range.start())?;
        self.at.range = token.text_range();
        if let Some((_, record)) = definition::cast_record(records, file, &token) {
            return self.record(record);
        }
        let mut page = Page::default();
        let builtin = builtins::find(token.text());
        if let Some(builtin) = builtin {
            page.code(builtin.signature.into());
            page.say(builtin.description);
        }
        let value = records.value_at(file, token.text_range().start());
        let value = value.filter(|(range, value)| {
            value.is_resolved() && range.contains_range(token.text_range())
        });
        match (token.kind(), value) {
            (SyntaxKind::Integer, _) => {
                let number = literal::integer(token.text())?;
                page.code(format!("{number} = 0x{number:X} = 0b{number:b}"));
            }
            (SyntaxKind::ForeachKw, _) => {
                let made =
                    records.records_made_in(Location { file, range: token.parent()?.text_range() });
                record::list(&mut page, "Makes", &made, NAMED);
                return self.hover(page, &made);
            }
            (kind, Some((range, value))) if !kind.is_keyword() => {
                self.at.range = range;
                page.line(vec![Span::words("Value: "), Span::Code(show::value(value, 600))]);
                return self.hover(page, def(value).as_slice());
            }
            _ => _ = builtin?,
        }
        self.hover(page, &[])
    }
}

pub(super) fn def(value: ValueRef<'_>) -> Option<Record<'_>> {
    match value.kind() {
        ValueKind::Def(record) => Some(record),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
