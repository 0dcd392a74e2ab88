//! `foreach` and `if`. Their statements are evaluated once, and the entries expanded afterwards.

use tablegen_syntax::{Node, SyntaxKind, ast};

use crate::fold::Stage;
use crate::machine::Machine;
use crate::op::Op;
use crate::scope::Local;
use crate::store::{Site, Type, Value};

use crate::template::{Entry, Loop};

impl Machine<'_> {
    pub(super) fn foreach(&mut self, node: Node) {
        let declaration = ast::Declaration::new(node);
        let list = match (declaration.ranges, declaration.value) {
            _ if node.child(SyntaxKind::Skipped).is_some() => self.skim(declaration.value),
            (Some(ranges), _) => self.ranges(ranges).map_or(Value::ERROR, |numbers| {
                let numbers: Vec<Value> =
                    numbers.into_iter().map(|number| self.store.int(number)).collect();
                self.store.list(&numbers, Type::INT)
            }),
            (None, Some(node)) => self.loop_list(node),
            (None, None) => Value::ERROR,
        };
        let element = self.store.element_type(self.store.ty(list)).unwrap_or(Type::ERROR);
        let variable = declaration.name.map(|node| {
            let name = self.name(node);
            self.declare_iterator(name, element, self.site(node))
        });
        if let Some(block) = declaration.block {
            let site = declaration.value.map_or(self.first_token(node), |value| self.site(value));
            self.add_loop(variable, list, block, site);
        }
    }

    /// A list, or one number.
    fn loop_list(&mut self, node: Node) -> Value {
        match self.value(node, None) {
            list if self.store.element_type(self.store.ty(list)).is_some() => list,
            number if self.store.as_int(number).is_some() => {
                self.constant_range(number, number, node)
            }
            other => self.mismatch(self.site(node), "a list or a range of constants", other),
        }
    }

    pub(super) fn if_then_else(&mut self, node: Node) {
        let Some(test_node) = node.children().next() else { return };
        let test = match node.child(SyntaxKind::Skipped) {
            Some(_) => self.skim(Some(test_node)),
            None => self.value(test_node, None),
        };
        let (once, never) =
            (self.store.list(&[Value::TRUE], Type::BIT), self.store.list(&[], Type::BIT));
        let blocks = node.children().filter(|child| child.kind() == SyntaxKind::Block);
        for (block, [then, otherwise]) in blocks.zip([[once, never], [never, once]]) {
            let list =
                self.ternary(Op::If, [test, then, otherwise], self.store.ty(once), Stage::Outside);
            self.add_loop(None, list, block, self.site(test_node));
        }
    }

    fn add_loop(&mut self, variable: Option<Local>, list: Value, block: Node, site: Site) {
        self.scope.loops += 1;
        self.scope.entries.push(Vec::new());
        self.nested(|machine| machine.in_block(variable, |machine| machine.statements(block)));
        self.scope.loops -= 1;
        let entries = self.scope.entries.pop().unwrap_or_default();
        self.add_entry(Entry::Loop(Loop {
            variable: variable.map(|it| it.name),
            list,
            entries,
            site,
        }));
    }
}
