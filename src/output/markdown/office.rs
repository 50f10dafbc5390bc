//! Word's lists, which are paragraphs that each start with their bullet or their number.

use super::blocks::{Blocks, Count, Owner};
use crate::output::flow::declarations;
use crate::tree::{Node, NodeType};

/// Word has nine levels.
const DEEPEST_LEVEL: usize = 9;
/// How many nodes of a paragraph are searched for its marker.
const NEARBY_DESCENDANTS: usize = 16;

/// A paragraph that Word shows as an item.
pub(super) struct Item<'a> {
    level: usize,
    is_numbered: bool,
    /// `None` also for a letter, which is counted.
    number: Option<i64>,
    /// The text that Markdown's own marker replaces.
    pub marker: Option<&'a str>,
}

impl<'a> Item<'a> {
    pub fn of(paragraph: Node<'a>) -> Option<Item<'a>> {
        let level = list_style(paragraph).and_then(|style| {
            style.split_ascii_whitespace().find_map(|word| word.strip_prefix("level")?.parse().ok())
        });
        // Word's filtered HTML keeps only the class.
        let has_class = paragraph.attribute("class").is_some_and(|all| all.contains("MsoList"));
        let marker = marker(paragraph).filter(|_| level.is_some() || has_class);
        let level: usize = level.or(marker.map(|_| 1))?;
        let word = marker.unwrap_or_default().trim();
        let core = word.trim_start_matches('(').trim_end_matches(['.', ')']);
        let number = core.parse().ok();
        let is_letter = core.len() < word.len() && core.chars().all(char::is_alphabetic);
        let is_numbered = number.is_some() || is_letter;
        // A number such as 1.2 stays in the text.
        let marker = marker.filter(|_| is_numbered || word.chars().nth(1).is_none());
        Some(Item { level: level.clamp(1, DEEPEST_LEVEL), is_numbered, number, marker })
    }
}

fn list_style(element: Node<'_>) -> Option<&str> {
    let mut all = declarations(element.attribute("style")?);
    all.find(|(property, _)| property.eq_ignore_ascii_case("mso-list")).map(|(_, value)| value)
}

/// The first text, if it is one word that Word has marked as its own or has padded.
fn marker(paragraph: Node<'_>) -> Option<&str> {
    let nearby = paragraph.descendants().take(NEARBY_DESCENDANTS);
    let is_text = |node: &Node<'_>| node.node_type() == NodeType::Text;
    let is_word =
        |node: &Node<'_>| is_text(node) && node.value().is_some_and(|text| !text.trim().is_empty());
    let is_marked = nearby.clone().take_while(|node| !is_word(node)).any(|node| {
        list_style(node).is_some_and(|style| style.eq_ignore_ascii_case("ignore"))
            || node.value().is_some_and(|comment| comment.contains("supportLists"))
    });
    let mut texts =
        nearby.skip_while(|node| !is_word(node)).filter(is_text).filter_map(Node::value);
    let marker = texts.next().filter(|text| text.split_whitespace().count() == 1)?;
    let is_padded = texts.next().is_some_and(|text| text.starts_with("\u{A0}\u{A0}"));
    (is_marked || is_padded).then_some(marker)
}

/// The lists that are open, each with its last item. The next paragraph may continue them.
#[derive(Default)]
pub(super) struct Lists {
    /// The level of each, and whether it has numbers.
    open: Vec<(usize, bool)>,
    /// The depth of the paragraph that is being read as an item.
    pub item_depth: Option<usize>,
}

impl Lists {
    pub fn open_item(&mut self, item: &Item<'_>, depth: usize, blocks: &mut Blocks<'_, '_, '_>) {
        let own = (item.level, item.is_numbered);
        self.close_while(|list| list.0 >= item.level && list != own, blocks);
        if self.open.last() == Some(&own) {
            blocks.close(Owner::OfficeItem(item.level));
        } else {
            let count = item.is_numbered.then_some(Count { next: 1, step: 1 });
            blocks.open_list(Owner::OfficeList(item.level), count);
            self.open.push(own);
        }
        blocks.open_item(Owner::OfficeItem(item.level), item.number);
        self.item_depth = Some(depth);
    }

    /// Ends the lists, unless an item is being read.
    #[inline]
    pub fn interrupt(&mut self, blocks: &mut Blocks<'_, '_, '_>) {
        if self.is_between_items() {
            self.close_while(|_| true, blocks);
        }
    }

    pub fn is_between_items(&self) -> bool {
        !self.open.is_empty() && self.item_depth.is_none()
    }

    fn close_while(
        &mut self,
        ends: impl Fn((usize, bool)) -> bool,
        blocks: &mut Blocks<'_, '_, '_>,
    ) {
        while let Some((level, _)) = self.open.pop_if(|list| ends(*list)) {
            blocks.close(Owner::OfficeItem(level));
            blocks.close(Owner::OfficeList(level));
        }
    }
}
