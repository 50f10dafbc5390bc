//! What an element's own attributes say about how it shows. No style sheet is read.

use super::conventions::RENDERING_PREFIXES;
use crate::dtd::Syntax;
use crate::store::token::RawAttribute;
use crate::tree::Node;

// The parser's copies of an element share its attributes, so reading all would be quadratic.
pub(crate) const MOST_ATTRIBUTES: usize = 64;
const LONGEST_STYLE: usize = 2048;

/// One thing that an element's attributes can say.
#[derive(Clone, Copy)]
pub(crate) enum Is {
    /// It takes no room: `hidden`, or `display: none`.
    Removed,
    /// It takes room, and is not painted: `visibility: hidden`.
    Invisible,
    /// It only repeats or adorns what is near it: `aria-hidden`.
    Decoration,
    /// It is painted although its parent is not: `visibility: visible`.
    Visible,
    /// Its class is that of a rendered formula.
    Rendering,
    /// It is not copied with the text around it: `user-select: none`.
    Unselectable,
    /// It is out of the line of its neighbours: it floats, is positioned, or is a flex item.
    Apart,
    /// Its children are flex items.
    Flex,
    Block,
    Struck,
    /// It is a superscript, by `vertical-align`.
    Raised,
    Lowered,
    Bold,
    NotBold,
    Italic,
    NotItalic,
}

/// A bit for each [`Is`]. As one word it stays in a register, on its way through each step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style(u16);

impl Style {
    #[inline(always)]
    pub fn has(self, what: Is) -> bool {
        self.0 & 1 << what as u16 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, what: Is, holds: bool) {
        self.0 = self.0 & !(1 << what as u16) | u16::from(holds) << what as u16;
    }

    /// Which of two opposites it says. `None` leaves that to the element's kind and its parent.
    #[inline(always)]
    pub fn choice(self, [yes, no]: [Is; 2]) -> Option<bool> {
        (self.has(yes) || self.has(no)).then_some(self.has(yes))
    }

    fn choose(&mut self, [yes, no]: [Is; 2], choice: Option<bool>) {
        self.set(yes, choice == Some(true));
        self.set(no, choice == Some(false));
    }

    #[inline(always)]
    pub fn of(element: Node<'_>) -> Style {
        if Style::is_unsaid(element) { Style::default() } else { Style::read(element) }
    }

    /// Whether a glance shows that the element's attributes say nothing. Most are told by their
    /// length alone, and most of the rest are a class that is no formula's.
    #[inline(always)]
    pub fn is_unsaid(element: Node<'_>) -> bool {
        let store = &element.document.store;
        for attribute in first_attributes(element) {
            let is = |name: &[u8]| store.bytes(attribute.name).eq_ignore_ascii_case(name);
            let may_tell = match attribute.name.len() {
                5 if store.bytes(attribute.name) == b"class" => {
                    RENDERING_PREFIXES.may_start(store.bytes(attribute.value))
                }
                5 => is(b"style"),
                6 => is(b"hidden"),
                11 => is(b"aria-hidden"),
                _ => false,
            };
            if may_tell {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn read(element: Node<'_>) -> Style {
        let (store, mut style, mut css) = (&element.document.store, Style::default(), None);
        let attributes = first_attributes(element);
        for attribute in attributes.iter().filter(|it| matches!(it.name.len(), 5 | 6 | 11)) {
            let (name, value) = (store.text(attribute.name), || store.text(attribute.value));
            if name == "class" {
                style.set(Is::Rendering, RENDERING_PREFIXES.strip(value()).is_some());
            } else if name.eq_ignore_ascii_case("style") {
                css = Some(value());
            } else if name.eq_ignore_ascii_case("hidden") {
                // Only in HTML does an attribute hold by being there.
                style.set(
                    Is::Removed,
                    element.document.dtd().syntax() == Syntax::Html
                        || !is_among(value(), &["false", "no", "0"]),
                );
            } else if name.eq_ignore_ascii_case("aria-hidden") {
                style.set(Is::Decoration, is_among(value(), &["true"]));
            }
        }
        css.map_or(style, |css| style.with(&css[..css.floor_char_boundary(LONGEST_STYLE)]))
    }

    /// The later of two declarations wins, unless only the earlier is `!important`.
    fn with(mut self, css: &str) -> Style {
        declarations(css).for_each(|(property, value)| self.declare(property, value));
        if css.contains('!') {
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
            self.set(Is::Removed, has(&["none"]));
            self.set(Is::Block, has(&["block", "flex", "grid", "list-item", "table"]));
            self.set(Is::Flex, has(&["flex", "inline-flex"]));
        } else if is("float") || is("position") {
            self.set(
                Is::Apart,
                self.has(Is::Apart) || has(&["left", "right", "absolute", "fixed"]),
            );
        } else if is("user-select") || is("-webkit-user-select") {
            self.set(Is::Unselectable, has(&["none"]));
        } else if is("visibility") {
            self.set(Is::Invisible, has(&["hidden", "collapse"]));
            self.set(Is::Visible, has(&["visible"]));
        } else if is("vertical-align") {
            self.set(Is::Raised, has(&["super"]));
            self.set(Is::Lowered, has(&["sub"]));
        } else if is("font-weight") {
            self.choose([Is::Bold, Is::NotBold], words().find_map(is_bold));
        } else if is("font-style") {
            self.choose([Is::Italic, Is::NotItalic], words().find_map(is_italic));
        } else if is("font") && words().nth(1).is_some() {
            // The shorthand resets what it does not give.
            self.choose(
                [Is::Bold, Is::NotBold],
                Some(words().any(|word| is_bold(word) == Some(true))),
            );
            self.choose([Is::Italic, Is::NotItalic], Some(has(&["italic", "oblique"])));
        } else if is("text-decoration") || is("text-decoration-line") {
            self.set(Is::Struck, has(&["line-through"]));
        }
    }
}

#[inline(always)]
fn first_attributes(element: Node<'_>) -> &[RawAttribute] {
    let all = element.document.store.attributes(element.data().data.attributes());
    &all[..all.len().min(MOST_ATTRIBUTES)]
}

/// Each property of a `style` attribute, with its value.
pub(crate) fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    css.split(';').filter_map(|declaration| {
        let colon = declaration.bytes().position(|byte| byte == b':')?;
        let (property, value) = (&declaration[..colon], &declaration[colon + 1..]);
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
