//! An expression's value as each type. An expression is asked for the type that its user needs, so
//! a test such as `@class = 'x'` builds no node-set.

use std::borrow::Cow;

use super::memory::Stored;
use super::{Evaluator, Focus, address};
use crate::query::xpath::fault::XPathFault;
use crate::query::xpath::item::Item;
use crate::query::xpath::syntax::expr::{Comparison, Expr};
use crate::query::xpath::value::{Type, Value, format_number, parse_number};

/// How many bytes of a string are read in the time of one step of work.
const BYTES_PER_STEP: usize = 16;

/// An answer that took fewer steps is cheaper to find again than to keep.
const WORTH_KEEPING: u64 = 16;

impl<'a> Evaluator<'a> {
    /// The value of a variable or of an [`Expr::Fixed`].
    pub(super) fn stored(&self, expr: &Expr, focus: Focus<'a>) -> &Stored {
        const MISSING: &Stored = &Stored::Strangers;
        match *expr {
            Expr::Fixed(slot, ref inner) => {
                self.memory.fixed[slot].value.get_or_init(|| Stored::new(self.value(inner, focus)))
            }
            Expr::Variable { slot, at } => self.variables[slot].as_deref().unwrap_or_else(|| {
                self.fail(at, XPathFault::UnsetVariable(self.program.variables[slot].to_string()));
                MISSING
            }),
            _ => MISSING,
        }
    }

    /// The same, if it is a string, a number or a boolean.
    #[inline]
    fn stored_scalar(&self, expr: &Expr, focus: Focus<'a>) -> Option<&Value<'static>> {
        let is_stored = matches!(expr, Expr::Variable { .. } | Expr::Fixed(..));
        match is_stored.then(|| self.stored(expr, focus))? {
            Stored::Other(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn type_of(&self, expr: &Expr, focus: Focus<'a>) -> Type {
        expr.type_of().unwrap_or_else(|| self.stored(expr, focus).type_of())
    }

    pub(super) fn value(&self, expr: &Expr, focus: Focus<'a>) -> Value<'a> {
        match self.type_of(expr, focus) {
            Type::Nodes => Value::Nodes(self.nodes(expr, focus)),
            Type::String => Value::String(self.string(expr, focus).into_owned()),
            Type::Number => Value::Number(self.number(expr, focus)),
            Type::Boolean => Value::Boolean(self.boolean(expr, focus)),
        }
    }

    pub(super) fn boolean(&self, expr: &Expr, focus: Focus<'a>) -> bool {
        match expr {
            _ if !self.spend(1) => false,
            Expr::Or(all) => all.iter().any(|each| self.boolean(each, focus)),
            Expr::And(all) => all.iter().all(|each| self.boolean(each, focus)),
            // The commonest predicate by far.
            Expr::Compare(first, rest)
                if let [(Comparison::Equal, Expr::Literal(text))] = &rest[..]
                    && let Some(name) = first.as_attribute_name() =>
            {
                self.attribute_values(focus.item, name).any(|own| own == &**text)
            }
            Expr::Compare(first, rest) => self.compare_all(first, rest, focus),
            Expr::Contains(text, finder) => {
                finder.find(self.string(text, focus).as_bytes()).is_some()
            }
            Expr::Matches(text, pattern) => self.is_match(&self.string(text, focus), pattern),
            Expr::Remembered(inner) if self.is_repeating() => self.recall(inner, focus),
            Expr::Remembered(inner) => self.boolean(inner, focus),
            _ if let Some(value) = self.stored_scalar(expr, focus) => value.to_boolean(),
            &Expr::Call { function, ref arguments, at } if function.result() == Type::Boolean => {
                self.boolean_function(function, arguments, at, focus)
            }
            _ => match self.type_of(expr, focus) {
                Type::Nodes => self.any(expr, focus, |_| true),
                Type::String => !self.string(expr, focus).is_empty(),
                _ => Value::Number(self.number(expr, focus)).to_boolean(),
            },
        }
    }

    fn recall(&self, predicate: &Expr, focus: Focus<'a>) -> bool {
        let key = (address(predicate), focus.item.key());
        if let Some(&known) = self.memory.answers.borrow().get(&key) {
            return known;
        }
        let (before, answer) = (self.work.spent(), self.boolean(predicate, focus));
        if self.work.spent() - before >= WORTH_KEEPING {
            self.memory.answers.borrow_mut().insert(key, answer);
        }
        answer
    }

    pub(super) fn number(&self, expr: &Expr, focus: Focus<'a>) -> f64 {
        match expr {
            _ if !self.spend(1) => f64::NAN,
            Expr::Number(number) => *number,
            Expr::Arithmetic(first, rest) => {
                rest.iter().fold(self.number(first, focus), |left, (operator, right)| {
                    operator.apply(left, self.number(right, focus))
                })
            }
            _ if let Some(&Value::Number(number)) = self.stored_scalar(expr, focus) => number,
            Expr::Call { function, arguments, .. } if function.result() == Type::Number => {
                self.number_function(*function, arguments, focus)
            }
            _ => match self.type_of(expr, focus) {
                Type::Boolean => f64::from(self.boolean(expr, focus)),
                _ => parse_number(&self.string(expr, focus)),
            },
        }
    }

    pub(super) fn string<'e>(&'e self, expr: &'e Expr, focus: Focus<'a>) -> Cow<'e, str> {
        self.paid_for(match expr {
            Expr::Literal(text) => Cow::Borrowed(text),
            _ if let Some(name) = expr.as_attribute_name() => {
                self.attribute_values(focus.item, name).next().unwrap_or_default().into()
            }
            _ if let Some(value) = self.stored_scalar(expr, focus) => value.text(),
            &Expr::Call { function, ref arguments, at } if function.result() == Type::String => {
                self.string_function(function, arguments, at, focus)
            }
            _ => match self.type_of(expr, focus) {
                Type::Nodes => {
                    return self.first(expr, focus).map(|it| self.text(it)).unwrap_or_default();
                }
                Type::Number => format_number(self.number(expr, focus)),
                _ => self.boolean(expr, focus).to_string().into(),
            },
        })
    }

    /// An item's string-value.
    #[inline]
    pub(super) fn text(&self, item: Item<'a>) -> Cow<'a, str> {
        self.paid_for(item.text_while(|| self.spend(1)))
    }

    /// The text, or nothing once the work is used up.
    #[inline]
    fn paid_for<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        if self.spend(1 + text.len() / BYTES_PER_STEP) { text } else { Cow::Borrowed("") }
    }

    #[inline(always)]
    pub(super) fn attribute_values(
        &self,
        item: Item<'a>,
        name: &str,
    ) -> impl Iterator<Item = &'a str> {
        self.spend(item.attribute_count() / 4);
        self.names.attribute_values(item, name)
    }
}
