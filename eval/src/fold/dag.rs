//! Operators on dags.

use smallvec::SmallVec;

use crate::machine::Machine;
use crate::op::Op;
use crate::store::{Kind, Span, Type, Value};

/// A dag taken apart. The operator is first in both.
struct Dag {
    items: SmallVec<[Value; 16]>,
    names: SmallVec<[Value; 16]>,
}

impl Machine<'_> {
    fn open_dag(&self, dag: Value) -> Option<Dag> {
        let Kind::Dag(span, names) = self.store.kind(dag) else { return None };
        let names = self.store.items(self.store.as_list(names)?);
        Some(Dag { items: self.store.items(span).into(), names: names.into() })
    }

    fn close_dag(&mut self, dag: &Dag) -> Value {
        match self.allows_list(dag.items.len()) {
            true => self.store.dag(&dag.items, &dag.names),
            false => Value::ERROR,
        }
    }

    pub(super) fn concat_dags(&mut self, a: Value, b: Value) -> Option<Value> {
        let (mut a, b) = (self.open_dag(a)?, self.open_dag(b)?);
        let operators = [a.items[0], b.items[0]];
        if !operators.iter().all(|&it| matches!(self.store.kind(it), Kind::Def(_) | Kind::Unset)) {
            return None;
        }
        if operators[0] != operators[1] && !operators.contains(&Value::UNSET) {
            let [a, b] = operators.map(|operator| self.show(operator));
            return Some(
                self.fail(format!("`!con` joins dags with different operators, `{a}` and `{b}`")),
            );
        }
        for (own, other) in [(&mut a.items, &b.items), (&mut a.names, &b.names)] {
            own[0] = if own[0] == Value::UNSET { other[0] } else { own[0] };
            own.extend_from_slice(&other[1..]);
        }
        Some(self.close_dag(&a))
    }

    /// `!dag(operator, arguments, names)`
    pub(super) fn make_dag(
        &mut self,
        operator: Value,
        arguments: Value,
        names: Value,
    ) -> Option<Value> {
        let store = &self.store;
        let length = store.as_list(arguments).or(store.as_list(names))?.len();
        let column = |first: Value, list: Value| {
            let mut column: SmallVec<[Value; 16]> = smallvec::smallvec![first];
            match list {
                Value::UNSET => column.resize(length + 1, Value::UNSET),
                _ => column.extend_from_slice(store.items(store.as_list(list)?)),
            }
            (column.len() == length + 1).then_some(column)
        };
        let dag = Dag { items: column(operator, arguments)?, names: column(Value::UNSET, names)? };
        let is_name = |&name: &Value| name == Value::UNSET || store.as_str(name).is_some();
        dag.names.iter().all(is_name).then(|| self.close_dag(&dag))
    }

    pub(super) fn get_dag_operator(&mut self, op: Op, dag: Value, ty: Type) -> Option<Value> {
        let dag = self.open_dag(dag)?;
        let operator = dag.items[0];
        if op == Op::GetDagOpName {
            return Some(dag.names[0]);
        }
        if self.is_a(self.store.ty(operator), ty) {
            return Some(operator);
        }
        let (expected, found) = (self.show_type(ty), self.describe(operator));
        Some(self.fail(format!("`!getdagop` expects `{expected}`, and the operator is {found}")))
    }

    pub(super) fn set_dag_operator(&mut self, op: Op, dag: Value, new: Value) -> Option<Value> {
        let mut dag = self.open_dag(dag)?;
        match (op, self.store.kind(new)) {
            (Op::SetDagOp, Kind::Def(_)) => (dag.items[0], dag.names[0]) = (new, Value::UNSET),
            (Op::SetDagOpName, Kind::String(..)) => dag.names[0] = new,
            _ => return None,
        }
        Some(self.close_dag(&dag))
    }

    /// Where the argument with this index or name stands. An error has been reported.
    fn dag_position(&mut self, op: Op, dag: &Dag, key: Value) -> Option<Result<usize, Value>> {
        let count = dag.items.len() - 1;
        let (position, problem) = match self.store.kind(key) {
            Kind::Int(index) => (
                usize::try_from(index.get()).ok().filter(|&index| index < count),
                format!("at index {}: it has {count}", index.get()),
            ),
            Kind::String(name, _) if op != Op::GetDagName => (
                dag.names[1..].iter().position(|&it| self.store.as_str(it) == Some(name)),
                format!("named `{}`", self.store.text(name)),
            ),
            _ => return None,
        };
        let name = op.name();
        let missing = || self.fail(format!("`!{name}` finds no argument in the dag {problem}"));
        Some(position.map(|position| position + 1).ok_or_else(missing))
    }

    pub(super) fn get_dag_argument(
        &mut self,
        op: Op,
        dag: Value,
        key: Value,
        ty: Type,
    ) -> Option<Value> {
        let dag = self.open_dag(dag)?;
        Some(match self.dag_position(op, &dag, key)? {
            Err(error) => error,
            Ok(position) if op == Op::GetDagName => dag.names[position],
            Ok(position) if self.is_convertible(self.store.ty(dag.items[position]), ty) => {
                dag.items[position]
            }
            Ok(_) => Value::UNSET,
        })
    }

    pub(super) fn set_dag_argument(
        &mut self,
        op: Op,
        dag: Value,
        key: Value,
        new: Value,
    ) -> Option<Value> {
        let mut dag = self.open_dag(dag)?;
        match self.dag_position(op, &dag, key)? {
            Err(error) => return Some(error),
            Ok(position) if op == Op::SetDagArg => dag.items[position] = new,
            Ok(position) => {
                dag.names[position] = self.store.as_str(new).map_or(Value::UNSET, |_| new)
            }
        }
        Some(self.close_dag(&dag))
    }

    /// Maps the operator and the leaves.
    pub(super) fn map_dag(
        &mut self,
        dag: Value,
        map: &mut dyn FnMut(&mut Self, Value) -> Value,
    ) -> Value {
        let Kind::Dag(span, names) = self.store.kind(dag) else { return map(self, dag) };
        let push = |machine: &mut Self| {
            for index in 0..span.len() {
                let item = machine.store.item(span, index);
                let item = match index {
                    0 => map(machine, item),
                    _ => machine.nested(|machine| machine.map_dag(item, map)),
                };
                machine.stack.push(item);
            }
        };
        self.build(push, |store, items| {
            store.make_with(Kind::Dag(Span::default(), names), items, Type::DAG)
        })
    }
}
