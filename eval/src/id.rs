//! Small ids, and tables indexed by them.

use std::marker::PhantomData;

pub(crate) trait Id: Copy {
    fn index(self) -> usize;
}

/// Declares ids. They count from one inside, so that an optional id takes no more room.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) const fn new(index: usize) -> $name {
                $name(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl $crate::id::Id for $name {
            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}
pub(crate) use ids;

/// A value for every id, which is the default until it is set.
pub(crate) struct Table<K, V> {
    values: Vec<V>,
    default: V,
    key: PhantomData<K>,
}

impl<K, V: Default> Default for Table<K, V> {
    fn default() -> Self {
        Table { values: Vec::new(), default: V::default(), key: PhantomData }
    }
}

impl<K, V> Table<K, V> {
    pub(crate) fn values(&self) -> &[V] {
        &self.values
    }

    pub(crate) fn values_mut(&mut self) -> &mut [V] {
        &mut self.values
    }
}

impl<K: Id, V> std::ops::Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.values.get(key.index()).unwrap_or(&self.default)
    }
}

impl<K: Id, V: Default> std::ops::IndexMut<K> for Table<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        if key.index() >= self.values.len() {
            self.values.resize_with(key.index() + 256, V::default);
        }
        &mut self.values[key.index()]
    }
}
