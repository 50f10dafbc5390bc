//! Chooses a built-in language by a file's name, without building any table.

use std::sync::{LazyLock, OnceLock};

use super::{Language, SECTION};
use crate::base::error::Result;
use crate::dtd::Dtd;
use crate::dtd::file::value::{self, Entry};

/// What the end of a file's name says of its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending<'a> {
    /// The name of a built-in extension or, if the language is not readable, its name for people.
    pub language: &'static str,
    /// False for a language such as Razor, whose code cannot be told from its markup.
    pub is_readable: bool,
    /// The file's name without the ending: `rss.xml` for `rss.xml.j2`.
    pub stem: &'a str,
    /// Whether an ending that the stem has names the format of the output, which may be any.
    pub wraps: bool,
}

/// The text of a built-in file, whose `[language]` section is read when it is first needed.
struct Builtin {
    name: &'static str,
    text: &'static str,
    is_readable: bool,
    language: OnceLock<Language>,
}

impl Builtin {
    fn language(&self) -> &Language {
        // The tests load every built-in file, so none has a mistake.
        self.language.get_or_init(|| read_alone(self.text).unwrap_or_default())
    }
}

/// The `[language]` section of one file, without the table that the file would make.
pub(super) fn read_alone(text: &str) -> Result<Language> {
    let (document, mut language) = (value::parse(text)?, Language::default());
    Entry::root(text, &document).field(SECTION).map(|it| language.add(it)).transpose()?;
    Ok(language)
}

static BUILTINS: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let unreadable = [
        ("Razor", include_str!("../../../dtd/templates/others/razor.toml")),
        ("JSX", include_str!("../../../dtd/templates/others/jsx.toml")),
    ];
    let new = |is_readable| {
        move |(name, text)| Builtin { name, text, is_readable, language: OnceLock::new() }
    };
    Dtd::extension_files().map(new(true)).chain(unreadable.map(new(false))).collect()
});

/// The language whose ending is the longest that the name has, in any letter case.
pub(crate) fn ending_of(file_name: &str) -> Option<Ending<'_>> {
    let lower = file_name.to_ascii_lowercase();
    // Only a file that mentions the last part of the ending is worth parsing.
    let mention = format!("{}\"", &lower[lower.rfind('.')?..]);
    let candidates = BUILTINS.iter().filter(|builtin| builtin.text.contains(&mention));
    let found = candidates.flat_map(|builtin| {
        let stems = builtin.language().endings.iter().filter_map(|it| lower.strip_suffix(&**it));
        stems.map(|stem| Ending {
            language: builtin.name,
            is_readable: builtin.is_readable,
            stem: &file_name[..stem.len()],
            wraps: builtin.language().wraps,
        })
    });
    found.min_by_key(|ending| ending.stem.len())
}

/// Each built-in extension's name, with its `[language]` section.
pub(crate) fn builtin_languages() -> impl Iterator<Item = (&'static str, &'static Language)> {
    let readable = BUILTINS.iter().filter(|builtin| builtin.is_readable);
    readable.map(|builtin| (builtin.name, builtin.language()))
}
