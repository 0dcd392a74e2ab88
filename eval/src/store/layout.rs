//! The fields that records of one shape have. A record holds only the values.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Store, Str, Type};
use crate::id::{Id, ids};

ids! { Layout; }

impl Layout {
    pub(crate) const EMPTY: Layout = Layout::new(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub(crate) name: Str,
    pub(crate) ty: Type,
    /// Declared with `field`, so that it may stay unresolved.
    pub(crate) is_encoding: bool,
}

/// The layout after inheriting a parent, and the position there of each of the parent's fields.
type Merged = (Layout, Arc<[u32]>);

#[derive(Default)]
struct Fields {
    slots: Box<[Slot]>,
    positions: HashMap<Str, u32>,
}

#[derive(Default)]
pub(super) struct Layouts {
    all: Vec<Fields>,
    slot_count: usize,
    extended: HashMap<(Layout, Box<[Slot]>), Layout>,
    merged: HashMap<(Layout, Layout), Merged>,
}

impl Layouts {
    pub(super) fn size(&self) -> usize {
        self.slot_count * (size_of::<Slot>() + 12)
    }
}

impl Store {
    pub(super) fn seed_layouts(&mut self) {
        self.layouts.all.push(Fields::default());
    }

    #[inline]
    pub(crate) fn slots(&self, layout: Layout) -> &[Slot] {
        &self.layouts.all[layout.index()].slots
    }

    #[inline]
    pub(crate) fn position(&self, layout: Layout, name: Str) -> Option<usize> {
        self.layouts.all[layout.index()].positions.get(&name).map(|&position| position as usize)
    }

    /// The position and the description of a field.
    #[inline]
    pub(crate) fn slot(&self, layout: Layout, name: Str) -> Option<(usize, Slot)> {
        self.position(layout, name).map(|position| (position, self.slots(layout)[position]))
    }

    /// `base` followed by fields that it lacks.
    pub(crate) fn extend_layout(&mut self, base: Layout, added: Box<[Slot]>) -> Layout {
        if added.is_empty() {
            return base;
        }
        let Layouts { all, slot_count, extended, .. } = &mut self.layouts;
        *extended.entry((base, added)).or_insert_with_key(|(_, added)| {
            let base = &all[base.index()];
            let slots: Box<[Slot]> = [&base.slots[..], added].concat().into();
            let mut positions = base.positions.clone();
            positions.extend(added.iter().map(|slot| slot.name).zip(base.slots.len() as u32..));
            *slot_count += slots.len();
            all.push(Fields { slots, positions });
            Layout::new(all.len() - 1)
        })
    }

    pub(crate) fn merge_layouts(&mut self, base: Layout, parent: Layout) -> Merged {
        if let Some(merged) = self.layouts.merged.get(&(base, parent)) {
            return merged.clone();
        }
        let is_new = |slot: &Slot| self.position(base, slot.name).is_none();
        let added = self.slots(parent).iter().copied().filter(is_new).collect();
        let layout = self.extend_layout(base, added);
        let positions =
            self.slots(parent).iter().filter_map(|slot| self.position(layout, slot.name));
        let merged = (layout, positions.map(|position| position as u32).collect());
        self.layouts.merged.entry((base, parent)).or_insert(merged).clone()
    }
}
