//! Compares nodes in document order.
//!
//! One pass ranks all nodes. An edit that moves a node makes the ranks stale, but they live on as
//! labels that order siblings, which are cheap to maintain. Comparisons then climb to a common
//! parent, until they have cost as much as another pass would.

use std::cmp::Ordering;
use std::iter::successors;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::arena::{Arena, Id, NONE};

/// The room that is left between the labels of two siblings.
const SPACING: u64 = 1 << 31;

#[derive(Default)]
pub(crate) struct Order {
    ranks: OnceLock<Vec<u32>>,
    /// For each node, a number that grows from one sibling to the next. It is empty until a move.
    labels: Vec<u64>,
    /// The steps that comparisons have taken since the last move.
    climbed: AtomicUsize,
}

/// A clone starts empty, and computes its order when it needs it.
impl Clone for Order {
    fn clone(&self) -> Order {
        Order::default()
    }
}

impl Order {
    /// A node's position in document order. Detached subtrees come after the document's own nodes.
    #[inline]
    pub fn rank(&self, arena: &Arena, id: Id) -> u32 {
        let ranks = self.ranks.get_or_init(|| {
            let mut ranks = vec![0; arena.len()];
            let tops = (0..arena.len() as Id).filter(|&id| arena[id].parent == NONE);
            let all = tops.flat_map(|top| chain(top, move |id| arena.following(id, top)));
            all.zip(0..).for_each(|(id, rank)| ranks[id as usize] = rank);
            ranks
        });
        // A node made since the ranking is still detached, so its id serves as its rank.
        ranks.get(id as usize).copied().unwrap_or(id)
    }

    pub fn compare(&self, arena: &Arena, one: Id, other: Id) -> Ordering {
        if self.labels.is_empty()
            || self.ranks.get().is_some()
            || self.climbed.load(Relaxed) > arena.len()
        {
            return self.rank(arena, one).cmp(&self.rank(arena, other));
        }
        let line = |id| chain(id, |id| arena[id].parent);
        let (depth, other_depth) = (line(one).count(), line(other).count());
        self.climbed.fetch_add(depth + other_depth, Relaxed);
        let shared = depth.min(other_depth);
        let pairs = line(one).skip(depth - shared).zip(line(other).skip(other_depth - shared));
        match pairs.take_while(|(one, other)| one != other).last() {
            None => depth.cmp(&other_depth),
            Some((one, other)) if arena[one].parent == NONE => one.cmp(&other),
            Some((one, other)) => self.labels[one as usize].cmp(&self.labels[other as usize]),
        }
    }

    /// Records that a node has been taken out of its parent.
    pub fn left(&mut self) {
        if let Some(ranks) = self.ranks.take() {
            self.labels = ranks.into_iter().map(|rank| u64::from(rank) * SPACING).collect();
        }
        *self.climbed.get_mut() = 0;
    }

    /// Records that `count` siblings, from `first` on, have been inserted. If their labels find no
    /// room, the later siblings are spread out, as in Dietz and Sleator's "Two algorithms for
    /// maintaining order in a list".
    pub fn arrived(&mut self, arena: &Arena, first: Id, count: usize) {
        self.left();
        if self.labels.is_empty() {
            return;
        }
        self.labels.resize(arena.len(), 0);
        let run = || chain(first, |id| arena[id].next);
        let low = self.labels.get(arena.previous_sibling(first) as usize).copied().unwrap_or(0);
        let highs = run().skip(count).map(|id| self.labels[id as usize]).chain([u64::MAX]);
        let mut steps = highs.zip(count as u64..).map(|(high, n)| (n, (high - low) / (n + 1)));
        let Some((count, step)) = steps.find(|&(count, step)| step >= count) else {
            return self.labels.clear();
        };
        for (id, place) in run().zip(1..=count) {
            self.labels[id as usize] = low + place * step.min(SPACING);
        }
    }
}

fn chain(first: Id, next: impl Fn(Id) -> Id) -> impl Iterator<Item = Id> {
    successors(Some(first), move |&id| Some(next(id)).filter(|&id| id != NONE))
}
