//! The conditions of rules. They are written as CSS selectors are, and compiled to tests.
//!
//! They do not go through the engine for CSS, because a test here has a third answer: that a
//! template's code, or another file, decides.

use rustc_hash::FxHashMap;

use crate::check::types::TypeId;

/// A test's place among those of a table.
pub(crate) type TestId = usize;
/// The number of an element's name that some selector has.
pub(crate) type NameKey = usize;

pub(crate) enum Test {
    Name(NameKey),
    /// Any element of this namespace. That of HTML's own elements is empty.
    Namespace(String),
    /// The name may be a pattern.
    Attribute(String, ValueTest),
    /// The attribute, on an element that passes the test, lists this element's ID.
    NamedBy(String, TestId),
    Custom,
    Root,
    Empty,
    Not(TestId),
    /// The test passes on what the file holds, and not just on what code or another file may add.
    Surely(TestId),
    All(Vec<TestId>),
    Any(Vec<TestId>),
    /// Some element on the axis passes the test.
    Related(Axis, TestId),
}

/// Each list holds alternatives, in any letter case.
pub(crate) enum ValueTest {
    Present,
    Equals(Vec<String>),
    HasWord(Vec<String>),
    StartsWith(Vec<String>),
    Valid(TypeId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Parent,
    Ancestor,
    Child,
    Descendant,
    Earlier,
    Later,
}

/// What tests can know of an element from its name alone.
pub(crate) struct Identity<'a> {
    /// Its own name, and that of the element that it is like.
    pub names: [Option<NameKey>; 2],
    pub namespace: &'a str,
    pub is_custom: bool,
}

/// For each test, the answer for the elements of one name, if the name settles it.
pub(crate) type AnswersByName = Vec<Option<bool>>;

#[derive(Default)]
pub(crate) struct Selectors {
    pub tests: Vec<Test>,
    /// By the name of a row, such as `svg path`.
    pub names: FxHashMap<String, NameKey>,
}

impl Selectors {
    pub fn answers_by_name(&self, identity: &Identity<'_>) -> AnswersByName {
        let mut answers = AnswersByName::with_capacity(self.tests.len());
        // The parts of a test come before it, and so have their answers already.
        for test in &self.tests {
            let combined = |parts: &[TestId], decisive: bool| {
                let mut own = parts.iter().map(|&part| answers[part]);
                match own.clone().any(|answer| answer == Some(decisive)) {
                    true => Some(decisive),
                    false => own.all(|answer| answer.is_some()).then_some(!decisive),
                }
            };
            answers.push(match test {
                Test::Name(name) => Some(identity.names.contains(&Some(*name))),
                Test::Namespace(name) => Some(name == identity.namespace),
                Test::Custom => Some(identity.is_custom),
                Test::Not(inner) => answers[*inner].map(|answer| !answer),
                Test::All(parts) => combined(parts, false),
                Test::Any(parts) => combined(parts, true),
                _ => None,
            });
        }
        answers
    }

    /// Attributes of which an element of this name needs one to pass the test, if there are such.
    pub fn needed_attributes(&self, test: TestId, answers: &AnswersByName) -> Option<Vec<&str>> {
        match &self.tests[test] {
            Test::Attribute(name, _) => Some(vec![name]),
            Test::All(parts) => parts.iter().find_map(|&it| self.needed_attributes(it, answers)),
            Test::Any(parts) => {
                let open = parts.iter().filter(|&&part| answers[part] != Some(false));
                let lists: Option<Vec<_>> =
                    open.map(|&part| self.needed_attributes(part, answers)).collect();
                Some(lists?.concat())
            }
            _ => None,
        }
    }
}
