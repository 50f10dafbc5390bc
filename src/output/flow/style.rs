//! What an element's own attributes say about how it shows. No style sheet is read.

use super::conventions::RENDERING_PREFIXES;
use crate::dtd::Syntax;
use crate::dtd::display::Display;
use crate::tree::Node;

// The parser's copies of an element share its attributes, so reading all would be quadratic.
pub(crate) const MOST_ATTRIBUTES: usize = 64;
const LONGEST_STYLE: usize = 2048;

#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    /// It takes no room: `hidden`, or `display: none`.
    pub is_removed: bool,
    /// It takes room, and is not painted: `visibility: hidden`.
    pub is_invisible: bool,
    /// It only repeats or adorns what is near it: `aria-hidden`.
    pub is_decoration: bool,
    /// It is painted although its parent is not: `visibility: visible`.
    pub is_visible: bool,
    /// Its class is that of a rendered formula.
    pub is_rendering: bool,
    /// It is not copied with the text around it: `user-select: none`.
    pub is_unselectable: bool,
    /// It is out of the line of its neighbours: it floats, is positioned, or is a flex item.
    pub is_apart: bool,
    /// Its children are flex items.
    pub is_flex: bool,
    pub is_block: bool,
    pub is_struck: bool,
    /// A superscript or a subscript, by `vertical-align`.
    pub script: Option<Display>,
    /// `None` if it is as the element's kind and its parent have it.
    pub is_bold: Option<bool>,
    pub is_italic: Option<bool>,
}

impl Style {
    #[inline]
    pub fn of(element: Node<'_>) -> Style {
        let (store, mut style, mut css) = (&element.document.store, Style::default(), None);
        for attribute in
            store.attributes(element.data().data.attributes()).iter().take(MOST_ATTRIBUTES)
        {
            // Most attributes are told by their length alone to be none of these.
            if !matches!(attribute.name.len(), 5 | 6 | 11) {
                continue;
            }
            let (name, value) = (store.text(attribute.name), || store.text(attribute.value));
            if name == "class" {
                style.is_rendering = RENDERING_PREFIXES.strip(value()).is_some();
            } else if name.eq_ignore_ascii_case("style") {
                css = Some(value());
            } else if name.eq_ignore_ascii_case("hidden") {
                // Only in HTML does an attribute hold by being there.
                style.is_removed = element.document.dtd().syntax() == Syntax::Html
                    || !is_among(value(), &["false", "no", "0"]);
            } else if name.eq_ignore_ascii_case("aria-hidden") {
                style.is_decoration = is_among(value(), &["true"]);
            }
        }
        css.map_or(style, |css| style.with(&css[..css.floor_char_boundary(LONGEST_STYLE)]))
    }

    /// The later of two declarations wins, unless only the earlier is `!important`.
    fn with(mut self, css: &str) -> Style {
        let mut has_important = false;
        for (property, value) in declarations(css) {
            has_important |= value.contains('!');
            self.declare(property, value);
        }
        if has_important {
            for (property, value) in declarations(css) {
                value.split_once('!').inspect(|(value, _)| self.declare(property, value));
            }
        }
        self
    }

    fn declare(&mut self, property: &str, value: &str) {
        let is = |name: &str| property.eq_ignore_ascii_case(name);
        let words = || value.split_ascii_whitespace();
        let has = |any: &[&str]| words().any(|word| is_among(word, any));
        if is("display") && !value.is_empty() {
            self.is_removed = has(&["none"]);
            self.is_block = has(&["block", "flex", "grid", "list-item", "table"]);
            self.is_flex = has(&["flex", "inline-flex"]);
        } else if is("float") || is("position") {
            self.is_apart |= has(&["left", "right", "absolute", "fixed"]);
        } else if is("user-select") || is("-webkit-user-select") {
            self.is_unselectable = has(&["none"]);
        } else if is("visibility") {
            self.is_invisible = has(&["hidden", "collapse"]);
            self.is_visible = has(&["visible"]);
        } else if is("vertical-align") {
            let raised = has(&["super"]).then_some(Display::Superscript);
            self.script = raised.or(has(&["sub"]).then_some(Display::Subscript));
        } else if is("font-weight") {
            self.is_bold = words().find_map(is_bold);
        } else if is("font-style") {
            self.is_italic = words().find_map(is_italic);
        } else if is("font") && words().nth(1).is_some() {
            // The shorthand resets what it does not give.
            self.is_bold = Some(words().any(|word| is_bold(word) == Some(true)));
            self.is_italic = Some(has(&["italic", "oblique"]));
        } else if is("text-decoration") || is("text-decoration-line") {
            self.is_struck = has(&["line-through"]);
        }
    }
}

/// Each property of a `style` attribute, with its value.
pub(crate) fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    css.split(';').filter_map(|declaration| {
        let (property, value) = declaration.split_once(':')?;
        // What stands before a `/` is a comment.
        let start = property.bytes().rposition(|byte| byte == b'/').map_or(0, |at| at + 1);
        Some((property[start..].trim_ascii(), value.trim_ascii()))
    })
}

fn is_among(word: &str, any: &[&str]) -> bool {
    any.iter().any(|each| each.eq_ignore_ascii_case(word))
}

fn is_bold(weight: &str) -> Option<bool> {
    match weight.parse::<u16>() {
        Ok(weight) => Some(weight >= 600),
        _ if is_among(weight, &["bold", "bolder"]) => Some(true),
        _ => is_among(weight, &["normal", "lighter", "initial"]).then_some(false),
    }
}

fn is_italic(style: &str) -> Option<bool> {
    let is_italic = is_among(style, &["italic", "oblique"]);
    (is_italic || is_among(style, &["normal", "initial"])).then_some(is_italic)
}
