//! The measures that the model's terms name. Each is a number from 0 to 1 for each block.

use std::ops::Range;

use super::super::hints::{Genre, Hint, by_key};
use super::super::page::letters;
use super::evidence::Evidence;
use super::regions::Region;
use super::tally::{Tally, ratio};
use crate::Kind;

/// The lengths of a paragraph and of a short article.
const PARAGRAPH: f32 = 300.0;
const ARTICLE: f32 = 1500.0;
/// Two texts that start with this many of the same bytes are taken for one.
const OPENING: usize = 40;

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
    ("after", Region::After),
    ("above", Region::Above),
    ("section", Region::Section),
    ("parent", Region::Parent),
    ("grandparent", Region::Grandparent),
    ("box", Region::Box),
    ("card", Region::Card),
    ("deck", Region::Deck),
    ("branch", Region::Branch),
    ("gap", Region::Gap),
    ("inset", Region::Inset),
    ("below", Region::Below),
    ("core", Region::Core),
    ("page", Region::Page),
];

const QUANTITIES: &[(&str, OfRange)] = &[
    ("length", |e, blocks| level(e.tallies.length.sum(blocks), PARAGRAPH)),
    // Shares of the region's length.
    ("linked", |e, blocks| share(e, &e.tallies.linked, blocks)),
    ("sentences", |e, blocks| share(e, &e.tallies.sentences, blocks)),
    ("chrome", |e, blocks| share(e, &e.tallies.chrome, blocks)),
    ("repeated", |e, blocks| share(e, &e.tallies.repeated, blocks)),
    ("belief", |e, blocks| share(e, &e.tallies.believed, blocks)),
    // How often its blocks have or are such a thing.
    ("prices", |e, blocks| frequency(&e.tallies.prices, blocks)),
    ("images", |e, blocks| frequency(&e.tallies.images, blocks)),
    ("fields", |e, blocks| frequency(&e.tallies.fields, blocks)),
    ("headings", |e, blocks| frequency(&e.tallies.headings, blocks)),
    ("labels", |e, blocks| frequency(&e.tallies.labels, blocks)),
    ("stamps", |e, blocks| frequency(&e.tallies.stamps, blocks)),
    ("notices", |e, blocks| frequency(&e.tallies.notices, blocks)),
    // Whether it has any block of the family that has the most belief.
    ("body", |e, blocks| e.tallies.body.sum(blocks).min(1.0)),
    ("endings", |e, blocks| level(e.tallies.endings.sum(blocks), 1.0)),
    // How much in it is believed to be content: as a share of all that is, and as a length.
    ("mass", |e, blocks| ratio(e.tallies.believed.sum(blocks), e.believed)),
    ("bulk", |e, blocks| level(e.tallies.believed.sum(blocks), ARTICLE)),
];

const OF_BLOCKS: &[(&str, OfBlock)] = &[
    ("paragraph", |e, block| (e.kind(block) == Some(Kind::Paragraph)).into()),
    ("in_item", |e, block| e.settings[block].in_item.into()),
    ("in_form", |e, block| e.settings[block].in_form.into()),
    ("in_table", |e, block| e.settings[block].row.is_some().into()),
    ("in_quote", |e, block| e.settings[block].in_quote.into()),
    ("code", |e, block| (e.kind(block) == Some(Kind::Preformatted)).into()),
    ("emphasised", |e, block| e.settings[block].is_emphasised.into()),
    ("strong", |e, block| e.settings[block].is_strong.into()),
    ("pictured", |e, block| e.settings[block].is_pictured.into()),
    ("ends_in_link", |e, block| e.page.blocks[block].ends_in_link.into()),
    ("lead_in", |e, block| letters::is_lead_in(e.page.text(block)).into()),
    ("echo", |e, block| e.clues.echoes.binary_search(&block).is_ok().into()),
    ("summary", |e, block| is_summary(e, block).into()),
    ("links", |e, block| level(e.page.blocks[block].links as f32, 2.0)),
    ("cut_short", |e, block| letters::is_cut_short(e.page.text(block)).into()),
    // Where the page has the same text earlier, the belief in that block.
    ("original_belief", |e, block| {
        if e.originals[block] == block { 0.0 } else { e.beliefs[e.originals[block]] }
    }),
    ("family.blocks", |e, block| level(e.family(block).blocks - 1.0, 5.0)),
    ("family.belief", |e, block| e.family(block).believed / e.family(block).length),
    ("family.mass", |e, block| ratio(e.family(block).believed, e.believed).sqrt()),
    ("clan.belief", |e, block| e.clan(block).believed / e.clan(block).length),
    ("clan.mass", |e, block| ratio(e.clan(block).believed, e.believed).sqrt()),
    ("in_core", |e, block| e.regions.core.contains(&block).into()),
    ("in_listing", |e, block| e.regions.listing.contains(&block).into()),
    ("after_listing", |e, block| (1..=block).contains(&e.regions.listing.end).into()),
    ("after_core", |e, block| (block >= e.regions.core.end).into()),
    ("before_headline", |e, block| e.clues.headline.is_some_and(|at| block < at).into()),
    ("genre.article", |e, _| e.is_article.into()),
    ("genre.news", |e, _| (e.is_article && e.clues.is_news).into()),
    ("genre.thread", |e, _| (e.clues.genre == Some(Genre::Thread)).into()),
    ("genre.product", |e, _| (e.clues.genre == Some(Genre::Product)).into()),
];

impl Measure {
    pub fn named(name: &str) -> Option<Measure> {
        Some(match (by_key(OF_BLOCKS, name), name.split_once('.')) {
            (Some(of), _) => Measure::Block(of),
            (_, Some(("in", hint))) => Measure::In(by_key(Hint::KEYS, hint)?),
            (_, Some(("side", hint))) => Measure::Side(by_key(Hint::KEYS, hint)?),
            (_, Some(("close", hint))) => Measure::Close(by_key(Hint::KEYS, hint)?),
            (_, Some((region, quantity))) => {
                Measure::Region(by_key(REGIONS, region)?, by_key(QUANTITIES, quantity)?)
            }
            (None, None) => return None,
        })
    }

    /// Multiplies the value of each block by its measure.
    pub fn scale(self, values: &mut [f32], evidence: &Evidence<'_>) {
        fn by(values: &mut [f32], mut measure: impl FnMut(usize) -> f32) {
            let open = values.iter_mut().enumerate().filter(|(_, value)| **value != 0.0);
            open.for_each(|(block, value)| *value *= measure(block));
        }
        let settings = &evidence.settings;
        match self {
            Measure::Block(of) => by(values, |block| of(evidence, block)),
            Measure::In(hint) => by(values, |block| settings[block].hints.has(hint).into()),
            Measure::Side(hint) => by(values, |block| settings[block].side_hints.has(hint).into()),
            Measure::Close(hint) => by(values, |at| settings[at].close_hints.has(hint).into()),
            Measure::Region(region, of) => {
                // Neighbours often have the same region.
                let mut last = (0..0, of(evidence, &(0..0)));
                by(values, |block| {
                    let blocks = evidence.regions.blocks(evidence.page, region, block);
                    if blocks != last.0 {
                        last = (blocks.clone(), of(evidence, &blocks));
                    }
                    last.1
                });
            }
        }
    }
}

/// Whether a block starts as the summary that the page declares does.
fn is_summary(evidence: &Evidence<'_>, block: usize) -> bool {
    let start = evidence.clues.description.as_ref().and_then(|it| it.as_bytes().get(..OPENING));
    start.is_some_and(|start| evidence.page.text(block).as_bytes().starts_with(start))
}

/// Brings an amount into the range from 0 to 1, with `middle` at a half.
fn level(amount: f32, middle: f32) -> f32 {
    amount / (amount + middle)
}

fn share(evidence: &Evidence<'_>, tally: &Tally, blocks: &Range<usize>) -> f32 {
    ratio(tally.sum(blocks), evidence.tallies.length.sum(blocks))
}

fn frequency(tally: &Tally, blocks: &Range<usize>) -> f32 {
    ratio(tally.sum(blocks), blocks.len() as f32).sqrt()
}
