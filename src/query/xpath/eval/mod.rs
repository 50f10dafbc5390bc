//! Evaluates a program. Recursion follows the expression, never the tree.

mod axes;
mod compare;
mod functions;
mod ids;
mod marks;
mod memory;
mod names;
mod paths;
#[cfg(feature = "select")]
mod stepwise;
mod sweep;
mod values;
mod work;

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;

use self::memory::{Kept, Memory, Stored, Variables};
use self::names::Names;
use self::work::Work;
pub use self::work::interruptible;
use super::fault::XPathFault;
use super::item::Item;
use super::syntax::Program;
use super::syntax::expr::Expr;
use super::value::Value;
use crate::base::error::Error;
use crate::tree::Document;

/// An evaluation of fewer steps is cheaper to do again than to remember.
const WORTH_KEEPING: u64 = 64;

/// Runs one expression on one document.
///
/// It holds the variables.
///
/// ```
/// let doc = pleach::parse("<p id=a>Assam<p id=s>Sencha")?;
/// let mut tea = pleach::xpath::XPath::new("//p[@id = $id]")?.evaluator(&doc)?;
/// assert_eq!(tea.set("id", "s").evaluate(doc.root())?.to_string(), "Sencha");
/// # Ok::<(), pleach::Error>(())
/// ```
pub struct Evaluator<'a> {
    program: Arc<Program>,
    document: &'a Document,
    names: Names<'a>,
    variables: Variables,
    memory: Memory,
    work: Work,
    /// The first fault. The run goes on with an empty value, which is then thrown away.
    failure: OnceCell<Error>,
}

/// The context node, its position and the context's size (section 1).
#[derive(Clone, Copy)]
struct Focus<'a> {
    item: Item<'a>,
    position: usize,
    size: usize,
}

impl<'a> Focus<'a> {
    fn on(item: Item<'a>) -> Focus<'a> {
        Focus { item, position: 1, size: 1 }
    }
}

fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(program: Arc<Program>, document: &'a Document) -> Result<Self, Error> {
        Ok(Evaluator {
            names: Names::bind(&program, document)?,
            variables: vec![None; program.variables.len()],
            memory: Memory::new(&program, None),
            program,
            document,
            work: Work::new(document),
            failure: OnceCell::new(),
        })
    }

    /// Gives `$name` a value: a string, a number, a boolean, or nodes of this document.
    pub fn set(&mut self, name: &str, value: impl Into<Value<'a>>) -> &mut Self {
        if let Some(slot) = self.program.variables.get_index_of(name) {
            let stored = match value.into() {
                Value::Nodes(items) if !items.iter().all(|&it| self.owns(it)) => Stored::Strangers,
                Value::Nodes(mut items) => {
                    paths::put_in_order(&mut items);
                    Stored::new(items.into())
                }
                other => Stored::new(other),
            };
            self.variables[slot] = Some(Arc::new(stored));
            self.memory = Memory::new(&self.program, None);
        }
        self
    }

    /// The expression's value, with `context` as the node that relative paths start from.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`], if it reads a variable that has no value, uses one that is not a
    /// node-set as one, or builds a wrong regular expression. [`ErrorKind::Usage`], if the context
    /// or a variable is of another document. [`ErrorKind::Limit`], past [`Limit::Work`].
    ///
    /// [`ErrorKind::Selector`]: crate::ErrorKind::Selector
    /// [`ErrorKind::Usage`]: crate::ErrorKind::Usage
    /// [`ErrorKind::Limit`]: crate::ErrorKind::Limit
    /// [`Limit::Work`]: crate::Limit::Work
    pub fn evaluate(&mut self, context: impl Into<Item<'a>>) -> Result<Value<'a>, Error> {
        self.work = Work::new(self.document);
        self.run(context.into(), |this, expr, focus| match expr {
            // From the root it is seldom asked twice, so a copy of its value is not worth keeping.
            Expr::Fixed(_, inner) if focus.item == this.document.root().into() => {
                this.value(inner, focus)
            }
            _ => this.value(expr, focus),
        })
    }

    /// Evaluates it as a field of one of a document's records, which share one limit of work. With
    /// `is_wanted`, a node-set holds only the first node that passes that test.
    #[cfg(feature = "select")]
    pub(crate) fn evaluate_field(
        &mut self,
        context: Item<'a>,
        is_wanted: Option<&dyn Fn(Item<'a>) -> bool>,
    ) -> Result<Value<'a>, Error> {
        self.run(context, |this, expr, focus| match is_wanted {
            Some(test) if this.type_of(expr, focus) == super::value::Type::Nodes => {
                Value::Nodes(Vec::from_iter(this.find(expr, focus, true, test)))
            }
            _ => this.value(expr, focus),
        })
    }

    fn run(
        &mut self,
        context: Item<'a>,
        job: impl FnOnce(&Self, &Expr, Focus<'a>) -> Value<'a>,
    ) -> Result<Value<'a>, Error> {
        let mut variables = self.variables.iter().flatten();
        if !self.owns(context) || variables.any(|each| matches!(**each, Stored::Strangers)) {
            return Err(XPathFault::OtherDocument.into());
        }
        // A run from the root is not one of many, and a small document is soon searched again.
        let (document, before) = (self.document, self.work.spent());
        let is_shared =
            context != document.root().into() && document.arena.len() as u64 > WORTH_KEEPING;
        if is_shared && let Some(kept) = Kept::take(document, &self.program, &self.variables) {
            (self.program, self.variables, self.memory) =
                (kept.program, kept.variables, kept.memory);
        }
        let template = context.as_node().filter(|node| node.is_template()).map(|node| node.id);
        if self.memory.open_template != template {
            self.memory = Memory::new(&self.program, template);
        }
        let value = job(self, &self.program.expr, Focus::on(context));
        self.memory.spent = self.memory.spent.saturating_add(self.work.spent() - before);
        if let Some(error) = self.failure.take() {
            self.memory = Memory::new(&self.program, None);
            return Err(error);
        }
        if is_shared && self.memory.spent >= WORTH_KEEPING {
            let memory = std::mem::replace(&mut self.memory, Memory::new(&self.program, None));
            let (program, variables) = (Arc::clone(&self.program), self.variables.clone());
            Kept { program, variables, revision: document.revision, memory }.put(document);
        }
        Ok(value)
    }

    fn owns(&self, item: Item<'_>) -> bool {
        std::ptr::eq(item.node().document(), self.document)
    }

    #[cold]
    fn fail(&self, at: usize, fault: XPathFault) {
        self.failure.get_or_init(|| self.program.error(at, fault));
    }

    /// Counts steps of work, and says whether the run may go on.
    #[inline(always)]
    fn spend(&self, steps: usize) -> bool {
        self.work.spend(steps) || self.may_go_on()
    }

    #[cold]
    fn may_go_on(&self) -> bool {
        self.failure.get().is_none()
            && self.work.review().map_err(|error| self.failure.set(error)).is_ok()
    }

    /// Whether it has done so much that it must be going over the same nodes again. Only then does
    /// it pay to remember more.
    #[inline]
    fn is_repeating(&self) -> bool {
        self.memory.spent.saturating_add(self.work.spent()) > 8 * self.document.arena.len() as u64
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Evaluator").field(&self.program.text).finish()
    }
}
