//! `let`, in a body and around statements.

use tablegen_syntax::{Node, SyntaxKind, ast};

use super::Output;
use crate::Code;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Frame, Namespace, Report, Subject};
use crate::store::{Kind, Site, Slot, Step, Str, Type, Value};
use crate::symbol::{Role, Target};
use crate::template::Draft;

/// One `name = value`.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) struct Let {
    name: Str,
    mode: Mode,
    value: Value,
    site: Site,
    value_site: Site,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Mode {
    Replace,
    /// With a list of the bits to set, least significant first.
    Bits(Value),
    Append,
    Prepend,
}

impl Machine<'_> {
    pub(super) fn let_header(&mut self, node: Node) -> Output {
        let bindings = node.children().filter(|child| child.kind() == SyntaxKind::Binding);
        Output::Lets(bindings.filter_map(|binding| self.binding(binding, true)).collect())
    }

    pub(super) fn let_block(&mut self, lets: Vec<Let>, node: Node) {
        let Some(block) = node.child(SyntaxKind::Block) else { return };
        let (count, outer, locals) =
            (self.scope.lets.len(), self.scope.fingerprint, self.scope.locals.len());
        self.scope.note_change(&lets);
        self.scope.lets.extend(lets);
        match block.first_kind() {
            SyntaxKind::LBrace => self.in_block(None, |machine| machine.statements(block)),
            _ => self.statements(block),
        }
        self.scope.lets.truncate(count);
        self.scope.restore(outer, locals);
    }

    /// In a body, the field's type is known and guides the value.
    fn binding(&mut self, node: Node, is_outer: bool) -> Option<Let> {
        let declaration = ast::Declaration::new(node);
        let name_node = declaration.name?;
        let (name, site) = (self.name(name_node), self.site(name_node));
        let mode = self.binding_mode(node, declaration, is_outer);
        let expected = (!is_outer).then(|| match (self.open_field(name), mode) {
            (Some((_, slot)), Some(Mode::Bits(bits))) if self.store.width(slot.ty).is_some() => {
                let count = self.store.operands(bits).count();
                self.store.bits_type(count)
            }
            (Some((_, slot)), Some(_)) => slot.ty,
            _ => Type::ERROR,
        });
        let value = declaration.value.map_or(Value::ERROR, |value| self.value(value, expected));
        let value_site = declaration.value.map_or(site, |value| self.site(value));
        let (mode, value) = mode.map_or((Mode::Replace, Value::ERROR), |mode| (mode, value));
        Some(Let { name, mode, value, site, value_site })
    }

    fn binding_mode(
        &mut self,
        node: Node,
        declaration: ast::Declaration,
        is_outer: bool,
    ) -> Option<Mode> {
        if declaration.name?.tokens().start > node.tokens().start {
            let word = node.first_text();
            self.require_release(23, &format!("`let {word}`"), self.first_token(node));
            if let Some(ranges) = declaration.ranges {
                self.error(
                    Code::Syntax,
                    self.site(ranges),
                    format!("`let {word}` takes no bit range"),
                );
                return None;
            }
            return Some(if word == "append" { Mode::Append } else { Mode::Prepend });
        }
        let Some(ranges) = declaration.ranges else { return Some(Mode::Replace) };
        if is_outer && ranges.first_kind() == SyntaxKind::LBrace {
            self.require_release(
                23,
                "a bit range in braces after an outer `let`",
                self.site(ranges),
            );
        }
        let bits: Vec<Value> =
            self.ranges(ranges)?.into_iter().rev().map(|bit| self.store.int(bit)).collect();
        Some(Mode::Bits(self.store.list(&bits, Type::INT)))
    }

    pub(super) fn body_let(&mut self, node: Node) {
        let Some(binding) = node.children().next().and_then(|binding| self.binding(binding, false))
        else {
            return;
        };
        self.set_open_field(&binding);
    }

    /// The value that a field is declared with.
    pub(super) fn initial_value(&mut self, slot: Slot, ty: Type, site: Site, node: Node) -> Value {
        let value = self.value(node, Some(ty));
        let binding =
            Let { name: slot.name, mode: Mode::Replace, value, site, value_site: self.site(node) };
        self.assign(slot, Value::UNSET, &binding)
    }

    fn set_open_field(&mut self, binding: &Let) {
        let Some((position, slot)) = self.open_field(binding.name) else {
            let draft = &self.open().draft;
            let (name, parents) = (draft.name, draft.parents);
            let nearby = self.open_field_names();
            return self.no_such_field(binding, name, self.store.parents_type(parents), nearby);
        };
        self.refer_to_open_field(Role::Assignment, binding.site, binding.name);
        let old = self.open().draft.values[position];
        let new = self.assign(slot, old, binding);
        let record = self.open();
        record.draft.values[position] = new;
        record.steps.push(Step::Let(binding.name, binding.site));
    }

    /// Applies the enclosing `let`s to the open record, between its parents and its body.
    pub(super) fn apply_lets_to_open(&mut self) {
        for index in 0..self.scope.lets.len() {
            let binding = self.scope.lets[index];
            self.set_open_field(&binding);
        }
    }

    /// Applies the enclosing `let`s to a record of a defm.
    pub(super) fn apply_lets(&mut self, draft: &mut Draft, is_new_shape: bool) {
        self.within(Frame::traced(Subject::Record(draft.name), draft.trace), |machine| {
            for index in 0..machine.scope.lets.len() {
                let binding = machine.scope.lets[index];
                let Some((position, slot)) = machine.store.slot(draft.layout, binding.name) else {
                    let nearby =
                        machine.store.slots(draft.layout).iter().map(|slot| slot.name).collect();
                    let ty = machine.store.parents_type(draft.parents);
                    machine.no_such_field(&binding, draft.name, ty, nearby);
                    continue;
                };
                if let Some(trace) = draft.trace.filter(|_| is_new_shape) {
                    machine.refer_as(
                        Role::Assignment,
                        binding.site,
                        Target::DraftField(trace, binding.name),
                    );
                }
                draft.values[position] = machine.assign(slot, draft.values[position], &binding);
            }
        });
    }

    pub(super) fn let_steps(&self) -> impl Iterator<Item = Step> {
        self.scope.lets.iter().map(|binding| Step::Let(binding.name, binding.site))
    }

    fn no_such_field(&mut self, binding: &Let, record: Value, ty: Type, nearby: Vec<Str>) {
        if !self.is_incomplete(ty) {
            let message = format!(
                "{} has no field `{}`",
                self.describe_record(record),
                self.store.text(binding.name)
            );
            let report = Report::at(Code::UnknownName, binding.site, message);
            self.raise(report.unknown(binding.name, Namespace::Nearby, nearby));
        }
    }

    /// The value of a field after a binding.
    fn assign(&mut self, slot: Slot, old: Value, binding: &Let) -> Value {
        let Let { name, mode, value, site, value_site } = *binding;
        let op = match (mode, slot.ty) {
            (Mode::Bits(bits), _) => return self.assign_bits(slot, old, bits, binding),
            (Mode::Replace, _) => None,
            (_, Type::STRING) => Some(Op::StrConcat),
            (_, Type::DAG) => Some(Op::Con),
            (_, ty) if ty == Type::ERROR || self.store.element_type(ty).is_some() => {
                Some(Op::ListConcat)
            }
            _ => {
                let message = format!(
                    "`{}` is not a list, a string or a dag to add to",
                    self.store.text(name)
                );
                return self.raise(Report::at(Code::TypeMismatch, site, message));
            }
        };
        if value.is_pending() && self.store.kind(value) == Kind::Var(name) {
            let message = format!("`{}` cannot be set to itself", self.store.text(name));
            return self.raise(Report::at(Code::InvalidOperation, site, message));
        }
        let Some(new) = self.fit(value, slot.ty) else {
            let report = self.misfit(slot, value);
            return self.raise(Report { site: Some(value_site), binding: Some(site), ..report });
        };
        match op.filter(|_| old != Value::UNSET) {
            Some(op) if mode == Mode::Append => self.binary(op, old, new, slot.ty),
            Some(op) => self.binary(op, new, old, slot.ty),
            None => new,
        }
    }

    fn assign_bits(&mut self, slot: Slot, old: Value, positions: Value, binding: &Let) -> Value {
        let refuse = |machine: &mut Self, code, problem: String| {
            let message = format!("`{}` {problem}", machine.store.text(slot.name));
            machine.raise(Report::at(code, binding.site, message))
        };
        let (Kind::Bits(span), Some(positions)) =
            (self.store.kind(old), self.store.as_list(positions))
        else {
            return if old.is_error() {
                old
            } else {
                refuse(self, Code::TypeMismatch, "is not `bits`".into())
            };
        };
        let ty = self.store.bits_type(positions.len());
        let Some(value) = self.cast(binding.value, ty) else {
            let report = self.misfit(Slot { ty, ..slot }, binding.value);
            return self.raise(Report {
                site: Some(binding.value_site),
                binding: Some(binding.site),
                ..report
            });
        };
        let mut bits: Vec<Option<Value>> = vec![None; span.len()];
        for index in 0..positions.len() {
            let position = self.store.as_int(self.store.item(positions, index)).unwrap_or_default();
            let bit = self.bit_of(value, index as u32);
            match bits.get_mut(position as usize).map(|old| old.replace(bit)) {
                Some(None) => {}
                Some(Some(_)) => {
                    return refuse(self, Code::Duplicate, format!("has bit {position} set twice"));
                }
                None => {
                    return refuse(self, Code::InvalidOperation, format!("has no bit {position}"));
                }
            }
        }
        let merged = bits.iter().zip(self.store.items(span)).map(|(new, &old)| new.unwrap_or(old));
        let merged: Vec<Value> = merged.collect();
        self.store.bits(&merged)
    }
}
