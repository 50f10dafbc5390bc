//! What a page says about itself: in JSON-LD, in microdata and `meta` elements, and in its text.

mod author;
mod calendar;
mod date;
mod declared;
mod lead;
mod linked_data;
mod title;

use self::declared::Declared;
use self::lead::Lead;
use self::linked_data::LinkedData;
use self::title::Title;
use super::hints::{Field, Genre, Hints};
use super::page::Page;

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
        let genre = sources.genre();
        let clues = Clues { headline, title_block: headline.filter(|_| is_shown), genre };
        Sources { title, clues, ..sources }
    }

    /// `chosen` says which blocks are content, since a byline stands near their start.
    pub fn metadata(&self, chosen: &[bool]) -> Metadata {
        let lead = Lead::of(self.page, self.clues.headline, chosen);
        Metadata {
            title: self.title.as_deref().and_then(one_line),
            author: author::find(self, &lead).as_deref().and_then(one_line),
            date: date::find(self, &lead).map(|day| day.to_string()),
            language: self.language(),
            canonical: self.canonical().map(str::to_owned),
            description: self.description(),
            site: self.site(),
        }
    }

    /// Forums often declare their threads to be articles, so there the URL counts for more.
    fn genre(&self) -> Option<Genre> {
        let of_url = self.urls().find_map(|url| self.hints.of_url(url));
        let of_open_graph = self.declared.first(Field::Type).and_then(Genre::of_type);
        let thread = of_url.filter(|&genre| genre == Genre::Thread);
        thread.or(self.linked.genre).or(self.declared.genre).or(of_url).or(of_open_graph)
    }

    fn urls(&self) -> impl Iterator<Item = &str> {
        self.canonical().into_iter().chain(self.url)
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
