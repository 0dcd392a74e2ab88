//! Bit ranges, slices and field access.

use tablegen_syntax::{Node, SyntaxKind, ast};

use super::Mode;
use crate::Code;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Namespace, Report};
use crate::store::{Kind, Str, Type, Value};
use crate::symbol::Target;

impl Machine<'_> {
    pub(super) fn suffixed(&mut self, node: Node, expected: Option<Type>, mode: Mode) -> Value {
        let mut children = node.children();
        let mut value =
            children.next().map_or(Value::ERROR, |first| self.lower(first, expected, mode));
        for suffix in children {
            value = match suffix.kind() {
                SyntaxKind::Slice => self.slice(value, suffix, node),
                SyntaxKind::Name => self.access(value, suffix, node),
                _ if mode == Mode::Name => {
                    let report = Report::at(
                        Code::Syntax,
                        self.site(suffix),
                        "a bit range cannot follow `#`".into(),
                    );
                    self.report(report.help("put the operand in `!cast<string>(...)`"))
                }
                _ => self.bit_range(value, suffix),
            };
        }
        value
    }

    /// The numbers of a `RangeList` or a `Range`, as written. They must be constants.
    pub(crate) fn ranges(&mut self, node: Node) -> Option<Vec<i64>> {
        let mut numbers = Vec::new();
        let pieces =
            if node.kind() == SyntaxKind::Range { vec![node] } else { node.children().collect() };
        for piece in pieces {
            let (first, last) = match piece.kind() {
                SyntaxKind::Range => self.range_ends(piece),
                _ => [self.value(piece, None); 2].into(),
            };
            let list = self.constant_range(first, last, piece);
            let items = self.store.items(self.store.as_list(list)?);
            numbers.extend(items.iter().filter_map(|&item| self.store.as_int(item)));
        }
        (!node.is_broken()).then_some(numbers)
    }

    pub(crate) fn constant_range(&mut self, first: Value, last: Value, node: Node) -> Value {
        match [first, last].map(|end| self.store.as_int(end).ok_or(end)) {
            [Err(end), _] | [_, Err(end)] => {
                self.mismatch(self.site(node), "a constant number", end)
            }
            [Ok(first), Ok(last)] if first < 0 || last < 0 => self.error(
                Code::InvalidOperation,
                self.site(node),
                "a range cannot be negative".into(),
            ),
            [Ok(first), Ok(last)] => {
                self.fold_at(node, |machine| machine.numbers_through(first, last))
            }
        }
    }

    fn range_ends(&mut self, node: Node) -> (Value, Value) {
        let pair = ast::Pair::new(node);
        let (first, last) = (self.value(pair.0, None), self.value(pair.1, None));
        match self.store.as_number(last).filter(|_| pair.is_fused()) {
            Some(last) => (first, self.store.int(last.wrapping_neg())),
            None => (first, last),
        }
    }

    fn bit_range(&mut self, value: Value, node: Node) -> Value {
        let Some(indices) = self.ranges(node) else { return Value::ERROR };
        let width = self.store.as_int(value).map(|_| 64).or(self.store.width(self.store.ty(value)));
        let Some(width) = width else {
            return self.mismatch(
                self.site(node),
                "`bits` or a constant number before a bit range",
                value,
            );
        };
        if let Some(index) = indices.iter().find(|&&index| index >= width as i64) {
            let message = format!("there is no bit {index} in a value of {width} bits");
            return self.error(Code::InvalidOperation, self.site(node), message);
        }
        self.select_bits(value, indices.into_iter().rev().map(|index| index as u32))
    }

    /// `list[i]` is an element. With a comma, a range or a list of indices, it is a list.
    fn slice(&mut self, list: Value, node: Node, whole: Node) -> Value {
        let ty = self.store.ty(list);
        let Some(element) = self.store.element_type(ty) else {
            self.skim(node.children());
            if list.is_error() {
                return list;
            }
            let message = format!("expected a list before `[`, found {}", self.describe(list));
            let report = Report::at(Code::TypeMismatch, self.first_token(node), message);
            return self.report(
                report.help("if the brackets are a list of their own, put a `,` before them"),
            );
        };
        let mut parts = Vec::new();
        let mut single = Vec::new();
        for child in node.children() {
            let index = match child.kind() {
                SyntaxKind::Range => self.index_range(child),
                _ => self.value(child, None),
            };
            match self.store.ty(index) {
                Type::INT => single.push(index),
                Type::INT_LIST => {
                    parts.extend((!single.is_empty()).then(|| self.store.list(&single, Type::INT)));
                    single.clear();
                    parts.push(index);
                }
                _ => single.push(self.mismatch(
                    self.site(child),
                    "an `int` or a `list<int>` as an index",
                    index,
                )),
            }
        }
        let has_comma = node.token_kind(node.tokens().end.saturating_sub(2)) == SyntaxKind::Comma;
        self.fold_at(whole, |machine| {
            if let ([], &[index], false) = (&parts[..], &single[..], has_comma) {
                return machine.binary(Op::Element, list, index, element);
            }
            parts.extend((!single.is_empty()).then(|| machine.store.list(&single, Type::INT)));
            let indices = parts
                .into_iter()
                .reduce(|a, b| machine.binary(Op::ListConcat, a, b, Type::INT_LIST));
            machine.binary(Op::Slice, list, indices.unwrap_or(Value::ERROR), ty)
        })
    }

    fn index_range(&mut self, node: Node) -> Value {
        let (first, last) = self.range_ends(node);
        let site = self.site(node);
        if let Some(end) = [first, last].into_iter().find(|&end| self.store.ty(end) != Type::INT) {
            return self.mismatch(site, "an `int` at each end of a range", end);
        }
        if ast::Pair::new(node).is_fused() && self.store.as_int(last).is_some_and(|last| last < 0) {
            return self.error(Code::InvalidOperation, site, "a range cannot be negative".into());
        }
        self.fold_at(node, |machine| machine.binary(Op::Through, first, last, Type::INT_LIST))
    }

    fn access(&mut self, record: Value, node: Node, whole: Node) -> Value {
        let (name, site, ty) = (self.name(node), self.site(node), self.store.ty(record));
        let found = match self.store.kind(record) {
            Kind::Def(id) => {
                self.field_of_def(id, name).map(|(ty, _)| (ty, Target::RecordField(id, name)))
            }
            _ => self
                .field_of_type(ty, name)
                .map(|(ty, class)| (ty, Target::ClassField(class, name))),
        };
        if let Some((ty, target)) = found {
            self.refer(site, target);
            return self.fold_at(whole, |machine| machine.field(record, name, ty));
        }
        if self.is_incomplete(ty) {
            return Value::ERROR;
        }
        if self.store.classes(ty).is_none() {
            return self.mismatch(site, "a record before `.`", record);
        }
        let owner = if record.is_pending() { self.show_type(ty) } else { self.show(record) };
        let message = format!("`{owner}` has no field `{}`", self.store.text(name));
        let nearby = self.field_names(record);
        self.report(Report::at(Code::UnknownName, site, message).unknown(
            name,
            Namespace::Nearby,
            nearby,
        ))
    }

    fn field_names(&mut self, record: Value) -> Vec<Str> {
        let layouts: Vec<_> = match self.store.kind(record) {
            Kind::Def(id) => {
                self.body(id).map(|body| self.store.body_layout(body)).into_iter().collect()
            }
            _ => {
                let classes =
                    self.store.classes(self.store.ty(record)).unwrap_or_default().to_vec();
                let layout = |class| Some(self.class(self.store.class_name(class))?.draft.layout);
                classes.into_iter().filter_map(layout).collect()
            }
        };
        layouts
            .into_iter()
            .flat_map(|layout| self.store.slots(layout))
            .map(|slot| slot.name)
            .collect()
    }
}
