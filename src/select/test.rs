//! What a selector asks of an element.

use selectors::attr::{AttrSelectorOperator, ParsedCaseSensitivity};
use selectors::parser::AnPlusB;

/// Combinators and `:has` are tests like any other: `ul > li` asks for the name `li` and for a
/// parent that passes `ul`.
pub(super) enum Test {
    Simple(Simple),
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    /// Some element in this direction passes.
    Related(Axis, Box<Test>),
    /// Its place among its siblings, counted from 1.
    Nth {
        place: AnPlusB,
        from_end: bool,
        among: Siblings,
    },
    Contains(Box<str>),
    Language(Box<str>),
    Scope,
}

/// A test that looks at no other element.
pub(super) enum Simple {
    Name(Box<str>),
    NoNamespace,
    Id(Box<str>),
    Class(Box<str>),
    Attribute { name: Box<str>, in_any_namespace: bool, value: Option<Value> },
    Root,
    Empty,
    Link,
}

/// What an attribute's value must be like.
pub(super) struct Value {
    pub operator: AttrSelectorOperator,
    pub text: Box<str>,
    pub case: ParsedCaseSensitivity,
}

#[derive(Clone, Copy)]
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
    OfItsType,
    Passing(Box<Test>),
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

    /// There is no element in this direction.
    pub fn none(axis: Axis) -> Test {
        Test::Not(Box::new(Test::Related(axis, Box::new(Test::ANYTHING))))
    }
}
