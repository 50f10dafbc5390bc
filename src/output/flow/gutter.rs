//! The line numbers that highlighters set beside code.

use crate::dtd::Kind;
use crate::tree::{Node, NodeType};

/// How many nodes of a cell are searched for code.
const NEARBY_DESCENDANTS: usize = 8;

/// Parts of the classes that highlighters give to line numbers.
const CLASS_HINTS: [&str; 5] = ["gutter", "lineno", "line-num", "linenum", "blob-num"];

/// The cell of code beside this one, if this one holds only its line numbers.
pub(super) fn code_beside(gutter: Node<'_>) -> Option<Node<'_>> {
    if gutter.previous_siblings().any(Node::is_content) {
        return None;
    }
    let mut cells = gutter.next_siblings().filter(|node| node.is_content());
    let (code, None) = (cells.next()?, cells.next()) else { return None };
    let numbers = count_numbers(gutter)?;
    let holds = |cell: Node<'_>, kind| {
        cell.descendants().take(NEARBY_DESCENDANTS).any(|node| node.kind() == Some(kind))
    };
    let has_class = |cell: Node<'_>, hints: &[&str]| {
        cell.attribute("class").is_some_and(|class| hints.iter().any(|hint| class.contains(hint)))
    };
    let is_named = gutter.attribute("data-line-number").is_some()
        || (numbers > 0 && has_class(gutter, &CLASS_HINTS));
    // One plain number beside code may be that of a step, and stays.
    let is_column = numbers > 1 || (numbers == 1 && holds(gutter, Kind::Preformatted));
    let is_code = holds(code, Kind::Preformatted)
        || (is_named && (holds(code, Kind::Code) || has_class(code, &["code"])));
    ((is_named || is_column) && is_code).then_some(code)
}

/// Whether an element inside preformatted text is the number of its line.
pub(super) fn is_line_number(element: Node<'_>) -> bool {
    let number = element.first_child().filter(|text| text.next_sibling().is_none());
    let is_hint = |class: &str| matches!(class, "linenos" | "lineno" | "line-number" | "ln");
    number.and_then(Node::value).is_some_and(|text| text.trim().parse::<u32>().is_ok())
        && element.attribute("class").is_some_and(|all| all.split_ascii_whitespace().any(is_hint))
}

/// How many numbers a cell holds, if it holds nothing else and each is one more than the last.
fn count_numbers(cell: Node<'_>) -> Option<usize> {
    let (mut count, mut last) = (0, None);
    for node in cell.descendants() {
        if node.kind() == Some(Kind::Table) {
            return None;
        }
        let text = node.value().filter(|_| node.node_type() == NodeType::Text);
        for word in text.unwrap_or_default().split_whitespace() {
            let number = u64::from(word.parse::<u32>().ok()?);
            if last.replace(number).is_some_and(|last| last + 1 != number) {
                return None;
            }
            count += 1;
        }
    }
    Some(count)
}
