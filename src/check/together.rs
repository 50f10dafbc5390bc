//! Whether two elements of a template are in one page, for the rules that allow only one.

#[cfg(feature = "toml")]
use super::language::{Branch, Branches, Condition, Language, Remark};
#[cfg(feature = "toml")]
use super::placement::stands_for_code;
use crate::store::token::{Extent, Slice};
use crate::store::view::Attribute;
use crate::tree::{Document, Node};

/// How many earlier elements a new one is compared with, beside the first.
const MOST_RIVALS: usize = 3;
/// How many elements or blocks around each of two places are looked at.
#[cfg(feature = "toml")]
const MOST_CLIMBED: usize = 256;
/// How many of the conditions that lead to each of two places are compared.
#[cfg(feature = "toml")]
const MOST_CONDITIONS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meeting {
    /// They are in exclusive branches, or in branches whose conditions may well be so.
    Never,
    /// Each has a condition of its own, and nothing ties those to each other.
    Possible,
    /// A page that has one of them also has the other.
    Certain,
}

/// An element that claims something, and the offset at which it does so.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    element: Node<'a>,
    offset: usize,
}

impl<'a> Claim<'a> {
    pub fn of(element: Node<'a>) -> Claim<'a> {
        Claim { element, offset: element.span().map_or(0, |span| span.offsets().start) }
    }

    /// An attribute may stand in a branch of its own, inside the tag.
    pub fn by(element: Node<'a>, attribute: Attribute<'a>) -> Claim<'a> {
        let store = &element.document.store;
        let written =
            [attribute.raw.name, attribute.raw.value].into_iter().find(|&it| store.is_verbatim(it));
        let span = written.and_then(|it| store.span(Extent { start: it.start, end: it.end }));
        span.map_or_else(
            || Claim::of(element),
            |span| Claim { element, offset: span.offsets().start },
        )
    }
}

/// The claims that have so far been made to one thing, such as an ID.
pub(super) struct Rivals<'a> {
    first: Claim<'a>,
    latest: Vec<Claim<'a>>,
}

impl<'a> Rivals<'a> {
    pub fn new(first: Claim<'a>) -> Rivals<'a> {
        Rivals { first, latest: Vec::new() }
    }

    /// Adds one, and gives the element of an earlier one that meets it at least as surely as `least`.
    pub fn add(
        &mut self,
        new: Claim<'a>,
        least: Meeting,
        together: &Together<'_>,
    ) -> Option<Node<'a>> {
        let mut earlier = std::iter::once(&self.first).chain(&self.latest);
        let met = earlier.find(|it| together.meeting(**it, new) >= least).map(|it| it.element);
        if met.is_none() {
            self.latest.insert(0, new);
            self.latest.truncate(MOST_RIVALS);
        }
        met
    }
}

pub(crate) struct Together<'a> {
    /// The template as it was written, with all its branches.
    document: &'a Document,
    #[cfg(feature = "toml")]
    branches: Option<&'a Branches<'a>>,
}

impl<'a> Together<'a> {
    /// For a document whose branches are not known, in which any code may part two elements.
    pub fn new(document: &'a Document) -> Together<'a> {
        Together {
            document,
            #[cfg(feature = "toml")]
            branches: None,
        }
    }

    fn meeting(&self, one: Claim<'_>, other: Claim<'_>) -> Meeting {
        #[cfg(feature = "toml")]
        if let Some(branches) = self.branches {
            let in_blocks = in_blocks(branches, one.offset, other.offset);
            return in_blocks.min(in_elements(one.element, other.element));
        }
        let between = Slice::new(one.offset.min(other.offset), one.offset.max(other.offset));
        if self.document.store.holds_code(between) { Meeting::Never } else { Meeting::Certain }
    }

    #[cfg(feature = "toml")]
    pub fn with(document: &'a Document, branches: &'a Branches<'a>) -> Together<'a> {
        Together { document, branches: Some(branches) }
    }
}

#[cfg(feature = "toml")]
fn in_blocks(branches: &Branches<'_>, one: usize, other: usize) -> Meeting {
    let around = |offset, other| {
        let all = std::iter::successors(branches.at(offset), |branch| branch.block().parent());
        let own = all.take_while(|branch| !branch.range().contains(&other));
        Vec::from_iter(own.take(MOST_CLIMBED))
    };
    let (own, others) = (around(one, other), around(other, one));
    let are_alternatives = |own: &[Branch<'_>], other| {
        own.last().is_some_and(|branch| branch.block().range().contains(&other))
    };
    // Code decides where such a block is written, and whether it is written at all.
    let is_moved =
        |it: &Branch<'_>| matches!(it.block().remark(), Some(Remark::Macro | Remark::Capture));
    if are_alternatives(&own, other)
        || are_alternatives(&others, one)
        || own.iter().chain(&others).any(is_moved)
    {
        return Meeting::Never;
    }
    let [own, others] = [own, others].map(|around| {
        let tests = around.into_iter().rev().flat_map(|branch| branch.tests_on_the_way());
        Vec::from_iter(tests.take(MOST_CONDITIONS))
    });
    by_conditions(&own, &others)
}

/// Each condition comes with whether it must hold.
#[cfg(feature = "toml")]
fn by_conditions(own: &[(&Condition, bool)], others: &[(&Condition, bool)]) -> Meeting {
    let excludes = |&(one, holds): &(&Condition, bool)| {
        others.iter().any(|&(other, other_holds)| match one.subject == other.subject {
            true => (holds != one.is_negated) != (other_holds != other.is_negated),
            false => one.bears_on(other),
        })
    };
    match own.iter().any(excludes) {
        true => Meeting::Never,
        false if own.is_empty() || others.is_empty() => Meeting::Certain,
        false => Meeting::Possible,
    }
}

/// Some languages choose by attributes, as Vue does by `v-if`, or by tags, as JSP does by `c:when`.
#[cfg(feature = "toml")]
fn in_elements(one: Node<'_>, other: Node<'_>) -> Meeting {
    let (dtd, table) = (one.document.dtd(), one.document.dtd().table());
    let language = Language::of(dtd);
    let [mut own, mut others] = [one, other]
        .map(|it| Vec::from_iter(std::iter::once(it).chain(it.ancestors()).take(MOST_CLIMBED)));
    while own.last().is_some() && own.last() == others.last() {
        (_, _) = (own.pop(), others.pop());
    }
    let value_of = |element: Node<'_>, names: &[crate::dtd::Str]| {
        let is_named = |own: &str| names.iter().any(|name| table.matches_attribute(name, own));
        element.attributes().find(|it| is_named(it.name())).map(|it| language.condition(it.value()))
    };
    let [(own, own_is_open), (others, other_is_open)] = [own, others].map(|around| {
        let tests = around.iter().filter_map(|&it| value_of(it, &language.conditions));
        let is_open =
            |&it: &Node<'_>| stands_for_code(it) || value_of(it, &language.alternatives).is_some();
        (Vec::from_iter(tests.take(MOST_CONDITIONS)), around.iter().any(is_open))
    });
    if (own_is_open && (other_is_open || !others.is_empty())) || (other_is_open && !own.is_empty())
    {
        return Meeting::Never;
    }
    let [own, others] = [&own, &others].map(|all| Vec::from_iter(all.iter().map(|it| (it, true))));
    by_conditions(&own, &others)
}
