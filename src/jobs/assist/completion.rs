//! What the table allows at the cursor.

use std::ops::Range;

use super::cursor::{self, InTag, Opening};
use super::draft::Draft;
use super::tags::{end_name, range_of, start_tag, start_tag_at};
use crate::base::error::{Error, Result};
use crate::check::conformance::offers::{AttributeOffer, AttributeOffers, Need};
use crate::check::offers::elements_at;
use crate::check::written::WrittenTag;
use crate::dtd::Syntax;
use crate::dtd::element::RowData;
use crate::dtd::rule::{Facts, Rule};
use crate::tree::markup::Holds;
use crate::tree::{Document, Node, NodeId, NodeType};

/// Every parser puts a comment in the element that is open, and lets it change nothing.
const PROBE: &str = "<!---->";

/// What may end a start tag that is cut off at the cursor.
const CLOSERS: [&str; 3] = [">", "\">", "'>"];

/// The offers for one place, the likeliest first.
#[derive(Debug, Default)]
pub struct Completion {
    /// The text that each of them replaces.
    pub range: Range<usize>,
    /// They are not narrowed to what is typed, which an editor does in its own way.
    pub offers: Vec<Offer>,
}

/// One thing that may be written.
#[derive(Debug)]
pub struct Offer {
    /// What it is.
    pub kind: OfferKind,
    /// The name or the value.
    pub label: String,
    /// What to write, as markup.
    pub text: String,
    /// A few words about it.
    pub detail: Option<String>,
}

/// What an [`Offer`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum OfferKind {
    Element,
    EndTag,
    /// It `wants_value` if it is no boolean, and has no value yet.
    Attribute {
        wants_value: bool,
    },
    Value,
}

impl Draft {
    /// The elements, the end tag, the attributes or the values that may be written at an offset. It
    /// is `None` if the offset is in no tag.
    ///
    /// # Errors
    ///
    /// If the table's rules have a mistake.
    pub fn complete(&self, at: usize) -> Result<Option<Completion>, Error> {
        let (text, at) = (self.text(), self.text().floor_char_boundary(at));
        if cursor::is_in_code(&self.document, at) {
            return Ok(None);
        } else if let Some(Opening { start, is_end_tag, name }) = Opening::at(text, at) {
            let offers = self.tags(start..name.end, if is_end_tag { "</" } else { "<" });
            return Ok(Some(Completion { range: name, offers: offers.unwrap_or_default() }));
        } else if let Some((element, tag)) = start_tag_at(&self.document, at) {
            return in_tag(element, &tag, text, at).map(Some);
        }
        // A tag that is not finished may have left no element.
        let mark = text[..at].rfind(['<', '>']).filter(|&it| text[it..].starts_with('<'));
        if mark.is_some_and(|it| text[it + 1..].starts_with(char::is_alphabetic)) {
            for finished in
                CLOSERS.iter().filter_map(|it| self.variant(&[&text[..at], it].concat()))
            {
                if let Some((element, tag)) = start_tag_at(&finished, at) {
                    return in_tag(element, &tag, text, at).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The tags that may be started at an offset between two words or tags, each with its `<`.
    pub fn complete_content(&self, at: usize) -> Completion {
        let (text, at) = (self.text(), self.text().floor_char_boundary(at));
        let is_between =
            text[..at].chars().next_back().is_none_or(|it| it == '>' || it.is_whitespace());
        let is_free = is_between && !cursor::is_in_code(&self.document, at);
        let offers = is_free.then(|| self.tags(at..at, "")).flatten();
        Completion { range: at..at, offers: offers.unwrap_or_default() }
    }

    /// The tags that may take the place of `range`, of which `typed` is already written.
    fn tags(&self, range: Range<usize>, typed: &str) -> Option<Vec<Offer>> {
        let (before, after) = (&self.text()[..range.start], &self.text()[range.end..]);
        let mut document = self.variant(&[before, PROBE, after].concat())?;
        let made = if typed == "</" { Vec::new() } else { candidates(&mut document) };
        let holds_probe = |node: &Node<'_>| match (node.node_type(), range_of(*node)) {
            (NodeType::Comment, Some(own)) => own.start == range.start,
            (NodeType::Text, Some(own)) => {
                own.contains(&range.start)
                    && node.parent().is_some_and(|it| {
                        it.holds() != Holds::Markup && document.dtd().syntax() == Syntax::Html
                    })
            }
            _ => false,
        };
        let probe = document.root().descendants().find(holds_probe)?;
        let offer = |kind, label: String, markup: String, detail| {
            Some(Offer { kind, label, text: markup.strip_prefix(typed)?.into(), detail })
        };
        let mut offers = Vec::new();
        if probe.node_type() == NodeType::Comment {
            let rows = &document.dtd().table().rows;
            let made = Vec::from_iter(
                made.iter().filter_map(|&(row, id)| Some((&rows[row], document.get(id)?))),
            );
            let mut found = elements_at(probe, &made, |element| end_name(element).is_some());
            found.sort_by_key(|&(row, left_out)| (left_out, row.split_name().1));
            offers.extend(found.into_iter().filter_map(|(row, _)| {
                let name = row.split_name().1;
                offer(
                    OfferKind::Element,
                    name.into(),
                    format!("<{name}"),
                    Some(row.content.to_string()),
                )
            }));
        } else if typed != "</" {
            // In a script, `<` is more often a sign than the start of the end tag.
            return None;
        }
        let close = if after.starts_with('>') && !typed.is_empty() { "" } else { ">" };
        offers.extend(open_names(probe).filter_map(|name| {
            let label = if typed == "</" { name.into() } else { format!("/{name}") };
            offer(OfferKind::EndTag, label, format!("</{name}{close}"), None)
        }));
        Some(offers)
    }
}

/// Makes an element, with no parent, for each row that a writer may want.
fn candidates(document: &mut Document) -> Vec<(usize, NodeId)> {
    let is_offered = |row: &RowData| {
        !row.is_pattern()
            && !row.is_placeholder
            && row.rule != Rule::Alias
            && !row.facts.has(Facts::OBSOLETE)
    };
    let dtd = document.dtd().clone();
    let rows = dtd.table().rows.iter().enumerate().filter(|(_, row)| is_offered(row));
    rows.filter_map(|(place, row)| Some((place, document.create_element(&row.name).ok()?)))
        .collect()
}

/// As they are written, the names of the elements whose end tag may come next: the innermost, and
/// each one around an element that needs no end tag.
fn open_names(probe: Node<'_>) -> impl Iterator<Item = &str> {
    let mut is_reached = true;
    let reached = probe.ancestors().take_while(move |element| {
        let ends_unwritten =
            element.is_implied() || element.row_data().is_some_and(|row| row.omit_end);
        std::mem::replace(&mut is_reached, ends_unwritten && end_name(*element).is_none())
    });
    reached.filter_map(move |element| probe.document.original_text().get(start_tag(element)?.name))
}

/// `text` is the draft's. Up to the cursor, it is also that of the element's document.
fn in_tag(element: Node<'_>, tag: &WrittenTag, text: &str, at: usize) -> Result<Completion> {
    let (known, table) = (AttributeOffers::of(element)?, element.document.dtd().table());
    let own_text = element.document.original_text();
    Ok(match InTag::at(tag, own_text, at) {
        None => Completion::default(),
        Some(InTag::Name { range, has_value }) => {
            // A tag that is not finished runs on into the next one, whose attributes are not its own.
            let own = tag
                .attributes
                .iter()
                .take_while(|it| it.name.end <= at || !own_text[it.name.clone()].contains('<'));
            let others = own.filter(|it| range.is_empty() || it.name.start != range.start);
            let given = Vec::from_iter(others.map(|it| table.key(&own_text[it.word(own_text)])));
            let mut all = known.all();
            all.retain(|it| !given.contains(&table.key(&it.name)));
            all.sort_by_key(|it| it.need);
            Completion {
                range,
                offers: all.into_iter().map(|it| name_offer(it, has_value, table.syntax)).collect(),
            }
        }
        Some(InTag::Value { name, typed, quote }) => {
            let name = &own_text[name];
            let Some(attribute) = known.get(name) else { return Ok(Completion::default()) };
            let values = attribute.values.iter().map(String::as_str).chain(known.targets(name));
            let offers = values.map(|value| value_offer(value, quote)).collect();
            Completion { range: cursor::item(text, typed, attribute.is_list), offers }
        }
    })
}

fn name_offer(attribute: AttributeOffer, has_value: bool, syntax: Syntax) -> Offer {
    let stands_alone = attribute.is_boolean && syntax == Syntax::Html;
    let wants_value = !has_value && !stands_alone;
    let detail = match attribute.need {
        Need::Required => Some("required".into()),
        Need::Forbidden => Some("not allowed as the tag stands".into()),
        Need::Own | Need::Global => attribute.expects.filter(|_| !attribute.is_boolean),
    };
    let kind = OfferKind::Attribute { wants_value };
    Offer { kind, text: attribute.name.clone(), label: attribute.name, detail }
}

/// A value that has no quotes yet is given them.
fn value_offer(value: &str, quote: Option<char>) -> Offer {
    let text = value.replace('&', "&amp;").replace('<', "&lt;");
    let text = match quote {
        Some('\'') => text.replace('\'', "&#39;"),
        Some(_) => text.replace('"', "&quot;"),
        None => format!("\"{}\"", text.replace('"', "&quot;")),
    };
    Offer { kind: OfferKind::Value, label: value.into(), text, detail: None }
}
