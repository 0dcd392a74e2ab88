//! What each operator computes.
//!
//! Each function here gives the result if the operands allow it, and else the pending expression.
//! An error operand gives an error.

mod dag;
mod list;
mod lookup;
mod number;
mod regex;
mod string;

pub(crate) use regex::Regex;

use crate::machine::Machine;
use crate::op::Op;
use crate::store::{Kind, Span, Type, Value};

/// When an operator is folded, which matters to those that look up records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Not as part of any record.
    Outside,
    /// In a record that is not finished.
    Inside,
    /// As a record is finished: a lookup that fails now is final.
    Finishing,
    /// In the condition of an `if` or the message of a `dump`, which cannot wait for a record.
    Deciding,
}

impl Stage {
    pub(crate) fn is_final(self) -> bool {
        matches!(self, Stage::Finishing | Stage::Deciding)
    }

    /// The stage for the body of an operator that binds a variable, or for an instance's arguments.
    pub(crate) fn provisional(self) -> Stage {
        match self {
            Stage::Finishing => Stage::Inside,
            Stage::Deciding => Stage::Outside,
            _ => self,
        }
    }
}

impl Machine<'_> {
    pub(crate) fn unary(&mut self, op: Op, a: Value, ty: Type, stage: Stage) -> Value {
        if a.is_error() || ty == Type::ERROR {
            return Value::ERROR;
        }
        let folded = match op {
            Op::Cast => self.fold_cast(a, ty, stage),
            Op::Not | Op::LogTwo => self.fold_unary_number(op, a),
            Op::Initialized => {
                (!a.is_pending()).then(|| self.store.int((a != Value::UNSET).into()))
            }
            Op::Size | Op::Empty => self.size(a).map(|size| match op {
                Op::Size => self.store.int(size as i64),
                _ => self.store.int((size == 0).into()),
            }),
            Op::Repr => self.repr(a),
            Op::ToLower | Op::ToUpper => self.change_case(op, a),
            Op::GetDagOp | Op::GetDagOpName => self.get_dag_operator(op, a, ty),
            _ => self.store.as_list(a).and_then(|span| self.fold_unary_list(op, a, span)),
        };
        folded.unwrap_or_else(|| self.store.make(Kind::Unary(op, a), ty))
    }

    fn size(&self, value: Value) -> Option<usize> {
        match self.store.kind(value) {
            Kind::List(span) => Some(span.len()),
            Kind::Dag(span, _) => Some(span.len() - 1),
            Kind::String(str, _) => Some(self.store.bytes(str).len()),
            _ => None,
        }
    }

    pub(crate) fn binary(&mut self, op: Op, a: Value, b: Value, ty: Type) -> Value {
        if op == Op::StrConcat {
            return self.concat_strings(a, b);
        }
        if a.is_error() || b.is_error() || ty == Type::ERROR {
            return Value::ERROR;
        }
        let folded = match op {
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
                self.compare(op, a, b).map(Value::bit)
            }
            Op::Con => self.concat_dags(a, b),
            Op::GetDagArg | Op::GetDagName => self.get_dag_argument(op, a, b, ty),
            Op::SetDagOp | Op::SetDagOpName => self.set_dag_operator(op, a, b),
            Op::Match => self.matches(a, b),
            Op::Interleave => self.interleave(a, b),
            Op::ListSplat => self.splat(a, b),
            Op::Through => self.through(a, b),
            Op::ListConcat | Op::ListRemove | Op::Element | Op::Slice => {
                self.fold_binary_list(op, a, b)
            }
            _ => self.arithmetic(op, a, b),
        };
        folded.unwrap_or_else(|| self.store.make(Kind::Binary(op, a, b), ty))
    }

    pub(crate) fn ternary(
        &mut self,
        op: Op,
        [a, b, c]: [Value; 3],
        ty: Type,
        stage: Stage,
    ) -> Value {
        if op == Op::If
            && let Some(test) = self.store.as_number(a)
        {
            return if test != 0 { b } else { c };
        }
        if a.is_error() || b.is_error() || c.is_error() || ty == Type::ERROR {
            return Value::ERROR;
        }
        let folded = match op {
            Op::If => None,
            Op::Foreach | Op::Filter | Op::Sort => self.fold_over(op, [a, b, c], ty, stage),
            Op::Dag => self.make_dag(a, b, c),
            Op::SetDagArg | Op::SetDagName => self.set_dag_argument(op, a, b, c),
            Op::Range => self.range(a, b, c),
            Op::Subst => self.replace(a, b, c, ty),
            _ => self.search_or_cut(op, a, b, c),
        };
        folded.unwrap_or_else(|| self.store.make(Kind::Ternary(op, a, b, c), ty))
    }

    /// `arms` holds conditions and values in turn.
    pub(crate) fn cond(&mut self, arms: &[Value], ty: Type) -> Value {
        for arm in arms.chunks(2) {
            match self.store.as_number(arm[0]) {
                None => return self.store.make_with(Kind::Cond(Span::default()), arms, ty),
                Some(0) => {}
                Some(_) => {
                    let converted = self.convert(arm[1], ty).or_else(|| self.cast(arm[1], ty));
                    return converted.unwrap_or(arm[1]);
                }
            }
        }
        self.fail("none of the conditions of this `!cond` is true".into())
    }
}
