//! What highlighters set beside code and inside it: line numbers, labels and buttons.

use super::conventions::{
    CODE_CONTROL_PARTS, CODE_PARTS, LANGUAGES, LINE_NUMBER_ATTRIBUTES, LINE_NUMBER_CLASSES,
    LINE_NUMBER_PARTS, class, classes,
};
use super::look::Look;
use super::style::Is;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::markup::Holds;
use crate::tree::{Node, NodeType};

/// How many nodes are searched for code, a button or the next number.
const NEARBY_NODES: usize = 16;

/// The cell of code beside this one, if this one holds only its line numbers.
pub(super) fn code_beside(gutter: Node<'_>) -> Option<Node<'_>> {
    if gutter.previous_siblings().any(Node::is_content) {
        return None;
    }
    let mut cells = gutter.next_siblings().filter(|node| node.is_content());
    let (code, None) = (cells.next()?, cells.next()) else { return None };
    let (first, count) = numbers(gutter)?;
    let is_named = LINE_NUMBER_ATTRIBUTES.values(gutter).next().is_some()
        || (count > 0 && nearby(gutter).any(names_line_numbers));
    let is_block = holds(code, Kind::Preformatted);
    if is_named {
        let is_code = is_block || holds(code, Kind::Code) || CODE_PARTS.is_in(class(code));
        return is_code.then_some(code);
    }
    // Numbers that no class names may be years or steps, unless they count the lines from 1.
    let is_column = count > 1 || holds(gutter, Kind::Preformatted);
    (is_block && is_column && first == 1 && count_lines(code) == Some(count)).then_some(code)
}

/// Whether an element inside preformatted text is no part of the code.
pub(super) fn is_beside_code(look: &Look<'_>, starts_line: bool) -> bool {
    let node = look.node;
    if is_button(node) || CODE_CONTROL_PARTS.is_in(class(node)) {
        return !holds(node, Kind::Code) && !nearby(node).any(has_line_end);
    }
    starts_line && (is_line_number(look) || is_toolbar(look))
}

fn is_line_number(look: &Look<'_>) -> bool {
    let node = look.node;
    if look.style.has(Is::Unselectable) || names_line_numbers(node) {
        // The class may also be that of a whole block or line, whose code happens to be numbers.
        let is_part = node.parent().is_some_and(|parent| parent.only_content() != Some(node));
        let is_code = matches!(look.kind, Kind::Code | Kind::Preformatted);
        return (is_part || !look.is_block) && !is_code && numbers(node).is_some_and(|it| it.1 > 0);
    }
    // With no class to say so, it must be a column of its own, in rows that count up.
    let number_of = |row: Node<'_>| {
        let mut cells = row.content();
        let (number, code) = (cells.next()?, cells.next());
        let is_column =
            Look::of(row).style.has(Is::Flex) || code.is_some_and(|code| !code.is_htext());
        let text = number.only_content().filter(|_| is_column)?.value()?;
        Some((number.id, text.trim().parse::<u32>().ok()?))
    };
    let own = node.parent().and_then(|row| Some((row, number_of(row)?)));
    own.is_some_and(|(row, (id, number))| {
        let before = row.previous_siblings().find(|node| node.is_content());
        let after = row.next_siblings().find(|node| node.is_content());
        let mut others = before.into_iter().chain(after).filter_map(number_of);
        id == node.id && others.any(|(_, other)| other.abs_diff(number) == 1)
    })
}

/// Whether it comes before the element with the code, and has a button or only a language's name.
fn is_toolbar(look: &Look<'_>) -> bool {
    let is_first = || !look.node.previous_siblings().any(Node::is_content);
    let code = look.node.next_sibling().filter(|_| look.kind == Kind::Composite && is_first());
    let code = code.and_then(|next| match look.is_block {
        true => look.node.next_siblings().find(|node| node.is_content()),
        false => Some(next),
    });
    code.is_some_and(|code| holds(code, Kind::Code))
        && !holds(look.node, Kind::Code)
        && (nearby(look.node).any(is_button) || label(look.node).is_some())
}

/// The language that the first words in the element name, if it has no others but a button's.
pub(super) fn label(element: Node<'_>) -> Option<&str> {
    let is_outside = |text: &Node<'_>| !text.ancestors().take(3).any(is_button);
    let mut texts = nearby(element).filter(|node| node.is_words()).filter(is_outside);
    let (name, None) = (texts.next()?.value()?.trim(), texts.next()) else { return None };
    LANGUAGES.has(name).then_some(name)
}

fn is_button(node: Node<'_>) -> bool {
    let is_box = node.row_data().is_some_and(|row| row.display == Display::Box);
    let is_submitter = is_box && node.kind() == Some(Kind::Field) && node.holds() == Holds::Markup;
    is_submitter || (node.is_element() && node.attribute("role") == Some("button"))
}

fn has_line_end(node: Node<'_>) -> bool {
    let is_hidden = node.parent().and_then(Node::kind).is_some_and(|kind| node.hides_content(kind));
    node.is_words() && !is_hidden && node.value().is_some_and(|text| text.trim().contains('\n'))
}

fn nearby(element: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::once(element).chain(element.descendants().take(NEARBY_NODES))
}

fn holds(element: Node<'_>, kind: Kind<'_>) -> bool {
    nearby(element).any(|node| node.kind() == Some(kind))
}

fn names_line_numbers(element: Node<'_>) -> bool {
    LINE_NUMBER_PARTS.is_in(class(element))
        || classes(element).any(|it| LINE_NUMBER_CLASSES.has(it))
}

/// The first number and their count, if the element holds nothing else and they count up by one.
fn numbers(element: Node<'_>) -> Option<(u64, u64)> {
    let (mut first, mut count, mut searched) = (0, 0, 0);
    for node in element.descendants() {
        searched += 1;
        if searched > NEARBY_NODES || node.kind() == Some(Kind::Table) {
            return None;
        }
        let text = node.value().filter(|_| node.node_type() == NodeType::Text);
        for word in text.unwrap_or_default().split_whitespace() {
            let number = u64::from(word.trim_end_matches(':').parse::<u32>().ok()?);
            if count == 0 {
                first = number;
            }
            if number != first + count {
                return None;
            }
            (count, searched) = (count + 1, 0);
        }
    }
    Some((first, count))
}

fn count_lines(cell: Node<'_>) -> Option<u64> {
    let mut code = String::new();
    for node in cell.descendants() {
        match node.kind() {
            Some(Kind::Table) => return None,
            Some(Kind::Break) => code.push('\n'),
            None if node.node_type() == NodeType::Text => code.push_str(node.value()?),
            _ => {}
        }
    }
    Some(code.trim().lines().count() as u64)
}
