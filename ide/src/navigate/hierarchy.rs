//! The parents and children of classes and defs.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use tablegen_eval::{FileId, Location, Record, Symbol};
use tablegen_syntax::TextSize;

use super::search::{Place, Search};
use super::subject::{Cursor, Subject};
use crate::analysis::Analysis;

/// A class, or the records of one def.
#[derive(Clone)]
pub struct Relative {
    /// The name of the class, or of the first record.
    pub name: String,
    pub is_class: bool,
    /// How many more records the def makes in the root.
    pub others: usize,
    /// The real path of a root that has it.
    pub root: Arc<Path>,
}

/// The class or def at the cursor.
pub fn relatives_at(analysis: &Analysis, file: FileId, offset: TextSize) -> Vec<(Place, Relative)> {
    let records = analysis.evaluation().records();
    let symbols = Cursor::at(analysis, file, offset).into_iter().flat_map(|cursor| cursor.symbols);
    placed(analysis, relatives(analysis, symbols.flat_map(|symbol| records.records_of(symbol))))
}

/// The direct parents, as written. `analysis` is of the relative's root.
pub fn supertypes(analysis: &Analysis, of: &Relative) -> Vec<(Place, Relative)> {
    let records = analysis.evaluation().records();
    let record = if of.is_class { records.class(&of.name) } else { records.def(&of.name) };
    placed(analysis, relatives(analysis, record.iter().flat_map(Record::parents)))
}

/// The classes and defs that have a class as a direct parent. `analysis` is of its root.
pub fn subtypes(analysis: &Analysis, of: &Relative) -> Option<Search<Relative>> {
    let records = analysis.evaluation().records();
    let at = records.class(&of.name).filter(|_| of.is_class)?.locations().pop()?;
    let cursor = Cursor::at(analysis, at.file, at.range.start())?;
    let subject = Subject::new(analysis, &cursor);
    let words = subject.words();
    Some(Search::start(analysis, &cursor.symbols, subject, words, children))
}

fn children(subject: &Subject, analysis: &Analysis, _: &[Symbol]) -> Vec<(Location, Relative)> {
    let records = analysis.evaluation().records();
    let Some(class) = subject.name.as_ref().and_then(|name| records.class(name)) else {
        return Vec::new();
    };
    let is_child = |record: &Record| record.parents().iter().any(|it| it.name() == class.name());
    let descendants = records.classes().into_iter().chain(records.defs_of(class));
    relatives(analysis, descendants.filter(is_child))
}

fn relatives<'a>(
    analysis: &Analysis,
    records: impl Iterator<Item = Record<'a>>,
) -> Vec<(Location, Relative)> {
    let mut found: Vec<(Location, Relative)> = Vec::new();
    let mut indices: HashMap<Location, usize> = HashMap::default();
    for record in records {
        let locations = if record.is_class() { record.locations() } else { record.statements() };
        let Some(&location) = locations.first() else { continue };
        let index = *indices.entry(location).or_insert(found.len());
        match found.get_mut(index) {
            Some((_, relative)) => relative.others += 1,
            None => {
                let name = String::from_utf8_lossy(&record.name()).into_owned();
                let root = analysis.root().path.clone();
                found.push((
                    location,
                    Relative { name, is_class: record.is_class(), others: 0, root },
                ));
            }
        }
    }
    found
}

fn placed(analysis: &Analysis, found: Vec<(Location, Relative)>) -> Vec<(Place, Relative)> {
    found.into_iter().map(|(at, relative)| (Place::new(analysis, at), relative)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// Parents are marked ↑so and children ↓so, with how many more records they make.
    #[track_caller]
    fn check(marked: &str) {
        let fixture = Fixture::new(&marked.replace(['↑', '↓', '⁺'], ""));
        let analysis = &fixture.analysis;
        let (_, start) = relatives_at(analysis, fixture.file, fixture.offset).remove(0);
        let down = subtypes(analysis, &start).into_iter().flat_map(|it| it.in_fixture(&fixture).0);
        let down = down.map(|(place, it)| (place, format!("↓{}", "⁺".repeat(it.others))));
        let up = supertypes(analysis, &start).into_iter().map(|(place, _)| (place, "↑".into()));
        let mut all: Vec<(Place, String)> = up.chain(down).collect();
        all.sort();
        let annotated = fixture.annotate(&all, |text, mark| format!("{mark}{text}"));
        assert_eq!(annotated, marked.replace("$0", ""));
    }

    #[test]
    fn one_generation_each_way() {
        check(
            "class Top; class ↑A : Top; class ↑B;
             class $0C : A, B;
             class ↓D : C; def ↓c : C; def d : D;
             multiclass M { def ↓⁺⁺x : C; } defm m : M; defm n : M; defm o : M;",
        );
    }

    #[test]
    fn a_def_has_only_parents() {
        check("class ↑A; class x; def $0x : A; def y : x;");
    }

    #[test]
    fn broken_code() {
        check("class ↑A;\nclass $0B : A, Missing { int }\ndef ↓b : B {");
    }
}
