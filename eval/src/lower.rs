//! Turns the syntax of values into typed expressions, and folds what it can at once.
//!
//! `expected` is the type that the place asks for, if it says. It gives `[]` its type.

mod arguments;
mod binder;
mod choice;
mod operator;
mod suffix;
mod ty;

use smallvec::SmallVec;
use tablegen_syntax::{Node, SyntaxKind, ast, literal};

pub(crate) use arguments::Passing;

use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Frame, Subject};
use crate::store::{Kind, Type, Value};
use crate::{Code, limits};

/// In the name of a record and after `#`, a global name is plain text.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Value,
    Name,
}

impl Machine<'_> {
    pub(crate) fn value(&mut self, node: Node, expected: Option<Type>) -> Value {
        self.lower(node, expected, Mode::Value)
    }

    pub(crate) fn name_value(&mut self, node: Node) -> Value {
        self.lower(node, Some(Type::STRING), Mode::Name)
    }

    /// Resolves the names in a value that cannot be used, for navigation.
    pub(crate) fn skim<'n>(&mut self, nodes: impl IntoIterator<Item = Node<'n>>) -> Value {
        self.quietly(|machine| {
            nodes.into_iter().for_each(|node| _ = machine.value(node, Some(Type::ERROR)))
        });
        Value::ERROR
    }

    pub(crate) fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.quiet_if(true, work)
    }

    /// What has a syntax error raises no others: they would likely be the same mistake.
    #[inline]
    pub(crate) fn quiet_if<T>(&mut self, is_broken: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        self.quiet += u32::from(is_broken);
        let result = work(self);
        self.quiet -= u32::from(is_broken);
        result
    }

    /// Folds an expression, so that its errors are placed at `node`.
    #[inline]
    fn fold_at(&mut self, node: Node, fold: impl FnOnce(&mut Self) -> Value) -> Value {
        self.within(Frame::at(Subject::Expression, self.site(node)), fold)
    }

    fn lower(&mut self, node: Node, expected: Option<Type>, mode: Mode) -> Value {
        if node.is_broken() {
            // Its names still resolve, for navigation.
            self.quietly(|machine| machine.lower_whole(node, expected, mode));
            return Value::ERROR;
        }
        self.lower_whole(node, expected, mode)
    }

    fn lower_whole(&mut self, node: Node, expected: Option<Type>, mode: Mode) -> Value {
        match node.kind() {
            SyntaxKind::Literal => self.literal(node),
            SyntaxKind::NameRef => {
                let (name, site) = (self.name(node), self.site(node));
                match mode {
                    Mode::Value => self.variable(name, site),
                    Mode::Name => self.local(name, site).unwrap_or_else(|| self.store.string(name)),
                }
            }
            kind => self.nested(|machine| match kind {
                SyntaxKind::ClassRef => machine.noted(node, |machine| machine.instance(node)),
                SyntaxKind::BitsExpr => machine.bits(node),
                SyntaxKind::ListExpr => machine.list(node, expected),
                SyntaxKind::DagExpr => machine.dag(node),
                SyntaxKind::Operator => {
                    machine.noted(node, |machine| machine.operator(node, expected))
                }
                SyntaxKind::Paste => {
                    machine.noted(node, |machine| machine.paste(node, expected, mode))
                }
                SyntaxKind::Suffixed => {
                    machine.noted(node, |machine| machine.suffixed(node, expected, mode))
                }
                SyntaxKind::Arm => {
                    let message = "only `!cond` and `!switch` take `condition : value`".into();
                    machine.error(Code::Syntax, machine.site(node), message)
                }
                _ => Value::ERROR,
            }),
        }
    }

    #[inline]
    fn noted(&mut self, node: Node, lower: impl FnOnce(&mut Self) -> Value) -> Value {
        let value = lower(self);
        self.note_value(self.site(node), value)
    }

    /// A value that must have a type, which `?` lacks.
    fn typed(&mut self, node: Node, expected: Option<Type>) -> Value {
        match self.value(node, expected) {
            Value::UNSET => self.mismatch(self.site(node), "a value", Value::UNSET),
            value => value,
        }
    }

    fn literal(&mut self, node: Node) -> Value {
        let text = node.first_text();
        match node.first_kind() {
            SyntaxKind::Integer => {
                let int = literal::integer(text).unwrap_or_default();
                match text.strip_prefix("0b") {
                    Some(digits) => {
                        self.int_to_bits(int, digits.len() as u32).unwrap_or(Value::ERROR)
                    }
                    None => self.store.int(int),
                }
            }
            SyntaxKind::Quoted => self.write_string(false, |_, out| {
                node.tokens().for_each(|token| literal::push_string(node.token_text(token), out));
            }),
            SyntaxKind::CodeBlock => self.store.string_of(&text[2..text.len() - 2], true),
            SyntaxKind::TrueKw => self.store.int(1),
            SyntaxKind::FalseKw => self.store.int(0),
            _ => Value::UNSET,
        }
    }

    /// Most significant first. `bits` literals and variables count for all their bits.
    fn bits(&mut self, node: Node) -> Value {
        let mut bits = Vec::new();
        for child in node.children() {
            let value = self.value(child, None);
            match (self.store.kind(value), self.store.width(self.store.ty(value))) {
                (Kind::Bits(_) | Kind::Var(_), Some(width)) => {
                    bits.extend((0..width as u32).rev().map(|index| self.bit_of(value, index)));
                }
                _ => {
                    let bit = self.cast(value, Type::BIT);
                    bits.push(
                        bit.unwrap_or_else(|| self.mismatch(self.site(child), "a bit", value)),
                    );
                }
            }
            if bits.len() > limits::BITS {
                return self.fold_at(node, |machine| {
                    machine.exceeds(bits.len(), limits::BITS, "bits");
                    Value::ERROR
                });
            }
        }
        bits.reverse();
        self.store.bits(&bits)
    }

    /// The elements are not converted: the list has a type that they could all take.
    fn list(&mut self, node: Node, expected: Option<Type>) -> Value {
        let site = self.site(node);
        let wanted = expected.map(|ty| self.store.element_type(ty).unwrap_or(Type::ERROR));
        let mut element = None;
        let mut items: SmallVec<[Value; 16]> = SmallVec::new();
        for child in node.children() {
            if child.kind() == SyntaxKind::Type {
                let stated = self.ty(child);
                element = Some(
                    self.check_elements(element, stated, site).map_or(Type::ERROR, |_| stated),
                );
                continue;
            }
            let item = self.value(child, wanted);
            items.push(item);
            let ty = self.store.ty(item);
            if item != Value::UNSET {
                let so_far = element.unwrap_or(ty);
                element = Some(self.common_type(so_far, ty).unwrap_or_else(|| {
                    let expected =
                        format!("`{}` like the elements before it", self.show_type(so_far));
                    self.mismatch(self.site(child), &expected, item);
                    Type::ERROR
                }));
            }
        }
        if let Some(ty) = expected.filter(|&ty| ty != Type::ERROR && wanted == Some(Type::ERROR)) {
            let message = format!("expected `{}`, found a list", self.show_type(ty));
            return self.error(Code::TypeMismatch, site, message);
        }
        match (element, wanted) {
            (None, None) => {
                let report = crate::report::Report::at(
                    Code::TypeMismatch,
                    site,
                    "this list has no type".into(),
                );
                self.report(report.help("give the type of its elements, as in `[]<int>`"))
            }
            (Some(_), Some(wanted)) if self.check_elements(element, wanted, site).is_none() => {
                Value::ERROR
            }
            (Some(element), _) | (None, Some(element)) => self.store.list(&items, element),
        }
    }

    fn check_elements(
        &mut self,
        found: Option<Type>,
        wanted: Type,
        site: crate::store::Site,
    ) -> Option<()> {
        let Some(found) = found.filter(|&found| !self.is_convertible(found, wanted)) else {
            return Some(());
        };
        let (wanted, found) = (self.show_type(wanted), self.show_type(found));
        self.error(
            Code::TypeMismatch,
            site,
            format!("expected `list<{wanted}>`, found `list<{found}>`"),
        );
        None
    }

    fn dag(&mut self, node: Node) -> Value {
        let mut names: SmallVec<[Value; 16]> = SmallVec::new();
        let base = self.stack.len();
        for argument in node.children().map(ast::DagArg::new) {
            let item = argument.value.map_or(Value::UNSET, |value| self.value(value, None));
            self.stack.push(item);
            names
                .push(argument.name.map_or(Value::UNSET, |name| self.store.string_of(name, false)));
        }
        let dag = self.store.dag(&self.stack[base..], &names);
        self.stack.truncate(base);
        dag
    }

    /// `a # b # c` groups to the right. After a list, `#` joins lists; after anything else, strings.
    fn paste(&mut self, node: Node, mut expected: Option<Type>, mut mode: Mode) -> Value {
        let mut operands: SmallVec<[(Value, bool); 8]> = SmallVec::new();
        for child in node.children() {
            let mut value = self.lower(child, expected, mode);
            if value == Value::UNSET && !operands.last().is_some_and(|&(_, is_list)| is_list) {
                value = self.mismatch(self.site(child), "a string or a list to paste", value);
            }
            let is_list = match value.is_error() {
                true => expected.is_some_and(|ty| self.store.element_type(ty).is_some()),
                false => self.store.element_type(self.store.ty(value)).is_some(),
            };
            (expected, mode) = if is_list { (expected, Mode::Value) } else { (None, Mode::Name) };
            let is_last = child.tokens().end == node.tokens().end;
            operands.push((if is_list || is_last { value } else { self.text_of(value) }, is_list));
        }
        let is_trailing = node.token_kind(node.tokens().end - 1) == SyntaxKind::Hash;
        if is_trailing && operands.last().is_some_and(|&(_, is_list)| !is_list) {
            operands.push((self.store.string_of("", false), false));
        }
        self.fold_at(node, |machine| {
            let Some(mut right) = machine.join_known(&mut operands) else { return Value::ERROR };
            while let Some((left, is_list)) = operands.pop() {
                right = match is_list {
                    true => machine.binary(Op::ListConcat, left, right, machine.store.ty(left)),
                    false => {
                        let right = machine.text_of(right);
                        machine.concat_strings(left, right)
                    }
                };
            }
            right
        })
    }

    /// Takes the last operand of a paste, and the known strings before it if it is one too. Joining
    /// them in pairs would store each partial result.
    fn join_known(&mut self, operands: &mut SmallVec<[(Value, bool); 8]>) -> Option<Value> {
        let is_known = |&(value, _): &(Value, bool)| self.store.as_str(value).is_some();
        let count = operands.iter().rev().take_while(|operand| is_known(operand)).count();
        if count < 3 {
            return operands.pop().map(|(value, _)| value);
        }
        let known: Vec<Value> =
            operands.drain(operands.len() - count..).map(|(value, _)| value).collect();
        let is_code =
            known.iter().any(|&value| matches!(self.store.kind(value), Kind::String(_, true)));
        Some(self.write_string(is_code, |store, text| {
            for part in known.iter().filter_map(|&value| store.as_str(value)) {
                if text.len() <= limits::STRING {
                    text.extend_from_slice(store.bytes(part));
                }
            }
        }))
    }

    fn text_of(&mut self, value: Value) -> Value {
        match self.store.ty(value) {
            Type::STRING | Type::ERROR => value,
            _ => self.unary(Op::Cast, value, Type::STRING, self.scope.stage()),
        }
    }
}
