//! The day of publication: as declared, or else from the URL, or else as shown near the headline.

use std::ops::Range;

use super::super::hints::{Field, Hint, Phrase};
use super::super::page::Page;
use super::calendar::{Calendar, Day};
use super::{Lead, Sources};
use crate::Node;

/// A longer block is prose, and a date in it is that of some event. In bytes.
const LONGEST_LINE: usize = 160;
/// A block as short as this may say what the date in the next one is.
const LONGEST_LABEL: usize = 20;
/// An earlier day is one that the page tells of.
const FIRST_YEAR_OF_WEB: u32 = 1991;

/// A date that a reader sees.
#[derive(Clone, Copy)]
struct Shown {
    day: Day,
    /// Whether it is said to be that of a change.
    is_change: bool,
}

pub fn find(sources: &Sources<'_>, lead: &Lead) -> Option<Day> {
    let language = sources.language().filter(|language| language != "en");
    let calendar =
        Calendar { hints: sources.hints, is_month_first: language.map(|tag| tag == "en-US") };
    let declared = |properties: &[&str], field| {
        let own = properties.iter().filter_map(|property| sources.own.text(property));
        let mut values = own.chain(sources.declared.all(field));
        values.find_map(|value| calendar.declared(value))
    };
    let in_url = || sources.urls().find_map(|url| Some(calendar.days(url).first()?.1));
    let (hinted, mut first_shown) = (lead.hinted(sources.page, Hint::Date), None);
    let published = shown(sources.page, lead, &hinted, &calendar).find_map(|shown| {
        first_shown.get_or_insert(shown.day);
        (!shown.is_change).then_some(shown.day)
    });
    match declared(&["datePublished", "dateCreated"], Field::Date) {
        // What is declared is often in UTC, and what is shown is in the publisher's time.
        Some(day) => Some(published.filter(|shown| shown.is_beside(day)).unwrap_or(day)),
        None => (in_url().or(published))
            .or(first_shown)
            .or_else(|| declared(&["dateModified"], Field::Modified)),
    }
}

/// The likeliest first: those in the lead, and then others that are marked or labelled as dates.
fn shown<'s>(
    page: &'s Page<'_>,
    lead: &'s Lead,
    hinted: &'s [usize],
    calendar: &'s Calendar<'_>,
) -> impl Iterator<Item = Shown> {
    let marked_in = move |blocks: Range<usize>| {
        let parts = hinted.iter().filter(move |&&it| blocks.contains(&page.parts[it].blocks.start));
        parts.filter_map(move |&part| of_part(page, calendar, part))
    };
    let is_labelled = move |&block: &usize| {
        let has = |text, phrase| calendar.hints.after_phrase(phrase, text).is_some();
        let line = page.text_up_to(block, LONGEST_LINE);
        !lead.is_apart[page.blocks[block].holder]
            && line.is_some_and(|it| has(it, Phrase::Published) || has(it, Phrase::Modified))
    };
    let in_block =
        move |&block: &usize| marked_in(block..block + 1).chain(of_line(page, calendar, block));
    let labelled = lead.reach.clone().filter(is_labelled);
    (lead.blocks.iter().flat_map(in_block))
        .chain(marked_in(lead.reach.clone()))
        .chain(labelled.flat_map(move |block| of_line(page, calendar, block)))
        .filter(|shown| shown.day.year >= FIRST_YEAR_OF_WEB)
}

/// Each date goes by the words before it.
fn of_line(page: &Page<'_>, calendar: &Calendar<'_>, block: usize) -> Vec<Shown> {
    let Some(text) = page.text_up_to(block, LONGEST_LINE) else { return Vec::new() };
    let above = block.checked_sub(1).and_then(|block| page.text_up_to(block, LONGEST_LABEL));
    let mut last = 0;
    let days = calendar.days(text).into_iter().map(|(start, day)| {
        let label = if start == 0 { above.unwrap_or_default() } else { &text[last..start] };
        last = start;
        Shown { day, is_change: tells_of_change(calendar, label) }
    });
    days.collect()
}

fn of_part(page: &Page<'_>, calendar: &Calendar<'_>, index: usize) -> Option<Shown> {
    let part = &page.parts[index];
    let day = of_element(calendar, part.node)?;
    let line = part.blocks.clone().next().and_then(|block| page.text_up_to(block, LONGEST_LINE));
    let label = line.and_then(|line| line.split(char::is_numeric).next()).unwrap_or_default();
    Some(Shown {
        day,
        is_change: part.hints.has(Hint::Modified) || tells_of_change(calendar, label),
    })
}

fn of_element(calendar: &Calendar<'_>, node: Node<'_>) -> Option<Day> {
    let mut values =
        ["datetime", "content", "title"].into_iter().filter_map(|name| node.attribute(name));
    values.find_map(|value| calendar.declared(value)).or_else(|| {
        let text = Some(node.text_line()).filter(|text| text.len() <= LONGEST_LINE)?;
        Some(calendar.days(&text).first()?.1)
    })
}

fn tells_of_change(calendar: &Calendar<'_>, label: &str) -> bool {
    let label = label.to_lowercase();
    calendar.hints.phrases(Phrase::Modified).iter().any(|phrase| label.contains(phrase))
}
