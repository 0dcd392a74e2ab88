//! Keeps the best of the candidates. A root has 200,000 names, so most must cost next to nothing.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashSet;
use tablegen_eval::{Field, Location, Record, Signature, TypeRef};
use tablegen_syntax::TextRange;

use super::{Completion, CompletionKind, Completions};
use crate::assist::{Documentation, Draft, is_word, signature};
use crate::explain::builtins::Builtin;

/// The most items in an answer.
pub(super) const LIMIT: usize = 100;
/// About a screenful.
const NEARBY_BYTES: usize = 3000;

/// Where a name comes from, nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    Local,
    Record,
    /// It is written in the lines just above.
    Nearby,
    File,
    Root,
    Language,
}

/// Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    is_inexact: bool,
    is_scattered: bool,
    misfits: bool,
    has_other_case: bool,
    distance: Distance,
    /// How much is left to type. Before the first letter, the order of definition says more.
    rest: usize,
    arrival: usize,
}

impl Rank {
    pub(super) fn at(self, distance: Distance) -> Rank {
        if self.distance == Distance::Nearby { self } else { Rank { distance, ..self } }
    }
}

/// What an item is made from, if it is among the best.
pub(super) enum Candidate<'a> {
    Plain(CompletionKind, String),
    /// With whether to write its arguments.
    Callee(CompletionKind, Signature<'a>, bool),
    Def(Record<'a>),
    Field(Field<'a>),
    Typed(CompletionKind, TypeRef<'a>, Option<Location>),
    Builtin(CompletionKind, Option<&'static Builtin>, Option<String>),
}

pub(super) struct Ranking<'a> {
    typed: &'a str,
    nearby: HashSet<&'a [u8]>,
    best: BTreeMap<Rank, (Cow<'a, [u8]>, Candidate<'a>)>,
    /// The rank to beat, once the list is full.
    bar: Option<Rank>,
    /// The first of a name hides the rest, so the nearest scopes are offered first.
    seen: HashSet<Cow<'a, [u8]>>,
    matches: usize,
}

impl<'a> Ranking<'a> {
    /// `before` is the text before what is typed.
    pub(super) fn new(before: &'a str, typed: &'a str) -> Ranking<'a> {
        let above = &before.as_bytes()[before.len().saturating_sub(NEARBY_BYTES)..];
        let nearby = above.split(|&byte| !is_word(byte)).collect();
        Ranking {
            typed,
            nearby,
            best: BTreeMap::new(),
            bar: None,
            seen: HashSet::default(),
            matches: 0,
        }
    }

    pub(super) fn wants_operator(&self) -> bool {
        self.typed.starts_with('!')
    }

    pub(super) fn offer(
        &mut self,
        name: impl Into<Cow<'a, [u8]>>,
        distance: Distance,
        fits: bool,
        candidate: Candidate<'a>,
    ) {
        let name = name.into();
        if let Some(rank) = self.rank(&name, distance, || fits) {
            self.add(rank, name, candidate);
        }
    }

    /// The rank of a name, if it has the typed letters in order and would be among the best.
    pub(super) fn rank(
        &mut self,
        name: &[u8],
        distance: Distance,
        fits: impl FnOnce() -> bool,
    ) -> Option<Rank> {
        let typed = self.typed.as_bytes();
        let name = name.strip_prefix(b"!").filter(|_| !self.wants_operator()).unwrap_or(name);
        let start = name.get(..typed.len())?;
        let is_scattered = !start.eq_ignore_ascii_case(typed);
        if is_scattered && (self.bar.is_some_and(|bar| !bar.is_scattered) || !holds(name, typed)) {
            return None;
        }
        self.matches += 1;
        let is_nearby =
            matches!(distance, Distance::File | Distance::Root) && self.nearby.contains(name);
        let rank = Rank {
            is_inexact: name != typed,
            is_scattered,
            misfits: !fits(),
            has_other_case: start != typed,
            distance: if is_nearby { Distance::Nearby } else { distance },
            rest: if typed.is_empty() { 0 } else { name.len() },
            arrival: self.matches,
        };
        self.bar.is_none_or(|bar| rank < bar).then_some(rank)
    }

    pub(super) fn add(&mut self, rank: Rank, name: Cow<'a, [u8]>, candidate: Candidate<'a>) {
        if self.seen.insert(name.clone()) {
            self.best.insert(rank, (name, candidate));
        }
        if self.best.len() > LIMIT {
            self.bar = self.best.pop_last().map(|(rank, _)| rank);
        }
    }

    pub(super) fn finish(self, draft: &Draft, range: TextRange) -> Completions {
        let describe = |(name, candidate): (Cow<[u8]>, Candidate)| {
            candidate.describe(draft, String::from_utf8_lossy(&name).into())
        };
        let items = self.best.into_values().map(describe).collect();
        Completions { range, items, is_cut_short: self.bar.is_some() }
    }
}

/// Whether the letters come in order in `name`, from the start of one of its words.
fn holds(name: &[u8], typed: &[u8]) -> bool {
    let starts_word = |index: usize| {
        index == 0
            || !name[index - 1].is_ascii_alphabetic()
            || name[index].is_ascii_uppercase() && name[index - 1].is_ascii_lowercase()
    };
    let start =
        (0..name.len()).find(|&it| name[it].eq_ignore_ascii_case(&typed[0]) && starts_word(it));
    let mut rest = name[start.unwrap_or(name.len())..].iter();
    typed.iter().all(|letter| rest.any(|byte| byte.eq_ignore_ascii_case(letter)))
}

impl Candidate<'_> {
    fn describe(self, draft: &Draft, label: String) -> Completion {
        let mut snippet = None;
        let (kind, detail, documentation) = match self {
            Candidate::Plain(kind, detail) => (kind, detail, None),
            Candidate::Callee(kind, callee, with_arguments) => {
                let required = callee.params().filter(|param| param.default.is_none());
                let stops = tab_stops(required.map(|param| String::from_utf8_lossy(param.name)));
                snippet = with_arguments.then(|| format!("{label}<{stops}>"));
                (kind, signature::label(callee).0, draft.comment(callee.location()))
            }
            Candidate::Def(def) => {
                let comment = draft.comment(def.statements().last().copied());
                (CompletionKind::Record, def.ty().to_string(), comment)
            }
            Candidate::Field(field) => {
                let comment = draft.comment(field.history().first().map(|it| it.location));
                (CompletionKind::Field, field.ty().to_string(), comment)
            }
            Candidate::Typed(kind, ty, location) => (kind, ty.to_string(), draft.comment(location)),
            Candidate::Builtin(kind, builtin, form) => {
                snippet = form;
                let detail = builtin.map(|it| it.signature).unwrap_or_default();
                (kind, detail.into(), builtin.map(|it| Documentation::Builtin(it.description)))
            }
        };
        Completion { label, kind, detail, documentation, snippet }
    }
}

/// `${1:a}, ${2:b}`
pub(super) fn tab_stops(names: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let stops: Vec<_> =
        (1..).zip(names).map(|(stop, name)| format!("${{{stop}:{name}}}")).collect();
    stops.join(", ")
}
