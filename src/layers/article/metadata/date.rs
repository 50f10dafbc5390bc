//! The day of publication: as declared, or else from the URL, or else as shown near the headline.

use super::super::hints::{Field, Hint, Phrase};
use super::calendar::{Calendar, Day};
use super::{Lead, Sources};
use crate::Node;

/// A longer block is prose, and a date in it is that of some event. In bytes.
const LONGEST_LINE: usize = 160;

const FIRST_YEAR_OF_WEB: u32 = 1991;

pub fn find(sources: &Sources<'_>, lead: &Lead) -> Option<Day> {
    let language = sources.language().filter(|language| language != "en");
    let calendar =
        Calendar { hints: sources.hints, is_month_first: language.map(|tag| tag == "en-US") };
    let declared = |linked: &Option<String>, field| {
        let linked = linked.as_deref().and_then(|value| calendar.declared(value));
        linked.or_else(|| sources.declared.all(field).find_map(|value| calendar.declared(value)))
    };
    let in_microdata = || of_element(&calendar, sources.declared.property("datePublished")?);
    let in_url = || {
        let urls = sources.canonical().into_iter().chain(sources.url);
        urls.flat_map(|url| calendar.days(url)).next().map(|(_, day)| day)
    };
    let shown = shown(sources, lead, &calendar);
    let published = shown.iter().find(|(_, is_change)| !is_change).map(|&(day, _)| day);
    match declared(&sources.linked.published, Field::Date).or_else(in_microdata) {
        // What is declared is often in UTC, and what is shown is in the publisher's time.
        Some(day) => Some(published.filter(|shown| shown.is_beside(day)).unwrap_or(day)),
        None => (in_url().or(published))
            .or_else(|| shown.first().map(|&(day, _)| day))
            .or_else(|| declared(&sources.linked.modified, Field::Modified)),
    }
}

/// The dates that a reader sees, the likeliest first, and whether each is said to be that of a change.
fn shown(sources: &Sources<'_>, lead: &Lead, calendar: &Calendar<'_>) -> Vec<(Day, bool)> {
    let page = sources.page;
    let is_change = |before: &str| {
        let before = before.to_lowercase();
        sources.hints.phrases(Phrase::Modified).iter().any(|phrase| before.contains(phrase))
    };
    let hinted = lead.hinted(page, Hint::Date);
    let of_part = |&index: &usize| {
        let part = &page.parts[index];
        let day = of_element(calendar, part.node)?;
        let line = part.blocks.clone().next().map_or("", |block| page.text(block));
        let label = line.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
        Some((day, part.hints.has(Hint::Modified) || is_change(label)))
    };
    let mut days = Vec::new();
    for &block in &lead.blocks {
        let here = hinted.iter().filter(|&&part| page.parts[part].blocks.start == block);
        days.extend(here.filter_map(of_part));
        let (text, mut last) = (page.text(block), 0);
        if text.len() <= LONGEST_LINE {
            let before =
                block.checked_sub(1).map(|block| page.text(block)).filter(|text| text.len() < 20);
            for (start, day) in calendar.days(text) {
                days.push((
                    day,
                    is_change(if start == 0 {
                        before.unwrap_or_default()
                    } else {
                        &text[last..start]
                    }),
                ));
                last = start;
            }
        }
    }
    days.extend(
        hinted
            .iter()
            .filter(|&&part| lead.is_within_reach(page.parts[part].blocks.start))
            .filter_map(of_part),
    );
    // An earlier day is one that the page tells of.
    days.retain(|(day, _)| day.year >= FIRST_YEAR_OF_WEB);
    days
}

fn of_element(calendar: &Calendar<'_>, node: Node<'_>) -> Option<Day> {
    let mut values =
        ["datetime", "content", "title"].into_iter().filter_map(|name| node.attribute(name));
    values.find_map(|value| calendar.declared(value)).or_else(|| {
        let text = node.text_line();
        calendar.days(&text).first().filter(|_| text.len() <= LONGEST_LINE).map(|&(_, day)| day)
    })
}
