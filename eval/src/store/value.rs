//! Values: finished ones, and expressions that wait for a variable or a record.

use std::num::NonZeroU32;
use std::ops::Range;

use super::{Arena, Index, RecordId, Store, Str, Type, Vars};
use crate::id::Id;
use crate::op::Op;

/// An interned value. The id itself tells the two things that are asked most often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value(NonZeroU32);

const PENDING: u32 = 1 << 31;
const ERROR: u32 = 1 << 30;
const FIRST_INT: u32 = 5;
const SEEDED_INTS: Range<i64> = -1..256;

impl Value {
    pub(crate) const UNSET: Value = Value::new(1, 0);
    pub(crate) const FALSE: Value = Value::new(2, 0);
    pub(crate) const TRUE: Value = Value::new(3, 0);
    /// Stands in for a value whose error has been reported. It raises no further ones.
    pub(crate) const ERROR: Value = Value::new(4, ERROR);

    const fn new(index: u32, flags: u32) -> Value {
        Value(NonZeroU32::new(index | flags).unwrap())
    }

    #[inline]
    pub(crate) fn bit(bit: bool) -> Value {
        if bit { Value::TRUE } else { Value::FALSE }
    }

    /// Whether anything in it is still an expression. `?` is not.
    #[inline]
    pub(crate) fn is_pending(self) -> bool {
        self.0.get() & PENDING != 0
    }

    #[inline]
    pub(crate) fn is_error(self) -> bool {
        self.0.get() & ERROR != 0
    }

    #[inline]
    fn index(self) -> usize {
        (self.0.get() & !(PENDING | ERROR)) as usize
    }
}

/// A run of values in the store's pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len as usize
    }
}

/// An `i64` that asks for no more alignment than an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Int([u32; 2]);

impl Int {
    #[inline]
    pub(crate) fn get(self) -> i64 {
        i64::from(self.0[0]) | i64::from(self.0[1]) << 32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Unset,
    /// With what is known of its text, if it was pasted into a string. See `lost`.
    Error(Option<Str>),
    Bit(bool),
    Int(Int),
    /// The flag says that it is code.
    String(Str, bool),
    Def(RecordId),
    /// Least significant first.
    Bits(Span),
    List(Span),
    /// The operator and the arguments, and a list of their names, with `?` for none.
    Dag(Span, Value),
    Var(Str),
    /// The name of an anonymous def or defm, which becomes a string when its record is finished.
    Anonymous(RecordId),
    VarBit(Value, u32),
    Field(Value, Str),
    /// `Class<arguments>`. The type says which class. If some arguments are named, the list has
    /// the variable of each, or `?`.
    Instance(Span, Option<Value>),
    Unary(Op, Value),
    Binary(Op, Value, Value),
    /// The variable of an operator that binds one is the first operand, as a string.
    Ternary(Op, Value, Value, Value),
    /// `!isa`, `!exists` or `!instances`.
    Query(Op, Value, Type),
    /// Conditions and values in turn.
    Cond(Span),
    /// The five operands, with the variables as strings.
    Foldl(Span),
}

impl Kind {
    #[inline]
    fn span_mut(&mut self) -> Option<&mut Span> {
        match self {
            Kind::Bits(span)
            | Kind::List(span)
            | Kind::Dag(span, _)
            | Kind::Instance(span, _)
            | Kind::Cond(span)
            | Kind::Foldl(span) => Some(span),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) ty: Type,
    pub(crate) vars: Vars,
    /// The latest substitution that reached this value, and its result.
    pub(crate) memo: (u32, Value),
}

#[derive(Default)]
pub(super) struct Values {
    nodes: Arena<Node>,
    pool: Arena<Value>,
    index: Index<Value>,
    substitutions: u32,
}

impl Values {
    pub(super) fn size(&self) -> usize {
        // Running out of numbers for substitutions is one more reason to start afresh.
        let is_worn = self.substitutions > u32::MAX / 2;
        self.nodes.len() * (size_of::<Node>() + 12)
            + self.pool.len() * size_of::<Value>()
            + if is_worn { usize::MAX / 2 } else { 0 }
    }
}

impl Store {
    pub(super) fn seed_values(&mut self) {
        let unset =
            Node { kind: Kind::Unset, ty: Type::UNSET, vars: Vars::NONE, memo: (0, Value::UNSET) };
        self.values.nodes.extend_from_slice(&[unset; 2]);
        self.push(Kind::Bit(false), Type::BIT, Vars::NONE, 0);
        self.push(Kind::Bit(true), Type::BIT, Vars::NONE, 0);
        self.push(Kind::Error(None), Type::ERROR, Vars::NONE, ERROR);
        for int in SEEDED_INTS {
            self.push(int_kind(int), Type::INT, Vars::NONE, 0);
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, ty: Type, vars: Vars, flags: u32) -> Value {
        let value = Value::new(self.values.nodes.len() as u32, flags);
        self.values.nodes.push(Node { kind, ty, vars, memo: (0, value) });
        value
    }

    #[inline]
    pub(crate) fn node(&self, value: Value) -> &Node {
        &self.values.nodes[value.index()]
    }

    #[inline]
    pub(crate) fn kind(&self, value: Value) -> Kind {
        self.node(value).kind
    }

    #[inline]
    pub(crate) fn ty(&self, value: Value) -> Type {
        self.node(value).ty
    }

    #[inline]
    pub(crate) fn items(&self, span: Span) -> &[Value] {
        &self.values.pool[span.start as usize..][..span.len()]
    }

    #[inline]
    pub(crate) fn item(&self, span: Span, index: usize) -> Value {
        self.values.pool[span.start as usize + index]
    }

    #[inline]
    pub(crate) fn remember(&mut self, value: Value, substitution: u32, result: Value) {
        self.values.nodes[value.index()].memo = (substitution, result);
    }

    /// A number that no memo holds yet.
    #[inline]
    pub(crate) fn next_substitution(&mut self) -> u32 {
        self.values.substitutions += 1;
        self.values.substitutions
    }

    #[inline]
    pub(crate) fn int(&mut self, int: i64) -> Value {
        match SEEDED_INTS.contains(&int) {
            true => Value::new(FIRST_INT + (int - SEEDED_INTS.start) as u32, 0),
            false => self.make(int_kind(int), Type::INT),
        }
    }

    #[inline]
    pub(crate) fn string(&mut self, str: Str) -> Value {
        self.strings.entries[str.index()].value.unwrap_or_else(|| {
            let value = self.push(Kind::String(str, false), Type::STRING, Vars::NONE, 0);
            *self.strings.entries[str.index()].value.insert(value)
        })
    }

    pub(crate) fn string_of(&mut self, text: impl AsRef<[u8]>, is_code: bool) -> Value {
        let str = self.intern(text);
        if is_code { self.make(Kind::String(str, true), Type::STRING) } else { self.string(str) }
    }

    /// A variable. `vars` is its flag, unless its name has one already.
    pub(crate) fn var(&mut self, name: Str, ty: Type, vars: Vars) -> Value {
        if ty == Type::ERROR {
            return Value::ERROR;
        }
        let entry = &mut self.strings.entries[name.index()];
        if entry.vars == Vars::NONE {
            entry.vars = vars;
        }
        self.make(Kind::Var(name), ty)
    }

    #[inline]
    pub(crate) fn vars_named(&self, name: Str) -> Vars {
        self.strings.entries[name.index()].vars
    }

    /// The table of records keeps these unique.
    pub(super) fn make_def(&mut self, record: RecordId, ty: Type) -> Value {
        self.push(Kind::Def(record), ty, Vars::NONE, 0)
    }

    /// Interns a value that has no span. Nothing is folded.
    pub(crate) fn make(&mut self, kind: Kind, ty: Type) -> Value {
        let hash = self.hash((kind, ty));
        let is_match = |value| self.node(value).kind == kind && self.node(value).ty == ty;
        if let Some(value) = self.values.index.find(hash, is_match) {
            return value;
        }
        let vars = |value| self.node(value).vars;
        let (vars, flags) = match kind {
            Kind::Error(_) => (Vars::NONE, ERROR),
            Kind::Var(name) => (self.vars_named(name), PENDING),
            Kind::Anonymous(_) => (Vars::FIELD, PENDING),
            Kind::Unary(Op::Cast, a) if self.classes(ty).is_some() => {
                (vars(a) | Vars::LOOKUP, PENDING)
            }
            Kind::Query(Op::Exists | Op::Instances, a, _) => (vars(a) | Vars::LOOKUP, PENDING),
            Kind::VarBit(a, _) | Kind::Field(a, _) | Kind::Unary(_, a) | Kind::Query(_, a, _) => {
                (vars(a), PENDING)
            }
            Kind::Binary(op, a, b) if self.decides(op, a).is_some() => {
                (vars(b) | Vars::RESTLESS, PENDING)
            }
            Kind::Binary(_, a, b) => (vars(a) | vars(b), PENDING),
            Kind::Ternary(op, name, list, body) if op.binds() => {
                (vars(list) | self.vars_of_body(body, &[name]), PENDING)
            }
            Kind::Ternary(_, a, b, c) => (vars(a) | vars(b) | vars(c), PENDING),
            _ => (Vars::NONE, 0),
        };
        let value = self.push(kind, ty, vars, flags);
        self.values.index.insert(hash, value);
        value
    }

    /// Interns a value like `kind`, with `items` for its span. Any error in them is the result.
    pub(crate) fn make_with(&mut self, mut kind: Kind, items: &[Value], ty: Type) -> Value {
        let flags = items.iter().fold(0, |flags, item| flags | item.0.get()) & (PENDING | ERROR);
        if flags & ERROR != 0 || ty == Type::ERROR {
            return Value::ERROR;
        }
        let mut set_span = |span| {
            *kind.span_mut().expect("only kinds with a span have items") = span;
            kind
        };
        let shape = set_span(Span::default());
        let hash = self.hash_items((shape, ty), items);
        let is_match = |value| {
            let Node { kind: mut other, ty: other_ty, .. } = *self.node(value);
            let span = other.span_mut().map(std::mem::take).unwrap_or_default();
            other == shape && other_ty == ty && self.items(span) == items
        };
        if let Some(value) = self.values.index.find(hash, is_match) {
            return value;
        }
        let kind = set_span(Span { start: self.values.pool.len() as u32, len: items.len() as u32 });
        self.values.pool.extend_from_slice(items);
        let pending = || items.iter().copied().filter(|item| item.is_pending());
        let vars = |items: &[Value]| {
            let pending = items.iter().filter(|item| item.is_pending());
            pending.fold(Vars::NONE, |vars, &item| vars | self.node(item).vars)
        };
        let (vars, flags) = match kind {
            Kind::Bits(_) if pending().any(|bit| !self.is_own_bit(bit)) => {
                (vars(items) | Vars::RESTLESS, flags)
            }
            // LLVM counts a `!cond` that is stuck on `?` as resolved.
            Kind::Bits(_) | Kind::List(_) | Kind::Dag(..) | Kind::Cond(_) => (vars(items), flags),
            Kind::Foldl(_) => {
                (vars(&items[..2]) | self.vars_of_body(items[4], &items[2..4]), PENDING)
            }
            _ => (vars(items), PENDING),
        };
        let value = self.push(kind, ty, vars, flags);
        self.values.index.insert(hash, value);
        value
    }

    pub(super) fn hash_items(&self, head: impl std::hash::Hash, items: &[Value]) -> u32 {
        use std::hash::{BuildHasher, Hasher};
        let mut hasher = self.hasher.build_hasher();
        head.hash(&mut hasher);
        let (quads, rest) = items.as_chunks::<4>();
        for quad in quads {
            hasher
                .write_u128(quad.iter().fold(0, |all, item| all << 32 | u128::from(item.0.get())));
        }
        hasher.write_u128(rest.iter().fold(0, |all, item| all << 32 | u128::from(item.0.get())));
        hasher.finish() as u32
    }

    pub(crate) fn list(&mut self, items: &[Value], element: Type) -> Value {
        let ty = self.list_type(element);
        self.make_with(Kind::List(Span::default()), items, ty)
    }

    pub(crate) fn bits(&mut self, bits: &[Value]) -> Value {
        let ty = self.bits_type(bits.len());
        self.make_with(Kind::Bits(Span::default()), bits, ty)
    }

    /// The operator comes first among both `items` and `names`.
    pub(crate) fn dag(&mut self, items: &[Value], names: &[Value]) -> Value {
        let names = self.list(names, Type::STRING);
        self.make_with(Kind::Dag(Span::default(), names), items, Type::DAG)
    }

    /// The result of an `!and` or `!or` that its first operand decides.
    #[inline]
    pub(crate) fn decides(&self, op: Op, first: Value) -> Option<i64> {
        let decisive = match op {
            Op::And => 0,
            Op::Or => -1,
            _ => return None,
        };
        self.as_number(first).filter(|&first| first == decisive)
    }

    /// Whether an expression stands for its own bit 0 in a `bits` value.
    #[inline]
    pub(crate) fn is_own_bit(&self, value: Value) -> bool {
        let node = self.node(value);
        node.ty == Type::BIT && !matches!(node.kind, Kind::Cond(_) | Kind::Foldl(_))
    }

    #[inline]
    pub(crate) fn as_str(&self, value: Value) -> Option<Str> {
        match self.kind(value) {
            Kind::String(str, _) => Some(str),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn as_list(&self, value: Value) -> Option<Span> {
        match self.kind(value) {
            Kind::List(span) => Some(span),
            _ => None,
        }
    }

    /// The number that an `int` holds. Bits do not count.
    #[inline]
    pub(crate) fn as_int(&self, value: Value) -> Option<i64> {
        match self.kind(value) {
            Kind::Int(int) => Some(int.get()),
            _ => None,
        }
    }

    /// The number that an `int`, a `bit` or fully known `bits` hold.
    #[inline]
    pub(crate) fn as_number(&self, value: Value) -> Option<i64> {
        if value.is_pending() {
            return None;
        }
        match self.kind(value) {
            Kind::Int(int) => Some(int.get()),
            Kind::Bit(bit) => Some(bit.into()),
            Kind::Bits(span) => (0..).zip(self.items(span)).try_fold(0, |int, (index, &bit)| {
                let is_set =
                    matches!(bit, Value::TRUE | Value::FALSE).then_some(bit == Value::TRUE)?;
                Some(int | i64::from(is_set).wrapping_shl(index))
            }),
            _ => None,
        }
    }

    /// The values directly inside a value.
    pub(crate) fn operands(&self, value: Value) -> impl Iterator<Item = Value> {
        let mut kind = self.kind(value);
        let span = kind.span_mut().copied().unwrap_or_default();
        let inline = match kind {
            Kind::VarBit(a, _) | Kind::Field(a, _) | Kind::Unary(_, a) | Kind::Query(_, a, _) => {
                [Some(a), None, None]
            }
            Kind::Binary(_, a, b) => [Some(a), Some(b), None],
            Kind::Ternary(_, a, b, c) => [Some(a), Some(b), Some(c)],
            _ => [None; 3],
        };
        inline.into_iter().flatten().chain(self.items(span).iter().copied())
    }
}

fn int_kind(int: i64) -> Kind {
    Kind::Int(Int([int as u32, (int >> 32) as u32]))
}
