//! A set of offsets in a text.

use std::ops::Range;

/// Its ranges are in order, and do not touch.
pub(crate) struct Stretches(Vec<Range<usize>>);

impl FromIterator<Range<usize>> for Stretches {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Stretches {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        Stretches(ranges)
    }
}

impl Stretches {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, offset: usize) -> bool {
        self.meets(offset..offset + 1)
    }

    /// Whether it has any offset of this range.
    pub fn meets(&self, other: Range<usize>) -> bool {
        let next = self.0.partition_point(|range| range.end <= other.start);
        self.0.get(next).is_some_and(|range| range.start < other.end)
    }

    /// The text with blanks in these places, so that all else keeps its offset and its line.
    pub fn blank_in(&self, text: &str) -> String {
        let mut blanked = String::with_capacity(text.len());
        for range in &self.0 {
            blanked.push_str(&text[blanked.len()..range.start]);
            let blank = |byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' };
            blanked.extend(text[range.clone()].bytes().map(blank));
        }
        blanked.push_str(&text[blanked.len()..]);
        blanked
    }
}
