//! Turns the evidence into a row for each element.

use indexmap::IndexSet;

use super::evidence::{Element, Evidence};
use super::kinds::{children, htext, own_kind, table_parts, urls};
use super::model::model;
use crate::dtd::Syntax;
use crate::dtd::file::writer::text;
use crate::jobs::infer::draft::{Draft, DraftAttribute, DraftRow, Guess, guess};
use crate::jobs::infer::tally::{ByName, count, share};
use crate::jobs::infer::values::is_declaration;

/// Drafts the table, or gives `None` if the samples had no element.
pub(in crate::jobs::infer) fn draft(evidence: &Evidence) -> Option<Draft> {
    let Evidence { syntax, files, unread, elements: ref all } = *evidence;
    let roots = Vec::from_iter(all.keys().filter(|&name| all[name].as_root > 0).map(|it| &**it));
    let mut options =
        vec![("complete", Guess { value: true.to_string(), evidence: String::new() })];
    if let [root] = roots[..] {
        options.extend(guess(text(root), "in every file").map(|root| ("root", root)));
    }
    let (contents, mut kinds): (ByName<_>, _) =
        (all.iter().map(|(name, it)| (name.clone(), content(it))).collect(), table_parts(all));
    let rows = reading_order(roots, &contents).into_iter().map(|name| {
        let element = &all[name];
        // An SGML root lists no parents, or the parser would supply the first of them around it.
        let has_parents =
            !element.parents.is_empty() && (syntax == Syntax::Xml || element.as_root == 0);
        DraftRow {
            name: name.to_owned(),
            evidence: element.seen.in_words("element"),
            content: Some(contents[name].clone()),
            attributes: Some(attributes(element, syntax)),
            parents: guess(element.parents.keys().cloned().collect(), "").filter(|_| has_parents),
            kind: kinds.remove(name).or_else(|| own_kind(element)),
            htext: htext(element, all),
            urls: urls(element).to_guess(),
            omits_end: false,
        }
    });
    let rows: Vec<DraftRow> = rows.collect();
    let mut notes = vec![
        format!("Inferred from {}.", count(files, "file")),
        "Read it, correct it, and parse with it as the table.".to_owned(),
    ];
    if unread > 0 {
        let references = count(unread, "reference");
        notes[0] += &format!(" Entities that were not read count as text: {references}.");
    }
    (!rows.is_empty()).then_some(Draft { syntax, notes, options, rows })
}

/// Orders the rows from the roots down, each element before those in its model.
fn reading_order<'a>(
    roots: Vec<&'a str>,
    contents: &'a ByName<Guess<String>>,
) -> IndexSet<&'a str> {
    let (mut order, mut stack) = (IndexSet::new(), roots);
    stack.reverse();
    while let Some(name) = stack.pop() {
        if order.insert(name) && contents[name].value.starts_with('(') {
            let words = contents[name].value.split(|mark| "(),|?*+ ".contains(mark));
            stack.extend(words.rev().filter(|&word| contents.contains_key(word)));
        }
    }
    order
}

fn content(element: &Element) -> Guess<String> {
    let children = Vec::from_iter(children(element));
    let text = format!("text in {}", share(element.with_text, element.seen.times));
    let (value, evidence) = match (&children[..], element.with_text) {
        ([], _) if element.with_content == 0 => {
            ("empty".to_owned(), "never any content".to_owned())
        }
        ([], _) => ("(#PCDATA)".to_owned(), text),
        (_, 0) => {
            let pairs = element.pairs.iter();
            let pairs =
                pairs.map(|((one, next), &count)| ((one.as_deref(), next.as_deref()), count));
            (model(&pairs.collect()), String::new())
        }
        _ => (format!("(#PCDATA | {})*", children.join(" | ")), text),
    };
    Guess { value, evidence }
}

fn attributes(element: &Element, syntax: Syntax) -> Vec<DraftAttribute> {
    let times = element.seen.times;
    let all = element.attributes.iter().map(|(name, values)| {
        let is_open = is_declaration(name) || element.supplied.contains_key(name);
        // SGML lets no two of an element's attributes share a keyword.
        let keywords = values.enumeration().filter(|_| syntax == Syntax::Xml && !is_open);
        let others = if keywords.is_some() { ", with no other value" } else { "" };
        DraftAttribute {
            name: name.clone(),
            is_required: values.seen.times == times && times > 1 && !is_open,
            values: keywords.unwrap_or_default(),
            evidence: format!("in {}{others}", share(values.seen.times, times)),
        }
    });
    all.collect()
}
