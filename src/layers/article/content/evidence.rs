//! All that is worked out once for a page, so that any measure of a block takes constant time.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::super::hints::{Fingerprint, Hint, HintSet, Hints, Phrase};
use super::super::metadata::Clues;
use super::super::page::{Letters, Page};
use super::regions::Regions;
use super::tally::{Tally, first_places, ratio};
use crate::Kind;

/// The hints of what is seldom content.
const CHROME: HintSet = HintSet::of(&[
    Hint::Navigation,
    Hint::Contents,
    Hint::Footer,
    Hint::Aside,
    Hint::Related,
    Hint::Comments,
    Hint::Sharing,
    Hint::Promotion,
    Hint::Dialog,
    Hint::About,
]);
/// A line that is longer than this is no label, however it starts.
const LONGEST_LABEL: u32 = 160;
const LONGEST_STAMP: usize = 100;

/// What a block takes from the elements around it.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// The hints of all of them, but for those of an element that wraps the whole page.
    pub hints: HintSet,
    /// The hints of those that do not hold the headline.
    pub side_hints: HintSet,
    /// The hints of those that hold little else.
    pub close_hints: HintSet,
    pub in_form: bool,
    pub in_quote: bool,
    pub in_item: bool,
    /// The innermost table and row.
    pub table: Option<usize>,
    pub row: Option<usize>,
    /// The list around it, if that has one block in each item.
    pub plain_list: Option<usize>,
    /// The styles of the nearest three.
    styles: [Fingerprint; 3],
}

/// The lengths of the blocks, or of the parts of them that are of some sort; and some counts.
#[derive(Default)]
pub struct Tallies {
    pub length: Tally,
    pub linked: Tally,
    pub sentences: Tally,
    pub chrome: Tally,
    pub body: Tally,
    pub repeated: Tally,
    pub quoted: Tally,
    pub topical: Tally,
    pub digits: Tally,
    pub marks: Tally,
    pub prices: Tally,
    pub images: Tally,
    pub fields: Tally,
    pub headings: Tally,
    pub labels: Tally,
    pub stamps: Tally,
    /// The blocks that come after an article, such as comments and a heading of related posts.
    pub endings: Tally,
    /// Each length times the belief in its block.
    pub believed: Tally,
}

/// The blocks that have the same styles around them, wherever they stand.
#[derive(Clone, Copy, Default)]
pub struct Family {
    pub blocks: f32,
    pub length: f32,
    pub linked: f32,
    pub believed: f32,
}

/// Each list has an entry for each block.
pub struct Evidence<'e> {
    pub page: &'e Page<'e>,
    pub clues: &'e Clues,
    pub settings: Vec<Setting>,
    /// A heading's level, or 0.
    pub levels: Vec<u8>,
    /// The first block with the same text.
    pub originals: Vec<usize>,
    /// The first block of the same family, at whose place that family is kept.
    founders: Vec<usize>,
    families: Vec<Family>,
    pub tallies: Tallies,
    pub regions: Regions,
    /// From 0 to 1: how likely a block is to be content.
    pub beliefs: Vec<f32>,
    /// The length that the content is expected to have.
    pub believed: f32,
}

impl<'e> Evidence<'e> {
    pub fn gather(page: &'e Page<'e>, clues: &'e Clues, hints: &Hints) -> Evidence<'e> {
        let all = 0..page.blocks.len();
        let length = Tally::of(page.blocks.iter().map(|block| block.letters.length));
        let settings = settings(page, &length, clues.headline);
        let levels: Vec<u8> =
            all.clone().map(|block| page.heading_level(block).unwrap_or(0)).collect();
        let originals =
            first_places(all.clone().map(|block| FxBuildHasher.hash_one(page.text(block))));
        let founders = first_places(settings.iter().map(|setting| {
            setting.styles.into_iter().fold(Fingerprint::default(), Fingerprint::with)
        }));
        let regions = Regions::find(page, &length, &levels, clues.headline);

        let letters = |block: usize| page.blocks[block].letters;
        let count = |value: &dyn Fn(usize) -> u32| Tally::of(all.clone().map(value));
        let length_if = |is_wanted: &dyn Fn(usize) -> bool| {
            count(&|block| if is_wanted(block) { letters(block).length } else { 0 })
        };
        let is_label = |block: usize| {
            letters(block).length <= LONGEST_LABEL
                && hints.after_phrase(Phrase::Chrome, page.text(block)).is_some()
        };
        let after = HintSet::of(&[Hint::Comments, Hint::Related, Hint::Footer, Hint::Reviews]);
        let labels: Vec<bool> = all.clone().map(is_label).collect();
        let is_ending = |block: usize| {
            (levels[block] > 0 && labels[block]) || settings[block].side_hints.meets(after)
        };
        let stamp = HintSet::of(&[Hint::Author, Hint::Date]);
        let tallies =
            Tallies {
                linked: count(&|block| page.blocks[block].linked),
                sentences: length_if(&|block| Letters::is_sentence(page.text(block))),
                chrome: length_if(&|block| settings[block].side_hints.meets(CHROME)),
                body: length_if(&|block| settings[block].hints.has(Hint::Body)),
                repeated: length_if(&|block| originals[block] != block),
                digits: count(&|block| letters(block).digits),
                marks: count(&|block| letters(block).marks),
                prices: count(&|block| letters(block).prices.min(1)),
                images: count(&|block| page.blocks[block].images.min(1)),
                fields: count(&|block| page.blocks[block].fields.min(1)),
                headings: count(&|block| (levels[block] > 0).into()),
                labels: count(&|block| labels[block].into()),
                endings: count(&|block| is_ending(block).into()),
                quoted: length_if(&|block| clues.topic.quotes(page.text(block))),
                topical: Tally::of(all.clone().map(|block| {
                    clues.topic.overlap(page.text(block)) * letters(block).length as f32
                })),
                stamps: count(&|block| {
                    (settings[block].close_hints.meets(stamp) || is_stamp(page.text(block), hints))
                        .into()
                }),
                believed: Tally::default(),
                length,
            };
        let (families, beliefs, believed) = Default::default();
        let mut evidence = Evidence {
            page,
            clues,
            settings,
            levels,
            originals,
            founders,
            families,
            tallies,
            regions,
            beliefs,
            believed,
        };
        evidence.believe(all.map(|block| evidence.first_guess(block)).collect());
        evidence
    }

    /// Content is long, is not linked, and is not called something else.
    fn first_guess(&self, block: usize) -> f32 {
        let (length, linked) = (self.length(block), self.page.blocks[block].linked as f32);
        let doubt = if self.settings[block].side_hints.meets(CHROME) { 0.1 } else { 1.0 };
        doubt * (length - linked) / (length + 30.0)
    }

    /// Takes new beliefs, and works out again all that depends on them.
    pub fn believe(&mut self, beliefs: Vec<f32>) {
        let believed = |block: usize| beliefs[block] * self.length(block);
        let tally = Tally::of((0..beliefs.len()).map(believed));
        let mut families = vec![Family::default(); beliefs.len()];
        for (block, &founder) in self.founders.iter().enumerate() {
            let family = &mut families[founder];
            family.blocks += 1.0;
            family.length += self.length(block);
            family.linked += self.page.blocks[block].linked as f32;
            family.believed += believed(block);
        }
        self.believed = tally.sum(&(0..beliefs.len()));
        let fit =
            |blocks| ratio(tally.sum(blocks), self.tallies.length.sum(blocks) + self.believed);
        let ranges =
            self.page.parts.iter().map(|part| &part.blocks).filter(|blocks| blocks.len() > 1);
        let best = ranges.map(|blocks| (fit(blocks), blocks)).max_by(|a, b| a.0.total_cmp(&b.0));
        let most = (0..families.len())
            .max_by(|&a, &b| families[a].believed.total_cmp(&families[b].believed));
        let last = self.founders.iter().rposition(|&founder| Some(founder) == most);
        self.regions.spine = most.zip(last).map_or(0..0, |(first, last)| first..last + 1);
        self.regions.core = best.map_or(0..beliefs.len(), |(_, blocks)| blocks.clone());
        (self.tallies.believed, self.families, self.beliefs) = (tally, families, beliefs);
    }

    #[inline]
    pub fn length(&self, block: usize) -> f32 {
        self.page.blocks[block].letters.length as f32
    }

    #[inline]
    pub fn family(&self, block: usize) -> &Family {
        &self.families[self.founders[block]]
    }

    pub fn kind(&self, block: usize) -> Option<Kind<'e>> {
        self.page.parts[self.page.blocks[block].container].kind
    }
}

/// Whether it reads as a byline does, or as a date or a time of day.
fn is_stamp(text: &str, hints: &Hints) -> bool {
    let is_moment = |bytes: &[u8]| {
        matches!(
            bytes,
            [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9'] | [b'2', b'0', b'0'..=b'3', b'0'..=b'9']
        )
    };
    let has_moment = || {
        text.as_bytes().windows(4).any(is_moment)
            && text.bytes().filter(u8::is_ascii_digit).count() > 4
    };
    text.len() <= LONGEST_STAMP
        && !Letters::is_sentence(text)
        && (has_moment() || hints.after_phrase(Phrase::By, text).is_some())
}

fn settings(page: &Page<'_>, length: &Tally, headline: Option<usize>) -> Vec<Setting> {
    let whole = length.sum(&(0..page.blocks.len()));
    let settings = page.inherit(Setting::default(), |mut setting, index| {
        let part = &page.parts[index];
        let length = length.sum(&part.blocks);
        if length < 0.95 * whole {
            setting.hints |= part.hints;
        } else if part.hints.has(Hint::Always) {
            setting.hints |= HintSet::of(&[Hint::Always]);
        }
        if length < 0.8 * whole && headline.is_none_or(|headline| !part.blocks.contains(&headline))
        {
            setting.side_hints |= part.hints;
        }
        if part.blocks.len() <= 3 {
            setting.close_hints |= part.hints;
        }
        match part.kind {
            Some(Kind::Form) => setting.in_form |= length < 0.5 * whole,
            Some(Kind::Quote) => setting.in_quote = true,
            Some(Kind::Item) => setting.in_item = true,
            Some(Kind::List | Kind::OrderedList) => {
                let is_plain = page.children(index).all(|item| item.blocks.len() <= 1);
                setting.plain_list = is_plain.then_some(index);
            }
            Some(Kind::Table) => setting.table = Some(index),
            Some(Kind::Row) => setting.row = Some(index),
            _ => {}
        }
        if !part.is_inline {
            setting.styles = [part.style, setting.styles[0], setting.styles[1]];
        }
        setting
    });
    page.blocks.iter().map(|block| settings[block.holder]).collect()
}
