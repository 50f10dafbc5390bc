//! `[language.blocks]`: which statements open, continue and close a block.

use super::condition::{Condition, Words, is_in_word};
use super::{filled, filled_pairs};
use crate::base::error::Result;
use crate::dtd::code::Pair;
use crate::dtd::file::value::Entry;
use crate::dtd::{List, Str};

const KEYS: &[&str] = &[
    "code",
    "with_delimiters",
    "trim",
    "separators",
    "braces",
    "strings",
    "comments",
    "ignore_case",
    "choices",
    "loops",
    "others",
    "continue",
    "otherwise",
    "plain",
    "negations",
    "keywords",
    "once",
    "filters",
    "sections",
    "switches",
    "captures",
    "macros",
    "includes",
];

/// In a pattern, this stands for any text.
const ANY: &str = "...";
/// At the end of a pattern, this stands for a word that opener and closer must share.
pub(super) const NAME: &str = "<name>";

/// How the branches of a block run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockKind {
    /// At most one branch runs, once, as in an `if`.
    Choice,
    /// The first branch runs any number of times, and another only if that does not.
    Loop,
    /// Nothing is known of it, as with a macro or a tag of the project's own.
    Other,
    /// Its opener or its closer is missing. It reaches to the end of the branch that it is in.
    Broken,
}

/// What else a table says of a statement, for a check that follows the branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// Its block runs exactly once and writes its content as it is, as Jinja's `block` does.
    Once,
    /// Its block runs exactly once, and changes what its content writes.
    Filter,
    /// Its opener names the value that decides whether its block runs, as Mustache's `{{#a}}` does.
    Section,
    /// Its block has cases, and what stands before the first of them is no branch.
    Switch,
    /// Its block makes a string of its content.
    Capture,
    /// Its block is written wherever code calls it.
    Macro,
    /// It writes another file here.
    Include,
}

#[derive(Default)]
pub(super) struct Grammar {
    /// The `[code]` sections whose pieces hold statements. If there are none, all do.
    pub code: List<Str>,
    /// Those whose delimiters are part of the statement, as in Angular's `@if (a) {`.
    pub with_delimiters: List<Str>,
    /// Marks just inside the delimiters that are no part of a statement.
    pub trim: List<Str>,
    pub separators: List<Str>,
    /// Whether `{` and `}` end statements, and each branch has a pair of its own.
    pub has_braces: bool,
    pub strings: List<Str>,
    pub comments: List<Pair>,
    pub words: Words,
    ignores_case: bool,
    remarks: Vec<(Pattern, Remark)>,
    /// Each pattern with the key that gave it, so that a later file can replace that key's.
    rules: Vec<(&'static str, Pattern, Meaning)>,
}

/// What a statement does. An opener and its closers are of one family: the first closer's text.
#[derive(Clone)]
pub(super) enum Meaning {
    Open { kind: BlockKind, family: Str },
    Continue { is_otherwise: bool },
    Close { family: Str },
    Plain,
}

impl Grammar {
    pub fn add(&mut self, section: Entry<'_>) -> Result<()> {
        for field in section.fields(KEYS)? {
            let key = KEYS.iter().copied().find(|&key| key == field.key).unwrap_or_default();
            self.rules.retain(|&(given_by, ..)| given_by != key);
            match key {
                "code" => self.code = filled(field)?,
                "with_delimiters" => self.with_delimiters = filled(field)?,
                "trim" => self.trim = filled(field)?,
                "separators" => self.separators = filled(field)?,
                "braces" => self.has_braces = field.flag()?,
                "strings" => self.strings = filled(field)?,
                "comments" => self.comments = filled_pairs(field)?,
                "ignore_case" => self.ignores_case = field.flag()?,
                "choices" => self.add_blocks(key, field, BlockKind::Choice)?,
                "loops" => self.add_blocks(key, field, BlockKind::Loop)?,
                "others" => self.add_blocks(key, field, BlockKind::Other)?,
                "negations" => self.words.negations = filled(field)?,
                "keywords" => self.words.keywords = filled(field)?,
                "once" => self.set_remarks(field, Remark::Once)?,
                "filters" => self.set_remarks(field, Remark::Filter)?,
                "sections" => self.set_remarks(field, Remark::Section)?,
                "switches" => self.set_remarks(field, Remark::Switch)?,
                "captures" => self.set_remarks(field, Remark::Capture)?,
                "macros" => self.set_remarks(field, Remark::Macro)?,
                "includes" => self.set_remarks(field, Remark::Include)?,
                "plain" => self.add_rules(key, &filled(field)?, &Meaning::Plain),
                _ => {
                    let meaning = Meaning::Continue { is_otherwise: key == "otherwise" };
                    self.add_rules(key, &filled(field)?, &meaning);
                }
            }
        }
        Ok(())
    }

    fn add_blocks(&mut self, key: &'static str, field: Entry<'_>, kind: BlockKind) -> Result<()> {
        for item in field.items()? {
            let patterns = filled(item)?;
            let [opener, closers @ ..] = &*patterns else { continue };
            let Some(family) = closers.first().cloned() else {
                let example = r#"[["if", "endif"]]"#;
                return Err(
                    item.error(format!("`{key}` takes openers with closers, as in {example}"))
                );
            };
            let meaning = Meaning::Open { kind, family: family.clone() };
            self.add_rules(key, std::slice::from_ref(opener), &meaning);
            self.add_rules(key, closers, &Meaning::Close { family });
        }
        Ok(())
    }

    fn set_remarks(&mut self, field: Entry<'_>, remark: Remark) -> Result<()> {
        self.remarks.retain(|&(_, own)| own != remark);
        self.remarks.extend(filled(field)?.iter().map(|text| (Pattern::new(text), remark)));
        Ok(())
    }

    pub fn remark_on(&self, statement: &[u8]) -> Option<Remark> {
        let statement = compact(statement);
        let fits = |pattern: &Pattern| pattern.fit(&statement, self.ignores_case).is_some();
        self.remarks.iter().find(|(pattern, _)| fits(pattern)).map(|&(_, remark)| remark)
    }

    /// The condition of a statement that starts a branch: all that follows its first words.
    pub fn condition_of(&self, statement: &str) -> Condition {
        let statement = compact(statement.as_bytes());
        let fitting =
            self.rules.iter().filter(|it| it.1.fit(&statement, self.ignores_case).is_some());
        let length = fitting.map(|(_, pattern, _)| pattern.parts[0].len()).max().unwrap_or(0);
        let (keyword, test) = statement.split_at(length);
        Condition::new(keyword, test.trim_ascii_start(), &self.words)
    }

    fn add_rules(&mut self, key: &'static str, patterns: &[Str], meaning: &Meaning) {
        self.rules.extend(patterns.iter().map(|it| (key, Pattern::new(it), meaning.clone())));
    }

    /// What the most exact pattern that fits a statement says of it, and the word that stands for
    /// the pattern's `<name>`.
    pub fn meaning_of(&self, statement: &[u8]) -> Option<(&Meaning, Vec<u8>)> {
        let statement = compact(statement);
        let fitting = self.rules.iter().filter_map(|(_, pattern, meaning)| {
            Some((pattern.exactness(), meaning, pattern.fit(&statement, self.ignores_case)?))
        });
        let (_, meaning, name) = fitting.max_by_key(|&(exactness, ..)| exactness)?;
        Some((meaning, if self.ignores_case { name.to_ascii_lowercase() } else { name.to_vec() }))
    }
}

/// The first words of a statement, or with `...` all of it.
struct Pattern {
    /// The texts between the wildcards, of which there is at least one.
    parts: Vec<Vec<u8>>,
    has_name: bool,
}

impl Pattern {
    fn new(text: &str) -> Pattern {
        let fixed = text.strip_suffix(NAME);
        let parts = fixed.unwrap_or(text).split(ANY).map(|part| compact(part.as_bytes()));
        Pattern { parts: parts.collect(), has_name: fixed.is_some() }
    }

    fn exactness(&self) -> (usize, bool) {
        (self.parts.iter().map(Vec::len).sum(), self.has_name)
    }

    /// If it fits, the word that stands for `<name>`, which is empty if it has none.
    fn fit<'a>(&self, statement: &'a [u8], ignores_case: bool) -> Option<&'a [u8]> {
        let has = |part: &[u8], at: usize| {
            let own = statement.get(at..at + part.len());
            own.is_some_and(|own| own == part || (ignores_case && own.eq_ignore_ascii_case(part)))
        };
        let splits_word = |at: usize| {
            at > 0
                && statement.get(at - 1..=at).is_some_and(|two| two.iter().copied().all(is_in_word))
        };
        let has_words = |part: &[u8], at: usize| {
            has(part, at) && !splits_word(at) && !splits_word(at + part.len())
        };
        let (first, rest) = self.parts.split_first()?;
        if self.has_name {
            let after = statement.get(first.len()..).filter(|_| has(first, 0))?;
            let length = after.iter().take_while(|&&byte| is_in_word(byte)).count();
            return (length > 0).then(|| &after[..length]);
        }
        let mut at = has_words(first, 0).then_some(first.len())?;
        let Some((last, middle)) = rest.split_last() else { return Some(&[]) };
        for part in middle {
            at = (at..statement.len()).find(|&at| has_words(part, at))? + part.len();
        }
        let start = statement.len().checked_sub(last.len()).filter(|&start| start >= at)?;
        has_words(last, start).then_some(&[])
    }
}

/// The text with no blanks but a single one between two words.
pub(super) fn compact(text: &[u8]) -> Vec<u8> {
    let mut compact = Vec::with_capacity(text.len());
    for run in text.split(u8::is_ascii_whitespace).filter(|run| !run.is_empty()) {
        if compact.last().copied().is_some_and(is_in_word) && is_in_word(run[0]) {
            compact.push(b' ');
        }
        compact.extend_from_slice(run);
    }
    compact
}
