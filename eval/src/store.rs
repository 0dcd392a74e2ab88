//! Interned data: strings, types, values, layouts, record bodies and traces.
//!
//! The store only grows, and equal things get equal ids. So comparing is cheap, records share
//! nearly all their data, and an id from an earlier evaluation still means the same.

mod layout;
mod record;
mod string;
mod trace;
mod ty;
mod value;
mod vars;

pub(crate) use layout::{Layout, Slot};
pub(crate) use record::{Body, Identity, RecordId};
pub(crate) use string::Str;
pub(crate) use trace::{InstanceOrigin, Site, Stage, Step, Trace, UnitId};
pub(crate) use ty::{ClassId, Parents, Type, TypeKind};
pub(crate) use value::{Kind, Span, Value};
pub(crate) use vars::Vars;

type IndexSet<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

pub(crate) struct Store {
    strings: string::Strings,
    types: ty::Types,
    values: value::Values,
    layouts: layout::Layouts,
    records: record::Records,
    traces: trace::Traces,
    hasher: foldhash::fast::RandomState,
}

impl Store {
    pub(crate) fn new() -> Store {
        let mut store = Store {
            strings: Default::default(),
            types: Default::default(),
            values: Default::default(),
            layouts: Default::default(),
            records: Default::default(),
            traces: Default::default(),
            hasher: Default::default(),
        };
        store.seed_types();
        store.seed_values();
        store.seed_layouts();
        store
    }

    /// Roughly how many bytes it holds.
    pub(crate) fn size(&self) -> usize {
        self.strings.size()
            + self.values.size()
            + self.layouts.size()
            + self.records.size()
            + self.traces.size()
    }

    fn hash(&self, key: impl std::hash::Hash) -> u32 {
        std::hash::BuildHasher::hash_one(&self.hasher, key) as u32
    }
}

/// A vector that, once it is not small, grows in large steps. Room that is never touched costs nothing, while each move
/// leaves behind memory that has been.
struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena(Vec::new())
    }
}

impl<T> std::ops::Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> std::ops::DerefMut for Arena<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Clone> Arena<T> {
    #[inline]
    fn push(&mut self, item: T) {
        self.make_room(1);
        self.0.push(item);
    }

    #[inline]
    fn extend_from_slice(&mut self, items: &[T]) {
        self.make_room(items.len());
        self.0.extend_from_slice(items);
    }

    #[inline]
    fn make_room(&mut self, count: usize) {
        if self.0.capacity() - self.0.len() < count {
            let is_large = size_of_val(&self.0[..]) >= 128 << 10;
            self.0.reserve(count + if is_large { (32 << 20) / size_of::<T>() } else { 0 });
        }
    }
}

/// Finds ids by content. It keeps their hashes, so that growing touches no content.
struct Index<T>(hashbrown::HashTable<(T, u32)>);

impl<T> Default for Index<T> {
    fn default() -> Self {
        Index(hashbrown::HashTable::new())
    }
}

impl<T: Copy> Index<T> {
    #[inline]
    fn find(&self, hash: u32, is_match: impl Fn(T) -> bool) -> Option<T> {
        let found = self.0.find(spread(hash), |&(id, other)| other == hash && is_match(id));
        found.map(|&(id, _)| id)
    }

    #[inline]
    fn insert(&mut self, hash: u32, id: T) {
        self.0.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
    }
}

/// The table reads both ends of a hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
