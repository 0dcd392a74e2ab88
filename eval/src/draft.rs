//! Building a record that is not finished: inheriting, and substituting in all its parts.

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::report::{Frame, Part, Report, Subject};
use crate::store::{ClassId, Site, Slot, Str, Type, Value};
use crate::subst::Subst;
use crate::template::{Class, Draft};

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
    pub(crate) fn subst_field(&mut self, slot: Slot, old: Value, subst: &Subst) -> Value {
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
}
