//! Tells which unit of the last evaluation a statement is.

use std::hash::{BuildHasher, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use smallvec::SmallVec;
use tablegen_syntax::{Node, Parse, SyntaxKind};

use super::Unit;
use crate::id::Id;
use crate::store::UnitId;

/// A unit is known by a hash of its tokens. The same `let` header can stand hundreds of times in a
/// root, and mistaking one for another would run all its statements again. So a header is known by
/// its tokens together with either neighbour's, and an edit changes one neighbour at most.
type Keys = [u64; 2];

/// The first token and the keys of each unit of a parse, in order.
type Plan = Arc<[(u32, Keys)]>;

struct Entry {
    unit: Unit,
    keys: Keys,
    /// The latest evaluation that met it.
    evaluation: u32,
}

/// The units that have one key, in order.
#[derive(Default)]
struct Bucket {
    units: SmallVec<[UnitId; 2]>,
    /// In which evaluation the first so many were all taken.
    taken: (u32, u32),
}

#[derive(Default)]
pub(super) struct Units {
    entries: Vec<Option<Box<Entry>>>,
    buckets: HashMap<u64, Bucket>,
    evaluation: u32,
    live: Vec<UnitId>,
    /// By the address of the parse, which is kept alive.
    plans: HashMap<usize, (Arc<Parse>, Plan, u32)>,
    plan: Plan,
    next_in_plan: usize,
}

impl Units {
    pub(super) fn begin(&mut self) {
        self.evaluation += 1;
    }

    pub(super) fn enter(&mut self, parse: &Arc<Parse>) {
        let known = self.plans.entry(Arc::as_ptr(parse).addr());
        let (_, plan, evaluation) = known.or_insert_with(|| (parse.clone(), plan(parse), 0));
        *evaluation = self.evaluation;
        (self.plan, self.next_in_plan) = (plan.clone(), 0);
    }

    pub(super) fn fresh(&mut self) -> UnitId {
        self.entries.push(None);
        UnitId::new(self.entries.len() - 1)
    }

    pub(super) fn identify(&mut self, first_token: u32) -> UnitId {
        while self.plan[self.next_in_plan].0 < first_token {
            self.next_in_plan += 1;
        }
        let keys = self.plan[self.next_in_plan].1;
        let id = keys.iter().find_map(|&key| self.take(key)).unwrap_or_else(|| {
            let id = self.fresh();
            let entry = Entry { unit: Unit::default(), keys: [0; 2], evaluation: 0 };
            self.entries[id.index()] = Some(Box::new(entry));
            self.live.push(id);
            id
        });
        let entry = self.entries[id.index()].as_mut().expect("buckets hold live units");
        entry.evaluation = self.evaluation;
        if entry.keys != keys {
            let old = std::mem::replace(&mut entry.keys, keys);
            self.unlist(id, old);
            for key in &keys[..if keys[0] == keys[1] { 1 } else { 2 }] {
                self.buckets.entry(*key).or_default().units.push(id);
            }
        }
        id
    }

    /// The first unit with this key that this evaluation has not met.
    fn take(&mut self, key: u64) -> Option<UnitId> {
        let bucket = self.buckets.get_mut(&key)?;
        let start = if bucket.taken.0 == self.evaluation { bucket.taken.1 as usize } else { 0 };
        let is_free = |id: &UnitId| {
            self.entries[id.index()]
                .as_ref()
                .is_some_and(|entry| entry.evaluation != self.evaluation)
        };
        let found = bucket.units[start..].iter().position(is_free).map(|index| start + index);
        bucket.taken = (self.evaluation, found.unwrap_or(bucket.units.len()) as u32);
        found.map(|index| bucket.units[index])
    }

    fn unlist(&mut self, id: UnitId, keys: Keys) {
        for key in keys {
            let Some(bucket) = self.buckets.get_mut(&key) else { continue };
            bucket.units.retain(|other| *other != id);
            bucket.taken = (0, 0);
            if bucket.units.is_empty() {
                self.buckets.remove(&key);
            }
        }
    }

    pub(super) fn sweep(&mut self) {
        self.plans.retain(|_, (_, _, evaluation)| *evaluation == self.evaluation);
        let mut live = std::mem::take(&mut self.live);
        live.retain(|&id| {
            let dead =
                self.entries[id.index()].take_if(|entry| entry.evaluation != self.evaluation);
            dead.map(|entry| self.unlist(id, entry.keys)).is_none()
        });
        self.live = live;
    }
}

impl std::ops::Index<UnitId> for Units {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.entries[id.index()].as_ref().expect("the unit was just identified").unit
    }
}

impl std::ops::IndexMut<UnitId> for Units {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.entries[id.index()].as_mut().expect("the unit was just identified").unit
    }
}

fn plan(parse: &Parse) -> Plan {
    let mut units: Vec<(u32, u64, bool)> = Vec::new();
    let mut stack = vec![parse.root().children()];
    while let Some(statements) = stack.last_mut() {
        let Some(statement) = statements.next() else {
            stack.pop();
            continue;
        };
        let is_header = matches!(statement.kind(), SyntaxKind::Let | SyntaxKind::Defset);
        let block = is_header.then(|| statement.child(SyntaxKind::Block)).flatten();
        units.push((statement.tokens().start, hash(statement, block), block.is_some()));
        stack.extend(block.map(Node::children));
    }
    let hash_at = |index: usize| units.get(index).map_or(0, |unit| unit.1);
    let keyed = units.iter().enumerate().map(|(index, &(first_token, hash, is_header))| {
        let with =
            |side: u8, neighbour| FixedState::default().hash_one((hash, side, hash_at(neighbour)));
        let keys = if is_header {
            [with(0, index + 1), with(1, index.wrapping_sub(1))]
        } else {
            [hash; 2]
        };
        (first_token, keys)
    });
    keyed.collect()
}

fn hash(statement: Node, block: Option<Node>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    statement.hash_until(
        block.map_or(statement.tokens().end, |block| block.tokens().start),
        &mut hasher,
    );
    hasher.finish()
}
