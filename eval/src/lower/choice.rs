//! The operators that choose between arms.

use tablegen_syntax::{Node, SyntaxKind, ast};

use crate::Code;
use crate::machine::Machine;
use crate::op::Op;
use crate::store::{Type, Value};

impl Machine<'_> {
    /// The type that the arms of a choice share. `?` takes that of the others.
    pub(super) fn type_of_arms(&mut self, values: &[Value], nodes: &[Node], whole: Node) -> Type {
        let mut shared = None;
        for (&value, &node) in values.iter().zip(nodes).filter(|(value, _)| **value != Value::UNSET)
        {
            let ty = self.store.ty(value);
            let so_far = shared.unwrap_or(ty);
            shared = Some(self.common_type(so_far, ty).unwrap_or_else(|| {
                let expected = format!("`{}` like the arm before it", self.show_type(so_far));
                self.mismatch(self.site(node), &expected, value);
                Type::ERROR
            }));
        }
        shared.unwrap_or_else(|| {
            self.error(
                Code::TypeMismatch,
                self.site(whole),
                "every arm is `?`, so this has no type".into(),
            );
            Type::ERROR
        })
    }

    /// `!cond`, or `!switch`, which is a `!cond` of comparisons with its key.
    pub(super) fn choice(
        &mut self,
        op: Op,
        node: Node,
        operands: &[Node],
        expected: Option<Type>,
    ) -> Value {
        let key = (op == Op::Switch).then(|| {
            let key = self.value(operands[0], None);
            self.first_of_its_kind(Op::Eq, key, operands[0], 0)
        });
        let (mut arms, mut results, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &operand) in operands.iter().enumerate().skip(usize::from(key.is_some())) {
            let is_default = key.is_some() && index + 1 == operands.len();
            if is_default == (operand.kind() == SyntaxKind::Arm) {
                let wanted =
                    if is_default { "a default value alone" } else { "`condition : value`" };
                return self.error(Code::Syntax, self.site(operand), format!("expected {wanted}"));
            }
            let (test, result) = match is_default {
                true => (self.store.int(1), operand),
                false => {
                    let ast::Pair(test, result) = ast::Pair::new(operand);
                    (self.arm_test(key, test), result)
                }
            };
            results.push(self.value(result, expected));
            arms.extend([test, results[results.len() - 1]]);
            nodes.push(result);
        }
        match self.type_of_arms(&results, &nodes, node) {
            Type::ERROR => Value::ERROR,
            ty => self.fold_at(node, |machine| machine.cond(&arms, ty)),
        }
    }

    fn arm_test(&mut self, key: Option<Value>, node: Node) -> Value {
        let test = self.value(node, None);
        let Some(key) = key else { return test };
        if self.common_type(self.store.ty(key), self.store.ty(test)).is_none() {
            let expected = format!("`{}` like the key", self.show_type(self.store.ty(key)));
            return self.mismatch(self.site(node), &expected, test);
        }
        self.binary(Op::Eq, key, test, Type::BIT)
    }
}
