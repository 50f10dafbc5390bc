//! Turns the evidence into a row for each element that the table lacks.

use super::evidence::{Element, Evidence};
use super::patterns::families;
use super::ready::advice;
use crate::dtd::Syntax;
use crate::dtd::attribute::ValueType;
use crate::dtd::table::Table;
use crate::jobs::infer::draft::{Draft, DraftAttribute, DraftRow, Guess, guess};
use crate::jobs::infer::tally::{Absorb, commonest, count, share};
use crate::jobs::infer::values::Urls;

/// A pattern whose names have more attributes than this between them allows any attribute.
const MOST_SHARED_ATTRIBUTES: usize = 20;

/// How many of a pattern's names its comment shows.
const NAMES_SHOWN: usize = 4;

/// Drafts the extension, or gives `None` if the samples had no tag.
pub(in crate::jobs::infer) fn draft(evidence: &Evidence) -> Option<Draft> {
    let elements = Vec::from_iter(evidence.elements.iter().filter(|(_, it)| it.seen.times > 0));
    let singles: Vec<DraftRow> = elements.iter().map(|(key, it)| row(key, it, evidence)).collect();
    let (mut rows, mut options) = (Vec::new(), Vec::new());
    let mut is_covered = vec![false; singles.len()];
    for places in families(&singles).into_values() {
        places.iter().for_each(|&place| is_covered[place] = true);
        let members = Vec::from_iter(places.iter().map(|&at| (&singles[at], elements[at].1)));
        let has_capital = |name: &&String| name.contains(|it: char| it.is_ascii_uppercase());
        if let Some(name) = members.iter().map(|(row, _)| &row.name).find(has_capital) {
            let option = guess(true.to_string(), format!("for names such as <{name}>"));
            options = Vec::from_iter(option.map(|option| ("preserve_case", option)));
        }
        rows.push(pattern_row(&members, evidence));
    }
    rows.extend(singles.into_iter().zip(is_covered).filter(|(_, it)| !it).map(|(row, _)| row));
    rows.extend(evidence.foreign.iter().filter_map(|(key, seen)| {
        let (namespace, name) = key.split_once(' ')?;
        let name = format!("{namespace} {}", row_name(name));
        Some(DraftRow { name, evidence: seen.in_words("start tag"), ..DraftRow::default() })
    }));
    rows.sort_by_cached_key(|row| row.name.to_ascii_lowercase());
    rows.dedup_by(|one, other| {
        evidence.dtd.table().key(&one.name) == evidence.dtd.table().key(&other.name)
    });

    let mut notes = vec![format!("Inferred from {}.", count(evidence.files, "file"))];
    notes.push(match rows[..] {
        [] => "The table already has a row for every tag.".to_owned(),
        _ => "Read it, correct it, and add it to the table as an extension.".to_owned(),
    });
    let unknown = elements.iter().map(|(key, element)| (key.as_str(), element.seen.times));
    notes.extend(advice(&evidence.code, unknown, !evidence.dtd.table().code.is_empty()));
    evidence.has_tags.then_some(Draft { syntax: Syntax::Html, notes, options, rows })
}

/// Makes a name fit for a row, by putting the wildcard `*` for each character that is not allowed.
fn row_name(name: &str) -> String {
    name.replace(|it: char| it.is_whitespace() || it.is_control() || "<>/".contains(it), "*")
}

fn row(key: &str, element: &Element, evidence: &Evidence) -> DraftRow {
    let Element { ref seen, around_parts, around_blocks, in_head, .. } = *element;
    let mut row = DraftRow {
        name: row_name(commonest(&element.spellings).unwrap_or(key)),
        evidence: summary(element),
        parents: parents(element, evidence),
        ..DraftRow::default()
    };
    row.omits_end = row.parents.is_some();
    list_attributes(&mut row, element, evidence.dtd.table());
    let is_ever_open = element.with_content + element.stray_end_tags > 0 || row.parents.is_some();
    if !is_ever_open && element.unclosed + element.self_closed > 0 {
        row.content = guess("empty".to_owned(), "");
    } else if around_parts > 0 {
        let evidence =
            format!("around rows, options or items in {}", share(around_parts, seen.times));
        row.content = guess("transparent".to_owned(), evidence);
    } else if in_head > 0 {
        let evidence = format!("in the head in {}", share(in_head, seen.times));
        row.content = guess("transparent".to_owned(), evidence);
    } else if around_blocks > 0 && element.beside_text == 0 {
        let blocks = share(around_blocks, seen.times);
        row.htext = guess(false, format!("holds blocks in {blocks}, and is never beside text"));
    }
    row
}

/// Sums up an element's evidence, as in "212 start tags in 31 files, no end tag".
fn summary(element: &Element) -> String {
    let ends = count(element.end_tags, "end tag");
    let slashes = (element.self_closed > 0).then(|| format!(", {} with />", element.self_closed));
    format!("{}, {ends}{}", element.seen.in_words("start tag"), slashes.unwrap_or_default())
}

/// Guesses a parent for an element that is always left open, with content, in that one parent.
fn parents(element: &Element, evidence: &Evidence) -> Option<Guess<Vec<String>>> {
    let (key, &times) = element.parents.first_key_value().filter(|_| element.parents.len() == 1)?;
    let own_row =
        evidence.dtd.element(key).map(|row| row.name()).filter(|name| !name.contains('*'));
    let new_row = evidence.elements.get(key).and_then(|parent| commonest(&parent.spellings));
    // An element that never has an end tag could be empty, like an icon before a label. It is taken
    // to have content if it divides its parent: it comes first, and then comes again.
    let parts_its_parent = new_row.is_some()
        && element.repeated > 0
        && element.leading + element.repeated == times
        && element.self_closed == 0;
    let has_content = element.unclosed_with_content * 2 > element.unclosed
        && (element.with_content > 0 || parts_its_parent);
    let name = own_row.or(new_row).filter(|&name| has_content && row_name(name) == name)?;
    let evidence = format!("always inside it, and left open in {}", share(element.unclosed, times));
    guess(vec![name.to_owned()], evidence)
}

fn list_attributes(row: &mut DraftRow, element: &Element, table: &Table) {
    let all = element.attributes.iter();
    let all = all.map(|(key, it)| (commonest(&it.spellings).unwrap_or(key), &it.values));
    row.urls = Urls::among(all.clone()).to_guess();
    let mut names = Vec::new();
    for (name, _) in all {
        // Listing `id` would make it an ordinary attribute, and `data-*` has no end.
        let is_global = table.global_attributes.iter().any(|global| {
            (global.value_type == ValueType::Id || global.name.contains("-*"))
                && table.matches_attribute(&global.name, name)
        });
        names.extend((!is_global).then(|| name.replace('*', "\\*")));
    }
    names.extend((element.with_odd_attributes > 0).then(|| "*".to_owned()));
    let listed = names.into_iter().map(|name| DraftAttribute { name, ..DraftAttribute::default() });
    row.attributes = Some(listed.collect());
}

fn pattern_row(members: &[(&DraftRow, &Element)], evidence: &Evidence) -> DraftRow {
    let mut all = Element::default();
    members.iter().for_each(|&(_, element)| all.absorb(element.clone()));
    let (first, _) = members[0];
    let prefix = first.name.split_inclusive([':', '-']).next().unwrap_or_default();
    let names = Vec::from_iter(members.iter().take(NAMES_SHOWN).map(|(row, _)| &*row.name));
    let more = if members.len() > NAMES_SHOWN { " and more" } else { "" };
    let (tags, ends) = (count(all.seen.times, "start tag"), count(all.end_tags, "end tag"));
    let mut row = DraftRow {
        name: format!("{prefix}*"),
        evidence: format!(
            "{tags} and {ends} of {} names: {}{more}",
            members.len(),
            names.join(", ")
        ),
        content: first.content.as_ref().and_then(|it| guess(it.value.clone(), "as for each name")),
        htext: first.htext.as_ref().and_then(|it| guess(it.value, "as for each name")),
        ..DraftRow::default()
    };
    list_attributes(&mut row, &all, evidence.dtd.table());
    row.attributes.take_if(|listed| listed.len() > MOST_SHARED_ATTRIBUTES);
    row
}
