//! Finds groups of names that share a prefix and act alike, so that one pattern can replace them.

use std::collections::BTreeMap;

use crate::jobs::infer::draft::DraftRow;

/// The least number of names that make a pattern.
const LEAST_NAMES: usize = 4;

/// For each prefix, the indexes of the rows that one pattern can stand for: the largest set that
/// has the same content and `htext`, and no parents.
pub(super) fn families(rows: &[DraftRow]) -> BTreeMap<String, Vec<usize>> {
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for (place, row) in rows.iter().enumerate().filter(|(_, row)| row.parents.is_none()) {
        if let Some(end) = row.name.find([':', '-']).filter(|&end| !row.name[..end].contains('*')) {
            let content = row.content.as_ref().map(|content| &content.value);
            alike.entry((&row.name[..=end], content, row.htext.is_some())).or_default().push(place);
        }
    }
    let mut families = BTreeMap::<String, Vec<usize>>::new();
    for ((prefix, ..), places) in alike.into_iter().filter(|(_, all)| all.len() >= LEAST_NAMES) {
        let largest = families.entry(prefix.to_ascii_lowercase()).or_default();
        if places.len() > largest.len() {
            *largest = places;
        }
    }
    families
}
