//! Puts emphasis delimiters into finished text, where CommonMark will read them as meant.
//!
//! A delimiter that is not read as one shows up as text. So a mark moves in past the punctuation at
//! its end where that helps, and is otherwise left out: the text matters more.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::escape::is_letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Emphasis {
    Plain,
    Strong,
    Deleted,
}

impl Emphasis {
    fn delimiter(self) -> &'static str {
        match self {
            Emphasis::Plain => "*",
            Emphasis::Strong => "**",
            Emphasis::Deleted => "~~",
        }
    }
}

/// Marks nest, come in the order of opening, and have no blank at either end.
pub(super) struct Mark {
    pub emphasis: Emphasis,
    pub range: Range<usize>,
}

/// A link, an image, a code span or a script. A mark cannot end among its punctuation.
pub(super) struct Markup {
    pub whole: Range<usize>,
    /// Its words, if they can have marks.
    pub inner: Option<Range<usize>>,
}

/// Moves each end that CommonMark would not read: `**Note:**text` becomes `**Note**:text`, and a
/// mark around a link goes inside it.
pub(super) fn fit(text: &str, marks: &mut Vec<Mark>, markup: &[Markup]) {
    let is_stuck = |at, opens| !is_flanking(text, at, opens, false);
    let needs_move =
        |range: &Range<usize>| is_stuck(range.start, true) || is_stuck(range.end, false);
    if !marks.iter().any(|mark| needs_move(&mark.range)) {
        return;
    }
    let by_start: HashMap<usize, &Markup> = markup.iter().map(|it| (it.whole.start, it)).collect();
    let ends: HashSet<usize> = markup.iter().map(|it| it.whole.end).collect();
    for Mark { range, .. } in marks.iter_mut().filter(|mark| needs_move(&mark.range)) {
        let first = by_start.get(&range.start);
        if let Some(inner) = first.filter(|it| it.whole == *range).and_then(|it| it.inner.clone()) {
            *range = inner;
            continue;
        }
        // Brackets and quotes leave as a pair: `(*a*)b`, and not `*(a*)b`.
        let is_enclosed = is_enclosed(&text[range.clone()]);
        if (is_enclosed || is_stuck(range.start, true)) && first.is_none() {
            range.start = after_punctuation(text, range.start).unwrap_or(range.start);
        }
        if (is_enclosed || is_stuck(range.end, false)) && !ends.contains(&range.end) {
            range.end = before_punctuation(text, range.end).unwrap_or(range.end);
        }
    }
    marks.retain(|mark| !mark.range.is_empty());
}

/// Whether it is a pair of brackets or quotes around text that starts and ends with a letter.
fn is_enclosed(text: &str) -> bool {
    const PAIRS: [(char, char); 6] =
        [('(', ')'), ('"', '"'), ('“', '”'), ('«', '»'), ('「', '」'), ('（', '）')];
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    PAIRS
        .iter()
        .find_map(inside)
        .is_some_and(|it| it.starts_with(is_letter) && it.ends_with(is_letter))
}

/// The place after the punctuation character at `at`, its escape and the blanks that follow.
fn after_punctuation(text: &str, at: usize) -> Option<usize> {
    let rest = text[at..].strip_prefix('\\').unwrap_or(&text[at..]).strip_prefix(is_boundary)?;
    let rest = rest.trim_start_matches(char::is_whitespace);
    Some(text.len() - rest.strip_prefix("\\\n").unwrap_or(rest).len())
}

/// The place before the punctuation character that ends at `at`, its escape and any blanks.
fn before_punctuation(text: &str, at: usize) -> Option<usize> {
    let rest = text[..at].strip_suffix(is_boundary)?;
    let backslashes = rest.len() - rest.trim_end_matches('\\').len();
    let rest = &rest[..rest.len() - backslashes % 2];
    Some(rest.strip_suffix("\\\n").unwrap_or(rest).trim_end().len())
}

/// All that happens at one place between two characters.
#[derive(Default)]
struct Seam {
    /// Whether marks with `*`, and marks with `~`, would like to end here, and to start here.
    wanted: [[bool; 2]; 2],
    closers: String,
    openers: String,
}

impl Seam {
    /// Whether both sorts of delimiter may stand at the inner side of one.
    fn is_mixed(&self, opens: bool) -> bool {
        self.wanted[usize::from(opens)] == [true, true]
    }

    /// Whether a mark can start where others have ended. Asterisks then make one run, which is read
    /// as meant only if it has three, between letters: `*a***b**`.
    fn takes(&self, delimiter: &str, is_between_letters: bool) -> bool {
        let Some(last) = self.closers.chars().next_back() else { return true };
        let is_alone = self.openers.is_empty() && !self.is_mixed(false) && !self.is_mixed(true);
        let is_sound = !delimiter.starts_with(last) || self.closers.len() + delimiter.len() == 3;
        is_between_letters && is_alone && is_sound
    }
}

pub(super) fn apply(text: &str, marks: &[Mark]) -> String {
    let mut seams: BTreeMap<usize, Seam> = BTreeMap::new();
    for mark in marks {
        let sort = usize::from(mark.emphasis == Emphasis::Deleted);
        seams.entry(mark.range.end).or_default().wanted[0][sort] = true;
        seams.entry(mark.range.start).or_default().wanted[1][sort] = true;
    }
    // Where the last run of three asterisks is open. Any `*` that could close it would do so.
    let mut triple = 0..0;
    let mut open: Vec<&Mark> = Vec::new();
    for mark in marks {
        let (Range { start, end }, delimiter) = (mark.range.clone(), mark.emphasis.delimiter());
        while open.pop_if(|outer| outer.range.end <= start).is_some() {}
        let (has_stars, seam) = (mark.emphasis != Emphasis::Deleted, &seams[&start]);
        let follows_blank = text[..start].ends_with([' ', '\n']) && !seam.openers.contains('~');
        let would_close = has_stars && triple.contains(&start) && !follows_blank;
        let counts = |at, opens| is_flanking(text, at, opens, seams[&at].is_mixed(opens));
        let is_between = text[..start].ends_with(is_letter) && text[start..].starts_with(is_letter);
        if !counts(start, true)
            || !counts(end, false)
            || !seam.takes(delimiter, is_between)
            || would_close
        {
            continue;
        }
        let stars_here =
            |outer: &&&Mark| outer.range.start == start && outer.emphasis != Emphasis::Deleted;
        if let Some(outer) = open.iter().find(stars_here).filter(|_| has_stars) {
            triple = outer.range.clone();
        } else if has_stars && seam.closers.ends_with('*') {
            triple = mark.range.clone();
        }
        open.push(mark);
        seams.entry(start).or_default().openers.push_str(delimiter);
        seams.entry(end).or_default().closers.insert_str(0, delimiter);
    }
    join(text, &seams)
}

/// Whether a delimiter at `at` counts. With punctuation inside it, as another sort of delimiter
/// is, it counts only if a blank or punctuation is outside it.
fn is_flanking(text: &str, at: usize, opens: bool, is_mixed: bool) -> bool {
    let (before, after) = (text[..at].chars().next_back(), text[at..].chars().next());
    let (inner, outer) = if opens { (after, before) } else { (before, after) };
    outer.is_none_or(is_boundary) || (inner.is_some_and(is_letter) && !is_mixed)
}

/// Whether CommonMark is sure to take it for punctuation or a blank.
fn is_boundary(character: char) -> bool {
    character.is_ascii_punctuation()
        || matches!(character, ' ' | '\n' | '\u{A0}' | '\u{3000}' | '\u{2010}'..='\u{2027}')
        || "«»·、。「」『』【】《》（），：；！？".contains(character)
}

fn join(text: &str, seams: &BTreeMap<usize, Seam>) -> String {
    let (mut joined, mut from) = (String::with_capacity(text.len() + 2 * seams.len()), 0);
    for (&at, seam) in seams {
        joined.extend([&text[from..at], &seam.closers, &seam.openers]);
        from = at;
    }
    joined + &text[from..]
}
