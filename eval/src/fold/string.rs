//! Operators on strings.

use memchr::memmem;

use crate::limits;
use crate::machine::Machine;
use crate::op::Op;
use crate::store::{Kind, Store, Type, Value, Vars};

impl Machine<'_> {
    /// Makes a string of what `write` writes.
    #[inline]
    pub(crate) fn write_string(
        &mut self,
        is_code: bool,
        write: impl FnOnce(&Store, &mut Vec<u8>),
    ) -> Value {
        self.text.clear();
        write(&self.store, &mut self.text);
        if self.exceeds(self.text.len(), limits::STRING, "bytes in a string")
            || !self.step(self.text.len() / 32)
        {
            return Value::ERROR;
        }
        self.store.string_of(&self.text, is_code)
    }

    /// The result is code if either part is.
    pub(crate) fn concat_strings(&mut self, a: Value, b: Value) -> Value {
        if !a.is_pending() && !b.is_pending() {
            if let (Kind::String(a, a_is_code), Kind::String(b, b_is_code)) =
                (self.store.kind(a), self.store.kind(b))
            {
                return self.write_string(a_is_code || b_is_code, |store, text| {
                    text.extend_from_slice(store.bytes(a));
                    text.extend_from_slice(store.bytes(b));
                });
            }
            if a.is_error() || b.is_error() {
                return self.paste_error(a, b);
            }
        }
        self.store.make(Kind::Binary(Op::StrConcat, a, b), Type::STRING)
    }

    pub(super) fn change_case(&mut self, op: Op, a: Value) -> Option<Value> {
        let a = self.store.as_str(a)?;
        let change =
            if op == Op::ToLower { u8::to_ascii_lowercase } else { u8::to_ascii_uppercase };
        Some(self.write_string(false, |store, text| text.extend(store.bytes(a).iter().map(change))))
    }

    pub(super) fn repr(&mut self, a: Value) -> Option<Value> {
        let text = match self.store.kind(a) {
            _ if a.is_pending() => return None,
            Kind::Def(record) => {
                let body = self.body(record)?;
                let (parents, layout) =
                    (self.store.body_parents(body), self.store.body_layout(body));
                let values = self.store.body_values(body).to_vec();
                self.print(limits::STRING + 1, |printer| {
                    printer.record_name(record);
                    printer.record(&[], parents, layout, &values);
                })
            }
            _ => self.print(limits::STRING + 1, |printer| printer.value(a)),
        };
        Some(self.write_string(false, |_, out| out.extend(text)))
    }

    pub(super) fn interleave(&mut self, list: Value, separator: Value) -> Option<Value> {
        let store = &self.store;
        let (items, separator) = (store.as_list(list)?, store.as_str(separator)?);
        let has_strings = store.ty(list) == Type::STRING_LIST;
        let mut is_code = false;
        let mut text = Vec::new();
        for (index, &item) in store.items(items).iter().enumerate() {
            if index > 0 {
                text.extend_from_slice(store.bytes(separator));
            }
            match store.kind(item) {
                Kind::String(str, item_is_code) if has_strings => {
                    // LLVM does not look at the first element's format.
                    is_code |= item_is_code && index > 0;
                    text.extend_from_slice(store.bytes(str));
                }
                _ if has_strings => return None,
                _ => text.extend_from_slice(
                    itoa::Buffer::new().format(store.as_number(item)?).as_bytes(),
                ),
            }
            if text.len() > limits::STRING {
                break;
            }
        }
        Some(self.write_string(is_code, |_, out| out.extend(text)))
    }

    /// `!subst`, on three records, three variables or three strings.
    pub(super) fn replace(
        &mut self,
        from: Value,
        to: Value,
        within: Value,
        ty: Type,
    ) -> Option<Value> {
        match [from, to, within].map(|value| self.store.kind(value)) {
            [Kind::Def(_), Kind::Def(_), Kind::Def(_)] => {
                Some(if from == within { to } else { within })
            }
            [Kind::Var(from), Kind::Var(to), Kind::Var(within)] => {
                Some(self.store.var(if from == within { to } else { within }, ty, Vars::FIELD))
            }
            [Kind::String(from, _), Kind::String(to, _), Kind::String(within, _)] => {
                if self.store.bytes(from).is_empty() {
                    return Some(self.fail("`!subst` cannot replace the empty string".into()));
                }
                Some(self.write_string(false, |store, text| {
                    let (from, mut rest) = (store.bytes(from), store.bytes(within));
                    while let Some(at) =
                        memmem::find(rest, from).filter(|_| text.len() <= limits::STRING)
                    {
                        text.extend_from_slice(&rest[..at]);
                        text.extend_from_slice(store.bytes(to));
                        rest = &rest[at + from.len()..];
                    }
                    text.extend_from_slice(rest);
                }))
            }
            _ => None,
        }
    }

    /// `!find(string, wanted, start)` or `!substr(string, start, length)`
    pub(super) fn search_or_cut(
        &mut self,
        op: Op,
        string: Value,
        b: Value,
        c: Value,
    ) -> Option<Value> {
        let Kind::String(string, is_code) = self.store.kind(string) else { return None };
        let (wanted, start, length) = match op {
            Op::Find => (Some(self.store.as_str(b)?), self.store.as_int(c)?, 0),
            _ => (None, self.store.as_int(b)?, self.store.as_int(c)?),
        };
        let size = self.store.bytes(string).len();
        let Some(start) = usize::try_from(start).ok().filter(|&start| start <= size) else {
            let name = op.name();
            return Some(
                self.fail(format!(
                    "`!{name}` starts at {start}, outside a string of length {size}"
                )),
            );
        };
        if let Some(wanted) = wanted {
            let found = memmem::find(&self.store.bytes(string)[start..], self.store.bytes(wanted));
            return Some(self.store.int(found.map_or(-1, |at| (start + at) as i64)));
        }
        let Ok(length) = usize::try_from(length) else {
            return Some(self.fail(format!("`!substr` gets the negative length {length}")));
        };
        let range = start..start + length.min(size - start);
        Some(self.write_string(is_code, |store, text| {
            text.extend_from_slice(&store.bytes(string)[range])
        }))
    }
}
