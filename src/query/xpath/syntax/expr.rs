//! The tree of an expression. Runs of one operator are flat, so only brackets make it deep.

use memchr::memmem::Finder;

use super::function::Function;
use crate::query::xpath::pattern::Pattern;
use crate::query::xpath::value::Type;

pub(in crate::query::xpath) enum Expr {
    Number(f64),
    Literal(Box<str>),
    /// `slot` is its place among the program's variables, and `at` its place in the text.
    Variable {
        slot: usize,
        at: usize,
    },
    Or(Vec<Expr>),
    And(Vec<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Union(Vec<Expr>),
    Path(Path),
    Filter(Box<Expr>, Vec<Expr>),
    Call {
        function: Function,
        arguments: Vec<Expr>,
        at: usize,
    },
    /// `contains` with a literal to look for.
    Contains(Box<Expr>, Box<Finder<'static>>),
    /// `re:test` with a literal pattern.
    Matches(Box<Expr>, Box<Pattern>),
    /// It does not depend on its context, so its value is worked out once and kept in a slot.
    Fixed(usize, Box<Expr>),
    /// A predicate that leaves its node, so its answer may be worth keeping.
    Remembered(Box<Expr>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::query::xpath) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy)]
pub(in crate::query::xpath) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

pub(in crate::query::xpath) struct Path {
    pub start: Start,
    pub steps: Vec<Step>,
}

pub(in crate::query::xpath) enum Start {
    Context,
    Root,
    Nodes(Box<Expr>),
}

pub(in crate::query::xpath) struct Step {
    pub axis: Axis,
    pub test: NodeTest,
    /// The first predicates, as far as they ask about a node and not about its position.
    pub conditions: Vec<Expr>,
    /// The rest.
    pub predicates: Vec<Expr>,
    /// Whether positions count among siblings, as when `//a[1]` has become one step.
    pub counts_by_parent: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::query::xpath) enum Axis {
    Ancestor,
    AncestorOrSelf,
    Attribute,
    Child,
    Descendant,
    DescendantOrSelf,
    Following,
    FollowingSibling,
    Namespace,
    Parent,
    Preceding,
    PrecedingSibling,
    Itself,
}

pub(in crate::query::xpath) enum NodeTest {
    Node,
    Text,
    Comment,
    Instruction(Option<Box<str>>),
    /// `*`
    AnyName,
    /// A name with no prefix.
    Name(Box<str>),
    /// `p:name` or, with no `local`, `p:*`.
    Prefixed {
        prefix: Box<str>,
        binding: Binding,
        local: Option<Box<str>>,
    },
}

pub(in crate::query::xpath) enum Binding {
    Uri(Box<str>),
    /// Its place among the prefixes that the document binds.
    Document(usize),
}

/// A name, and the byte of the text at which it first stands.
pub(in crate::query::xpath) struct Mention {
    pub name: Box<str>,
    pub at: usize,
}

impl Expr {
    /// `.`
    pub const CONTEXT: Expr = Expr::Path(Path { start: Start::Context, steps: Vec::new() });

    /// `None` for a variable.
    #[inline]
    pub fn type_of(&self) -> Option<Type> {
        Some(match self {
            Expr::Variable { .. } => return None,
            Expr::Fixed(_, inner) => return inner.type_of(),
            Expr::Call { function, .. } => function.result(),
            Expr::Literal(_) => Type::String,
            Expr::Number(_) | Expr::Arithmetic(..) => Type::Number,
            Expr::Union(_) | Expr::Path(_) | Expr::Filter(..) => Type::Nodes,
            Expr::Or(_) | Expr::And(_) | Expr::Compare(..) => Type::Boolean,
            Expr::Contains(..) | Expr::Matches(..) | Expr::Remembered(_) => Type::Boolean,
        })
    }

    /// The name, if it is just `@name`.
    #[inline]
    pub fn as_attribute_name(&self) -> Option<&str> {
        let Expr::Path(Path { start: Start::Context, steps }) = self else { return None };
        match &steps[..] {
            [
                Step {
                    axis: Axis::Attribute,
                    test: NodeTest::Name(name),
                    conditions,
                    predicates,
                    ..
                },
            ] if conditions.is_empty() && predicates.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Given a context at least `depth` levels under some node, how far under that node its result
    /// is at least. `None` if it may read anything outside.
    pub fn least_depth(&self, depth: usize) -> Option<usize> {
        fn least<'e>(all: impl IntoIterator<Item = &'e Expr>, depth: usize) -> Option<usize> {
            all.into_iter()
                .try_fold(depth, |so_far, each| Some(each.least_depth(depth)?.min(so_far)))
        }
        match self {
            Expr::Number(_) | Expr::Literal(_) | Expr::Variable { .. } => Some(0),
            Expr::Call { function: Function::Id | Function::Lang, .. } => None,
            Expr::Or(all) | Expr::And(all) | Expr::Union(all) => least(all, depth),
            Expr::Call { arguments, .. } => least(arguments, depth),
            Expr::Compare(first, rest) => {
                least(rest.iter().map(|(_, each)| each).chain([&**first]), depth)
            }
            Expr::Arithmetic(first, rest) => {
                least(rest.iter().map(|(_, each)| each).chain([&**first]), depth)
            }
            Expr::Contains(inner, _) | Expr::Matches(inner, _) => inner.least_depth(depth),
            Expr::Fixed(_, inner) | Expr::Remembered(inner) => inner.least_depth(depth),
            Expr::Filter(inner, predicates) => {
                inner.least_depth(depth).filter(|&depth| least(predicates, depth).is_some())
            }
            Expr::Path(Path { start, steps }) => {
                let start = match start {
                    Start::Context => depth,
                    Start::Root => return None,
                    Start::Nodes(nodes) => nodes.least_depth(depth)?,
                };
                steps.iter().try_fold(start, |depth, step| step.least_depth(depth))
            }
        }
    }
}

impl Step {
    pub fn new(axis: Axis, test: NodeTest, predicates: Vec<Expr>) -> Step {
        Step { axis, test, conditions: Vec::new(), predicates, counts_by_parent: false }
    }

    /// As [`Expr::least_depth`].
    pub fn least_depth(&self, depth: usize) -> Option<usize> {
        self.axis.least_depth(depth).filter(|&depth| self.asks_only_under(depth))
    }

    /// Whether its predicates read nothing outside the node that is `depth` levels above theirs.
    pub fn asks_only_under(&self, depth: usize) -> bool {
        self.conditions.iter().chain(&self.predicates).all(|each| each.least_depth(depth).is_some())
    }
}

impl NodeTest {
    pub fn is_for_names(&self) -> bool {
        matches!(self, NodeTest::AnyName | NodeTest::Name(_) | NodeTest::Prefixed { .. })
    }
}

impl Axis {
    pub fn named(name: &str) -> Option<Axis> {
        Some(match name {
            "ancestor" => Axis::Ancestor,
            "ancestor-or-self" => Axis::AncestorOrSelf,
            "attribute" => Axis::Attribute,
            "child" => Axis::Child,
            "descendant" => Axis::Descendant,
            "descendant-or-self" => Axis::DescendantOrSelf,
            "following" => Axis::Following,
            "following-sibling" => Axis::FollowingSibling,
            "namespace" => Axis::Namespace,
            "parent" => Axis::Parent,
            "preceding" => Axis::Preceding,
            "preceding-sibling" => Axis::PrecedingSibling,
            "self" => Axis::Itself,
            _ => return None,
        })
    }

    /// Whether it runs against document order.
    pub fn is_reverse(self) -> bool {
        use Axis::{Ancestor, AncestorOrSelf, Preceding, PrecedingSibling};

        matches!(self, Ancestor | AncestorOrSelf | Preceding | PrecedingSibling)
    }

    /// Whether it can lead to one node from two.
    pub fn can_meet(self) -> bool {
        !matches!(self, Axis::Child | Axis::Attribute | Axis::Namespace | Axis::Itself)
    }

    fn least_depth(self, depth: usize) -> Option<usize> {
        match self {
            Axis::Itself | Axis::DescendantOrSelf => Some(depth),
            Axis::Child | Axis::Descendant | Axis::Attribute => Some(depth + 1),
            Axis::Parent => depth.checked_sub(1),
            Axis::FollowingSibling | Axis::PrecedingSibling => (depth > 0).then_some(depth),
            _ => None,
        }
    }
}

impl Comparison {
    pub fn is_equality(self) -> bool {
        matches!(self, Comparison::Equal | Comparison::Unequal)
    }

    /// The same comparison with its sides exchanged.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::Equal | Comparison::Unequal => self,
        }
    }

    #[inline]
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

impl Operator {
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            Operator::Remainder => left % right,
        }
    }
}
