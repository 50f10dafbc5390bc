//! In XML, `link` finds `atom:link` too. Where that matters, the name as it is written comes first.

use std::collections::HashSet;

use super::simple::Conventions;
use super::test::{Simple, Test};
use crate::store::view::Tag;
use crate::tree::{Node, QuirksMode};

/// Whether an element that passed the test did so without the loss of a prefix.
#[inline]
pub(super) fn names_as_written(tag: Tag<'_>, test: &Test) -> bool {
    tag.local_name().len() == tag.name().len() || admits(tag, test)
}

fn admits(tag: Tag<'_>, test: &Test) -> bool {
    match test {
        Test::Simple(Simple::Name(name)) => tag.name() == &**name,
        Test::Simple(simple) => {
            Conventions::new(tag.store.names().dtd(), QuirksMode::NoQuirks).passes(tag, simple)
        }
        Test::All(tests) => tests.iter().all(|test| admits(tag, test)),
        Test::Any(tests) => tests.iter().any(|test| admits(tag, test)),
        _ => true,
    }
}

/// Parts the matches into those that come first, and those with a prefix whose local name another
/// match has as it was written.
pub(super) fn partition<'a>(
    matches: Vec<Node<'a>>,
    is_as_written: impl Fn(Tag<'a>) -> bool,
) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
    let is_as_written = |node: &Node<'a>| node.tag().is_none_or(&is_as_written);
    let exact: HashSet<_> =
        matches.iter().filter(|node| is_as_written(node)).map(|node| node.local_name()).collect();
    matches.into_iter().partition(|node| is_as_written(node) || !exact.contains(&node.local_name()))
}
