//! All that is worked out once for a page, so that any measure of a block takes constant time.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::super::hints::{Fingerprint, Genre, Hint, HintSet, Hints, Phrase};
use super::super::metadata::Clues;
use super::super::page::{Page, letters};
use super::regions::Regions;
use super::setting::{Setting, settings};
use super::tally::{Tally, ratio};
use crate::Kind;

/// The hints of what is seldom content.
pub const CHROME: HintSet = HintSet::of(&[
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
const ENDING: HintSet = HintSet::of(&[Hint::Comments, Hint::Related, Hint::Footer, Hint::Reviews]);
const STAMP: HintSet = HintSet::of(&[Hint::Author, Hint::Date]);
/// A line that is longer than this is no label, however it starts.
const LONGEST_LABEL: f32 = 160.0;
/// Nor is one of more bytes than this a byline or a date.
const LONGEST_STAMP: usize = 100;
/// Nor is one of more bytes than this a credit or a call to subscribe.
const LONGEST_NOTICE: usize = 400;
/// A listing of this many letters is what the comments after it are about.
const SHORTEST_LISTING: f32 = 1000.0;
/// A notice about cookies reads like prose, and would outweigh a page that has little of that.
const DOUBT_OF_CONSENT: f32 = 0.2;

/// The lengths of the blocks, or of the parts of them that are of some sort; and some counts.
#[derive(Default)]
pub struct Tallies {
    pub length: Tally,
    pub linked: Tally,
    pub sentences: Tally,
    pub chrome: Tally,
    pub repeated: Tally,
    pub prices: Tally,
    pub images: Tally,
    pub fields: Tally,
    pub headings: Tally,
    /// Lines such as "Share this".
    pub labels: Tally,
    /// Credits of pictures, and calls to subscribe.
    pub notices: Tally,
    /// The blocks of the family that has the most belief.
    pub body: Tally,
    /// Bylines, dates and times.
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
    /// The same for the blocks whose nearest two styles agree, as those of a question and its answers do.
    pub elders: Vec<usize>,
    clans: Vec<Family>,
    /// Whether the comments stand under something that is plainly the content.
    shuns_comments: bool,
    /// Whether the page says that it is an article, and is not plainly a listing that says so.
    pub is_article: bool,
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
        let length = Tally::of(page.blocks.iter().map(|block| block.length));
        let settings = settings(page, &length, clues.headline);
        let levels: Vec<u8> =
            all.clone().map(|block| page.heading_level(block).unwrap_or(0)).collect();
        let originals =
            first_places(all.clone().map(|block| FxBuildHasher.hash_one(page.text(block))));
        let founders = first_places(settings.iter().map(|setting| {
            setting.styles.into_iter().fold(Fingerprint::default(), Fingerprint::with)
        }));
        let elders = first_places(settings.iter().map(|it| it.styles[0].with(it.styles[1])));
        let mut regions = Regions::find(page, &length, &levels, clues.headline);

        let count = |is_wanted: &dyn Fn(usize) -> bool| Tally::of(all.clone().map(is_wanted));
        let length_if = |is_wanted: &dyn Fn(usize) -> bool| {
            Tally::of(all.clone().map(|at| page.blocks[at].length * f32::from(is_wanted(at))))
        };
        let labels = count(&|block| {
            page.blocks[block].length <= LONGEST_LABEL
                && hints.has_phrase(Phrase::Chrome, page.text(block))
        });
        let tallies = Tallies {
            linked: Tally::of(page.blocks.iter().map(|block| block.linked)),
            sentences: length_if(&|block| letters::is_sentence(page.text(block))),
            chrome: length_if(&|block| settings[block].side_hints.meets(CHROME)),
            repeated: length_if(&|block| originals[block] != block),
            prices: count(&|block| {
                page.blocks[block].length <= LONGEST_LABEL && letters::has_price(page.text(block))
            }),
            images: count(&|block| page.blocks[block].images > 0),
            fields: count(&|block| page.blocks[block].fields > 0),
            headings: count(&|block| levels[block] > 0),
            stamps: count(&|block| {
                settings[block].close_hints.meets(STAMP) || is_stamp(page.text(block), hints)
            }),
            endings: count(&|block| {
                (levels[block] > 0 && labels.sum(&(block..block + 1)) > 0.0)
                    || settings[block].side_hints.meets(ENDING)
            }),
            notices: count(&|block| {
                let text = page.text_up_to(block, LONGEST_NOTICE);
                text.is_some_and(|text| {
                    !settings[block].side_hints.has(Hint::Navigation) && hints.has_notice(text)
                })
            }),
            body: Tally::default(),
            believed: Tally::default(),
            labels,
            length,
        };
        regions
            .find_listing(|blocks| tallies.length.sum(blocks) - 1.2 * tallies.chrome.sum(blocks));
        let (families, clans, shuns_comments, beliefs, believed) = Default::default();
        let is_prose = |&block: &usize| !settings[block].side_hints.meets(CHROME);
        let prose = all.clone().filter(is_prose).map(|at| tallies.sentences.sum(&(at..at + 1)));
        let is_article = clues.genre == Some(Genre::Article)
            && prose.sum::<f32>() >= 0.5 * tallies.linked.sum(&regions.listing);
        let mut evidence = Evidence {
            page,
            clues,
            settings,
            levels,
            originals,
            founders,
            families,
            elders,
            clans,
            shuns_comments,
            is_article,
            tallies,
            regions,
            beliefs,
            believed,
        };
        evidence.shuns_comments = evidence.has_listing_over_comments();
        evidence.believe(all.map(|block| evidence.first_guess(block)).collect());
        evidence
    }

    /// Whether most of the page's comments come after a long listing. That is mostly links, so it
    /// would lose to their prose.
    fn has_listing_over_comments(&self) -> bool {
        let is_comment = |&block: &usize| self.settings[block].side_hints.has(Hint::Comments);
        let comments = (0..self.settings.len()).filter(is_comment);
        let after = comments.clone().filter(|&block| block >= self.regions.listing.end).count();
        self.clues.genre != Some(Genre::Thread)
            && self.tallies.length.sum(&self.regions.listing) >= SHORTEST_LISTING
            && 2 * after > comments.count()
    }

    /// Content is long, is not linked, and is not called something else.
    fn first_guess(&self, block: usize) -> f32 {
        let (length, linked) = (self.length(block), self.page.blocks[block].linked);
        let doubt = if self.settings[block].side_hints.meets(CHROME) { 0.1 } else { 1.0 };
        doubt * (length - linked) / (length + 30.0)
    }

    /// Takes new beliefs, and works out again all that depends on them.
    pub fn believe(&mut self, mut beliefs: Vec<f32>) {
        for (belief, setting) in beliefs.iter_mut().zip(&self.settings) {
            if self.shuns_comments && setting.side_hints.has(Hint::Comments) {
                *belief = 0.0;
            } else if setting.side_hints.has(Hint::Consent) {
                *belief *= DOUBT_OF_CONSENT;
            }
        }
        let believed = |block: usize| beliefs[block] * self.length(block);
        let tally = Tally::of((0..beliefs.len()).map(believed));
        let [families, clans] = [&self.founders, &self.elders].map(|firsts| {
            let mut families = vec![Family::default(); beliefs.len()];
            for (block, &first) in firsts.iter().enumerate() {
                let family = &mut families[first];
                family.blocks += 1.0;
                family.length += self.length(block);
                family.believed += believed(block);
            }
            families
        });
        self.believed = tally.sum(&(0..beliefs.len()));
        let fit =
            |blocks| ratio(tally.sum(blocks), self.tallies.length.sum(blocks) + self.believed);
        let ranges =
            self.page.parts.iter().map(|part| &part.blocks).filter(|blocks| blocks.len() > 1);
        let best = ranges.map(|blocks| (fit(blocks), blocks)).max_by(|a, b| a.0.total_cmp(&b.0));
        self.regions.core = best.map_or(0..beliefs.len(), |(_, blocks)| blocks.clone());
        let by_belief =
            |a: &usize, b: &usize| families[*a].believed.total_cmp(&families[*b].believed);
        let body = (0..beliefs.len()).max_by(by_belief);
        self.tallies.body = Tally::of(self.founders.iter().map(|&founder| Some(founder) == body));
        self.regions.find_insets(self.page, &self.tallies.body);
        (self.families, self.clans) = (families, clans);
        (self.tallies.believed, self.beliefs) = (tally, beliefs);
    }

    #[inline]
    pub fn length(&self, block: usize) -> f32 {
        self.page.blocks[block].length
    }

    #[inline]
    pub fn family(&self, block: usize) -> &Family {
        &self.families[self.founders[block]]
    }

    #[inline]
    pub fn clan(&self, block: usize) -> &Family {
        &self.clans[self.elders[block]]
    }

    /// Whether it is a line such as "Share this", a byline or a date, and is no data or code.
    pub fn is_trimming(&self, block: usize) -> bool {
        let has = |tally: &Tally| tally.sum(&(block..block + 1)) > 0.0;
        let Setting { row, plain_list, .. } = self.settings[block];
        (has(&self.tallies.labels) || has(&self.tallies.stamps))
            && self
                .page
                .text_up_to(block, LONGEST_STAMP)
                .is_some_and(|it| !letters::is_sentence(it))
            && row.or(plain_list).is_none()
            && self.kind(block) != Some(Kind::Preformatted)
    }

    pub fn kind(&self, block: usize) -> Option<Kind<'e>> {
        self.page.parts[self.page.blocks[block].container].kind
    }
}

/// For each key, the first place that has an equal one. No choice of keys makes a sort slow.
fn first_places<K: Ord + Copy>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut sorted: Vec<(K, usize)> = keys.zip(0..).collect();
    sorted.sort_unstable();
    let mut firsts = vec![0; sorted.len()];
    for equals in sorted.chunk_by(|one, other| one.0 == other.0) {
        equals.iter().for_each(|&(_, place)| firsts[place] = equals[0].1);
    }
    firsts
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
    let has = |phrase| {
        hints.has_phrase(phrase, text) && (phrase == Phrase::By || text.contains(char::is_numeric))
    };
    text.len() <= LONGEST_STAMP
        && !letters::is_sentence(text)
        && (has_moment() || [Phrase::By, Phrase::Published, Phrase::Modified].into_iter().any(has))
}
