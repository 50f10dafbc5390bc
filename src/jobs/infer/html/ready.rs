//! Finds which ready extensions the samples call for.
//!
//! Their delimiters and prefixed tags come from their tables. Several languages share `{{` or
//! `<%`, so a few of each one's own phrases tell them apart.

use std::cmp::Reverse;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use memchr::memmem;

use crate::check::language::{Language, builtin_languages};
use crate::dtd::code::Pair;
use crate::dtd::{Dtd, Str};
use crate::jobs::infer::tally::{Absorb, ByName, count, evidence};

/// How many pieces of code a language's own phrase, or one of its tags, counts for.
const PHRASE_WEIGHT: u64 = 10;

/// An opener with no closer within so many bytes is taken for text.
const LONGEST_PIECE: usize = 2000;

struct Extension {
    name: &'static str,
    dtd: Dtd,
    phrases: &'static [Str],
}

/// Those that fit HTML's table. Of two that fit a file equally well, the earlier is named.
static EXTENSIONS: LazyLock<Vec<Extension>> = LazyLock::new(|| {
    let mut languages = Vec::from_iter(builtin_languages());
    languages.sort_by_key(|(_, language)| language.rank.unwrap_or(u64::MAX));
    let load = |(name, language): (_, &'static Language)| {
        Some(Extension {
            name,
            dtd: Dtd::html().extend_builtin(name).ok()?,
            phrases: &language.signs,
        })
    };
    languages.into_iter().filter_map(load).collect()
});

evidence! {
    /// What speaks for one extension.
    Signs {
        /// By opener, or by phrase.
        pieces: ByName<u64>,
        phrases: ByName<u64>,
        tags: u64,
    }
}

impl Signs {
    fn score(&self) -> u64 {
        let own = self.phrases.values().sum::<u64>() + self.tags;
        self.pieces.values().sum::<u64>() + PHRASE_WEIGHT * own
    }

    fn in_words(&self) -> String {
        let marks = self.pieces.iter().chain(&self.phrases);
        let marks = marks.map(|(mark, times)| format!("{times} of `{}`", mark.trim()));
        let tags =
            (self.tags > 0).then(|| format!("{} that it has rows for", count(self.tags, "tag")));
        marks.take(4).chain(tags).collect::<Vec<_>>().join(", ")
    }
}

/// An opener or a phrase of one extension.
struct Sign {
    /// The extension's place in [`EXTENSIONS`].
    extension: usize,
    text: &'static str,
    /// `None` for a phrase, which needs no closer.
    closers: Option<&'static [Str]>,
}

/// The signs of all the extensions, and what finds them all in one pass.
static SIGNS: LazyLock<(Vec<Sign>, AhoCorasick)> = LazyLock::new(|| {
    let mut signs = Vec::new();
    for (extension, Extension { dtd, phrases, .. }) in EXTENSIONS.iter().enumerate() {
        for code in dtd.table().code.iter().filter(|code| code.in_text && !code.at_start) {
            let openers = code.open.iter().filter(|open| is_telling(open, dtd));
            signs.extend(openers.map(|text| Sign { extension, text, closers: Some(&code.close) }));
        }
        signs.extend(phrases.iter().map(|text| Sign { extension, text, closers: None }));
    }
    let mut builder = AhoCorasick::builder();
    let finder = builder.kind(Some(AhoCorasickKind::DFA)).build(signs.iter().map(|it| it.text));
    (signs, finder.expect("the built-in signs are few and short"))
});

/// A single character or a word is too common elsewhere, and so is an opener such as `[[`, which
/// the language's own marks take only with more after it.
fn is_telling(open: &str, dtd: &Dtd) -> bool {
    let is_longer = |mark: &Pair| mark.open != open && mark.open.starts_with(open);
    open.len() > 1
        && !open.contains(char::is_alphabetic)
        && !Language::of(dtd).marks.iter().any(is_longer)
}

/// By extension. `markup` has no scripts, styles or comments, in which anything may stand.
pub(super) fn find_code(markup: &str) -> ByName<Signs> {
    let (signs, finder) = &*SIGNS;
    // By sign: how often it was found, and where it last ended, since `{{{` has only one `{{`.
    let mut seen = vec![(0, 0); signs.len()];
    let mut next_closers = vec![NextCloser::default(); signs.len()];
    for found in finder.find_overlapping_iter(markup) {
        let (Sign { closers, .. }, (times, end)) =
            (&signs[found.pattern()], &mut seen[found.pattern()]);
        if found.start() >= *end {
            *end = found.end();
            // Pages have `<?xml ...?>` with no language behind it.
            let is_piece = |closers| {
                !markup[found.start()..].starts_with("<?xml")
                    && next_closers[found.pattern()].is_near(markup, *end, closers)
            };
            *times += u64::from(closers.is_none_or(is_piece));
        }
    }
    let mut all = Vec::from_iter(EXTENSIONS.iter().map(|_| Signs::default()));
    for (sign, &(times, _)) in signs.iter().zip(&seen).filter(|(_, (times, _))| *times > 0) {
        let Signs { pieces, phrases, .. } = &mut all[sign.extension];
        let counts = if sign.closers.is_some() { pieces } else { phrases };
        counts.insert(sign.text.to_owned(), times);
    }
    EXTENSIONS.iter().map(|each| each.name.to_owned()).zip(all).collect()
}

/// The language that fits `markup` best.
#[cfg(feature = "edit")]
pub(crate) fn template_language(markup: &str) -> Option<&'static str> {
    let signs = find_code(markup);
    let score = |extension: &Extension| signs.get(extension.name).map_or(0, Signs::score);
    let languages = EXTENSIONS.iter().filter(|each| each.dtd.has_code());
    let best = languages.filter(|each| score(each) > 0).min_by_key(|each| Reverse(score(each)))?;
    Some(best.name)
}

/// The next place of each of an opener's closers, so that a run of openers shares one search.
#[derive(Clone, Default)]
struct NextCloser(Vec<Option<usize>>);

impl NextCloser {
    /// Whether a closer comes soon after `from`. The places must be asked for in order.
    fn is_near(&mut self, markup: &str, from: usize, closers: &[Str]) -> bool {
        self.0.resize(closers.len(), None);
        closers.iter().zip(&mut self.0).any(|(close, next)| {
            let search = || memmem::find(&markup.as_bytes()[from..], close.as_bytes());
            let known = next.filter(|&at| at >= from);
            let at = known.unwrap_or_else(|| search().map_or(usize::MAX, |length| from + length));
            *next = Some(at);
            at.saturating_add(close.len()) <= from + LONGEST_PIECE
        })
    }
}

/// Lines that say which to use: at most one template language, and any vocabularies.
/// `unknown` gives the names that the table lacks, with how often each was seen.
pub(super) fn advice<'a>(
    code: &ByName<Signs>,
    unknown: impl Iterator<Item = (&'a str, u64)> + Clone,
    has_language: bool,
) -> Vec<String> {
    let scored = EXTENSIONS.iter().map(|Extension { name, dtd, .. }| {
        let is_covered = |&(tag, _): &(&str, u64)| {
            dtd.element(tag).is_some_and(|row| tag.contains(':') && !row.name().starts_with('*'))
        };
        let tags = unknown.clone().filter(is_covered).map(|(_, times)| times).sum();
        let mut signs = Signs { tags, ..Signs::default() };
        signs.absorb(code.get(*name).cloned().unwrap_or_default());
        (*name, signs, dtd.has_code())
    });
    let (mut languages, vocabularies): (Vec<_>, Vec<_>) =
        scored.filter(|(_, signs, _)| signs.score() > 0).partition(|&(.., has_code)| has_code);
    // Tags that a vocabulary explains do not call for a language too.
    languages.retain(|(_, signs, _)| {
        let is_explained = vocabularies.iter().any(|(_, other, _)| other.score() >= signs.score());
        let has_only_those_tags = is_explained && signs.score() == PHRASE_WEIGHT * signs.tags;
        !has_language && !has_only_those_tags
    });
    languages.sort_by_key(|(_, signs, _)| Reverse(signs.score()));

    let advise = |(name, signs, _): &(&str, Signs, bool)| {
        format!(
            "Use --extend {name}, and infer again with it: the files have {}.",
            signs.in_words()
        )
    };
    let mut lines = Vec::from_iter(languages.first().map(advise));
    if let [(_, best, _), rest @ ..] = &languages[..] {
        let equals = rest.iter().filter(|(_, signs, _)| signs.score() == best.score());
        let equals = Vec::from_iter(equals.map(|&(name, ..)| name)).join(", ");
        lines.extend((!equals.is_empty()).then(|| format!("These fit as well: {equals}.")));
    }
    lines.extend(vocabularies.iter().map(advise));
    lines
}
