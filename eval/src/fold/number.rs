//! Arithmetic and comparison.

use crate::Code;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::Report;
use crate::store::{Kind, Value};

impl Machine<'_> {
    pub(super) fn fold_unary_number(&mut self, op: Op, a: Value) -> Option<Value> {
        let a = self.store.as_number(a)?;
        Some(match op {
            Op::Not => self.store.int((a == 0).into()),
            _ if a > 0 => self.store.int(a.ilog2().into()),
            _ => self.fail(format!("`!logtwo` needs a number above 0, and gets {a}")),
        })
    }

    pub(super) fn arithmetic(&mut self, op: Op, a: Value, b: Value) -> Option<Value> {
        let (a, b) = (self.store.as_number(a)?, self.store.as_number(b)?);
        let result = match op {
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::Div => match a.checked_div(b) {
                Some(quotient) => quotient,
                None if b == 0 => return Some(self.fail("division by zero".into())),
                None => {
                    return Some(self.fail(format!("{a} divided by {b} does not fit in 64 bits")));
                }
            },
            _ if !self.allows_shift(op, b) => return Some(Value::ERROR),
            Op::Shl => a.wrapping_shl(b as u32),
            Op::Sra => a.wrapping_shr(b as u32),
            _ => a.cast_unsigned().wrapping_shr(b as u32).cast_signed(),
        };
        Some(self.store.int(result))
    }

    /// Up to LLVM 21, any count is taken modulo 64.
    fn allows_shift(&mut self, op: Op, count: i64) -> bool {
        if (0..64).contains(&count) || self.release.is_before(22) {
            return true;
        }
        let message = format!("`!{}` shifts by {count}, which is outside 0 to 63", op.name());
        let code =
            if self.release.version.is_some() { Code::InvalidOperation } else { Code::Removed };
        self.raise(Report::new(code, message).help("LLVM refuses this from release 22"));
        code == Code::Removed
    }

    pub(super) fn compare(&self, op: Op, a: Value, b: Value) -> Option<bool> {
        if a.is_pending() || b.is_pending() {
            return None;
        }
        let store = &self.store;
        let is_equality = matches!(op, Op::Eq | Op::Ne);
        let order = match (store.kind(a), store.kind(b)) {
            (Kind::String(a, _), Kind::String(b, _)) if is_equality => a.cmp(&b),
            (Kind::String(a, _), Kind::String(b, _)) => store.bytes(a).cmp(store.bytes(b)),
            (Kind::Def(a), Kind::Def(b)) if is_equality => a.cmp(&b),
            _ => store.as_number(a)?.cmp(&store.as_number(b)?),
        };
        Some(match op {
            Op::Eq => order.is_eq(),
            Op::Ne => order.is_ne(),
            Op::Lt => order.is_lt(),
            Op::Le => order.is_le(),
            Op::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }
}
