//! Substitution: replaces variables by name, and folds what that makes possible.
//!
//! Folding can make instances, which take numbers, so the order of the steps here is observable.
//! An expression is folded again only if an operand changed, except for the lookups in a final
//! pass.

use smallvec::SmallVec;

use crate::fold::Stage;
use crate::machine::Machine;
use crate::op::Op;
use crate::store::{InstanceOrigin, Kind, Span, Store, Str, Type, Value, Vars};

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(crate) name: Str,
    pub(crate) value: Value,
    state: State,
}

/// A value may mention the other variables, as a default does. It is resolved at its first use.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Fresh,
    Resolving,
    Resolved,
}

/// Where the values of variables come from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// A range of the machine's bindings. Of two with one name, the later counts.
    Bindings(usize, usize),
    /// The fields of the innermost record that is being finished.
    Fields,
}

/// One substitution.
#[derive(Clone, Copy)]
pub(crate) struct Subst<'a> {
    pub(crate) source: Source,
    /// The values that it may change.
    vars: Vars,
    /// Marks its results in the store. Values are shared, so it meets many more than once.
    id: u32,
    pub(crate) stage: Stage,
    /// A bit that refers to a field stays, rather than become `?`: encodings are built that way.
    keeps_references: bool,
    /// Names that an operator binds, and the substitution outside it.
    inner: Option<(&'a [Str], &'a Subst<'a>)>,
}

impl<'a> Subst<'a> {
    #[inline]
    pub(crate) fn may_change(&self, store: &Store, value: Value) -> bool {
        value.is_pending() && store.node(value).vars.meets(self.vars)
    }

    fn hides(&self, name: Str) -> bool {
        self.inner.is_some_and(|(names, outer)| names.contains(&name) || outer.hides(name))
    }

    fn outermost(&'a self) -> &'a Subst<'a> {
        self.inner.map_or(self, |(_, outer)| outer.outermost())
    }
}

impl Machine<'_> {
    /// Runs `work` with a substitution of these variables.
    #[inline]
    pub(crate) fn with_bindings<T>(
        &mut self,
        bindings: &[(Str, Value)],
        stage: Stage,
        work: impl FnOnce(&mut Self, &Subst) -> T,
    ) -> T {
        let start = self.bindings.len();
        let mut vars = if stage.is_final() { Vars::ALL } else { Vars::RESTLESS };
        for &(name, value) in bindings {
            vars |= self.store.vars_named(name);
            let state = if value.is_pending() { State::Fresh } else { State::Resolved };
            self.bindings.push(Binding { name, value, state });
        }
        let source = Source::Bindings(start, self.bindings.len());
        let id = self.store.next_substitution();
        let result =
            work(self, &Subst { source, vars, id, stage, keeps_references: false, inner: None });
        self.bindings.truncate(start);
        result
    }

    pub(crate) fn final_subst(&mut self) -> Subst<'static> {
        let (source, id) = (Source::Fields, self.store.next_substitution());
        Subst {
            source,
            vars: Vars::ALL,
            id,
            stage: Stage::Finishing,
            keeps_references: true,
            inner: None,
        }
    }

    /// The body of an operator, for one element.
    pub(crate) fn apply(&mut self, bindings: &[(Str, Value)], body: Value, stage: Stage) -> Value {
        if !self.step(1) {
            return Value::ERROR;
        }
        self.apart(|m| {
            m.with_bindings(bindings, stage.provisional(), |m, subst| m.subst(body, subst))
        })
    }

    /// Does work whose dropped variables are no concern of an enclosing instance's arguments.
    #[inline]
    pub(crate) fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let dropped = self.dropped_variables;
        let result = work(self);
        self.dropped_variables = dropped;
        result
    }

    #[inline(always)]
    pub(crate) fn subst(&mut self, value: Value, subst: &Subst) -> Value {
        if !value.is_pending() {
            return value;
        }
        let node = self.store.node(value);
        match node.memo {
            _ if !node.vars.meets(subst.vars) => value,
            (id, result) if id == subst.id => result,
            _ => self.subst_anew(value, subst),
        }
    }

    fn subst_anew(&mut self, value: Value, subst: &Subst) -> Value {
        let cycles = self.cycles;
        let result = self.nested(|machine| machine.rebuild(value, subst));
        if cycles == self.cycles {
            self.store.remember(value, subst.id, result);
        }
        result
    }

    #[inline]
    fn rebuild(&mut self, value: Value, subst: &Subst) -> Value {
        let (kind, ty, stage) = (self.store.kind(value), self.store.ty(value), subst.stage);
        match kind {
            Kind::Var(name) if subst.hides(name) => value,
            Kind::Var(name) => self.lookup(name, subst.outermost()).unwrap_or(value),
            Kind::Anonymous(reserved) => self.resolve_anonymous(reserved, subst).unwrap_or(value),
            Kind::Bits(span) => self.rebuild_bits(value, span, subst),
            Kind::List(span) | Kind::Dag(span, _) => self.rebuild_items(value, span, subst),
            Kind::Instance(span, names) => self.rebuild_instance(value, span, names, subst),
            Kind::Cond(span) => self.rebuild_cond(value, span, subst),
            Kind::Foldl(span) => {
                let old: [Value; 5] = std::array::from_fn(|index| self.store.item(span, index));
                let [start, list] = [old[0], old[1]].map(|operand| self.subst(operand, subst));
                let new = [start, list, old[2], old[3], self.subst_body(old[4], &old[2..4], subst)];
                if new == old { value } else { self.refold(&new[..2], |m| m.foldl(new, ty, stage)) }
            }
            Kind::VarBit(bits, index) => match self.subst(bits, subst) {
                new if new == bits => value,
                new => self.refold(&[new], |machine| machine.bit_of(new, index)),
            },
            Kind::Field(record, name) => match self.subst(record, subst) {
                new if new == record => value,
                new if new.is_pending() && self.store.ty(new) != self.store.ty(record) => {
                    let ty = self.field_of_type(self.store.ty(new), name).map_or(ty, |(ty, _)| ty);
                    self.field(new, name, ty)
                }
                new => self.field(new, name, ty),
            },
            Kind::Unary(op, a) => match self.subst(a, subst) {
                new if new == a && !(op == Op::Cast && stage.is_final()) => value,
                new => self.refold(&[new], |machine| machine.unary(op, new, ty, stage)),
            },
            Kind::Query(op, a, of) => match self.subst(a, subst) {
                new if new == a && (op == Op::IsA || !stage.is_final()) => value,
                new => self.refold(&[new], |machine| machine.query(op, new, of, stage)),
            },
            Kind::Binary(op, a, b) => {
                let new_a = self.subst(a, subst);
                if let Some(decisive) = self.store.decides(op, new_a) {
                    return self.store.int(decisive);
                }
                match [new_a, self.subst(b, subst)] {
                    new if new == [a, b] => value,
                    new => self.refold(&new, |machine| machine.binary(op, new[0], new[1], ty)),
                }
            }
            Kind::Ternary(op, a, b, c) => {
                let new_a = self.subst(a, subst);
                if op == Op::If && new_a != a {
                    match self.store.as_number(new_a) {
                        Some(test) => return self.subst(if test != 0 { b } else { c }, subst),
                        None if new_a.is_error() => return Value::ERROR,
                        None => {}
                    }
                }
                let new_b = self.subst(b, subst);
                let new_c =
                    if op.binds() { self.subst_body(c, &[a], subst) } else { self.subst(c, subst) };
                match [new_a, new_b, new_c] {
                    new if new == [a, b, c] => value,
                    new => self.refold(&new[..3 - usize::from(op.binds())], |m| {
                        m.ternary(op, new, ty, stage)
                    }),
                }
            }
            _ => value,
        }
    }

    /// LLVM makes no instance if it met a free variable in the arguments, even one that a fold
    /// then dropped. That is observable, so such folds are counted.
    #[inline(always)]
    fn refold(&mut self, operands: &[Value], fold: impl FnOnce(&mut Self) -> Value) -> Value {
        let result = fold(self);
        if !result.is_pending() && operands.iter().any(|&operand| self.store.is_open(operand)) {
            self.dropped_variables += 1;
        }
        result
    }

    #[inline]
    fn lookup(&mut self, name: Str, subst: &Subst) -> Option<Value> {
        let Source::Bindings(start, end) = subst.source else {
            return self.resolve_field(name, subst);
        };
        let index =
            start + self.bindings[start..end].iter().rposition(|binding| binding.name == name)?;
        let Binding { value, state, .. } = self.bindings[index];
        match state {
            State::Resolved => Some(value),
            State::Resolving => {
                self.cycles += 1;
                None
            }
            State::Fresh => {
                self.bindings[index].state = State::Resolving;
                let value = self.apart(|machine| machine.subst(value, subst));
                self.bindings[index] = Binding { name, value, state: State::Resolved };
                Some(value)
            }
        }
    }

    fn subst_body(&mut self, body: Value, bound: &[Value], outer: &Subst) -> Value {
        if !outer.may_change(&self.store, body) {
            return body;
        }
        let names: SmallVec<[Str; 2]> =
            bound.iter().filter_map(|&name| self.store.as_str(name)).collect();
        let differs = match outer.source {
            Source::Bindings(start, end) => {
                self.bindings[start..end].iter().any(|it| names.contains(&it.name))
            }
            Source::Fields => true,
        };
        let inner = match differs {
            true => Subst {
                id: self.store.next_substitution(),
                keeps_references: false,
                inner: Some((&names, outer)),
                ..*outer
            },
            false => *outer,
        };
        self.apart(|machine| machine.subst(body, &inner))
    }

    fn rebuild_bits(&mut self, value: Value, span: Span, subst: &Subst) -> Value {
        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.items(span));
        let mut is_changed = false;
        for index in base..base + span.len() {
            let bit = self.stack[index];
            if !bit.is_pending() {
                continue;
            }
            let (whole, position) = match self.store.kind(bit) {
                Kind::VarBit(whole, position) => (whole, position),
                _ => (bit, 0),
            };
            let new = match self.subst(whole, subst) {
                new if new == whole && whole != bit => continue,
                new => self.bit_of(new, position),
            };
            if new != bit && !(new == Value::UNSET && subst.keeps_references) {
                (self.stack[index], is_changed) = (new, true);
            }
            if new.is_error() {
                break;
            }
        }
        let result = if is_changed { self.store.bits(&self.stack[base..]) } else { value };
        self.stack.truncate(base);
        result
    }

    /// Puts the substituted items on the stack, and says whether any changed. A dag's operator
    /// is substituted after its arguments.
    #[inline]
    fn push_items(&mut self, span: Span, first: usize, subst: &Subst) -> bool {
        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.items(span));
        let mut is_changed = false;
        for index in (base + first..base + span.len()).chain(base..base + first) {
            let old = self.stack[index];
            if old.is_pending() {
                let new = self.subst(old, subst);
                (self.stack[index], is_changed) = (new, is_changed || new != old);
            }
        }
        is_changed
    }

    fn rebuild_items(&mut self, value: Value, span: Span, subst: &Subst) -> Value {
        let (kind, ty, base) = (self.store.kind(value), self.store.ty(value), self.stack.len());
        let is_changed = self.push_items(span, usize::from(ty == Type::DAG), subst);
        let result =
            if is_changed { self.store.make_with(kind, &self.stack[base..], ty) } else { value };
        self.stack.truncate(base);
        result
    }

    fn rebuild_cond(&mut self, value: Value, span: Span, subst: &Subst) -> Value {
        let mut arms: SmallVec<[Value; 32]> = self.store.items(span).into();
        // Whether every test so far is known, and whether one of them is true.
        let (mut is_known, mut is_settled) = (true, false);
        for arm in arms.chunks_mut(2) {
            arm[0] = self.subst_arm(arm[0], is_settled, subst);
            let test = self.store.as_number(arm[0]);
            is_known &= test.is_some();
            arm[1] = self.subst_arm(arm[1], is_settled || is_known && test == Some(0), subst);
            is_settled |= is_known && test != Some(0);
        }
        let ty = self.store.ty(value);
        if arms[..] == *self.store.items(span) {
            return value;
        }
        let visited = if self.release.has_lazy_cond && is_settled { &[] } else { &arms[..] };
        self.refold(visited, |machine| machine.cond(&arms, ty))
    }

    #[inline]
    fn subst_arm(&mut self, value: Value, is_dead: bool, subst: &Subst) -> Value {
        if is_dead && self.release.has_lazy_cond {
            return value;
        }
        self.dead_arms += u32::from(is_dead);
        let value = self.subst(value, subst);
        self.dead_arms -= u32::from(is_dead);
        value
    }

    fn rebuild_instance(
        &mut self,
        value: Value,
        span: Span,
        names: Option<Value>,
        outer: &Subst,
    ) -> Value {
        let inner = match outer.stage.is_final() {
            true => Subst {
                id: self.store.next_substitution(),
                stage: outer.stage.provisional(),
                keeps_references: false,
                inner: Some((&[], outer)),
                ..*outer
            },
            false => *outer,
        };
        let (base, dropped) = (self.stack.len(), self.dropped_variables);
        let mut result = value;
        if self.push_items(span, 0, &inner) {
            let (class, origin) = (self.store.ty(value), InstanceOrigin::Substituted(value));
            result = self.store.instance(class, &self.stack[base..], names, origin);
        }
        self.stack.truncate(base);
        if result != value && dropped == self.dropped_variables {
            self.instantiate(result)
        } else {
            result
        }
    }
}
