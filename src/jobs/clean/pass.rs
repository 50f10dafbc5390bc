//! The pass over a tree, which decides what becomes of each node.

use std::sync::LazyLock;

use super::attributes::{AttributeCleaner, CleanTag};
use super::baseline::{BASELINE, Meaning};
use super::css::leaves_line;
use super::element::{Element, Fate};
use super::markup::{Markup, Owner};
use super::names::Elements;
use super::removal::{self, Removal, Removed};
use super::rules::Rules;
use super::settings::Others;
use super::typed::written_tags;
use crate::base::error::Result;
use crate::dtd::rule::{Facts, Rule};
use crate::tree::{Node, NodeType};

/// The depth of the node that a walk starts at. A page's own elements have the lesser ones.
pub(super) const TOP: Owner = 3;

/// What is to be written at the end of an element of the input.
enum AtEnd<'a> {
    Gap,
    Text(&'a str),
}

pub(super) struct Pass<'a> {
    pub rules: &'a Rules,
    elements: &'a Elements<'a>,
    pub cleaner: &'a AttributeCleaner<'a>,
    pub markup: Markup<'a>,
    pub tag: CleanTag,
    at_end: Vec<(Owner, AtEnd<'a>)>,
    /// `None` if nobody asked for the list.
    removals: Option<&'a mut Vec<Removal>>,
}

impl<'a> Pass<'a> {
    /// `room` is a guess at the length of the output.
    pub fn new(
        rules: &'a Rules,
        elements: &'a Elements<'a>,
        cleaner: &'a AttributeCleaner<'a>,
        removals: Option<&'a mut Vec<Removal>>,
        room: usize,
    ) -> Pass<'a> {
        let (markup, tag) = (Markup::new(rules, cleaner, room), CleanTag::default());
        Pass { rules, elements, cleaner, markup, tag, at_end: Vec::new(), removals }
    }

    pub fn finish(self) -> Result<String> {
        let html = self.markup.finish();
        self.cleaner.urls.budget.check().map(|()| html)
    }

    pub fn element_of(&self, node: Node<'_>) -> Option<&'a Element> {
        Some(self.elements.get(node.data().label.name()?))
    }

    /// Cleans a node and all that it holds.
    pub fn subtree(&mut self, top: Node<'a>) -> Result<()> {
        let (mut node, mut depth) = (top, TOP);
        loop {
            let goes_inside = match self.element_of(node) {
                Some(element) => self.element(node, element, depth)?,
                None => self.leaf(node, depth).map(|()| true)?,
            };
            if let Some(child) = node.first_child().filter(|_| goes_inside) {
                (node, depth) = (child, depth + 1);
                continue;
            }
            if node.is_element() {
                self.leave(depth);
            }
            node = loop {
                match (node.next_sibling(), node.parent()) {
                    _ if depth == TOP => return Ok(()),
                    (Some(next), _) => break next,
                    (None, parent) => (node, depth) = (parent.unwrap_or(top), depth - 1),
                }
                self.leave(depth);
            };
        }
    }

    /// Deals with the end of an element.
    #[inline(always)]
    fn leave(&mut self, depth: Owner) {
        match self.at_end.pop_if(|(owner, _)| *owner == depth) {
            Some((_, AtEnd::Gap)) => self.markup.leave_gap(),
            Some((_, AtEnd::Text(tag))) => self.markup.text(&tag.replace("\r\n", "\n"), depth),
            None => {}
        }
        self.markup.close_owned(depth);
    }

    #[inline]
    fn leaf(&mut self, node: Node<'a>, depth: Owner) -> Result<()> {
        match node.node_type() {
            NodeType::Text | NodeType::Code => {
                self.markup.text(node.value().unwrap_or_default(), depth - 1);
                Ok(())
            }
            NodeType::Comment | NodeType::Instruction => self.note(Removed::Comment, node),
            _ => Ok(()),
        }
    }

    /// Deals with an element's start, and says whether its content is to be cleaned too.
    #[inline]
    fn element(&mut self, node: Node<'a>, element: &'a Element, depth: Owner) -> Result<bool> {
        let budget = self.cleaner.urls.budget;
        if node.is_implied() {
            budget.spend(pairs(node).map(|(name, value)| name.len() + value.len()).sum());
        }
        budget.check()?;
        let rule = element.traits.rule;
        let allowed = match &element.fate {
            Fate::Keep(allowed) => allowed,
            Fate::Unwrap => return self.remove(node, element, Others::Unwrap, depth),
            Fate::Drop => return self.remove(node, element, Others::Drop, depth),
            Fate::Other => return self.remove(node, element, self.others(), depth),
        };
        if rule.is_table_part() {
            self.markup.make_way_for(rule, depth - 1);
        }
        let (spot, parent) = self.markup.place_for(element);
        if !spot.admits(element) {
            return self.remove(node, element, Others::Unwrap, depth);
        }
        let is_allowed = self.cleaner.clean((element, allowed), pairs(node), &mut self.tag)
            && allowed.may_stand_in(parent.map(|parent| [&*parent.name, &*parent.key]));
        // What would be supplied again at once is not removed.
        if !is_allowed && !self.rules.is_supplied(element) {
            return self.remove(node, element, self.others(), depth);
        }
        if !self.tag.losses.is_empty() {
            if !element.is_block && self.others() != Others::Drop && has_box_by_style(node) {
                self.part_words(depth);
            }
            self.note_losses(node)?;
        }
        self.markup.start(element, &self.tag, depth);
        // A frame's content is raw text, which no browser shows.
        Ok(!element.traits.facts.has(Facts::CDATA))
    }

    fn others(&self) -> Others {
        self.cleaner.urls.settings.others
    }

    fn remove(
        &mut self,
        node: Node<'a>,
        element: &Element,
        how: Others,
        depth: Owner,
    ) -> Result<bool> {
        let (rule, spot) = (element.traits.rule, self.markup.spot());
        let is_part = rule.is_table_part() && spot.is_between_cells();
        if how == Others::Escape && !is_part && spot.rule != Rule::Head {
            let (start, end) = written_tags(node).unwrap_or_default();
            self.markup.text(&start.replace("\r\n", "\n"), depth);
            self.at_end.push((depth, AtEnd::Text(end)));
            return self.note(Removed::Escaped, node).map(|()| true);
        }
        let is_raw_fallback = node.document.scripting && rule == Rule::ScriptFallback;
        let is_dropped = how == Others::Drop || element.hides_content || is_raw_fallback;
        let parts_words = element.parts_words || has_box_by_style(node);
        if is_dropped {
            if parts_words && self.others() != Others::Drop {
                self.markup.leave_gap();
            }
        } else if is_part && matches!(rule, Rule::Cell | Rule::Caption) {
            self.markup.supply_cell(depth);
        } else if parts_words {
            self.part_words(depth);
        }
        self.note(if is_dropped { Removed::Element } else { Removed::Tags }, node)?;
        Ok(!is_dropped)
    }

    /// Keeps the words inside an element apart from those around it.
    fn part_words(&mut self, depth: Owner) {
        self.markup.leave_gap();
        self.at_end.push((depth, AtEnd::Gap));
    }

    #[inline]
    fn note(&mut self, what: Removed, node: Node<'a>) -> Result<()> {
        self.removals.as_mut().map_or(Ok(()), |list| removal::note(list, what, node, None))
    }

    #[inline]
    pub fn note_losses(&mut self, node: Node<'a>) -> Result<()> {
        let Some(list) = &mut self.removals else { return Ok(()) };
        let mut attributes = node.attributes().enumerate();
        self.tag.losses.iter().try_for_each(|&(place, what)| {
            let attribute = attributes.find(|&(own, _)| own == place);
            removal::note(list, what, node, attribute.map(|(_, attribute)| attribute))
        })
    }
}

#[inline]
pub(super) fn pairs(node: Node<'_>) -> impl Iterator<Item = (&str, &str)> {
    node.attributes().map(|attribute| (attribute.name(), attribute.value()))
}

fn has_box_by_style(node: Node<'_>) -> bool {
    static STYLE: LazyLock<&str> = LazyLock::new(|| BASELINE.attribute_for(Meaning::Declarations));
    node.attribute(&STYLE).is_some_and(leaves_line)
}
