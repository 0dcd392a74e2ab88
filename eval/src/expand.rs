//! Expands the entries of multiclasses, loops and `if`s into records.

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Frame, Report, Subject};
use crate::store::{self, Kind, Str, Value};
use crate::subst::Subst;
use crate::template::{Entry, Loop};

/// What expanding a multiclass adds to the traces of its records.
#[derive(Clone, Copy)]
pub(crate) struct DefmStages {
    pub(crate) direct: store::Stage,
    /// LLVM leaves the defm out of the locations of a record from a loop that it unrolls.
    pub(crate) in_loop: store::Stage,
}

/// One expansion.
pub(crate) struct Expansion {
    /// The arguments of the multiclass, and then the variables of the loops.
    pub(crate) bindings: Vec<(Str, Value)>,
    /// Whether nothing encloses it, so that every loop must be unrolled now.
    pub(crate) is_final: bool,
    pub(crate) defm: Option<DefmStages>,
    /// Gathers the results. Without it, each is carried out at once.
    pub(crate) out: Option<Vec<Entry>>,
}

impl Machine<'_> {
    /// Hands an entry to the statement around it, or carries it out if there is none.
    pub(crate) fn add_entry(&mut self, entry: Entry) {
        match (self.scope.entries.last_mut(), entry) {
            (Some(entries), entry) if self.scope.loops > 0 || !matches!(entry, Entry::Loop(_)) => {
                entries.push(entry);
            }
            (_, Entry::Loop(body)) => {
                // A multiclass unrolls the loops that do not depend on its arguments.
                let out = self.scope.entries.pop();
                let mut expansion =
                    Expansion { bindings: Vec::new(), is_final: out.is_none(), defm: None, out };
                self.expand_loop(&body, &mut expansion);
                self.scope.entries.extend(expansion.out);
            }
            (_, entry) => self.carry_out(entry),
        }
    }

    fn carry_out(&mut self, entry: Entry) {
        match entry {
            Entry::Record(draft) => self.finish_def(draft),
            Entry::Check(check, trace) => {
                self.within(Frame::traced(Subject::Defm, trace), |machine| {
                    machine.run_check(&check, None)
                });
            }
            Entry::Lost(name) => self.lose(name),
            Entry::Loop(_) => unreachable!("loops are unrolled before they are carried out"),
        }
    }

    pub(crate) fn expand(&mut self, mut entries: &[Entry], expansion: &mut Expansion) {
        while let Some(first) = entries.first() {
            if let Entry::Loop(body) = first {
                let outer = expansion.defm;
                expansion.defm = outer.map(|defm| DefmStages { direct: defm.in_loop, ..defm });
                self.nested(|machine| machine.expand_loop(body, expansion));
                expansion.defm = outer;
                entries = &entries[1..];
                continue;
            }
            // Records share one substitution, and so its results, as long as none is defined.
            let is_record = |entry: &&Entry| matches!(entry, Entry::Record(_));
            let shared = if expansion.out.is_some() {
                entries.iter().take_while(is_record).count()
            } else {
                0
            };
            let (run, rest) = entries.split_at(shared.max(1));
            let stage = if is_record(&first) { Stage::Inside } else { Stage::Outside };
            let Expansion { bindings, defm, out, .. } = expansion;
            self.with_bindings(bindings, stage, |machine, subst| {
                for entry in run {
                    match (
                        machine.expand_entry(entry, bindings, defm.map(|defm| defm.direct), subst),
                        &mut *out,
                    ) {
                        (Some(entry), Some(out)) => out.push(entry),
                        (Some(entry), None) => machine.carry_out(entry),
                        (None, _) => {}
                    }
                }
            });
            entries = rest;
        }
    }

    fn expand_entry(
        &mut self,
        entry: &Entry,
        bindings: &[(Str, Value)],
        defm: Option<store::Stage>,
        subst: &Subst,
    ) -> Option<Entry> {
        let fields = if let Entry::Record(draft) = entry { draft.values.len() } else { 0 };
        if !self.step(32 + fields / 8) {
            return None;
        }
        let mut extend = |trace| defm.map_or(trace, |defm| self.store.extend_trace(trace, defm));
        match entry {
            Entry::Record(draft) => {
                let mut draft = draft.clone();
                draft.trace = extend(draft.trace);
                draft
                    .checks
                    .iter_mut()
                    .for_each(|check| check.is_inert = check.condition.is_none());
                let frame = Frame::traced(Subject::Record(draft.name), draft.trace);
                self.within(frame, |machine| machine.subst_draft(&mut draft, bindings, subst));
                Some(Entry::Record(draft))
            }
            Entry::Check(check, trace) => {
                let (mut checks, trace) = (vec![check.clone()], extend(*trace));
                let frame = Frame::traced(Subject::Defm, trace);
                self.within(frame, |machine| machine.subst_checks(&mut checks, bindings, subst));
                checks.pop().map(|check| Entry::Check(check, trace))
            }
            Entry::Lost(name) => {
                Some(Entry::Lost(self.quietly(|machine| machine.subst(*name, subst))))
            }
            Entry::Loop(_) => unreachable!("loops are expanded apart"),
        }
    }

    fn expand_loop(&mut self, body: &Loop, expansion: &mut Expansion) {
        let trace = expansion.defm.and_then(|defm| self.store.extend_trace(None, defm.direct));
        let frame = Frame {
            part: crate::report::Part::At(body.site),
            ..Frame::traced(Subject::Defm, trace)
        };
        let list = self.within(frame, |machine| machine.resolve_list(body, expansion));
        if let Some(span) = self.store.as_list(list) {
            for index in 0..span.len() {
                if !self.step(1) {
                    return;
                }
                let item = self.store.item(span, index);
                self.expand_turn(body.variable, item, &body.entries, expansion);
            }
        } else if list.is_error() {
            let mut lost = Vec::new();
            collect_names(&body.entries, &mut lost);
            self.expand_turn(body.variable, Value::ERROR, &lost, expansion);
        } else {
            let outer = expansion.out.replace(Vec::new());
            self.expand(&body.entries, expansion);
            let entries = std::mem::replace(&mut expansion.out, outer).unwrap_or_default();
            let pending = Loop { variable: body.variable, list, entries, site: body.site };
            if let Some(out) = &mut expansion.out {
                out.push(Entry::Loop(pending));
            }
        }
    }

    /// One turn of a loop, with its variable, if it has one, bound to `item`.
    fn expand_turn(
        &mut self,
        variable: Option<Str>,
        item: Value,
        entries: &[Entry],
        expansion: &mut Expansion,
    ) {
        let outer = expansion.bindings.len();
        expansion.bindings.extend(variable.map(|variable| (variable, item)));
        self.expand(entries, expansion);
        expansion.bindings.truncate(outer);
    }

    /// In a final expansion, the result is a list or an error.
    fn resolve_list(&mut self, body: &Loop, expansion: &Expansion) -> Value {
        let mut list = self.apply(&expansion.bindings, body.list, Stage::Outside);
        if !expansion.is_final {
            return list;
        }
        // A lookup in a condition cannot wait for a record to be finished.
        if let Kind::Ternary(Op::If, test, then, otherwise) = self.store.kind(list) {
            let test = self.with_bindings(&expansion.bindings, Stage::Deciding, |m, subst| {
                m.subst(test, subst)
            });
            list =
                self.ternary(Op::If, [test, then, otherwise], self.store.ty(list), Stage::Outside);
        }
        if self.store.as_list(list).is_some() {
            return list;
        }
        if let Some(reason) = self.explain_stuck(list) {
            let what = if body.variable.is_some() { "list" } else { "condition" };
            let message = format!("this {what} cannot be resolved: {reason}");
            self.raise(Report::at(Code::Unresolved, body.site, message));
        }
        Value::ERROR
    }
}

/// The names that some entries would define, as lost ones.
fn collect_names(entries: &[Entry], lost: &mut Vec<Entry>) {
    for entry in entries {
        match entry {
            Entry::Record(draft) if !draft.is_anonymous => lost.push(Entry::Lost(draft.name)),
            Entry::Lost(_) => lost.push(entry.clone()),
            Entry::Loop(body) => collect_names(&body.entries, lost),
            _ => {}
        }
    }
}
