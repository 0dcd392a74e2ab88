//! Types, and the identities of classes.

use foldhash::HashMap;

use super::{IndexSet, Store, Str};
use crate::id::{Id, ids};

ids! {
    Type;
    /// A class apart from its definition: its name and the parents that it was first declared
    /// with. So editing a class's body keeps every type, and editing its parents makes new ones.
    ClassId;
    /// The direct superclasses of a record, in the order written.
    Parents;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeKind {
    Error,
    Unset,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Type),
    /// A record of all these classes, which are sorted by name.
    Record(Box<[ClassId]>),
}

impl Type {
    /// Stands in after an error, and fits everywhere.
    pub(crate) const ERROR: Type = Type::new(0);
    /// What `?` has in place of a type.
    pub(crate) const UNSET: Type = Type::new(1);
    pub(crate) const BIT: Type = Type::new(2);
    pub(crate) const INT: Type = Type::new(3);
    pub(crate) const STRING: Type = Type::new(4);
    pub(crate) const DAG: Type = Type::new(5);
    pub(crate) const ANY_RECORD: Type = Type::new(6);
    pub(crate) const INT_LIST: Type = Type::new(7);
    pub(crate) const STRING_LIST: Type = Type::new(8);
    const FIRST_BITS: usize = 9;
}

/// The `bits` types up to this width have fixed ids.
const SEEDED_BITS: usize = 128;

impl ClassId {
    /// Stands for a parent that could not be found. Its heirs may have any field and any class.
    pub(crate) const UNKNOWN: ClassId = ClassId::new(0);
    /// Stands for the fields that a syntax error hides. Its heirs may have any field.
    pub(crate) const HIDDEN: ClassId = ClassId::new(1);

    pub(crate) fn is_real(self) -> bool {
        self > ClassId::HIDDEN
    }
}

impl Parents {
    pub(crate) const NONE: Parents = Parents::new(0);
}

#[derive(Default)]
pub(super) struct Types {
    kinds: IndexSet<TypeKind>,
    lists: crate::id::Table<Type, Option<Type>>,
    classes: IndexSet<(Str, Box<[ClassId]>)>,
    parents: Vec<(Box<[ClassId]>, Type)>,
    longer_parents: HashMap<(Parents, ClassId), Parents>,
}

impl Store {
    pub(super) fn seed_types(&mut self) {
        use TypeKind::*;
        let kinds = &mut self.types.kinds;
        kinds.extend([Error, Unset, Bit, Int, String, Dag, Record(Box::default())]);
        kinds.extend([List(Type::INT), List(Type::STRING)]);
        kinds.extend((0..=SEEDED_BITS as u32).map(Bits));
        self.types.parents.push((Box::default(), Type::ANY_RECORD));
        for name in ["?", "..."] {
            let name = self.intern(name);
            self.class_id(name, &[]);
        }
    }

    #[inline]
    pub(crate) fn type_kind(&self, ty: Type) -> &TypeKind {
        &self.types.kinds[ty.index()]
    }

    fn intern_type(&mut self, kind: TypeKind) -> Type {
        Type::new(self.types.kinds.insert_full(kind).0)
    }

    #[inline]
    pub(crate) fn bits_type(&mut self, width: usize) -> Type {
        match width {
            0..=SEEDED_BITS => Type::new(Type::FIRST_BITS + width),
            _ => self.intern_type(TypeKind::Bits(width as u32)),
        }
    }

    pub(crate) fn list_type(&mut self, element: Type) -> Type {
        if element == Type::ERROR {
            return Type::ERROR;
        }
        self.types.lists[element].unwrap_or_else(|| {
            let list = self.intern_type(TypeKind::List(element));
            *self.types.lists[element].insert(list)
        })
    }

    pub(crate) fn record_type(&mut self, classes: &[ClassId]) -> Type {
        let mut classes = Box::<[ClassId]>::from(classes);
        classes.sort_by_key(|&class| self.bytes(self.class_name(class)));
        self.intern_type(TypeKind::Record(classes))
    }

    #[inline]
    pub(crate) fn element_type(&self, ty: Type) -> Option<Type> {
        match self.type_kind(ty) {
            TypeKind::List(element) => Some(*element),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn width(&self, ty: Type) -> Option<usize> {
        match self.type_kind(ty) {
            TypeKind::Bits(width) => Some(*width as usize),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn classes(&self, ty: Type) -> Option<&[ClassId]> {
        match self.type_kind(ty) {
            TypeKind::Record(classes) => Some(classes),
            _ => None,
        }
    }

    pub(crate) fn class_id(&mut self, name: Str, parents: &[ClassId]) -> ClassId {
        ClassId::new(self.types.classes.insert_full((name, parents.into())).0)
    }

    pub(crate) fn class_name(&self, class: ClassId) -> Str {
        self.types.classes[class.index()].0
    }

    pub(crate) fn parent_list(&self, parents: Parents) -> &[ClassId] {
        &self.types.parents[parents.index()].0
    }

    /// The type of a record with these parents.
    pub(crate) fn parents_type(&self, parents: Parents) -> Type {
        self.types.parents[parents.index()].1
    }

    pub(crate) fn add_parent(&mut self, parents: Parents, class: ClassId) -> Parents {
        if let Some(&longer) = self.types.longer_parents.get(&(parents, class)) {
            return longer;
        }
        let list: Box<[ClassId]> = [self.parent_list(parents), &[class]].concat().into();
        let ty = self.record_type(&list);
        let longer = Parents::new(self.types.parents.len());
        self.types.parents.push((list, ty));
        self.types.longer_parents.insert((parents, class), longer);
        longer
    }
}
