//! From beliefs to a choice of blocks that reads as a whole.

use std::ops::Range;

use super::super::hints::Hint;
use super::evidence::Evidence;
use super::tally::ratio;

/// No block is content on less belief than this, even if nothing else is.
const LEAST_BELIEF: f32 = 0.1;
/// A row whose blocks are shorter than this on average holds data, not the columns of a page.
const LONGEST_CELL: f32 = 150.0;
const MOST_CELLS: usize = 24;
/// A heading with no content in this many blocks after it heads something else.
const SEQUEL: usize = 4;

pub fn choose(evidence: &Evidence<'_>) -> Vec<bool> {
    let all = 0..evidence.beliefs.len();
    let beliefs: Vec<f32> = all.clone().map(|block| belief(evidence, block)).collect();
    let bar = bar(evidence, &beliefs).max(LEAST_BELIEF);
    let mut chosen: Vec<bool> = beliefs.iter().map(|&belief| belief >= bar).collect();
    // From the end, so that a heading can go by the headings under it.
    for block in all.rev() {
        let has_sequel = || chosen[block + 1..].iter().take(SEQUEL).any(|&is_chosen| is_chosen);
        chosen[block] = if evidence.clues.title_block == Some(block) {
            false
        } else if evidence.settings[block].hints.has(Hint::Always) {
            true
        } else if evidence.levels[block] > 0
            && evidence.regions.cards(block).0 == 0
            && evidence.page.blocks[block].linked == 0
        {
            has_sequel() && beliefs[block] >= if chosen[block + 1] { bar * 0.75 } else { bar }
        } else {
            chosen[block]
        };
    }
    chosen
}

/// The cells of a row of data stay or go together, and so do the items of a plain list.
fn belief(evidence: &Evidence<'_>, block: usize) -> f32 {
    let (setting, parts) = (&evidence.settings[block], &evidence.page.parts);
    let length = |blocks: &Range<usize>| evidence.tallies.length.sum(blocks);
    let holds_data = |cells: &Range<usize>| {
        cells.len() <= MOST_CELLS && length(cells) <= LONGEST_CELL * cells.len() as f32
    };
    let row = setting.row.map(|row| &parts[row].blocks).filter(|cells| holds_data(cells));
    let list = setting.plain_list.map(|list| &parts[list].blocks);
    list.or(row).map_or(evidence.beliefs[block], |blocks| {
        ratio(evidence.tallies.believed.sum(blocks), length(blocks))
    })
}

/// The least belief that a block needs. A block raises the F1 that can be expected if the belief in
/// it is over half of that F1, so the bar is lower on a page where little is certain.
fn bar(evidence: &Evidence<'_>, beliefs: &[f32]) -> f32 {
    // Each round brings the bar nearer to that half.
    (0..4).fold(0.0, |bar, _| {
        let (mut right, mut length) = (0.0, 0.0);
        for (block, &belief) in beliefs.iter().enumerate().filter(|&(_, &belief)| belief >= bar) {
            right += belief * evidence.length(block);
            length += evidence.length(block);
        }
        ratio(right, length + evidence.believed)
    })
}
