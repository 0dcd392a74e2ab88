//! Names and strings. TableGen's strings are bytes: `!substr` can split a character.

use std::borrow::Cow;

use super::{Arena, Index, Store, Value, Vars};
use crate::id::{Id, ids};

ids! { Str; }

#[derive(Default)]
pub(super) struct Strings {
    bytes: Arena<u8>,
    pub(super) entries: Arena<Entry>,
    index: Index<Str>,
}

#[derive(Clone)]
pub(super) struct Entry {
    start: u32,
    end: u32,
    /// The plain string value with this text, once it is made.
    pub(super) value: Option<Value>,
    /// The flag that variables of this name carry, once there is one.
    pub(super) vars: Vars,
}

impl Strings {
    pub(super) fn size(&self) -> usize {
        self.bytes.len() + self.entries.len() * (size_of::<Entry>() + 12)
    }
}

impl Store {
    #[inline]
    pub(crate) fn intern(&mut self, text: impl AsRef<[u8]>) -> Str {
        let text = text.as_ref();
        let hash = self.hash(text);
        self.strings.index.find(hash, |str| self.bytes(str) == text).unwrap_or_else(|| {
            let strings = &mut self.strings;
            let str = Str::new(strings.entries.len());
            let start = strings.bytes.len() as u32;
            strings.bytes.extend_from_slice(text);
            let end = strings.bytes.len() as u32;
            strings.entries.push(Entry { start, end, value: None, vars: Vars::NONE });
            strings.index.insert(hash, str);
            str
        })
    }

    pub(crate) fn find_str(&self, text: &[u8]) -> Option<Str> {
        self.strings.index.find(self.hash(text), |str| self.bytes(str) == text)
    }

    #[inline]
    pub(crate) fn bytes(&self, str: Str) -> &[u8] {
        let entry = &self.strings.entries[str.index()];
        &self.strings.bytes[entry.start as usize..entry.end as usize]
    }

    pub(crate) fn text(&self, str: Str) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(str))
    }
}
