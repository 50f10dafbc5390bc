//! A walk that passes over scripts and metadata.

use super::Node;
use super::markup::Holds;
use super::walk::{Edge, Walk};
use crate::dtd::Kind;

/// How many ancestors a node consults for its context. Without a bound, a walk would be quadratic.
pub(crate) const NEARBY_ANCESTORS: usize = 64;

impl<'a> Node<'a> {
    /// As [`Node::walk`], but skips the children of each element whose content is not for a reader.
    pub(crate) fn shown(self) -> Shown<'a> {
        Shown { walk: self.walk(), top: self }
    }

    /// Whether the content of this element, whose kind is `kind`, is not meant for a reader.
    #[inline(always)]
    pub(crate) fn hides_content(self, kind: Kind<'_>) -> bool {
        match kind {
            Kind::Metadata | Kind::Script => true,
            // Raw text here is markup for browsers that lack frames or scripts.
            Kind::Media => self.holds() == Holds::RawText,
            _ => self.document.scripting && self.is_script_fallback(),
        }
    }
}

pub(crate) struct Shown<'a> {
    walk: Walk<'a>,
    top: Node<'a>,
}

impl Shown<'_> {
    pub fn skip_children(&mut self) {
        self.walk.skip_children();
    }
}

impl<'a> Iterator for Shown<'a> {
    type Item = Edge<'a>;

    #[inline]
    fn next(&mut self) -> Option<Edge<'a>> {
        let edge = self.walk.next()?;
        if let Edge::Enter(node) = edge
            && node.kind().is_some_and(|kind| node.hides_content(kind))
            && node != self.top
        {
            self.walk.skip_children();
        }
        Some(edge)
    }
}
