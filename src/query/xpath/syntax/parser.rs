//! The grammar (sections 2 and 3). Each function names the productions that it reads.

use indexmap::{IndexMap, IndexSet};

use super::cursor::{Cursor, Result};
use super::expr::{Axis, Binding, Comparison, Expr, NodeTest, Operator, Path, Start, Step};
use super::function::Function;
use crate::input::characters::{XML_NAMESPACE, starts_name};
use crate::query::xpath::fault::XPathFault;
use crate::query::xpath::pattern::Pattern;
use crate::query::xpath::value::Type;

/// How many brackets may be open at once. Parsing and evaluation recurse this deep.
const MOST_NESTING: usize = 64;

/// EXSLT's modules, each with the prefix that it has unless the caller binds another too.
const EXSLT: [(&str, &str); 2] =
    [("re", "http://exslt.org/regular-expressions"), ("set", "http://exslt.org/sets")];

const EQUALITIES: &[(&str, Comparison)] = &[("=", Comparison::Equal), ("!=", Comparison::Unequal)];
const RELATIONS: &[(&str, Comparison)] = &[
    ("<=", Comparison::AtMost),
    ("<", Comparison::Less),
    (">=", Comparison::AtLeast),
    (">", Comparison::Greater),
];
const SUMS: &[(&str, Operator)] = &[("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: &[(&str, Operator)] =
    &[("*", Operator::Multiply), ("div", Operator::Divide), ("mod", Operator::Remainder)];

pub(super) struct Parser<'t> {
    cursor: Cursor<'t>,
    is_strict: bool,
    namespaces: &'t IndexMap<String, String>,
    nesting: usize,
    /// Those that the caller did not bind, each with its first place in the text.
    pub prefixes: IndexMap<Box<str>, usize>,
    pub variables: IndexSet<Box<str>>,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str, is_strict: bool, namespaces: &'t IndexMap<String, String>) -> Self {
        let (prefixes, variables) = Default::default();
        Parser { cursor: Cursor::new(text), is_strict, namespaces, nesting: 0, prefixes, variables }
    }

    pub fn whole(&mut self) -> Result<Expr> {
        let expr = self.expr()?;
        match self.cursor.peek() {
            None => Ok(expr),
            Some(_) => self.cursor.expected("an operator or the end"),
        }
    }

    /// An Expr in brackets.
    fn inner(&mut self) -> Result<Expr> {
        if self.nesting == MOST_NESTING {
            return Err((self.cursor.at(), XPathFault::TooDeep(MOST_NESTING)));
        }
        self.nesting += 1;
        self.expr().inspect(|_| self.nesting -= 1)
    }

    /// Expr, OrExpr, AndExpr, EqualityExpr, RelationalExpr, AdditiveExpr and MultiplicativeExpr.
    fn expr(&mut self) -> Result<Expr> {
        let product = |parser: &mut Self| parser.run(PRODUCTS, Expr::Arithmetic, Parser::unary);
        let sum = |parser: &mut Self| parser.run(SUMS, Expr::Arithmetic, product);
        let relation = |parser: &mut Self| parser.run(RELATIONS, Expr::Compare, sum);
        let equality = |parser: &mut Self| parser.run(EQUALITIES, Expr::Compare, relation);
        self.list("or", Expr::Or, |parser| parser.list("and", Expr::And, equality))
    }

    fn list(
        &mut self,
        operator: &str,
        join: fn(Vec<Expr>) -> Expr,
        operand: impl Fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let mut all = vec![operand(self)?];
        while self.cursor.eat(operator) {
            all.push(operand(self)?);
        }
        Ok(<[Expr; 1]>::try_from(all).map_or_else(join, |[only]| only))
    }

    /// Operands with operators of one precedence between them.
    fn run<T: Copy>(
        &mut self,
        operators: &[(&str, T)],
        join: fn(Box<Expr>, Vec<(T, Expr)>) -> Expr,
        operand: impl Fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(operator) = self.cursor.choose(operators) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { join(Box::new(first), rest) })
    }

    /// UnaryExpr. Even an even number of signs converts to a number.
    fn unary(&mut self) -> Result<Expr> {
        let mut sign = None;
        while self.cursor.eat("-") {
            sign = Some(-sign.unwrap_or(1.0));
        }
        let operand = self.union()?;
        Ok(match sign {
            None => operand,
            Some(sign) => {
                Expr::Arithmetic(Box::new(operand), vec![(Operator::Multiply, Expr::Number(sign))])
            }
        })
    }

    /// UnionExpr.
    fn union(&mut self) -> Result<Expr> {
        let (at, first) = (self.cursor.at(), self.path()?);
        if self.cursor.peek() != Some('|') {
            return Ok(first);
        }
        let mut all = vec![only_nodes(first, at, "`|`")?];
        while self.cursor.eat("|") {
            let at = self.cursor.at();
            all.push(only_nodes(self.path()?, at, "`|`")?);
        }
        Ok(Expr::Union(all))
    }

    /// PathExpr, FilterExpr and LocationPath.
    fn path(&mut self) -> Result<Expr> {
        let (at, mut steps) = (self.cursor.at(), Vec::new());
        let start = if let Some(mut primary) = self.primary()? {
            if self.cursor.peek() == Some('[') {
                let nodes = only_nodes(primary, at, "a predicate")?;
                primary = Expr::Filter(Box::new(nodes), self.predicates()?);
            }
            if self.cursor.peek() != Some('/') {
                return Ok(primary);
            }
            Start::Nodes(Box::new(only_nodes(primary, at, "`/`")?))
        } else if self.cursor.peek() == Some('/') {
            let mut ahead = self.cursor;
            if ahead.eat("/") && ahead.peek() != Some('/') && !starts_step(ahead) {
                self.cursor = ahead;
            }
            Start::Root
        } else if starts_step(self.cursor) {
            steps.push(self.step()?);
            Start::Context
        } else {
            return self.cursor.expected("an expression");
        };
        while let Some(is_double) = self.cursor.choose(&[("//", true), ("/", false)]) {
            if is_double {
                steps.push(Step::new(Axis::DescendantOrSelf, NodeTest::Node, Vec::new()));
            }
            steps.push(self.step()?);
        }
        Ok(Expr::Path(Path { start, steps }))
    }

    /// Step and AxisSpecifier.
    fn step(&mut self) -> Result<Step> {
        if let Some(axis) = self.cursor.choose(&[("..", Axis::Parent), (".", Axis::Itself)]) {
            return Ok(Step::new(axis, NodeTest::Node, Vec::new()));
        }
        let (at, mut ahead) = (self.cursor.at(), self.cursor);
        let axis = if let Some(name) = ahead.name().filter(|_| ahead.eat("::")) {
            self.cursor = ahead;
            Axis::named(name).ok_or_else(|| (at, XPathFault::UnknownAxis(name.into())))?
        } else if self.cursor.eat("@") {
            Axis::Attribute
        } else {
            Axis::Child
        };
        Ok(Step::new(axis, self.node_test()?, self.predicates()?))
    }

    /// NodeTest and NameTest.
    fn node_test(&mut self) -> Result<NodeTest> {
        let at = self.cursor.at();
        if self.cursor.eat("*") {
            return Ok(NodeTest::AnyName);
        }
        let Some(name) = self.cursor.name() else {
            return self.cursor.expected("a name, `*` or a test such as `text()`");
        };
        if self.cursor.eat("(") {
            let test = match node_type(name) {
                Some(NodeTest::Instruction(_)) => {
                    NodeTest::Instruction(self.cursor.literal()?.map(Box::from))
                }
                Some(test) => test,
                None => return Err((at, XPathFault::CallAsStep(name.into()))),
            };
            return self.cursor.require(")").and(Ok(test));
        }
        let Some((prefix, local)) = name.split_once(':') else {
            return Ok(NodeTest::Name(name.into()));
        };
        let (binding, local) = (self.binding(prefix, at)?, (local != "*").then(|| local.into()));
        Ok(NodeTest::Prefixed { prefix: prefix.into(), binding, local })
    }

    fn binding(&mut self, prefix: &str, at: usize) -> Result<Binding> {
        match self.namespaces.get(prefix) {
            Some(uri) => Ok(Binding::Uri(uri.as_str().into())),
            None if self.is_strict && prefix == "xml" => Ok(Binding::Uri(XML_NAMESPACE.into())),
            None if self.is_strict => Err((at, XPathFault::UnboundPrefix(prefix.into()))),
            None => {
                let entry = self.prefixes.entry(prefix.into());
                let slot = entry.index();
                entry.or_insert(at);
                Ok(Binding::Document(slot))
            }
        }
    }

    /// Any number of Predicate.
    fn predicates(&mut self) -> Result<Vec<Expr>> {
        let mut all = Vec::new();
        while self.cursor.eat("[") {
            all.push(self.inner()?);
            self.cursor.require("]")?;
        }
        Ok(all)
    }

    /// PrimaryExpr, if one comes next.
    fn primary(&mut self) -> Result<Option<Expr>> {
        let (at, mut ahead) = (self.cursor.at(), self.cursor);
        Ok(Some(if let Some(number) = self.cursor.number() {
            Expr::Number(number)
        } else if let Some(text) = self.cursor.literal()? {
            Expr::Literal(text.into())
        } else if self.cursor.eat("$") {
            let Some(name) = self.cursor.name() else { return self.cursor.expected("a name") };
            Expr::Variable { slot: self.variables.insert_full(name.into()).0, at }
        } else if self.cursor.eat("(") {
            let inner = self.inner()?;
            self.cursor.require(")")?;
            inner
        } else if let Some(name) = ahead.name().filter(|name| node_type(name).is_none())
            && ahead.eat("(")
        {
            self.cursor = ahead;
            self.call(name, at)?
        } else {
            return Ok(None);
        }))
    }

    /// FunctionCall, after its `(`.
    fn call(&mut self, name: &str, at: usize) -> Result<Expr> {
        let of_exslt = || {
            let (prefix, local) = name.split_once(':')?;
            let uri = self.namespaces.get(prefix)?;
            let (usual, _) = EXSLT.iter().find(|(_, module)| module == uri)?;
            Function::named(&format!("{usual}:{local}"))
        };
        let function = Function::named(name).or_else(of_exslt);
        let function = function.ok_or_else(|| (at, XPathFault::UnknownFunction(name.into())))?;
        let mut arguments = Vec::new();
        while !self.cursor.eat(")") {
            if !arguments.is_empty() && !self.cursor.eat(",") {
                return self.cursor.expected("`,` or `)`");
            }
            let (at, argument) = (self.cursor.at(), self.inner()?);
            if function == Function::HasClass && argument.type_of() == Some(Type::Nodes) {
                return Err((at, XPathFault::ClassIsNoString(Type::Nodes)));
            }
            arguments.push(match function.takes_nodes() {
                true => only_nodes(argument, at, &format!("`{name}()`"))?,
                false => argument,
            });
        }
        if !function.arity().contains(&arguments.len()) {
            let (wanted, given) = (function.arity_in_words(), arguments.len());
            return Err((at, XPathFault::Arity { name: name.into(), wanted, given }));
        }
        if arguments.is_empty() && function.arity().contains(&1) {
            arguments.push(Expr::CONTEXT);
        }
        let pattern = match (function, &arguments[..]) {
            (Function::RegexTest, [_, Expr::Literal(pattern)]) => Pattern::new(pattern, ""),
            (Function::RegexTest, [_, Expr::Literal(pattern), Expr::Literal(flags)]) => {
                Pattern::new(pattern, flags)
            }
            _ => return Ok(Expr::Call { function, arguments, at }),
        };
        let pattern = Box::new(pattern.map_err(|fault| (at, fault))?);
        Ok(Expr::Matches(Box::new(arguments.swap_remove(0)), pattern))
    }
}

/// NodeType.
fn node_type(name: &str) -> Option<NodeTest> {
    match name {
        "node" => Some(NodeTest::Node),
        "text" => Some(NodeTest::Text),
        "comment" => Some(NodeTest::Comment),
        "processing-instruction" => Some(NodeTest::Instruction(None)),
        _ => None,
    }
}

fn starts_step(cursor: Cursor<'_>) -> bool {
    cursor.peek().is_some_and(|next| matches!(next, '.' | '@' | '*') || starts_name(next))
}

/// Refuses what cannot be a node-set. A variable is checked when it is read.
fn only_nodes(expr: Expr, at: usize, user: &str) -> Result<Expr> {
    match expr.type_of() {
        None | Some(Type::Nodes) => Ok(expr),
        Some(found) => Err((at, XPathFault::NeedsNodes { user: user.into(), found })),
    }
}
