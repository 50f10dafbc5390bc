//! What a table says of a template language, and the branches that its blocks make.
//!
//! The scanner needs only `[code]`, which says where code starts and ends. Everything else that
//! is known of a language is in the `[language]` section, which is read here.

mod branches;
mod endings;
mod grammar;
mod hidden;
mod statements;

use std::sync::OnceLock;

pub(crate) use self::branches::Step;
pub use self::branches::{Block, Branch, Branches};
pub(crate) use self::endings::{builtin_languages, ending_of};
pub use self::grammar::BlockKind;
use self::grammar::Grammar;
pub use self::hidden::written_in_code;
use crate::base::error::Result;
use crate::dtd::code::Pair;
use crate::dtd::file::code::pairs;
use crate::dtd::file::value::Entry;
use crate::dtd::{Dtd, List, Str};

const SECTION: &str = "language";

/// The `[language]` section of a table.
#[derive(Default)]
pub(crate) struct Language {
    /// `None` if the table only adds to a language, as `email` does.
    pub name: Option<Str>,
    endings: List<Str>,
    /// Whether it is used for files of any format, whose own ending comes first: `nginx.conf.j2`.
    wraps: bool,
    /// Phrases that tell this language from others with the same delimiters.
    pub signs: List<Str>,
    /// What a piece of its code starts and ends with, for a first quick look at a file.
    pub marks: List<Pair>,
    /// Of two languages that fit a file equally well, the one with the lower rank is named.
    pub rank: Option<u64>,
    /// What the pieces of code that are comments start with.
    comments: List<Str>,
    /// What a value without quotes starts with if it is a list or an object, and no text.
    objects: List<Str>,
    blocks: Option<Grammar>,
}

impl Language {
    /// The section of this table, which is empty if it has none.
    pub fn of(dtd: &Dtd) -> &Language {
        // A mistake in the section was refused when its file was loaded.
        dtd.memo::<OnceLock<Language>>().get_or_init(|| Language::read(dtd).unwrap_or_default())
    }

    /// Whether a value, as written, is a list or an object as in `class={[a, b]}`. Text that is
    /// added to such a value would change its meaning.
    pub fn is_object(&self, value: &str) -> bool {
        let marks = || value.chars().filter(|mark| !mark.is_whitespace());
        self.objects.iter().any(|start| start.chars().eq(marks().take(start.chars().count())))
    }

    fn read(dtd: &Dtd) -> Result<Language> {
        let mut language = Language::default();
        dtd.read_section(SECTION, |section| language.add(section))?;
        Ok(language)
    }

    fn add(&mut self, section: Entry<'_>) -> Result<()> {
        let keys =
            ["name", "endings", "wraps", "signs", "marks", "rank", "comments", "objects", "blocks"];
        for field in section.fields(&keys)? {
            match field.key {
                "name" => self.name = Some(field.owned()?),
                "endings" => self.endings = filled(field)?,
                "wraps" => self.wraps = field.flag()?,
                "signs" => self.signs = filled(field)?,
                "marks" => self.marks = filled_pairs(field)?,
                "rank" => self.rank = Some(field.number()?),
                "comments" => self.comments = filled(field)?,
                "objects" => self.objects = filled(field)?,
                _ => self.blocks.get_or_insert_default().add(field)?,
            }
        }
        Ok(())
    }
}

/// One text or a list of them, of which none is empty.
fn filled(entry: Entry<'_>) -> Result<List<Str>> {
    let texts = entry.one_or_more()?;
    refuse_empty(entry, texts.iter())?;
    Ok(texts)
}

fn filled_pairs(entry: Entry<'_>) -> Result<List<Pair>> {
    let pairs = pairs(entry)?;
    refuse_empty(entry, pairs.iter().flat_map(|pair| [&pair.open, &pair.close]))?;
    Ok(pairs)
}

fn refuse_empty<'a>(entry: Entry<'_>, mut texts: impl Iterator<Item = &'a Str>) -> Result<()> {
    if texts.any(|text| text.is_empty()) {
        return Err(entry.error(format!("`{}` cannot hold an empty text", entry.key)));
    }
    Ok(())
}

pub(crate) fn verify_section(dtd: &Dtd) -> Result<()> {
    Language::read(dtd).map(drop)
}
