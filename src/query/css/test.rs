//! What a selector asks of an element.

use selectors::attr::{AttrSelectorOperator, ParsedCaseSensitivity};
use selectors::parser::AnPlusB;

use crate::dtd::rule::{Facts, Rule};

/// Combinators and `:has` are tests like any other: `ul > li` asks for the name `li` and for a
/// parent that passes `ul`.
pub(super) enum Test {
    Simple(Simple),
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    /// Some element in this direction passes.
    Related(Part, Axis, Box<Test>),
    /// The nearest ancestor that passes the first test passes the second too.
    Nearest(Part, Box<[Test; 2]>),
    /// Its place among its siblings, counted from 1.
    Nth {
        part: Part,
        place: AnPlusB,
        from_end: bool,
        among: Siblings,
    },
    Contains(Part, Box<str>),
    Language(Part, Box<str>),
    Checked(Part),
    Root,
    Empty,
    Scope,
}

/// A test that a start tag decides by itself.
pub(super) enum Simple {
    Name(Box<str>),
    NoNamespace,
    Id(Box<str>),
    Class(Box<str>),
    Attribute { name: Box<str>, in_any_namespace: bool, value: Option<Value> },
    Link,
    HasRule(Rule),
    HasFact(Facts),
}

/// What an attribute's value must be like.
pub(super) struct Value {
    pub operator: AttrSelectorOperator,
    pub text: Box<str>,
    pub case: ParsedCaseSensitivity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Parent,
    Ancestor,
    Child,
    Descendant,
    Previous,
    Earlier,
    Next,
    Later,
}

/// Which siblings count toward a place.
pub(super) enum Siblings {
    All,
    OfItsType,
    Passing(Box<Test>),
}

/// Names a test whose answers are remembered. [`Test::number_parts`] fills it in.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    pub number: u32,
    /// Whether its answers depend on where the search started.
    pub uses_scope: bool,
}

impl Test {
    /// What every element passes.
    pub const ANYTHING: Test = Test::All(Vec::new());

    /// The simple tests go first, since they are cheap and turn most elements away.
    pub fn all(mut tests: Vec<Test>) -> Test {
        tests.sort_by_key(|test| !matches!(test, Test::Simple(_)));
        <[Test; 1]>::try_from(tests).map_or_else(Test::All, |[only]| only)
    }

    pub fn any(tests: Vec<Test>) -> Test {
        <[Test; 1]>::try_from(tests).map_or_else(Test::Any, |[only]| only)
    }

    pub fn not(test: Test) -> Test {
        Test::Not(Box::new(test))
    }

    pub fn related(axis: Axis, test: Test) -> Test {
        Test::Related(Part::default(), axis, Box::new(test))
    }

    /// There is no element in this direction.
    pub fn none(axis: Axis) -> Test {
        Test::not(Test::related(axis, Test::ANYTHING))
    }

    /// Numbers its parts from `count` on, and says whether it uses `:scope`.
    pub fn number_parts(&mut self, count: &mut u32) -> bool {
        let (part, uses_scope) = match self {
            Test::Simple(_) | Test::Root | Test::Empty => return false,
            Test::Scope => return true,
            Test::Not(inner) => return inner.number_parts(count),
            Test::All(tests) | Test::Any(tests) => {
                return tests.iter_mut().fold(false, |any, test| any | test.number_parts(count));
            }
            Test::Related(part, _, inner)
            | Test::Nth { part, among: Siblings::Passing(inner), .. } => {
                (part, inner.number_parts(count))
            }
            Test::Nearest(part, tests) => {
                (part, tests[0].number_parts(count) | tests[1].number_parts(count))
            }
            Test::Nth { part, .. }
            | Test::Contains(part, _)
            | Test::Language(part, _)
            | Test::Checked(part) => (part, false),
        };
        *part = Part { number: *count, uses_scope };
        *count += 1;
        uses_scope
    }
}
