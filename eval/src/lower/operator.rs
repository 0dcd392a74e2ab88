//! The typing rules of the operators.

use std::ops::RangeInclusive;

use smallvec::SmallVec;
use tablegen_syntax::{Node, SyntaxKind, ast};

use crate::Code;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Namespace, Report};
use crate::store::{Type, Value};
use crate::symbol::Target;

type Values = SmallVec<[Value; 8]>;

fn arity(op: Op) -> RangeInclusive<usize> {
    use Op::*;
    match op {
        Instances => 0..=1,
        Cast | Empty | Exists | GetDagOp | GetDagOpName | Head | Initialized | IsA
        | ListFlatten | LogTwo | Not | Repr | Size | Tail | ToLower | ToUpper => 1..=1,
        Range => 1..=3,
        Cond => 1..=usize::MAX,
        Add | And | Con | ListConcat | Mul | Or | StrConcat | Xor => 2..=usize::MAX,
        Find | Substr => 2..=3,
        Dag | Filter | Foreach | If | SetDagArg | SetDagName | Sort | Subst => 3..=3,
        Switch => 3..=usize::MAX,
        Foldl => 5..=5,
        _ => 2..=2,
    }
}

impl Machine<'_> {
    pub(super) fn operator(&mut self, node: Node, expected: Option<Type>) -> Value {
        use Op::*;
        let operator = ast::Operator::new(node);
        let operands: SmallVec<[Node; 8]> = operator.operands.clone().collect();
        let checked = self.find_operator(node, operator.name).and_then(|op| {
            let stated = self.type_argument(op, node, operator.ty)?;
            self.has_arity(op, node, operands.len()).then_some((op, stated))
        });
        let Some((op, stated)) = checked else {
            let values = operands.iter().flat_map(|&it| match it.kind() {
                SyntaxKind::Arm => it.children().collect(),
                _ => vec![it],
            });
            return self.skim(values);
        };
        match op {
            Foreach | Filter | Sort => self.map(op, node, &operands, expected),
            Foldl => self.lower_foldl(node, &operands),
            Cond | Switch => self.choice(op, node, &operands, expected),
            IsA | Exists | Instances => {
                self.lower_query(op, node, operands.first().copied(), stated)
            }
            Dag | If | SetDagArg | SetDagName | Subst => {
                self.lower_ternary(op, node, &operands, expected)
            }
            Find | Range | Substr => self.with_defaults(op, node, &operands, expected),
            _ if operands.len() == 1 => self.lower_unary(op, node, operands[0], stated),
            _ => self.lower_binary(op, node, &operands, stated, expected),
        }
    }

    fn find_operator(&mut self, node: Node, name: &str) -> Option<Op> {
        let site = self.first_token(node);
        if let Some(op) = Op::from_name(name) {
            if let Some(since) = op.since() {
                self.require_release(since, &format!("`!{name}`"), site);
            }
            return Some(op);
        }
        if let "getop" | "setop" = name {
            let op = if name == "getop" { Op::GetDagOp } else { Op::SetDagOp };
            self.allow_until(21, &format!("`!{name}`"), &format!("write `!{}`", op.name()), site);
            return Some(op);
        }
        let nearby = Op::NAMES.iter().map(|name| self.store.intern(format!("!{name}"))).collect();
        let report = Report::at(Code::UnknownName, site, format!("there is no operator `!{name}`"));
        let name = self.store.intern(node.first_text());
        self.report(report.unknown(name, Namespace::Nearby, nearby));
        None
    }

    /// The type in angle brackets, or that of any record where there is rightly none.
    fn type_argument(&mut self, op: Op, node: Node, ty: Option<Node>) -> Option<Type> {
        let needs_type =
            matches!(op, Op::Cast | Op::Exists | Op::GetDagArg | Op::Instances | Op::IsA);
        let problem = match ty {
            None if needs_type => "needs a type in angle brackets",
            None => return Some(Type::ANY_RECORD),
            Some(_) if !needs_type && op != Op::GetDagOp => "takes no type in angle brackets",
            Some(ty) if ty.first_kind() == SyntaxKind::CodeKw => {
                "takes the type `string`, not `code`"
            }
            Some(ty) => return Some(self.ty(ty)),
        };
        self.error(Code::Syntax, self.first_token(node), format!("`!{}` {problem}", op.name()));
        None
    }

    fn has_arity(&mut self, op: Op, node: Node, count: usize) -> bool {
        let wanted = match arity(op).into_inner() {
            (least, most) if (least..=most).contains(&count) => return true,
            (1, 1) => "1 operand".into(),
            (least, most) if least == most => format!("{least} operands"),
            (least, usize::MAX) => format!("{least} or more operands"),
            (least, most) => format!("{least} to {most} operands"),
        };
        self.error(
            Code::Arguments,
            self.site(node),
            format!("`!{}` takes {wanted}, not {count}", op.name()),
        );
        false
    }

    pub(super) fn wrong_result(&mut self, node: Node, expected: Type, found: Type) -> Value {
        if found == Type::ERROR {
            return Value::ERROR;
        }
        let (expected, found) = (self.show_type(expected), self.show_type(found));
        let message = format!("expected `{expected}`, and `{}` gives `{found}`", node.first_text());
        self.error(Code::TypeMismatch, self.site(node), message)
    }

    /// The value if `is_right` accepts its type, and else an error.
    fn require(
        &mut self,
        value: Value,
        node: Node,
        what: &str,
        is_right: impl Fn(&Self, Type) -> bool,
    ) -> Value {
        if is_right(self, self.store.ty(value)) {
            value
        } else {
            self.mismatch(self.site(node), what, value)
        }
    }

    fn is_list(&self, ty: Type) -> bool {
        self.store.element_type(ty).is_some()
    }

    fn lower_unary(&mut self, op: Op, node: Node, operand: Node, stated: Type) -> Value {
        let mut a = self.value(operand, None);
        let ty = match op {
            Op::Cast | Op::GetDagOp => stated,
            Op::Repr | Op::ToLower | Op::ToUpper | Op::GetDagOpName => Type::STRING,
            Op::Size | Op::Empty => {
                let is_sized =
                    |m: &Self, ty| m.is_list(ty) || ty == Type::STRING || ty == Type::DAG;
                a = self.require(a, operand, "a string, a list or a dag", is_sized);
                Type::INT
            }
            Op::Head | Op::Tail | Op::ListFlatten => {
                a = self.require(a, operand, "a list", Self::is_list);
                let list = self.store.ty(a);
                let element = self.store.element_type(list).unwrap_or(Type::ERROR);
                let first = self.store.as_list(a).and_then(|span| self.store.items(span).first());
                match op {
                    _ if first.is_none() && self.store.as_list(a).is_some() => {
                        let message = format!("`!{}` of an empty list", op.name());
                        return self.error(Code::InvalidOperation, self.site(node), message);
                    }

                    _ if first == Some(&Value::UNSET) => {
                        return self.mismatch(
                            self.site(operand),
                            "a first element with a type",
                            Value::UNSET,
                        );
                    }
                    Op::ListFlatten if !self.is_list(element) => list,
                    Op::Tail => list,
                    _ => element,
                }
            }
            _ => Type::INT,
        };
        if op == Op::Cast {
            self.refer_to_record(operand, a, ty);
        }
        self.fold_at(node, |machine| machine.unary(op, a, ty, machine.scope.stage()))
    }

    /// The string in `!cast<Class>("name")` is a name too.
    fn refer_to_record(&mut self, operand: Node, value: Value, ty: Type) {
        if operand.kind() == SyntaxKind::Literal
            && self.store.classes(ty).is_some()
            && let Some(name) = self.store.as_str(value)
        {
            self.refer(self.site(operand), Target::Global(name));
        }
    }

    fn lower_query(&mut self, op: Op, node: Node, operand: Option<Node>, of: Type) -> Value {
        let mut a = match operand {
            Some(operand) => self.value(operand, None),
            None => self.store.string_of(".*", false),
        };
        if let Some(operand) = operand.filter(|_| op != Op::IsA) {
            a = self.require(a, operand, "a string", |_, ty| ty == Type::STRING);
            if op == Op::Exists {
                self.refer_to_record(operand, a, of);
            }
        }
        self.fold_at(node, |machine| machine.query(op, a, of, machine.scope.stage()))
    }

    /// Operators with more than two operands group to the right.
    fn lower_binary(
        &mut self,
        op: Op,
        node: Node,
        operands: &[Node],
        stated: Type,
        expected: Option<Type>,
    ) -> Value {
        use Op::*;
        let (result, mut wanted) = match op {
            Con | SetDagOp | SetDagOpName => (Some(Type::DAG), Some(Type::DAG)),
            GetDagArg => (Some(stated), Some(Type::DAG)),
            GetDagName => (Some(Type::STRING), Some(Type::DAG)),
            Match => (Some(Type::BIT), Some(Type::STRING)),
            StrConcat => (Some(Type::STRING), Some(Type::STRING)),
            Interleave => (Some(Type::STRING), None),
            Eq | Ne | Lt | Le | Gt | Ge => (Some(Type::BIT), None),
            ListConcat | ListRemove => (None, expected),
            ListSplat => (None, None),
            _ => (Some(Type::INT), Some(Type::INT)),
        };
        let is_arithmetic = result == Some(Type::INT) && wanted == Some(Type::INT);
        let mut values = Values::new();
        for &operand in operands {
            let mut value = self.typed(operand, wanted);
            let ty = self.store.ty(value);
            match wanted {
                None => value = self.first_of_its_kind(op, value, operand, values.len()),
                Some(so_far) => match self.common_type(so_far, ty) {
                    Some(common) => wanted = Some(if is_arithmetic { so_far } else { common }),
                    None => {
                        let what = format!("`{}`", self.show_type(so_far));
                        value = self.mismatch(self.site(operand), &what, value);
                    }
                },
            }
            wanted = match op {
                SetDagOp => Some(Type::ANY_RECORD),
                SetDagOpName => Some(Type::STRING),
                GetDagName => Some(Type::INT),
                GetDagArg | Interleave | ListSplat => None,
                _ => wanted.or(Some(self.store.ty(value))),
            };
            values.push(value);
        }
        let first = self.store.ty(values[0]);
        let ty = if op == ListSplat {
            self.store.list_type(first)
        } else {
            result.or(wanted).unwrap_or(first)
        };
        let is_checked = result.is_some() || op == ListSplat;
        if let Some(expected) =
            expected.filter(|&expected| is_checked && !self.is_convertible(ty, expected))
        {
            return self.wrong_result(node, expected, ty);
        }
        self.fold_at(node, |machine| {
            values
                .into_iter()
                .rev()
                .reduce(|b, a| machine.binary(op, a, b, ty))
                .unwrap_or(Value::ERROR)
        })
    }

    /// Checks an operand whose type no earlier one decides.
    pub(super) fn first_of_its_kind(
        &mut self,
        op: Op,
        value: Value,
        node: Node,
        index: usize,
    ) -> Value {
        let is_ordered = |m: &Self, ty| m.is_convertible(ty, Type::INT) || ty == Type::STRING;
        match (op, index) {
            (Op::ListConcat | Op::ListRemove, _) => {
                self.require(value, node, "a list", Self::is_list)
            }
            (Op::ListSplat, 1) => self.require(value, node, "an `int`", |_, ty| ty == Type::INT),
            (Op::Interleave, 0) => {
                self.require(value, node, "a list of strings or numbers", |m, ty| {
                    ty == Type::STRING_LIST || m.is_convertible(ty, Type::INT_LIST)
                })
            }
            (Op::Interleave, _) => {
                self.require(value, node, "a string", |_, ty| ty == Type::STRING)
            }
            (Op::Eq | Op::Ne, _) => {
                self.require(value, node, "a number, a string or a record", |m, ty| {
                    is_ordered(m, ty) || m.store.classes(ty).is_some()
                })
            }
            (Op::Lt | Op::Le | Op::Gt | Op::Ge, _) => {
                self.require(value, node, "a number or a string", is_ordered)
            }
            _ => value,
        }
    }

    fn lower_ternary(
        &mut self,
        op: Op,
        node: Node,
        operands: &[Node],
        expected: Option<Type>,
    ) -> Value {
        let passed_on = expected.filter(|_| matches!(op, Op::If | Op::Subst));
        let a = self.value(operands[0], None);
        let [mut b, mut c] = [1, 2].map(|index| self.value(operands[index], passed_on));
        let ty = match op {
            Op::If => self.type_of_arms(&[b, c], &operands[1..], node),
            Op::Subst => {
                c = self.require(c, operands[2], "a value", |_, ty| ty != Type::UNSET);
                self.store.ty(c)
            }
            Op::Dag => {
                let names_are_unset = c == Value::UNSET;
                b = self.require(b, operands[1], "a list", |m, ty| {
                    m.is_list(ty) || ty == Type::UNSET && !names_are_unset
                });
                c = self.require(c, operands[2], "a list of strings", |_, ty| {
                    matches!(ty, Type::STRING_LIST | Type::UNSET)
                });
                Type::DAG
            }
            _ => {
                b = self.require(b, operands[1], "an index or a name", |_, ty| {
                    matches!(ty, Type::INT | Type::STRING)
                });
                if op == Op::SetDagName {
                    c = self.require(c, operands[2], "a string", |_, ty| {
                        matches!(ty, Type::STRING | Type::UNSET)
                    });
                }
                Type::DAG
            }
        };
        if ty == Type::ERROR {
            return Value::ERROR;
        }
        self.fold_at(node, |machine| machine.ternary(op, [a, b, c], ty, machine.scope.stage()))
    }

    /// `!find`, `!substr` and `!range`, which have optional operands.
    fn with_defaults(
        &mut self,
        op: Op,
        node: Node,
        operands: &[Node],
        expected: Option<Type>,
    ) -> Value {
        let (ty, strings, last) = match op {
            Op::Find => (Type::INT, 2, 0),
            Op::Substr => (Type::STRING, 1, i64::MAX),
            _ => (Type::INT_LIST, 0, 1),
        };
        let mut values = Values::new();
        for (index, &operand) in operands.iter().enumerate() {
            let mut value = self.value(operand, None);
            if op == Op::Range && operands.len() == 1 && self.is_list(self.store.ty(value)) {
                value = self.unary(Op::Size, value, Type::INT, self.scope.stage());
            }
            let (wanted, what) =
                if index < strings { (Type::STRING, "a string") } else { (Type::INT, "an `int`") };
            values.push(self.require(value, operand, what, |_, ty| {
                ty == wanted || ty == Type::UNSET && strings > 0
            }));
        }
        if op == Op::Range && operands.len() == 3 {
            self.require_release(18, "a step in `!range`", self.site(operands[2]));
        }
        let values = match values[..] {
            [end] => [self.store.int(0), end, self.store.int(last)],
            [a, b] => [a, b, self.store.int(last)],
            _ => [values[0], values[1], values[2]],
        };
        if let Some(expected) =
            expected.filter(|&it| op != Op::Range && !self.is_convertible(ty, it))
        {
            return self.wrong_result(node, expected, ty);
        }
        self.fold_at(node, |machine| machine.ternary(op, values, ty, machine.scope.stage()))
    }
}
