//! What a page says about itself: in JSON-LD, in microdata and `meta` elements, and in its text.

mod author;
mod calendar;
mod date;
mod declared;
mod lead;
mod likeness;
mod own;
mod title;

use self::declared::Declared;
use self::lead::Lead;
use self::own::Own;
use self::title::Title;
use super::hints::{Field, Genre, Hints};
use super::lanes::{self, within};
use super::page::Page;
use crate::data::Data;

/// No more of a declared value is read, in bytes.
const LONGEST_VALUE: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Metadata {
    pub title: Option<String>,
    pub author: Option<String>,
    pub date: Option<String>,
    pub language: Option<String>,
    pub canonical: Option<String>,
    pub description: Option<String>,
    pub site: Option<String>,
    pub image: Option<String>,
}

/// What the metadata tells of where the content is.
#[derive(Default)]
pub struct Clues {
    /// The block that heads the content.
    pub headline: Option<usize>,
    /// The same block, if it is the title and not a slogan or the like.
    pub title_block: Option<usize>,
    /// The blocks that say much the same as the title.
    pub echoes: Vec<usize>,
    pub genre: Option<Genre>,
    pub is_news: bool,
    /// The summary that the page declares.
    pub description: Option<String>,
}

/// All the places that metadata comes from.
pub struct Sources<'s> {
    page: &'s Page<'s>,
    hints: &'s Hints,
    url: Option<&'s str>,
    declared: Declared<'s>,
    data: &'s Data<'s>,
    own: Own<'s>,
    /// The text of the title element.
    tab: Option<String>,
    /// The site's name, as the items give it.
    publisher: Option<String>,
    title: Option<String>,
    pub clues: Clues,
}

impl<'s> Sources<'s> {
    pub fn read(
        page: &'s Page<'s>,
        data: &'s Data<'s>,
        hints: &'s Hints,
        url: Option<&'s str>,
    ) -> Sources<'s> {
        let (declared, tab) = (Declared::new(data, hints), page.title.map(|title| title.text()));
        let own = Own::find(data, page, declared.all(Field::Title).take(1).chain(tab.as_deref()));
        let (publisher, title, clues) = (own.site(), None, Clues::default());
        let sources =
            Sources { page, hints, url, declared, data, own, tab, publisher, title, clues };
        let Title { text: title, headline, is_shown, echoes } = title::find(&sources);
        let genre = sources.genre();
        let (is_news, description) = (sources.own.is_news(), sources.description());
        let title_block = headline.filter(|_| is_shown);
        let clues = Clues { headline, title_block, echoes, genre, is_news, description };
        Sources { title, clues, ..sources }
    }

    /// `chosen` says which blocks are content, since a byline stands near their start.
    pub fn metadata(&self, chosen: &[bool]) -> Metadata {
        let lead = Lead::of(self.page, self.clues.headline, chosen, &self.own.others());
        Metadata {
            title: self.title.as_deref().and_then(one_line),
            author: author::find(self, &lead).as_deref().and_then(one_line),
            date: date::find(self, &lead).map(|day| day.to_string()),
            language: self.language(),
            canonical: self.canonical().map(str::to_owned),
            description: self.clues.description.clone(),
            site: self.site(),
            image: self.image().map(str::to_owned),
        }
    }

    /// Forums often declare their threads to be articles, so there the URL counts for more.
    fn genre(&self) -> Option<Genre> {
        let of_url = self.urls().find_map(|url| self.hints.of_url(url));
        let of_open_graph = self.declared.first(Field::Type).and_then(Genre::of_type);
        let thread = of_url.filter(|&genre| genre == Genre::Thread);
        thread.or(self.own.genre).or(of_url).or(of_open_graph)
    }

    fn urls(&self) -> impl Iterator<Item = &str> {
        self.canonical().into_iter().chain(self.url)
    }

    fn description(&self) -> Option<String> {
        self.declared.all(Field::Description).chain(self.own.text("description")).find_map(tidy)
    }

    fn image(&self) -> Option<&str> {
        self.declared.first(Field::Image).or_else(|| self.own.image())
    }

    fn site(&self) -> Option<String> {
        self.site_names().find_map(tidy)
    }

    fn site_names(&self) -> impl Iterator<Item = &str> {
        let mut declared = self.declared.all(Field::Site);
        declared.next().into_iter().chain(self.publisher.as_deref()).chain(declared)
    }

    fn canonical(&self) -> Option<&str> {
        self.data.canonical().or_else(|| self.declared.first(Field::Canonical))
    }

    fn language(&self) -> Option<String> {
        let root = self.page.parts[0].node.document().root_element();
        let attributes = ["lang", "xml:lang"].into_iter().filter_map(|name| root?.attribute(name));
        let declared = self.declared.all(Field::Language).chain(self.own.text("inLanguage"));
        attributes.chain(declared).find_map(language_tag)
    }
}

/// A declared value as one line of text. Publishers often escape it once too often, or leave tags in it.
fn tidy(value: &str) -> Option<String> {
    let value = &value[..value.floor_char_boundary(LONGEST_VALUE)];
    let has_markup = value.contains("</") || (value.contains('&') && value.contains(';'));
    let parsed = has_markup.then(|| {
        let source =
            if value.contains("</") { value.to_owned() } else { value.replace('<', "&lt;") };
        crate::parse(&source).ok().map(|document| document.root().text_line())
    });
    one_line(parsed.flatten().as_deref().unwrap_or(value))
}

fn one_line(text: &str) -> Option<String> {
    let text = &text[..text.floor_char_boundary(LONGEST_VALUE)];
    let is_odd = |lanes| (within(lanes, 0, 0x1F) | within(lanes, 0x7F, 0xFF)).to_bitmask();
    if lanes::find(text, is_odd) == text.len() && !text.contains("  ") {
        return Some(text.trim_ascii()).filter(|line| !line.is_empty()).map(str::to_owned);
    }
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.collect::<Vec<_>>().join(" ");
    line.retain(|character| !matches!(character, '\u{AD}' | '\u{200B}' | '\u{FEFF}'));
    (!line.is_empty()).then_some(line)
}

/// The first tag of a list, in the letter case of RFC 5646, section 2.1.1.
fn language_tag(value: &str) -> Option<String> {
    let subtags = value[..value.floor_char_boundary(LONGEST_VALUE)]
        .split(',')
        .next()?
        .trim()
        .split(['-', '_'])
        .enumerate();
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
    let subtags = subtags.collect::<Option<Vec<_>>>()?;
    // One character can only lead into an extension (section 2.2.6), so `utf-8` is no tag.
    let is_private = subtags.iter().any(|subtag| subtag == "x");
    (is_private || subtags.last()?.len() > 1).then(|| subtags.join("-"))
}
