//! Checks a rename by comparing a root's evaluations before and after it.
//!
//! Matching names is not enough in TableGen: variables are substituted by name, two classes can share
//! a field by spelling it alike, and strings can lead to records.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use tablegen_eval::{Diagnostic, Location, Record, Severity, ValueKind, ValueRef, Values};
use tablegen_syntax::{TextRange, TextSize};

use super::refusal::{Reason, Refusal};
use super::search::Place;
use super::subject::Subject;
use crate::{Analysis, Text};

/// Replaces one name with another at a set of places.
pub(super) struct Edits<'a> {
    by_file: HashMap<&'a Path, Vec<&'a Place>>,
    old: &'a str,
    new: &'a str,
}

impl<'a> Edits<'a> {
    #[expect(clippy::mutable_key_type, reason = "a place is ordered by its path and range alone")]
    pub(super) fn new(places: &'a BTreeSet<Place>, old: &'a str, new: &'a str) -> Edits<'a> {
        let mut by_file: HashMap<&Path, Vec<&Place>> = HashMap::default();
        places.iter().for_each(|place| by_file.entry(&place.path).or_default().push(place));
        Edits { by_file, old, new }
    }

    /// The new text of a file that has edits.
    pub(super) fn apply(&self, path: &Path) -> Arc<Text> {
        let places = &self.by_file[path];
        let text = places[0].text.as_str();
        let (mut edited, mut copied) = (String::new(), 0);
        for place in places {
            edited.extend([&text[copied..place.range.start().into()], self.new]);
            copied = place.range.end().into();
        }
        Text::new(&(edited + &text[copied..]))
    }

    /// Where a range of the file at `path` is after the edits.
    fn shift(&self, path: &Path, range: TextRange) -> TextRange {
        let places = self.by_file.get(path).map_or(&[][..], Vec::as_slice);
        let shift = |offset: TextSize| {
            let count = places.partition_point(|place| place.range.end() <= offset);
            let shifted = usize::from(offset) + count * self.new.len() - count * self.old.len();
            TextSize::new(shifted as u32)
        };
        TextRange::new(shift(range.start()), shift(range.end()))
    }

    /// Whether a name or a string is the same, or was exactly the old name and is now the new.
    fn same_name(&self, before: &[u8], after: &[u8]) -> bool {
        before == after || before == self.old.as_bytes() && after == self.new.as_bytes()
    }
}

pub(super) fn verify(
    subject: &Subject,
    edits: &Edits,
    before: &Analysis,
    after: &Analysis,
) -> Result<(), Refusal> {
    let carry = |location: Location| {
        let path = &before.file(location.file).path;
        Some(Location { file: after.file_at(path)?.id, range: edits.shift(path, location.range) })
    };
    // Messages may hold the name, so a diagnostic is known by its kind and place.
    let diagnostics = before.evaluation().diagnostics().iter();
    let known: HashSet<_> = diagnostics.map(|it| (it.code, carry(it.location))).collect();
    let is_new = |it: &&Diagnostic| {
        it.severity == Severity::Error && !known.contains(&(it.code, Some(it.location)))
    };
    if let Some(diagnostic) = after.evaluation().diagnostics().iter().find(is_new) {
        let place = Place::new(after, diagnostic.location);
        return Err(match diagnostic.code {
            tablegen_eval::Code::Duplicate => Reason::Clash(edits.new.to_owned()).at(place),
            _ => Reason::Breaks(diagnostic.message.clone()).at(place),
        });
    }

    // The new name must be used exactly where the old one was, even in a class that makes no record.
    let declared = subject.declarations.iter().filter_map(|it| carry(it.location_in(before)?));
    let declarations = declared.map(|location| Place::new(after, location)).collect();
    let renamed = Subject { name: Some(edits.new.to_owned()), declarations, ..subject.clone() };
    let old_uses = subject.uses(before, &subject.symbols(before));
    let expected: HashSet<Location> = old_uses.iter().filter_map(|it| carry(it.0)).collect();
    let found: HashSet<Location> =
        renamed.uses(after, &renamed.symbols(after)).iter().map(|it| it.0).collect();
    if let Some(place) =
        found.symmetric_difference(&expected).map(|&it| Place::new(after, it)).min()
    {
        return Err(Reason::Clash(edits.new.to_owned()).at(place));
    }

    same_records(edits, before, after)
}

fn same_records(edits: &Edits, before: &Analysis, after: &Analysis) -> Result<(), Refusal> {
    let (old, new) = (before.evaluation().records(), after.evaluation().records());
    let mut comparison = Comparison { edits, last: Vec::new() };
    for (old, new) in old.unsorted_defs().zip(new.unsorted_defs()) {
        if let Some(what) = comparison.difference(old, new) {
            let place = old.statements().pop().map(|location| Place::new(before, location));
            return Err(Refusal { reason: Reason::Changes(what), place });
        }
    }
    match old.def_count() == new.def_count() {
        true => Ok(()),
        false => Err(Reason::Changes("which records are made".to_owned()).into()),
    }
}

struct Comparison<'a> {
    edits: &'a Edits<'a>,
    /// The last values found alike at each position. Nearly all fields repeat the record before.
    last: Vec<(ValueRef<'a>, ValueRef<'a>)>,
}

impl<'a> Comparison<'a> {
    fn difference(&mut self, old: Record<'a>, new: Record<'a>) -> Option<String> {
        let name = || String::from_utf8_lossy(&old.name()).into_owned();
        let same_name = |a: &Record, b: &Record| self.edits.same_name(&a.name(), &b.name());
        if !same_name(&old, &new) {
            return Some(format!("the name of `{}`", name()));
        }
        let parents = (old.parents(), new.parents());
        if !all_pairs(parents.0.iter(), parents.1.iter(), same_name)
            || old.fields().count() != new.fields().count()
        {
            return Some(format!("the classes or fields of `{}`", name()));
        }
        for (index, (before, after)) in old.fields().zip(new.fields()).enumerate() {
            let values = (before.value(), after.value());
            if !self.edits.same_name(before.name(), after.name())
                || self.last.get(index) != Some(&values) && !self.same_value(values.0, values.1)
            {
                return Some(format!("`{}.{}`", name(), String::from_utf8_lossy(before.name())));
            }
            match self.last.get_mut(index) {
                Some(last) => *last = values,
                None => self.last.push(values),
            }
        }
        None
    }

    fn same_value(&self, old: ValueRef, new: ValueRef) -> bool {
        use ValueKind::*;
        let same_values = |a: Values, b: Values| all_pairs(a, b, |a, b| self.same_value(a, b));
        match (old.kind(), new.kind()) {
            (Unset, Unset) => true,
            (Bit(a), Bit(b)) => a == b,
            (Int(a), Int(b)) => a == b,
            (String(a), String(b)) | (Var(a), Var(b)) => self.edits.same_name(a, b),
            (Def(a), Def(b)) => self.edits.same_name(&a.name(), &b.name()),
            (Bits(a), Bits(b)) | (List(a), List(b)) => same_values(a, b),
            (Dag { items: a, names: m }, Dag { items: b, names: n }) => {
                same_values(a, b) && same_values(m, n)
            }
            (VarBit(a, i), VarBit(b, j)) => i == j && self.same_value(a, b),
            (Complex, Complex) => {
                let [mut a, mut b] = [Vec::new(), Vec::new()];
                old.print(&mut a);
                new.print(&mut b);
                let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric() && *byte != b'_';
                all_pairs(a.split(is_gap), b.split(is_gap), |a, b| self.edits.same_name(a, b))
            }
            _ => false,
        }
    }
}

/// Whether two sequences are as long, and alike item by item.
fn all_pairs<A, B>(
    mut old: impl Iterator<Item = A>,
    mut new: impl Iterator<Item = B>,
    is_alike: impl Fn(A, B) -> bool,
) -> bool {
    old.all(|a| new.next().is_some_and(|b| is_alike(a, b))) && new.next().is_none()
}
