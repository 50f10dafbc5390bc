//! Who wrote it: as declared, or else as a byline near the headline says.

use super::super::hints::{Field, Hint, Hints, Phrase};
use super::super::page::Page;
use super::calendar::Calendar;
use super::{Lead, Sources, tidy};

/// In bytes.
const LONGEST_BYLINE: usize = 160;
const MOST_WORDS: usize = 8;
/// A byline this many blocks from the headline overrules a declared author, who may only have posted the page.
const BYLINE_REACH: usize = 3;
/// The most names that are joined.
const MOST_NAMES: usize = 64;

pub fn find(sources: &Sources<'_>, lead: &Lead) -> Option<String> {
    let hints = sources.hints;
    let linked = joined(hints, sources.linked.authors.iter().map(String::as_str));
    let metas = hints.meta_names(Field::Author).iter().filter_map(|name| {
        joined(
            hints,
            sources.declared.named(name).take(if name == "citation_author" {
                MOST_NAMES
            } else {
                1
            }),
        )
    });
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
        let name = after_by(hints, &value).unwrap_or(&value);
        let is_name = name.contains(char::is_alphabetic)
            && !name.contains("//")
            && !name.contains('@')
            && name.len() <= LONGEST_BYLINE;
        if is_name && !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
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
    let text = Some(page.text(block)).filter(|text| text.len() <= LONGEST_BYLINE)?;
    match after_by(hints, text).or_else(|| within(hints, text))? {
        "" if block + 1 < page.blocks.len() => name(hints, page.text(block + 1)),
        rest => name(hints, rest)
            .filter(|name| !name.starts_with(char::is_lowercase) || !name.contains(' ')),
    }
}

/// Two or three words with capitals that stand next to a date, and are no link to a section.
fn beside_date(page: &Page<'_>, hints: &Hints, block: usize) -> Option<String> {
    let calendar = Calendar { hints, is_month_first: Some(true) };
    let is_short =
        |block: &usize| *block < page.blocks.len() && page.text(*block).len() <= LONGEST_BYLINE;
    let has_date = (block.saturating_sub(1)..block + 2)
        .filter(is_short)
        .any(|near| !calendar.days(page.text(near)).is_empty());
    let is_plain = page.heading_level(block).is_none() && page.blocks[block].linked == 0;
    let name =
        name(hints, page.text(block)).filter(|_| has_date && is_plain && is_short(&block))?;
    let is_proper =
        |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    ((2..=3).contains(&name.split(' ').count()) && name.split(' ').all(is_proper)).then_some(name)
}

/// The name in an element that is marked as an author's: that in the innermost such element, or its first text.
fn of_element(page: &Page<'_>, hints: &Hints, index: usize) -> Option<String> {
    let inside = &page.parts[index..page.parts[index].end];
    let is_leaf = |at: &usize| {
        let part = &inside[*at];
        part.hints.has(Hint::Author)
            && !part.blocks.is_empty()
            && !page.parts[index + at + 1..part.end]
                .iter()
                .any(|part| part.hints.has(Hint::Author) && !part.blocks.is_empty())
    };
    (0..inside.len()).filter(is_leaf).find_map(|at| {
        let texts =
            page.parts[index + at..inside[at].end].iter().filter_map(|part| part.node.value());
        texts
            .filter(|text| text.trim().len() <= LONGEST_BYLINE)
            .filter_map(super::one_line)
            .take(3)
            .find_map(|text| {
                name(
                    hints,
                    after_by(hints, &text).or_else(|| within(hints, &text)).unwrap_or(&text),
                )
            })
    })
}

fn after_by<'t>(hints: &Hints, text: &'t str) -> Option<&'t str> {
    let rest = hints.after_phrase(Phrase::By, text)?;
    Some(rest.trim_start_matches([':', '：', ' ', '/', '-']))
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
    let is_month = |word: &str| {
        Phrase::KEYS[Phrase::January as usize..].iter().any(|&(_, month)| {
            hints.phrases(month).iter().any(|name| {
                word.len() > 2 && name.starts_with(&word.trim_end_matches('.').to_lowercase())
            })
        })
    };
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let is_number = |at: usize| {
        words.get(at).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_end = |&at: &usize| {
        (at > 0 && is_number(at))
            || words[at] == "-"
            || (is_number(at + 1) && is_month(words[at]))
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
    let is_name = !is_phrase
        && name.chars().filter(|c| c.is_alphabetic()).count() >= 2
        && words.len() <= MOST_WORDS
        && hints.after_phrase(Phrase::Chrome, name).is_none();
    is_name.then(|| name.to_owned())
}
