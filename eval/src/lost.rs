//! The names that an error kept from being defined. Their uses raise no further errors.
//!
//! Names are computed, so often only part of a lost name is known: a broken `defm ADD` loses
//! every name with `ADD` in it. An error value that is pasted into a string keeps the text around
//! it as a pattern, with a wildcard for itself.

use crate::cache::Event;
use crate::machine::Machine;
use crate::store::{Kind, Store, Str, Type, Value};
use crate::world::World;

/// Never part of UTF-8.
const WILDCARD: u8 = 0xff;

impl Machine<'_> {
    /// The error value for two strings pasted together, if both are known or errors.
    pub(crate) fn paste_error(&mut self, left: Value, right: Value) -> Value {
        let mut pattern = [self.pattern(left), self.pattern(right)].concat();
        pattern.dedup_by(|a, b| *a == WILDCARD && *b == WILDCARD);
        if pattern.len() > 1024 {
            return Value::ERROR;
        }
        let pattern = self.store.intern(pattern);
        self.store.make(Kind::Error(Some(pattern)), Type::ERROR)
    }

    fn pattern(&self, value: Value) -> &[u8] {
        match self.store.kind(value) {
            Kind::String(text, _) | Kind::Error(Some(text)) => self.store.bytes(text),
            _ => &[WILDCARD],
        }
    }

    /// Notes that the name, or any name that fits it, should have been defined.
    pub(crate) fn lose(&mut self, name: Value) {
        let pattern = self.pattern(name).to_vec();
        let pattern = self.store.intern(pattern);
        self.log(Event::Lose(pattern));
        self.world.lost.push(pattern);
    }

    pub(crate) fn lose_everything(&mut self) {
        let pattern = self.store.intern([WILDCARD]);
        if self.world.lost.first() != Some(&pattern) {
            self.world.lost.insert(0, pattern);
        }
    }

    pub(crate) fn is_lost(&mut self, name: Str) -> bool {
        let is_lost = self.world.is_lost(&self.store, name);
        self.log(Event::IsLost(name, is_lost));
        is_lost
    }
}

impl World {
    pub(crate) fn is_lost(&self, store: &Store, name: Str) -> bool {
        self.lost.iter().any(|&pattern| fits(store.bytes(name), store.bytes(pattern)))
    }
}

fn fits(name: &[u8], pattern: &[u8]) -> bool {
    let mut parts = pattern.split(|&byte| byte == WILDCARD);
    let Some(rest) = name.strip_prefix(parts.next().unwrap_or_default()) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    let find = |rest: &'_ [u8], part: &[u8]| Some(memchr::memmem::find(rest, part)? + part.len());
    rest.strip_suffix(last)
        .and_then(|rest| parts.try_fold(rest, |rest, part| Some(&rest[find(rest, part)?..])))
        .is_some()
}
