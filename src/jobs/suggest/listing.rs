//! Tells a value of a list's record from a fact about a whole page.
//!
//! Nearly every element is in something that repeats, if only in one of the page's sections. To take
//! a product's own price for a row of such a list gives a selector that holds on no other page.

use rustc_hash::FxHashSet;

use super::content::Print;
use super::lists::{List, spread};
use super::outline::{DOCUMENT, Page};
use super::routes::label;
use super::words::Sign;

/// How many members are compared with the record, and how many elements of each.
const MOST_MEMBERS: usize = 12;
const MOST_ELEMENTS: usize = 1000;

/// A list of which one member holds all the examples.
pub(super) struct Listing<'a, 'l> {
    pub page: Page<'a>,
    pub list: &'l List,
    pub record: usize,
    /// The element of each example.
    pub places: &'l [usize],
}

impl Listing<'_, '_> {
    /// Whether the other members have values of their own where the record has the examples.
    pub fn repeats(&self) -> bool {
        let Listing { page, list, record, places } = *self;
        // The headline names the page, and so no record of a list, unless the others have one too.
        let has_headline = |place: usize| page.at(place).content.has_headline;
        let is_page = match has_headline(record) {
            true => self.share(has_headline) <= 0.5,
            false => page.is_in_headline(record),
        };
        // Elements that share a class, but stand in all sorts of places, are no list.
        let setting = |place: usize| page.at(page.at(place).parent).sort;
        !is_page
            && list.is_regular()
            && self.share(|it| setting(it) == setting(record)) >= 0.5
            && list.members.iter().any(|&it| it != record && setting(it) == setting(record))
            && places.iter().filter(|&&it| self.has_its_like(it)).count() * 2 >= places.len()
    }

    /// For a lone example: whether the user more likely wants the list than this one value. `all`
    /// are the page's lists, the best first.
    pub fn outweighs_page(&self, value: &str, all: &[List]) -> bool {
        let Listing { page, list, record, places } = *self;
        let mut leading = all.iter().take_while(|it| it.score * 10.0 >= all[0].score);
        let is_leading =
            leading.any(|it| it.is_regular() && it.member_around(page, record).is_some());
        // A row of a label and a value states one fact, and the next row states another.
        let mut inside = page.upwards(places[0]).take_while(|&it| it >= record);
        let is_fact =
            page.at(record).content.runs <= 2 && inside.any(|it| label(page, it).is_some());
        let leads_away = page.at(record).standing >= 0.5
            && list.members.len() > 2
            && self.share(|it| page.at(it).content.links > 0) > 0.8;
        // Under a headline, two of a kind are mostly two states or layouts of one thing.
        let is_pair = list.members.len() == 2 && page.at(DOCUMENT).content.has_headline;
        // Values with nothing beside them, each in a parent of its own, are parts of other things.
        let is_scattered = page.at(DOCUMENT).content.has_headline
            && page.at(record).content.text == page.at(places[0]).content.text
            && self.share(|it| page.at(it).content.links > 0) < 0.5
            && list
                .members
                .iter()
                .all(|&it| it == record || page.at(it).parent != page.at(record).parent);
        (is_leading || leads_away)
            && !is_fact
            && !is_pair
            && !is_scattered
            && !names_page(page, value)
    }

    fn share(&self, test: impl Fn(usize) -> bool) -> f32 {
        let members = &self.list.members;
        members.iter().filter(|&&it| test(it)).count() as f32 / members.len() as f32
    }

    /// Whether most members have an element of this sort at the end of the same way down. A page
    /// that shows one thing twice, for large screens and for small, has no list of it.
    fn has_its_like(&self, place: usize) -> bool {
        let (page, wanted) = (self.page, self.page.at(place));
        let way = |from: usize, top: usize| {
            page.upwards(from).take_while(move |&it| it > top).map(move |it| page.at(it).name)
        };
        let like_in = |member: usize| {
            page.extent(member).take(MOST_ELEMENTS).find(|&it| {
                page.at(it).sort == wanted.sort && way(it, member).eq(way(place, self.record))
            })
        };
        let sample: Vec<_> = spread(&self.list.members, MOST_MEMBERS).copied().collect();
        let holding: Vec<_> = sample.iter().filter(|&&it| like_in(it).is_some()).collect();
        let texts: FxHashSet<_> = holding.iter().map(|&&it| page.at(it).content.text).collect();
        texts.len() > 1 && holding.len() * 2 >= sample.len()
    }
}

/// Whether a value is the page's name, or one of the parts of that which a bar or the like divides.
fn names_page(page: Page<'_>, value: &str) -> bool {
    let is_caption = |&it: &usize| page.at(it).is_mute && page.at(it).signs.has(Sign::Caption);
    let Some(caption) = (1..page.elements.len()).find(is_caption) else { return false };
    let (text, wanted) = (page.node(caption).text(), Print::of(value));
    let words: Vec<_> = text.split_whitespace().take(60).collect();
    let is_divider = |word: &str| !word.contains(char::is_alphanumeric) && word != "&";
    let is_edge = |at: usize| {
        at == 0
            || at == words.len()
            || is_divider(words[at])
            || is_divider(words[at - 1])
            || words[at - 1].ends_with(':')
    };
    let edges: Vec<_> = (0..=words.len()).filter(|&at| is_edge(at)).collect();
    let mut parts = edges.iter().flat_map(|&from| edges.iter().map(move |&to| from..to));
    parts.any(|part| {
        words.get(part).is_some_and(|it| Print::of(it.concat().trim_end_matches(':')) == wanted)
    })
}
