//! Types, as far as they rank suggestions. Unlike the evaluator's, they can be made from text that
//! it has not seen.

use tablegen_eval::{Record, Records, TypeRef, TypeShape};
use tablegen_syntax::{Node, SyntaxKind};

#[derive(Clone, Default)]
pub(super) enum Ty<'a> {
    #[default]
    Unknown,
    /// `bit`, `bits` or `int`.
    Number,
    String,
    Dag,
    List(Box<Ty<'a>>),
    /// A record of all these classes.
    Record(Vec<Record<'a>>),
}

impl<'a> Ty<'a> {
    pub(super) fn of(ty: TypeRef<'a>) -> Ty<'a> {
        match ty.shape() {
            TypeShape::Bit | TypeShape::Bits(_) | TypeShape::Int => Ty::Number,
            TypeShape::String => Ty::String,
            TypeShape::Dag => Ty::Dag,
            TypeShape::List(element) => Ty::of(element).list(),
            TypeShape::Record(classes) => Ty::Record(classes),
            TypeShape::Unknown => Ty::Unknown,
        }
    }

    /// The type that a `Type` node spells.
    pub(super) fn written(records: &'a Records, node: Option<Node>) -> Ty<'a> {
        match node {
            Some(node) if node.first_kind() == SyntaxKind::ListKw => {
                Ty::written(records, node.child(SyntaxKind::Type)).list()
            }
            Some(node) => Ty::named(records, node.first_text()),
            None => Ty::Unknown,
        }
    }

    pub(super) fn named(records: &'a Records, name: &str) -> Ty<'a> {
        let alias = || records.type_aliases().find(|alias| alias.0 == name.as_bytes());
        match name {
            "bit" | "bits" | "int" => Ty::Number,
            "string" | "code" => Ty::String,
            "dag" => Ty::Dag,
            _ if name.starts_with("list<") => Ty::Unknown.list(),
            _ => match records.class(name) {
                Some(class) => Ty::Record(vec![class]),
                None => alias().map(|alias| Ty::of(alias.1)).unwrap_or_default(),
            },
        }
    }

    pub(super) fn list(self) -> Ty<'a> {
        Ty::List(Box::new(self))
    }

    pub(super) fn element(self) -> Ty<'a> {
        match self {
            Ty::List(element) => *element,
            _ => Ty::Unknown,
        }
    }

    pub(super) fn classes(&self) -> &[Record<'a>] {
        match self {
            Ty::Record(classes) => classes,
            _ => &[],
        }
    }

    /// Whether a value of the other type is known to fit where this one is expected.
    pub(super) fn accepts(&self, other: &Ty) -> bool {
        match (self, other) {
            (Ty::Number, Ty::Number) | (Ty::String, Ty::String) | (Ty::Dag, Ty::Dag) => true,
            (Ty::List(ours), Ty::List(theirs)) => {
                matches!(**ours, Ty::Unknown)
                    || matches!(**theirs, Ty::Unknown)
                    || ours.accepts(theirs)
            }
            (Ty::Record(ours), Ty::Record(theirs)) => {
                ours.iter().all(|&class| theirs.iter().any(|it| it.derives_from(class)))
            }
            _ => false,
        }
    }

    /// The same for a def or an instance of a class, without making its type.
    pub(super) fn accepts_record(&self, record: Record) -> bool {
        matches!(self, Ty::Record(classes) if classes.iter().all(|&it| record.derives_from(it)))
    }
}
