//! Which types fit which, and the conversions between them.

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::Report;
use crate::store::{ClassId, Kind, Store, Type, TypeKind, Value};
use crate::world::World;

impl World {
    /// Whether records of this type are known to derive from a class.
    #[inline]
    pub(crate) fn has_class(&self, store: &Store, ty: Type, class: ClassId) -> bool {
        store.classes(ty).unwrap_or_default().iter().any(|&own| self.is_subclass(own, class))
    }

    pub(crate) fn fits(
        &self,
        store: &Store,
        mut ty: Type,
        mut target: Type,
        may_convert: bool,
    ) -> bool {
        use TypeKind::*;
        while ty != target {
            match (store.type_kind(ty), store.type_kind(target)) {
                (Record(_), Record(classes)) => {
                    let has = |&class: &ClassId| {
                        class == ClassId::HIDDEN || self.has_class(store, ty, class)
                    };
                    return classes.iter().all(has)
                        || self.has_class(store, ty, ClassId::UNKNOWN)
                        || classes.contains(&ClassId::UNKNOWN);
                }
                (List(element), List(target_element)) => (ty, target) = (*element, *target_element),
                (Error, _) | (_, Error) => return true,
                (Bit | Bits(_), Int) | (Int, Bit | Bits(_)) | (Bit, Bits(1)) | (Bits(1), Bit) => {
                    return may_convert;
                }
                _ => return false,
            }
        }
        true
    }
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn has_class(&self, ty: Type, class: ClassId) -> bool {
        self.world.has_class(&self.store, ty, class)
    }

    /// Whether an error has hidden some of the fields of this type.
    pub(crate) fn is_incomplete(&self, ty: Type) -> bool {
        self.has_unknown_class(ty) || self.has_class(ty, ClassId::HIDDEN)
    }

    pub(crate) fn has_unknown_class(&self, ty: Type) -> bool {
        ty == Type::ERROR || self.has_class(ty, ClassId::UNKNOWN)
    }

    /// Whether a value of one type is a value of the other as it stands.
    #[inline]
    pub(crate) fn is_a(&self, ty: Type, target: Type) -> bool {
        ty == target || self.world.fits(&self.store, ty, target, false)
    }

    /// Whether some values of one type can be converted to the other.
    #[inline]
    pub(crate) fn is_convertible(&self, ty: Type, target: Type) -> bool {
        ty == target || self.world.fits(&self.store, ty, target, true)
    }

    /// A type that values of both can take.
    pub(crate) fn common_type(&mut self, a: Type, b: Type) -> Option<Type> {
        if a == b {
            return Some(a);
        }
        if a == Type::ERROR || b == Type::ERROR {
            return Some(Type::ERROR);
        }
        if let (Some(classes), Some(_)) = (self.store.classes(a), self.store.classes(b)) {
            if let Some(incomplete) = [a, b].into_iter().find(|&ty| self.has_unknown_class(ty)) {
                return Some(incomplete);
            }
            let mut common = Vec::new();
            let mut candidates = classes.to_vec();
            while let Some(class) = candidates.pop() {
                match self.has_class(b, class) {
                    true => common.push(class),
                    false => candidates.extend(&self.world.lineages[class].parents),
                }
            }
            return Some(self.store.record_type(&common));
        }
        if self.is_convertible(a, b) {
            return Some(b);
        }
        if self.is_convertible(b, a) {
            return Some(a);
        }
        let (a, b) = self.store.element_type(a).zip(self.store.element_type(b))?;
        let element = self.nested(|machine| machine.common_type(a, b))?;
        Some(self.store.list_type(element))
    }

    /// The value as one of `target`, if that takes no further knowledge.
    pub(crate) fn convert(&mut self, value: Value, target: Type) -> Option<Value> {
        let ty = self.store.ty(value);
        if ty == target || value == Value::UNSET {
            return Some(value);
        }
        match (self.store.kind(value), self.store.type_kind(target)) {
            (Kind::Bit(_) | Kind::Bits(_), TypeKind::Int) => {
                self.store.as_number(value).map(|int| self.store.int(int))
            }
            (Kind::Bits(span), TypeKind::Bit) if span.len() == 1 => Some(self.store.item(span, 0)),
            (Kind::Int(int), TypeKind::Bit) => {
                matches!(int.get(), 0 | 1).then_some(Value::bit(int.get() == 1))
            }
            (Kind::Int(int), &TypeKind::Bits(width)) => self.int_to_bits(int.get(), width),
            (_, TypeKind::Bits(1)) if ty == Type::BIT => Some(self.store.bits(&[value])),
            (Kind::List(span), &TypeKind::List(element)) => {
                let convert = |index| {
                    let item = self.store.item(span, index);
                    self.nested(|machine| machine.convert(item, element))
                };
                let items: Vec<Value> = (0..span.len()).map(convert).collect::<Option<_>>()?;
                let is_same = items == self.store.items(span);
                Some(if is_same { value } else { self.store.list(&items, element) })
            }
            _ => self.is_a(ty, target).then_some(value),
        }
    }

    /// It must fit as a signed or an unsigned number. Bits past the 64th are zero.
    pub(crate) fn int_to_bits(&mut self, int: i64, width: u32) -> Option<Value> {
        let fits =
            width >= 64 || int >> width == 0 || int.wrapping_shr(width.wrapping_sub(1)) == -1;
        let bits = (0..width).map(|index| Value::bit(index < 64 && int >> index & 1 == 1));
        fits.then(|| {
            self.build(|machine| machine.stack.extend(bits), |store, bits| store.bits(bits))
        })
    }

    /// The value as one of `target`. A conversion that must wait becomes a `!cast`.
    #[inline]
    pub(crate) fn cast(&mut self, value: Value, target: Type) -> Option<Value> {
        let ty = self.store.ty(value);
        if value == Value::UNSET || self.is_a(ty, target) {
            return Some(value);
        }
        self.convert(value, target).or_else(|| {
            self.is_convertible(ty, target)
                .then(|| self.unary(Op::Cast, value, target, Stage::Outside))
        })
    }

    /// The value as a field of type `target` holds it: `bits` are always kept bit by bit.
    #[inline]
    pub(crate) fn fit(&mut self, value: Value, target: Type) -> Option<Value> {
        let value = self.cast(value, target)?;
        match self.store.width(target) {
            Some(width) if !matches!(self.store.kind(value), Kind::Bits(_)) => {
                Some(self.select_bits(value, 0..width as u32))
            }
            _ => Some(if target == Type::ERROR { Value::ERROR } else { value }),
        }
    }

    pub(crate) fn select_bits(
        &mut self,
        value: Value,
        indices: impl Iterator<Item = u32>,
    ) -> Value {
        let push = |machine: &mut Self| {
            for index in indices {
                let bit = machine.bit_of(value, index);
                machine.stack.push(bit);
            }
        };
        self.build(push, |store, bits| store.bits(bits))
    }

    #[inline]
    pub(crate) fn bit_of(&mut self, value: Value, index: u32) -> Value {
        match self.store.kind(value) {
            Kind::Unset | Kind::Bit(_) | Kind::Error(_) => value,
            Kind::Bits(span) if (index as usize) < span.len() => {
                self.store.item(span, index as usize)
            }
            Kind::Int(int) => Value::bit(int.get().wrapping_shr(index) & 1 == 1),
            _ if self.store.is_own_bit(value) => value,
            // An argument that was passed as written can be too narrow.
            _ if self
                .store
                .width(self.store.ty(value))
                .is_some_and(|width| width <= index as usize) =>
            {
                let message = format!("bit {index} is read from {}", self.describe(value));
                self.raise(Report::new(Code::TypeMismatch, message))
            }
            _ => self.store.make(Kind::VarBit(value, index), Type::BIT),
        }
    }
}
