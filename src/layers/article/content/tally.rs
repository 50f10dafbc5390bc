//! Sums over any range of blocks, in constant time.

use std::ops::Range;

/// The running total of one quantity of the blocks.
#[derive(Default)]
pub struct Tally(Vec<f64>);

impl Tally {
    pub fn of<T: Into<f64>>(values: impl ExactSizeIterator<Item = T>) -> Tally {
        let (mut totals, mut total) = (Vec::with_capacity(values.len() + 1), 0.0);
        totals.push(total);
        totals.extend(values.map(|value| {
            total += value.into();
            total
        }));
        Tally(totals)
    }

    #[inline]
    pub fn sum(&self, blocks: &Range<usize>) -> f32 {
        (self.0[blocks.end] - self.0[blocks.start]) as f32
    }
}

/// A quotient that is 0 where there is nothing to divide.
#[inline]
pub fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
