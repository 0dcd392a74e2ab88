//! The outline, folding, selection ranges and links.

use tablegen_ide::assist::{self, Fold, FoldKind, Heading, HeadingKind};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::{Context, Places, ability, on_draft, query};

pub(in crate::lsp) async fn document_symbol(
    context: Context<'_>,
    params: DocumentSymbolParams,
) -> Result<Option<DocumentSymbolResponse>> {
    let nests =
        ability(&context, |it| it.document_symbol.as_ref()?.hierarchical_document_symbol_support);
    let uri = params.text_document.uri;
    on_draft(&context, &uri.clone(), move |draft, places| {
        let headings = assist::outline(draft);
        Some(match nests {
            Some(true) => DocumentSymbolResponse::Nested(nested(headings, places)),
            _ => DocumentSymbolResponse::Flat(flat(&headings, None, &uri, places)),
        })
    })
    .await
}

#[expect(deprecated, reason = "the field must be given")]
fn nested(headings: Vec<Heading>, places: Places) -> Vec<DocumentSymbol> {
    let symbol = |heading: Heading| DocumentSymbol {
        name: heading.name,
        detail: Some(heading.detail).filter(|detail| !detail.is_empty()),
        kind: symbol_kind(heading.kind),
        tags: None,
        deprecated: None,
        range: places.range(heading.range),
        selection_range: places.range(heading.name_range),
        children: Some(nested(heading.children, places)).filter(|children| !children.is_empty()),
    };
    headings.into_iter().map(symbol).collect()
}

#[expect(deprecated, reason = "the field must be given")]
fn flat(
    headings: &[Heading],
    parent: Option<&str>,
    uri: &Uri,
    places: Places,
) -> Vec<SymbolInformation> {
    let mut symbols = Vec::new();
    for heading in headings {
        symbols.push(SymbolInformation {
            name: heading.name.clone(),
            kind: symbol_kind(heading.kind),
            tags: None,
            deprecated: None,
            location: Location::new(uri.clone(), places.range(heading.range)),
            container_name: parent.map(String::from),
        });
        symbols.extend(flat(&heading.children, Some(&heading.name), uri, places));
    }
    symbols
}

/// Only kinds that every client knows.
fn symbol_kind(kind: HeadingKind) -> SymbolKind {
    match kind {
        HeadingKind::Class => SymbolKind::CLASS,
        HeadingKind::Multiclass => SymbolKind::MODULE,
        HeadingKind::Def | HeadingKind::Defm => SymbolKind::CONSTANT,
        HeadingKind::Defset => SymbolKind::ARRAY,
        HeadingKind::Type => SymbolKind::INTERFACE,
        HeadingKind::Variable => SymbolKind::VARIABLE,
        HeadingKind::Field => SymbolKind::FIELD,
    }
}

pub(in crate::lsp) async fn folding_range(
    context: Context<'_>,
    params: FoldingRangeParams,
) -> Result<Option<Vec<FoldingRange>>> {
    let known = ability(&context, |it| it.folding_range.as_ref());
    let whole_lines = known.and_then(|it| it.line_folding_only) == Some(true);
    let limit = known.and_then(|it| it.range_limit).map_or(usize::MAX, |limit| limit as usize);
    on_draft(&context, &params.text_document.uri, move |draft, places| {
        let exact = |fold: Fold| {
            let Range { start, end } = places.range(fold.range);
            FoldingRange {
                start_character: Some(start.character),
                end_character: Some(end.character),
                ..lines((start.line, end.line, fold.kind))
            }
        };
        let mut folds: Vec<FoldingRange> = match whole_lines {
            true => assist::line_folds(draft).into_iter().map(lines).collect(),
            false => assist::folds(draft).into_iter().map(exact).collect(),
        };
        if folds.len() > limit {
            folds.sort_by_key(|fold| std::cmp::Reverse(fold.end_line - fold.start_line));
            folds.truncate(limit);
            folds.sort_by_key(|fold| fold.start_line);
        }
        Some(folds)
    })
    .await
}

fn lines((start_line, end_line, kind): (u32, u32, FoldKind)) -> FoldingRange {
    let kind = match kind {
        FoldKind::Code => None,
        FoldKind::Comment => Some(FoldingRangeKind::Comment),
        FoldKind::Includes => Some(FoldingRangeKind::Imports),
        FoldKind::Conditional => Some(FoldingRangeKind::Region),
    };
    FoldingRange { start_line, end_line, kind, ..FoldingRange::default() }
}

pub(in crate::lsp) async fn selection_range(
    context: Context<'_>,
    params: SelectionRangeParams,
) -> Result<Option<Vec<SelectionRange>>> {
    on_draft(&context, &params.text_document.uri, move |draft, places| {
        let chain = |position| {
            let ranges = assist::selection_ranges(draft, places.offset(position));
            ranges.into_iter().rev().fold(None, |parent: Option<SelectionRange>, range| {
                Some(SelectionRange { range: places.range(range), parent: parent.map(Box::new) })
            })
        };
        params.positions.into_iter().map(chain).collect()
    })
    .await
}

pub(in crate::lsp) async fn document_link(
    context: Context<'_>,
    params: DocumentLinkParams,
) -> Result<Option<Vec<DocumentLink>>> {
    query::on_current(context.worker, &params.text_document.uri, |to, file| {
        let link = |(range, target)| DocumentLink {
            range: Places::of(to, file).range(range),
            target: to.session.uri(&to.analysis.file(target).path),
            tooltip: None,
            data: None,
        };
        Some(assist::links(to.analysis, file).into_iter().map(link).collect())
    })
    .await
}
