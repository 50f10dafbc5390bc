//! Compares the edited tree with a parse of what is about to be written.

use std::borrow::Cow;

use super::encode;
use super::fault::{Fault, at_node};
use super::given::Given;
use super::original::Original;
use crate::base::error::{Error, Result};
use crate::declarations::literal::collapse;
use crate::dtd::Syntax;
use crate::dtd::attribute::ValueType;
use crate::dtd::rule::Rule;
use crate::store::names::NameId;
use crate::store::token::RawAttribute;
use crate::store::view::Attribute;
use crate::tree::arena::{Id, Label, NONE, NodeData, ROOT};
use crate::tree::{Document, Edge, Node, NodeType};

/// Fails unless the document that was read `again` is the edited one. `lacked` is a character
/// that was written as a reference.
pub(super) fn trees(
    original: &Original<'_>,
    given: &Given,
    again: &Document,
    ignores_blanks: bool,
    lacked: Option<char>,
) -> Result<()> {
    // A parser that recovers from XML's errors reports them all the same.
    let (old_faults, is_xml) =
        (original.document.diagnostics(), original.table().syntax == Syntax::Xml);
    if is_xml && let Some(fault) = again.diagnostics().get(old_faults.len()) {
        return Err(Fault::Worsens(fault.message().to_owned()).into());
    }
    let (mut edited, again) = (Steps::of(original, given), Original::of(again)?);
    let mut read = Steps::of(&again, given);
    let has_one_table = std::ptr::eq(original.table(), again.table());
    let shared_names = if has_one_table { original.table().rows.len() as NameId } else { 0 };
    loop {
        pass_equals(&mut edited, &mut read, shared_names);
        let Some(expected) = edited.next() else { return Ok(()) };
        let is_same_step = match (expected, read.next()) {
            (Edge::Enter(one), Some(Edge::Enter(other))) => is_same(original, given, one, other),
            (Edge::Leave(_), Some(Edge::Leave(_))) => true,
            _ => false,
        };
        let is_same_text = (edited.text.is_empty() && read.text.is_empty())
            || edited.text == read.text
            || ((ignores_blanks || edited.is_loose || read.is_loose)
                && without_blanks(&edited.text).eq(without_blanks(&read.text)));
        if !(is_same_step && is_same_text) {
            return Err(difference(original, expected, lacked));
        }
    }
}

/// Takes the steps on which both trees agree byte for byte, as they do on nearly all. The ids below
/// `shared_names` stand for the same names in both documents.
fn pass_equals(edited: &mut Steps<'_>, read: &mut Steps<'_>, shared_names: NameId) {
    let (Document { arena, store, .. }, other) = (edited.document, read.document);
    let (mut place, mut other_place) = (edited.place, read.place);
    while let Some((data, other_data)) = arena.get(place.id).zip(other.arena.get(other_place.id))
        && data.label == other_data.label
        && place.is_end == other_place.is_end
    {
        if data.label == Label::TEXT {
            if store.bytes(data.data.text()) != other.store.bytes(other_data.data.text()) {
                return;
            }
            (place, other_place) = (Place::past(data), Place::past(other_data));
            continue;
        }
        let Some(name) = data.label.name().filter(|&name| name < shared_names) else { return };
        let is_same_attribute = |(one, again): (&RawAttribute, &RawAttribute)| {
            store.bytes(one.name) == other.store.bytes(again.name)
                && store.bytes(one.value) == other.store.bytes(again.value)
        };
        let is_same_tag = || {
            let own = store.attributes(data.data.attributes());
            let others = other.store.attributes(other_data.data.attributes());
            own.len() == others.len() && own.iter().zip(others).all(is_same_attribute)
        };
        if is_ever_implied(store.names().traits(name).rule) || !(place.is_end || is_same_tag()) {
            return;
        }
        (place, other_place) = (place.after(data), other_place.after(other_data));
        // Text is taken only with the tag after it, since one tree may have it in more pieces.
        (edited.place, read.place) = (place, other_place);
    }
}

fn without_blanks(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace())
}

fn difference(original: &Original<'_>, step: Edge<'_>, lacked: Option<char>) -> Error {
    let (Edge::Enter(node) | Edge::Leave(node)) = step;
    let place = match (step, node.name()) {
        (Edge::Enter(_), Some(name)) => format!(" at the start of `{name}`"),
        (Edge::Leave(_), Some(name)) => format!(" at the end of `{name}`"),
        (_, None) => String::new(),
    };
    let hint = lacked.map(|character| {
        let encoding = encode::charset(original).name();
        format!("; {encoding} lacks `{character}`, and only text and values can hold a reference")
    });
    at_node(node, Fault::OtherTree(place + &hint.unwrap_or_default()))
}

/// The start or the end of a node. Past the end of a tree, the id is that of no node.
#[derive(Clone, Copy)]
struct Place {
    id: Id,
    is_end: bool,
}

impl Place {
    /// The place that follows this one, whose node has this data.
    #[inline(always)]
    fn after(self, data: &NodeData) -> Place {
        match data.first_child {
            _ if self.is_end => Place::past(data),
            NONE => Place { is_end: true, ..self },
            id => Place { id, is_end: false },
        }
    }

    /// The place that follows a node's end.
    #[inline(always)]
    fn past(data: &NodeData) -> Place {
        let is_end = data.next == NONE;
        Place { id: if is_end { data.parent } else { data.next }, is_end }
    }
}

/// A tree's steps but for those of text, each with the text before it.
struct Steps<'a> {
    document: &'a Document,
    /// Where the next step starts.
    place: Place,
    late: usize,
    text: Cow<'a, str>,
    overlooks_implied: bool,
    /// Whether the blanks in `text` may move. Those do that follow the end tag of the body,
    /// since what is appended to the body is written before that tag.
    is_loose: bool,
}

impl<'a> Steps<'a> {
    fn of(original: &Original<'a>, given: &Given) -> Steps<'a> {
        Steps {
            document: original.document,
            place: Place { id: ROOT, is_end: false },
            late: original.late(),
            text: Cow::default(),
            overlooks_implied: given.overlooks_implied && original.is_html(),
            is_loose: false,
        }
    }

    fn next(&mut self) -> Option<Edge<'a>> {
        (self.text, self.is_loose) = (Cow::Borrowed(""), false);
        loop {
            let (node, is_end) = (self.document.node(self.place.id)?, self.place.is_end);
            self.place = self.place.after(node.data());
            if node.node_type() == NodeType::Text {
                let extent = node.data().extent;
                self.text += node.value().unwrap_or_default();
                self.is_loose |= !extent.is_none() && extent.end as usize > self.late;
                self.place = Place::past(node.data());
            } else if self.overlooks_implied && may_be_implied(node) {
                self.is_loose = true;
            } else {
                return Some(if is_end { Edge::Leave(node) } else { Edge::Enter(node) });
            }
        }
    }
}

#[inline]
fn is_ever_implied(rule: Rule) -> bool {
    matches!(rule, Rule::Section | Rule::ColumnGroup | Rule::Root | Rule::Head | Rule::Body)
}

fn may_be_implied(node: Node<'_>) -> bool {
    node.rule().filter(|&rule| is_ever_implied(rule)).is_some_and(|rule| match rule {
        Rule::Section | Rule::ColumnGroup => node.attributes().len() == 0,
        _ => node.is_implied(),
    })
}

fn is_same(original: &Original<'_>, given: &Given, edited: Node<'_>, read: Node<'_>) -> bool {
    let instruction =
        |node: Node<'_>| node.as_instruction().map(|it| [it.target(), it.data()].map(String::from));
    // In XML a new element has no namespace until it is written.
    let is_same_element = || {
        (!original.is_html() || edited.namespace() == read.namespace())
            && has_same_attributes(original, given, edited, read)
    };
    edited.node_type() == read.node_type()
        && (edited.name(), edited.value()) == (read.name(), read.value())
        && instruction(edited) == instruction(read)
        && (!edited.is_element() || is_same_element())
}

fn has_same_attributes(
    original: &Original<'_>,
    given: &Given,
    edited: Node<'_>,
    read: Node<'_>,
) -> bool {
    let [mut one, mut other] = [edited, read].map(Node::attributes);
    let is_same = |one: Attribute<'_>, other: Attribute<'_>| {
        (one.name(), one.value()) == (other.name(), other.value())
    };
    if one.len() == other.len()
        && std::iter::zip(&mut one, &mut other).all(|(one, other)| is_same(one, other))
    {
        return true;
    }
    let given = given.tags.get(&edited.id).map_or(&[][..], |tag| &tag.unverified);
    let old_row = original.name(edited.id).and_then(|name| edited.document.store.names().row(name));
    let rows = [old_row, edited.row_data()].into_iter().flatten().filter(|_| !original.is_html());
    let declared = rows.flat_map(|row| row.declared_attributes());
    // A DTD supplies defaults, and normalises the values of the types that it declares.
    let normal = |attribute: Attribute<'_>| {
        let (name, mut value) =
            (original.table().key(attribute.name()).into_owned(), attribute.value().to_owned());
        for definition in declared.clone().filter(|it| original.table().key(&it.name) == name) {
            let fold = |value: &str| match original.table().syntax {
                _ if definition.value_type == ValueType::Cdata => value.to_owned(),
                Syntax::Sgml => collapse(value).to_ascii_uppercase(),
                _ => collapse(value).into_owned(),
            };
            value = fold(&value);
            if definition.default.as_deref().is_some_and(|default| fold(default) == value) {
                return None;
            }
        }
        let is_given = given.iter().any(|given| given.eq_ignore_ascii_case(&name));
        (!is_given).then_some((name, value))
    };
    let [mut one, mut other] =
        [edited, read].map(|node| Vec::from_iter(node.attributes().filter_map(normal)));
    one.sort_unstable();
    other.sort_unstable();
    one == other
}
