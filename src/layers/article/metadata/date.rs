//! The day of publication: as declared, or else from the URL, or else as shown near the headline.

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
    let shown = shown(sources.page, lead, &calendar);
    let published = shown.iter().find(|shown| !shown.is_change).map(|shown| shown.day);
    match declared(&["datePublished", "dateCreated"], Field::Date) {
        // What is declared is often in UTC, and what is shown is in the publisher's time.
        Some(day) => Some(published.filter(|shown| shown.is_beside(day)).unwrap_or(day)),
        None => (in_url().or(published))
            .or(shown.first().map(|shown| shown.day))
            .or_else(|| declared(&["dateModified"], Field::Modified)),
    }
}

/// The likeliest first: those in the lead, and then others that are marked or labelled as dates.
fn shown(page: &Page<'_>, lead: &Lead, calendar: &Calendar<'_>) -> Vec<Shown> {
    let hinted = lead.hinted(page, Hint::Date);
    let marked_in = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<Shown> {
        let parts = hinted.iter().filter(|&&part| is_wanted(page.parts[part].blocks.start));
        parts.filter_map(|&part| of_part(page, calendar, part)).collect()
    };
    let is_labelled = |&block: &usize| {
        let has = |phrase| calendar.hints.after_phrase(phrase, page.text(block)).is_some();
        !lead.is_apart[page.blocks[block].holder]
            && (has(Phrase::Published) || has(Phrase::Modified))
    };
    let mut days = Vec::new();
    for &block in &lead.blocks {
        days.extend(marked_in(&|start| start == block));
        days.extend(of_line(page, calendar, block));
    }
    days.extend(marked_in(&|start| lead.reach.contains(&start)));
    let labelled = lead.reach.clone().filter(is_labelled);
    days.extend(labelled.flat_map(|block| of_line(page, calendar, block)));
    days.retain(|shown| shown.day.year >= FIRST_YEAR_OF_WEB);
    days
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
