//! Refuses the edits that would break the tree, or turn text into markup once it is written out.

use super::raw_text::Change;
use super::refusal;
use crate::base::error::Result;
use crate::base::search::{ends_name, skip};
use crate::dtd::Syntax;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::input::characters::{continues_name, is_allowed, starts_name};
use crate::store::names::NamespaceId;
use crate::store::reading::code::{Site, opener};
use crate::store::reading::comment_is_safe;
use crate::store::reading::integration::{ENCODING, Inside};
use crate::store::view::Tag;
use crate::tree::markup::{Holds, raw_text_is_safe};
use crate::tree::template::code_in;
use crate::tree::{Node, NodeType};

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(refusal(message())) }
}

fn is_name(syntax: Syntax, name: &str) -> bool {
    if syntax == Syntax::Html {
        let is_barred = |each: char| each.is_control() || " \"'<>/=".contains(each);
        return !name.is_empty() && !name.contains(is_barred);
    }
    name.starts_with(starts_name) && name.chars().all(continues_name)
}

pub(super) fn element_name(syntax: Syntax, name: &str) -> Result<()> {
    let starts_tag = syntax != Syntax::Html || name.starts_with(|c: char| c.is_ascii_alphabetic());
    require(starts_tag && is_name(syntax, name), || format!("{name:?} cannot name an element"))
}

pub(super) fn attribute_name(syntax: Syntax, name: &str) -> Result<()> {
    require(is_name(syntax, name), || format!("{name:?} cannot name an attribute"))
}

pub(super) fn characters(syntax: Syntax, text: &str) -> Result<()> {
    let is_unwritable = |&each: &char| each == '\0' || (syntax == Syntax::Xml && !is_allowed(each));
    text.chars().find(is_unwritable).map_or(Ok(()), |each| {
        Err(refusal(format!("{} has no way to write U+{:04X}", syntax.name(), u32::from(each))))
    })
}

pub(super) fn comment(table: &Table, text: &str) -> Result<()> {
    no_opener(table, text, Site::Comment)?;
    let is_safe = match table.syntax {
        Syntax::Html => comment_is_safe(text),
        _ => !text.contains("--") && !text.ends_with('-'),
    };
    require(is_safe, || "the text would end its comment".into())
}

pub(super) fn code(table: &Table, text: &str) -> Result<()> {
    let is_one_piece = code_in(table, text, Site::Start).next() == Some(0..text.len());
    require(is_one_piece, || "the text is not one piece of code".into())
}

/// For the places where no reference can keep text from being a template's code.
fn no_opener(table: &Table, text: &str, site: Site) -> Result<()> {
    let opens = |at| opener(table, text, at, site).is_some();
    require(table.code.is_empty() || !(0..text.len()).any(opens), || {
        "the text would be read as code, and nothing can be escaped there".into()
    })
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
    require(can_hold, || "only an element or the root can hold nodes".into())
}

pub(super) fn removal(node: Node<'_>) -> Result<()> {
    require(node.node_type() != NodeType::Document, || "the root cannot leave its place".into())?;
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
    fallback(parent, node)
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
        format!("`{}` is empty, and can hold nothing", element.name().unwrap_or_default())
    })?;
    element.children().try_for_each(|each| child(element, each))?;
    content(element, element.children())?;
    if element.is_script_fallback() && !is_known_in_namesake(element, element) {
        element.children().try_for_each(|each| fallback(element, each))?;
    }
    Ok(())
}

/// Checks a node that is about to move into `parent`.
pub(super) fn arrival(parent: Node<'_>, node: Node<'_>) -> Result<()> {
    holder(parent)?;
    removal(node)?;
    // An ancestor holds at least as many nodes as it is levels up, so a small one takes no search.
    let is_above = parent.ancestors().zip(node.descendants()).any(|(above, _)| above == node);
    require(node != parent && !is_above, || "a node cannot be put inside itself".into())?;
    child(parent, node)?;
    fallback(parent, node)
}

/// As [`arrival`], for a `parent` that is in a new sibling of `element`. It cannot be inside the
/// element, so nested elements are wrapped with no search of what each holds.
#[cfg(feature = "edit")]
pub(super) fn wrapping(parent: Node<'_>, element: Node<'_>) -> Result<()> {
    child(parent, element)?;
    let up = std::iter::once(parent).chain(parent.ancestors());
    let mut wrappers = up.take_while(|above| Some(*above) != element.parent());
    match wrappers.find(|wrapper| wrapper.is_script_fallback()) {
        Some(new) if !is_known_in_namesake(element, new) => fallback(parent, element),
        _ => Ok(()),
    }
}

/// Whether `parent` can hold a node of this sort.
pub(super) fn child(parent: Node<'_>, node: Node<'_>) -> Result<()> {
    let Some(name) = parent.name() else {
        return require(keeps_namespace(parent, node), || {
            format!(
                "`{}` would be read in another namespace at the top",
                node.name().unwrap_or_default()
            )
        });
    };
    require(node.as_doctype().is_none(), || "only the root can hold a DOCTYPE".into())?;
    match holds(parent) {
        Holds::Nothing => Err(refusal(format!("`{name}` is empty, and can hold nothing"))),
        Holds::Text | Holds::RawText => {
            require(node.node_type() == NodeType::Text, || format!("`{name}` can hold only text"))?;
            let table = node.document.dtd().table();
            let may_hold_code = !table.code.is_empty() && holds(parent) == Holds::RawText;
            if may_hold_code {
                no_opener(table, &without_code(node), Site::RawText)
            } else {
                Ok(())
            }
        }
        Holds::Markup => require(keeps_namespace(parent, node), || {
            let own = node.name().unwrap_or_default();
            format!("`{own}` would be read in another namespace inside `{name}`")
        }),
    }
}

/// An annotation's attribute decides the namespace that its children are read in.
pub(super) fn attribute_change(element: Node<'_>, name: &str, value: Option<&str>) -> Result<()> {
    let inside = |encoding| element.traits().map(|own| Inside::of(own, || encoding));
    let changes_reading = name.eq_ignore_ascii_case(ENCODING)
        && inside(value) != inside(element.attribute(ENCODING))
        && element.children().any(Node::is_element);
    require(!changes_reading, || "the element's children would be read in another namespace".into())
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
    parent.tag().map_or_else(|| *parent.document.top_namespace.get_or_init(at_top), of)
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
        && change.is_inert(parent, |text| fallback_text(parent, text).is_ok())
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
    require(text.is_empty() || !has_no_end, || {
        format!("`{name}` has no end, so its text would not either")
    })?;
    require(raw_text_is_safe(parent, &text), || {
        format!("the text would change where `{name}` ends, and raw text has no escapes")
    })?;
    fallback_text(parent, &text)
}

/// A browser with scripts reads all of a `noscript` as raw text, so its end tag counts even in a
/// comment or a style sheet there.
fn fallback(parent: Node<'_>, node: Node<'_>) -> Result<()> {
    // Search up or down, whichever is shorter.
    let steps = parent.ancestors().zip(node.descendants()).count();
    if parent.ancestors().nth(steps).is_none() && fallback_around(parent).is_none() {
        return Ok(());
    }
    let is_unescaped =
        |node: &Node<'_>| node.node_type() == NodeType::Comment || holds(*node) == Holds::RawText;
    let mut nodes = std::iter::once(node).chain(node.descendants()).filter(is_unescaped);
    nodes.try_for_each(|node| {
        fallback_text(parent, &node.value().map_or_else(|| node.text(), String::from))
    })
}

fn fallback_text(parent: Node<'_>, text: &str) -> Result<()> {
    let dtd = parent.document.dtd();
    let ends_fallback = |tag: &str| {
        let name = &tag[..skip(tag.as_bytes(), 0, |byte| !ends_name(byte))];
        dtd.element(name).is_some_and(|row| row.0.rule == Rule::ScriptFallback)
    };
    // The text is asked first, since the way up can be long.
    let may_end =
        text.match_indices("</").any(|(at, mark)| ends_fallback(&text[at + mark.len()..]));
    let around = if may_end { fallback_around(parent) } else { None };
    around.map_or(Ok(()), |around| {
        require(raw_text_is_safe(around, text), || {
            format!("the text would end the `{}` around it", around.name().unwrap_or_default())
        })
    })
}

fn fallback_around(node: Node<'_>) -> Option<Node<'_>> {
    std::iter::once(node).chain(node.ancestors()).find(|node| node.is_script_fallback())
}

/// What is in a fallback already takes no harm from a `new` one of the same name. The search gives
/// up where it would cost more than a check of all that the element holds.
fn is_known_in_namesake(element: Node<'_>, new: Node<'_>) -> bool {
    let is_namesake = |above: Node<'_>| above.is_script_fallback() && above.name() == new.name();
    element.ancestors().zip(element.descendants()).any(|(above, _)| is_namesake(above))
}
