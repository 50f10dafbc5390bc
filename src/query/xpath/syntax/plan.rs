//! Rewrites an expression to one with the same value that costs less.

use std::iter::once;
use std::mem::{replace, take};

use memchr::memmem::Finder;

use super::expr::{Axis, Expr, NodeTest, Path, Start, Step};
use super::function::Function;
use crate::query::xpath::value::Type;

/// Gives the number of slots that its [`Expr::Fixed`] need.
pub(super) fn plan(expr: &mut Expr) -> usize {
    let mut planner = Planner::default();
    if !planner.plan(expr).any() {
        planner.fix(expr);
    }
    planner.slots
}

/// The parts of its context that an expression reads.
#[derive(Clone, Copy, Default)]
struct Reads {
    node: bool,
    /// The position or the size.
    place: bool,
}

impl Reads {
    fn any(self) -> bool {
        self.node || self.place
    }

    fn and(self, other: Reads) -> Reads {
        Reads { node: self.node || other.node, place: self.place || other.place }
    }
}

#[derive(Default)]
struct Planner {
    slots: usize,
    /// How many paths so far read more than an attribute of their context.
    walks: usize,
}

fn wrap(expr: &mut Expr, wrapper: impl FnOnce(Box<Expr>) -> Expr) {
    *expr = wrapper(Box::new(replace(expr, Expr::CONTEXT)));
}

impl Planner {
    fn plan(&mut self, expr: &mut Expr) -> Reads {
        if let Expr::Call { function: Function::Contains, arguments, .. } = expr
            && let [_, Expr::Literal(needle)] = &arguments[..]
        {
            let finder = Box::new(Finder::new(needle.as_bytes()).into_owned());
            *expr = Expr::Contains(Box::new(arguments.swap_remove(0)), finder);
        }
        let nothing = Reads::default();
        match expr {
            Expr::Number(_) | Expr::Literal(_) | Expr::Variable { .. } | Expr::Fixed(..) => nothing,
            Expr::Or(all) | Expr::And(all) | Expr::Union(all) => self.operands(all, nothing),
            Expr::Compare(first, rest) => self.run(first, rest),
            Expr::Arithmetic(first, rest) => self.run(first, rest),
            Expr::Call { function, arguments, .. } => {
                let node = matches!(function, Function::Lang | Function::HasClass);
                let place = matches!(function, Function::Position | Function::Last);
                self.operands(arguments, Reads { node, place })
            }
            Expr::Contains(inner, _) | Expr::Matches(inner, _) | Expr::Remembered(inner) => {
                self.plan(inner)
            }
            Expr::Filter(nodes, predicates) => {
                self.predicates(predicates);
                self.plan(nodes)
            }
            Expr::Path(path) => self.path(path),
        }
    }

    fn run<T>(&mut self, first: &mut Expr, rest: &mut [(T, Expr)]) -> Reads {
        self.operands(once(first).chain(rest.iter_mut().map(|(_, each)| each)), Reads::default())
    }

    /// Fixes the operands that read no context, unless the whole can be fixed.
    fn operands<'e>(&mut self, all: impl IntoIterator<Item = &'e mut Expr>, own: Reads) -> Reads {
        let planned: Vec<_> = all.into_iter().map(|each| (self.plan(each), each)).collect();
        let whole = planned.iter().fold(own, |whole, &(reads, _)| whole.and(reads));
        for (reads, operand) in planned {
            if whole.any() && !reads.any() {
                self.fix(operand);
            }
        }
        whole
    }

    fn fix(&mut self, expr: &mut Expr) {
        if !matches!(expr, Expr::Number(_) | Expr::Literal(_) | Expr::Variable { .. }) {
            wrap(expr, |inner| Expr::Fixed(self.slots, inner));
            self.slots += 1;
        }
    }

    /// Gives how many of them, from the first on, do not depend on a node's position.
    fn predicates(&mut self, all: &mut [Expr]) -> usize {
        let positional: Vec<bool> = all.iter_mut().map(|each| self.predicate(each)).collect();
        positional.iter().take_while(|&&is_positional| !is_positional).count()
    }

    /// Gives whether it may depend on a node's position.
    fn predicate(&mut self, predicate: &mut Expr) -> bool {
        let (walks, reads) = (self.walks, self.plan(predicate));
        let is_positional = reads.place || matches!(predicate.type_of(), None | Some(Type::Number));
        if !reads.any() {
            self.fix(predicate);
        } else if !is_positional && self.walks > walks {
            // Otherwise each level of predicates in predicates would multiply the time.
            wrap(predicate, Expr::Remembered);
        }
        is_positional
    }

    fn path(&mut self, path: &mut Path) -> Reads {
        for mut step in take(&mut path.steps) {
            let count = self.predicates(&mut step.predicates);
            step.conditions = step.predicates.drain(..count).collect();
            if is_bare(&step, Axis::Itself) {
                continue;
            }
            let before = path.steps.last_mut().filter(|last| is_bare(last, Axis::DescendantOrSelf));
            match (before, step.axis) {
                // `//a` need not list every node and then look at the children of each.
                (Some(before), Axis::Child) => {
                    *before = Step { axis: Axis::Descendant, counts_by_parent: true, ..step };
                }
                (Some(before), Axis::Attribute) => {
                    before.test = NodeTest::AnyName;
                    path.steps.push(step);
                }
                _ => path.steps.push(step),
            }
        }
        self.walks += usize::from(!matches!(path.steps[..], [Step { axis: Axis::Attribute, .. }]));
        match &mut path.start {
            Start::Context => Reads { node: true, place: false },
            Start::Root => Reads::default(),
            Start::Nodes(nodes) => self.plan(nodes),
        }
    }
}

/// Whether it is just `AXIS::node()`.
fn is_bare(step: &Step, axis: Axis) -> bool {
    step.axis == axis
        && matches!(step.test, NodeTest::Node)
        && step.conditions.is_empty()
        && step.predicates.is_empty()
}
