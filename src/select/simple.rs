//! The tests that look at one element, with the document's rules for letter case.

use selectors::attr::{CaseSensitivity, ParsedCaseSensitivity};

use super::test::{Simple, Value};
use crate::dtd::attribute::ValueType;
use crate::dtd::rule::Facts;
use crate::dtd::{Kind, Syntax};
use crate::store::view::Attribute;
use crate::tree::{Document, Node, NodeType, QuirksMode};

/// How names and values compare in one document.
#[derive(Clone, Copy)]
pub(super) struct Conventions {
    syntax: Syntax,
    names: CaseSensitivity,
    is_quirky: bool,
}

fn case(is_ignored: bool) -> CaseSensitivity {
    if is_ignored { CaseSensitivity::AsciiCaseInsensitive } else { CaseSensitivity::CaseSensitive }
}

impl Conventions {
    pub fn of(document: &Document) -> Conventions {
        let table = document.dtd().table();
        let is_quirky = document.quirks_mode() == QuirksMode::Quirks;
        Conventions { syntax: table.syntax, names: case(table.folds_case()), is_quirky }
    }

    #[inline]
    pub fn passes(self, element: Node<'_>, test: &Simple) -> bool {
        match test {
            Simple::Name(name) => {
                let is_it = |own: Option<&str>| own.is_some_and(|own| self.is_name(own, name));
                is_it(element.name()) || self.syntax == Syntax::Xml && is_it(element.local_name())
            }
            Simple::NoNamespace => element.namespace().is_none(),
            Simple::Id(id) => self.attribute(element, "id").is_some_and(|own| {
                let case = case(self.is_quirky || self.folds_value(element, "id"));
                case.eq(own.as_bytes(), id.as_bytes())
            }),
            Simple::Class(class) => self.attribute(element, "class").is_some_and(|own| {
                let case = case(self.is_quirky || self.folds_value(element, "class"));
                own.len() >= class.len()
                    && own
                        .split_ascii_whitespace()
                        .any(|own| case.eq(own.as_bytes(), class.as_bytes()))
            }),
            Simple::Attribute { name, in_any_namespace, value } => {
                element.attributes().any(|own| {
                    self.is_attribute(own, name, *in_any_namespace)
                        && value.as_ref().is_none_or(|value| self.has_value(element, own, value))
                })
            }
            Simple::Root => element.parent() == Some(element.document().root()),
            Simple::Empty => element.is_template() || !element.children().any(is_content),
            Simple::Link => {
                element.kind() == Some(Kind::Link)
                    && element.attributes().any(|own| self.is_attribute(own, "href", true))
            }
        }
    }

    /// The language that an element itself declares.
    pub fn language(self, element: Node<'_>) -> Option<&str> {
        let of_xml = |own: &Attribute<'_>| own.name() == "xml:lang" && own.namespace().is_some();
        let declared = element.attributes().find(of_xml).map(Attribute::value);
        declared.or_else(|| self.attribute(element, "lang"))
    }

    /// The language of what declares none: that of the last `Content-Language` pragma to name
    /// just one.
    pub fn default_language(self, document: &Document) -> Option<&str> {
        let pragmas = document.root().live_descendants().filter(|&node| {
            node.traits().is_some_and(|traits| traits.facts.has(Facts::DECLARES_ENCODING))
                && self
                    .attribute(node, "http-equiv")
                    .is_some_and(|name| name.eq_ignore_ascii_case("content-language"))
        });
        let contents = pragmas.filter_map(|node| self.attribute(node, "content"));
        contents
            .filter(|text| !text.contains(','))
            .filter_map(|text| text.split_ascii_whitespace().next())
            .last()
    }

    #[inline]
    fn is_name(self, own: &str, name: &str) -> bool {
        self.names.eq(own.as_bytes(), name.as_bytes())
    }

    #[inline]
    fn attribute<'a>(self, element: Node<'a>, name: &str) -> Option<&'a str> {
        element.attributes().find(|own| self.is_name(own.name(), name)).map(Attribute::value)
    }

    /// In XML a prefix is matched as it is written. In HTML, as in a browser, only `[*|href]`
    /// reaches an attribute that has a namespace.
    #[inline]
    fn is_attribute(self, own: Attribute<'_>, name: &str, in_any_namespace: bool) -> bool {
        if in_any_namespace {
            self.is_name(own.local_name(), name)
        } else {
            self.is_name(own.name(), name)
                && (self.syntax == Syntax::Xml || own.namespace().is_none())
        }
    }

    fn has_value(self, element: Node<'_>, own: Attribute<'_>, value: &Value) -> bool {
        let ignores_case = match value.case {
            ParsedCaseSensitivity::ExplicitCaseSensitive => false,
            ParsedCaseSensitivity::AsciiCaseInsensitive => true,
            ParsedCaseSensitivity::AsciiCaseInsensitiveIfInHtmlElementInHtmlDocument
                if self.syntax == Syntax::Html =>
            {
                element.namespace() == element.document().store.names().namespace_uri(1)
            }
            _ => self.folds_value(element, own.name()),
        };
        value.operator.eval_str(own.value(), &value.text, case(ignores_case))
    }

    /// SGML reads a value that is declared as a name or a keyword in any letter case.
    fn folds_value(self, element: Node<'_>, name: &str) -> bool {
        use ValueType::{Cdata, Entities, Entity};

        self.syntax == Syntax::Sgml
            && element.row_data().is_some_and(|row| {
                row.declared_attributes().iter().any(|declared| {
                    self.is_name(&declared.name, name)
                        && !matches!(declared.value_type, Cdata | Entity | Entities)
                })
            })
    }
}

fn is_content(node: Node<'_>) -> bool {
    node.is_element() || node.node_type() == NodeType::Text && node.value() != Some("")
}
