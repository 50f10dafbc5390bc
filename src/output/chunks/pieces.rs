//! Takes pieces off the front of a phrase, and writes blocks as plain text.

use super::cut::{self, Joint};
use crate::output::markdown::{Body, Manner, Phrase, Row};

pub(super) fn skip_blanks(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start().len()
}

/// The best piece from `from` on that ends between words, with its end and the sort of that.
pub(super) fn next_piece(
    phrase: &Phrase<'_>,
    from: usize,
    manners: &[Manner],
    fits: &dyn Fn(&str) -> bool,
) -> Option<((String, usize), Joint)> {
    let joint = |at: usize| {
        let joint = cut::joint(&phrase.words, at);
        match phrase.is_break_at(at) {
            true => Some(Joint::Sentence),
            false if phrase.is_in_markup(at) => joint.map(|_| Joint::InMarkup),
            false => joint.or_else(|| phrase.is_between_images(at).then_some(Joint::Word)),
        }
    };
    manners.iter().find_map(|&manner| {
        let (end, joint) =
            cut::best(&phrase.words, from, &|range| fits(&phrase.write(range, manner)), &joint)?;
        Some(((phrase.write(from..end, manner), end), joint))
    })
}

/// As much as fits of a word that is longer than a chunk, and its end.
pub(super) fn part_of_word(
    phrase: &Phrase<'_>,
    from: usize,
    manners: &[Manner],
    fits: &dyn Fn(&str) -> bool,
) -> (String, usize) {
    // The first manner keeps a URL that leaves room for a single letter, if there is another.
    let reached = manners[usize::from(manners.len() > 1)..].iter().find_map(|&manner| {
        let end = cut::reach(&phrase.words, from, &|range| fits(&phrase.write(range, manner)));
        (end > from).then(|| (phrase.write(from..end, manner), end))
    });
    // A chunk of one character has no room for an escape.
    reached.unwrap_or_else(|| {
        let end = phrase.words.ceil_char_boundary(from + 1);
        (phrase.write(from..end, Manner::Text(" ")), end)
    })
}

pub(super) fn as_text(body: &Body<'_>) -> String {
    match body {
        Body::Heading(_, phrase, _) | Body::Paragraph(phrase) => {
            phrase.write(0..phrase.words.len(), Manner::Text("\n"))
        }
        Body::Code(listing) => listing.code.clone(),
        Body::Table(sheet) => sheet.rows.iter().map(text_row).collect::<Vec<_>>().join("\n"),
        Body::Rule(_) => String::new(),
    }
}

pub(super) fn text_row(row: &Row<'_>) -> String {
    let text = |(column, it): &(usize, Phrase<'_>)| {
        (*column, it.write(0..it.words.len(), Manner::Text(" ")))
    };
    tabbed(&row.iter().map(text).collect::<Vec<_>>())
}

pub(super) fn tabbed(cells: &[(usize, String)]) -> String {
    let (mut line, mut last) = (String::new(), 0);
    for (column, text) in cells {
        line.extend(std::iter::repeat_n("\t", column - std::mem::replace(&mut last, *column)));
        line.push_str(text);
    }
    line
}
