//! What the source writer asks about the branches of a template.
//!
//! A language's blocks are in its table file, so a build without the feature `toml` cannot find
//! them. There, any code between two places counts as dividing them.

#[cfg(feature = "toml")]
pub(crate) use self::known::Blocks;
#[cfg(not(feature = "toml"))]
pub(crate) use self::unknown::Blocks;

#[cfg(feature = "toml")]
mod known {
    use std::collections::{HashMap, HashSet};

    use crate::check::language::{Branch, Branches};
    use crate::tree::Document;

    pub(crate) struct Blocks<'a>(Branches<'a>);

    impl<'a> Blocks<'a> {
        pub fn of(document: &'a Document) -> Blocks<'a> {
            Blocks(Branches::of(document))
        }

        pub fn are_in_one_branch(&self, one: usize, other: usize) -> bool {
            self.0.at(one) == self.0.at(other)
        }

        /// Whether two places are in different branches of one block, and so never both run.
        #[cfg(feature = "edit")]
        pub fn are_alternatives(&self, one: usize, other: usize) -> bool {
            let both = self.0.at(one).zip(self.0.at(other));
            both.is_some_and(|(one, other)| one != other && one.block() == other.block())
        }

        /// Whether one of `places` runs whenever `outer` does.
        pub fn cover(&self, outer: usize, mut places: impl Iterator<Item = usize>) -> bool {
            let goal = self.0.at(outer);
            let (mut covered, mut missing) = (HashSet::new(), HashMap::new());
            // Notes that a branch is covered, and says whether that covers all of its block.
            let mut completes = |branch: Branch<'_>| {
                let (block, range) = (branch.block(), branch.range());
                let missing = missing.entry(block.range()).or_insert_with(|| {
                    let has_otherwise = block.branches().any(Branch::is_otherwise);
                    block.branches().count() + usize::from(!has_otherwise)
                });
                *missing -= usize::from(covered.insert((block.range(), range)));
                *missing == 0
            };
            places.any(|place| {
                let mut branch = self.0.at(place);
                while let Some(inner) = branch.filter(|&it| branch != goal && completes(it)) {
                    branch = inner.block().parent();
                }
                branch == goal
            })
        }
    }
}

#[cfg(not(feature = "toml"))]
mod unknown {
    use crate::store::token::Slice;
    use crate::tree::Document;

    pub(crate) struct Blocks<'a>(&'a Document);

    impl<'a> Blocks<'a> {
        pub fn of(document: &'a Document) -> Blocks<'a> {
            Blocks(document)
        }

        pub fn are_in_one_branch(&self, one: usize, other: usize) -> bool {
            !self.0.store.holds_code(Slice::new(one, other.max(one)))
        }

        pub fn cover(&self, outer: usize, mut places: impl Iterator<Item = usize>) -> bool {
            places.any(|place| self.are_in_one_branch(outer, place))
        }
    }
}
