//! Says why a value did not resolve.

use crate::machine::Machine;
use crate::op::Op;
use crate::store::{Kind, Value};

impl Machine<'_> {
    /// Describes the innermost expression that is stuck, unless a reported error is the reason.
    #[cold]
    pub(crate) fn explain_stuck(&mut self, mut value: Value) -> Option<String> {
        loop {
            let operands = self.store.operands(value);
            // The first operands decide these, and a bound variable is not stuck.
            let decisive = match self.store.kind(value) {
                Kind::Ternary(Op::If, ..) => 1,
                Kind::Ternary(op, ..) if op.binds() => 2,
                Kind::Foldl(_) => 2,
                _ => usize::MAX,
            };
            let is_stuck = |operand: &Value| operand.is_pending() || operand.is_error();
            let Some(inner) = operands.take(decisive).find(is_stuck) else { break };
            value = inner;
        }
        let ty = self.store.ty(value);
        Some(match self.store.kind(value) {
            Kind::Error(_) => return None,
            Kind::Var(name) if self.is_set_while_finishing(name) => {
                "its value depends on itself".into()
            }
            Kind::Ternary(Op::If, test, ..) => format!("the test is {}", self.describe(test)),
            Kind::Var(name) => format!("`{}` has no value", self.store.text(name)),
            Kind::Unary(Op::Cast, operand) => match self.store.kind(operand) {
                Kind::Int(int) if self.is_convertible(self.store.ty(operand), ty) => {
                    let int = int.get();
                    format!("{int} does not fit in `{}`", self.show_type(ty))
                }
                Kind::String(name, _) if self.store.classes(ty).is_some() => {
                    if self.is_lost(name) {
                        return None;
                    }
                    format!("there is no record `{}` when it is needed", self.store.text(name))
                }
                _ => {
                    format!("{} cannot be cast to `{}`", self.describe(operand), self.show_type(ty))
                }
            },
            Kind::Binary(Op::Element | Op::Slice, list, index) if list != Value::UNSET => {
                let length = self.store.operands(list).count();
                format!("the index {} is outside a list of length {length}", self.show(index))
            }
            Kind::Field(Value::UNSET, name) => {
                format!("`{}` is read from `?`", self.store.text(name))
            }
            Kind::Field(..) => format!("`{}` is not resolved in its own record", self.show(value)),
            _ if value.is_pending() => format!("`{}` cannot be computed", self.show(value)),
            _ => format!("it is {}", self.describe(value)),
        })
    }
}
