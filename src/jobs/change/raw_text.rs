//! Judges a change to raw text by its surroundings, so that a loop of changes stays linear.

use std::iter::successors;

use crate::dtd::rule::Rule;
use crate::tree::Node;

/// Bytes on each side of a change, beyond the element's name. It covers any tag or escape.
const REACH: usize = 64;

/// One stretch of an element's raw text gives way to another.
pub(super) struct Change<'a, 't> {
    pub before: Option<Node<'a>>,
    pub old: &'t str,
    pub new: &'t str,
    pub after: Option<Node<'a>>,
}

impl Change<'_, '_> {
    /// Whether it makes and breaks nothing that has a say in where `element` ends, and `allows`
    /// accepts the new text with its surroundings.
    pub fn is_inert(&self, element: Node<'_>, allows: impl Fn(&str) -> bool) -> bool {
        if self.old == self.new {
            return true;
        }
        let name = element.name().unwrap_or_default().to_ascii_lowercase();
        let (head, tail) = self.surroundings(name.len() + REACH);
        let [old, new] = [self.old, self.new].map(|text| [&head, text, &tail].concat());
        let (start_tag, end_tag) = (format!("<{name}"), format!("</{name}"));
        let marks = match element.rule() {
            Some(Rule::Script) => &[&end_tag, &start_tag, "<!--", "-->"][..],
            _ => &[&*end_tag][..],
        };
        let is_marked = |text: &str| {
            let text = text.to_ascii_lowercase();
            marks.iter().any(|mark| text.contains(mark))
        };
        !is_marked(&old) && !is_marked(&new) && allows(&new)
    }

    fn surroundings(&self, reach: usize) -> (String, String) {
        let (mut head, mut tail) = (String::new(), String::new());
        for text in successors(self.before, |node| node.previous_sibling()).filter_map(Node::value)
        {
            head.insert_str(0, &text[text.floor_char_boundary(text.len().saturating_sub(reach))..]);
            if head.len() >= reach {
                break;
            }
        }
        for text in successors(self.after, |node| node.next_sibling()).filter_map(Node::value) {
            tail.push_str(&text[..text.ceil_char_boundary(reach)]);
            if tail.len() >= reach {
                break;
            }
        }
        (head, tail)
    }
}
