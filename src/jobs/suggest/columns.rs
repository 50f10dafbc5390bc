//! Finds the fields of a list of records.

use rustc_hash::FxHashSet;

use super::content::{Content, Print};
use super::marks::risk;
use super::naming::{name_by_class, name_of_text};
use super::outline::Page;
use super::path::{Path, best};
use super::routes::routes;
use super::words::Sign;
use crate::dtd::Kind;
use crate::output::scheme::{leads_somewhere, starts_as};
use crate::tree::views::Image;

/// How many elements of a record are looked at, and for how many in all a selector is sought.
const MOST_ELEMENTS: usize = 400;
const MOST_TRIES: usize = 48;
/// How many fields are kept. A table keeps all its columns.
const MOST_FIELDS: usize = 8;

/// A record, by the number of its page and its place there.
pub(super) type Located = (usize, usize);

/// Some of a list's records, on which the selectors of fields are tried.
pub(super) struct Sample<'a, 'p> {
    pub pages: &'p [Page<'a>],
    pub records: Vec<Located>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Reading {
    Text,
    OwnText,
    Link,
    Image,
}

struct Column {
    name: Option<String>,
    selector: String,
    reading: Reading,
    is_list: bool,
    is_linked: bool,
    class: Option<String>,
    /// A value for each record of the sample.
    values: Vec<Option<Print>>,
}

impl<'a> Sample<'a, '_> {
    /// The safest path that finds `place` first in `record`, and its like in the other records.
    /// `accepts` has the last word on each.
    pub fn path_to(
        &self,
        (number, record): Located,
        place: usize,
        accepts: impl Fn(&Path<'_>) -> bool,
    ) -> Option<Path<'a>> {
        let home = self.pages[number];
        let wanted = home.at(place);
        let (name, _) = home.mark(wanted.name);
        best(routes(home, record, place), |path| {
            let here = path.find(home, record);
            if here.first() != Some(&place) || !accepts(path) {
                return None;
            }
            let is_by_meaning = path.last_mark() != Some(name) && path.risk < risk::VAGUE;
            let faults = self.records.iter().map(|&(number, record)| {
                let page = self.pages[number];
                match path.find(page, record).first().map(|&it| page.at(it)) {
                    Some(found) if found.lineage == wanted.lineage => 0.0,
                    Some(found) if found.sort == wanted.sort => 4.0,
                    Some(found) if is_by_meaning && page.mark(found.name).0 == name => 7.0,
                    // A wrong value is worse than none.
                    Some(_) => 20.0,
                    None => 14.0,
                }
            });
            // A path that also finds other things is right only as long as their order holds.
            let others = here.iter().filter(|&&it| home.at(it).lineage != wanted.lineage).count();
            let looseness = match others {
                _ if here.len() > 1 && home.is(place, Kind::Cell) => 8.0,
                0 => 0.0,
                // The first headline is the page's own on any page.
                _ if wanted.signs.has(Sign::Headline) && self.records.len() == 1 => 0.0,
                _ => 4.0 + (others as f32).ln(),
            };
            Some(faults.sum::<f32>() / self.records.len() as f32 + looseness)
        })
    }

    /// Each field's name, with what `--field` takes.
    pub fn fields(&self) -> Vec<(String, String)> {
        let (mut columns, mut covered) = (Vec::<Column>::new(), FxHashSet::default());
        let mut tries = 0..MOST_TRIES;
        for &(number, record) in &self.records {
            for (place, reading) in parts(self.pages[number], record) {
                if covered.contains(&(number, place, reading)) || tries.next().is_none() {
                    continue;
                }
                let Some(path) = self.path_to((number, record), place, |_| true) else { continue };
                let found = self.records.iter().map(|&(on, it)| path.find(self.pages[on], it));
                let found: Vec<_> = found.collect();
                let column = self.column((number, record), place, reading, &path, &found);
                for (&(number, _), found) in self.records.iter().zip(&found) {
                    let taken = found.iter().take(if column.is_list { usize::MAX } else { 1 });
                    covered.extend(taken.map(|&it| (number, it, reading)));
                }
                if column.is_telling() && !columns.iter().any(|it| column.repeats(it)) {
                    columns.push(column);
                }
            }
        }
        let is_table = self.records.iter().all(|&(on, it)| self.pages[on].is(it, Kind::Row));
        named(columns, if is_table { MOST_TRIES } else { MOST_FIELDS })
    }

    fn column(
        &self,
        (number, record): Located,
        place: usize,
        reading: Reading,
        path: &Path<'_>,
        found: &[Vec<usize>],
    ) -> Column {
        let each = || self.records.iter().map(|it| self.pages[it.0]).zip(found);
        let values = each().map(|(page, found)| Some(value(page, *found.first()?, reading)));
        let page = self.pages[number];
        let (name, ending) = match reading {
            Reading::Text => (name_of_text(page, record, place), ""),
            Reading::OwnText => (name_of_text(page, record, place), "::own-text"),
            Reading::Link => (Some("url".to_owned()), "::url"),
            Reading::Image => (Some("image".to_owned()), "::url"),
        };
        // Like elements whose number differs from record to record are one list, such as tags.
        let counts: FxHashSet<_> = found.iter().map(Vec::len).filter(|&it| it > 0).collect();
        let are_alike = each().all(|(page, found)| {
            found.windows(2).all(|pair| page.at(pair[0]).lineage == page.at(pair[1]).lineage)
        });
        let is_single = matches!(name.as_deref(), Some("price" | "title" | "url" | "image"));
        let mut around = page.upwards(place).take_while(|&it| it >= record);
        Column {
            selector: format!("{path}{ending}"),
            reading,
            is_list: counts.len() > 1 && are_alike && !is_single,
            is_linked: around.any(|it| page.is(it, Kind::Link)),
            class: name_by_class(page, place),
            values: values.map(|it| it.filter(|print| print.length > 0)).collect(),
            name,
        }
    }
}

/// The elements of a record that each give one value, in document order.
fn parts(page: Page<'_>, record: usize) -> Vec<(usize, Reading)> {
    let (mut parts, mut read_until) = (Vec::new(), record);
    for place in page.extent(record).take(MOST_ELEMENTS) {
        let (element, content) = (page.at(place), &page.at(place).content);
        // A whole card may be a button.
        let is_control = page.is(place, Kind::Field) && content.images + content.headings == 0;
        if element.is_mute || is_control {
            read_until = read_until.max(element.end);
            continue;
        }
        // A price is often split into its sign, its units and its cents.
        let is_cents = |it: &Content| it.has_digit && it.prices == 0 && it.text.length < 4;
        let has_child = |test: &dyn Fn(&Content) -> bool| {
            page.children(place).any(|it| test(&page.at(it).content))
        };
        let is_price = content.has_price()
            && content.text.length < 20
            && (!has_child(&Content::has_price) || (content.prices == 1 && has_child(&is_cents)));
        let is_cell = page.is(place, Kind::Cell) && content.runs < 3;
        let is_whole = is_price || is_cell || page.is(place, Kind::Heading);
        let is_unread = place >= read_until && content.runs > 0;
        if is_unread && (is_whole || element.own_text.length > 1) {
            let has_parts = place == record && content.runs > 1;
            if is_whole || (!has_parts && element.own_text.length * 3 > content.text.length) {
                parts.push((place, Reading::Text));
                read_until = element.end;
            } else {
                parts.push((place, Reading::OwnText));
            }
        }
        let leads_away = |url: &str| leads_somewhere(url) && !starts_as(url, "#");
        if page.is(place, Kind::Link) && page.node(place).url().is_some_and(leads_away) {
            parts.push((place, Reading::Link));
        } else if page.is(place, Kind::Image) {
            parts.push((place, Reading::Image));
        }
    }
    parts
}

fn value(page: Page<'_>, place: usize, reading: Reading) -> Print {
    let node = page.node(place);
    let image = || node.view::<Image<'_>>()?.best_source();
    match reading {
        Reading::Text => page.at(place).content.text,
        Reading::OwnText => page.at(place).own_text,
        Reading::Link => Print::of(node.url().unwrap_or_default()),
        Reading::Image => Print::of(image().unwrap_or_default()),
    }
}

impl Column {
    fn filled(&self) -> usize {
        self.values.iter().flatten().count()
    }

    fn variety(&self) -> usize {
        self.values.iter().flatten().collect::<FxHashSet<_>>().len()
    }

    /// Whether it says something of the records, which "Add to cart" does not.
    fn is_telling(&self) -> bool {
        let is_due = self.name.as_deref() == Some("price") || self.filled() < self.values.len();
        let may_be_constant = self.name.is_some() && self.reading == Reading::Text && is_due;
        self.filled() * 5 > self.values.len() && (self.variety() > 1 || may_be_constant)
    }

    fn repeats(&self, earlier: &Column) -> bool {
        let pairs = self.values.iter().zip(&earlier.values);
        pairs.filter(|(own, other)| own.is_some() && own == other).count() * 5 >= self.filled() * 4
    }

    /// How much text it has that differs between the records.
    fn substance(&self) -> usize {
        let distinct: FxHashSet<_> = self.values.iter().flatten().collect();
        distinct.iter().map(|it| it.length.min(40)).sum()
    }
}

/// Keeps the most useful columns, and gives each a name of its own.
fn named(mut columns: Vec<Column>, most: usize) -> Vec<(String, String)> {
    if !columns.iter().any(|it| it.name.as_deref() == Some("title")) {
        let unnamed = columns.iter_mut().filter(|it| it.name.is_none() && it.is_linked).rev();
        if let Some(title) = unnamed.max_by_key(|it| it.substance()) {
            title.name = Some("title".to_owned());
        }
    }
    // Of the columns that want one name, it goes to the first that is full and varied, and
    // `title` to the one that says most.
    let mut order: Vec<usize> = (0..columns.len()).collect();
    order.sort_by_key(|&it| {
        let (column, all) = (&columns[it], columns[it].values.len());
        let is_dull = column.variety() * 2 <= all && column.name.as_deref() != Some("price");
        let substance =
            if column.name.as_deref() == Some("title") { column.substance() } else { 0 };
        (column.filled() * 4 < all * 3, is_dull, std::cmp::Reverse(substance))
    });
    let (mut kept, mut bases) = (Vec::new(), Vec::new());
    for place in order {
        let Column { name, class, reading, .. } = &columns[place];
        let base = name.as_ref().or(class.as_ref()).map_or("text", String::as_str);
        let earlier = bases.iter().filter(|&&it| it == base).count();
        bases.push(base);
        let unique = if earlier == 0 { base.to_owned() } else { format!("{base}_{}", earlier + 1) };
        let is_spare =
            (earlier > 0 && *reading >= Reading::Link) || (earlier > 1 && most == MOST_FIELDS);
        if !is_spare && kept.iter().all(|(_, _, it)| *it != unique) {
            kept.push((name.is_none() || earlier > 0, place, unique));
        }
    }
    kept.sort_by_key(|it| it.0);
    kept.truncate(most);
    kept.sort_by_key(|it| (it.2 != "title", columns[it.1].reading.max(Reading::OwnText), it.1));
    let fields = kept.into_iter().map(|(_, place, name)| {
        let column = &columns[place];
        (if column.is_list { name + "[]" } else { name }, column.selector.clone())
    });
    fields.collect()
}
