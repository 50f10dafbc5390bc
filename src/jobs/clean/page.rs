//! Writes the root, the head and the body of a whole page, which a parser would supply anyway.

use super::element::Fate;
use super::markup::Owner;
use super::pass::{Pass, TOP, pairs};
use crate::base::error::Result;
use crate::dtd::quirks::QuirksMode;
use crate::dtd::rule::{Facts, Rule};
use crate::tree::{Node, NodeType};

const PAGE: Owner = TOP - 2;
const HEAD_OR_BODY: Owner = TOP - 1;

impl<'a> Pass<'a> {
    fn has_rule(&self, node: Node<'_>, rule: Rule) -> bool {
        self.element_of(node).is_some_and(|element| element.traits.rule == rule)
    }

    /// Cleans a whole tree. A page always comes out with its root, its head and its body.
    pub fn tree(&mut self, top: Node<'a>) -> Result<()> {
        let root = top.document.root_element().filter(|&root| self.has_rule(root, Rule::Root));
        let Some(root) = root else { return self.subtree(top) };
        if top.document.quirks_mode() != QuirksMode::Quirks {
            self.markup.push_constant("<!DOCTYPE html>");
        }
        top.children().take_while(|&node| node != root).try_for_each(|node| self.subtree(node))?;
        self.start_part(Rule::Root, Some(root), PAGE)?;

        let [head, body] = [Rule::Head, Rule::Body]
            .map(|rule| root.children().find(|&node| self.has_rule(node, rule)));
        self.start_part(Rule::Head, head, HEAD_OR_BODY)?;
        let meta = self.rules.with_fact(Facts::DECLARES_ENCODING);
        if let Some(meta) = meta.filter(|_| self.cleaner.urls.settings.declare_encoding) {
            self.markup.push_constant(&format!("<{} charset=\"utf-8\">", meta.name));
        }
        head.into_iter().flat_map(Node::children).try_for_each(|node| self.subtree(node))?;
        self.markup.close_owned(HEAD_OR_BODY);

        let mut rest = root.children().filter(|&node| Some(node) != head).peekable();
        let is_blank = |node: &Node<'_>| match node.node_type() {
            NodeType::Comment => true,
            _ => node.value().is_some_and(|text| text.trim_ascii().is_empty()),
        };
        std::iter::from_fn(|| rest.next_if(is_blank)).try_for_each(|node| self.subtree(node))?;
        self.start_part(Rule::Body, body, HEAD_OR_BODY)?;
        rest.chain(root.next_siblings()).try_for_each(|node| match Some(node) == body {
            true => node.children().try_for_each(|node| self.subtree(node)),
            false => self.subtree(node),
        })
    }

    fn start_part(&mut self, rule: Rule, node: Option<Node<'a>>, owner: Owner) -> Result<()> {
        let element = self.rules.supplied(rule);
        let (Some(node), Fate::Keep(allowed)) = (node, &element.fate) else {
            self.markup.supply(rule, owner);
            return Ok(());
        };
        self.cleaner.clean((element, allowed), pairs(node), &mut self.tag);
        self.markup.start(element, &self.tag, owner);
        self.note_losses(node)
    }
}
