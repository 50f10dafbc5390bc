//! From beliefs to a choice of blocks that reads as a whole.

use super::super::hints::Hint;
use super::evidence::Evidence;
use super::tally::ratio;

/// No block is content on less belief than this, even if nothing else is.
const LEAST_BELIEF: f32 = 0.1;
/// A row whose blocks are shorter than this on average holds data, not the columns of a page.
const LONGEST_CELL: f32 = 150.0;
const MOST_CELLS: usize = 24;

pub fn choose(evidence: &Evidence<'_>) -> Vec<bool> {
    let beliefs: Vec<f32> =
        (0..evidence.beliefs.len()).map(|block| belief(evidence, block)).collect();
    let bar = bar(evidence, &beliefs).max(LEAST_BELIEF);
    let mut chosen: Vec<bool> = beliefs.iter().map(|&belief| belief >= bar).collect();
    if let Some(headline) = evidence.clues.headline {
        chosen[headline] = false;
    }
    for (is_chosen, setting) in chosen.iter_mut().zip(&evidence.settings) {
        *is_chosen |= setting.hints.has(Hint::Always);
    }
    chosen
}

/// The cells of a row of data stay or go together.
fn belief(evidence: &Evidence<'_>, block: usize) -> f32 {
    let Some(row) = evidence.settings[block].row else { return evidence.beliefs[block] };
    let cells = &evidence.page.parts[row].blocks;
    let length = evidence.tallies.length.sum(cells);
    let holds_data = cells.len() <= MOST_CELLS && length <= LONGEST_CELL * cells.len() as f32;
    if holds_data {
        ratio(evidence.tallies.believed.sum(cells), length)
    } else {
        evidence.beliefs[block]
    }
}

/// The least belief that a block needs. A block raises the F1 that can be expected if the belief in
/// it is over half of that F1, so the bar is lower on a page where little is certain.
fn bar(evidence: &Evidence<'_>, beliefs: &[f32]) -> f32 {
    let believed = evidence.tallies.believed.sum(&(0..beliefs.len()));
    // Each round brings the bar nearer to that half.
    (0..4).fold(0.0, |bar, _| {
        let (mut right, mut length) = (0.0, 0.0);
        for (block, &belief) in beliefs.iter().enumerate().filter(|&(_, &belief)| belief >= bar) {
            right += belief * evidence.length(block);
            length += evidence.length(block);
        }
        ratio(right, length + believed)
    })
}
