//! Who wrote it: as declared, or else as a byline near the headline says.

use super::super::hints::{Field, Hint, Hints, Phrase};
use super::super::page::Page;
use super::calendar::Calendar;
use super::own::MOST_NAMES;
use super::{Lead, Sources, one_line, tidy};

/// In bytes.
const LONGEST_BYLINE: usize = 160;
const MOST_WORDS: usize = 8;
/// How many texts of an author's element are tried.
const MOST_LINES: usize = 3;
/// A byline this many blocks from the headline overrules a declared author, who may only have posted the page.
const BYLINE_REACH: usize = 3;

pub fn find(sources: &Sources<'_>, lead: &Lead) -> Option<String> {
    let hints = sources.hints;
    let own = |property| joined(hints, sources.own.names(property).iter().map(String::as_str));
    let linked = own("author").or_else(|| own("creator"));
    let metas = hints.meta_names(Field::Author).iter();
    let metas = metas.filter_map(|name| joined(hints, sources.declared.named(name)));
    let declared: Vec<String> = linked.into_iter().chain(metas).collect();
    // A site often declares itself the author of all its pages.
    let site = sources.site().unwrap_or_default();
    let person = declared.iter().find(|name| !name.eq_ignore_ascii_case(&site));
    let byline =
        lead.blocks.iter().take(BYLINE_REACH).find_map(|&block| byline(sources.page, hints, block));
    let is_other = |byline: &String| {
        let (byline, declared) = (byline.to_lowercase(), declared.join(" ").to_lowercase());
        byline.contains(' ')
            && !byline.split([' ', ',']).any(|word| word.len() > 2 && declared.contains(word))
    };
    (byline.filter(|byline| person.is_some() && is_other(byline)))
        .or_else(|| person.cloned())
        .or_else(|| shown(sources, lead))
        .or_else(|| declared.into_iter().next())
}

fn joined<'v>(hints: &Hints, values: impl Iterator<Item = &'v str>) -> Option<String> {
    let mut names: Vec<String> = Vec::new();
    for value in values.take(MOST_NAMES).filter_map(tidy) {
        let name = without_credit(hints, &value);
        let is_address = name.contains("//") || name.contains('@') || name.starts_with("www.");
        let is_name = name.len() <= LONGEST_BYLINE && !is_address && has_letters(name);
        if is_name && !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
}

/// A declared name stays whole, but for words such as "Written by" or a label with a colon.
fn without_credit<'t>(hints: &Hints, name: &'t str) -> &'t str {
    let has_label = hints
        .after_phrase(Phrase::By, name)
        .is_some_and(|rest| rest.trim_start().starts_with([':', '：']));
    let has_credit = hints.after_phrase(Phrase::Credit, name).is_some_and(|it| it.starts_with(' '));
    after_by(hints, name).filter(|_| has_label || has_credit).unwrap_or(name)
}

fn shown(sources: &Sources<'_>, lead: &Lead) -> Option<String> {
    let (page, hints) = (sources.page, sources.hints);
    let hinted = lead.hinted(page, Hint::Author);
    let of_part = |&part: &usize| of_element(page, hints, part);
    let is_near = |part: &&usize| lead.blocks.contains(&page.parts[**part].blocks.start);
    (hinted.iter().filter(is_near).find_map(of_part))
        .or_else(|| lead.blocks.iter().find_map(|&block| byline(page, hints, block)))
        .or_else(|| hinted.iter().find_map(of_part))
        .or_else(|| {
            lead.blocks.iter().take(BYLINE_REACH).find_map(|&block| beside_date(page, hints, block))
        })
}

/// The name after a word such as "by", in the same block or the next.
fn byline(page: &Page<'_>, hints: &Hints, block: usize) -> Option<String> {
    let text = page.text_up_to(block, LONGEST_BYLINE)?;
    match after_by(hints, text).or_else(|| within(hints, text))? {
        "" => name(hints, page.text_up_to(block + 1, LONGEST_BYLINE)?),
        rest => name(hints, rest)
            .filter(|name| !name.starts_with(char::is_lowercase) || !name.contains(' ')),
    }
}

/// Two or three words with capitals that stand next to a date, and are no link to a section.
fn beside_date(page: &Page<'_>, hints: &Hints, block: usize) -> Option<String> {
    let calendar = Calendar { hints, is_month_first: Some(true) };
    let line = |block: usize| page.text_up_to(block, LONGEST_BYLINE);
    let mut near = (block.saturating_sub(1)..block + 2).filter_map(line);
    let has_date = near.any(|text| !calendar.days(text).is_empty());
    let is_plain = page.blocks[block].level.is_none() && page.blocks[block].linked == 0.0;
    let name = name(hints, line(block)?).filter(|_| has_date && is_plain)?;
    let is_proper =
        |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    ((2..=3).contains(&name.split(' ').count()) && name.split(' ').all(is_proper)).then_some(name)
}

/// The name in an element that is marked as an author's, or in the innermost such element in it.
fn of_element(page: &Page<'_>, hints: &Hints, outer: usize) -> Option<String> {
    let inside = |part: usize| part + 1..page.parts[part].end;
    let is_marked = |part: &usize| {
        page.parts[*part].hints.has(Hint::Author) && !page.parts[*part].blocks.is_empty()
    };
    let marked = (outer..page.parts[outer].end).filter(is_marked);
    marked.filter(|&part| !inside(part).any(|inner| is_marked(&inner))).find_map(|part| {
        let texts = inside(part).filter_map(|inner| page.parts[inner].node.value());
        let lines = texts.filter(|text| text.trim().len() <= LONGEST_BYLINE).filter_map(one_line);
        lines.take(MOST_LINES).find_map(|line| {
            name(hints, after_by(hints, &line).or_else(|| within(hints, &line)).unwrap_or(&line))
        })
    })
}

/// What follows a word such as "by", or two of them as in "Author: by Ada".
fn after_by<'t>(hints: &Hints, text: &'t str) -> Option<&'t str> {
    let after = |text| {
        let rest = hints.after_phrase(Phrase::By, text)?;
        Some(rest.trim_start_matches([':', '：', ' ', '/', '-']))
    };
    after(text).map(|rest| after(rest).filter(|_| text.contains([':', '：'])).unwrap_or(rest))
}

/// What follows a word such as "by" that comes after a date or a mark, as in "3 May 2024 | by Ada".
fn within<'t>(hints: &Hints, text: &'t str) -> Option<&'t str> {
    let starts = text.match_indices(' ').map(|(at, _)| at);
    let mut starts = starts.filter(|&at| !text[..at].ends_with(char::is_alphabetic));
    starts.find_map(|at| after_by(hints, &text[at + 1..]))
}

/// The name at the start of a text, up to where a date or another item of the byline begins.
fn name(hints: &Hints, text: &str) -> Option<String> {
    let text = text.split(['|', '•', '·', '⋅', '»', '(', '（', '/', '—', '–', '／']).next()?;
    // A label is known by all its words, as "Log in" is, and the end of a name is cut off below.
    let text = text.trim();
    let is_label = hints.after_phrase(Phrase::Chrome, text).is_some();
    if is_label || text.ends_with(['?', '？']) || starts_with_time(text) {
        return None;
    }
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let is_number = |at: usize| {
        words.get(at).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_end = |&at: &usize| {
        (at > 0 && is_number(at))
            || words[at] == "-"
            || (is_number(at + 1) && hints.month(words[at].trim_end_matches('.')).is_some())
            || hints.after_phrase(Phrase::Modified, words[at]).is_some()
    };
    let mut words = &words[..(0..words.len()).find(is_end).unwrap_or(words.len())];
    // As "on" and "am" do, a word in lower case leads to what follows the name.
    while let [rest @ .., last] = words
        && !rest.is_empty()
        && last.starts_with(char::is_lowercase)
        && last.len() <= 3
    {
        words = rest;
    }
    let name = words.join(" ");
    let name = name.trim_matches([',', ':', ';', ' ', '@']);
    let is_phrase = words.len() > 1
        && name.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit())
        && !name.contains(char::is_uppercase);
    (!is_phrase && words.len() <= MOST_WORDS && could_be_name(hints, name)).then(|| name.to_owned())
}

fn starts_with_time(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && matches!(rest.as_bytes(), [b':', b'0'..=b'5', b'0'..=b'9', ..])
}

fn could_be_name(hints: &Hints, text: &str) -> bool {
    let starts_with = |phrase| hints.after_phrase(phrase, text).is_some();
    has_letters(text) && !starts_with(Phrase::Chrome) && !starts_with(Phrase::Published)
}

fn has_letters(text: &str) -> bool {
    text.chars().filter(|character| character.is_alphabetic()).count() >= 2
}
