//! What an HTML parser would make of a node's content, once it is written out.

use super::Node;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::{Dtd, Syntax};
use crate::store::token::Slice;

/// How what follows an element's start tag is read.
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

    /// Whether it may share a paragraph. All may but the elements whose row says otherwise.
    #[inline]
    pub(crate) fn is_htext(self) -> bool {
        self.row_data().is_none_or(|row| row.htext)
    }

    pub(crate) fn is_script_fallback(self) -> bool {
        self.rule() == Some(Rule::ScriptFallback)
    }

    /// Whether an edit gave it this text, as its own or as an attribute's.
    pub(crate) fn is_new_text(self, text: Slice) -> bool {
        text.start as usize >= self.document.parsed_text
    }

    pub(crate) fn is_only_child(self) -> bool {
        self.previous_sibling().is_none() && self.next_sibling().is_none()
    }

    /// An element of another syntax would be read by HTML's table, not by its own.
    #[inline]
    fn html_traits(self) -> Option<Traits> {
        if self.document.dtd().syntax() == Syntax::Html {
            return self.traits();
        }
        let html = Dtd::html();
        Some(html.table().index().traits[html.table().find(self.name()?)? as usize])
    }

    /// Whether an HTML parser would take a raw element or a comment inside it for something else.
    pub(crate) fn changes_reading(self) -> bool {
        use Rule::{Drawing, Formula, Frameset, ScriptFallback, Template};
        self.html_traits().is_some_and(|Traits { facts, rule, .. }| {
            facts.has(Facts::CDATA | Facts::RCDATA)
                || matches!(rule, Drawing | Formula | Frameset | ScriptFallback | Template)
        })
    }

    #[inline]
    pub(crate) fn holds(self) -> Holds {
        // The content of the standard's foreign rows says only what is valid.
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

/// Whether a comment with this text would end where it should.
pub(crate) fn comment_is_safe(text: &str) -> bool {
    !(text.starts_with('>')
        || text.starts_with("->")
        || text.contains("-->")
        || text.contains("--!>"))
}

/// Whether an element that holds this raw text would end at its own end tag, and no sooner.
pub(crate) fn raw_text_is_safe(element: Node<'_>, text: &str) -> bool {
    let name = element.name().unwrap_or_default().as_bytes();
    let starts_with_name = |rest: &[u8]| {
        rest.split_at_checked(name.len()).is_some_and(|(start, after)| {
            let ends_name = |byte: &u8| byte.is_ascii_whitespace() || b"/>".contains(byte);
            start.eq_ignore_ascii_case(name) && after.first().is_some_and(ends_name)
        })
    };
    // In a script, `<!--` and then a start tag hide the next end tag, unless `-->` comes first.
    let has_escapes = element.html_traits().is_some_and(|traits| traits.rule == Rule::Script);
    let (mut is_escaped, mut hides_end) = (false, false);
    for at in memchr::memchr2_iter(b'<', b'>', text.as_bytes()) {
        match &text.as_bytes()[at..] {
            [b'>', ..] if text[..at].ends_with("--") => (is_escaped, hides_end) = (false, false),
            [b'<', b'/', rest @ ..] if starts_with_name(rest) && hides_end => hides_end = false,
            [b'<', b'/', rest @ ..] if starts_with_name(rest) => return false,
            [b'<', b'!', b'-', b'-', ..] => is_escaped = has_escapes,
            [b'<', rest @ ..] if starts_with_name(rest) => hides_end = is_escaped,
            _ => {}
        }
    }
    !hides_end
}

/// The attribute by which a MathML annotation says what it holds.
pub(crate) const ENCODING: &str = "encoding";

/// Whether an annotation with this [`ENCODING`] holds HTML.
pub(crate) fn encodes_html(encoding: Option<&str>) -> bool {
    let types = ["text/html", "application/xhtml+xml"];
    encoding.is_some_and(|encoding| types.iter().any(|html| html.eq_ignore_ascii_case(encoding)))
}
