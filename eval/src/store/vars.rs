//! Which variables a value mentions.

use std::ops::{BitOr, BitOrAssign};

use foldhash::HashSet;

use super::{Kind, Store, Str, Value};
use crate::id::Id;
use crate::limits::with_stack;

/// A summary of what could change a value, so that a substitution can skip the rest at once.
///
/// Each variable name has one flag, which it shares with others: all fields have the same, and so
/// do all the arguments of one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vars(u32);

impl Vars {
    pub(crate) const NONE: Vars = Vars(0);
    pub(crate) const ALL: Vars = Vars(!0);
    /// It looks up a record, and tries again when its own is finished.
    pub(super) const LOOKUP: Vars = Vars(1 << 31);
    /// Any substitution changes it: it short-circuits an `!and` or `!or`, or it selects bit 0 of an
    /// element of `bits`.
    pub(crate) const RESTLESS: Vars = Vars(1 << 30);
    pub(crate) const FIELD: Vars = Vars(1 << 29);
    const VARIABLES: Vars = Vars((1 << 30) - 1);

    pub(crate) fn of_arguments(owner: Str) -> Vars {
        Vars(1 << (owner.index() % 17))
    }

    pub(crate) fn of_iterator(name: Str) -> Vars {
        Vars(1 << (17 + name.index() % 12))
    }

    #[inline]
    pub(crate) fn meets(self, other: Vars) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Vars {
    type Output = Vars;

    #[inline]
    fn bitor(self, other: Vars) -> Vars {
        Vars(self.0 | other.0)
    }
}

impl BitOrAssign for Vars {
    #[inline]
    fn bitor_assign(&mut self, other: Vars) {
        self.0 |= other.0;
    }
}

impl Store {
    /// Whether it has a free variable.
    #[inline]
    pub(crate) fn is_open(&self, value: Value) -> bool {
        value.is_pending() && self.node(value).vars.meets(Vars::VARIABLES)
    }

    /// The flags of a body, less those of variables if `bound` names the only free ones.
    pub(super) fn vars_of_body(&self, body: Value, bound: &[Value]) -> Vars {
        let vars = self.node(body).vars;
        let names = bound.iter().filter_map(|&name| self.as_str(name));
        let own = names.fold(Vars::NONE, |own, name| own | self.vars_named(name));
        let is_open = vars.meets(Vars(Vars::VARIABLES.0 & !own.0))
            || self.find_free(body, bound, &mut |_| true);
        if is_open { vars } else { Vars(vars.0 & !Vars::VARIABLES.0) }
    }

    /// Whether `name` is a free variable of the value.
    pub(crate) fn mentions(&self, value: Value, name: Str) -> bool {
        self.node(value).vars.meets(self.vars_named(name))
            && self.find_free(value, &[], &mut |variable| self.kind(variable) == Kind::Var(name))
    }

    /// In the order written.
    pub(crate) fn free_variables(&self, value: Value) -> Vec<Value> {
        let mut variables = Vec::new();
        self.find_free(value, &[], &mut |variable| {
            variables.extend((!variables.contains(&variable)).then_some(variable));
            false
        });
        variables
    }

    /// Offers the free variables to `is_wanted` until it takes one. An anonymous name counts as one.
    fn find_free(
        &self,
        body: Value,
        bound: &[Value],
        is_wanted: &mut dyn FnMut(Value) -> bool,
    ) -> bool {
        let mut offer = |variable| {
            let is_bound =
                |&name: &Value| self.as_str(name).map(Kind::Var) == Some(self.kind(variable));
            !bound.iter().any(is_bound) && is_wanted(variable)
        };
        let mut seen = HashSet::default();
        let mut stack = vec![body];
        while let Some(value) = stack.pop() {
            if !self.is_open(value) || !seen.insert(value) {
                continue;
            }
            let start = stack.len();
            let is_found = match self.kind(value) {
                Kind::Var(_) | Kind::Anonymous(_) => offer(value),
                Kind::Ternary(op, name, list, body) if op.binds() => {
                    stack.push(list);
                    with_stack(|| self.find_free(body, &[name], &mut offer))
                }
                Kind::Foldl(span) => {
                    let items = self.items(span);
                    stack.extend(&items[..2]);
                    with_stack(|| self.find_free(items[4], &items[2..4], &mut offer))
                }
                _ => {
                    stack.extend(self.operands(value));
                    false
                }
            };
            if is_found {
                return true;
            }
            stack[start..].reverse();
        }
        false
    }
}
