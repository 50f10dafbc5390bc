//! What a page says about itself: in JSON-LD, in microdata and `meta` elements, and in its text.

mod author;
mod calendar;
mod date;
mod declared;
mod linked_data;
mod title;
mod topic;

use self::declared::Declared;
pub use self::linked_data::Genre;
use self::linked_data::LinkedData;
use self::title::Title;
use self::topic::Topic;
use super::hints::{Field, Hint, HintSet, Hints};
use super::page::{Page, Part};

#[derive(Clone, Debug)]
pub struct Metadata {
    pub title: Option<String>,
    pub author: Option<String>,
    pub date: Option<String>,
    pub language: Option<String>,
    pub canonical: Option<String>,
    pub description: Option<String>,
    pub site: Option<String>,
}

/// What the metadata tells of where the content is.
#[derive(Default)]
pub struct Clues {
    /// The block that heads the content.
    pub headline: Option<usize>,
    /// The same block, if it is the title and not a slogan or the like.
    pub title_block: Option<usize>,
    pub topic: Topic,
    pub genre: Option<Genre>,
}

/// All the places that metadata comes from.
pub struct Sources<'s> {
    page: &'s Page<'s>,
    hints: &'s Hints,
    url: Option<&'s str>,
    declared: Declared<'s>,
    linked: LinkedData,
    title: Option<String>,
    pub clues: Clues,
}

impl<'s> Sources<'s> {
    pub fn read(page: &'s Page<'s>, hints: &'s Hints, url: Option<&'s str>) -> Sources<'s> {
        let declared = Declared::read(page, hints);
        let linked = LinkedData::read(&declared.scripts);
        let sources =
            Sources { page, hints, url, declared, linked, title: None, clues: Clues::default() };
        let Title { text: title, headline, is_shown } = title::find(&sources);
        let open_graph = || Genre::of_type(sources.declared.first(Field::Type)?);
        let genre = sources.linked.genre.or(sources.declared.genre).or_else(open_graph);
        let (description, linked) = (sources.description(), &sources.linked);
        let summaries = [&title, &description].into_iter().flatten().map(String::as_str);
        let texts = [&description, &linked.description, &linked.body]
            .into_iter()
            .flatten()
            .map(String::as_str);
        let clues = Clues {
            headline,
            title_block: headline.filter(|_| is_shown),
            topic: Topic::new(summaries, texts),
            genre,
        };
        Sources { title, clues, ..sources }
    }

    /// `chosen` says which blocks are content, since a byline stands near their start.
    pub fn metadata(&self, chosen: &[bool]) -> Metadata {
        let lead = Lead::of(self, chosen);
        Metadata {
            title: self.title.clone(),
            author: author::find(self, &lead),
            date: date::find(self, &lead).map(|day| day.to_string()),
            language: self.language(),
            canonical: self.canonical().map(|url| url.trim().to_owned()),
            description: self.description(),
            site: self.site(),
        }
    }

    fn description(&self) -> Option<String> {
        self.declared
            .all(Field::Description)
            .chain(self.linked.description.as_deref())
            .find_map(tidy)
    }

    fn site(&self) -> Option<String> {
        self.site_names().find_map(tidy)
    }

    fn site_names(&self) -> impl Iterator<Item = &str> {
        let mut declared = self.declared.all(Field::Site);
        declared.next().into_iter().chain(self.linked.site.as_deref()).chain(declared)
    }

    fn canonical(&self) -> Option<&str> {
        self.declared.canonical.or_else(|| self.declared.first(Field::Canonical))
    }

    fn language(&self) -> Option<String> {
        let root = self.page.parts[0].node.document().root_element();
        let attributes = ["lang", "xml:lang"].into_iter().filter_map(|name| root?.attribute(name));
        let declared = self.declared.all(Field::Language).chain(self.linked.language.as_deref());
        attributes.chain(declared).find_map(language_tag)
    }
}

/// The blocks around the start of the content, where its byline and date stand.
struct Lead {
    /// The likeliest first.
    blocks: Vec<usize>,
    /// For each part, whether it is in something else than the article, such as a comment.
    is_apart: Vec<bool>,
    start: usize,
    /// The last block of the content.
    last: usize,
}

impl Lead {
    fn of(sources: &Sources<'_>, chosen: &[bool]) -> Lead {
        const APART: HintSet = HintSet::of(&[
            Hint::Related,
            Hint::Comments,
            Hint::Dialog,
            Hint::Reviews,
            Hint::Navigation,
        ]);
        let page = sources.page;
        let first = chosen.iter().position(|&is_chosen| is_chosen);
        let start = sources.clues.headline.or(first).unwrap_or(0);
        let (first, last) = (
            first.unwrap_or(start),
            chosen.iter().rposition(|&is_chosen| is_chosen).unwrap_or(start),
        );
        let is_apart = page.inherit(false, |is_apart, index| {
            let Part { hints, blocks, .. } = &page.parts[index];
            is_apart || (hints.meets(APART) && !blocks.contains(&start) && !blocks.contains(&first))
        });
        let ranges = [
            start + 1..start + 13,
            start.saturating_sub(5)..start + 1,
            first.saturating_sub(8)..first + 4,
            last..last + 6,
        ];
        let mut blocks = Vec::new();
        for block in ranges.into_iter().flatten().filter(|&block| block < chosen.len()) {
            if !blocks.contains(&block)
                && !is_apart[page.blocks[block].holder]
                && sources.clues.headline != Some(block)
            {
                blocks.push(block);
            }
        }
        Lead { blocks, is_apart, start, last }
    }

    /// Whether a block is in the content or near it.
    fn is_within_reach(&self, block: usize) -> bool {
        (self.start.saturating_sub(12)..self.last + 20).contains(&block)
    }

    /// The small elements with a hint, the nearest after the start first.
    fn hinted(&self, page: &Page<'_>, hint: Hint) -> Vec<usize> {
        const MOST: usize = 24;
        let is_wanted = |&index: &usize| {
            let part = &page.parts[index];
            part.hints.has(hint) && !self.is_apart[index] && part.end - index < 60
        };
        let mut found: Vec<usize> = (0..page.parts.len()).filter(is_wanted).collect();
        found.sort_by_key(|&index| {
            let block = page.parts[index].blocks.start;
            if block >= self.start { block - self.start } else { 4 * (self.start - block) }
        });
        found.truncate(MOST);
        found
    }
}

/// A declared value as one line of text. Publishers often escape it once too often, or leave tags in it.
fn tidy(value: &str) -> Option<String> {
    let has_markup = value.contains("</") || (value.contains('&') && value.contains(';'));
    let parsed = has_markup.then(|| {
        let source =
            if value.contains("</") { value.to_owned() } else { value.replace('<', "&lt;") };
        crate::parse(&source).ok().map(|document| document.root().text_line())
    });
    one_line(parsed.flatten().as_deref().unwrap_or(value))
}

fn one_line(text: &str) -> Option<String> {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.collect::<Vec<_>>().join(" ");
    line.retain(|character| !matches!(character, '\u{AD}' | '\u{200B}' | '\u{FEFF}'));
    (!line.is_empty()).then_some(line)
}

/// The first tag of a list, in the letter case of RFC 5646, section 2.1.1.
fn language_tag(value: &str) -> Option<String> {
    let subtags = value.split(',').next()?.trim().split(['-', '_']).enumerate();
    let subtags = subtags.map(|(place, subtag)| {
        let mut subtag = subtag.to_ascii_lowercase();
        match (place, subtag.len()) {
            _ if !subtag.bytes().all(|byte| byte.is_ascii_alphanumeric()) => return None,
            (0, ..2 | 4..) | (_, 0) => return None,
            (1.., 2) => subtag.make_ascii_uppercase(),
            (1.., 4) => subtag[..1].make_ascii_uppercase(),
            _ => {}
        }
        Some(subtag)
    });
    Some(subtags.collect::<Option<Vec<_>>>()?.join("-"))
}
