//! Operators that look at records: casts, type tests and field access.

use std::cmp::Ordering;

use super::Stage;
use crate::Code;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Namespace, Report};
use crate::store::{Identity, Kind, RecordId, Str, Type, Value};
use crate::world::record_of;

impl Machine<'_> {
    pub(super) fn fold_cast(&mut self, a: Value, ty: Type, stage: Stage) -> Option<Value> {
        match self.store.kind(a) {
            Kind::Def(record) if ty == Type::STRING => Some(self.name_of(record)),
            Kind::String(name, _) if self.store.classes(ty).is_some() => {
                self.cast_name(name, ty, stage)
            }
            _ => match self.store.as_number(a).filter(|_| ty == Type::STRING) {
                Some(int) => Some(self.store.string_of(itoa::Buffer::new().format(int), false)),
                None => self.convert(a, ty),
            },
        }
    }

    /// The name of a record, as a string.
    pub(crate) fn name_of(&mut self, record: RecordId) -> Value {
        if let Identity::Named(name) = self.store.identity(record) {
            return self.store.string(name);
        }
        let name = self.print(usize::MAX, |printer| printer.record_name(record));
        self.store.string_of(name, false)
    }

    /// A record sees itself only as it is finished, when its type is complete.
    fn find_record(&mut self, name: Str, stage: Stage) -> Option<Value> {
        self.def_named(name)
            .or_else(|| (stage == Stage::Finishing).then(|| self.finishing_named(name))?)
    }

    fn cast_name(&mut self, name: Str, ty: Type, stage: Stage) -> Option<Value> {
        let Some(def) = self.find_record(name, stage) else {
            return stage.is_final().then(|| self.no_such_record(name));
        };
        if self.is_a(self.store.ty(def), ty) {
            return Some(def);
        }
        let message =
            format!("`!cast` expects `{}`, and finds {}", self.show_type(ty), self.describe(def));
        Some(self.raise(Report::new(Code::TypeMismatch, message)))
    }

    pub(crate) fn no_such_record(&mut self, name: Str) -> Value {
        if self.is_lost(name) {
            return Value::ERROR;
        }
        let message = format!("there is no record `{}`", self.store.text(name));
        self.raise(Report::new(Code::UnknownName, message).unknown(
            name,
            Namespace::Globals,
            Vec::new(),
        ))
    }

    /// `!isa`, `!exists` or `!instances`
    pub(crate) fn query(&mut self, op: Op, a: Value, of: Type, stage: Stage) -> Value {
        if a.is_error() || of == Type::ERROR {
            return Value::ERROR;
        }
        let (folded, ty) = match op {
            Op::IsA => (self.test_type(a, of), Type::INT),
            Op::Exists => (self.exists(a, of, stage), Type::INT),
            _ => (self.instances(a, of, stage), self.store.list_type(of)),
        };
        folded.unwrap_or_else(|| self.store.make(Kind::Query(op, a, of), ty))
    }

    fn test_type(&mut self, a: Value, of: Type) -> Option<Value> {
        let ty = self.store.ty(a);
        if self.has_unknown_class(ty) {
            return Some(Value::ERROR);
        }
        let is_a = self.is_convertible(ty, of);
        let is_settled = is_a
            || self.store.classes(of).is_none()
            || matches!(self.store.kind(a), Kind::Def(_))
            || !a.is_pending() && !self.is_convertible(of, ty);
        (is_settled && a != Value::UNSET).then(|| self.store.int(is_a.into()))
    }

    fn exists(&mut self, name: Value, of: Type, stage: Stage) -> Option<Value> {
        let name = self.store.as_str(name)?;
        let exists = match self.find_record(name, stage).map(|def| self.store.ty(def)) {
            Some(ty) if self.has_unknown_class(ty) => return Some(Value::ERROR),
            Some(ty) => self.is_a(ty, of),
            None if stage.is_final() => false,
            None => return None,
        };
        Some(self.store.int(exists.into()))
    }

    fn instances(&mut self, pattern: Value, of: Type, stage: Stage) -> Option<Value> {
        let pattern = self.store.as_str(pattern).filter(|_| stage != Stage::Inside)?;
        let Some(regex) = self.regex(pattern) else { return Some(Value::ERROR) };
        let mut found = Vec::new();
        if let Some(&[class]) = self.store.classes(of) {
            let defs = self.defs_of(class);
            for def in self.store.operands(defs).collect::<Vec<_>>() {
                let name = self.name_of(record_of(&self.store, def));
                let name = self
                    .store
                    .as_str(name)
                    .filter(|&name| regex.is_match(self.store.bytes(name)) == Some(true));
                found.extend(name.map(|name| (name, def)));
            }
        }
        found.sort_by(|&(a, _), &(b, _)| {
            compare_numerically(self.store.bytes(a), self.store.bytes(b))
        });
        let defs: Vec<Value> = found.into_iter().map(|(_, def)| def).collect();
        Some(self.store.list(&defs, of))
    }

    /// `record.name`. It has the type `ty` unless the record now says better.
    pub(crate) fn field(&mut self, record: Value, name: Str, ty: Type) -> Value {
        let mut ty = ty;
        match self.store.kind(record) {
            Kind::Error(_) => return Value::ERROR,
            Kind::Def(id) => match self.field_of_def(id, name) {
                Some((_, value)) if !value.is_pending() => return value,
                Some((own, _)) => ty = own,
                None if self.is_incomplete(self.store.ty(record)) => return Value::ERROR,
                None => {}
            },
            _ => {}
        }
        self.store.make(Kind::Field(record, name), ty)
    }

    #[inline]
    pub(crate) fn field_of_def(&mut self, record: RecordId, name: Str) -> Option<(Type, Value)> {
        let Some(body) = self.body(record) else { return self.field_of_finishing(record, name) };
        let (position, slot) = self.store.slot(self.store.body_layout(body), name)?;
        Some((slot.ty, self.store.body_values(body)[position]))
    }

    /// The type of a field of any record of this type, and the class that has it.
    pub(crate) fn field_of_type(&mut self, ty: Type, name: Str) -> Option<(Type, Str)> {
        (0..self.store.classes(ty)?.len()).find_map(|index| {
            let class = self.store.class_name(self.store.classes(ty)?[index]);
            Some((self.field_of_class(class, name)?, class))
        })
    }
}

/// As text, except that of two runs of digits the longer is the greater.
fn compare_numerically(a: &[u8], b: &[u8]) -> Ordering {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let run = same - a[..same].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    match (digits(&a[run..]), digits(&b[run..])) {
        (0, _) | (_, 0) => a.cmp(b),
        (a_digits, b_digits) => a_digits.cmp(&b_digits).then(a.cmp(b)),
    }
}
