//! The final pass, which resolves the references between a record's fields and defines it.

use crate::Code;
use crate::machine::Machine;
use crate::report::{Frame, Part, Report, Subject};
use crate::store::{Identity, Kind, Layout, RecordId, Str, Type, Value};
use crate::subst::{Source, Subst};
use crate::template::Draft;
use crate::world::{number_in, record_of};

/// A record in its final pass.
pub(crate) struct Finishing {
    /// Absent while its name is being resolved.
    record: Option<RecordId>,
    /// The anonymous name that its def reserved.
    reserved: Option<RecordId>,
    ty: Type,
    layout: Layout,
    values: Vec<Value>,
    /// The pending fields that others refer to, with no value while they are being resolved.
    referenced: foldhash::HashMap<usize, Option<Value>>,
    instance_depth: u32,
}

impl Machine<'_> {
    /// Finishes a def, or one of the records of a defm, and defines it.
    pub(crate) fn finish_def(&mut self, draft: Draft) {
        let reserved = match self.store.kind(draft.name) {
            Kind::Anonymous(reserved) if draft.is_anonymous => Some(reserved),
            _ => None,
        };
        let record = reserved.map(|reserved| {
            let record = self.anonymous_id();
            self.claim(record, reserved);
            record
        });
        let frame = Frame::traced(Subject::Record(draft.name), draft.trace);
        self.within(frame, |machine| machine.finish_record(draft, record, reserved));
    }

    pub(crate) fn finish_instance(&mut self, draft: Draft, record: RecordId) {
        self.finish_record(draft, Some(record), None);
    }

    fn finish_record(
        &mut self,
        draft: Draft,
        record: Option<RecordId>,
        reserved: Option<RecordId>,
    ) {
        let Draft { name, parents, layout, values, mut checks, trace, .. } = draft;
        let is_instance = record.is_some() && reserved.is_none();
        let (ty, instance_depth) = (self.store.parents_type(parents), self.instance_depth);
        let referenced = Default::default();
        let top = self.finishing.len();
        self.finishing.push(Finishing {
            record,
            reserved,
            ty,
            layout,
            values,
            referenced,
            instance_depth,
        });
        let subst = self.final_subst();
        let Some(record) = record.or_else(|| self.resolve_name(name, &subst)) else {
            return self.finishing.truncate(top);
        };
        self.finishing[top].record = Some(record);

        let mut has_pending = false;
        let mut position = 0;
        while let Some(skipped) =
            self.finishing[top].values[position..].iter().position(|it| it.is_pending())
        {
            position += skipped;
            let old = self.finishing[top].values[position];
            let new = self.subst_field(self.store.slots(layout)[position], old, &subst);
            self.finishing[top].values[position] = new;
            has_pending |= new.is_pending();
            position += 1;
        }
        self.subst_checks(&mut checks, &[], &subst);
        // With a parent missing, what is unset or false may well have been set there.
        if (has_pending || !checks.is_empty()) && !self.is_incomplete(ty) {
            if has_pending && !is_instance {
                self.check_resolved(layout, top);
            }
            checks.iter().for_each(|check| self.run_check(check, Some(&subst)));
        }

        let values = self.finishing.swap_remove(top).values;
        if self.world.records[record].body.is_some() {
            return;
        }
        let body = match self.cache.is_enabled() {
            true => self.store.intern_body(layout, parents, &values),
            false => self.store.push_body(layout, parents, &values),
        };
        let def = self.store.def(record, ty);
        if !is_instance {
            self.check_defsets(def);
        }
        self.define(def, body, trace);
    }

    /// The id for a name, unless it is no string or is taken.
    fn resolve_name(&mut self, name: Value, subst: &Subst) -> Option<RecordId> {
        let was_pending = name.is_pending();
        let name = self.subst(name, subst);
        if let Some(frame) = self.frames.last_mut() {
            frame.subject = Subject::Record(name);
        }
        let Some(text) = self.store.as_str(name) else {
            if let Some(reason) = self.explain_stuck(name) {
                self.raise(Report::new(
                    Code::Unresolved,
                    format!("this record has no name: {reason}"),
                ));
            }
            self.lose(name);
            return None;
        };
        let record = self.store.record_id(Identity::Named(text));
        if self.world.records[record].body.is_none() && self.numbered_def(text).is_none() {
            return Some(record);
        }
        // LLVM tests a name before it resolves it, and drops a repeat that it misses that way.
        if was_pending
            && self.def_named(text).is_some_and(|def| record_of(&self.store, def) == record)
        {
            return Some(record);
        }
        self.read_untracked();
        let mut report =
            Report::new(Code::Duplicate, format!("`{}` is already defined", self.store.text(text)));
        if let Some(first) = self.world.global_site(&self.store, text) {
            report = report.note(first, "it is first defined here");
        }
        self.raise(report);
        None
    }

    /// The value of a field of the record that is being finished, unless it has none.
    pub(crate) fn resolve_field(&mut self, name: Str, subst: &Subst) -> Option<Value> {
        let top = self.finishing.len().checked_sub(1)?;
        let finishing = &mut self.finishing[top];
        let position = self.store.position(finishing.layout, name)?;
        if let Some(&known) = finishing.referenced.get(&position) {
            self.cycles += u32::from(known.is_none());
            return known;
        }
        let value = finishing.values[position];
        if !value.is_pending() {
            return (value != Value::UNSET).then_some(value);
        }
        finishing.referenced.insert(position, None);
        let outer = self.work_on(Part::Field(name));
        let value = self.apart(|machine| machine.subst(value, subst));
        self.work_on(outer);
        self.finishing[top].referenced.insert(position, Some(value));
        Some(value)
    }

    /// An anonymous name becomes a string in a final pass. A record that could not have the name
    /// that its def reserved sees its own in that one's place.
    pub(crate) fn resolve_anonymous(&mut self, reserved: RecordId, subst: &Subst) -> Option<Value> {
        let finishing = self.finishing.last().filter(|_| matches!(subst.source, Source::Fields));
        match finishing.filter(|it| it.reserved == Some(reserved)).and_then(|it| it.record) {
            Some(own) if self.number(own) != self.number(reserved) => Some(self.name_of(own)),
            _ => subst.stage.is_final().then(|| self.name_of(reserved)),
        }
    }

    /// Whether the record that is being finished gives this field a value that is stuck too.
    pub(crate) fn is_set_while_finishing(&self, name: Str) -> bool {
        let value = |it: &Finishing| Some(it.values[self.store.position(it.layout, name)?]);
        self.finishing
            .last()
            .and_then(value)
            .is_some_and(|value| value.is_pending() || value.is_error())
    }

    /// The record that is being finished, if it has this name.
    pub(crate) fn finishing_named(&mut self, name: Str) -> Option<Value> {
        let &Finishing { record, ty, .. } = self.finishing.last()?;
        let is_own = match self.store.identity(record?) {
            Identity::Named(own) => own == name,
            _ => number_in(self.store.bytes(name))? == self.number(record?),
        };
        is_own.then_some(self.store.def(record?, ty))
    }

    /// An instance that a record makes as it is finished may look at that record's fields.
    #[cold]
    pub(crate) fn field_of_finishing(
        &mut self,
        record: RecordId,
        name: Str,
    ) -> Option<(Type, Value)> {
        self.read_unfinished();
        let finishing = self.finishing.iter().find(|it| it.record == Some(record))?;
        let (position, slot) = self.store.slot(finishing.layout, name)?;
        if finishing.instance_depth < self.instance_depth {
            return Some((slot.ty, finishing.values[position]));
        }
        let message = format!(
            "a record cannot read its own field `{}` through itself",
            self.store.text(name)
        );
        let report = Report::new(Code::InvalidOperation, message).help("name the field alone");
        Some((slot.ty, self.raise(report)))
    }

    /// Only a `field` may stay unresolved, and a bit that refers to another field.
    fn check_resolved(&mut self, layout: Layout, top: usize) {
        let mut reasons = Vec::new();
        for position in 0..self.store.slots(layout).len() {
            let (value, store) = (self.finishing[top].values[position], &self.store);
            if !value.is_pending() || store.slots(layout)[position].is_encoding {
                continue;
            }
            let is_stuck = |&bit: &Value| match store.kind(bit) {
                Kind::Var(_) => false,
                Kind::VarBit(whole, _) => {
                    !matches!(store.kind(whole), Kind::Var(name) if store.position(layout, name).is_some())
                }
                _ => bit.is_pending(),
            };
            let stuck = match store.kind(value) {
                Kind::Bits(span) => store.items(span).iter().copied().find(is_stuck),
                _ => Some(value),
            };
            let Some(stuck) = stuck else { continue };
            let name = store.slots(layout)[position].name;
            self.work_on(Part::Field(name));
            if let Some(reason) =
                self.explain_stuck(stuck).filter(|reason| !reasons.contains(reason))
            {
                let message = format!("`{}` cannot be resolved: {reason}", self.store.text(name));
                self.raise(Report::new(Code::Unresolved, message));
                reasons.push(reason);
            }
            self.finishing[top].values[position] = Value::ERROR;
        }
        self.work_on(Part::Whole);
    }

    fn check_defsets(&mut self, def: Value) {
        for index in 0..self.scope.defsets.len() {
            let (element, site) = self.scope.defsets[index];
            if !self.is_a(self.store.ty(def), element) {
                let (record, element) = (self.name_for_messages(def), self.show_type(element));
                let message =
                    format!("{record} is not of type `{element}`, as its defset requires");
                self.raise(
                    Report::new(Code::TypeMismatch, message)
                        .note(site, "the defset is declared here"),
                );
            }
        }
    }

    fn name_for_messages(&mut self, def: Value) -> String {
        match self.store.identity(record_of(&self.store, def)) {
            Identity::Named(name) => format!("`{}`", self.store.text(name)),
            _ => "this record".into(),
        }
    }
}
