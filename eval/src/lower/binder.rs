//! The operators that bind variables: `!foreach`, `!filter`, `!sort` and `!foldl`.

use tablegen_syntax::{Node, SyntaxKind};

use crate::Code;
use crate::machine::Machine;
use crate::op::Op;

use crate::store::{Type, Value};

impl Machine<'_> {
    /// Brings a variable into scope, and returns its name as a string.
    fn bind(&mut self, node: Node, ty: Type) -> Value {
        let site = self.site(node);
        if node.kind() != SyntaxKind::NameRef {
            return self.error(Code::Syntax, site, "expected the name of a variable".into());
        }
        let name = self.name(node);
        let is_taken =
            self.open_field(name).is_some() || self.scope.bound.iter().any(|it| it.name == name);

        let local = self.declare_iterator(name, ty, site);
        self.scope.bound.push(local);
        if is_taken {
            let message =
                format!("`{}` is already a field or an operator's variable", self.store.text(name));
            return self.error(Code::Duplicate, site, message);
        }
        self.store.string(name)
    }

    fn element_of(&mut self, list: Value, node: Node, expected: &str) -> Type {
        self.store.element_type(self.store.ty(list)).unwrap_or_else(|| {
            self.mismatch(self.site(node), expected, list);
            Type::ERROR
        })
    }

    pub(super) fn map(
        &mut self,
        op: Op,
        node: Node,
        operands: &[Node],
        expected: Option<Type>,
    ) -> Value {
        let sequence = self.value(operands[1], None);
        let is_dag = op == Op::Foreach && self.store.ty(sequence) == Type::DAG;
        let element = match op {
            _ if is_dag => Type::DAG,
            Op::Foreach => self.element_of(sequence, operands[1], "a list or a dag"),
            _ => self.element_of(sequence, operands[1], "a list"),
        };
        let wanted = expected.map(|ty| self.store.element_type(ty).unwrap_or(Type::ERROR));
        let is_misplaced = expected.filter(|&ty| match is_dag {
            _ if ty == Type::ERROR || element == Type::ERROR => false,
            true => ty != Type::DAG,
            false => wanted == Some(Type::ERROR),
        });
        let body_type = match op {
            Op::Foreach if !is_dag => wanted,
            Op::Filter => wanted.map(|_| Type::INT),
            _ => None,
        };
        let outer = self.scope.bound.len();
        let name = self.bind(operands[0], element);
        let body = match op == Op::Foreach && !is_dag {
            true => self.typed(operands[2], body_type),
            false => self.value(operands[2], body_type),
        };
        self.scope.bound.truncate(outer);
        let ty = match op {
            _ if is_dag => Type::DAG,
            _ if element == Type::ERROR => Type::ERROR,
            Op::Foreach => {
                let body = self.store.ty(body);
                self.store.list_type(body)
            }
            _ => self.store.ty(sequence),
        };
        if let Some(expected) = is_misplaced {
            return self.wrong_result(node, expected, ty);
        }
        self.fold_at(node, |m| m.ternary(op, [name, sequence, body], ty, m.scope.stage()))
    }

    pub(super) fn lower_foldl(&mut self, node: Node, operands: &[Node]) -> Value {
        let (start, list) = (self.typed(operands[0], None), self.value(operands[1], None));
        let (ty, element) = (self.store.ty(start), self.element_of(list, operands[1], "a list"));
        let outer = self.scope.bound.len();
        let (total, item) = (self.bind(operands[2], ty), self.bind(operands[3], element));
        let body = self.typed(operands[4], None);
        self.scope.bound.truncate(outer);
        let values = [start, list, total, item, body];
        if values.iter().any(|value| value.is_error()) || element == Type::ERROR {
            return Value::ERROR;
        }
        if self.store.ty(body) != ty {
            let expected = format!("`{}` like the start value", self.show_type(ty));
            return self.mismatch(self.site(operands[4]), &expected, body);
        }
        self.fold_at(node, |machine| machine.foldl(values, ty, machine.scope.stage()))
    }
}
