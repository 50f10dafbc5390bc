//! What can be said of one node for sure, given that a template's code may decide the rest.

use std::ops::Not;

use crate::check::language::Language;
use crate::check::placement::stands_for_code;
use crate::check::rules::{Plan, Rulebook};
use crate::check::together::Together;
use crate::dtd::rule::Facts;
use crate::dtd::table::Table;
use crate::store::view::Attribute;
use crate::tree::{Document, Node};

/// The answer to a test. `min` is its "and", and `max` its "or".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Truth {
    No,
    /// A template's code decides, or another file does.
    Maybe,
    Yes,
}

impl From<bool> for Truth {
    fn from(is_so: bool) -> Truth {
        if is_so { Truth::Yes } else { Truth::No }
    }
}

impl Not for Truth {
    type Output = Truth;

    fn not(self) -> Truth {
        match self {
            Truth::No => Truth::Yes,
            Truth::Maybe => Truth::Maybe,
            Truth::Yes => Truth::No,
        }
    }
}

/// What a tag says of one attribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Given<'a> {
    Absent,
    /// Code may write it, or leave it out.
    Unknown,
    /// It is there, and code writes its value.
    Computed,
    Text(&'a str),
}

impl<'a> Given<'a> {
    pub fn is_present(self) -> Truth {
        match self {
            Given::Absent => Truth::No,
            Given::Unknown => Truth::Maybe,
            Given::Computed | Given::Text(_) => Truth::Yes,
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match self {
            Given::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// A document, with the rules of its table.
pub(crate) struct Subject<'a> {
    pub document: &'a Document,
    pub table: &'a Table,
    pub book: &'a Rulebook,
    pub together: &'a Together<'a>,
    language: &'a Language,
    /// By the document's names.
    plans: Vec<std::cell::OnceCell<&'a Plan>>,
}

impl<'a> Subject<'a> {
    pub fn new(
        document: &'a Document,
        book: &'a Rulebook,
        together: &'a Together<'a>,
    ) -> Subject<'a> {
        let plans = vec![Default::default(); document.store.names().len()];
        let (table, language) = (document.dtd().table(), Language::of(document.dtd()));
        Subject { document, table, book, together, language, plans }
    }

    /// `None` for a node that is no element.
    pub fn plan(&self, node: Node<'_>) -> Option<&'a Plan> {
        let name = node.data().label.name()?;
        Some(
            self.plans[name as usize]
                .get_or_init(|| self.book.plan(self.document.store.names(), name)),
        )
    }

    /// Whether the node stands for markup that is not written here: code, a wrapper or a component.
    pub fn is_opaque(&self, node: Node<'_>) -> bool {
        let is_wrapper = node.traits().is_some_and(|own| own.facts.has(Facts::TRANSPARENT));
        is_wrapper
            || (!self.table.code.is_empty()
                && (stands_for_code(node) || self.plan(node).is_some_and(|it| !it.follows_html)))
    }

    /// Whether code or a directive may add attributes to the tag, repeat it or leave it out.
    pub fn is_dynamic(&self, element: Node<'_>) -> bool {
        self.has_code_in_tag(element)
            || ((!self.book.directives.is_empty() || self.language.has_bindings())
                && element.attributes().any(|each| self.is_directive(each.name())))
    }

    pub fn is_directive(&self, name: &str) -> bool {
        self.book.directives.iter().any(|pattern| self.table.matches_attribute(pattern, name))
            || self.language.binds(self.table, name, None)
    }

    fn has_code_in_tag(&self, element: Node<'_>) -> bool {
        let store = &self.document.store;
        store.has_marks() && element.attributes().any(|each| store.holds_code(each.raw.name))
    }

    pub fn attribute(&self, element: Node<'a>, name: &str) -> Option<Attribute<'a>> {
        let place = self.document.store.find_attribute(element.data().data.attributes(), name)?;
        element.attributes().nth(place)
    }

    pub fn given(&self, element: Node<'a>, name: &str) -> Given<'a> {
        self.given_as(element, self.attribute(element, name))
    }

    /// As `given`, for an attribute that has been looked up.
    pub fn given_as(&self, element: Node<'a>, found: Option<Attribute<'a>>) -> Given<'a> {
        match found {
            None if self.is_dynamic(element) => Given::Unknown,
            None => Given::Absent,
            Some(_) if self.has_code_in_tag(element) => Given::Unknown,
            Some(attribute) => self.value(attribute).map_or(Given::Computed, Given::Text),
        }
    }

    /// The value, unless code writes part of it.
    pub fn value(&self, attribute: Attribute<'a>) -> Option<&'a str> {
        (!self.document.store.holds_code(attribute.raw.value)).then(|| attribute.value())
    }
}
