//! Tells a plain menu at a glance, so that its items need not be read and measured one by one.

use crate::{Heading, Kind, Node, NodeType};

/// In bytes. A longer text may be a teaser, or content that an unclosed menu has swallowed.
const LONGEST_ITEM: usize = 60;
const FEWEST_LINKS: u32 = 4;
/// A heading of this level or above may be the page's headline.
const LOWEST_HEADLINE: u8 = 2;

pub struct Menu {
    pub links: u32,
    /// The bytes of its texts.
    pub length: usize,
}

impl Menu {
    /// Takes an element that is marked as navigation, if it holds little but links with short texts.
    pub fn of(element: Node<'_>) -> Option<Menu> {
        let (mut menu, mut texts) = (Menu { links: 0, length: 0 }, 0);
        for node in element.descendants() {
            match node.kind() {
                Some(Kind::Link) => menu.links += 1,
                Some(Kind::Preformatted | Kind::Table) => return None,
                Some(Kind::Heading) if node.view().map(Heading::level)? <= LOWEST_HEADLINE => {
                    return None;
                }
                Some(_) => {}
                None => match node.value().unwrap_or_default().trim_ascii().len() {
                    0 => {}
                    length @ ..=LONGEST_ITEM => {
                        (menu.length, texts) = (menu.length + length, texts + 1)
                    }
                    _ if is_shown(node) => return None,
                    _ => {}
                },
            }
        }
        (menu.links >= FEWEST_LINKS && (1..=2 * menu.links).contains(&texts)).then_some(menu)
    }
}

fn is_shown(text: Node<'_>) -> bool {
    text.node_type() == NodeType::Text
        && !matches!(text.parent().and_then(Node::kind), Some(Kind::Script | Kind::Metadata))
}
