//! The core functions (section 4), `has-class` and `re:test`. The parser has counted the arguments.

use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::successors;

use super::paths::put_in_order;
use super::{Evaluator, Focus};
use crate::dtd::Syntax;
use crate::dtd::attribute::ValueType;
use crate::query::xpath::item::Item;
use crate::query::xpath::strings::{normalize_space, regex, substring, translate, words};
use crate::query::xpath::syntax::expr::Expr;
use crate::query::xpath::syntax::function::Function;
use crate::query::xpath::value::{Type, parse_number, round};
use crate::store::view::Attribute;
use crate::tree::Node;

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
                let own = |element: Node<'a>| self.names.naming.attribute(element.tag()?, "class");
                let classes = focus.item.as_node().and_then(own).unwrap_or_default();
                (0..arguments.len())
                    .map(string)
                    .all(|class| classes.split_ascii_whitespace().any(|own| own == class))
            }
            Function::RegexTest => {
                let flags = if arguments.len() > 2 { string(2) } else { "".into() };
                self.is_match(&string(0), &string(1), &flags, at)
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
                items.iter().fold(0.0, |sum, item| sum + parse_number(&item.text()))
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
        focus: Focus<'a>,
    ) -> Cow<'e, str> {
        let string = |place: usize| self.string(&arguments[place], focus);
        let name = |part: fn(Item<'a>) -> Option<&'a str>| {
            self.first(&arguments[0], focus).and_then(part).unwrap_or_default().into()
        };
        match function {
            Function::Name => name(Item::name),
            Function::LocalName => name(Item::local_name),
            Function::NamespaceUri => name(Item::namespace_uri),
            Function::Concat => (0..arguments.len()).map(string).collect::<String>().into(),
            Function::SubstringBefore => {
                string(0).split_once(&*string(1)).unwrap_or_default().0.to_owned().into()
            }
            Function::SubstringAfter => {
                string(0).split_once(&*string(1)).unwrap_or_default().1.to_owned().into()
            }
            Function::Substring => {
                let length = arguments.get(2).map(|length| self.number(length, focus));
                substring(&string(0), self.number(&arguments[1], focus), length).into()
            }
            Function::NormalizeSpace => normalize_space(&string(0)).into(),
            Function::Translate => translate(&string(0), &string(1), &string(2)).into(),
            _ => string(0),
        }
    }

    /// `id()`
    pub(super) fn elements_by_id(&self, argument: &Expr, focus: Focus<'a>) -> Vec<Item<'a>> {
        let texts = match self.type_of(argument, focus) {
            Type::Nodes => self.nodes(argument, focus).iter().map(|item| item.text()).collect(),
            _ => vec![self.string(argument, focus)],
        };
        let owners = self.memory.ids.get_or_init(|| {
            let mut owners = HashMap::new();
            for element in self.document.root().live_descendants() {
                for id in element.attributes().filter(|&own| self.is_id(element, own)) {
                    owners.entry(id.value()).or_insert(element);
                }
            }
            owners
        });
        let ids = texts.iter().flat_map(|text| words(text));
        let mut items = ids.filter_map(|id| Some(Item::from(*owners.get(id)?))).collect();
        put_in_order(&mut items);
        items
    }

    fn is_id(&self, element: Node<'_>, attribute: Attribute<'_>) -> bool {
        let (table, naming) = (self.document.dtd().table(), self.names.naming);
        if table.syntax == Syntax::Html {
            return naming.same(attribute.name(), "id");
        }
        let own = element.row_data().map(|row| row.declared_attributes()).unwrap_or_default();
        attribute.name() == "xml:id"
            || own.iter().chain(&*table.global_attributes).any(|declared| {
                declared.value_type == ValueType::Id
                    && naming.same(attribute.name(), &declared.name)
            })
    }

    fn is_in_language(&self, node: Node<'a>, wanted: &str) -> bool {
        let declared = |node: Node<'a>| match self.program.is_strict {
            true => node.attribute("xml:lang"),
            false => self.names.naming.language(node.tag()?),
        };
        let own = successors(Some(node), |node| node.parent()).find_map(declared);
        own.and_then(|own| own.split_at_checked(wanted.len())).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('-'))
        })
    }

    /// A call compiles its pattern again only when that changes.
    fn is_match(&self, text: &str, pattern: &str, flags: &str, at: usize) -> bool {
        let mut patterns = self.memory.patterns.borrow_mut();
        if !patterns.get(&at).is_some_and(|last| last.0 == pattern && last.1 == flags) {
            match regex(pattern, flags) {
                Ok(compiled) => patterns.insert(at, (pattern.into(), flags.into(), compiled)),
                Err(message) => {
                    self.fail(at, message);
                    return false;
                }
            };
        }
        patterns[&at].2.is_match(text)
    }
}
