//! Evaluates a program. An expression is asked for the type that its user needs, so a test such as
//! `@class = 'x'` builds no node-set. Recursion follows the expression, never the tree.

mod axes;
mod compare;
mod functions;
mod names;
mod paths;
#[cfg(feature = "select")]
mod stepwise;
mod sweep;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use regex::Regex;
use rustc_hash::FxHashMap;

use self::axes::Mark;
use self::compare::Summary;
use self::names::Names;
use super::item::Item;
use super::syntax::Program;
use super::syntax::expr::{Comparison, Expr};
use super::value::{Type, Value, format_number, parse_number};
use crate::base::error::{Error, ErrorKind};
use crate::tree::{Document, Node};

/// Runs one expression on one document.
///
/// It holds the variables, and remembers what earlier runs found. So `preceding::h3[1]` from every
/// row of a page takes time in proportion to the page.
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
    variables: Vec<Option<Value<'a>>>,
    /// The context, if it is a template. Only then is the template's content searched.
    open_template: Option<Node<'a>>,
    memory: Memory<'a>,
    /// The first fault. The run goes on with an empty value, which is then thrown away.
    failure: OnceCell<Error>,
}

/// What holds for as long as the variables do. Parts of the program are named by their address.
#[derive(Default)]
struct Memory<'a> {
    fixed: Vec<Fixed<'a>>,
    searches: RefCell<FxHashMap<Mark, Option<Node<'a>>>>,
    answers: RefCell<FxHashMap<(usize, Item<'a>), bool>>,
    ids: OnceCell<HashMap<&'a str, Node<'a>>>,
    /// By call: the last pattern and flags that were worked out at run time.
    patterns: RefCell<FxHashMap<usize, (String, String, Regex)>>,
}

#[derive(Clone, Default)]
struct Fixed<'a> {
    value: OnceCell<Value<'a>>,
    summary: OnceCell<Summary<'a>>,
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
        let mut evaluator = Evaluator {
            names: Names::bind(&program, document)?,
            variables: vec![None; program.variables.len()],
            program,
            document,
            open_template: None,
            memory: Memory::default(),
            failure: OnceCell::new(),
        };
        evaluator.forget();
        Ok(evaluator)
    }

    /// Gives `$name` a value: a string, a number, a boolean, or nodes of this document.
    pub fn set(&mut self, name: &str, value: impl Into<Value<'a>>) -> &mut Self {
        if let Some(slot) = self.program.variables.get_index_of(name) {
            let mut value = value.into();
            if let Value::Nodes(items) = &mut value {
                paths::put_in_order(items);
                // Any strangers go last, where a run finds them at once.
                items.sort_by_key(|&item| !self.owns(item));
            }
            self.variables[slot] = Some(value);
            self.forget();
        }
        self
    }

    /// The expression's value, with `context` as the node that relative paths start from.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`], if it reads a variable that has no value, uses one that is not a
    /// node-set as one, or builds a wrong regular expression. [`ErrorKind::Usage`], if the context
    /// or a variable is of another document.
    pub fn evaluate(&mut self, context: impl Into<Item<'a>>) -> Result<Value<'a>, Error> {
        let program = Arc::clone(&self.program);
        self.run(&program.expr, context.into())
    }

    /// Spares the copy of a value that would be kept for the next run.
    pub(super) fn evaluate_once(mut self, context: Item<'a>) -> Result<Value<'a>, Error> {
        let program = Arc::clone(&self.program);
        match &program.expr {
            Expr::Fixed(_, inner) => self.run(inner, context),
            expr => self.run(expr, context),
        }
    }

    fn run(&mut self, expr: &Expr, context: Item<'a>) -> Result<Value<'a>, Error> {
        let sets = self.variables.iter().flatten().filter_map(Value::as_nodes);
        if !sets.filter_map(<[_]>::last).chain([&context]).all(|&item| self.owns(item)) {
            let message = "a node of another document was given to an XPath evaluator";
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let template = context.as_node().filter(|node| node.is_template());
        if std::mem::replace(&mut self.open_template, template) != template {
            self.forget();
        }
        let value = self.value(expr, Focus::on(context));
        self.failure.take().inspect(|_| self.forget()).map_or(Ok(value), Err)
    }

    fn owns(&self, item: Item<'_>) -> bool {
        std::ptr::eq(item.node().document(), self.document)
    }

    fn forget(&mut self) {
        let fixed = vec![Fixed::default(); self.program.fixed_count];
        self.memory = Memory { fixed, ..Memory::default() };
    }

    #[cold]
    fn fail(&self, at: usize, message: String) {
        self.failure.get_or_init(|| self.program.error(at, message));
    }

    /// The value of a variable or of an [`Expr::Fixed`].
    fn stored(&self, expr: &Expr, focus: Focus<'a>) -> &Value<'a> {
        const MISSING: &Value<'_> = &Value::Nodes(Vec::new());
        match *expr {
            Expr::Fixed(slot, ref inner) => {
                self.memory.fixed[slot].value.get_or_init(|| self.value(inner, focus))
            }
            Expr::Variable { slot, at } => self.variables[slot].as_ref().unwrap_or_else(|| {
                self.fail(at, format!("`${}` has no value", self.program.variables[slot]));
                MISSING
            }),
            _ => MISSING,
        }
    }

    #[inline]
    fn type_of(&self, expr: &Expr, focus: Focus<'a>) -> Type {
        expr.type_of().unwrap_or_else(|| self.stored(expr, focus).type_of())
    }

    fn value(&self, expr: &Expr, focus: Focus<'a>) -> Value<'a> {
        match self.type_of(expr, focus) {
            Type::Nodes => Value::Nodes(self.nodes(expr, focus).into_owned()),
            Type::String => Value::String(self.string(expr, focus).into_owned()),
            Type::Number => Value::Number(self.number(expr, focus)),
            Type::Boolean => Value::Boolean(self.boolean(expr, focus)),
        }
    }

    fn boolean(&self, expr: &Expr, focus: Focus<'a>) -> bool {
        match expr {
            Expr::Or(all) => all.iter().any(|each| self.boolean(each, focus)),
            Expr::And(all) => all.iter().all(|each| self.boolean(each, focus)),
            // The commonest predicate by far.
            Expr::Compare(first, rest)
                if let [(Comparison::Equal, Expr::Literal(text))] = &rest[..]
                    && let Some(name) = first.as_attribute_name() =>
            {
                self.names.attribute_values(focus.item, name).any(|own| own == &**text)
            }
            Expr::Compare(first, rest) => self.compare_all(first, rest, focus),
            Expr::Contains(text, finder) => {
                finder.find(self.string(text, focus).as_bytes()).is_some()
            }
            Expr::Matches(text, pattern) => pattern.is_match(&self.string(text, focus)),
            Expr::Remembered(inner) => {
                let key = (address(expr), focus.item);
                let known = self.memory.answers.borrow().get(&key).copied();
                known.unwrap_or_else(|| {
                    let answer = self.boolean(inner, focus);
                    self.memory.answers.borrow_mut().insert(key, answer);
                    answer
                })
            }
            Expr::Variable { .. } | Expr::Fixed(..) => self.stored(expr, focus).to_boolean(),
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

    fn number(&self, expr: &Expr, focus: Focus<'a>) -> f64 {
        match expr {
            Expr::Number(number) => *number,
            Expr::Arithmetic(first, rest) => {
                rest.iter().fold(self.number(first, focus), |left, (operator, right)| {
                    operator.apply(left, self.number(right, focus))
                })
            }
            Expr::Variable { .. } | Expr::Fixed(..) => self.stored(expr, focus).to_number(),
            Expr::Call { function, arguments, .. } if function.result() == Type::Number => {
                self.number_function(*function, arguments, focus)
            }
            _ => match self.type_of(expr, focus) {
                Type::Boolean => f64::from(self.boolean(expr, focus)),
                _ => parse_number(&self.string(expr, focus)),
            },
        }
    }

    fn string<'e>(&'e self, expr: &'e Expr, focus: Focus<'a>) -> Cow<'e, str> {
        match expr {
            Expr::Literal(text) => Cow::Borrowed(text),
            _ if let Some(name) = expr.as_attribute_name() => {
                self.names.attribute_values(focus.item, name).next().unwrap_or_default().into()
            }
            Expr::Variable { .. } | Expr::Fixed(..) => self.stored(expr, focus).text(),
            Expr::Call { function, arguments, .. } if function.result() == Type::String => {
                self.string_function(*function, arguments, focus)
            }
            _ => match self.type_of(expr, focus) {
                Type::Nodes => self.first(expr, focus).map(Item::text).unwrap_or_default(),
                Type::Number => format_number(self.number(expr, focus)),
                _ => self.boolean(expr, focus).to_string().into(),
            },
        }
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Evaluator").field(&self.program.text).finish()
    }
}
