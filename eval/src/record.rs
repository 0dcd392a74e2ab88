//! Building a record: inheriting, overriding, and the final pass that resolves its fields.

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::report::{Frame, Part, Report, Subject};
use crate::store::{ClassId, Identity, Kind, Layout, RecordId, Site, Slot, Str, Type, Value};
use crate::subst::{Source, Subst};
use crate::template::{Class, Draft};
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
    /// Adds the fields and checks of a class to a draft. `bindings` has its arguments and `NAME`.
    pub(crate) fn inherit(
        &mut self,
        draft: &mut Draft,
        class: &Class,
        bindings: &[(Str, Value)],
        site: Site,
    ) {
        if !self.may_inherit(draft, class, site) {
            return;
        }
        let parent = &class.draft;
        if draft.values.is_empty() {
            draft.layout = parent.layout;
            draft.values.extend_from_slice(&parent.values);
        } else if !parent.values.is_empty() {
            self.merge_fields(draft, parent, site);
        }
        draft.checks.extend_from_slice(&parent.checks);
        let mut frame = Frame::traced(Subject::Record(draft.name), draft.trace);
        (frame.origins, frame.site) = (parent.trace, draft.trace.is_none().then_some(site));
        self.within(frame, |machine| {
            machine.with_bindings(bindings, Stage::Inside, |m, subst| {
                m.subst_draft(draft, bindings, subst)
            });
        });
        draft.parents = self.store.add_parent(draft.parents, class.id);
    }

    fn may_inherit(&mut self, draft: &Draft, class: &Class, site: Site) -> bool {
        let ty = self.store.parents_type(draft.parents);
        if self.has_class(ty, class.id) {
            let message =
                format!("`{}` is already a superclass", self.store.text(class.signature.name));
            self.error(Code::Duplicate, site, message);
            return false;
        }
        if self.release.is_before(21)
            && let Some(&shared) =
                self.world.superclasses(&[class.id]).iter().find(|&&it| self.has_class(ty, it))
        {
            let construct =
                format!("inheriting `{}` twice", self.store.text(self.store.class_name(shared)));
            self.require_release(21, &construct, site);
        }
        true
    }

    /// Marks a draft whose parent could not be found.
    pub(crate) fn inherit_unknown(&mut self, draft: &mut Draft) {
        if !self.store.parent_list(draft.parents).contains(&ClassId::UNKNOWN) {
            draft.parents = self.store.add_parent(draft.parents, ClassId::UNKNOWN);
        }
    }

    /// A field that the draft has already keeps its place and its type, and takes the new value.
    fn merge_fields(&mut self, draft: &mut Draft, parent: &Draft, site: Site) {
        let (layout, positions) = self.store.merge_layouts(draft.layout, parent.layout);
        draft.layout = layout;
        for (index, (&position, &value)) in positions.iter().zip(&parent.values).enumerate() {
            let Some(old) = draft.values.get_mut(position as usize) else {
                draft.values.push(value);
                continue;
            };
            let slot = self.store.slots(layout)[position as usize];
            let ty = self.store.slots(parent.layout)[index].ty;
            *old = if ty == slot.ty { value } else { self.redeclare(slot, ty, value, site) };
        }
    }

    /// The value for a field that is declared again, with the type `ty`.
    pub(crate) fn redeclare(&mut self, slot: Slot, ty: Type, value: Value, site: Site) -> Value {
        self.fit(value, slot.ty).unwrap_or_else(|| {
            let (old, new, name) =
                (self.show_type(slot.ty), self.show_type(ty), self.store.text(slot.name));
            let message = format!(
                "the field `{name}` has the type `{old}` already, and `{new}` does not fit it"
            );
            self.error(Code::TypeMismatch, site, message)
        })
    }

    /// Substitutes in all of a draft. The innermost frame must be the draft's.
    pub(crate) fn subst_draft(
        &mut self,
        draft: &mut Draft,
        bindings: &[(Str, Value)],
        subst: &Subst,
    ) {
        if draft.name.is_pending() {
            draft.name = self.subst(draft.name, subst);
            if let Some(Frame { subject: Subject::Record(name), .. }) = self.frames.last_mut() {
                *name = draft.name;
            }
        }
        for (position, value) in draft.values.iter_mut().enumerate() {
            if subst.may_change(&self.store, *value) {
                *value = self.subst_field(self.store.slots(draft.layout)[position], *value, subst);
            }
        }
        self.subst_checks(&mut draft.checks, bindings, subst);
    }

    #[inline]
    fn subst_field(&mut self, slot: Slot, old: Value, subst: &Subst) -> Value {
        self.work_on(Part::Field(slot.name));
        match self.subst(old, subst) {
            new if new == old => old,
            new => self.fit(new, slot.ty).unwrap_or_else(|| {
                let report = self.misfit(slot, new);
                self.raise(report)
            }),
        }
    }

    #[cold]
    pub(crate) fn misfit(&mut self, slot: Slot, value: Value) -> Report {
        let (expected, found) = (self.show_type(slot.ty), self.describe(value));
        let message =
            format!("expected `{expected}` for `{}`, found {found}", self.store.text(slot.name));
        Report::new(Code::TypeMismatch, message)
    }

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

    /// Whether the record that is being finished gives this field a value.
    pub(crate) fn is_set_while_finishing(&self, name: Str) -> bool {
        let value = |it: &Finishing| Some(it.values[self.store.position(it.layout, name)?]);
        self.finishing.last().and_then(value).is_some_and(|value| value != Value::UNSET)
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
