//! The measures that the model's terms name. Each is a number from 0 to 1 for each block.

use std::ops::Range;

use super::super::hints::Hint;
use super::super::metadata::Genre;
use super::evidence::Evidence;
use super::regions::Region;
use super::tally::{Tally, ratio};
use crate::Kind;

/// The lengths of a line, of a paragraph and of a page of print.
const LINE: f32 = 30.0;
const PARAGRAPH: f32 = 300.0;
const PRINTED_PAGE: f32 = 3000.0;

type OfBlock = fn(&Evidence<'_>, usize) -> f32;
type OfRange = fn(&Evidence<'_>, &Range<usize>) -> f32;

#[derive(Clone, Copy)]
pub enum Measure {
    Block(OfBlock),
    /// Written `region.quantity`.
    Region(Region, OfRange),
    /// Written `in.hint`, `side.hint` and `close.hint`, after the three sets of a `Setting`.
    In(Hint),
    Side(Hint),
    Close(Hint),
}

const REGIONS: &[(&str, Region)] = &[
    ("own", Region::Own),
    ("previous", Region::Previous),
    ("next", Region::Next),
    ("before", Region::Before),
    ("after", Region::After),
    ("above", Region::Above),
    ("below", Region::Below),
    ("section", Region::Section),
    ("parent", Region::Parent),
    ("grandparent", Region::Grandparent),
    ("host", Region::Host),
    ("box", Region::Box),
    ("column", Region::Column),
    ("card", Region::Card),
    ("deck", Region::Deck),
    ("branch", Region::Branch),
    ("fork", Region::Fork),
    ("gap", Region::Gap),
    ("core", Region::Core),
    ("spine", Region::Spine),
    ("page", Region::Page),
];

const QUANTITIES: &[(&str, OfRange)] = &[
    ("length", |e, blocks| level(e.tallies.length.sum(blocks), PARAGRAPH)),
    ("vastness", |e, blocks| level(e.tallies.length.sum(blocks), PRINTED_PAGE)),
    ("mean_length", |e, blocks| level(per_block(&e.tallies.length, blocks), LINE)),
    // Shares of the region's length.
    ("linked", |e, blocks| share(e, &e.tallies.linked, blocks)),
    ("sentences", |e, blocks| share(e, &e.tallies.sentences, blocks)),
    ("chrome", |e, blocks| share(e, &e.tallies.chrome, blocks)),
    ("body", |e, blocks| share(e, &e.tallies.body, blocks)),
    ("repeated", |e, blocks| share(e, &e.tallies.repeated, blocks)),
    ("quoted", |e, blocks| share(e, &e.tallies.quoted, blocks).sqrt()),
    ("topical", |e, blocks| level(share(e, &e.tallies.topical, blocks), 0.05)),
    ("digits", |e, blocks| level(share(e, &e.tallies.digits, blocks), 0.05)),
    ("marks", |e, blocks| level(share(e, &e.tallies.marks, blocks), 0.02)),
    ("belief", |e, blocks| share(e, &e.tallies.believed, blocks)),
    // How often its blocks have or are such a thing.
    ("prices", |e, blocks| frequency(&e.tallies.prices, blocks)),
    ("images", |e, blocks| frequency(&e.tallies.images, blocks)),
    ("fields", |e, blocks| frequency(&e.tallies.fields, blocks)),
    ("headings", |e, blocks| frequency(&e.tallies.headings, blocks)),
    ("labels", |e, blocks| frequency(&e.tallies.labels, blocks)),
    ("stamps", |e, blocks| frequency(&e.tallies.stamps, blocks)),
    ("endings", |e, blocks| level(e.tallies.endings.sum(blocks), 1.0)),
    // How much in it is believed to be content: as a share of all that is, and as a length.
    ("mass", |e, blocks| ratio(e.tallies.believed.sum(blocks), e.believed)),
    ("bulk", |e, blocks| level(e.tallies.believed.sum(blocks), PRINTED_PAGE / 2.0)),
];

const OF_BLOCKS: &[(&str, OfBlock)] = &[
    ("paragraph", |e, block| (e.kind(block) == Some(Kind::Paragraph)).into()),
    ("preformatted", |e, block| (e.kind(block) == Some(Kind::Preformatted)).into()),
    ("in_item", |e, block| e.settings[block].in_item.into()),
    ("in_quote", |e, block| e.settings[block].in_quote.into()),
    ("in_form", |e, block| e.settings[block].in_form.into()),
    ("in_table", |e, block| e.settings[block].table.is_some().into()),
    ("links", |e, block| level(e.page.blocks[block].links as f32, 2.0)),
    ("linked_within", |e, block| e.page.blocks[block].linked_within as f32 / e.length(block)),
    ("stressed", |e, block| e.page.blocks[block].stressed as f32 / e.length(block)),
    ("cut_short", |e, block| is_cut_short(e.page.text(block)).into()),
    ("under_label", is_under_label),
    ("original_belief", |e, block| {
        if e.originals[block] == block { 0.0 } else { e.beliefs[e.originals[block]] }
    }),
    ("cards", |e, block| level(e.regions.cards(block).0 as f32, 8.0)),
    ("earlier_cards", |e, block| level(e.regions.cards(block).1 as f32, 2.0)),
    ("family.blocks", |e, block| level(e.family(block).blocks - 1.0, 5.0)),
    ("family.mean_length", |e, block| level(e.family(block).length / e.family(block).blocks, LINE)),
    ("family.linked", |e, block| e.family(block).linked / e.family(block).length),
    ("family.belief", |e, block| e.family(block).believed / e.family(block).length),
    ("family.mass", |e, block| ratio(e.family(block).believed, e.believed).sqrt()),
    ("in_core", |e, block| e.regions.core.contains(&block).into()),
    ("after_core", |e, block| (block >= e.regions.core.end).into()),
    ("in_spine", |e, block| e.regions.spine.contains(&block).into()),
    ("after_spine", |e, block| (block >= e.regions.spine.end).into()),
    ("dominance", |e, _| ratio(e.family(e.regions.spine.start).believed, e.believed)),
    ("before_headline", |e, block| e.clues.headline.is_some_and(|at| block < at).into()),
    ("has_headline", |e, _| e.clues.headline.is_some().into()),
    ("genre.article", |e, _| (e.clues.genre == Some(Genre::Article)).into()),
    ("genre.thread", |e, _| (e.clues.genre == Some(Genre::Thread)).into()),
    ("genre.product", |e, _| (e.clues.genre == Some(Genre::Product)).into()),
    ("genre.listing", |e, _| (e.clues.genre == Some(Genre::Listing)).into()),
];

impl Measure {
    /// Every measure, with its name.
    pub fn all() -> Vec<(String, Measure)> {
        let of_blocks = OF_BLOCKS.iter().map(|&(name, of)| (name.to_owned(), Measure::Block(of)));
        let of_regions = REGIONS.iter().flat_map(|&(place, region)| {
            let named = move |&(name, of)| (format!("{place}.{name}"), Measure::Region(region, of));
            QUANTITIES.iter().map(named)
        });
        let of_hints = Hint::KEYS.iter().flat_map(|&(name, hint)| {
            [
                ("in", Measure::In(hint)),
                ("side", Measure::Side(hint)),
                ("close", Measure::Close(hint)),
            ]
            .map(|(reach, measure)| (format!("{reach}.{name}"), measure))
        });
        of_blocks.chain(of_regions).chain(of_hints).collect()
    }

    /// Measures the blocks from `first` on.
    pub fn fill(self, values: &mut [f32], evidence: &Evidence<'_>, first: usize) {
        let places = values.iter_mut().zip(first..);
        let setting = |block: usize| &evidence.settings[block];
        match self {
            Measure::Block(of) => places.for_each(|(value, block)| *value = of(evidence, block)),
            Measure::Region(region, of) => {
                // Neighbours often have the same region.
                let mut last = (0..0, of(evidence, &(0..0)));
                for (value, block) in places {
                    let blocks = evidence.regions.blocks(evidence.page, region, block);
                    if blocks != last.0 {
                        last = (blocks.clone(), of(evidence, &blocks));
                    }
                    *value = last.1;
                }
            }
            Measure::In(hint) => {
                places.for_each(|(value, block)| *value = setting(block).hints.has(hint).into())
            }
            Measure::Side(hint) => places
                .for_each(|(value, block)| *value = setting(block).side_hints.has(hint).into()),
            Measure::Close(hint) => places
                .for_each(|(value, block)| *value = setting(block).close_hints.has(hint).into()),
        }
    }
}

/// Brings an amount into the range from 0 to 1, with `middle` at a half.
fn level(amount: f32, middle: f32) -> f32 {
    amount / (amount + middle)
}

fn share(evidence: &Evidence<'_>, tally: &Tally, blocks: &Range<usize>) -> f32 {
    ratio(tally.sum(blocks), evidence.tallies.length.sum(blocks))
}

fn per_block(tally: &Tally, blocks: &Range<usize>) -> f32 {
    ratio(tally.sum(blocks), blocks.len() as f32)
}

fn frequency(tally: &Tally, blocks: &Range<usize>) -> f32 {
    per_block(tally, blocks).sqrt()
}

/// Whether it ends as a teaser does.
fn is_cut_short(text: &str) -> bool {
    ["...", "…", "...]", "…]", "»", "→", ">"].iter().any(|end| text.ends_with(end))
}

/// Whether its section's heading is one such as "Related posts".
fn is_under_label(evidence: &Evidence<'_>, block: usize) -> f32 {
    let heading = evidence.regions.blocks(evidence.page, Region::Section, block).start;
    evidence.tallies.labels.sum(&(heading..heading + 1))
}
