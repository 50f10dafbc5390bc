//! Keeps apart the words and numbers that only their look keeps apart on a page.

use super::look::Look;
use super::style::Is;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::Node;

/// What goes between two runs of text.
pub(super) enum Joint {
    Space,
    /// Stands for the start or the end of a superscript or a subscript.
    Script(&'static str),
}

#[derive(Default)]
pub(super) struct Joints {
    /// The last character of the line.
    last: Option<char>,
    /// The edges that have come since.
    edges: Option<Edges>,
}

#[derive(Default)]
struct Edges {
    of_box: bool,
    /// Of a formula or an image, which part only digits.
    of_figure: bool,
    /// Of an element that is out of the line, which parts only letters and digits.
    of_float: bool,
    opens_script: Option<&'static str>,
    closes_script: bool,
}

impl Joints {
    /// Notes an element's start or its end.
    #[inline(always)]
    pub fn cross(&mut self, look: &Look<'_>, is_start: bool) {
        if look.is_block || matches!(look.kind, Kind::Break) {
            self.last = None;
        } else if look.display != Display::Normal
            || look.style.has(Is::Apart)
            || matches!(look.kind, Kind::Image)
        {
            self.edges.get_or_insert_default().add(*look, is_start);
        }
    }

    pub fn forget_edges(&mut self) {
        self.edges = None;
    }

    /// What must go before this text.
    #[inline(always)]
    pub fn before(&mut self, text: &str) -> Option<Joint> {
        let last = std::mem::replace(&mut self.last, text.chars().next_back());
        self.edges.take()?.joint(last?, text)
    }
}

impl Edges {
    fn add(&mut self, look: Look<'_>, is_start: bool) {
        self.of_float |= look.style.has(Is::Apart) && !is_initial(look.node);
        match look.display {
            Display::Superscript if is_start => self.opens_script = Some("^"),
            Display::Subscript if is_start => self.opens_script = Some("_"),
            _ if look.is_script() => self.closes_script |= self.opens_script.take().is_none(),
            Display::Box | Display::Replaced | Display::Embed | Display::RunIn => {
                let field_type = look.node.attribute("type").unwrap_or_default();
                self.of_box |= !field_type.eq_ignore_ascii_case("hidden");
            }
            display => self.of_figure |= display.is_formula() || matches!(look.kind, Kind::Image),
        }
    }

    fn joint(&self, last: char, text: &str) -> Option<Joint> {
        let mut characters = text.chars();
        let (first, second) = (characters.next()?, characters.next());
        if last.is_whitespace() || first.is_whitespace() {
            return None;
        }
        if self.of_box {
            let ends_clause =
                ".,;:!?)]–".contains(first) && !second.is_some_and(char::is_alphanumeric);
            return (!ends_clause && !"([–".contains(last)).then_some(Joint::Space);
        }
        if self.of_float && last.is_alphanumeric() && first.is_alphanumeric() {
            return Some(Joint::Space);
        }
        match self.opens_script {
            _ if !last.is_numeric() => None,
            Some(mark) if first.is_numeric() || "+-−–±∓".contains(first) => {
                Some(Joint::Script(mark))
            }
            _ if !first.is_numeric() => None,
            _ if self.of_figure => Some(Joint::Space),
            _ => self.closes_script.then_some(Joint::Script(" ")),
        }
    }
}

/// Whether it holds no more than one character, as a large initial or a letter of a logo does.
fn is_initial(element: Node<'_>) -> bool {
    let inner = std::iter::successors(Some(element), |node| node.only_content()).take(4).last();
    inner.is_some_and(|node| match node.value() {
        Some(text) => {
            text.trim_matches(|each: char| !each.is_alphanumeric()).chars().nth(1).is_none()
        }
        None => node.first_child().is_none(),
    })
}
