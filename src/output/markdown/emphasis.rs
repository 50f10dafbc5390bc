//! Puts emphasis delimiters into finished text, where CommonMark will read them as meant.
//!
//! A delimiter that is not read as one shows up as text. So a mark that cannot be written safely is
//! left out: the text matters more.

use std::collections::BTreeMap;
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

/// All that happens at one place between two characters.
#[derive(Default)]
struct Seam {
    /// Whether marks with `*`, and marks with `~`, would like to start or end here.
    wanted: [bool; 2],
    delimiters: String,
    closes: bool,
    /// The characters before and after that must be written as references, to count as punctuation.
    hides: [bool; 2],
}

pub(super) fn apply(text: &str, marks: &[Mark]) -> String {
    let mut seams: BTreeMap<usize, Seam> = BTreeMap::new();
    for mark in marks {
        for at in [mark.range.start, mark.range.end] {
            seams.entry(at).or_default().wanted[usize::from(mark.emphasis == Emphasis::Deleted)] =
                true;
        }
    }
    // Where the last run of three asterisks is open. Any `*` that could close it would do so.
    let mut triple = 0..0;
    let mut open: Vec<&Mark> = Vec::new();
    for mark in marks {
        let Range { start, end } = mark.range;
        while open.pop_if(|outer| outer.range.end <= start).is_some() {}
        let has_stars = mark.emphasis != Emphasis::Deleted;
        let follows_blank =
            text[..start].ends_with([' ', '\n']) && !seams[&start].delimiters.contains('~');
        let would_close = has_stars && triple.contains(&start) && !follows_blank;
        let sides = flank(text, start, true, &seams).zip(flank(text, end, false, &seams));
        let Some((before, after)) = sides.filter(|_| !seams[&start].closes && !would_close) else {
            continue;
        };
        let stars_here =
            |outer: &&&Mark| outer.range.start == start && outer.emphasis != Emphasis::Deleted;
        if let Some(outer) = open.iter().find(stars_here).filter(|_| has_stars) {
            triple = outer.range.clone();
        }
        open.push(mark);
        let opening = seams.entry(start).or_default();
        opening.delimiters.push_str(mark.emphasis.delimiter());
        opening.hides[0] |= before;
        let closing = seams.entry(end).or_default();
        closing.delimiters.insert_str(0, mark.emphasis.delimiter());
        (closing.closes, closing.hides[1]) = (true, closing.hides[1] | after);
    }
    join(text, &seams)
}

/// Whether a delimiter at `at` needs the character outside it hidden; `None` if nothing would do.
/// With punctuation inside it, it counts only if a blank or punctuation is outside it.
fn flank(text: &str, at: usize, opens: bool, seams: &BTreeMap<usize, Seam>) -> Option<bool> {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let (before, after) = ([before.next(), before.next()], [after.next(), after.next()]);
    let ([inner, _], [outer, beyond]) = if opens { (after, before) } else { (before, after) };
    let is_mixed = seams[&at].wanted == [true, true];
    let Some(outer) = outer.filter(|&outer| !is_boundary(outer)) else { return Some(false) };
    if inner.is_some_and(is_letter) && !is_mixed {
        return Some(false);
    }
    // Hiding it must not change how a delimiter on its other side is read.
    let far_side = if opens { at - outer.len_utf8() } else { at + outer.len_utf8() };
    (beyond != Some('_') && !seams.contains_key(&far_side)).then_some(true)
}

/// Whether CommonMark is sure to take it for punctuation or a blank.
fn is_boundary(character: char) -> bool {
    character.is_ascii_punctuation()
        || matches!(character, ' ' | '\n' | '\u{A0}' | '\u{3000}' | '\u{2010}'..='\u{2027}')
        || "«»·、。「」『』【】《》（），：；！？".contains(character)
}

fn join(text: &str, seams: &BTreeMap<usize, Seam>) -> String {
    let (mut joined, mut from) = (String::with_capacity(text.len() + 2 * seams.len()), 0);
    let reference = |character: char| format!("&#{};", u32::from(character));
    for (&at, seam) in seams {
        joined.push_str(&text[from..at]);
        if seam.hides[0] {
            let hidden = joined.pop();
            joined.extend(hidden.map(reference));
        }
        joined.push_str(&seam.delimiters);
        let hidden = text[at..].chars().next().filter(|_| seam.hides[1]);
        joined.extend(hidden.map(reference));
        from = at + hidden.map_or(0, char::len_utf8);
    }
    joined + &text[from..]
}
