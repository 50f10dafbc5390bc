//! The ranges of blocks around a block that are measured with it.

use std::ops::Range;

use super::super::page::Page;
use super::tally::Tally;

/// The least length of a `Box`.
const BOX: f32 = 400.0;
/// How many blocks `After` holds.
const WINDOW: usize = 5;
/// How many siblings of one style make a list.
const FEWEST_CARDS: usize = 3;
/// And how many make a listing.
const FEWEST_LISTED: usize = 8;

#[derive(Clone, Copy)]
pub enum Region {
    /// The block itself.
    Own,
    Previous,
    Next,
    /// The few blocks after it.
    After,
    /// All blocks before it.
    Above,
    /// From the heading above it to the next.
    Section,
    /// The smallest element that holds it and another block, and the next larger one.
    Parent,
    Grandparent,
    /// The smallest such element with the length of a paragraph.
    Box,
    /// The nearest element of several blocks that has siblings of its style, as a product, a
    /// teaser or a post has; and their parent.
    Card,
    Deck,
    /// The largest element that holds it and not the headline.
    Branch,
    /// The blocks between it and the headline.
    Gap,
    /// The largest element that holds it and none of the body's paragraphs, as a figure, a teaser or a
    /// box does. Those paragraphs have none.
    Inset,
    /// All blocks after it.
    Below,
    /// The element that has most belief in it and least doubt.
    Core,
    Page,
}

/// The parts that are the regions of an element's text.
#[derive(Clone, Copy, Default)]
struct Around {
    parent: usize,
    grandparent: usize,
    boxed: usize,
    card: Option<usize>,
    branch: Option<usize>,
}

pub struct Regions {
    /// For each block.
    around: Vec<Around>,
    sections: Vec<Range<usize>>,
    headline: usize,
    /// The blocks of each long list of cards, and of the one that may be what the page lists.
    decks: Vec<Range<usize>>,
    pub listing: Range<usize>,
    /// It moves as the beliefs do.
    pub core: Range<usize>,
    /// So do these, of which there is one for each block.
    insets: Vec<Range<usize>>,
}

impl Regions {
    pub fn find(
        page: &Page<'_>,
        length: &Tally,
        levels: &[u8],
        headline: Option<usize>,
    ) -> Regions {
        let (is_card, decks) = find_cards(page);
        let around = page.inherit(Around::default(), |mut around, index| {
            let blocks = &page.parts[index].blocks;
            let has_headline = headline.is_some_and(|headline| blocks.contains(&headline));
            if !has_headline && *blocks != page.parts[0].blocks {
                around.branch.get_or_insert(index);
            }
            if blocks.len() > 1 {
                if *blocks != page.parts[around.parent].blocks {
                    (around.grandparent, around.parent) = (around.parent, index);
                }
                around.boxed = if length.sum(blocks) >= BOX { index } else { around.boxed };
                around.card = is_card[index].then_some(index).or(around.card);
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
            headline: headline.unwrap_or(0),
            decks,
            listing: 0..0,
            core: 0..0,
            insets: Vec::new(),
        }
    }

    /// Of the long lists of cards after the headline, it takes the one that `worth` puts highest.
    pub fn find_listing(&mut self, worth: impl Fn(&Range<usize>) -> f32) {
        let later = self.decks.iter().filter(|deck| deck.start >= self.headline);
        let best = later.map(|deck| (worth(deck), deck)).max_by(|a, b| a.0.total_cmp(&b.0));
        self.listing = best.filter(|best| best.0 > 0.0).map_or(0..0, |best| best.1.clone());
    }

    /// The ways up from different insets share no element, so this takes linear time.
    pub fn find_insets(&mut self, page: &Page<'_>, body: &Tally) {
        self.insets.clear();
        while let Some(block) = page.blocks.get(self.insets.len()) {
            let own = self.insets.len()..self.insets.len() + 1;
            if body.sum(&own) > 0.0 {
                self.insets.push(0..0);
                continue;
            }
            let around = page.lineage(block.holder).map(|part| &part.blocks);
            let inset = around.take_while(|blocks| body.sum(blocks) == 0.0).last().unwrap_or(&own);
            self.insets.resize(inset.end.max(own.end), inset.clone());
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
            Region::After => block + 1..count.min(block + 1 + WINDOW),
            Region::Above => 0..block,
            Region::Section => self.sections[block].clone(),
            Region::Parent => of(around.parent),
            Region::Grandparent => of(around.grandparent),
            Region::Box => of(around.boxed),
            Region::Card => around.card.map_or(0..0, of),
            Region::Deck => around.card.map_or(0..0, |card| of(page.parts[card].parent)),
            Region::Branch => around.branch.map_or(block..block + 1, of),
            Region::Gap => block.min(self.headline)..block.max(self.headline),
            Region::Inset => self.insets[block].clone(),
            Region::Below => block + 1..count,
            Region::Core => self.core.clone(),
            Region::Page => 0..count,
        }
    }

    /// The part that is a block's [`Region::Card`].
    pub fn card(&self, block: usize) -> Option<usize> {
        self.around[block].card
    }
}

/// For each part, whether it is a card; and the blocks of each long list of them.
fn find_cards(page: &Page<'_>) -> (Vec<bool>, Vec<Range<usize>>) {
    let parts = page.parts.iter().enumerate().skip(1).filter(|(_, part)| part.blocks.len() > 1);
    let mut sorted: Vec<_> =
        parts.map(|(index, part)| ((part.parent, part.style), index)).collect();
    sorted.sort_unstable();
    let (mut is_card, mut decks) = (vec![false; page.parts.len()], Vec::new());
    for twins in sorted.chunk_by(|one, other| one.0 == other.0) {
        twins.iter().for_each(|&(_, index)| is_card[index] = twins.len() >= FEWEST_CARDS);
        let [first, last] = [0, twins.len() - 1].map(|at| &page.parts[twins[at].1].blocks);
        decks.extend((twins.len() >= FEWEST_LISTED).then_some(first.start..last.end));
    }
    (is_card, decks)
}
