//! Operators on lists.

use super::Stage;
use crate::limits;
use crate::machine::Machine;
use crate::op::Op;
use crate::store::{Kind, Span, Type, Value};

impl Machine<'_> {
    pub(super) fn allows_list(&mut self, length: usize) -> bool {
        !self.exceeds(length, limits::LIST, "elements in a list") && self.step(length / 8)
    }

    /// A list of type `ty`, with the items that `push` puts on the stack.
    #[inline]
    pub(crate) fn build_list(&mut self, ty: Type, push: impl FnOnce(&mut Self)) -> Value {
        self.build(push, |store, items| store.make_with(Kind::List(Span::default()), items, ty))
    }

    fn join(&mut self, spans: &[Span], ty: Type) -> Value {
        if !self.allows_list(spans.iter().map(|span| span.len()).sum()) {
            return Value::ERROR;
        }
        self.build_list(ty, |m| {
            spans.iter().for_each(|&span| m.stack.extend_from_slice(m.store.items(span)))
        })
    }

    pub(super) fn fold_unary_list(&mut self, op: Op, list: Value, span: Span) -> Option<Value> {
        let ty = self.store.ty(list);
        if op == Op::ListFlatten {
            let inner = self.store.element_type(ty)?;
            if self.store.element_type(inner).is_none() {
                return Some(list);
            }
            let spans = self.store.items(span).iter().map(|&item| self.store.as_list(item));
            let spans: Vec<Span> = spans.collect::<Option<_>>()?;
            return Some(self.join(&spans, inner));
        }
        Some(match op {
            _ if span.len() == 0 => self.fail(format!("`!{}` of an empty list", op.name())),
            Op::Head => self.store.item(span, 0),
            _ => self.build_list(ty, |m| m.stack.extend_from_slice(&m.store.items(span)[1..])),
        })
    }

    pub(super) fn fold_binary_list(&mut self, op: Op, list: Value, b: Value) -> Option<Value> {
        let (span, ty) = (self.store.as_list(list)?, self.store.ty(list));
        if op == Op::Element {
            return self.element(span, b);
        }
        let other = self.store.as_list(b)?;
        let items: Vec<Value> = match op {
            Op::ListConcat => return Some(self.join(&[span, other], ty)),
            Op::Slice => {
                let indices = self.store.items(other).iter();
                indices.map(|&index| self.element(span, index)).collect::<Option<_>>()?
            }
            _ => {
                let unwanted = self.store.items(other);
                let stays = |&item: &Value| {
                    unwanted.iter().all(|&it| self.compare(Op::Eq, item, it) != Some(true))
                };
                self.store.items(span).iter().copied().filter(stays).collect()
            }
        };
        Some(self.build_list(ty, |machine| machine.stack.extend(items)))
    }

    /// An index outside the list leaves the expression pending: an `!if` may yet discard it.
    fn element(&self, span: Span, index: Value) -> Option<Value> {
        self.store.items(span).get(usize::try_from(self.store.as_int(index)?).ok()?).copied()
    }

    pub(super) fn splat(&mut self, item: Value, count: Value) -> Option<Value> {
        let count = self.store.as_int(count).filter(|_| item != Value::UNSET)?;
        Some(match usize::try_from(count) {
            Err(_) => self.fail(format!("`!listsplat` gets the negative count {count}")),
            Ok(count) if self.allows_list(count) => {
                let element = self.store.ty(item);
                self.store.list(&vec![item; count], element)
            }
            Ok(_) => Value::ERROR,
        })
    }

    pub(super) fn through(&mut self, first: Value, last: Value) -> Option<Value> {
        let (first, last) = (self.store.as_int(first)?, self.store.as_int(last)?);
        Some(self.numbers_through(first, last))
    }

    /// Up or down, with both ends.
    pub(crate) fn numbers_through(&mut self, first: i64, last: i64) -> Value {
        self.numbers(
            first,
            if first <= last { 1 } else { -1 },
            first.abs_diff(last).saturating_add(1),
        )
    }

    pub(super) fn range(&mut self, start: Value, end: Value, step: Value) -> Option<Value> {
        let (start, end, step) =
            (self.store.as_int(start)?, self.store.as_int(end)?, self.store.as_int(step)?);
        if step == 0 {
            return Some(self.fail("the step of `!range` is 0".into()));
        }
        let distance = if (start < end) == (step > 0) { start.abs_diff(end) } else { 0 };
        Some(self.numbers(start, step, distance.div_ceil(step.unsigned_abs())))
    }

    fn numbers(&mut self, start: i64, step: i64, count: u64) -> Value {
        if !self.allows_list(usize::try_from(count).unwrap_or(usize::MAX)) {
            return Value::ERROR;
        }
        let numbers = (0..count as i64).map(|index| start.wrapping_add(index.wrapping_mul(step)));
        self.build_list(Type::INT_LIST, |m| {
            m.stack.extend(numbers.map(|number| m.store.int(number)))
        })
    }

    /// `!foreach`, `!filter` or `!sort`
    pub(super) fn fold_over(
        &mut self,
        op: Op,
        operands: [Value; 3],
        ty: Type,
        stage: Stage,
    ) -> Option<Value> {
        let [name, sequence, body] = operands;
        let name = self.store.as_str(name)?;
        let mut apply = |machine: &mut Self, item| machine.apply(&[(name, item)], body, stage);
        let span = match self.store.kind(sequence) {
            Kind::List(span) => span,
            Kind::Dag(..) if op == Op::Foreach => return Some(self.map_dag(sequence, &mut apply)),
            _ => return None,
        };
        let mut pairs = Vec::with_capacity(span.len());
        for index in 0..span.len() {
            let item = self.store.item(span, index);
            let result = apply(self, item);
            if result.is_error() {
                return Some(Value::ERROR);
            }
            if op != Op::Filter || self.store.as_number(result)? != 0 {
                pairs.push((item, result));
            }
        }
        if op == Op::Sort {
            self.sort_by_key(&mut pairs)?;
        }
        let items =
            pairs.into_iter().map(|(item, result)| if op == Op::Foreach { result } else { item });
        Some(self.build_list(ty, |machine| machine.stack.extend(items)))
    }

    fn sort_by_key(&self, pairs: &mut [(Value, Value)]) -> Option<()> {
        let text = |key| self.store.as_str(key).map(|key| self.store.bytes(key));
        let all = |is: &dyn Fn(Value) -> bool| pairs.iter().all(|&(_, key)| is(key));
        let is_known =
            all(&|key| text(key).is_some()) || all(&|key| self.store.as_number(key).is_some());
        is_known.then(|| pairs.sort_by_key(|&(_, key)| (self.store.as_number(key), text(key))))
    }

    /// The operands are the start, the list, the two variables and the body.
    pub(crate) fn foldl(&mut self, operands: [Value; 5], ty: Type, stage: Stage) -> Value {
        let [mut total, list, total_name, item_name, body] = operands;
        let names = self.store.as_str(total_name).zip(self.store.as_str(item_name));
        let (Some(span), Some((total_name, item_name))) = (self.store.as_list(list), names) else {
            return self.store.make_with(Kind::Foldl(Span::default()), &operands, ty);
        };
        for index in 0..span.len() {
            let item = self.store.item(span, index);
            total = self.apply(&[(total_name, total), (item_name, item)], body, stage);
        }
        total
    }
}
