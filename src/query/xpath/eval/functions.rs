//! The core functions (section 4), `has-class` and EXSLT's. The parser has counted the arguments.

use std::borrow::Cow;
use std::iter::successors;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::paths::put_in_order;
use super::{Evaluator, Focus};
use crate::query::xpath::item::Item;
use crate::query::xpath::pattern::Pattern;
use crate::query::xpath::strings::{has_class, normalize_space, substring, translate, words};
use crate::query::xpath::syntax::expr::Expr;
use crate::query::xpath::syntax::function::Function;
use crate::query::xpath::value::{Type, parse_number, round};
use crate::store::view::Attribute;
use crate::tree::Node;
use crate::tree::arena::Id;

impl<'a> Evaluator<'a> {
    pub(super) fn boolean_function(
        &self,
        function: Function,
        arguments: &[Expr],
        at: usize,
        focus: Focus<'a>,
    ) -> bool {
        let string = |place: usize| self.string(&arguments[place], focus);
        match function {
            Function::Boolean => self.boolean(&arguments[0], focus),
            Function::Not => !self.boolean(&arguments[0], focus),
            Function::StartsWith => string(0).starts_with(&*string(1)),
            Function::Contains => string(0).contains(&*string(1)),
            Function::Lang => self.is_in_language(focus.item.node(), &string(0)),
            Function::HasClass => {
                let classes = focus.item.as_node().map(|it| self.classes(it)).unwrap_or_default();
                self.spend(focus.item.attribute_count() / 4 + classes.len() / 16)
                    && (0..arguments.len()).all(|place| has_class(&classes, &string(place)))
            }
            Function::RegexTest => {
                let flags = if arguments.len() > 2 { string(2) } else { "".into() };
                let pattern = self.pattern(&string(1), &flags, at);
                pattern.is_some_and(|pattern| self.is_match(&string(0), &pattern))
            }
            Function::HasSameNode => {
                !self.nodes_function(Function::Intersection, arguments, focus).is_empty()
            }
            _ => function == Function::True,
        }
    }

    pub(super) fn number_function(
        &self,
        function: Function,
        arguments: &[Expr],
        focus: Focus<'a>,
    ) -> f64 {
        let number = || self.number(&arguments[0], focus);
        match function {
            Function::Last => focus.size as f64,
            Function::Position => focus.position as f64,
            Function::Count => self.nodes(&arguments[0], focus).len() as f64,
            Function::StringLength => self.string(&arguments[0], focus).chars().count() as f64,
            Function::Sum => {
                let items = self.nodes(&arguments[0], focus);
                items.into_iter().fold(0.0, |sum, item| sum + parse_number(&self.text(item)))
            }
            Function::Floor => number().floor(),
            Function::Ceiling => number().ceil(),
            Function::Round => round(number()),
            _ => number(),
        }
    }

    pub(super) fn string_function<'e>(
        &'e self,
        function: Function,
        arguments: &'e [Expr],
        at: usize,
        focus: Focus<'a>,
    ) -> Cow<'e, str> {
        let string = |place: usize| self.string(&arguments[place], focus);
        // These go through their text one character at a time, or hold many texts at once.
        let slowly = |place| Some(string(place)).filter(|text| self.spend(text.len()));
        let slowly = |place| slowly(place).unwrap_or_default();
        let name = |part: fn(Item<'a>) -> Option<&'a str>| {
            self.first(&arguments[0], focus).and_then(part).unwrap_or_default().into()
        };
        match function {
            Function::Name => name(Item::name),
            Function::LocalName => name(Item::local_name),
            Function::NamespaceUri => name(Item::namespace_uri),
            Function::Concat => (0..arguments.len()).map(slowly).collect::<String>().into(),
            Function::SubstringBefore => {
                string(0).split_once(&*string(1)).unwrap_or_default().0.to_owned().into()
            }
            Function::SubstringAfter => {
                string(0).split_once(&*string(1)).unwrap_or_default().1.to_owned().into()
            }
            Function::Substring => {
                let length = arguments.get(2).map(|length| self.number(length, focus));
                substring(&slowly(0), self.number(&arguments[1], focus), length).into()
            }
            Function::NormalizeSpace => normalize_space(&slowly(0)).into(),
            Function::Translate => translate(&slowly(0), &slowly(1), &string(2)).into(),
            Function::RegexReplace => {
                let pattern = self.pattern(&string(1), &string(2), at);
                let replace =
                    |it: Arc<Pattern>| it.replace(&string(0), &string(3), |n| self.spend(n));
                pattern.map(replace).unwrap_or_default().into()
            }
            _ => string(0),
        }
    }

    /// `id()`, and those of EXSLT's module Sets.
    pub(super) fn nodes_function(
        &self,
        function: Function,
        arguments: &[Expr],
        focus: Focus<'a>,
    ) -> Vec<Item<'a>> {
        if function == Function::Id {
            return self.elements_by_id(&arguments[0], focus);
        }
        let mut items = self.nodes(&arguments[0], focus);
        let others = arguments.get(1).map(|others| self.nodes(others, focus)).unwrap_or_default();
        match (function, others.first()) {
            (Function::Distinct, _) => {
                let mut seen = std::collections::HashSet::new();
                let mut is_new = |text: Cow<'a, str>| self.spend(text.len()) && seen.insert(text);
                items.retain(|&item| is_new(self.text(item)));
            }
            (Function::Leading | Function::Trailing, None) => {}
            (Function::Leading | Function::Trailing, Some(divide)) => {
                match items.iter().position(|item| item == divide) {
                    Some(place) if function == Function::Leading => items.truncate(place),
                    Some(place) => drop(items.drain(..=place)),
                    None => items.clear(),
                }
            }
            _ => {
                #[allow(clippy::mutable_key_type, reason = "a node's hash is that of its id")]
                let others: FxHashSet<_> = others.into_iter().collect();
                items.retain(|item| others.contains(item) == (function == Function::Intersection));
            }
        }
        items
    }

    fn elements_by_id(&self, argument: &Expr, focus: Focus<'a>) -> Vec<Item<'a>> {
        let mut found = FxHashSet::default();
        let mut look_up = |text: &str| {
            let ids = words(text).take_while(|_| self.spend(1));
            found.extend(ids.filter_map(|id| Some(self.owner_of(id)?.id)));
        };
        match self.type_of(argument, focus) {
            Type::Nodes => {
                self.nodes(argument, focus).into_iter().for_each(|item| look_up(&self.text(item)))
            }
            _ => look_up(&self.string(argument, focus)),
        }
        let element = |id: Id| Item::from(Node { document: self.document, id });
        let mut items = found.into_iter().map(element).collect();
        put_in_order(&mut items);
        items
    }

    /// A template may write the attribute once in each branch, and code in its value is no class.
    fn classes(&self, element: Node<'a>) -> Cow<'a, str> {
        let store = &self.document.store;
        let mut all =
            element.attributes().filter(|own| self.names.naming.same(own.name(), "class"));
        if !store.has_marks() {
            return all.next().map_or("", Attribute::value).into();
        }
        all.flat_map(|own| store.words_outside_code(own.raw.value))
            .collect::<Vec<_>>()
            .join(" ")
            .into()
    }

    fn is_in_language(&self, node: Node<'a>, wanted: &str) -> bool {
        let declared = |node: Node<'a>| match self.program.options.is_strict {
            true => node.attribute("xml:lang"),
            false => self.names.naming.language(node.tag()?),
        };
        let own = successors(Some(node), |node| node.parent().filter(|_| self.spend(1)))
            .find_map(declared);
        own.and_then(|own| own.split_at_checked(wanted.len())).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('-'))
        })
    }

    /// A search cannot be stopped, so it is paid for at its worst before it starts.
    pub(super) fn is_match(&self, text: &str, pattern: &Pattern) -> bool {
        self.spend(pattern.cost_on(text)) && pattern.is_match(text)
    }

    /// A call compiles its pattern again only when that changes.
    fn pattern(&self, text: &str, flags: &str, at: usize) -> Option<Arc<Pattern>> {
        let mut patterns = self.memory.patterns.borrow_mut();
        if let Some(last) = patterns.get(&at).filter(|last| last.0 == text && last.1 == flags) {
            return Some(Arc::clone(&last.2));
        }
        let pattern = self.spend(text.len()).then(|| Pattern::new(text, flags))?;
        let pattern = Arc::new(pattern.map_err(|fault| self.fail(at, fault)).ok()?);
        patterns.insert(at, (text.into(), flags.into(), Arc::clone(&pattern)));
        self.spend(pattern.cost).then_some(pattern)
    }
}
