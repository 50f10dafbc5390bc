//! The tests that look at one start tag, with the document's rules for letter case.

use selectors::attr::{AttrSelectorOperator, CaseSensitivity, ParsedCaseSensitivity};

use super::test::{Simple, Value};
use crate::dtd::attribute::ValueType;
use crate::dtd::rule::Facts;
use crate::dtd::{Dtd, Kind, Syntax};
use crate::query::naming::Naming;
use crate::store::view::{Attribute, Tag};
use crate::tree::{Document, QuirksMode};

/// How names and values compare in one document.
#[derive(Clone, Copy)]
pub(crate) struct Conventions {
    syntax: Syntax,
    naming: Naming,
    is_quirky: bool,
}

fn case(is_ignored: bool) -> CaseSensitivity {
    if is_ignored { CaseSensitivity::AsciiCaseInsensitive } else { CaseSensitivity::CaseSensitive }
}

impl Conventions {
    #[inline]
    pub fn new(dtd: &Dtd, mode: QuirksMode) -> Conventions {
        let (table, is_quirky) = (dtd.table(), mode == QuirksMode::Quirks);
        Conventions { syntax: table.syntax, naming: Naming::of_table(table), is_quirky }
    }

    #[inline]
    pub(super) fn passes(self, element: Tag<'_>, test: &Simple) -> bool {
        match test {
            Simple::Name(name) => {
                let own = element.name();
                let may_have_prefix = self.syntax == Syntax::Xml
                    && own.as_bytes().get(own.len().wrapping_sub(name.len() + 1)) == Some(&b':');
                self.naming.same(if may_have_prefix { element.local_name() } else { own }, name)
            }
            _ => self.passes_other(element, test),
        }
    }

    fn passes_other(self, element: Tag<'_>, test: &Simple) -> bool {
        let traits = || element.store.names().traits(element.token.name);
        match test {
            Simple::Name(_) => self.passes(element, test),
            Simple::HasRule(rule) => traits().rule == *rule,
            Simple::HasFact(fact) => traits().facts.has(*fact),
            Simple::NoNamespace => element.namespace().is_none(),
            Simple::Id(id) => self.naming.attribute(element, "id").is_some_and(|own| {
                let case = case(self.is_quirky || self.folds_value(element, "id"));
                case.eq(own.as_bytes(), id.as_bytes())
            }),
            Simple::Class(class) if element.store.has_marks() => {
                self.has_class_outside_code(element, class)
            }
            Simple::Class(class) => self.naming.attribute(element, "class").is_some_and(|own| {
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
            Simple::Link => {
                element.kind() == Kind::Link
                    && (element.attributes().any(|own| self.is_attribute(own, "href", true))
                        || element.url().is_some())
            }
        }
    }

    /// A template may write the attribute once in each branch, and code in its value is no class.
    #[cold]
    fn has_class_outside_code(self, element: Tag<'_>, class: &str) -> bool {
        let values = element.attributes().filter(|own| self.naming.same(own.name(), "class"));
        let mut words = values.flat_map(|own| element.store.words_outside_code(own.raw.value));
        words.any(|own| case(self.is_quirky).eq(own.as_bytes(), class.as_bytes()))
    }

    /// The language that an element itself declares.
    pub fn language(self, element: Tag<'_>) -> Option<&str> {
        self.naming.language(element)
    }

    /// The language of what declares none: that of the last `Content-Language` pragma to name
    /// just one.
    pub fn default_language(self, document: &Document) -> Option<&str> {
        document
            .root()
            .live_descendants()
            .filter_map(|node| self.language_pragma(node.tag()?))
            .last()
    }

    pub fn language_pragma(self, element: Tag<'_>) -> Option<&str> {
        let is_pragma = self.passes(element, &Simple::HasFact(Facts::DECLARES_ENCODING))
            && self
                .naming
                .attribute(element, "http-equiv")?
                .eq_ignore_ascii_case("content-language");
        let content = self.naming.attribute(element, "content").filter(|_| is_pragma)?;
        content.split_ascii_whitespace().next().filter(|_| !content.contains(','))
    }

    /// Whether `own` is the language that `:lang` asks for, or a variety of it.
    pub fn is_in_language(own: &str, wanted: &str) -> bool {
        AttrSelectorOperator::DashMatch.eval_str(own, wanted, CaseSensitivity::AsciiCaseInsensitive)
    }

    /// In XML a prefix is matched as it is written. In HTML, as in a browser, only `[*|href]`
    /// reaches an attribute that has a namespace.
    #[inline]
    fn is_attribute(self, own: Attribute<'_>, name: &str, in_any_namespace: bool) -> bool {
        if in_any_namespace {
            self.naming.same(own.local_name(), name)
        } else {
            self.naming.same(own.name(), name)
                && (self.syntax == Syntax::Xml || own.namespace().is_none())
        }
    }

    fn has_value(self, element: Tag<'_>, own: Attribute<'_>, value: &Value) -> bool {
        let ignores_case = match value.case {
            ParsedCaseSensitivity::ExplicitCaseSensitive => false,
            ParsedCaseSensitivity::AsciiCaseInsensitive => true,
            ParsedCaseSensitivity::AsciiCaseInsensitiveIfInHtmlElementInHtmlDocument
                if self.syntax == Syntax::Html =>
            {
                element.namespace() == element.store.names().namespace_uri(1)
            }
            _ => self.folds_value(element, own.name()),
        };
        if value.operator == AttrSelectorOperator::Includes && own.store.holds_code(own.raw.value) {
            let mut words = own.store.words_outside_code(own.raw.value);
            return words.any(|own| case(ignores_case).eq(own.as_bytes(), value.text.as_bytes()));
        }
        value.operator.eval_str(own.value(), &value.text, case(ignores_case))
    }

    /// SGML reads a value that is declared as a name or a keyword in any letter case.
    fn folds_value(self, element: Tag<'_>, name: &str) -> bool {
        use ValueType::{Cdata, Entities, Entity};

        self.syntax == Syntax::Sgml
            && element.store.names().row(element.token.name).is_some_and(|row| {
                row.declared_attributes().iter().any(|declared| {
                    self.naming.same(&declared.name, name)
                        && !matches!(declared.value_type, Cdata | Entity | Entities)
                })
            })
    }
}
