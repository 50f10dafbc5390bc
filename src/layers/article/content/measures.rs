//! The measures that the model's terms name. Each is a number from 0 to 1 for each block.
//!
//! A measure is worked out for all blocks at once, in loops that the compiler turns into vector code.

use std::ops::Range;

use super::super::hints::{Genre, Hint, by_key};
use super::super::page::{Block, letters};
use super::evidence::Evidence;
use super::families::Families;
use super::regions::{Region, Spread};
use super::setting::{Reach, Setting};
use super::tallies::Tallies;
use super::tally::{Tally, ratio};

/// The lengths of a paragraph and of a short article.
const PARAGRAPH: f32 = 300.0;
const ARTICLE: f32 = 1500.0;
/// Two texts that start with this many of the same bytes are taken for one.
const OPENING: usize = 40;

type OfPage = fn(&Evidence<'_>) -> f32;
type OfBlocks = fn(&Evidence<'_>, &mut [f32]);
type Quantity = (fn(&Tallies) -> &Tally, Scale);

#[derive(Clone, Copy)]
pub enum Measure {
    Page(OfPage),
    Blocks(OfBlocks),
    /// Written `region.quantity`.
    Region(Region, Quantity),
    /// Written `in.hint`, `side.hint` and `close.hint`.
    Hint(Reach, Hint),
}

/// How the sum of a quantity over a region is brought into the range from 0 to 1.
#[derive(Clone, Copy)]
pub enum Scale {
    /// This sum gives a half.
    Level(f32),
    /// As a share of the region's length.
    Share,
    /// By how often the region's blocks have or are such a thing.
    Frequency,
    /// Whether it has any.
    Any,
    /// As a share of all that is believed to be content.
    Mass,
}

const REACHES: &[(&str, Reach)] =
    &[("in", Reach::In), ("side", Reach::Side), ("close", Reach::Close)];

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
];

const QUANTITIES: &[(&str, Quantity)] = &[
    ("length", (|all| &all.length, Scale::Level(PARAGRAPH))),
    ("linked", (|all| &all.linked, Scale::Share)),
    ("sentences", (|all| &all.sentences, Scale::Share)),
    ("chrome", (|all| &all.chrome, Scale::Share)),
    ("repeated", (|all| &all.repeated, Scale::Share)),
    ("belief", (|all| &all.believed, Scale::Share)),
    ("prices", (|all| &all.prices, Scale::Frequency)),
    ("images", (|all| &all.images, Scale::Frequency)),
    ("fields", (|all| &all.fields, Scale::Frequency)),
    ("headings", (|all| &all.headings, Scale::Frequency)),
    ("labels", (|all| &all.labels, Scale::Frequency)),
    ("stamps", (|all| &all.stamps, Scale::Frequency)),
    ("notices", (|all| &all.notices, Scale::Frequency)),
    ("body", (|all| &all.body, Scale::Any)),
    ("endings", (|all| &all.endings, Scale::Level(1.0))),
    ("mass", (|all| &all.believed, Scale::Mass)),
    ("bulk", (|all| &all.believed, Scale::Level(ARTICLE))),
];

const OF_PAGE: &[(&str, OfPage)] = &[
    ("genre.article", |e| e.is_article.into()),
    ("genre.news", |e| (e.is_article && e.clues.is_news).into()),
    ("genre.thread", |e| (e.clues.genre == Some(Genre::Thread)).into()),
    ("genre.product", |e| (e.clues.genre == Some(Genre::Product)).into()),
    // Squared, since a listing that only equals the prose is often one of other stories.
    ("genre.listing", |e| e.listing_share * e.listing_share),
];

const OF_BLOCKS: &[(&str, OfBlocks)] = &[
    ("paragraph", |e, out| by_setting(e, out, |it| it.is_paragraph)),
    ("in_item", |e, out| by_setting(e, out, |it| it.in_item)),
    ("in_form", |e, out| by_setting(e, out, |it| it.in_form)),
    ("in_table", |e, out| by_setting(e, out, |it| it.row.is_some())),
    ("emphasised", |e, out| by_setting(e, out, |it| it.is_emphasised)),
    ("pictured", |e, out| by_setting(e, out, |it| it.is_pictured)),
    ("ends_in_link", |e, out| by_block(e, out, |it| it.ends_in_link.into())),
    ("links", |e, out| by_block(e, out, |it| level(it.links as f32, 2.0))),
    ("lead_in", |e, out| fill(out, e.texts.iter().map(|text| letters::is_lead_in(text)))),
    ("cut_short", |e, out| fill(out, e.texts.iter().map(|text| letters::is_cut_short(text)))),
    ("echo", echoes),
    ("summary", summaries),
    // Where the page has the same text earlier, the belief in that block.
    ("original_belief", |e, out| {
        let originals = e.originals.iter().enumerate();
        fill(out, originals.map(|(at, &first)| if first == at { 0.0 } else { e.beliefs[first] }));
    }),
    ("family.blocks", |e, out| {
        by_family(&e.families, out, e.families.blocks.iter().map(|&it| level(it - 1.0, 5.0)));
    }),
    ("family.belief", |e, out| belief_of(&e.families, out)),
    ("family.mass", |e, out| mass_of(&e.families, e.believed, out)),
    ("clan.mass", |e, out| mass_of(&e.clans, e.believed, out)),
    ("in_core", |e, out| only(e.regions.core.clone(), out)),
    ("in_listing", |e, out| only(e.regions.listing.clone(), out)),
    ("after_core", |e, out| only(e.regions.core.end..out.len(), out)),
    ("before_headline", |e, out| only(0..e.clues.headline.unwrap_or(0), out)),
];

impl Measure {
    pub fn named(name: &str) -> Option<Measure> {
        let whole = by_key(OF_PAGE, name).map(Measure::Page);
        whole.or_else(|| by_key(OF_BLOCKS, name).map(Measure::Blocks)).or_else(|| {
            let (place, what) = name.split_once('.')?;
            Some(match by_key(REACHES, place) {
                Some(reach) => Measure::Hint(reach, by_key(Hint::KEYS, what)?),
                None => Measure::Region(by_key(REGIONS, place)?, by_key(QUANTITIES, what)?),
            })
        })
    }

    /// The value of every block, if they plainly have the same.
    #[inline]
    pub fn constant(self, evidence: &Evidence<'_>) -> Option<f32> {
        match self {
            Measure::Page(of) => Some(of(evidence)),
            Measure::Blocks(_) => None,
            Measure::Hint(reach, hint) => {
                (!evidence.hints[reach as usize].any.has(hint)).then_some(0.0)
            }
            Measure::Region(region, (tally, scale)) => {
                let blocks = evidence.regions.shared(region)?;
                let mut sum = [tally(&evidence.tallies).sum(&blocks)];
                let sizes = [[evidence.tallies.length.sum(&blocks)], [blocks.len() as f32]];
                scale.apply(&mut sum, evidence, &sizes[0], sizes[1]);
                Some(sum[0])
            }
        }
    }

    /// Writes the value of each block, for a measure that is not [constant](Measure::constant).
    pub fn write(self, evidence: &Evidence<'_>, out: &mut [f32], spare: &mut [f32]) {
        match self {
            Measure::Page(_) => {}
            Measure::Blocks(of) => of(evidence, out),
            Measure::Hint(reach, hint) => {
                let sets = evidence.hints[reach as usize].each.iter();
                fill(out, sets.map(|set| if set.has(hint) { 1.0_f32 } else { 0.0 }));
            }
            Measure::Region(region, (tally, scale)) => {
                let (tally, length) = (tally(&evidence.tallies), &evidence.tallies.length);
                if let Some(Spread { ranges, lengths, places }) = evidence.regions.spread(region) {
                    let sums = &mut spare[..ranges.len()];
                    fill(sums, ranges.iter().map(|blocks| tally.sum(blocks)));
                    let counts = ranges.iter().map(|blocks| (blocks.end - blocks.start) as u32);
                    scale.apply(sums, evidence, lengths, counts.map(|count| count as f32));
                    return fill(out, places.iter().map(|&place| sums[place]));
                }
                out.copy_from_slice(&tally.each);
                // The frequency of a thing in one block is 0 or 1 already.
                if !matches!(scale, Scale::Frequency) {
                    scale.apply(out, evidence, &length.each, []);
                }
                shift(out, region);
            }
        }
    }
}

impl Scale {
    /// Scales the sums of some regions, which have these lengths and so many blocks.
    #[inline]
    fn apply(
        self,
        sums: &mut [f32],
        evidence: &Evidence<'_>,
        lengths: &[f32],
        counts: impl IntoIterator<Item = f32>,
    ) {
        let (sums, believed) = (sums.iter_mut(), evidence.believed);
        match self {
            Scale::Level(middle) => sums.for_each(|sum| *sum = level(*sum, middle)),
            // A block has at least one letter, and an empty region has a sum of 0.
            Scale::Share => sums.zip(lengths).for_each(|(sum, length)| *sum /= length.max(1.0)),
            Scale::Frequency => {
                sums.zip(counts).for_each(|(sum, count)| *sum = (*sum / count.max(1.0)).sqrt());
            }
            Scale::Any => sums.for_each(|sum| *sum = sum.min(1.0)),
            Scale::Mass => sums.for_each(|sum| *sum = ratio(*sum, believed)),
        }
    }
}

/// Gives each block the value of its neighbour, if that is the region.
fn shift(values: &mut [f32], region: Region) {
    let Some(last) = values.len().checked_sub(1) else { return };
    let (from, to, vacant) = match region {
        Region::Previous => (0..last, 1, 0),
        Region::Next => (1..last + 1, 0, last),
        _ => return,
    };
    values.copy_within(from, to);
    values[vacant] = 0.0;
}

#[inline]
fn fill<T: Into<f32>>(out: &mut [f32], values: impl Iterator<Item = T>) {
    out.iter_mut().zip(values).for_each(|(place, value)| *place = value.into());
}

fn only(blocks: Range<usize>, out: &mut [f32]) {
    out.fill(0.0);
    out[blocks].fill(1.0);
}

#[inline]
fn by_setting(evidence: &Evidence<'_>, out: &mut [f32], has: impl Fn(&Setting) -> bool) {
    fill(out, evidence.settings.iter().map(has));
}

#[inline]
fn by_block(evidence: &Evidence<'_>, out: &mut [f32], value: impl Fn(&Block) -> f32) {
    fill(out, evidence.page.blocks.iter().map(value));
}

fn by_family(families: &Families, out: &mut [f32], values: impl Iterator<Item = f32>) {
    let values = Vec::from_iter(values);
    fill(out, families.groups.of.iter().map(|&family| values[family]));
}

fn belief_of(families: &Families, out: &mut [f32]) {
    let pairs = families.believed.iter().zip(&families.lengths);
    by_family(families, out, pairs.map(|(believed, length)| believed / length));
}

fn mass_of(families: &Families, all: f32, out: &mut [f32]) {
    by_family(families, out, families.believed.iter().map(|&own| ratio(own, all).sqrt()));
}

fn echoes(evidence: &Evidence<'_>, out: &mut [f32]) {
    out.fill(0.0);
    evidence.clues.echoes.iter().for_each(|&block| out[block] = 1.0);
}

/// Whether each block starts as the summary that the page declares does.
fn summaries(evidence: &Evidence<'_>, out: &mut [f32]) {
    let opening = |text: &str| text.as_bytes().first_chunk::<OPENING>().copied();
    match evidence.clues.description.as_deref().and_then(opening) {
        Some(start) => fill(out, evidence.texts.iter().map(|text| opening(text) == Some(start))),
        None => out.fill(0.0),
    }
}

/// Brings an amount into the range from 0 to 1, with `middle` at a half.
#[inline]
fn level(amount: f32, middle: f32) -> f32 {
    amount / (amount + middle)
}
