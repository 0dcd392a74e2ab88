//! From a place in the text to what the name there means, where that is defined, and its uses.

use foldhash::{HashMap, HashSet};
use tablegen_syntax::{TextRange, TextSize};

use crate::id::Id;
use crate::store::{Identity, Kind, RecordId, Site, Step, Str, Trace, UnitId};
use crate::symbol::{Reference, Target};
use crate::world::{Placement, World, record_of};
use crate::{Field, FileId, Location, Record, Records, Role, Symbol, SymbolKind, ValueRef};

/// A name in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Occurrence {
    /// The name; or the string of a `!cast` or `!exists`; or the whole name of a def or defm.
    pub location: Location,
    /// What it resolved to.
    pub symbol: Symbol,
    /// What it does there.
    pub role: Role,
}

impl Records<'_> {
    /// The names at an offset, used or declared, with what they resolved to. There are several
    /// if the text was evaluated more than once, or is a `let` over unrelated records.
    pub fn symbols_at(&self, file: FileId, offset: TextSize) -> Vec<(TextRange, Symbol)> {
        let found = self.innermost(file, offset, |target| !matches!(target, Target::Value(_)));
        found.into_iter().map(|(range, target)| (range, Symbol(target))).collect()
    }

    /// The innermost operator, paste, suffixed value or instance around an offset, or the variable
    /// declared there, with its value where it is written: template arguments are still unknown.
    pub fn value_at(&self, file: FileId, offset: TextSize) -> Option<(TextRange, ValueRef<'_>)> {
        match self.innermost(file, offset, |target| matches!(target, Target::Value(_))).first()? {
            &(range, Target::Value(value)) => Some((range, self.view().value(value))),
            _ => None,
        }
    }

    fn innermost(
        &self,
        file: FileId,
        offset: TextSize,
        is_wanted: fn(Target) -> bool,
    ) -> Vec<(TextRange, Target)> {
        let mut found = Vec::new();
        for (index, piece) in (0..).zip(&self.world.pieces) {
            let segments = piece.files.iter().enumerate().filter(|&(_, &other)| other == file);
            for token in segments.flat_map(|(segment, _)| piece.parse.tokens_at(segment, offset)) {
                let references = self.references_at(Placement { piece: index, first_token: token });
                let located = |it: &Reference| Some((self.world.locate(it.site)?.range, it.target));
                found.extend(references.filter(|it| is_wanted(it.target)).filter_map(located));
            }
        }
        // A name that starts at the offset is more exact than one that ends there.
        let rank = |&(range, _): &(TextRange, Target)| (range.end() == offset, range.len());
        let best = found.iter().map(rank).min();
        let mut seen = HashSet::default();
        found.retain(|it| Some(rank(it)) == best && seen.insert(it.1));
        found
    }

    /// The references that cover a token.
    fn references_at(&self, token: Placement) -> impl Iterator<Item = &Reference> {
        let World { placements, .. } = self.world;
        let units = self.units_from(token);
        let own = units.first().and_then(|&(unit, _)| Some((unit, placements[unit]?.first_token)));
        let is_in_piece =
            move |unit: UnitId| placements[unit].is_some_and(|it| it.piece == token.piece);
        let covers = move |site: Site| {
            own.is_some_and(|(unit, first)| {
                site.unit == unit && (site.start..site.end).contains(&(token.first_token - first))
            })
        };
        let units = units.iter().take_while(move |&&(unit, _)| is_in_piece(unit));
        units.flat_map(|(_, references)| references.iter()).filter(move |it| covers(it.site))
    }

    /// The unit that holds a token, and those after it.
    fn units_from(&self, token: Placement) -> &[(UnitId, std::sync::Arc<[Reference]>)] {
        let World { references, placements, .. } = self.world;
        let after = references.partition_point(|&(unit, _)| placements[unit] <= Some(token));
        &references[after.saturating_sub(1)..]
    }

    /// Every name in a file, in order. A name has several where it has several meanings.
    pub fn occurrences_in(&self, file: FileId) -> Vec<Occurrence> {
        let world = self.world;
        let in_file: Vec<bool> =
            world.pieces.iter().map(|piece| piece.files.contains(&file)).collect();
        let units = world.references.iter().filter(|&&(unit, _)| {
            world.placements[unit].is_some_and(|placement| in_file[placement.piece as usize])
        });
        let references = units.flat_map(|(_, references)| references.iter());
        let mut found =
            self.occurrences(references.filter(|it| !matches!(it.target, Target::Value(_))));
        found.retain(|occurrence| occurrence.location.file == file);
        found
    }

    fn occurrences<'r>(&self, references: impl Iterator<Item = &'r Reference>) -> Vec<Occurrence> {
        let occurrence = |&Reference { site, target, role }| {
            Some(Occurrence { location: self.world.locate(site)?, symbol: Symbol(target), role })
        };
        let mut found: Vec<Occurrence> = references.filter_map(occurrence).collect();
        found.sort_by_key(|it| {
            (it.location.file, it.location.range.start(), it.location.range.end())
        });
        found.dedup();
        found
    }

    /// Every name that means one of these symbols, declarations included, once and in order. A def
    /// or defm statement counts as all the records that it makes.
    pub fn references(&self, symbols: &[Symbol]) -> Vec<Occurrence> {
        let mut wanted: HashSet<Target> = HashSet::default();
        let mut fields: Vec<Str> = Vec::new();
        for &Symbol(target) in symbols {
            wanted.extend(self.canonical(target));
            fields.extend(self.field_name(target));
            if let Target::Statement(_) = target {
                let identities = self.made_by(target).map(|record| self.store.identity(record));
                wanted.extend(identities.filter_map(|identity| match identity {
                    Identity::Named(name) => Some(Target::Global(name)),
                    _ => None,
                }));
            }
        }
        let mut verdicts = HashMap::default();
        let references = self.world.references.iter().flat_map(|(_, references)| references.iter());
        let mut found = self.occurrences(references.filter(|reference| match reference.target {
            Target::Value(_) => false,
            target @ (Target::ClassField(_, name)
            | Target::RecordField(_, name)
            | Target::DraftField(_, name)) => {
                let is_wanted =
                    || self.canonical(target).is_some_and(|field| wanted.contains(&field));
                fields.contains(&name) && *verdicts.entry(target).or_insert_with(is_wanted)
            }
            target => wanted.contains(&target),
        }));
        found.dedup_by_key(|occurrence| occurrence.location);
        found
    }

    /// A field is known by its first declaration, through whichever record it is reached.
    fn canonical(&self, target: Target) -> Option<Target> {
        let world = self.world;
        let (trace, name) = match target {
            Target::ClassField(class, name) => (world.class(class)?.draft.trace, name),
            Target::RecordField(record, name) => (world.records[record].trace, name),
            Target::DraftField(trace, name) => (Some(trace), name),
            _ => return Some(target),
        };
        world.history(&self.store, trace, name).into_iter().rev().find_map(|(step, _)| match step {
            Step::Declare(_, site) => Some(Target::OwnField(site)),
            _ => None,
        })
    }

    fn field_name(&self, target: Target) -> Option<Str> {
        match target {
            Target::ClassField(_, name)
            | Target::RecordField(_, name)
            | Target::DraftField(_, name) => Some(name),
            Target::OwnField(site) => {
                let Placement { piece, first_token } = self.world.placements[site.unit]?;
                let root = self.world.pieces[piece as usize].parse.root();
                self.store.find_str(root.token_text(first_token + site.start).as_bytes())
            }
            _ => None,
        }
    }

    /// What sort of thing a symbol is.
    pub fn kind_of(&self, symbol: Symbol) -> SymbolKind {
        match symbol.0 {
            Target::Class(_) => SymbolKind::Class,
            Target::Multiclass(_) => SymbolKind::Multiclass,
            Target::Alias(_) => SymbolKind::TypeAlias,
            Target::Global(name) if self.world.variables.contains_key(&name) => {
                SymbolKind::GlobalVariable
            }
            Target::Global(_) => SymbolKind::Record,
            Target::Statement(_) => SymbolKind::Statement,
            Target::Argument(_) => SymbolKind::Argument,
            Target::Name(_) => SymbolKind::Name,
            Target::Local(_) | Target::Value(_) => SymbolKind::LocalVariable,
            _ => SymbolKind::Field,
        }
    }

    /// Where a symbol is defined. A record of a defm has its def, and then each defm outwards.
    pub fn definitions(&self, symbol: Symbol) -> Vec<Location> {
        let (store, world) = (&*self.store, self.world);
        let site = match self.canonical(symbol.0) {
            Some(Target::Class(name)) => world.class(name).map(|class| class.signature.site),
            Some(Target::Multiclass(name)) => {
                world.multiclasses.get(&name).map(|it| it.signature.site)
            }
            Some(Target::Alias(name)) => world.aliases.get(&name).map(|&(_, site)| site),
            Some(Target::Argument(site) | Target::Name(site) | Target::Local(site)) => Some(site),
            Some(Target::Statement(site) | Target::OwnField(site)) => Some(site),
            Some(Target::Global(name)) => match world.def_named(store, store.bytes(name)) {
                Some(record) => {
                    return self.view().def(record).map(|it| it.statements()).unwrap_or_default();
                }
                None => world.variables.get(&name).map(|&(_, site)| site),
            },
            _ => None,
        };
        site.and_then(|site| world.locate(site)).into_iter().collect()
    }

    /// The value of a def or a variable. That of an argument or a loop's variable has only a type.
    pub fn value_of(&self, symbol: Symbol) -> Option<ValueRef<'_>> {
        let value = match symbol.0 {
            Target::Global(name) => self.world.globals[name]?,
            Target::Argument(site) | Target::Local(site) => {
                let (_, references) = self.units_from(self.world.placements[site.unit]?).first()?;
                references.iter().find_map(|reference| match reference.target {
                    Target::Value(value) if reference.site == site => Some(value),
                    _ => None,
                })?
            }
            _ => return None,
        };
        Some(self.view().value(value))
    }

    /// A field as the class or record through which it was named has it, or else as the first
    /// record made by the statement that names it does.
    pub fn field_of(&self, symbol: Symbol) -> Option<Field<'_>> {
        let record = match symbol.0 {
            Target::ClassField(class, _) => self.view().class(self.world.class(class)?),
            Target::RecordField(record, _) => self.view().def(record)?,
            target => self.view().def(self.made_by(target).next()?)?,
        };
        record.field(&self.store.text(self.field_name(symbol.0)?))
    }

    /// The records that a symbol stands for: the def or class that it names, the def in a global
    /// variable, or all that a multiclass, or a def or defm statement, has a part in making.
    pub fn records_of(&self, symbol: Symbol) -> Vec<Record<'_>> {
        let (store, world, view) = (&*self.store, self.world, self.view());
        let record = match symbol.0 {
            Target::Class(name) => world.class(name).map(|class| view.class(class)),
            Target::Global(name) => match world.globals[name].map(|value| store.kind(value)) {
                Some(Kind::Def(record)) => view.def(record),
                _ => world.def_named(store, store.bytes(name)).and_then(|record| view.def(record)),
            },
            target @ (Target::Statement(_) | Target::Multiclass(_)) => {
                return self.made_by(target).filter_map(|record| view.def(record)).collect();
            }
            _ => None,
        };
        record.into_iter().collect()
    }

    /// The classes and then the defs that the `let` or declaration of a field at this place applies
    /// to itself, and not by inheritance.
    pub fn records_set_at(&self, field: &str, place: Location) -> Vec<Record<'_>> {
        let field = self.store.find_str(field.as_bytes());
        self.records_with(|step| match step {
            Step::Declare(name, site) | Step::Let(name, site) => {
                Some(name) == field && self.world.locate(site) == Some(place)
            }
            _ => false,
        })
    }

    /// The records of the defs and defms in a stretch of text.
    pub fn records_made_in(&self, place: Location) -> Vec<Record<'_>> {
        let world = self.world;
        let in_file: Vec<bool> =
            world.pieces.iter().map(|piece| piece.files.contains(&place.file)).collect();
        let is_inside =
            |it: Location| it.file == place.file && place.range.contains_range(it.range);
        self.records_with(|step| match step {
            Step::Def(site) | Step::Defm(site) => {
                world.placements[site.unit].is_some_and(|it| in_file[it.piece as usize])
                    && world.locate(site).is_some_and(is_inside)
            }
            _ => false,
        })
    }

    /// The classes and defs that have such a step in their own trace.
    fn records_with(&self, is_step: impl Fn(Step) -> bool) -> Vec<Record<'_>> {
        let (store, world, view) = (&*self.store, self.world, self.view());
        let traces = store.traces_with(is_step);
        let holds = |trace: Option<Trace>| trace.is_some_and(|trace| traces[trace.index()]);
        let classes = world.classes.iter().filter(|class| holds(class.draft.trace));
        let defs = world.defs.iter().map(|&def| record_of(store, def));
        let defs = defs.filter(|&def| holds(world.records[def].trace));
        classes.map(|class| view.class(class)).chain(defs.filter_map(|def| view.def(def))).collect()
    }

    fn made_by(&self, target: Target) -> impl Iterator<Item = RecordId> {
        let is_step = move |step: Step| match (step, target) {
            (Step::Def(site) | Step::Defm(site), Target::Statement(wanted)) => site == wanted,
            (Step::Declare(_, site), Target::OwnField(wanted)) => site == wanted,
            (Step::Expand(name), Target::Multiclass(wanted)) => name == wanted,
            _ => false,
        };
        let traces = self.store.traces_with(is_step);
        let records = self.world.defs.iter().map(|&def| record_of(&self.store, def));
        records.filter(move |&record| {
            self.world.records[record].trace.is_some_and(|trace| match target {
                Target::DraftField(draft, _) => {
                    self.store.earlier_traces(trace).any(|it| it == draft)
                }
                _ => traces[trace.index()],
            })
        })
    }

    /// Each def and defm of a file that makes any records, in order, with how many.
    pub fn record_counts(&self, file: FileId) -> Vec<(TextRange, usize)> {
        let (store, world) = (&*self.store, self.world);
        let mut traces: HashMap<Trace, usize> = HashMap::default();
        for trace in world.defs.iter().filter_map(|&def| world.records[record_of(store, def)].trace)
        {
            *traces.entry(trace).or_default() += 1;
        }
        let in_file: Vec<bool> =
            world.pieces.iter().map(|piece| piece.files.contains(&file)).collect();
        let is_near =
            |site: &Site| world.placements[site.unit].is_some_and(|it| in_file[it.piece as usize]);
        let mut counts: HashMap<TextRange, usize> = HashMap::default();
        for (trace, count) in traces {
            let locations = store
                .statements_backwards(Some(trace))
                .filter(is_near)
                .filter_map(|it| world.locate(it));
            for location in locations.filter(|location| location.file == file) {
                *counts.entry(location.range).or_default() += count;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(range, _)| range.start());
        counts
    }
}
