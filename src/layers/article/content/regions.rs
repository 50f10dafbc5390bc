//! The ranges of blocks around a block that are measured with it.

use std::ops::Range;

use super::super::page::Page;
use super::tally::{Tally, first_places};
use crate::Kind;

/// The least lengths of a `Box` and of a `Column`.
const BOX: f32 = 400.0;
const COLUMN: f32 = 2500.0;
/// How many blocks `Before` and `After` hold.
const WINDOW: usize = 5;
/// How many siblings of one style make a list.
const FEWEST_CARDS: usize = 3;

#[derive(Clone, Copy)]
pub enum Region {
    /// The block itself.
    Own,
    Previous,
    Next,
    /// The few blocks on each side of it.
    Before,
    After,
    /// All blocks on each side of it.
    Above,
    Below,
    /// From the heading above it to the next.
    Section,
    /// The smallest element that holds it and another block, and the next larger one.
    Parent,
    Grandparent,
    /// The element that holds its paragraph, or else its list, table or quotation.
    Host,
    /// The smallest such elements with the length of a paragraph, and of a page of print.
    Box,
    Column,
    /// The nearest element of several blocks that has siblings of its style, as a product, a
    /// teaser or a post has; and their parent.
    Card,
    Deck,
    /// The largest element that holds it and not the headline, and the smallest that holds both.
    Branch,
    Fork,
    /// The blocks between it and the headline.
    Gap,
    /// The element that has most belief in it and least doubt.
    Core,
    /// From the first to the last block of the family that has most belief in it.
    Spine,
    Page,
}

/// The parts that are the regions of an element's text.
#[derive(Clone, Copy, Default)]
struct Around {
    parent: usize,
    grandparent: usize,
    host: usize,
    boxed: usize,
    column: usize,
    card: Option<usize>,
    branch: Option<usize>,
    fork: usize,
}

pub struct Regions {
    /// For each block.
    around: Vec<Around>,
    sections: Vec<Range<usize>>,
    /// For each part: how many children of its parent have its style, and which of them it is.
    twins: Vec<(usize, usize)>,
    headline: usize,
    /// These two move as the beliefs do.
    pub core: Range<usize>,
    pub spine: Range<usize>,
}

impl Regions {
    pub fn find(
        page: &Page<'_>,
        length: &Tally,
        levels: &[u8],
        headline: Option<usize>,
    ) -> Regions {
        let twins = count_twins(page);
        let around = page.inherit(Around::default(), |mut around, index| {
            let blocks = &page.parts[index].blocks;
            if headline.is_some_and(|headline| blocks.contains(&headline)) {
                around.fork = index;
            } else if *blocks != page.parts[0].blocks {
                around.branch.get_or_insert(index);
            }
            let parent = &page.parts[page.parts[index].parent];
            let is_nested =
                parent.kind.is_some_and(|kind| kind != Kind::Composite && kind != Kind::Form)
                    || page.parts[parent.parent].kind == Some(Kind::Table);
            if !page.parts[index].is_inline && !is_nested {
                around.host = page.parts[index].parent;
            }
            if blocks.len() > 1 {
                if *blocks != page.parts[around.parent].blocks {
                    (around.grandparent, around.parent) = (around.parent, index);
                }
                let length = length.sum(blocks);
                around.boxed = if length >= BOX { index } else { around.boxed };
                around.column = if length >= COLUMN { index } else { around.column };
                around.card = (twins[index].0 >= FEWEST_CARDS).then_some(index).or(around.card);
            }
            around
        });
        let mut sections = Vec::with_capacity(levels.len());
        for section in levels.chunk_by(|_, &next| next == 0) {
            let (start, end) = (sections.len(), sections.len() + section.len());
            sections.resize(end, start..end);
        }
        let around = page.blocks.iter().map(|block| around[block.holder]).collect();
        Regions {
            around,
            sections,
            twins,
            headline: headline.unwrap_or(0),
            core: 0..0,
            spine: 0..0,
        }
    }

    #[inline]
    pub fn blocks(&self, page: &Page<'_>, region: Region, block: usize) -> Range<usize> {
        let (around, count) = (&self.around[block], self.around.len());
        let of = |part: usize| page.parts[part].blocks.clone();
        match region {
            Region::Own => block..block + 1,
            Region::Previous => block.saturating_sub(1)..block,
            Region::Next => block + 1..count.min(block + 2),
            Region::Before => block.saturating_sub(WINDOW)..block,
            Region::After => block + 1..count.min(block + 1 + WINDOW),
            Region::Above => 0..block,
            Region::Below => block + 1..count,
            Region::Section => self.sections[block].clone(),
            Region::Parent => of(around.parent),
            Region::Grandparent => of(around.grandparent),
            Region::Host => of(around.host),
            Region::Box => of(around.boxed),
            Region::Column => of(around.column),
            Region::Card => around.card.map_or(0..0, of),
            Region::Deck => around.card.map_or(0..0, |card| of(page.parts[card].parent)),
            Region::Branch => around.branch.map_or(block..block + 1, of),
            Region::Fork => of(around.fork),
            Region::Gap => block.min(self.headline)..block.max(self.headline),
            Region::Core => self.core.clone(),
            Region::Spine => self.spine.clone(),
            Region::Page => 0..count,
        }
    }

    /// How many cards there are in a block's deck, and how many come before its own.
    pub fn cards(&self, block: usize) -> (usize, usize) {
        self.around[block].card.map_or((0, 0), |card| self.twins[card])
    }
}

fn count_twins(page: &Page<'_>) -> Vec<(usize, usize)> {
    let cards: Vec<usize> =
        (1..page.parts.len()).filter(|&part| page.parts[part].blocks.len() > 1).collect();
    let firsts =
        first_places(cards.iter().map(|&card| (page.parts[card].parent, page.parts[card].style)));
    let mut twins = vec![(0, 0); page.parts.len()];
    for (&card, &first) in cards.iter().zip(&firsts) {
        twins[card].1 = twins[cards[first]].0;
        twins[cards[first]].0 += 1;
    }
    for (&card, &first) in cards.iter().zip(&firsts) {
        twins[card].0 = twins[cards[first]].0;
    }
    twins
}
