//! §13.2.6: the places inside SVG and MathML where HTML is read again.

use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};

/// The attribute by which a MathML annotation says what it holds.
pub(crate) const ENCODING: &str = "encoding";

/// How the tokens directly inside an element are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inside {
    Html,
    Foreign,
    /// An HTML integration point, such as `foreignObject`: text and start tags are HTML.
    HtmlPoint,
    /// A MathML text integration point, such as `mi`: the same, but a few tags stay foreign.
    MathTextPoint,
    /// An annotation that is not HTML: foreign content, or a drawing.
    Annotation,
}

impl Inside {
    /// `encoding` gives the element's [`ENCODING`].
    pub fn of<'a>(element: Traits, encoding: impl FnOnce() -> Option<&'a str>) -> Inside {
        let facts = element.facts;
        if !element.is_foreign() {
            Inside::Html
        } else if facts.has(Facts::HOLDS_HTML) {
            Inside::HtmlPoint
        } else if facts.has(Facts::ANNOTATION) {
            if encodes_html(encoding()) { Inside::HtmlPoint } else { Inside::Annotation }
        } else if facts.has(Facts::HOLDS_MATH_TEXT) {
            Inside::MathTextPoint
        } else {
            Inside::Foreign
        }
    }

    #[inline]
    pub fn reads_text_as_html(self) -> bool {
        !matches!(self, Inside::Foreign | Inside::Annotation)
    }

    /// `rule` is that of the tag's name in HTML, and `foreign_facts` gives those that it would have
    /// as a foreign element.
    #[inline]
    pub fn reads_tag_as_html(self, rule: Rule, foreign_facts: impl FnOnce() -> Facts) -> bool {
        match self {
            Inside::Html | Inside::HtmlPoint => true,
            Inside::MathTextPoint => !foreign_facts().has(Facts::STAYS_FOREIGN),
            Inside::Annotation => rule == Rule::Drawing,
            Inside::Foreign => false,
        }
    }
}

fn encodes_html(encoding: Option<&str>) -> bool {
    let types = ["text/html", "application/xhtml+xml"];
    encoding.is_some_and(|encoding| types.iter().any(|html| html.eq_ignore_ascii_case(encoding)))
}
