//! Tells whether the author clearly wrote where an element ends.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::iter::successors;

use super::blocks::Blocks;
use super::fault::Fault;
use super::original::{Likeness, Original};
use crate::dtd::Syntax;
use crate::dtd::rule::{Facts, Rule};
use crate::store::names::NameId;
use crate::tree::arena::{Id, NONE};
use crate::tree::markup::Holds;

/// A [`Fault`] that lacks only the element's name.
pub(super) type Doubt = fn(String) -> Fault;

pub(super) struct Ends<'a> {
    original: &'a Original<'a>,
    /// The elements of the names that were asked for.
    elements: HashMap<Id, Element>,
    /// Formatting that the parser reopened, and whose end tag closed one of the copies.
    ended_copies: OnceCell<HashSet<Likeness>>,
    /// By element: the one at its end, at any depth, that lacks its end tag and took what followed.
    swallowers: OnceCell<HashMap<Id, Id>>,
    line_starts: OnceCell<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Element {
    /// The nearest one of the same name around it, or [`NONE`].
    outer: Id,
    /// Whether it, or one of its name inside it, starts in one branch and ends in another.
    is_split: bool,
    /// Whether it, or one of its name around it, lacks an end tag that no branch accounts for.
    is_short: bool,
}

impl<'a> Ends<'a> {
    /// Prepares for questions about the elements that have these names.
    pub fn new(original: &'a Original<'a>, blocks: &Blocks<'_>, names: &HashSet<NameId>) -> Self {
        let (elements, ended_copies, swallowers, line_starts) = Default::default();
        let mut ends = Ends { original, elements, ended_copies, swallowers, line_starts };
        let pairs = with_outer_namesakes(original, names);
        let mut split = HashSet::new();
        for &(id, outer) in pairs.iter().rev() {
            let range = original.range(id);
            let is_split = split.contains(&id)
                || range.is_some_and(|it| !blocks.are_in_one_branch(it.start, it.end));
            split.extend(is_split.then_some([id, outer]).into_iter().flatten());
        }
        for (id, outer) in pairs {
            let is_split = split.contains(&id);
            let is_short = ends.elements.get(&outer).is_some_and(|outer| outer.is_short)
                || (!is_split && ends.lacks_end_tag(id));
            ends.elements.insert(id, Element { outer, is_split, is_short });
        }
        ends
    }

    /// Why it is unclear where an element ends, with the element that is to blame.
    pub fn doubt(&self, id: Id) -> Option<(Id, Doubt)> {
        let (original, element) = (self.original, self.elements.get(&id)?);
        let end_tag = original.end_tag(id);
        if self.has_ignored_slash(id) && (end_tag.is_none() || !self.is_blank(id)) {
            Some((id, Fault::IgnoredSlash))
        } else if element.is_split && original.has_start_tag(id) {
            Some((id, Fault::SplitElement))
        } else if self.lacks_end_tag(id) {
            Some((id, Fault::NoEndTag))
        } else if let Some(end_tag) = end_tag {
            let is_clear = !element.is_short || self.is_paired(id, end_tag.start, element.outer);
            (!is_clear).then_some((id, Fault::MayHaveOuterEnd))
        } else {
            let swallower = *self.swallowers.get_or_init(|| self.find_swallowers()).get(&id)?;
            Some((swallower, Fault::NoEndTag))
        }
    }

    /// Whether an element holds nothing but blanks.
    pub fn is_blank(&self, id: Id) -> bool {
        let (arena, text) = (self.original.arena, self.original.text);
        arena.get(arena[id].first_child).is_none_or(|only| {
            let written = text.get(only.extent.start as usize..only.extent.end as usize);
            only.next == NONE && written.is_some_and(|it| it.trim_ascii_start().is_empty())
        })
    }

    fn has_ignored_slash(&self, id: Id) -> bool {
        self.original.is_html() && self.original.has_ignored_slash(id)
    }

    /// Whether an element has no end tag, though its row does not let that be left out.
    fn lacks_end_tag(&self, id: Id) -> bool {
        let (original, names) = (self.original, self.original.document.store.names());
        let Some(name) = original.name(id) else { return false };
        let row = names.row(name).filter(|_| original.table().syntax != Syntax::Xml);
        let may_omit = row.is_some_and(|row| row.omit_end)
            || names.traits(name).facts.has(Facts::IMPLIED_END)
            || original.rule(id) == Some(Rule::RestIsText);
        !may_omit
            && original.has_start_tag(id)
            && original.holds(original.arena[id].label) != Holds::Nothing
            && original.end_tag(id).is_none()
            && original.self_closing(id).is_none()
            && !original.likeness(id).is_some_and(|it| self.ended_copies().contains(&it))
    }

    fn ended_copies(&self) -> &HashSet<Likeness> {
        self.ended_copies.get_or_init(|| {
            let original = self.original;
            let is_ended = |&id: &Id| original.is_copy(id) && original.end_tag(id).is_some();
            original.nodes().filter(is_ended).filter_map(|id| original.likeness(id)).collect()
        })
    }

    /// In `<li>a<b>b<li>`, the second `li` ends the first as its author meant. But an unclosed
    /// `script` or `table` would have kept it from doing so.
    fn find_swallowers(&self) -> HashMap<Id, Id> {
        let (original, mut found) = (self.original, HashMap::new());
        let hides_tags = |id: Id| {
            let facts = original.traits(id).map_or(Facts::NONE, |own| own.facts);
            original.holds(original.arena[id].label) != Holds::Markup
                || (facts.has(Facts::SPECIAL) && !facts.has(Facts::OPEN_TO_ITEMS))
        };
        for id in original.nodes().filter(|&id| hides_tags(id) && self.lacks_end_tag(id)) {
            let holds_last = |&inner: &Id| {
                let data = &original.arena[inner];
                Some(data.parent).filter(|&parent| parent != NONE && data.next == NONE)
            };
            for above in successors(holds_last(&id), holds_last) {
                if original.end_tag(above).is_some() || found.insert(above, id).is_some() {
                    break;
                }
            }
        }
        found
    }

    /// Whether the layout shows that an end tag was meant for this element and not for `outer`:
    /// its tags share a line without that one, or stand one above the other.
    fn is_paired(&self, id: Id, end_tag: usize, outer: Id) -> bool {
        let start_of = |id| self.original.range(id).map(|range| self.line_of(range.start));
        let Some((start, outer)) = start_of(id).zip(start_of(outer)) else { return true };
        let (end, indent) = (self.line_of(end_tag), self.indent_of(start));
        if start == end {
            return start != outer;
        }
        let is_set_off =
            indent != self.indent_of(outer) || self.indent_of(start + 1).len() > indent.len();
        start != outer && is_set_off && self.indent_of(end) == indent
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let last = self.original.line_end.bytes().next_back().unwrap_or(b'\n');
            let ends = memchr::memchr_iter(last, self.original.text.as_bytes());
            std::iter::once(0).chain(ends.map(|at| at + 1)).collect()
        })
    }

    fn line_of(&self, at: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= at) - 1
    }

    fn indent_of(&self, line: usize) -> &str {
        let rest = &self.original.text[self.line_starts()[line]..];
        &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()]
    }
}

/// The elements of these names in document order, each with the nearest of its name around it.
fn with_outer_namesakes(original: &Original<'_>, names: &HashSet<NameId>) -> Vec<(Id, Id)> {
    let (arena, mut pairs) = (original.arena, Vec::new());
    // By name, if it is one of them: its innermost open element.
    let mut innermost = vec![None; original.document.store.names().len()];
    names.iter().for_each(|&name| innermost[name as usize] = Some(NONE));
    // Each open element and, if it has one of the names, the namesake that it hides.
    let mut open: Vec<(Id, Option<(NameId, Id)>)> = Vec::new();
    for id in original.nodes().take_while(|_| !names.is_empty()) {
        let Some(name) = original.name(id) else { continue };
        while let Some((_, hidden)) = open.pop_if(|(it, _)| *it != arena[id].parent) {
            hidden.into_iter().for_each(|(name, outer)| innermost[name as usize] = Some(outer));
        }
        let outer = innermost[name as usize].as_mut().map(|last| std::mem::replace(last, id));
        pairs.extend(outer.map(|outer| (id, outer)));
        open.push((id, outer.map(|outer| (name, outer))));
    }
    pairs
}
