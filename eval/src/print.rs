//! Types, values and records as `llvm-tblgen` prints them.

use crate::limits::with_stack;
use crate::op::Op;
use crate::store::{
    Identity, Kind, Layout, Parents, RecordId, Slot, Span, Store, Str, Type, TypeKind, Value,
};
use crate::template::Param;
use crate::world::World;

pub(crate) struct Printer<'a> {
    store: &'a Store,
    world: &'a World,
    out: &'a mut Vec<u8>,
    /// Values are cut short once the output is this long.
    limit: usize,
    depth: u32,
    /// If present, gathers the records whose numbers the output depends on.
    pub(crate) numbered: Option<Vec<RecordId>>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(store: &'a Store, world: &'a World, out: &'a mut Vec<u8>) -> Printer<'a> {
        Printer { store, world, out, limit: usize::MAX, depth: 0, numbered: None }
    }

    pub(crate) fn with_limit(self, limit: usize) -> Printer<'a> {
        Printer { limit, ..self }
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(crate) fn str(&mut self, str: Str) {
        self.out.extend_from_slice(self.store.bytes(str));
    }

    fn number(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if self.out.len() >= self.limit {
                return;
            }
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    pub(crate) fn record_name(&mut self, record: RecordId) {
        if let Identity::Named(name) = self.store.identity(record) {
            return self.str(name);
        }
        self.numbered.iter_mut().for_each(|numbered| numbered.push(record));
        self.text("anonymous_");
        self.number(self.world.records[record].number);
    }

    /// All of a record after its name.
    pub(crate) fn record(
        &mut self,
        params: &[Param],
        parents: Parents,
        layout: Layout,
        values: &[Value],
    ) {
        if !params.is_empty() {
            self.text("<");
            self.separated(params, |p, param| {
                p.field(
                    Slot { name: param.variable, ty: param.ty, is_encoding: false },
                    param.default,
                );
            });
            self.text(">");
        }
        self.text(" {");
        let superclasses = self.world.superclasses(self.store.parent_list(parents));
        if !superclasses.is_empty() {
            self.text("\t//");
        }
        for class in superclasses {
            self.text(" ");
            self.str(self.store.class_name(class));
        }
        self.text("\n");
        for is_encoding in [true, false] {
            for (&slot, &value) in self.store.slots(layout).iter().zip(values) {
                if slot.is_encoding == is_encoding {
                    self.text("  ");
                    self.field(slot, value);
                    self.text(";\n");
                }
            }
        }
        self.text("}\n");
    }

    pub(crate) fn field(&mut self, slot: Slot, value: Value) {
        if slot.is_encoding {
            self.text("field ");
        }
        match slot.ty == Type::STRING && matches!(self.store.kind(value), Kind::String(_, true)) {
            true => self.text("code"),
            false => self.ty(slot.ty),
        }
        self.text(" ");
        self.str(slot.name);
        self.text(" = ");
        self.value(value);
    }

    pub(crate) fn ty(&mut self, ty: Type) {
        match self.store.type_kind(ty) {
            TypeKind::Error => self.text("<error>"),
            TypeKind::Unset => self.text("?"),
            TypeKind::Bit => self.text("bit"),
            TypeKind::Int => self.text("int"),
            TypeKind::String => self.text("string"),
            TypeKind::Dag => self.text("dag"),
            TypeKind::Bits(width) => {
                self.text("bits<");
                self.number(*width);
                self.text(">");
            }
            TypeKind::List(element) => {
                self.text("list");
                with_stack(|| self.type_argument(*element));
            }
            TypeKind::Record(classes) => {
                let (open, close) = if classes.len() == 1 { ("", "") } else { ("{", "}") };
                self.text(open);
                self.separated(classes, |p, &class| p.str(p.store.class_name(class)));
                self.text(close);
            }
        }
    }

    fn type_argument(&mut self, ty: Type) {
        self.text("<");
        self.ty(ty);
        self.text(">");
    }

    #[inline]
    pub(crate) fn value(&mut self, value: Value) {
        match value {
            Value::UNSET => self.out.push(b'?'),
            Value::FALSE => self.out.push(b'0'),
            Value::TRUE => self.out.push(b'1'),
            _ if self.out.len() >= self.limit => {}
            _ => {
                self.depth += 1;
                match self.depth % 64 {
                    0 => with_stack(|| self.compound(value)),
                    _ => self.compound(value),
                }
                self.depth -= 1;
            }
        }
    }

    fn compound(&mut self, value: Value) {
        let store = self.store;
        match store.kind(value) {
            Kind::Unset | Kind::Bit(_) => self.value(value),
            Kind::Error(_) => self.text("<error>"),
            Kind::Int(int) => self.number(int.get()),
            Kind::String(str, is_code) => {
                self.text(if is_code { "[{" } else { "\"" });
                self.str(str);
                self.text(if is_code { "}]" } else { "\"" });
            }
            Kind::Def(record) | Kind::Anonymous(record) => self.record_name(record),
            Kind::Bits(span) => {
                self.text("{ ");
                self.separated(store.items(span).iter().rev(), |p, &bit| p.value(bit));
                self.text(" }");
            }
            Kind::List(span) => {
                self.text("[");
                self.separated(store.items(span), |p, &item| p.value(item));
                self.text("]");
            }
            Kind::Dag(span, names) => self.dag(span, names),
            Kind::Var(name) => self.str(name),
            Kind::VarBit(bits, index) => {
                self.value(bits);
                self.text("{");
                self.number(index);
                self.text("}");
            }
            Kind::Field(record, name) => {
                self.value(record);
                self.text(".");
                self.str(name);
            }
            Kind::Instance(span, names) => self.instance(store.ty(value), span, names),
            Kind::Binary(Op::Element | Op::Slice, list, index) => {
                self.value(list);
                self.text("[");
                self.value(index);
                self.text("]");
            }
            Kind::Binary(Op::Through, first, last) => {
                self.value(first);
                self.text("...");
                self.value(last);
            }
            Kind::Unary(op @ Op::Cast, _) | Kind::Binary(op @ Op::GetDagArg, ..) => {
                self.operator(op, Some(store.ty(value)), value, 0..0);
            }
            Kind::Query(op, _, ty) => self.operator(op, Some(ty), value, 0..0),
            Kind::Unary(op, _) | Kind::Binary(op, ..) | Kind::Ternary(op, ..) => {
                self.operator(op, None, value, 0..usize::from(op.binds()));
            }
            Kind::Foldl(_) => self.operator(Op::Foldl, None, value, 2..4),
            Kind::Cond(span) => {
                self.text("!cond(");
                self.separated(store.items(span).chunks(2), |p, arm| {
                    p.value(arm[0]);
                    p.text(": ");
                    p.value(arm[1]);
                });
                self.text(")");
            }
        }
    }

    /// `variables` says which operands are the names that the operator binds.
    fn operator(
        &mut self,
        op: Op,
        ty: Option<Type>,
        value: Value,
        variables: std::ops::Range<usize>,
    ) {
        self.text("!");
        self.text(op.name());
        if let Some(ty) = ty {
            self.type_argument(ty);
        }
        self.text("(");
        self.separated(self.store.operands(value).enumerate(), |p, (index, operand)| {
            match p.store.as_str(operand).filter(|_| variables.contains(&index)) {
                Some(name) => p.str(name),
                None => p.value(operand),
            }
        });
        self.text(")");
    }

    fn dag(&mut self, span: Span, names: Value) {
        let store = self.store;
        let mut items = store.items(span).iter().zip(store.operands(names));
        let print = |p: &mut Self, (&item, name): (&Value, Value)| {
            p.value(item);
            if let Some(name) = store.as_str(name) {
                p.text(":$");
                p.str(name);
            }
        };
        self.text("(");
        self.separated(items.next(), print);
        if span.len() > 1 {
            self.text(" ");
        }
        self.separated(items, print);
        self.text(")");
    }

    fn instance(&mut self, class: Type, span: Span, names: Option<Value>) {
        let store = self.store;
        self.ty(class);
        self.text("<");
        let mut names = names.into_iter().flat_map(|names| store.operands(names));
        self.separated(store.items(span).iter().enumerate(), |p, (index, &argument)| {
            match names.next().filter(|&name| name != Value::UNSET) {
                Some(name) => p.value(name),
                None => p.number(index),
            }
            p.text(": ");
            p.value(argument);
        });
        self.text(">");
    }
}
