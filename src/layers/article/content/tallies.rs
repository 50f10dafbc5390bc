//! The quantities of blocks that are summed over regions.

use super::super::hints::{Hint, HintSet, Hints, Phrase, PhraseSet};
use super::super::page::{Page, letters};
use super::setting::Setting;
use super::tally::Tally;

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
pub const LONGEST_STAMP: usize = 100;
/// Nor is one of more bytes than this a credit or a call to subscribe.
const LONGEST_NOTICE: usize = 400;

/// The lengths of the blocks, or of the parts of them that are of some sort; and some counts.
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

/// What the words of a block say.
#[derive(Clone, Copy)]
struct Wording {
    is_sentence: bool,
    is_label: bool,
    is_stamp: bool,
    has_price: bool,
}

impl Tallies {
    /// Those that depend on beliefs are left empty.
    pub fn new(
        page: &Page<'_>,
        texts: &[&str],
        settings: &[Setting],
        originals: &[usize],
        length: Tally,
        hints: &Hints,
    ) -> Tallies {
        let mut wordings: Vec<Wording> = Vec::with_capacity(texts.len());
        for ((text, &original), &length) in texts.iter().zip(originals).zip(&length.each) {
            let known = wordings.get(original).copied();
            wordings.push(known.unwrap_or_else(|| Wording::of(text, length, hints)));
        }
        let (blocks, words, around) = (&page.blocks, &wordings, settings);
        let is_chrome = around.iter().map(|it| it.side_hints.meets(CHROME));
        let is_repeated = originals
            .iter()
            .enumerate()
            .map(|(block, &first)| first != block && !texts[block].is_empty());
        let endings = blocks.iter().zip(words).zip(around).map(|((block, words), around)| {
            (block.level.is_some() & words.is_label) | around.side_hints.meets(ENDING)
        });
        let stamps = words.iter().zip(around);
        let notices = texts.iter().zip(around).map(|(text, around)| {
            text.len() <= LONGEST_NOTICE
                && !around.side_hints.has(Hint::Navigation)
                && hints.has_notice(text)
        });
        Tallies {
            linked: Tally::of(blocks.iter().map(|block| block.linked)),
            sentences: length_if(&length, words.iter().map(|it| it.is_sentence)),
            chrome: length_if(&length, is_chrome),
            repeated: length_if(&length, is_repeated),
            prices: Tally::of(words.iter().map(|it| it.has_price)),
            images: Tally::of(blocks.iter().map(|block| block.images > 0)),
            fields: Tally::of(blocks.iter().map(|block| block.fields > 0)),
            headings: Tally::of(blocks.iter().map(|block| block.level.is_some())),
            labels: Tally::of(words.iter().map(|it| it.is_label)),
            stamps: Tally::of(
                stamps.map(|(it, around)| it.is_stamp | around.close_hints.meets(STAMP)),
            ),
            endings: Tally::of(endings),
            notices: Tally::of(notices),
            body: Tally::default(),
            believed: Tally::default(),
            length,
        }
    }
}

fn length_if(length: &Tally, is_wanted: impl ExactSizeIterator<Item = bool>) -> Tally {
    Tally::of(length.each.iter().zip(is_wanted).map(|(length, counts)| length * f32::from(counts)))
}

impl Wording {
    fn of(text: &str, length: f32, hints: &Hints) -> Wording {
        let (is_sentence, is_short) = (letters::is_sentence(text), length <= LONGEST_LABEL);
        let phrases = if is_short { hints.of_text(text) } else { PhraseSet::default() };
        Wording {
            is_sentence,
            is_label: phrases.has(Phrase::Chrome),
            is_stamp: text.len() <= LONGEST_STAMP && !is_sentence && is_stamp(text, phrases),
            has_price: is_short && letters::has_price(text),
        }
    }
}

/// Whether it reads as a byline does, or as a date or a time of day.
fn is_stamp(text: &str, phrases: PhraseSet) -> bool {
    let is_moment = |bytes: &[u8]| {
        matches!(
            bytes,
            [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9'] | [b'2', b'0', b'0'..=b'3', b'0'..=b'9']
        )
    };
    let is_dated = phrases.has(Phrase::Published) || phrases.has(Phrase::Modified);
    phrases.has(Phrase::By)
        || (is_dated && text.contains(char::is_numeric))
        || (letters::digits(text) > 4 && text.as_bytes().windows(4).any(is_moment))
}
