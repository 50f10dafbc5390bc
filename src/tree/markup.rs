//! What an HTML parser would make of a node's content, once it is written out.

use super::Node;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::{Dtd, Syntax};
use crate::store::reading::raw_text::RawText;
use crate::store::token::Slice;

/// How an HTML parser reads what follows an element's start tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Markup,
    /// Text with references.
    Text,
    RawText,
    Nothing,
}

impl Node<'_> {
    #[inline]
    pub(crate) fn rule(self) -> Option<Rule> {
        self.traits().map(|traits| traits.rule)
    }

    /// Whether the node may share a paragraph. Any may, unless its row says otherwise.
    #[inline]
    pub(crate) fn is_htext(self) -> bool {
        self.row_data().is_none_or(|row| row.htext)
    }

    pub(crate) fn is_script_fallback(self) -> bool {
        self.rule() == Some(Rule::ScriptFallback)
    }

    /// Whether `text`, the node's own or an attribute's, was written by an edit and not parsed.
    pub(crate) fn is_new_text(self, text: Slice) -> bool {
        text.start as usize >= self.document.parsed_text
    }

    pub(crate) fn is_only_child(self) -> bool {
        self.previous_sibling().is_none() && self.next_sibling().is_none()
    }

    /// The traits by which an HTML parser would read the element, even if it is XML or SGML.
    #[inline]
    fn html_traits(self) -> Option<Traits> {
        if self.document.dtd().syntax() == Syntax::Html {
            return self.traits();
        }
        let html = Dtd::html();
        Some(html.table().index().traits[html.table().find(self.name()?)? as usize])
    }

    /// Whether an HTML parser could read a raw text element or a comment in this one differently.
    pub(crate) fn changes_reading(self) -> bool {
        use Rule::{Drawing, Formula, Frameset, ScriptFallback, Template};
        self.html_traits().is_some_and(|Traits { facts, rule, .. }| {
            facts.has(Facts::CDATA | Facts::RCDATA)
                || matches!(rule, Drawing | Formula | Frameset | ScriptFallback | Template)
        })
    }

    #[inline]
    pub(crate) fn holds(self) -> Holds {
        // The `content` of an SVG or MathML row affects only validity, not parsing.
        let traits = self.html_traits().filter(|own| !own.is_foreign() || own.rule == Rule::Added);
        let Some(Traits { facts, rule, .. }) = traits else { return Holds::Markup };
        if facts.has(Facts::VOID) && self.first_child().is_none() {
            Holds::Nothing
        } else if facts.has(Facts::CDATA)
            || (rule == Rule::ScriptFallback && self.document.scripting)
        {
            Holds::RawText
        } else if facts.has(Facts::RCDATA) {
            Holds::Text
        } else {
            Holds::Markup
        }
    }
}

/// Whether an element that holds this raw text would end at its own end tag, and no sooner.
pub(crate) fn raw_text_is_safe(element: Node<'_>, text: &str) -> bool {
    let (own, html) = (element.document.dtd(), Dtd::html());
    let table = if own.syntax() == Syntax::Html { own.table() } else { html.table() };
    let is_script = element.html_traits().is_some_and(|traits| traits.rule == Rule::Script);
    RawText::new(table, element.name().unwrap_or_default(), is_script).can_hold(text)
}
