//! Turns reports into diagnostics, one for each mistake.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use tablegen_syntax::TextRange;

use crate::reader::Reading;
use crate::report::{Frame, Namespace, Part, Report, Subject, Unknown};
use crate::spelling::nearest;
use crate::store::{Site, Step, Store, Str};
use crate::world::World;
use crate::{Code, Diagnostic, File, FileId, Fix, Location, Note};

/// How many records a diagnostic names, of those that one mistake breaks.
const EXAMPLES: usize = 5;
/// How many different unknown names get a search for the nearest. One can take milliseconds.
const SEARCHES: usize = 32;

/// Takes the reader's diagnostics too.
pub(crate) fn all(store: &Store, world: &World, reading: &mut Reading) -> Vec<Diagnostic> {
    let mut found = std::mem::take(&mut reading.diagnostics);
    let mut renderer = Renderer { store, world, files: &reading.files, advice: HashMap::default() };
    let mut groups: IndexMap<_, Vec<Placed>> = IndexMap::new();
    for (index, (piece, report)) in world.reports.iter().enumerate() {
        let Some(placed) = renderer.place(*piece, report) else { continue };
        let mistake = match &report.unknown {
            _ if report.code == Code::Dump => Mistake::Alone(index),
            Some(unknown) => Mistake::Name(unknown.name, unknown.among, placed.origin.file),
            None => Mistake::Place(report.code, placed.origin),
        };
        groups.entry(mistake).or_default().push(placed);
    }
    for (mistake, group) in groups {
        // A few failures that differ are likelier mistakes of their own than one that they share.
        let places = group.iter().map(|placed| placed.origin).collect::<IndexSet<_>>().len();
        let count =
            if matches!(mistake, Mistake::Name(..)) && places > 1 { places } else { group.len() };
        let mut mistakes: IndexMap<_, Vec<&Placed>> = IndexMap::new();
        for placed in &group {
            // A `let` that names a field wrongly says so of each record under it, in other words.
            let message = Some(&placed.report.message).filter(|_| placed.report.unknown.is_none());
            let own = (count <= EXAMPLES).then_some((placed.origin, message));
            mistakes.entry(own).or_default().push(placed);
        }
        found.extend(mistakes.values().map(|reports| (reports[0].piece, renderer.merge(reports))));
    }
    found.sort_by_key(|&(piece, _)| piece);
    // A file that is included twice has its mistakes twice.
    let mut seen = foldhash::HashSet::default();
    let diagnostics = found.into_iter().map(|(_, diagnostic)| diagnostic);
    diagnostics.filter(|it| it.code == Code::Dump || seen.insert(it.clone())).collect()
}

/// What tells that two reports are one mistake.
#[derive(PartialEq, Eq, Hash)]
enum Mistake {
    Place(Code, Location),
    /// A name that is gone or misspelt where it is declared. Each file that uses it shows that.
    Name(Str, Namespace, FileId),
    /// A dump is output, and no mistake.
    Alone(usize),
}

struct Placed<'a> {
    piece: usize,
    report: &'a Report,
    /// The text that failed.
    origin: Location,
    /// What led there, innermost first.
    chain: Vec<Note>,
}

impl Placed<'_> {
    /// Points at a record that fails as `first` does. It must have a chain.
    fn as_example_of(&self, first: &Report) -> Note {
        let cause = self.chain.iter().find(|note| note.is_cause);
        let note = cause.unwrap_or(&self.chain[self.chain.len() - 1]);
        let message = match self.report.message == first.message {
            true => format!("also {}", note.message),
            false => format!("also {}: {}", note.message, self.report.message),
        };
        Note { message, ..note.clone() }
    }

    fn record(&self) -> Option<&str> {
        let mut frames = self.report.frames.iter().rev();
        frames
            .find(|(frame, _)| matches!(frame.subject, Subject::Record(_)))
            .map(|(_, name)| &name[..])
    }
}

struct Renderer<'a> {
    store: &'a Store,
    world: &'a World,
    files: &'a [File],
    advice: HashMap<(Namespace, Str), Option<Str>>,
}

impl<'a> Renderer<'a> {
    fn place(&self, piece: usize, report: &'a Report) -> Option<Placed<'a>> {
        let mut chain: Vec<(Site, String)> = Vec::new();
        let mut cause = None;
        for (frame, description) in &report.frames {
            self.extend_chain(frame, description, &mut chain);
            cause = if frame.subject == Subject::Expression {
                chain.len().checked_sub(1)
            } else {
                cause
            };
        }
        let cause = cause.or(chain.len().checked_sub(1)).map(|index| chain[index].0);
        chain.splice(0..0, report.binding.map(|site| (site, "it is for this field".into())));
        let part = report.frames.first().and_then(|(frame, _)| self.part(frame));
        let origin = report.site.or(part).or(chain.first().map(|&(site, _)| site))?;
        chain.dedup_by_key(|(site, _)| *site);
        let notes =
            chain.into_iter().filter(|&(site, _)| site != origin).filter_map(|(site, message)| {
                let is_cause = Some(site) == cause && site.unit != origin.unit;
                Some(Note { location: self.world.locate(site)?, message, is_cause })
            });
        Some(Placed { piece, report, origin: self.world.locate(origin)?, chain: notes.collect() })
    }

    fn part(&self, frame: &Frame) -> Option<Site> {
        match frame.part {
            Part::Whole => None,
            Part::At(site) => Some(site),
            Part::Field(name) => {
                self.world.history(self.store, frame.origins, name).first()?.0.site()
            }
        }
    }

    fn extend_chain(&self, frame: &Frame, description: &str, chain: &mut Vec<(Site, String)>) {
        let start = chain.len();
        chain.extend(self.store.steps_backwards(frame.chain).filter_map(|step| match step {
            Step::Def(site) => Some((site, format!("in {description}"))),
            Step::Defm(site) if frame.subject == Subject::Defm => {
                Some((site, "in this defm".into()))
            }
            Step::Defm(site) => Some((site, format!("in this defm, which makes {description}"))),
            _ => None,
        }));
        chain[start..].reverse();
        let class = match frame.subject {
            Subject::Instance(instance) => self.store.classes(self.store.ty(instance)),
            _ => None,
        };
        let class = class.and_then(|class| self.world.class(self.store.class_name(class[0])));
        let site = frame.site.or(class.map(|class| class.signature.site));
        chain.extend(site.map(|site| (site, format!("in {description}"))));
    }

    fn merge(&mut self, reports: &[&Placed]) -> Diagnostic {
        let Placed { report, origin, chain, .. } = reports[0];
        let mut diagnostic = Diagnostic::new(report.code, report.message.clone(), *origin);
        let located =
            |(site, text): &(Site, String)| Some(Note::new(self.world.locate(*site)?, text));
        let mut context = chain.clone();
        (diagnostic.help, diagnostic.fix) = (report.help.clone(), report.fix.clone());
        let mut victims: Vec<&Placed> =
            reports.iter().copied().filter(|it| !it.chain.is_empty()).collect();
        victims
            .dedup_by(|a, b| a.chain == b.chain && a.record().is_none_or(|it| it.starts_with('`')));
        let places: IndexSet<Location> = reports.iter().map(|placed| placed.origin).collect();
        let mut notes: Vec<Note> = report.notes.iter().filter_map(located).collect();
        let mut others = Vec::new();
        if places.len() > 1 {
            diagnostic.message += &format!(" (in {} places in this file)", places.len());
            let note =
                |&place| Note { is_cause: true, ..Note::new(place, "it is also named here") };
            others.extend(places.iter().take(EXAMPLES).skip(1).map(note));
        } else if victims.len() > 1 {
            diagnostic.message += &format!(" (in {} records)", victims.len());
            others.extend(
                victims.iter().take(EXAMPLES).skip(1).map(|other| other.as_example_of(report)),
            );
        } else if let Some(cause) =
            context.iter().position(|note| note.is_cause).filter(|_| report.site.is_none())
        {
            // A value that fails for one record alone was given the wrong arguments there.
            diagnostic.location = context.remove(cause).location;
            notes.push(Note::new(*origin, "the value that fails is written here"));
        }
        // What stands on the line of the mistake needs no pointing out.
        context
            .retain(|note| note.is_cause || !self.share_line(note.location, diagnostic.location));
        diagnostic.notes = [notes, context, others].concat();
        if let Some(unknown) = &report.unknown {
            self.advise(unknown, &mut diagnostic);
        }
        diagnostic
    }

    fn share_line(&self, a: Location, b: Location) -> bool {
        let between = TextRange::empty(a.range.start()).cover_offset(b.range.start());
        let file = self.files.iter().find(|file| file.id == a.file && a.file == b.file);
        file.is_some_and(|file| !file.source.text()[between].contains('\n'))
    }

    fn advise(&mut self, unknown: &Unknown, diagnostic: &mut Diagnostic) {
        let (store, world) = (self.store, self.world);
        let Unknown { name, among, nearby } = unknown;
        let class = world.class(*name).map(|class| ("class", class.signature.site));
        let multiclass = world.multiclasses.get(name).map(|it| ("multiclass", it.signature.site));
        let global = world.global_site(store, *name).map(|site| ("name", site));
        let (late, other) = match among {
            Namespace::Classes => (class, multiclass.or(global.map(|(_, site)| ("value", site)))),
            Namespace::Multiclasses => (multiclass, class),
            Namespace::Globals => (global, class),
            Namespace::Nearby => (None, None),
        };
        let note = match (late, other) {
            (Some((_, site)), _) => Some((site, "it is defined only later, here".into())),
            (_, Some((kind, site))) => Some((site, format!("`{}` is a {kind}", store.text(*name)))),
            _ => None,
        };
        if let Some((location, message)) =
            note.and_then(|(site, text)| Some((world.locate(site)?, text)))
        {
            return diagnostic.notes.push(Note::new(location, message));
        }
        let closest = |names: &mut dyn Iterator<Item = Str>| {
            nearest(store.bytes(*name), names.map(|name| (store.bytes(name), name)))
        };
        if self.advice.len() < SEARCHES {
            self.advice.entry((*among, *name)).or_insert_with(|| match among {
                Namespace::Classes => {
                    let classes = world.classes.iter().map(|class| class.signature.name);
                    closest(&mut classes.chain(world.aliases.keys().copied()))
                }
                Namespace::Multiclasses => closest(&mut world.multiclasses.keys().copied()),
                Namespace::Globals => closest(&mut world.global_names()),
                Namespace::Nearby => None,
            });
        }
        let far = self.advice.get(&(*among, *name)).copied().flatten();
        if let Some(best) = closest(&mut nearby.iter().copied().chain(far)) {
            diagnostic.help = Some(format!("did you mean `{}`?", store.text(best)));
            let Location { file, range } = diagnostic.location;
            let text =
                self.files.iter().find(|it| it.id == file).map(|it| &it.source.text()[range]);
            diagnostic.fix =
                (text == Some(&store.text(*name))).then(|| Fix::Spelling(store.text(best).into()));
        }
    }
}
