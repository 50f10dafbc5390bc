//! Finds the best place at which to cut a text that is too long.

use std::ops::Range;

/// The marks that end a sentence when a blank follows, and those that need no blank.
const STOPS: &str = ".!?…।॥؟۔։።;";
const WIDE_STOPS: &str = "。！？；";
const COMMAS: &str = ",:—،";
const WIDE_COMMAS: &str = "、，：";
const CLOSERS: [char; 9] = ['"', '\'', ')', ']', '”', '’', '»', '」', '』'];

/// How good a place is for a cut, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Joint {
    /// Between words inside a link, a formula or the like.
    InMarkup,
    Word,
    Clause,
    Sentence,
}

/// The sort of place that `at` is, if it is not inside a word.
pub(super) fn joint(text: &str, at: usize) -> Option<Joint> {
    let (before, after) = text.split_at(at);
    let is_blank = |each: char| each.is_whitespace() && !matches!(each, '\u{A0}' | '\u{202F}');
    if before.ends_with(is_blank) || after.starts_with(CLOSERS) {
        return None;
    }
    let is_spaced = after.starts_with(is_blank);
    let bare = before.strip_suffix(CLOSERS).unwrap_or(before);
    let ends_in = |marks: &str| bare.ends_with(|each| marks.contains(each));
    if ends_in(WIDE_STOPS) {
        return Some(Joint::Sentence);
    }
    if ends_in(WIDE_COMMAS) || (is_spaced && ends_in(COMMAS)) {
        return Some(Joint::Clause);
    }
    let is_stop = is_spaced && ends_in(STOPS);
    // A small letter or a digit goes on after "e.g." and "p.", and "J." or "Dr." ends nothing.
    let goes_on =
        || after.trim_start().starts_with(|it: char| it.is_lowercase() || it.is_numeric());
    let is_abbreviation = || {
        let word = bare.strip_suffix('.').and_then(|rest| rest.rsplit([' ', '.', '\n']).next());
        word.is_some_and(|word| {
            word.starts_with(char::is_uppercase) && word.chars().nth(2).is_none()
        })
    };
    match is_stop {
        true if goes_on() || is_abbreviation() || ends_in(";") => Some(Joint::Clause),
        true => Some(Joint::Sentence),
        false => is_spaced.then_some(Joint::Word),
    }
}

/// The furthest place up to which the text fits. It is `from` if not even a character does.
pub(super) fn reach(text: &str, from: usize, fits: &dyn Fn(Range<usize>) -> bool) -> usize {
    let (mut good, mut step) = (from, 64);
    let mut bad = loop {
        let end = text.ceil_char_boundary(text.len().min(from + step));
        if !fits(from..end) {
            break end;
        }
        if end == text.len() {
            return end;
        }
        (good, step) = (end, step * 2);
    };
    loop {
        let middle = text.ceil_char_boundary(good + (bad - good).div_ceil(2));
        let middle = if middle < bad { middle } else { text.floor_char_boundary(bad - 1) };
        match middle > good {
            false => return good,
            true if fits(from..middle) => good = middle,
            true => bad = middle,
        }
    }
}

/// The end of the best piece that starts at `from` and fits, if one ends between words.
pub(super) fn best(
    text: &str,
    from: usize,
    fits: &dyn Fn(Range<usize>) -> bool,
    joint: &dyn Fn(usize) -> Option<Joint>,
) -> Option<(usize, Joint)> {
    let reach = reach(text, from, fits);
    if reach == text.len() {
        return Some((reach, Joint::Sentence));
    }
    let places = text[from..reach].char_indices().map(|(at, each)| from + at + each.len_utf8());
    let mut places: Vec<_> = places.filter_map(|at| Some((at, joint(at)?))).collect();
    // A comma early in the piece would waste the room that is left.
    let rank = |&(at, joint): &(usize, Joint)| match joint {
        Joint::Clause if at - from < (reach - from) / 2 => (Joint::Word, at),
        _ => (joint, at),
    };
    places.sort_by_key(rank);
    // A shorter piece can be longer in Markdown, as when a mark must close in it.
    places.into_iter().rev().find(|&(at, _)| fits(from..at))
}
