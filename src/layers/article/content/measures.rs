//! The measures that the model's rules name.

use std::ops::Range;

use super::super::hints::Hint;
use super::super::metadata::Genre;
use super::evidence::Evidence;
use super::regions::Region;
use super::tally::{Tally, ratio};
use crate::Kind;

type OfBlock = fn(&Evidence<'_>, usize) -> f32;
type OfRange = fn(&Evidence<'_>, &Range<usize>) -> f32;

/// A number for each block. What is true or false is 1 or 0.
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
    ("box", Region::Box),
    ("column", Region::Column),
    ("card", Region::Card),
    ("deck", Region::Deck),
    ("branch", Region::Branch),
    ("fork", Region::Fork),
    ("gap", Region::Gap),
    ("page", Region::Page),
];

const QUANTITIES: &[(&str, OfRange)] = &[
    ("length", |e, blocks| e.tallies.length.sum(blocks)),
    ("mean_length", |e, blocks| per_block(&e.tallies.length, blocks)),
    // Shares of the region's length.
    ("linked", |e, blocks| share(e, &e.tallies.linked, blocks)),
    ("sentences", |e, blocks| share(e, &e.tallies.sentences, blocks)),
    ("chrome", |e, blocks| share(e, &e.tallies.chrome, blocks)),
    ("body", |e, blocks| share(e, &e.tallies.body, blocks)),
    ("repeated", |e, blocks| share(e, &e.tallies.repeated, blocks)),
    ("digits", |e, blocks| share(e, &e.tallies.digits, blocks)),
    ("marks", |e, blocks| share(e, &e.tallies.marks, blocks)),
    ("belief", |e, blocks| share(e, &e.tallies.believed, blocks)),
    // Counts for each of its blocks.
    ("prices", |e, blocks| per_block(&e.tallies.prices, blocks)),
    ("images", |e, blocks| per_block(&e.tallies.images, blocks)),
    ("fields", |e, blocks| per_block(&e.tallies.fields, blocks)),
    ("headings", |e, blocks| per_block(&e.tallies.headings, blocks)),
    ("labels", |e, blocks| per_block(&e.tallies.labels, blocks)),
    ("stamps", |e, blocks| per_block(&e.tallies.stamps, blocks)),
    // Its share of all that is believed to be content.
    ("mass", |e, blocks| ratio(e.tallies.believed.sum(blocks), believed(e))),
];

const OF_BLOCKS: &[(&str, OfBlock)] = &[
    ("heading_level", |e, block| e.levels[block].into()),
    ("paragraph", |e, block| (e.kind(block) == Some(Kind::Paragraph)).into()),
    ("preformatted", |e, block| (e.kind(block) == Some(Kind::Preformatted)).into()),
    ("in_item", |e, block| e.settings[block].in_item.into()),
    ("in_quote", |e, block| e.settings[block].in_quote.into()),
    ("in_form", |e, block| e.settings[block].in_form.into()),
    ("in_table", |e, block| e.settings[block].table.is_some().into()),
    ("links", |e, block| e.page.blocks[block].links as f32),
    ("linked_within", |e, block| e.page.blocks[block].linked_within as f32 / e.length(block)),
    ("stressed", |e, block| e.page.blocks[block].stressed as f32 / e.length(block)),
    ("cut_short", |e, block| is_cut_short(e.page.text(block)).into()),
    ("under_label", is_under_label),
    ("original_belief", |e, block| {
        if e.originals[block] == block { 0.0 } else { e.beliefs[e.originals[block]] }
    }),
    ("cards", |e, block| e.regions.cards(block).0 as f32),
    ("earlier_cards", |e, block| e.regions.cards(block).1 as f32),
    ("family.blocks", |e, block| e.family(block).blocks),
    ("family.mean_length", |e, block| e.family(block).length / e.family(block).blocks),
    ("family.linked", |e, block| e.family(block).linked / e.family(block).length),
    ("family.belief", |e, block| e.family(block).believed / e.family(block).length),
    ("family.mass", |e, block| ratio(e.family(block).believed, believed(e))),
    ("in_core", |e, block| e.core.contains(&block).into()),
    ("after_core", |e, block| (block >= e.core.end).into()),
    ("core.belief", |e, _| share(e, &e.tallies.believed, &e.core)),
    ("core.mass", |e, _| ratio(e.tallies.believed.sum(&e.core), believed(e))),
    ("core.mean_length", |e, _| per_block(&e.tallies.length, &e.core)),
    ("believed_length", |e, _| believed(e)),
    ("before_headline", |e, block| e.clues.headline.is_some_and(|at| block < at).into()),
    ("has_headline", |e, _| e.clues.headline.is_some().into()),
    ("is_summary", |e, block| (e.clues.summary == Some(block)).into()),
    ("parent.has_summary", |e, block| has_summary(e, Region::Parent, block)),
    ("column.has_summary", |e, block| has_summary(e, Region::Column, block)),
    ("branch.has_summary", |e, block| has_summary(e, Region::Branch, block)),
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

    #[inline]
    pub fn of(self, evidence: &Evidence<'_>, block: usize) -> f32 {
        match self {
            Measure::Block(of) => of(evidence, block),
            Measure::Region(region, of) => {
                of(evidence, &evidence.regions.blocks(evidence.page, region, block))
            }
            Measure::In(hint) => evidence.settings[block].hints.has(hint).into(),
            Measure::Side(hint) => evidence.settings[block].side_hints.has(hint).into(),
            Measure::Close(hint) => evidence.settings[block].close_hints.has(hint).into(),
        }
    }
}

fn share(evidence: &Evidence<'_>, tally: &Tally, blocks: &Range<usize>) -> f32 {
    ratio(tally.sum(blocks), evidence.tallies.length.sum(blocks))
}

fn per_block(tally: &Tally, blocks: &Range<usize>) -> f32 {
    ratio(tally.sum(blocks), blocks.len() as f32)
}

fn believed(evidence: &Evidence<'_>) -> f32 {
    evidence.tallies.believed.sum(&(0..evidence.beliefs.len()))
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

fn has_summary(evidence: &Evidence<'_>, region: Region, block: usize) -> f32 {
    let blocks = evidence.regions.blocks(evidence.page, region, block);
    evidence.clues.summary.is_some_and(|summary| blocks.contains(&summary)).into()
}
