//! End tags that are missing or stray, and how they are repaired.

use std::collections::HashMap;

use super::{IllFormed, Open, Stage, XmlRules};
use crate::base::error::Result;
use crate::store::names::NameId;
use crate::store::sink::{Progress, Sink};
use crate::store::token::{Extent, RawToken};

/// An index of the open elements by name. Only a fault updates it, so sound tags cost nothing.
pub(super) struct OpenNames<N> {
    /// The elements open at the last fault, each with the depth of its nearest outer namesake.
    elements: Vec<(N, NameId, Option<usize>)>,
    innermost: HashMap<NameId, usize>,
}

impl<N: Copy + PartialEq> OpenNames<N> {
    pub fn new() -> OpenNames<N> {
        OpenNames { elements: Vec::new(), innermost: HashMap::new() }
    }

    /// The depth of the innermost open element of this name. The document has the depth 0.
    fn depth_of(&mut self, name: NameId, outer: &[Open<N>], current: &Open<N>) -> Option<usize> {
        let open_at = |depth: usize| outer.get(depth).or((depth == outer.len()).then_some(current));
        // If an element is still open, so are all that hold it.
        while let Some(&(node, name, hidden)) = self.elements.last()
            && open_at(self.elements.len() - 1).is_none_or(|open| open.node != node)
        {
            self.elements.pop();
            match hidden {
                Some(depth) => self.innermost.insert(name, depth),
                None => self.innermost.remove(&name),
            };
        }
        while let Some(open) = open_at(self.elements.len()) {
            let hidden = self.innermost.insert(open.name, self.elements.len());
            self.elements.push((open.node, open.name, hidden));
        }
        self.innermost.get(&name).copied()
    }
}

impl<K: Sink> XmlRules<K> {
    /// Handles an end tag that does not match the current element. Recovery closes up to the
    /// element it names, or closes the current one if only the case differs or the prefix is left
    /// off, or ignores the tag.
    #[cold]
    pub(super) fn misplaced_end(&mut self, tag: RawToken) -> Result<()> {
        let (names, depth) = (self.scanner.store.names(), self.outer.len());
        let name = names.spelling(tag.name);
        let is_named = |own: &str| name.eq_ignore_ascii_case(own);
        let is_like =
            |own: &str| is_named(own) || own.split_once(':').is_some_and(|it| is_named(it.1));
        let is_near = depth > 0 && is_like(names.spelling(self.current.name));
        let cause = if depth == 0 {
            IllFormed::NoStartTag(name.into())
        } else if tag.name == self.current.name {
            IllFormed::TagsAcrossEntities(name.into())
        } else {
            IllFormed::WrongEndTag { name: name.into(), open: self.describe_current() }
        };
        self.fault(tag.extent, cause)?;
        let named = self.open_names.depth_of(tag.name, &self.outer, &self.current);
        // An entity may not close the root, or the rest of its text would have no parent.
        let least = if self.scanner.states.entities.depth() > 0 { 2 } else { 1 };
        if let Some(depth) = named.or(is_near.then_some(depth)).filter(|&depth| depth >= least) {
            self.close_down_to(depth, Extent { end: tag.extent.start, ..tag.extent });
            self.close_down_to(depth - 1, tag.extent);
        }
        Ok(())
    }

    fn close_down_to(&mut self, depth: usize, end: Extent) {
        while self.outer.len() > depth
            && let Some(parent) = self.outer.pop()
        {
            let closed = std::mem::replace(&mut self.current, parent);
            self.scanner.states.expected = parent.name;
            self.close(closed.node, end);
        }
    }

    /// Decides why the scanner gave no token: an error, a need for more input, or the end.
    #[cold]
    pub(super) fn out_of_tokens(&mut self) -> Result<Progress> {
        if let Some(error) = self.scanner.states.failure.take() {
            return Err(error);
        }
        let cause = match self.stage {
            _ if !self.scanner.store.is_last() => return Ok(Progress::Starved),
            Stage::FromRootOn if self.outer.is_empty() => return Ok(Progress::Done),
            Stage::FromRootOn => IllFormed::Unclosed(self.describe_current()),
            _ => IllFormed::NoRoot,
        };
        let end = Extent::new(self.scanner.at, self.scanner.at);
        self.fault(end, cause)?;
        self.open_at_end = self.outer.len();
        self.close_down_to(0, end);
        Ok(Progress::Done)
    }

    /// Names the current element for a message, with its line if the source is still there.
    fn describe_current(&self) -> String {
        let (store, Open { name, entity, offset, .. }) = (&self.scanner.store, self.current);
        let name = store.names().spelling(name);
        match store.source().position(offset).filter(|_| !K::FORGETS && entity == 0) {
            Some(start) => format!("`<{name:.80}>` of line {}", start.line()),
            None => format!("`<{name:.80}>`"),
        }
    }
}
