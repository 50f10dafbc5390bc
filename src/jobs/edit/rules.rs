//! Many edits that are made in one pass, and the file that lists them.

use std::path::Path;

use super::{Edit, Edited, pass};
use crate::base::error::{Error, Result};
use crate::dtd::file::value::{self, Entry};
use crate::dtd::file::{check_format, read_text};
use crate::parser::Parser;
use crate::query::css::Selector;
use crate::query::xpath;

const FORMAT: u64 = 1;

const FINDERS: [&str; 2] = ["select", "xpath"];
/// These go with no action that changes the tag which they take away.
const FATES: [&str; 3] = ["unwrap", "remove", "replace"];
/// The actions that change a start tag, which make no sense where it is taken away.
pub const ON_TAG: [&str; 10] = [
    "unset",
    "rename_attr",
    "rename_class",
    "set",
    "sub",
    "remove_class",
    "remove_token",
    "add_class",
    "add_token",
    "rename",
];
/// The actions that change what an element holds.
pub const INSIDE: [&str; 3] = ["set_text", "prepend", "append"];
const BESIDE: [&str; 2] = ["before", "after"];
const MODES: [&str; 2] = ["raw", "force"];

/// A list of edits for one pass over each file. Every selector sees the file as it was before any
/// of them.
///
/// ```
/// let rules = pleach::edit::Rules::from_toml(r#"
///     format = 1
///
///     [[rule]]
///     select = ".ml-2"
///     rename_class = { ml-2 = "ms-2" }
/// "#)?;
/// let edited = rules.apply(&pleach::Parser::default(), b"<p class='ml-2 lead'>")?;
/// assert_eq!(edited.bytes(), b"<p class='ms-2 lead'>");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules(Vec<Edit>);

impl FromIterator<Edit> for Rules {
    fn from_iter<I: IntoIterator<Item = Edit>>(edits: I) -> Rules {
        Rules(edits.into_iter().collect())
    }
}

impl Rules {
    /// Reads the text of a rules file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`](crate::ErrorKind::Table), with the line of the mistake.
    pub fn from_toml(text: &str) -> Result<Rules, Error> {
        let text = text.trim_start_matches('\u{FEFF}');
        let document = value::parse(text)?;
        let root = Entry::root(text, &document);
        // This comes before any other complaint, since a later format may have other keys.
        root.field("format").map(|entry| check_format(entry, FORMAT)).transpose()?;
        root.fields(&["format", "namespaces", "rule"])?;
        let mut options = xpath::Options::new();
        for (prefix, uri) in root.field("namespaces").map(pairs).transpose()?.unwrap_or_default() {
            options = options.namespace(prefix, uri);
        }
        let rules = root.field("rule").ok_or_else(|| root.error("the file has no `[[rule]]`"))?;
        rules.items()?.map(|entry| rule(entry, &options)).collect()
    }

    /// Reads a rules file.
    ///
    /// # Errors
    ///
    /// As [`Rules::from_toml`], or [`ErrorKind::Io`](crate::ErrorKind::Io). The error names the file.
    pub fn from_toml_file(path: impl AsRef<Path>) -> Result<Rules, Error> {
        let path = path.as_ref();
        Rules::from_toml(&read_text(path)?)
            .map_err(|error| error.in_file(path.display().to_string()))
    }

    /// Forces every edit, as [`Edit::force`] does one. `false` leaves each as it is.
    pub fn force(self, is_forced: bool) -> Rules {
        if is_forced { self.0.into_iter().map(|edit| edit.force(true)).collect() } else { self }
    }

    /// The selector or expression of each edit, in order.
    pub fn selectors(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|edit| edit.finder.as_str())
    }

    /// Parses a file's bytes and makes all the edits, or none.
    ///
    /// # Errors
    ///
    /// As [`Edit::apply`]. A file is forced only if every edit that matches in it is.
    pub fn apply(&self, parser: &Parser, bytes: &[u8]) -> Result<Edited, Error> {
        pass::run(&self.0, parser, bytes)
    }
}

fn rule(entry: Entry<'_>, options: &xpath::Options) -> Result<Edit> {
    let fields =
        entry.fields(&[&FINDERS[..], &FATES, &ON_TAG, &INSIDE, &BESIDE, &MODES].concat())?;
    let is_on = |field: &&Entry<'_>| !matches!(field.flag(), Ok(false));
    let among = |keys: &[&str]| {
        Vec::from_iter(fields.iter().filter(is_on).filter(|it| keys.contains(&it.key)))
    };
    let [finder] = among(&FINDERS)[..] else {
        return Err(entry.error("a rule needs either `select` or `xpath`"));
    };
    if among(&[&FATES[..], &ON_TAG, &INSIDE, &BESIDE].concat()).is_empty() {
        return Err(entry.error("the rule has no action"));
    }
    if let Some(fate) = among(&FATES).first() {
        let inside = if fate.key == "unwrap" { &[][..] } else { &INSIDE };
        let rivals = among(&[&FATES[..], &ON_TAG, inside].concat());
        if let Some(rival) = rivals.iter().find(|it| it.key != fate.key) {
            return Err(rival.error(format!("`{}` cannot go with `{}`", rival.key, fate.key)));
        }
    }
    let edit = match finder.key {
        "select" => Selector::new(finder.text()?).map(Edit::new),
        _ => options.compile(finder.text()?).map(Edit::xpath),
    };
    let edit =
        edit.map_err(|error| finder.error(format!("`{}`: {}", finder.key, error.message())))?;
    fields.iter().try_fold(edit, |edit, &field| with_action(edit, field))
}

fn with_action(edit: Edit, field: Entry<'_>) -> Result<Edit> {
    let for_pairs = |edit, action: fn(Edit, String, String) -> Edit| {
        Ok(pairs(field)?.into_iter().fold(edit, |edit, (key, value)| action(edit, key, value)))
    };
    let for_each = |edit, action: fn(Edit, String) -> Edit| {
        Ok(field.one_or_more()?.iter().map(|it| it.to_string()).fold(edit, action))
    };
    match field.key {
        "unset" => for_each(edit, Edit::unset),
        "add_class" => for_each(edit, Edit::add_class),
        "remove_class" => for_each(edit, Edit::remove_class),
        "set" => for_pairs(edit, Edit::set),
        "rename_attr" => for_pairs(edit, Edit::rename_attribute),
        "rename_class" => for_pairs(edit, Edit::rename_class),
        "add_token" => for_pairs(edit, Edit::add_token),
        "remove_token" => for_pairs(edit, Edit::remove_token),
        "sub" if field.entries().is_ok() => with_substitution(edit, field),
        "sub" => field.items()?.try_fold(edit, with_substitution),
        "rename" => Ok(edit.rename(field.text()?)),
        "set_text" => Ok(edit.set_text(field.text()?)),
        "prepend" => Ok(edit.prepend(markup(field)?)),
        "append" => Ok(edit.append(markup(field)?)),
        "before" => Ok(edit.before(markup(field)?)),
        "after" => Ok(edit.after(markup(field)?)),
        "replace" => Ok(edit.replace(markup(field)?)),
        "unwrap" if field.flag()? => Ok(edit.unwrap()),
        "remove" if field.flag()? => Ok(edit.remove()),
        "raw" => Ok(edit.raw(field.flag()?)),
        "force" => Ok(edit.force(field.flag()?)),
        _ => Ok(edit),
    }
}

/// Text of several lines ends with a line end if its closing quotes have a line to themselves.
fn markup(field: Entry<'_>) -> Result<&str> {
    let text = field.text()?;
    Ok(text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(text))
}

fn with_substitution(edit: Edit, entry: Entry<'_>) -> Result<Edit> {
    const KEYS: [&str; 3] = ["attribute", "pattern", "replacement"];
    entry.fields(&KEYS)?;
    let [name, pattern, replacement] = KEYS.map(|key| {
        entry.field(key).ok_or_else(|| entry.error(format!("`sub` needs `{key}`")))?.text()
    });
    edit.substitute(name?, pattern?, replacement?).map_err(|error| entry.error(error.message()))
}

fn pairs(table: Entry<'_>) -> Result<Vec<(String, String)>> {
    table.entries()?.map(|entry| Ok((entry.key.to_owned(), entry.text()?.to_owned()))).collect()
}
