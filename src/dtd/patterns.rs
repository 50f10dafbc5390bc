//! Finds the pattern that a name matches, among thousands, by the text before and after its stars.

use std::collections::{BTreeSet, HashMap};

#[derive(Default)]
pub(super) struct PatternIndex {
    /// The patterns' indexes, keyed by the text before the first `*` and then that after the last.
    by_ends: HashMap<String, Suffixes>,
    prefix_lengths: BTreeSet<usize>,
}

#[derive(Default)]
struct Suffixes {
    places: HashMap<String, Vec<usize>>,
    lengths: BTreeSet<usize>,
}

impl PatternIndex {
    /// Adds the pattern with the index `place`, which must be higher than any added before.
    pub fn add(&mut self, pattern: &str, place: usize) {
        let prefix = pattern.split('*').next().unwrap_or_default();
        let suffix = pattern.rsplit('*').next().unwrap_or_default();
        self.prefix_lengths.insert(prefix.len());
        let suffixes = self.by_ends.entry(prefix.to_owned()).or_default();
        suffixes.lengths.insert(suffix.len());
        suffixes.places.entry(suffix.to_owned()).or_default().push(place);
    }

    /// The lowest index that `fits`, among the patterns that start and end as the name does.
    pub fn first(&self, name: &str, fits: impl Fn(usize) -> bool) -> Option<usize> {
        let prefixes = self.prefix_lengths.range(..=name.len());
        let groups = prefixes.filter_map(|&length| self.by_ends.get(name.get(..length)?));
        let lists = groups.flat_map(|Suffixes { places, lengths }| {
            let lengths = lengths.range(..=name.len());
            lengths.filter_map(|length| places.get(name.get(name.len() - length..)?))
        });
        lists.filter_map(|places| places.iter().copied().find(|&place| fits(place))).min()
    }
}
