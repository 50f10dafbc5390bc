//! Sums over any range of blocks, in constant time.

use std::ops::Range;

/// One quantity of the blocks, and its running total.
#[derive(Default)]
pub struct Tally {
    pub each: Vec<f32>,
    totals: Vec<f64>,
}

impl Tally {
    pub fn of<T: Into<f32>>(values: impl ExactSizeIterator<Item = T>) -> Tally {
        let each = Vec::from_iter(values.map(Into::into));
        let (mut totals, mut total) = (vec![0.0; each.len() + 1], 0.0);
        for (place, &value) in totals[1..].iter_mut().zip(&each) {
            total += f64::from(value);
            *place = total;
        }
        Tally { each, totals }
    }

    #[inline]
    pub fn sum(&self, blocks: &Range<usize>) -> f32 {
        (self.totals[blocks.end] - self.totals[blocks.start]) as f32
    }

    #[inline]
    pub fn has(&self, block: usize) -> bool {
        self.each[block] > 0.0
    }
}

/// A quotient that is 0 where there is nothing to divide.
#[inline]
pub fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
