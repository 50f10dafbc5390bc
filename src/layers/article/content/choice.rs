//! From beliefs to a choice of blocks that reads as a whole.

use std::ops::Range;

use super::super::hints::Hint;
use super::evidence::Evidence;
use super::tally::ratio;

/// No block is content on less belief than this, even if nothing else is.
const LEAST_BELIEF: f32 = 0.15;
/// A row whose blocks are shorter than this on average holds data, not the columns of a page.
const LONGEST_CELL: f32 = 150.0;
const MOST_CELLS: usize = 24;
/// A heading with no content in this many blocks after it heads something else.
const SEQUEL: usize = 4;

pub fn choose(evidence: &Evidence<'_>) -> Vec<bool> {
    let all = 0..evidence.beliefs.len();
    let beliefs: Vec<f32> = all.clone().map(|block| belief(evidence, block)).collect();
    let bar = bar(evidence, &beliefs).max(LEAST_BELIEF);
    let title = evidence.clues.title_block.map(|block| evidence.originals[block]);
    let is_title = |block: usize| title == Some(evidence.originals[block]);
    let mut chosen: Vec<bool> = beliefs.iter().map(|&belief| belief >= bar).collect();
    // Content neither starts nor ends with a byline or a label, or with the headline once more.
    let is_solid =
        |&block: &usize| chosen[block] && !evidence.is_trimming(block) && !is_title(block);
    let first = all.clone().find(is_solid).unwrap_or(all.end);
    let span = first..all.clone().rfind(is_solid).map_or(first, |last| last + 1);
    // From the end, so that a heading can go by the headings under it.
    for block in all.rev() {
        let sequel = &chosen[block + 1..];
        chosen[block] = if evidence.clues.title_block == Some(block) {
            false
        } else if evidence.settings[block].hints.has(Hint::Always) {
            true
        } else if !span.contains(&block) {
            false
        } else if is_plain_heading(evidence, block) {
            let bar = if sequel.first() == Some(&true) { bar * 0.75 } else { bar };
            sequel.iter().take(SEQUEL).any(|&is_chosen| is_chosen) && beliefs[block] >= bar
        } else {
            chosen[block]
        };
    }
    chosen
}

/// Whether it heads a section, as the name of a product or of a linked story does not.
fn is_plain_heading(evidence: &Evidence<'_>, block: usize) -> bool {
    evidence.levels[block] > 0
        && !evidence.regions.is_in_card(block)
        && evidence.page.blocks[block].linked == 0.0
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
