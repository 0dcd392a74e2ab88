//! What the name at the cursor stands for, in terms that hold in every root.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;
use tablegen_eval::{FileId, Location, Occurrence, Records, Role, Symbol, SymbolKind};
use tablegen_syntax::{SyntaxKind, SyntaxNode, TextRange, TextSize};

use super::search::Place;
use crate::analysis::Analysis;
use crate::assist;

/// The meanings of one name in one analysis.
pub(super) struct Cursor {
    pub(super) location: Location,
    pub(super) kind: SymbolKind,
    pub(super) symbols: Vec<Symbol>,
}

impl Cursor {
    /// In `def NAME`, one word is a variable and a statement. It has both meanings, and counts as
    /// the statement.
    pub(super) fn at(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Cursor> {
        let records = analysis.evaluation().records();
        let found = records.symbols_at(file, offset);
        let &(range, first) =
            found.iter().min_by_key(|it| records.kind_of(it.1) != SymbolKind::Statement)?;
        let symbols = found.into_iter().map(|(_, symbol)| symbol).collect();
        Some(Cursor { location: Location { file, range }, kind: records.kind_of(first), symbols })
    }

    /// Keeps to the variable, where the word is a statement too.
    pub(super) fn narrowed(mut self, analysis: &Analysis) -> Cursor {
        let records = analysis.evaluation().records();
        let mut kinds = self.symbols.iter().map(|&symbol| records.kind_of(symbol));
        self.kind = kinds.find(|&kind| kind != SymbolKind::Statement).unwrap_or(self.kind);
        self.symbols.retain(|&symbol| records.kind_of(symbol) == self.kind);
        self
    }
}

#[derive(Clone)]
pub(super) struct Subject {
    pub(super) kind: SymbolKind,
    /// As it is spelt where it is used. A statement that makes many records has none.
    pub(super) name: Option<String>,
    /// The class or multiclass of a template argument.
    pub(super) owner: Option<String>,
    /// For a record, the statement that completes its name.
    pub(super) declarations: Vec<Place>,
}

impl Subject {
    pub(super) fn new(analysis: &Analysis, cursor: &Cursor) -> Subject {
        let records = analysis.evaluation().records();
        let declared = cursor.symbols.iter().filter_map(|&it| records.definitions(it).pop());
        let mut declarations: Vec<Place> = declared.map(|it| Place::new(analysis, it)).collect();
        declarations.sort();
        declarations.dedup();

        let name = match cursor.kind {
            SymbolKind::Statement | SymbolKind::Record => {
                let made = cursor.symbols.iter().flat_map(|&symbol| records.records_of(symbol));
                match made.collect::<Vec<_>>()[..] {
                    [record] => Some(String::from_utf8_lossy(&record.name()).into_owned()),
                    _ => None,
                }
            }
            _ => Some(Place::new(analysis, cursor.location).as_str().to_owned()),
        };
        let argument = declarations.first().filter(|_| cursor.kind == SymbolKind::Argument);
        let owner = argument.and_then(|place| {
            let mut parts = scope(analysis, place)?.children();
            Some(parts.find(|part| part.kind() == SyntaxKind::Name)?.text().to_string())
        });
        Subject { kind: cursor.kind, name, owner, declarations }
    }

    /// The words that a file needs to use it from outside its own statement.
    pub(super) fn words(&self) -> Vec<String> {
        self.name.iter().chain(&self.owner).cloned().collect()
    }

    /// The files whose roots can see it.
    pub(super) fn homes(&self) -> Vec<Arc<Path>> {
        let mut paths: Vec<_> = self.declarations.iter().map(|it| it.path.clone()).collect();
        paths.dedup();
        paths
    }

    /// Its symbols in any analysis. There are none if that does not reach a declaration.
    pub(super) fn symbols(&self, analysis: &Analysis) -> Vec<Symbol> {
        let records = analysis.evaluation().records();
        let kind = if self.kind == SymbolKind::Record { SymbolKind::Statement } else { self.kind };
        let declared: HashSet<Location> =
            self.declarations.iter().filter_map(|place| place.location_in(analysis)).collect();
        let files: HashSet<FileId> = declared.iter().map(|location| location.file).collect();
        let occurrences = files.into_iter().flat_map(|file| records.occurrences_in(file));
        let is_ours =
            |it: &Occurrence| declared.contains(&it.location) && records.kind_of(it.symbol) == kind;
        occurrences.filter(is_ours).map(|it| it.symbol).collect()
    }

    /// Where `symbols`, which are its own in this analysis, are named.
    pub(super) fn uses(&self, analysis: &Analysis, symbols: &[Symbol]) -> Vec<(Location, Role)> {
        let mut found = uses(&analysis.evaluation().records(), self.kind, symbols);
        // The statement of a record may make others too.
        if self.kind == SymbolKind::Record {
            found.retain(|&(location, role)| {
                let text = &analysis.file(location.file).text.as_str()[location.range];
                role == Role::Declaration || Some(text.trim_matches('"')) == self.name.as_deref()
            });
        }
        found
    }
}

/// Where symbols of one kind are named, with the statements that make a record.
pub(super) fn uses(
    records: &Records,
    kind: SymbolKind,
    symbols: &[Symbol],
) -> Vec<(Location, Role)> {
    let mut found: Vec<_> =
        records.references(symbols).into_iter().map(|it| (it.location, it.role)).collect();
    if kind == SymbolKind::Record {
        let statements = symbols.iter().flat_map(|&symbol| records.definitions(symbol));
        found.extend(statements.map(|location| (location, Role::Declaration)));
        found.sort_by_key(|(location, _)| (location.file, location.range.start()));
        found.dedup_by_key(|(location, _)| *location);
    }
    found
}

/// The class or multiclass around a place, or else its outermost statement.
pub(super) fn scope(analysis: &Analysis, place: &Place) -> Option<SyntaxNode> {
    let inactive = assist::inactive(analysis, place.location_in(analysis)?.file);
    let tree = assist::syntax(&place.text, &inactive);
    let start = TextRange::at(place.range.start(), TextSize::new(1));
    let around: Vec<SyntaxNode> = tree.covering_element(start).ancestors().collect();
    let is_template =
        |node: &&SyntaxNode| matches!(node.kind(), SyntaxKind::Class | SyntaxKind::Multiclass);
    around.iter().find(is_template).or(around.iter().nth_back(1)).cloned()
}
