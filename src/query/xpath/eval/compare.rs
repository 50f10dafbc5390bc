//! Comparisons (section 3.4).

use std::borrow::Cow;

use super::memory::Summary;
use super::{Evaluator, Focus};
use crate::query::xpath::syntax::expr::{Comparison, Expr};
use crate::query::xpath::value::{Type, parse_number};

impl<'a> Evaluator<'a> {
    /// `a = b = c` compares the boolean `a = b` with `c`.
    #[inline]
    pub(super) fn compare_all(
        &self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        focus: Focus<'a>,
    ) -> bool {
        let mut so_far = None;
        for &(comparison, ref right) in rest {
            so_far = Some(match so_far {
                None => self.compare(first, comparison, right, focus),
                Some(left) => self.compare_boolean(left, comparison, right, focus),
            });
        }
        so_far == Some(true)
    }

    fn compare(&self, left: &Expr, comparison: Comparison, right: &Expr, focus: Focus<'a>) -> bool {
        match (self.type_of(left, focus), self.type_of(right, focus)) {
            (Type::Nodes, Type::String)
                if comparison == Comparison::Equal && matches!(left, Expr::Fixed(..)) =>
            {
                self.summary(left, focus).texts.contains(&*self.string(right, focus))
            }
            (Type::Nodes, Type::String) if comparison.is_equality() => {
                let text = self.string(right, focus);
                self.any(left, focus, |item| comparison.holds(&*self.text(item), &*text))
            }
            (Type::Boolean, _) => {
                self.compare_boolean(self.boolean(left, focus), comparison, right, focus)
            }
            (Type::Nodes, Type::Nodes) => self.compare_sets(left, comparison, right, focus),
            (_, Type::Nodes | Type::Boolean) => {
                self.compare(right, comparison.mirrored(), left, focus)
            }
            (Type::Nodes, _) => self.any_number(left, comparison, self.number(right, focus), focus),
            (Type::String, Type::String) if comparison.is_equality() => {
                comparison.holds(self.string(left, focus), self.string(right, focus))
            }
            _ => comparison.holds(self.number(left, focus), self.number(right, focus)),
        }
    }

    fn compare_boolean(
        &self,
        left: bool,
        comparison: Comparison,
        right: &Expr,
        focus: Focus<'a>,
    ) -> bool {
        if comparison.is_equality() || self.type_of(right, focus) == Type::Nodes {
            comparison.holds(left, self.boolean(right, focus))
        } else {
            comparison.holds(f64::from(left), self.number(right, focus))
        }
    }

    fn any_number(
        &self,
        left: &Expr,
        comparison: Comparison,
        right: f64,
        focus: Focus<'a>,
    ) -> bool {
        self.any(left, focus, |item| comparison.holds(parse_number(&self.text(item)), right))
    }

    /// That of a set which does not depend on the context is kept.
    fn summary(&self, nodes: &Expr, focus: Focus<'a>) -> Cow<'_, Summary<'a>> {
        // Texts that are held at once cost a step for each byte, so the limit bounds memory too.
        let texts = || {
            let texts = self.nodes(nodes, focus).into_iter().map(|item| self.text(item));
            texts.take_while(|text| self.spend(text.len()))
        };
        match *nodes {
            Expr::Fixed(slot, _) => {
                let summarize = || Summary::of(texts().map(|text| text.into_owned().into()));
                Cow::Borrowed(self.memory.fixed[slot].summary.get_or_init(summarize))
            }
            _ => Cow::Owned(Summary::of(texts())),
        }
    }

    /// It must hold for some pair, which is settled without trying each.
    fn compare_sets(
        &self,
        left: &Expr,
        comparison: Comparison,
        right: &Expr,
        focus: Focus<'a>,
    ) -> bool {
        if matches!(left, Expr::Fixed(..)) && !matches!(right, Expr::Fixed(..)) {
            return self.compare_sets(right, comparison.mirrored(), left, focus);
        }
        let summary = self.summary(right, focus);
        let Summary { texts, least, greatest } = &*summary;
        match comparison {
            Comparison::Equal => self.any(left, focus, |item| texts.contains(&*self.text(item))),
            Comparison::Unequal => self.any(left, focus, |item| {
                texts.len() > usize::from(texts.contains(&*self.text(item)))
            }),
            Comparison::Less | Comparison::AtMost => {
                self.any_number(left, comparison, *greatest, focus)
            }
            Comparison::Greater | Comparison::AtLeast => {
                self.any_number(left, comparison, *least, focus)
            }
        }
    }
}
