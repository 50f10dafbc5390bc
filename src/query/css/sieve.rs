//! Passes over the elements whose name alone rules them out, as most are in most searches.

use super::simple::Conventions;
use super::test::{Simple, Test};
use crate::store::view::Tag;
use crate::tree::Node;

/// Names with higher ids are rare, and are all let through.
const NAMES: usize = 512;

/// For one search: what is known of each name, by its id.
pub(super) struct Sieve {
    conventions: Conventions,
    verdicts: [Option<bool>; NAMES],
}

impl Sieve {
    pub fn new(conventions: Conventions) -> Sieve {
        Sieve { conventions, verdicts: [None; NAMES] }
    }

    /// Whether the node is an element that may pass the test.
    #[inline]
    pub fn lets_through(&mut self, node: Node<'_>, test: &Test) -> bool {
        let Some(name) = node.data().label.name() else { return false };
        let judge = || node.tag().is_some_and(|tag| admits(self.conventions, tag, test));
        self.verdicts.get_mut(name as usize).is_none_or(|known| *known.get_or_insert_with(judge))
    }
}

fn admits(conventions: Conventions, tag: Tag<'_>, test: &Test) -> bool {
    match test {
        Test::Simple(name @ Simple::Name(_)) => conventions.passes(tag, name),
        Test::All(tests) => tests.iter().all(|test| admits(conventions, tag, test)),
        Test::Any(tests) => tests.iter().any(|test| admits(conventions, tag, test)),
        _ => true,
    }
}
