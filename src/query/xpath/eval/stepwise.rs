//! What a stream needs in order to take a path one step at a time.

use super::{Evaluator, Focus};
use crate::base::error::Error;
use crate::query::xpath::item::Item;
use crate::query::xpath::syntax::expr::{Expr, NodeTest, Step};
use crate::query::xpath::value::Value;
use crate::tree::Node;

impl<'a> Evaluator<'a> {
    pub(in crate::query::xpath) fn passes_test(&self, element: Node<'a>, test: &NodeTest) -> bool {
        self.names.node_passes(element, test)
    }

    /// Whether a predicate, which must not ask for the last position, keeps the element.
    pub(in crate::query::xpath) fn holds(
        &mut self,
        predicate: &Expr,
        element: Node<'a>,
        position: usize,
    ) -> Result<bool, Error> {
        let focus = Focus { item: element.into(), position, size: position };
        let holds = match self.value(predicate, focus) {
            Value::Number(number) => number == position as f64,
            other => other.to_boolean(),
        };
        self.failure.take().map_or(Ok(holds), Err)
    }

    pub(in crate::query::xpath) fn take_step(
        &mut self,
        step: &Step,
        contexts: &[Item<'a>],
    ) -> Result<Vec<Item<'a>>, Error> {
        let items = self.step(step, contexts);
        self.failure.take().map_or(Ok(items), Err)
    }
}
