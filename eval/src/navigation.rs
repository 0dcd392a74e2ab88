//! From a place in the text to what the name there means, and where that is defined.

use tablegen_syntax::{TextRange, TextSize};

use crate::id::Table;
use crate::store::{Kind, RecordId, Site, Step, Str, Trace};
use crate::symbol::{Reference, Target};
use crate::world::{Placement, World, record_of};
use crate::{FileId, Location, Record, Records, Symbol};

impl Records<'_> {
    /// The names at an offset, used or declared, with what they resolved to. There are several
    /// if the text was evaluated more than once, or is a `let` over unrelated records.
    pub fn symbols_at(&self, file: FileId, offset: TextSize) -> Vec<(TextRange, Symbol)> {
        let mut found = Vec::new();
        for (index, piece) in (0..).zip(&self.world.pieces) {
            let segments = piece.files.iter().enumerate().filter(|&(_, &other)| other == file);
            for token in segments.flat_map(|(segment, _)| piece.parse.tokens_at(segment, offset)) {
                let references = self.references_at(Placement { piece: index, first_token: token });
                found.extend(
                    references.filter_map(|it| {
                        Some((self.world.locate(it.site)?.range, Symbol(it.target)))
                    }),
                );
            }
        }
        // A variable in a def's name is more exact than the name, and so is a name that starts here.
        let rank = |&(range, _): &(TextRange, Symbol)| (range.end() == offset, range.len());
        let best = found.iter().map(rank).min();
        found.retain(|symbol| Some(rank(symbol)) == best);
        let mut seen = foldhash::HashSet::default();
        found.retain(|&(_, symbol)| seen.insert(symbol));
        found
    }

    /// The references that cover a token.
    fn references_at(&self, token: Placement) -> impl Iterator<Item = &Reference> {
        let World { references, placements, .. } = self.world;
        let after = references.partition_point(|&(unit, _)| placements[unit] <= Some(token));
        let units = &references[after.saturating_sub(1)..];
        let own = units.first().and_then(|&(unit, _)| Some((unit, placements[unit]?)));
        let in_piece = units.iter().take_while(move |&&(unit, _)| {
            placements[unit].is_some_and(|it| it.piece == token.piece)
        });
        in_piece.flat_map(|(_, references)| references.iter()).filter(
            move |Reference { site, .. }| {
                own.is_some_and(|(unit, placement)| {
                    site.unit == unit
                        && (site.start..site.end)
                            .contains(&(token.first_token - placement.first_token))
                })
            },
        )
    }

    /// Where a symbol is defined. A record of a defm has its def, and then each defm outwards.
    pub fn definitions(&self, symbol: Symbol) -> Vec<Location> {
        let (store, world) = (&*self.store, self.world);
        let declaration = |trace: Option<Trace>, name: Str| {
            let history = world.history(store, trace, name);
            history.into_iter().rfind(|step| matches!(step, Step::Declare(..))).and_then(Step::site)
        };
        let site = match symbol.0 {
            Target::Class(name) => world.class(name).map(|class| class.signature.site),
            Target::Multiclass(name) => world.multiclasses.get(&name).map(|it| it.signature.site),
            Target::Alias(name) => world.aliases.get(&name).map(|&(_, site)| site),
            Target::Declared(site) | Target::Statement(site) => Some(site),
            Target::ClassField(class, name) => {
                declaration(world.class(class).and_then(|it| it.draft.trace), name)
            }
            Target::RecordField(record, name) => declaration(world.records[record].trace, name),
            Target::DraftField(trace, name) => declaration(Some(trace), name),
            Target::Global(name) => match world.def_named(store, store.bytes(name)) {
                Some(record) => return self.statements_of(record),
                None => world.variables.get(&name).map(|&(_, site)| site),
            },
        };
        site.and_then(|site| world.locate(site)).into_iter().collect()
    }

    fn statements_of(&self, record: RecordId) -> Vec<Location> {
        let steps = self.store.steps_backwards(self.world.records[record].trace);
        let sites = steps
            .filter(|step| matches!(step, Step::Def(_) | Step::Defm(_)))
            .filter_map(Step::site);
        let mut locations: Vec<Location> =
            sites.filter_map(|site| self.world.locate(site)).collect();
        locations.reverse();
        locations
    }

    /// The records that a symbol stands for: the def or class that it names, the def in a global
    /// variable, or all that a def or defm statement makes.
    pub fn records_of(&self, symbol: Symbol) -> Vec<Record<'_>> {
        let (store, world, view) = (&*self.store, self.world, self.view());
        let record = match symbol.0 {
            Target::Class(name) => world.class(name).map(|class| view.class(class)),
            Target::Global(name) => match world.globals[name].map(|value| store.kind(value)) {
                Some(Kind::Def(record)) => view.def(record),
                _ => world.def_named(store, store.bytes(name)).and_then(|record| view.def(record)),
            },
            Target::Statement(site) => return self.made_by(site),
            _ => None,
        };
        record.into_iter().collect()
    }

    fn made_by(&self, site: Site) -> Vec<Record<'_>> {
        let mut verdicts: Table<Trace, Option<bool>> = Table::default();
        let records = self.world.defs.iter().map(|&def| record_of(&self.store, def));
        let is_made = |&record: &RecordId| {
            self.world.records[record].trace.is_some_and(|trace| {
                *verdicts[trace].get_or_insert_with(|| {
                    let mut steps = self.store.steps_backwards(Some(trace));
                    steps.any(|step| step == Step::Def(site) || step == Step::Defm(site))
                })
            })
        };
        records.filter(is_made).filter_map(|record| self.view().def(record)).collect()
    }
}
