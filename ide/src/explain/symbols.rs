//! Workspace symbols: every global name, whether it is written anywhere or generated.

use std::borrow::Cow;

use foldhash::HashSet;
use tablegen_eval::{Location, Record, SymbolKind};

use super::{origin, show};
use crate::analysis::Analysis;

/// A target has 200,000 names, and an editor shows a few dozen.
const MOST: usize = 200;

pub struct Found {
    pub name: String,
    pub kind: SymbolKind,
    /// The index of the analysis that the location belongs to.
    pub analysis: usize,
    /// For a generated name, the outermost defm: the one statement that is its own.
    pub location: Location,
    /// That statement, if its name is not the record's.
    pub container: Option<String>,
}

/// How well a name matches, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Same,
    SameButForCase,
    Start,
    Part,
    Scattered,
}

/// The fit, the length and the name.
type Rank<'a> = (Fit, usize, Cow<'a, [u8]>);

enum Source<'a> {
    Record(Record<'a>),
    Other(SymbolKind, Option<Location>),
}

/// The best matches in all of the analyses. Among equals, shorter names come first.
pub fn workspace_symbols(analyses: &[&Analysis], query: &str) -> Vec<Found> {
    let query = query.replace(char::is_whitespace, "");
    let each = analyses.iter().enumerate();
    let mut found: Vec<_> = each.flat_map(|(index, it)| search(it, index, &query)).collect();
    found.sort_by(|(a, x), (b, y)| (a, x.name.len(), &x.name).cmp(&(b, y.name.len(), &y.name)));
    // Roots share most of their files.
    let mut seen = HashSet::default();
    let is_new = |it: &Found| {
        let path = analyses[it.analysis].file(it.location.file).path.clone();
        seen.insert((it.name.clone(), path, it.location.range))
    };
    found.into_iter().map(|(_, found)| found).filter(is_new).take(MOST).collect()
}

fn search(analysis: &Analysis, index: usize, query: &str) -> Vec<(Fit, Found)> {
    let records = analysis.evaluation().records();
    let named = records.unsorted_defs().filter(|def| !def.is_anonymous()).chain(records.classes());
    let other = |name, kind, at| (Cow::Borrowed(name), Source::Other(kind, at));
    let multiclasses = records.multiclasses();
    let all = (named.map(|record| (record.name(), Source::Record(record))))
        .chain(multiclasses.map(|it| other(it.name(), SymbolKind::Multiclass, it.location())))
        .chain(records.variables().map(|it| other(it.0, SymbolKind::GlobalVariable, Some(it.2))))
        .chain(records.type_aliases().map(|it| other(it.0, SymbolKind::TypeAlias, Some(it.2))));

    let mut best: Vec<(Rank<'_>, Source<'_>)> = Vec::new();
    let mut worst = (Fit::Scattered, usize::MAX);
    for (name, source) in all {
        let rank = fit(&name, query.as_bytes()).map(|fit| (fit, name.len()));
        let Some((fit, length)) = rank.filter(|&rank| rank <= worst) else { continue };
        best.push(((fit, length, name), source));
        if best.len() == 4 * MOST {
            let (_, (last, _), _) = best.select_nth_unstable_by(MOST - 1, |a, b| a.0.cmp(&b.0));
            worst = (last.0, last.1);
            best.truncate(MOST);
        }
    }
    best.sort_unstable_by(|a, b| a.0.cmp(&b.0));

    let found = best.into_iter().take(MOST).filter_map(|((fit, _, name), source)| {
        let name = show::text(&name);
        let (kind, location, container) = match source {
            Source::Other(kind, location) => (kind, location?, None),
            Source::Record(record) => {
                let (statement, location) = origin::statements(analysis, &record).pop()?;
                let is_written = ["def ", "class "].map(|it| statement.strip_prefix(it));
                let kind = if record.is_class() { SymbolKind::Class } else { SymbolKind::Record };
                (kind, location, (!is_written.contains(&Some(&name))).then_some(statement))
            }
        };
        Some((fit, Found { name, kind, analysis: index, location, container }))
    });
    found.collect()
}

fn fit(name: &[u8], query: &[u8]) -> Option<Fit> {
    let mut rest = name.iter();
    if !query.iter().all(|wanted| rest.any(|byte| byte.eq_ignore_ascii_case(wanted))) {
        return None;
    }
    Some(match name[..query.len()].eq_ignore_ascii_case(query) {
        true if name == query => Fit::Same,
        true if name.len() == query.len() => Fit::SameButForCase,
        true => Fit::Start,
        _ if name.windows(query.len()).any(|part| part.eq_ignore_ascii_case(query)) => Fit::Part,
        _ => Fit::Scattered,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// Each symbol as `name: its line`. The root is searched twice, as if two roots shared it.
    fn find(source: &str, query: &str) -> Vec<String> {
        let fixture = Fixture::new(source);
        let found = workspace_symbols(&[&fixture.analysis, &fixture.analysis], query);
        found.iter().map(|it| format!("{}: {}", it.name, fixture.show(it.location))).collect()
    }

    #[test]
    fn better_matches_come_first() {
        let source = "def AxDxD;\nclass VADD;\nmulticlass Add { def rr; }\ndefm ADD : Add;
            defvar ADD = 1;\ndef SUB;\ndef broken :";
        let expected = [
            "ADD: defvar «ADD» = 1;",
            "Add: multiclass «Add» { def rr; }",
            "ADDrr: defm «ADD» : Add;",
            "VADD: class «VADD»;",
            "AxDxD: def «AxDxD»;",
        ];
        assert_eq!(find(source, "ADD"), expected);
    }

    #[test]
    fn the_best_few_of_many_are_kept() {
        let found = find("foreach i = 5000...1 in def R#i;\ndef;", "");
        assert_eq!(found.len(), MOST);
        assert!(found[0].starts_with("R1:") && found[MOST - 1].starts_with("R200:"));
    }
}
