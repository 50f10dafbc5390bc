//! The places around the start of the content, where its byline and date stand.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::super::hints::{Hint, HintSet};
use super::super::page::{Page, Part};
use crate::NodeId;

/// These have authors and dates of their own.
const APART: HintSet = HintSet::of(&[
    Hint::Related,
    Hint::Comments,
    Hint::Dialog,
    Hint::Reviews,
    Hint::Navigation,
    Hint::Notes,
]);
const SIGNS: HintSet = HintSet::of(&[Hint::Author, Hint::Date]);
/// How many elements with a hint are tried, and the most nodes in one.
const MOST_HINTED: usize = 24;
const MOST_NODES: usize = 60;

pub struct Lead {
    /// The likeliest first.
    pub blocks: Vec<usize>,
    /// The blocks from a little before the headline to a little after the content.
    pub reach: Range<usize>,
    /// For each part, whether it is in something else than the article, such as a comment.
    pub is_apart: Vec<bool>,
    /// The small elements outside those that are marked as an author's or as a date.
    signs: Vec<usize>,
    /// The headline, or else the first block of the content.
    start: usize,
}

impl Lead {
    /// `others` are the elements that the page declares to be other works than its own.
    pub fn of(
        page: &Page<'_>,
        headline: Option<usize>,
        chosen: &[bool],
        others: &FxHashSet<NodeId>,
    ) -> Lead {
        let first = chosen.iter().position(|&is_chosen| is_chosen);
        let start = headline.or(first).unwrap_or(0);
        let first = first.unwrap_or(start);
        let last = chosen.iter().rposition(|&is_chosen| is_chosen).unwrap_or(start);
        let (mut is_apart, mut signs) = (vec![false; page.parts.len()], Vec::new());
        let mut index = 1;
        while let Some(Part { hints, blocks, node, end, kind, .. }) = page.parts.get(index) {
            let is_declared =
                || !others.is_empty() && kind.is_some() && others.contains(&node.id());
            if (hints.meets(APART) || is_declared())
                && !blocks.contains(&start)
                && !blocks.contains(&first)
            {
                is_apart[index..*end].fill(true);
                index = *end;
                continue;
            } else if hints.meets(SIGNS) && end - index < MOST_NODES {
                signs.push(index);
            }
            index += 1;
        }
        let around = |block: usize, before: usize, after: usize| {
            block.saturating_sub(before)..chosen.len().min(block + 1 + after)
        };
        let places =
            [around(start, 0, 12), around(start, 5, 0), around(first, 8, 3), around(last, 0, 5)];
        let mut blocks = Vec::new();
        for block in places.into_iter().flatten().filter(|&block| headline != Some(block)) {
            if !blocks.contains(&block) && !is_apart[page.blocks[block].holder] {
                blocks.push(block);
            }
        }
        let reach = around(start, 12, 0).start..around(last, 0, 20).end;
        Lead { blocks, reach, is_apart, signs, start }
    }

    /// The small elements that are marked as an author's, or as a date, the nearest after the start first.
    pub fn hinted(&self, page: &Page<'_>, hint: Hint) -> Vec<usize> {
        let mut found = self.signs.clone();
        found.retain(|&index| page.parts[index].hints.has(hint));
        found.sort_by_key(|&index| {
            let block = page.parts[index].blocks.start;
            if block >= self.start { block - self.start } else { 4 * (self.start - block) }
        });
        found.truncate(MOST_HINTED);
        found
    }
}
