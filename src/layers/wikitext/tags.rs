//! Tags and entities, as the tables define them.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::scan::count_while;
use crate::{Dtd, ElementType, Kind};

/// A row of the `wikitext` table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tag(u16);

/// How a tag's content is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Empty,
    /// Part of the page around it.
    Transparent,
    Wikitext,
    Entities,
    Raw,
}

/// What a tag does to prose.
#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    Inline,
    /// Inline, and with no language variants in it.
    Literal,
    /// Its TeX, as it stands.
    Formula,
    /// Raised or lowered, which this mark stands for.
    Script(char),
    Block,
    Verbatim,
    Table,
    Hidden,
}

struct Facts {
    name: &'static str,
    content: Content,
    display: Display,
}

impl Facts {
    fn of(row: ElementType<'static>) -> Self {
        let content = match row.content().as_str() {
            "empty" => Content::Empty,
            "transparent" => Content::Transparent,
            "rcdata" => Content::Entities,
            "cdata" => Content::Raw,
            _ => Content::Wikitext,
        };
        let display = match row.kind() {
            Kind::Metadata | Kind::Media => Display::Hidden,
            Kind::Table => Display::Table,
            Kind::Preformatted => Display::Verbatim,
            Kind::Code => Display::Literal,
            _ if row.display() == "tex" => Display::Formula,
            _ if row.display() == "superscript" => Display::Script('^'),
            _ if row.display() == "subscript" => Display::Script('_'),
            _ if row.htext() => Display::Inline,
            _ => Display::Block,
        };
        Self { name: row.name(), content, display }
    }
}

static HTML: LazyLock<Dtd> = LazyLock::new(Dtd::html);
static TABLE: LazyLock<Option<Dtd>> = LazyLock::new(|| Dtd::builtin("wikitext").ok());

/// The rows, sorted by name.
static TAGS: LazyLock<Vec<Facts>> = LazyLock::new(|| {
    let mut tags: Vec<_> = TABLE.iter().flat_map(Dtd::elements).map(Facts::of).collect();
    tags.sort_by_key(|facts| facts.name);
    tags
});

pub fn table() -> Option<&'static Dtd> {
    TABLE.as_ref()
}

impl Tag {
    /// The tag whose name, in any case, starts `text`.
    pub fn named_at(text: &[u8]) -> Option<Self> {
        let (name, rest) = text.split_at(count_while(text, |byte| byte.is_ascii_alphanumeric()));
        let ends = |&byte: &u8| byte.is_ascii_whitespace() || byte == b'>' || byte == b'/';
        if name.is_empty() || !rest.first().is_some_and(ends) {
            return None;
        }
        let lower = || name.iter().map(u8::to_ascii_lowercase);
        let index = TAGS.binary_search_by(|facts| facts.name.bytes().cmp(lower())).ok()?;
        index.try_into().ok().map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        TAGS[self.index()].name
    }

    pub fn content(self) -> Content {
        TAGS[self.index()].content
    }

    pub fn display(self) -> Display {
        TAGS[self.index()].display
    }

    pub fn is_extension(self) -> bool {
        !matches!(self.content(), Content::Empty | Content::Transparent)
    }

    pub fn holds_wikitext(self) -> bool {
        self.content() == Content::Wikitext
    }
}

/// The text for `&name;`, `&#38;` or `&#x26;`. A control character has none.
pub fn decode(entity: &str) -> Option<Cow<'static, str>> {
    let name = entity.strip_prefix('&')?.strip_suffix(';')?;
    let Some(number) = name.strip_prefix('#') else {
        return HTML.entity(name).map(Cow::from);
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => number.parse(),
    };
    let character = char::from_u32(code.ok()?)?;
    (!character.is_control() || matches!(character, '\t' | '\n'))
        .then(|| character.to_string().into())
}

/// The names and values in `a="1" b='2' c=3 d`.
pub fn attributes(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let name_len = rest.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(rest.len());
        let (name, after_name) = rest.split_at(name_len);
        rest = after_name.trim_start();
        let Some(written) = rest.strip_prefix('=').map(str::trim_start) else {
            return Some((name, ""));
        };
        let value;
        (value, rest) = match written.chars().next() {
            Some(quote @ ('"' | '\'')) => {
                written[1..].split_once(quote).unwrap_or((&written[1..], ""))
            }
            _ => written.split_once(char::is_whitespace).unwrap_or((written, "")),
        };
        Some((name, value))
    })
}
