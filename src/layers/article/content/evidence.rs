//! All that is worked out once for a page, so that any measure of a block takes constant time.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::super::hints::{Fingerprint, Genre, Hint, Hints};
use super::super::metadata::Clues;
use super::super::page::{Page, letters};
use super::families::{Families, Groups};
use super::regions::Regions;
use super::setting::{self, HintColumn, Reach, Setting};
use super::tallies::{CHROME, LONGEST_STAMP, Tallies};
use super::tally::{Tally, ratio};
use crate::Kind;

/// A listing of this many letters is what the comments after it are about.
const SHORTEST_LISTING: f32 = 1000.0;
/// A notice about cookies reads like prose, and would outweigh a page that has little of that.
const DOUBT_OF_CONSENT: f32 = 0.2;

/// Each list has an entry for each block.
pub struct Evidence<'e> {
    pub page: &'e Page<'e>,
    pub clues: &'e Clues,
    pub settings: Vec<Setting>,
    pub hints: [HintColumn; 3],
    pub texts: Vec<&'e str>,
    /// Only the blocks that stand for whole menus, which are never believed.
    menus: Vec<usize>,
    /// The first block with the same text.
    pub originals: Vec<usize>,
    pub families: Families,
    /// The blocks whose nearest two styles agree, as those of a question and its answers do.
    pub clans: Families,
    /// The family that has the most belief.
    body: Option<usize>,
    /// Whether the comments stand under something that is plainly the content.
    shuns_comments: bool,
    /// Whether the page says that it is an article, and is not plainly a listing that says so.
    pub is_article: bool,
    /// The listing's length, as a share of that and of the prose outside it.
    pub listing_share: f32,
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
        let texts = Vec::from_iter(all.clone().map(|block| page.text(block)));
        let length = Tally::of(page.blocks.iter().map(|block| block.length));
        let settings = setting::settings(page, &length, clues.headline);
        let copies = Groups::by(texts.iter().map(|text| Fingerprint(FxBuildHasher.hash_one(text))));
        let originals = Vec::from_iter(copies.of.iter().map(|&group| copies.firsts[group]));
        let styles = settings.iter().map(|it| (it.styles[0].with(it.styles[1]), it.styles[2]));
        let families = Families::by(styles.clone().map(|(near, far)| near.with(far)), &length.each);
        let clans = Families::by(styles.map(|(near, _)| near), &length.each);
        let mut regions = Regions::find(page, &length, clues.headline);
        let tallies = Tallies::new(page, &texts, &settings, &originals, length, hints);
        regions
            .find_listing(|blocks| tallies.length.sum(blocks) - 1.2 * tallies.chrome.sum(blocks));
        let is_prose = |&block: &usize| !settings[block].side_hints.meets(CHROME);
        let prose = all.clone().filter(is_prose).map(|block| tallies.sentences.each[block]);
        let (prose, listed) = (prose.sum::<f32>(), tallies.length.sum(&regions.listing));
        let other_prose = (prose - tallies.sentences.sum(&regions.listing)).max(0.0);
        let listing_share = ratio(listed, listed + other_prose);
        let is_article = clues.genre == Some(Genre::Article)
            && prose >= 0.5 * tallies.linked.sum(&regions.listing);
        let (body, shuns_comments, beliefs, believed) = Default::default();
        let mut evidence = Evidence {
            page,
            clues,
            hints: setting::columns(&settings),
            settings,
            texts,
            menus: all.clone().filter(|&block| page.blocks[block].is_menu).collect(),
            originals,
            families,
            clans,
            body,
            shuns_comments,
            is_article,
            listing_share,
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
        for (belief, hints) in beliefs.iter_mut().zip(&self.hints[Reach::Side as usize].each) {
            let doubt = if hints.has(Hint::Consent) { DOUBT_OF_CONSENT } else { 1.0 };
            *belief *= if self.shuns_comments & hints.has(Hint::Comments) { 0.0 } else { doubt };
        }
        self.menus.iter().for_each(|&block| beliefs[block] = 0.0);
        let lengths = &self.tallies.length.each;
        let believed = Tally::of(beliefs.iter().zip(lengths).map(|(it, length)| it * length));
        for families in [&mut self.families, &mut self.clans] {
            families.believed = families.groups.sums(believed.each.iter().copied());
        }
        self.believed = believed.sum(&(0..beliefs.len()));
        self.regions.find_core(&believed);
        let families = self.families.believed.iter().enumerate();
        let body = families.max_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |(family, _)| family);
        if self.body.replace(body) != Some(body) {
            self.tallies.body = Tally::of(self.families.groups.of.iter().map(|&it| it == body));
            self.regions.find_insets(self.page, &self.tallies.length, &self.tallies.body);
        }
        (self.tallies.believed, self.beliefs) = (believed, beliefs);
    }

    #[inline]
    pub fn length(&self, block: usize) -> f32 {
        self.page.blocks[block].length
    }

    #[inline]
    pub fn is_heading(&self, block: usize) -> bool {
        self.page.blocks[block].level.is_some()
    }

    /// Whether it is a line such as "Share this", a byline or a date, and is no data or code.
    pub fn is_trimming(&self, block: usize) -> bool {
        let Setting { row, plain_list, .. } = self.settings[block];
        (self.tallies.labels.has(block) || self.tallies.stamps.has(block))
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
