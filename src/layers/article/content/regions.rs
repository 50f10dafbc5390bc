//! The ranges of blocks around a block that are measured with it.

use std::ops::Range;

use super::super::hints::Fingerprint;
use super::super::page::{Page, Part};
use super::families::Groups;
use super::tally::{Tally, ratio};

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
}

const REGIONS: usize = Region::Core as usize + 1;

/// The parts that are the regions of an element's text. The root stands for none.
#[derive(Clone, Copy, Default)]
struct Around {
    parent: usize,
    grandparent: usize,
    boxed: usize,
    card: usize,
    branch: usize,
}

/// One region of all blocks. Neighbours often have the same, which is then measured once.
pub struct Spread {
    pub ranges: Vec<Range<usize>>,
    pub lengths: Vec<f32>,
    /// For each block, the place of its range.
    pub places: Vec<usize>,
}

impl Spread {
    #[inline]
    fn of(length: &Tally, each: impl Iterator<Item = Range<usize>>) -> Spread {
        let mut ranges = Vec::with_capacity(length.each.len());
        let places = Vec::from_iter(each.map(|blocks| {
            if ranges.last() != Some(&blocks) {
                ranges.push(blocks);
            }
            ranges.len() - 1
        }));
        let lengths = ranges.iter().map(|blocks| length.sum(blocks)).collect();
        Spread { ranges, lengths, places }
    }
}

pub struct Regions {
    /// For each [`Region`] that is larger than a block and is not [shared](Regions::shared).
    spreads: [Option<Spread>; REGIONS],
    headline: usize,
    count: usize,
    /// The blocks of each long list of cards, and of the one that may be what the page lists.
    decks: Vec<Range<usize>>,
    pub listing: Range<usize>,
    /// The blocks and the length of each element that could be the core.
    elements: Vec<(Range<usize>, f32)>,
    /// It moves as the beliefs do.
    pub core: Range<usize>,
}

impl Regions {
    pub fn find(page: &Page<'_>, length: &Tally, headline: Option<usize>) -> Regions {
        let (is_card, decks) = find_cards(page);
        let mut elements = Vec::with_capacity(page.blocks.len());
        let of = |part: usize| page.parts[part].blocks.clone();
        let all = of(0);
        elements.extend((all.len() > 1).then(|| (all.clone(), length.sum(&all))));
        let around = page.inherit(Around::default(), |around, index| {
            let blocks = of(index);
            let has_headline = headline.is_some_and(|headline| blocks.contains(&headline));
            if around.branch == 0 && !has_headline && blocks != all {
                around.branch = index;
            }
            if blocks.len() > 1 {
                let length = length.sum(&blocks);
                if blocks != of(around.parent) {
                    (around.grandparent, around.parent) = (around.parent, index);
                    elements.push((blocks, length));
                }
                around.boxed = if length >= BOX { index } else { around.boxed };
                around.card = if is_card[index] { index } else { around.card };
            }
        });
        let (count, headline) = (page.blocks.len(), headline.unwrap_or(0));
        let (blocks, each) = (0..count, around.iter());
        let mut end = 0;
        let sections = page.blocks.chunk_by(|_, next| next.level.is_none()).flat_map(|section| {
            end += section.len();
            std::iter::repeat_n(end - section.len()..end, section.len())
        });
        let or_none = |part: usize, blocks: Range<usize>| if part > 0 { blocks } else { 0..0 };
        let deck = |card: usize| or_none(card, of(page.parts[card].parent));
        let branch =
            |(it, at): (&Around, usize)| if it.branch > 0 { of(it.branch) } else { at..at + 1 };
        let after = |at: usize| at + 1..count.min(at + 1 + WINDOW);
        let gap = |at: usize| at.min(headline)..at.max(headline);
        let mut spreads = [const { None }; REGIONS];
        let mut set = |region: Region, spread| spreads[region as usize] = Some(spread);
        set(Region::After, Spread::of(length, blocks.clone().map(after)));
        set(Region::Above, Spread::of(length, blocks.clone().map(|at| 0..at)));
        set(Region::Below, Spread::of(length, blocks.clone().map(|at| at + 1..count)));
        set(Region::Gap, Spread::of(length, blocks.clone().map(gap)));
        set(Region::Section, Spread::of(length, sections));
        set(Region::Parent, Spread::of(length, each.clone().map(|it| of(it.parent))));
        set(Region::Grandparent, Spread::of(length, each.clone().map(|it| of(it.grandparent))));
        set(Region::Box, Spread::of(length, each.clone().map(|it| of(it.boxed))));
        set(Region::Card, Spread::of(length, each.clone().map(|it| or_none(it.card, of(it.card)))));
        set(Region::Deck, Spread::of(length, each.clone().map(|it| deck(it.card))));
        set(Region::Branch, Spread::of(length, each.zip(blocks).map(branch)));
        Regions { spreads, headline, count, decks, listing: 0..0, elements, core: 0..0 }
    }

    /// `believed` has each block's length times the belief in it.
    pub fn find_core(&mut self, believed: &Tally) {
        let all = believed.sum(&(0..self.count));
        let fits = self.elements.iter().map(|it| (ratio(believed.sum(&it.0), it.1 + all), &it.0));
        let best = fits.max_by(|a, b| a.0.total_cmp(&b.0));
        self.core = best.map_or(0..self.count, |(_, blocks)| blocks.clone());
    }

    /// Of the long lists of cards after the headline, it takes the one that `worth` puts highest.
    pub fn find_listing(&mut self, worth: impl Fn(&Range<usize>) -> f32) {
        let later = self.decks.iter().filter(|deck| deck.start >= self.headline);
        let best = later.map(|deck| (worth(deck), deck)).max_by(|a, b| a.0.total_cmp(&b.0));
        self.listing = best.filter(|best| best.0 > 0.0).map_or(0..0, |best| best.1.clone());
    }

    /// The ways up from different insets share no element, so this takes linear time.
    pub fn find_insets(&mut self, page: &Page<'_>, length: &Tally, body: &Tally) {
        let mut inset = 0..0;
        let insets = page.blocks.iter().enumerate().map(|(at, block)| {
            if body.has(at) {
                return 0..0;
            } else if at >= inset.end {
                let around = page.lineage(block.holder).map(|part| &part.blocks);
                let largest = around.take_while(|blocks| body.sum(blocks) == 0.0).last();
                inset = largest.cloned().unwrap_or(at..at + 1);
            }
            inset.clone()
        });
        self.spreads[Region::Inset as usize] = Some(Spread::of(length, insets));
    }

    /// The blocks of a region that all blocks have in common.
    #[inline]
    pub fn shared(&self, region: Region) -> Option<Range<usize>> {
        match region {
            Region::Core => Some(self.core.clone()),
            _ => None,
        }
    }

    pub fn spread(&self, region: Region) -> Option<&Spread> {
        self.spreads[region as usize].as_ref()
    }

    pub fn is_in_card(&self, block: usize) -> bool {
        self.spread(Region::Card).is_some_and(|it| !it.ranges[it.places[block]].is_empty())
    }
}

/// For each part, whether it is a card; and the blocks of each long list of them.
fn find_cards(page: &Page<'_>) -> (Vec<bool>, Vec<Range<usize>>) {
    // A picture with one line under it is as much a card as two lines are.
    let is_large = |part: &Part<'_>| part.blocks.len() + usize::from(part.has_picture) > 1;
    let holders = page.outline.iter().skip(1).map(|holder| holder.part);
    let large = Vec::from_iter(holders.filter(|&index| is_large(&page.parts[index])));
    let twins = Groups::by(large.iter().map(|&index| {
        let part = &page.parts[index];
        part.style.with(Fingerprint::of_number(part.parent as u64))
    }));
    // How many twins each group has, and where the last one ends.
    let mut groups = vec![(0, 0); twins.firsts.len()];
    for (&index, &group) in large.iter().zip(&twins.of) {
        groups[group] = (groups[group].0 + 1, page.parts[index].blocks.end);
    }
    let mut is_card = vec![false; page.parts.len()];
    for (&index, &group) in large.iter().zip(&twins.of) {
        is_card[index] = groups[group].0 >= FEWEST_CARDS;
    }
    let long = groups.iter().zip(&twins.firsts).filter(|(group, _)| group.0 >= FEWEST_LISTED);
    let decks = long.map(|(group, &first)| page.parts[large[first]].blocks.start..group.1);
    (is_card, decks.collect())
}
