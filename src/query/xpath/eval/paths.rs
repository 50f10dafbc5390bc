//! Node-sets: paths, predicates and unions (sections 2 and 3.3).

use std::borrow::Cow;
use std::slice;

use rustc_hash::FxHashSet;

use super::{Evaluator, Focus};
use crate::query::xpath::fault::XPathFault;
use crate::query::xpath::item::Item;
use crate::query::xpath::syntax::expr::{Axis, Comparison, Expr, Path, Start, Step};
use crate::query::xpath::syntax::function::Function;
use crate::query::xpath::value::Type;

pub(super) fn put_in_order(items: &mut Vec<Item<'_>>) {
    if items.len() > 1 {
        items.sort_by(Item::compare);
        items.dedup();
    }
}

impl<'a> Evaluator<'a> {
    /// In document order.
    pub(super) fn nodes(&self, expr: &Expr, focus: Focus<'a>) -> Vec<Item<'a>> {
        match expr {
            Expr::Path(path) => self.walk(&path.start, &path.steps, focus),
            Expr::Union(all) => {
                let mut items = Vec::new();
                for each in all {
                    items.append(&mut self.nodes(each, focus));
                    // A union of many large sets would otherwise hold them all at once.
                    if items.len() > 4 * self.document.arena.len() {
                        put_in_order(&mut items);
                    }
                }
                put_in_order(&mut items);
                items
            }
            Expr::Filter(nodes, predicates) => {
                let mut items = self.nodes(nodes, focus);
                self.filter(&mut items, predicates);
                items
            }
            Expr::Call { function, arguments, .. } => {
                self.nodes_function(*function, arguments, focus)
            }
            _ => self.stored_nodes(expr, focus).collect(),
        }
    }

    fn stored_nodes(&self, expr: &Expr, focus: Focus<'a>) -> impl Iterator<Item = Item<'a>> {
        let value = self.stored(expr, focus);
        if let (&Expr::Variable { slot, at }, found) = (expr, value.type_of())
            && found != Type::Nodes
        {
            let name = self.program.variables[slot].to_string();
            self.fail(at, XPathFault::VariableIsNoNodes { name, found });
        }
        let keys = value.keys().iter().take_while(|_| self.spend(1));
        keys.map(|&key| Item::at(self.document, key))
    }

    /// Whether any of its nodes passes a test. It looks no further than it must.
    #[inline]
    pub(super) fn any(
        &self,
        expr: &Expr,
        focus: Focus<'a>,
        test: impl FnMut(Item<'a>) -> bool,
    ) -> bool {
        self.find(expr, focus, false, test).is_some()
    }

    #[inline]
    pub(super) fn first(&self, expr: &Expr, focus: Focus<'a>) -> Option<Item<'a>> {
        self.find(expr, focus, true, |_| true)
    }

    #[inline]
    pub(super) fn find(
        &self,
        expr: &Expr,
        focus: Focus<'a>,
        is_ordered: bool,
        mut test: impl FnMut(Item<'a>) -> bool,
    ) -> Option<Item<'a>> {
        let items = match expr {
            Expr::Path(Path { start: Start::Context, steps }) if steps.is_empty() => {
                return Some(focus.item).filter(|&item| test(item));
            }
            Expr::Path(Path { start, steps })
                if let [before @ .., last] = &steps[..]
                    && last.predicates.is_empty()
                    && !(is_ordered && last.axis.is_reverse()) =>
            {
                let walked;
                let contexts = match (start, before) {
                    (Start::Context, []) => slice::from_ref(&focus.item),
                    _ => {
                        walked = self.walk(start, before, focus);
                        &walked
                    }
                };
                match *contexts {
                    [only] => return self.search(last, only, test),
                    _ => self.step(last, contexts),
                }
            }
            Expr::Variable { .. } | Expr::Fixed(..) => {
                return self.stored_nodes(expr, focus).find(|&item| test(item));
            }
            _ => self.nodes(expr, focus),
        };
        items.into_iter().find(|&item| test(item))
    }

    fn walk(&self, start: &Start, steps: &[Step], focus: Focus<'a>) -> Vec<Item<'a>> {
        let root = self.document.root().into();
        let start: Cow<'_, [Item<'a>]> = match start {
            Start::Context => slice::from_ref(&focus.item).into(),
            Start::Root => slice::from_ref(&root).into(),
            Start::Nodes(nodes) => self.nodes(nodes, focus).into(),
        };
        steps.iter().fold(start, |contexts, step| self.step(step, &contexts).into()).into_owned()
    }

    /// Both the contexts and the result are in document order.
    pub(super) fn step(&self, step: &Step, contexts: &[Item<'a>]) -> Vec<Item<'a>> {
        let mut items = match step.axis {
            _ if !self.spend(contexts.len()) => return Vec::new(),
            _ if step.predicates.is_empty() => self.gather(step, contexts),
            Axis::Descendant if step.counts_by_parent => {
                return self.count_by_parent(step, contexts);
            }
            _ => self.count_from_each(step, contexts),
        };
        match step.axis {
            Axis::Attribute | Axis::Namespace | Axis::Itself => {}
            _ if contexts.len() > 1 => put_in_order(&mut items),
            axis if axis.is_reverse() => items.reverse(),
            _ => {}
        }
        items
    }

    /// All that pass the test and the conditions. No node is looked at for two contexts.
    fn gather(&self, step: &Step, contexts: &[Item<'a>]) -> Vec<Item<'a>> {
        let contexts = match step.axis {
            Axis::Descendant | Axis::DescendantOrSelf => return self.gather_below(step, contexts),
            // What precedes any of them precedes the last.
            Axis::Preceding => &contexts[contexts.len().saturating_sub(1)..],
            _ => contexts,
        };
        let (mut items, mut seen) = (Vec::new(), FxHashSet::default());
        let may_meet = contexts.len() > 1 && step.axis.can_meet();
        for &context in contexts {
            // Where two searches meet, the rest of their way is the same.
            self.search(step, context, |item| {
                let is_new = !may_meet || seen.insert(item);
                items.extend(is_new.then_some(item));
                !is_new
            });
        }
        items
    }

    /// A context that is met under another is not searched again.
    fn gather_below(&self, step: &Step, contexts: &[Item<'a>]) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        if step.axis == Axis::DescendantOrSelf {
            items.extend(contexts.iter().filter(|&&item| self.item_passes(item, step)));
        }
        let mut tops = contexts.iter().filter_map(|item| item.as_node()).peekable();
        while let Some(top) = tops.next() {
            if contexts.len() == 1 && self.is_worth_sweeping(top) {
                self.spend(self.document.arena.len());
                let mut found = self.sweep(top, &step.test);
                found.retain(|&item| self.meets_conditions(item, step));
                items.append(&mut found);
                break;
            }
            for node in self.descendants(top) {
                tops.next_if_eq(&node);
                if self.passes(node, step) {
                    items.push(node.into());
                }
            }
        }
        items
    }

    fn count_by_parent(&self, step: &Step, contexts: &[Item<'a>]) -> Vec<Item<'a>> {
        let parent = |item: &Item<'_>| item.node().data().parent;
        let mut candidates = self.gather_below(step, contexts);
        candidates.sort_by_key(parent);
        let (mut items, mut siblings) = (Vec::new(), Vec::new());
        for family in candidates.chunk_by(|one, other| parent(one) == parent(other)) {
            siblings.extend_from_slice(family);
            self.filter(&mut siblings, &step.predicates);
            items.append(&mut siblings);
        }
        put_in_order(&mut items);
        items
    }

    fn count_from_each(&self, step: &Step, contexts: &[Item<'a>]) -> Vec<Item<'a>> {
        let (mut items, mut own, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let may_meet = contexts.len() > 1 && step.axis.can_meet();
        for &context in contexts {
            let last = self.last_position(&step.predicates[0], Focus::on(context));
            self.search(step, context, |item| {
                own.push(item);
                own.len() as f64 >= last
            });
            self.filter(&mut own, &step.predicates);
            items.extend(own.drain(..).filter(|&item| !may_meet || seen.insert(item)));
        }
        items
    }

    /// A position past which the predicate is false, as `[3]` and `[position() < 3]` have one.
    fn last_position(&self, predicate: &Expr, focus: Focus<'a>) -> f64 {
        use Comparison::{AtMost, Equal, Less};

        let bound = match predicate {
            Expr::Compare(first, rest) => match (&**first, &rest[..]) {
                (
                    Expr::Call { function: Function::Position, .. },
                    [(Equal | Less | AtMost, bound)],
                ) => bound,
                _ => predicate,
            },
            _ => predicate,
        };
        let is_constant =
            matches!(bound, Expr::Number(_) | Expr::Variable { .. } | Expr::Fixed(..));
        if is_constant && self.type_of(bound, focus) == Type::Number {
            self.number(bound, focus)
        } else {
            f64::INFINITY
        }
    }

    /// Section 2.4. Positions count in the order in which the items stand.
    fn filter(&self, items: &mut Vec<Item<'a>>, predicates: &[Expr]) {
        for predicate in predicates {
            let (mut position, size) = (0, items.len());
            items.retain(|&item| {
                position += 1;
                let focus = Focus { item, position, size };
                match self.type_of(predicate, focus) {
                    Type::Number => self.number(predicate, focus) == position as f64,
                    _ => self.boolean(predicate, focus),
                }
            });
        }
    }
}
