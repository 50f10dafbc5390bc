//! What a table says of a template language, and the branches that its blocks make.
//!
//! The scanner needs only `[code]`, which says where code starts and ends. Everything else that
//! is known of a language is in the `[language]` section, which is read here.

mod branches;
mod condition;
mod endings;
mod grammar;
mod hidden;
mod statements;

use std::sync::OnceLock;

pub(crate) use self::branches::Step;
pub use self::branches::{Block, Branch, Branches};
pub(crate) use self::condition::Condition;
use self::condition::Words;
pub(crate) use self::endings::{builtin_languages, ending_of};
pub use self::grammar::BlockKind;
pub(crate) use self::grammar::Remark;
use self::grammar::{Grammar, NAME};
pub use self::hidden::written_in_code;
use crate::base::error::Result;
use crate::dtd::code::Pair;
use crate::dtd::file::code::pairs;
use crate::dtd::file::value::Entry;
use crate::dtd::table::Table;
use crate::dtd::{Dtd, List, Str};

const SECTION: &str = "language";
/// How much of an attribute's condition is read. It is read anew for each comparison.
const LONGEST_CONDITION: usize = 512;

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
    /// Patterns for the attributes that set another from code, with `<name>` for that one.
    bindings: List<Str>,
    /// The attributes whose value says whether their element is written, such as `v-if`.
    pub conditions: List<Str>,
    /// Those that write it where some other element is not written, such as `v-else`.
    pub alternatives: List<Str>,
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

    pub fn has_bindings(&self) -> bool {
        !self.bindings.is_empty()
    }

    /// Whether an attribute of this spelling sets `name`, or with `None` any attribute. Frameworks
    /// take `my-size` and `mySize` for one name.
    pub fn binds(&self, table: &Table, spelling: &str, name: Option<&str>) -> bool {
        let plain = |text: &str| text.replace('-', "").to_ascii_lowercase();
        self.bindings.iter().any(|pattern| match name.filter(|_| pattern.contains(NAME)) {
            Some(name) => table.matches(&plain(&pattern.replace(NAME, name)), &plain(spelling)),
            None => table.matches(&pattern.replace(NAME, "*"), spelling),
        })
    }

    /// The value of one of the attributes in `conditions`.
    pub fn condition(&self, value: &str) -> Condition {
        let value = &value[..value.floor_char_boundary(LONGEST_CONDITION)];
        let words = self.blocks.as_ref().map(|grammar| &grammar.words);
        Condition::new(b"", &grammar::compact(value.as_bytes()), words.unwrap_or(&Words::default()))
    }

    fn read(dtd: &Dtd) -> Result<Language> {
        let mut language = Language::default();
        dtd.read_section(SECTION, |section| language.add(section))?;
        Ok(language)
    }

    fn add(&mut self, section: Entry<'_>) -> Result<()> {
        let keys = [
            "name",
            "endings",
            "wraps",
            "signs",
            "marks",
            "rank",
            "comments",
            "objects",
            "bindings",
            "conditions",
            "alternatives",
            "blocks",
        ];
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
                "bindings" => self.bindings = filled(field)?,
                "conditions" => self.conditions = filled(field)?,
                "alternatives" => self.alternatives = filled(field)?,
                _ => self.blocks.get_or_insert_default().add(field)?,
            }
        }
        Ok(())
    }
}

/// For each way in which the start of a piece of code opens a comment, what follows the opener,
/// without blanks. The comment is all of the piece, as in `{# a #}`, or in it, as in `<% # a %>`.
pub(crate) fn after_comment_opener(dtd: &Dtd, start: &str) -> impl Iterator<Item = String> {
    let (language, solid) =
        (Language::of(dtd), |text: &str| String::from_iter(text.split_whitespace()));
    let start = solid(start);
    let whole = language.comments.iter().filter_map(|opener| start.strip_prefix(&solid(opener)));
    let of_code = dtd.table().code.iter().flat_map(|code| code.comments.iter());
    let inner = of_code.chain(language.blocks.iter().flat_map(|grammar| grammar.comments.iter()));
    let inner = inner.filter_map(|pair| {
        let (before, after) = start.rsplit_once(&*pair.open)?;
        (!before.contains(['"', '\''])).then_some(after)
    });
    Vec::from_iter(whole.chain(inner).map(str::to_owned)).into_iter()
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
