//! Finds the sets of elements that repeat, rates each as a list of records, and gives it a selector.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::marks::risk;
use super::outline::{DOCUMENT, Page};
use super::path::{Condition, Path, best};
use super::routes::{routes, single_steps};
use super::words::Sign;
use crate::dtd::Kind;

/// How many of the best lists are checked for being only the sections around another, and among
/// how many that other is sought.
const MOST_SECTIONS: usize = 8;
const MOST_RIVALS: usize = 64;

/// Elements of one page that are alike, and of which none holds another.
pub(super) struct List {
    pub members: Vec<usize>,
    /// How alike the members are in structure and size. It is 1 if they are all the same.
    regularity: f32,
    /// How much the average member looks like a record.
    worth: f32,
    pub score: f32,
}

/// The page's lists, the best first.
pub(super) fn lists(page: Page<'_>) -> Vec<List> {
    let mut alike = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
    let is_header = |row: usize| {
        page.is(row, Kind::Row) && page.children(row).all(|it| page.is(it, Kind::HeaderCell))
    };
    let may_be_record = |&place: &usize| page.at(place).content.runs > 0 && !is_header(place);
    for place in (1..page.elements.len()).filter(may_be_record) {
        let element = page.at(place);
        alike.entry((element.lineage, None)).or_default().push(place);
        let by_name = (page.at(element.parent).lineage, Some(element.name));
        alike.entry(by_name).or_default().push(place);
    }
    let marked = page.marks.values().filter(|mark| mark.risk < risk::VAGUE);
    let marked = marked.map(|mark| mark.elements.iter().copied().filter(may_be_record).collect());
    let mut seen = FxHashSet::default();
    let sets = alike.into_values().chain(marked).filter(|members: &Vec<usize>| {
        let is_flat = members.windows(2).all(|pair| page.at(pair[0]).end <= pair[1]);
        members.len() > 1 && is_flat && seen.insert(members.clone())
    });
    let mut lists: Vec<_> = sets.map(|members| List::new(page, members)).collect();
    lists.sort_by(|a, b| b.score.total_cmp(&a.score));
    let rivals = lists.len().min(MOST_RIVALS);
    for outer in 0..rivals.min(MOST_SECTIONS) {
        let (better, worse) = lists[..rivals].split_at_mut(outer + 1);
        if let Some(inner) = worse.iter_mut().find(|it| better[outer].is_sections_of(page, it)) {
            inner.score = inner.score.max(better[outer].score * 1.1);
        }
    }
    lists[..rivals].sort_by(|a, b| b.score.total_cmp(&a.score));
    lists
}

impl List {
    fn new(page: Page<'_>, members: Vec<usize>) -> List {
        let size = |place: usize| page.extent(place).len() as f32;
        let mut sizes: Vec<_> = spread(&members, 15).map(|&it| size(it)).collect();
        sizes.sort_unstable_by(f32::total_cmp);
        let (usual, usual_size) = (usual_shape(page, &members), sizes[sizes.len() / 2]);
        // The shape of a whole section has nearly every bit, so only its size shows that it differs.
        let fit = |place: usize| {
            let ratio = size(place).min(usual_size) / size(place).max(usual_size);
            likeness(page.at(place).content.shape, usual) * (ratio * 1.5).min(1.0)
        };
        let mean = |of: &dyn Fn(usize) -> f32| {
            members.iter().map(|&it| of(it)).sum::<f32>() / members.len() as f32
        };
        let (regularity, worth) = (mean(&fit), mean(&|it| worth(page, it) * fit(it)));
        let texts: FxHashSet<_> = members.iter().map(|&it| page.at(it).content.text).collect();
        // Length counts for less than substance, or a long menu would beat a short list of products.
        let score = worth * (texts.len() as f32 - 0.9).powf(0.7);
        List { members, regularity, worth, score }
    }

    pub fn is_regular(&self) -> bool {
        self.regularity >= 0.5
    }

    /// The member that is or holds an element.
    pub fn member_around(&self, page: Page<'_>, place: usize) -> Option<usize> {
        let last = *self.members[..self.members.partition_point(|&it| it <= place)].last()?;
        page.extent(last).contains(&place).then_some(last)
    }

    /// Whether its members only group those of `inner`, which are about as good as records, or are
    /// linked pictures that have most of the text.
    fn is_sections_of(&self, page: Page<'_>, inner: &List) -> bool {
        let content = |place: &usize| page.at(*place).content;
        let is_tile = |it: &usize| content(it).links > 0 && content(it).images > 0;
        let is_worthy = inner.worth >= self.worth * 0.6;
        if !is_worthy && !inner.members.iter().all(is_tile) {
            return false;
        }
        let holders = inner.members.iter().filter_map(|&it| self.member_around(page, it));
        let mut holders: Vec<_> = holders.collect();
        let held = holders.len();
        holders.dedup();
        let text = |all: &[usize]| all.iter().map(|it| content(it).text.length).sum::<usize>();
        held * 2 > inner.members.len()
            && held >= 3 * holders.len()
            && (is_worthy || text(&inner.members) * 2 > text(&holders))
    }
}

/// The bits that most of the members' shapes have.
fn usual_shape(page: Page<'_>, members: &[usize]) -> u128 {
    let sample: Vec<u128> = spread(members, 15).map(|&it| page.at(it).content.shape).collect();
    let is_usual =
        |bit: &u128| sample.iter().filter(|&it| it & bit != 0).count() * 2 > sample.len();
    (0..u128::BITS).map(|bit| 1 << bit).filter(is_usual).sum()
}

fn likeness(shape: u128, usual: u128) -> f32 {
    (shape & usual).count_ones() as f32 / (shape | usual).count_ones().max(1) as f32
}

/// At most `most` of the items, evenly spaced.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// How much one element looks like a record. Each factor has a ceiling, so that a row of cards is
/// worth no more than one card.
fn worth(page: Page<'_>, place: usize) -> f32 {
    let (element, content) = (page.at(place), &page.at(place).content);
    let is_bare = content.images == 0 && content.links == 0;
    let factors = [
        (content.links > 0, 1.8),
        (content.images > 0, 1.8),
        (content.has_price(), 2.0),
        (content.headings > 0, 1.3),
        (element.signs.has(Sign::Record), 1.15),
        (page.is(place, Kind::Row), 1.5),
        // A choice in a form, a paragraph of prose, and a section that holds many records.
        (content.controls > 0 && is_bare, 0.4),
        (page.is(place, Kind::Paragraph) || element.own_text.length > 60, 0.4),
        (content.headings > 3 || content.links > 30 || content.has_headline, 0.4),
    ];
    let factor: f32 = factors.iter().filter(|(holds, _)| *holds).map(|(_, it)| it).product();
    let text = (content.text.length.min(120) as f32).sqrt();
    // Of several wrappers around the same content, the one with the safest mark wins.
    let risk = element.marks.first().map_or(0.0, |&mark| page.mark(mark).1);
    factor * text * (1 + content.runs.min(5)) as f32 * element.standing * (1.0 - risk / 100.0)
}

/// The safest selector that finds the members and little else, and that finds something on the
/// other pages.
pub(super) fn selector<'a>(
    page: Page<'a>,
    members: &[usize],
    all: &[Page<'_>],
) -> Option<Path<'a>> {
    let usual = usual_shape(page, members);
    let like = |place: usize| likeness(page.at(place).content.shape, usual);
    let typical = spread(members, 15).copied().max_by(|&a, &b| like(a).total_cmp(&like(b)))?;
    let mut paths = routes(page, DOCUMENT, typical);
    // Many paths end alike, so it pays to drop those that must miss most members before they run.
    let is_common = |mark| {
        let marked = page.elements_with(mark);
        let lacking = spread(members, 15).filter(|it| marked.binary_search(it).is_err());
        lacking.count() * 2 < spread(members, 15).count()
    };
    paths.retain(|it| {
        it.last_mark().is_some_and(is_common) && (!it.has_position() || it.risk < 16.0)
    });
    let fault = |path: &Path<'_>| {
        let found = path.find(page, DOCUMENT);
        let strays = found.iter().filter(|it| members.binary_search(it).is_err()).count();
        let missed = members.len() - (found.len() - strays);
        let wrong = (strays + missed) as f32 / members.len() as f32;
        let others = all.iter().filter(|it| !std::ptr::eq(it.document, page.document));
        let failing = others.filter(|&&it| path.find(it, DOCUMENT).is_empty()).count();
        // The names or roles of elements alone would find other things too on a fuller page.
        let is_bare = page.node(typical).row().is_some()
            && !path.to_string().replace("[role=", "").contains(['.', '#', '[']);
        let bareness = if is_bare { risk::PLAIN } else { 0.0 };
        let fault = 40.0 * wrong + 20.0 * failing as f32 / all.len() as f32 + bareness;
        (missed * 2 < members.len()).then_some(if wrong > 0.0 { fault + 2.0 } else { fault })
    };
    // A record with no name of its own may be known by what it holds.
    let inner = page.extent(typical).skip(1).take(80).flat_map(|it| inner_marks(page, it));
    let mut inner: Vec<_> = inner.collect();
    inner.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(b.0)));
    inner.dedup();
    for step in single_steps(page, typical, 2) {
        let holding = inner.iter().take(6);
        paths
            .extend(holding.map(|&(it, risk)| step.clone().with(Condition::Holds(it), risk + 1.0)));
    }
    let plain = best(paths, fault)?;
    // What it finds by mistake, such as a table's header, may lack a child or have a mark apart.
    let stray =
        plain.find(page, DOCUMENT).into_iter().find(|it| members.binary_search(it).is_err());
    let marks = stray.into_iter().flat_map(|it| page.at(it).marks.iter().take(6));
    let lacking = marks.map(|&it| page.mark(it)).map(|(it, risk)| (Condition::Lacks(it), risk));
    let conditions = lacking.chain(inner.iter().take(6).map(|it| (Condition::Holds(it.0), it.1)));
    let narrowed = conditions.map(|(it, risk)| plain.clone().with(it, risk));
    best(narrowed.chain([plain.clone()]).collect(), fault)
}

/// The marks by which an element may tell the record around it from other things. Every record has
/// its link, picture or title, but another page may have some with no rating or button.
fn inner_marks(page: Page<'_>, place: usize) -> impl Iterator<Item = (&str, f32)> {
    let element = page.at(place);
    let is_essential =
        [Kind::Link, Kind::Image, Kind::Heading].iter().any(|&it| page.is(place, it));
    let is_due = is_essential
        || element.content.images + element.content.headings > 0
        || matches!(element.signs.field(), Some("title" | "price"));
    let own = element.marks.iter().copied().find(|&it| it != element.name);
    let name = (is_essential || own.is_none()).then_some(element.name);
    let marks = own.into_iter().chain(name).map(move |it| page.mark(it));
    marks.map(move |(mark, risk)| (mark, if is_due { risk } else { risk + risk::VAGUE }))
}
