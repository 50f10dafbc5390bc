//! Refuses the edits that would break the tree, or turn text into markup once it is written out.

use super::fallback;
use super::raw_text::Change;
use super::refusal::Refusal;
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::input::characters::{continues_name, is_allowed, starts_name};
use crate::output::code::code_in;
use crate::store::names::NamespaceId;
use crate::store::reading::code::{Site, opener};
use crate::store::reading::comment_is_safe;
use crate::store::reading::integration::{ENCODING, Inside};
use crate::store::view::Tag;
use crate::tree::markup::{Holds, raw_text_is_safe};
use crate::tree::{Node, NodeType};

fn require(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<()> {
    if holds { Ok(()) } else { Err(refusal().into()) }
}

fn name_of(element: Node<'_>) -> String {
    element.name().unwrap_or_default().to_owned()
}

fn is_name(syntax: Syntax, name: &str) -> bool {
    if syntax == Syntax::Html {
        let is_barred = |each: char| each.is_control() || " \"'<>/=".contains(each);
        return !name.is_empty() && !name.contains(is_barred);
    }
    name.starts_with(starts_name) && name.chars().all(continues_name)
}

pub(crate) fn element_name(syntax: Syntax, name: &str) -> Result<()> {
    let starts_tag = syntax != Syntax::Html || name.starts_with(|c: char| c.is_ascii_alphabetic());
    require(starts_tag && is_name(syntax, name), || Refusal::ElementName(name.into()))
}

pub(crate) fn attribute_name(syntax: Syntax, name: &str) -> Result<()> {
    require(is_name(syntax, name), || Refusal::AttributeName(name.into()))
}

pub(super) fn characters(syntax: Syntax, text: &str) -> Result<()> {
    let is_unwritable = |&each: &char| each == '\0' || (syntax == Syntax::Xml && !is_allowed(each));
    text.chars().find(is_unwritable).map_or(Ok(()), |each| {
        Err(Refusal::Unwritable { syntax: syntax.name(), character: each.into() }.into())
    })
}

pub(super) fn comment(table: &Table, text: &str) -> Result<()> {
    no_opener(table, text, Site::Comment)?;
    let is_safe = match table.syntax {
        Syntax::Html => comment_is_safe(text),
        _ => !text.contains("--") && !text.ends_with('-'),
    };
    require(is_safe, || Refusal::EndsComment)
}

pub(super) fn code(table: &Table, text: &str) -> Result<()> {
    let is_one_piece = code_in(table, text, Site::Start).next() == Some(0..text.len());
    require(is_one_piece, || Refusal::NotOnePiece)
}

/// For the places where no reference can keep text from being a template's code.
fn no_opener(table: &Table, text: &str, site: Site) -> Result<()> {
    let opens = |at| opener(table, text, at, site).is_some();
    require(table.code.is_empty() || !(0..text.len()).any(opens), || Refusal::BecomesCode)
}

/// A node's text, with a letter in place of each piece of code, in which nothing is markup.
fn without_code(node: Node<'_>) -> String {
    let (text, mut out, mut done) = (node.value().unwrap_or_default(), String::new(), 0);
    for piece in
        node.value().into_iter().flat_map(|_| node.document.store.code_in(node.data().data.text()))
    {
        out.extend([text.get(done..piece.start).unwrap_or_default(), "x"]);
        done = piece.end;
    }
    out + text.get(done..).unwrap_or_default()
}

/// The namespace that an HTML start tag of this name opens, or 0.
pub(super) fn namespace_opened_by(table: &Table, name: &str) -> NamespaceId {
    let row = table.find(name).map(|id| table.row(id));
    let root = row.filter(|row| matches!(row.rule, Rule::Drawing | Rule::Formula));
    root.and_then(|row| row.target.as_ref()).map_or(0, |target| table.namespace_id(target))
}

/// Other syntaxes escape text alike wherever it stands.
fn holds(node: Node<'_>) -> Holds {
    if node.document.dtd().syntax() == Syntax::Html { node.holds() } else { Holds::Markup }
}

pub(super) fn holder(node: Node<'_>) -> Result<()> {
    let can_hold = matches!(node.node_type(), NodeType::Element | NodeType::Document);
    require(can_hold, || Refusal::NotAHolder)
}

pub(super) fn removal(node: Node<'_>) -> Result<()> {
    require(node.node_type() != NodeType::Document, || Refusal::MovesRoot)?;
    let Some(parent) = node.parent() else { return Ok(()) };
    let (before, after, old) = (node.previous_sibling(), node.next_sibling(), node.value());
    let change = || Change { before, old: old.unwrap_or_default(), new: "", after };
    content_after(
        parent,
        || is_harmless(parent, change()),
        parent.children().filter(|it| *it != node),
    )
}

/// Checks a text node or a comment that has its new text.
pub(super) fn changed_text(node: Node<'_>, old: &str) -> Result<()> {
    let Some(parent) = node.parent() else { return Ok(()) };
    let (before, after, new) = (node.previous_sibling(), node.next_sibling(), node.value());
    let change = || Change { before, old, new: new.unwrap_or_default(), after };
    child(parent, node)?;
    content_after(parent, || is_harmless(parent, change()), parent.children())?;
    fallback::arrival(parent, node)
}

/// Checks what `parent` would hold with `arriving` before `next`, which may be `replaced`.
pub(super) fn splice<'a>(
    parent: Node<'a>,
    next: Option<Node<'a>>,
    arriving: impl Iterator<Item = Node<'a>> + Clone,
    replaced: Option<Node<'a>>,
) -> Result<()> {
    let is_simple = || {
        let new: String = arriving.clone().filter_map(Node::value).collect();
        let change = Change {
            before: next.map_or(parent.last_child(), Node::previous_sibling),
            old: replaced.and_then(Node::value).unwrap_or_default(),
            new: &new,
            after: replaced.map_or(next, Node::next_sibling),
        };
        arriving.clone().all(|node| node.parent() != Some(parent)) && is_harmless(parent, change)
    };
    let stays =
        |child: &Node<'a>| Some(*child) != replaced && arriving.clone().all(|it| it != *child);
    let before = parent.children().take_while(|child| Some(*child) != next).filter(stays);
    let after = parent.children().skip_while(|child| Some(*child) != next).filter(stays);
    content_after(parent, is_simple, before.chain(arriving.clone()).chain(after))
}

/// Checks that `parent` can hold the children of `element`.
pub(super) fn unwrapping(parent: Node<'_>, element: Node<'_>) -> Result<()> {
    if holds(parent) == Holds::Markup
        && namespace_inside(parent) == 0
        && namespace_inside(element) == 0
    {
        return Ok(());
    }
    element.children().try_for_each(|each| child(parent, each))
}

/// Checks an element that has its new name.
pub(super) fn renamed(element: Node<'_>) -> Result<()> {
    let is_void = element.row_data().is_some_and(|row| row.all_facts().has(Facts::VOID))
        && element.traits().is_some_and(|own| !own.is_foreign());
    require(!is_void || element.first_child().is_none(), || {
        Refusal::HoldsNothing(name_of(element))
    })?;
    element.children().try_for_each(|each| child(element, each))?;
    content(element, element.children())
}

/// Checks a node that is about to move into `parent`.
pub(super) fn arrival(parent: Node<'_>, node: Node<'_>) -> Result<()> {
    holder(parent)?;
    removal(node)?;
    // An ancestor holds at least as many nodes as it is levels up, so a small one takes no search.
    let is_above = parent.ancestors().zip(node.descendants()).any(|(above, _)| above == node);
    require(node != parent && !is_above, || Refusal::InsideItself)?;
    child(parent, node)?;
    fallback::arrival(parent, node)
}

/// Whether `parent` can hold a node of this sort.
pub(super) fn child(parent: Node<'_>, node: Node<'_>) -> Result<()> {
    let Some(name) = parent.name() else {
        return require(keeps_namespace(parent, node), || Refusal::NamespaceAtTop(name_of(node)));
    };
    require(node.as_doctype().is_none(), || Refusal::DoctypeInElement)?;
    match holds(parent) {
        Holds::Nothing => Err(Refusal::HoldsNothing(name.into()).into()),
        Holds::Text | Holds::RawText => {
            require(node.node_type() == NodeType::Text, || Refusal::HoldsOnlyText(name.into()))?;
            let table = node.document.dtd().table();
            let may_hold_code = !table.code.is_empty() && holds(parent) == Holds::RawText;
            if may_hold_code {
                no_opener(table, &without_code(node), Site::RawText)
            } else {
                Ok(())
            }
        }
        Holds::Markup => require(keeps_namespace(parent, node), || Refusal::NamespaceInside {
            element: name_of(node),
            parent: name.into(),
        }),
    }
}

/// An annotation's attribute decides the namespace that its children are read in.
pub(super) fn attribute_change(element: Node<'_>, name: &str, value: Option<&str>) -> Result<()> {
    let inside = |encoding| element.traits().map(|own| Inside::of(own, || encoding));
    let changes_reading = name.eq_ignore_ascii_case(ENCODING)
        && inside(value) != inside(element.attribute(ENCODING))
        && element.children().any(Node::is_element);
    require(!changes_reading, || Refusal::NamespaceOfChildren)
}

/// HTML writes no namespaces, and text that is raw in one is markup in another.
fn keeps_namespace(parent: Node<'_>, node: Node<'_>) -> bool {
    let names = node.document.store.names();
    let Some(inner) = node.tag().filter(|_| names.table().syntax == Syntax::Html) else {
        return true;
    };
    let facts = node.traits().map_or(Facts::NONE, |own| own.facts);
    names.namespace(inner.token.name) == namespace_read(parent, inner.name(), facts)
}

/// The namespace that an HTML start tag of this name would have where `element` stands.
pub(super) fn namespace_in_place_of(element: Node<'_>, name: &str) -> NamespaceId {
    let opened = || namespace_opened_by(element.document.dtd().table(), name);
    element.parent().map_or_else(opened, |parent| namespace_read(parent, name, Facts::NONE))
}

/// `facts` are those that the name has as a foreign element's.
fn namespace_read(parent: Node<'_>, name: &str, facts: Facts) -> NamespaceId {
    let (names, around) = (parent.document.store.names(), namespace_inside(parent));
    let inside = parent.traits().map(|own| Inside::of(own, || parent.attribute(ENCODING)));
    let rule = names.table().find(name).map_or(Rule::Ordinary, |row| names.traits(row).rule);
    let is_read_as_html =
        around == 0 || inside.is_some_and(|inside| inside.reads_tag_as_html(rule, || facts));
    if is_read_as_html { namespace_opened_by(names.table(), name) } else { around }
}

/// That of an element. The root of a fragment has its context's, which its first element shows.
fn namespace_inside(parent: Node<'_>) -> NamespaceId {
    let names = parent.document.store.names();
    let first = || parent.children().find_map(Node::tag);
    let inherits = |tag: &Tag<'_>| namespace_opened_by(names.table(), tag.name()) == 0;
    let of = |tag: Tag<'_>| names.namespace(tag.token.name);
    let at_top = || first().filter(inherits).map_or(0, of);
    parent.tag().map_or_else(|| *parent.document.editing().top_namespace.get_or_init(at_top), of)
}

/// As [`content`], which reads all of the raw text, unless the change alone shows it to be safe.
fn content_after<'a>(
    parent: Node<'a>,
    is_harmless: impl FnOnce() -> bool,
    children: impl Iterator<Item = Node<'a>>,
) -> Result<()> {
    if holds(parent) == Holds::RawText && !is_harmless() {
        content(parent, children)
    } else {
        Ok(())
    }
}

fn is_harmless(parent: Node<'_>, change: Change<'_, '_>) -> bool {
    parent.rule() != Some(Rule::RestIsText)
        && change.is_inert(parent, |text| fallback::text(parent, text).is_ok())
}

/// Checks all that `parent` would hold. Raw text is written as it is, with nothing between nodes.
pub(super) fn content<'a>(
    parent: Node<'a>,
    children: impl Iterator<Item = Node<'a>>,
) -> Result<()> {
    if holds(parent) != Holds::RawText {
        return Ok(());
    }
    let text: String = children.map(without_code).collect();
    let name = parent.name().unwrap_or_default();
    let has_no_end = parent.rule() == Some(Rule::RestIsText);
    require(text.is_empty() || !has_no_end, || Refusal::Endless(name.into()))?;
    require(raw_text_is_safe(parent, &text), || Refusal::MovesEnd(name.into()))?;
    fallback::text(parent, &text)
}
