//! Groups of blocks that look alike, wherever they stand.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use super::super::hints::Fingerprint;

/// Things sorted into groups by a key. The groups are numbered as their first members come.
#[derive(Default)]
pub struct Groups {
    /// The group of each thing.
    pub of: Vec<usize>,
    /// The first thing of each group.
    pub firsts: Vec<usize>,
}

impl Groups {
    pub fn by(keys: impl ExactSizeIterator<Item = Fingerprint>) -> Groups {
        const NONE: usize = usize::MAX;
        // No page can choose keys that fall into one slot, since it does not know this factor.
        static FACTOR: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()) | 1);
        let (factor, count) = (*FACTOR, keys.len());
        let bits = (count + 2).next_power_of_two().ilog2();
        // The last group of each slot; and each group's key, with the one before it in its slot.
        let (mut slots, mut chains) = (vec![NONE; 1 << bits], Vec::with_capacity(count));
        let mut firsts = Vec::with_capacity(count);
        let of = keys.enumerate().map(|(thing, key)| {
            let slot = &mut slots[(key.0.wrapping_mul(factor) >> (u64::BITS - bits)) as usize];
            let mut group = *slot;
            while let Some(&(known, before)) = chains.get(group) {
                if known == key {
                    return group;
                }
                group = before;
            }
            chains.push((key, std::mem::replace(slot, firsts.len())));
            firsts.push(thing);
            *slot
        });
        Groups { of: of.collect(), firsts }
    }

    /// The sum of each group's values.
    pub fn sums(&self, values: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.firsts.len()];
        self.of.iter().zip(values).for_each(|(&group, value)| sums[group] += value);
        sums
    }
}

/// The blocks that have the same styles around them. The lists have an entry for each family.
pub struct Families {
    pub groups: Groups,
    pub blocks: Vec<f32>,
    pub lengths: Vec<f32>,
    /// Each length times the belief in its block.
    pub believed: Vec<f32>,
}

impl Families {
    pub fn by(styles: impl ExactSizeIterator<Item = Fingerprint>, lengths: &[f32]) -> Families {
        let groups = Groups::by(styles);
        let blocks = groups.sums(std::iter::repeat(1.0));
        let lengths = groups.sums(lengths.iter().copied());
        Families { groups, blocks, lengths, believed: Vec::new() }
    }
}
