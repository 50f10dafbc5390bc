//! Runs a [`Test`] on start tags as they come, with no tree.
//!
//! Each open element has one number for each part of the selector, which holds all that its
//! children need to know of their ancestors and of their earlier siblings.

use std::collections::HashMap;

use super::fault::CssFault;
use super::simple::Conventions;
use super::test::{Axis, Part, Siblings, Test};
use super::{Selector, reach};
use crate::base::error::Error;
use crate::dtd::rule::Rule;
use crate::store::names::NamespaceId;
use crate::store::view::Tag;

pub(crate) struct StreamMatcher {
    pub selector: Selector,
    levels: Levels,
    /// The depth of the outermost open template, whose content is not searched.
    template: Option<usize>,
}

/// A part's number, and an element's namespace and local name.
type PartAndType = (u32, NamespaceId, Box<str>);

struct Levels {
    parts: usize,
    /// How many elements are open.
    depth: usize,
    /// `parts` numbers for the document, and as many for each open element.
    numbers: Vec<i32>,
    /// By depth, then by part and type: how many such children have started. Filled only if asked for.
    counts_by_type: Vec<HashMap<PartAndType, i32>>,
    missed_language: bool,
}

impl StreamMatcher {
    pub fn new(selector: &Selector) -> Result<StreamMatcher, Error> {
        if let Some(piece) = reach::first_looking_ahead(selector.as_str()) {
            return Err(CssFault::LooksAhead { selector: selector.as_str().into(), piece }.into());
        }
        let parts = selector.0.identity.parts as usize;
        let (numbers, counts_by_type) = (vec![0; parts], Vec::new());
        let levels = Levels { parts, depth: 0, numbers, counts_by_type, missed_language: false };
        Ok(StreamMatcher { selector: selector.clone(), levels, template: None })
    }

    /// Whether the element that starts here matches.
    #[inline]
    pub fn start(&mut self, tag: Tag<'_>, conventions: Conventions) -> bool {
        let levels = &mut self.levels;
        if levels.parts > 0 {
            levels.numbers.resize((levels.depth + 2) * levels.parts, 0);
        }
        let matches =
            self.template.is_none() && levels.passes(tag, &self.selector.0.test, conventions);
        if tag.store.names().traits(tag.token.name).rule == Rule::Template {
            self.template.get_or_insert(levels.depth);
        }
        levels.depth += 1;
        matches
    }

    #[inline]
    pub fn end(&mut self) {
        let levels = &mut self.levels;
        levels.numbers.truncate(levels.depth * levels.parts);
        levels.counts_by_type.truncate(levels.depth);
        levels.depth = levels.depth.saturating_sub(1);
        self.template.take_if(|depth| *depth == levels.depth);
    }

    /// Whether the last tag gave the whole document a language that the selector asks for. In a
    /// tree that holds for earlier elements too.
    pub fn missed_language(&mut self) -> bool {
        std::mem::take(&mut self.levels.missed_language)
    }
}

impl Levels {
    /// Every part sees every tag, even where the answer is already known: later tags depend on it.
    #[inline]
    fn passes(&mut self, tag: Tag<'_>, test: &Test, conventions: Conventions) -> bool {
        match test {
            Test::Simple(simple) => conventions.passes(tag, simple),
            _ => self.passes_compound(tag, test, conventions),
        }
    }

    fn passes_compound(&mut self, tag: Tag<'_>, test: &Test, conventions: Conventions) -> bool {
        let is_simple = |test: &Test| matches!(test, Test::Simple(_));
        match test {
            Test::All(tests) => {
                let mut all = true;
                for test in tests {
                    if all || !is_simple(test) {
                        all &= self.passes(tag, test, conventions);
                    }
                }
                all
            }
            Test::Any(tests) => {
                tests.iter().filter(|test| self.passes(tag, test, conventions)).count() > 0
            }
            Test::Not(test) => !self.passes(tag, test, conventions),
            Test::Related(part, axis, inner) => {
                let (answer, own) =
                    (*self.of_parent(*part) != 0, self.passes(tag, inner, conventions));
                let onward = own || answer && matches!(axis, Axis::Ancestor | Axis::Earlier);
                match axis {
                    Axis::Parent | Axis::Ancestor => *self.own(*part) = onward.into(),
                    _ => *self.of_parent(*part) = onward.into(),
                }
                answer
            }
            Test::Nearest(part, tests) => {
                let [counts, passes] =
                    tests.each_ref().map(|test| self.passes(tag, test, conventions));
                let answer = *self.of_parent(*part) != 0;
                *self.own(*part) = if counts { passes } else { answer }.into();
                answer
            }
            Test::Nth { part, place, among, .. } => {
                let counts = match among {
                    Siblings::Passing(inner) => self.passes(tag, inner, conventions),
                    _ => true,
                };
                let before = *self.of_parent(*part);
                let own = match among {
                    Siblings::OfItsType => self.place_in_type(tag, *part),
                    _ => before.saturating_add(counts.into()),
                };
                *self.of_parent(*part) = own;
                counts && place.matches_index(own)
            }
            Test::Language(part, wanted) => {
                let is_wanted = |own| Conventions::is_in_language(own, wanted);
                self.missed_language |= conventions.language_pragma(tag).is_some_and(is_wanted);
                let answer =
                    conventions.language(tag).map_or(*self.of_parent(*part) != 0, is_wanted);
                *self.own(*part) = answer.into();
                answer
            }
            Test::Root | Test::Scope => self.depth == 0,
            // `passes` has dealt with the first, and `new` has refused the others.
            Test::Simple(_) | Test::Contains(..) | Test::Checked(_) | Test::Empty => false,
        }
    }

    fn of_parent(&mut self, part: Part) -> &mut i32 {
        &mut self.numbers[self.depth * self.parts + part.number as usize]
    }

    fn own(&mut self, part: Part) -> &mut i32 {
        &mut self.numbers[(self.depth + 1) * self.parts + part.number as usize]
    }

    fn place_in_type(&mut self, tag: Tag<'_>, part: Part) -> i32 {
        self.counts_by_type.resize_with(self.depth + 1, HashMap::new);
        let kind =
            (part.number, tag.store.names().namespace(tag.token.name), tag.local_name().into());
        let count = self.counts_by_type[self.depth].entry(kind).or_default();
        *count = count.saturating_add(1);
        *count
    }
}
