//! Reading types, and the template arguments of classes and multiclasses.

use crate::records::View;
use crate::store::{Type, TypeKind};
use crate::template;
use crate::{Location, Record, ValueRef};

/// A type.
#[derive(Clone, Copy)]
pub struct TypeRef<'a> {
    pub(crate) view: View<'a>,
    pub(crate) ty: Type,
}

/// What a type is.
pub enum TypeShape<'a> {
    /// `bit`
    Bit,
    /// `bits<N>`
    Bits(u32),
    /// `int`
    Int,
    /// `string` or `code`
    String,
    /// `dag`
    Dag,
    /// `list<T>`
    List(TypeRef<'a>),
    /// A record of all these classes.
    Record(Vec<Record<'a>>),
    /// That of `?`, or of an error.
    Unknown,
}

impl<'a> TypeRef<'a> {
    /// What it is.
    pub fn shape(&self) -> TypeShape<'a> {
        match self.view.store.type_kind(self.ty) {
            TypeKind::Bit => TypeShape::Bit,
            TypeKind::Bits(width) => TypeShape::Bits(*width),
            TypeKind::Int => TypeShape::Int,
            TypeKind::String => TypeShape::String,
            TypeKind::Dag => TypeShape::Dag,
            TypeKind::List(element) => TypeShape::List(TypeRef { ty: *element, ..*self }),
            TypeKind::Record(classes) => TypeShape::Record(self.view.classes(classes)),
            TypeKind::Error | TypeKind::Unset => TypeShape::Unknown,
        }
    }

    /// Whether a value of the other type may stand where this one is expected.
    pub fn accepts(&self, other: TypeRef) -> bool {
        other.ty == Type::UNSET || self.view.world.fits(self.view.store, other.ty, self.ty, true)
    }
}

impl std::fmt::Display for TypeRef<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut text = Vec::new();
        self.view.printer(&mut text).ty(self.ty);
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}

/// The name and the template arguments of a class or multiclass.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    pub(crate) view: View<'a>,
    pub(crate) signature: &'a template::Signature,
}

/// A template argument, as declared.
pub struct Param<'a> {
    /// Its name, without that of its class.
    pub name: &'a [u8],
    /// Its type.
    pub ty: TypeRef<'a>,
    /// Absent if it must be given.
    pub default: Option<ValueRef<'a>>,
    /// Its name in the text.
    pub location: Option<Location>,
}

impl<'a> Signature<'a> {
    /// The name of the class or multiclass.
    pub fn name(&self) -> &'a [u8] {
        self.view.store.bytes(self.signature.name)
    }

    /// That name in the text.
    pub fn location(&self) -> Option<Location> {
        self.view.world.locate(self.signature.site)
    }

    /// The template arguments, in order.
    pub fn params(&self) -> impl Iterator<Item = Param<'a>> + use<'a> {
        let view = self.view;
        self.signature.params.iter().map(move |param| Param {
            name: view.store.bytes(param.name),
            ty: TypeRef { view, ty: param.ty },
            default: (!param.is_required).then(|| view.value(param.default)),
            location: view.world.locate(param.site),
        })
    }
}
