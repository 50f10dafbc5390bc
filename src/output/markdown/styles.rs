//! Which styles the open elements give to the next word.

use super::emphasis::Emphasis;
use super::escape;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::output::flow::{Is, Look, MOST_ATTRIBUTES, leads_to_itself};
use crate::tree::Node;
use crate::tree::views::Link;

/// Scripts inside more styles than this are not marked, which keeps the output linear.
const MOST_STYLES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style<'a> {
    Emphasis(Emphasis),
    Link(Link<'a>),
    /// An element, and the HTML tag that stands for it, since Markdown has no mark.
    Script(Node<'a>, &'static str),
}

impl Style<'_> {
    pub fn is_link(&self) -> bool {
        matches!(self, Style::Link(_))
    }

    pub fn is_emphasis(&self) -> bool {
        matches!(self, Style::Emphasis(_))
    }
}

#[derive(Clone, Default)]
pub(super) struct Styles<'a> {
    /// Each with the element that gives it: of links and of each emphasis, only the outermost.
    pub wanted: Vec<(Node<'a>, Style<'a>)>,
    /// Each element that turned a style off, with that style's entry and its place in `wanted`.
    suspended: Vec<(Node<'a>, usize, (Node<'a>, Style<'a>))>,
    code_element: Option<Node<'a>>,
    /// Whether a script has started inside the code, where no tag can stand.
    pub has_script_in_code: bool,
}

impl<'a> Styles<'a> {
    pub fn is_code(&self) -> bool {
        self.code_element.is_some()
    }

    pub fn link(&self) -> Option<Link<'a>> {
        self.wanted.iter().find_map(|(_, style)| match style {
            Style::Link(link) => Some(*link),
            _ => None,
        })
    }

    /// A copy that serves for the next word, and not for later elements.
    pub fn in_force(&self) -> Styles<'a> {
        Styles { wanted: self.wanted.clone(), suspended: Vec::new(), ..*self }
    }

    #[inline]
    pub fn enter(&mut self, look: &Look<'a>, is_in_heading: bool, has_links: bool) {
        let Look { node, kind, style, .. } = *look;
        match kind {
            Kind::Code | Kind::Preformatted => self.code_element = self.code_element.or(Some(node)),
            Kind::Link if has_links && !(is_in_heading && leads_to_itself(node)) => {
                self.enter_link(look)
            }
            _ => {}
        }
        if self.is_code() {
            self.has_script_in_code |= look.is_script();
            return;
        }
        // A heading is bold with no mark.
        let is_bold =
            style.choice([Is::Bold, Is::NotBold]).filter(|is_bold| !(*is_bold && is_in_heading));
        // Markdown has no list of terms, so a term stands out by its weight.
        let is_strong = matches!(kind, Kind::Strong) || look.display == Display::Term;
        if let Some(is_on) = is_bold.or(is_strong.then_some(true)) {
            self.turn(node, Emphasis::Strong, is_on);
        }
        let is_italic = style.choice([Is::Italic, Is::NotItalic]);
        if let Some(is_on) = is_italic.or(matches!(kind, Kind::Emphasis).then_some(true)) {
            self.turn(node, Emphasis::Plain, is_on);
        }
        if style.has(Is::Struck) || matches!(kind, Kind::Deleted) {
            self.turn(node, Emphasis::Deleted, true);
        }
        if look.is_script() && self.wanted.len() < MOST_STYLES {
            let tag = if look.display == Display::Superscript { "sup" } else { "sub" };
            self.wanted.push((node, Style::Script(node, tag)));
        }
    }

    fn enter_link(&mut self, look: &Look<'a>) {
        // Such a target is an id, not a URL.
        let shows_id = look.stand_in().is_some_and(|target| !target.contains(':'));
        let is_heavy_copy =
            look.node.is_implied() && look.node.attributes().len() > MOST_ATTRIBUTES;
        if shows_id || is_heavy_copy || self.link().is_some() {
            return;
        }
        let is_url = |url| !escape::runs_code(url) && !look.node.document.reads_as_code(url);
        let is_safe = |link: &Link<'a>| link.href().is_some_and(is_url);
        self.wanted
            .extend(look.node.view().filter(is_safe).map(|link| (look.node, Style::Link(link))));
    }

    /// Turns an emphasis on or off inside an element.
    fn turn(&mut self, element: Node<'a>, emphasis: Emphasis, is_on: bool) {
        let style = Style::Emphasis(emphasis);
        match self.wanted.iter().position(|&(_, open)| open == style) {
            None if is_on => self.wanted.push((element, style)),
            Some(place) if !is_on => {
                self.suspended.push((element, place, self.wanted.remove(place)))
            }
            _ => {}
        }
    }

    #[inline]
    pub fn leave(&mut self, node: Node<'a>) {
        while self.wanted.pop_if(|(element, _)| *element == node).is_some() {}
        while let Some((_, place, entry)) = self.suspended.pop_if(|(element, ..)| *element == node)
        {
            self.wanted.insert(place.min(self.wanted.len()), entry);
        }
        if self.code_element.take_if(|element| *element == node).is_some() {
            self.has_script_in_code = false;
        }
    }
}
