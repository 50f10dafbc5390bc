//! Walks what a reader sees of a subtree, in the order in which it shows.

use std::borrow::Cow;

use super::joints::{Joint, Joints};
use super::look::Look;
use super::sight::{Seen, Sight, visible_parts};
use super::style::Is;
use super::tex::Tex;
use super::{embedded, formula, gutter, shadow};
use crate::dtd::display::Display;
use crate::dtd::{Kind, Syntax};
use crate::tree::{Node, NodeType};

pub(crate) enum Step<'a> {
    Enter(Look<'a>),
    Leave(Look<'a>),
    /// Never empty, and with its blanks as they were written.
    Text(Cow<'a, str>),
    /// A formula whose TeX is known. Any other comes as text.
    Formula(Tex<'a>),
    /// What keeps a raised or lowered number apart from another, where nothing can be raised.
    ScriptMark(&'static str),
}

/// The top is entered and left even if it is no element.
pub(crate) struct Steps<'a> {
    sight: Sight<'a>,
    /// The top, until it is entered.
    top: Option<Node<'a>>,
    open: Vec<Open<'a>>,
    /// Children that show out of turn, the next one last.
    listed: Vec<Node<'a>>,
    /// Text that the last step brought with it.
    waiting: Option<Step<'a>>,
    /// Text that follows the joint that was the last step.
    joined: Option<Step<'a>>,
    /// The node that the last text came from.
    source: Node<'a>,
    /// How many elements of code are open. No blank is supplied in code.
    code: usize,
    may_meet_shadows: bool,
    /// Whether [`Look::if_plain`] holds here: in HTML that has no shadow root.
    has_plain_elements: bool,
    joints: Joints,
    /// An element that was passed over, and the block that it starts.
    run_in: Option<(Node<'a>, Node<'a>)>,
}

struct Open<'a> {
    look: Look<'a>,
    /// How many of the listed children are its own. They come before `next`.
    listed: usize,
    next: Option<Node<'a>>,
}

impl<'a> Steps<'a> {
    pub fn new(top: Node<'a>, sight: Sight<'a>) -> Steps<'a> {
        let may_meet_shadows = shadow::may_have_roots(top.document);
        Steps {
            sight,
            top: Some(top),
            open: Vec::new(),
            listed: Vec::new(),
            waiting: None,
            joined: None,
            source: top,
            code: 0,
            may_meet_shadows,
            has_plain_elements: !may_meet_shadows && top.document.dtd().syntax() == Syntax::Html,
            joints: Joints::default(),
            run_in: None,
        }
    }

    /// The next element that is entered. Text on the way costs nothing.
    #[cfg(feature = "csv")]
    pub fn next_element(&mut self) -> Option<Look<'a>> {
        loop {
            if let Step::Enter(look) = self.step(false)? {
                return Some(look);
            }
        }
    }

    /// How many elements have been entered and not left.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The text node, or else the element, that the last text came from.
    pub fn source(&self) -> Node<'a> {
        self.source
    }

    /// Takes back the element that the last step entered: it has no more steps.
    pub fn pass_over(&mut self) {
        self.skip_children();
        self.leave();
        self.joints.forget_edges();
    }

    /// Makes the next step leave the element that the last one entered.
    pub fn skip_children(&mut self) {
        if let Some(open) = self.open.last_mut() {
            self.listed.truncate(self.listed.len() - open.listed);
            (open.listed, open.next, self.waiting) = (0, None, None);
        }
    }

    #[inline(always)]
    fn step(&mut self, wants_text: bool) -> Option<Step<'a>> {
        if self.joined.is_some() {
            return self.joined.take();
        }
        if self.waiting.is_some() {
            self.source = self.open.last()?.look.node;
            return self.waiting.take().map(|step| self.say(step));
        }
        loop {
            let Some(open) = self.open.last_mut() else { return self.enter_top().map(Step::Enter) };
            let node = if open.listed > 0 {
                open.listed -= 1;
                self.listed.pop()?
            } else if let Some(node) = open.next {
                open.next = node.next_sibling();
                node
            } else {
                return self.leave();
            };
            if node.is_element() {
                let (parent, is_flex_item) = (open.look.node, open.look.style.has(Is::Flex));
                if self.has_plain_elements
                    && !is_flex_item
                    && self.run_in.is_none()
                    && let Some(look) = Look::if_plain(node)
                    && !self.sight.leaves_out(node)
                {
                    self.joints.cross(&look, true);
                    self.open.push(Open { look, listed: 0, next: node.first_child() });
                    return Some(Step::Enter(look));
                }
                if let Some(look) = self.meet(node, parent, is_flex_item) {
                    return Some(Step::Enter(look));
                }
            } else if wants_text
                && let Some(text) = own_text(node).filter(|text| !text.is_empty())
                && !self.sight.leaves_out(node)
            {
                self.source = node;
                return Some(self.say(Step::Text(text)));
            }
        }
    }

    /// Enters an element, if it has a step here.
    #[inline(never)]
    fn meet(
        &mut self,
        element: Node<'a>,
        parent: Node<'a>,
        is_flex_item: bool,
    ) -> Option<Look<'a>> {
        let mut look = Look::within(element, self.sight.asked);
        look.style.set(Is::Apart, (look.style.has(Is::Apart) || is_flex_item) && self.code == 0);
        let seen = self.sight.sees(&look);
        (seen != Seen::Nothing && !self.passes_over(&look, parent)).then(|| self.enter(look, seen))
    }

    #[inline(never)]
    fn enter_top(&mut self) -> Option<Look<'a>> {
        let look = Look::within(self.top.take()?, self.sight.asked);
        Some(self.enter(look, self.sight.sees(&look)))
    }

    #[inline(always)]
    fn leave(&mut self) -> Option<Step<'a>> {
        let look = self.open.pop()?.look;
        self.joints.cross(&look, false);
        self.code -= usize::from(matches!(look.kind, Kind::Code | Kind::Preformatted));
        Some(Step::Leave(look))
    }

    /// The step, or the joint that must come before its text.
    #[inline(always)]
    fn say(&mut self, step: Step<'a>) -> Step<'a> {
        let (Step::Text(text) | Step::Formula(Tex { source: text, .. })) = &step else {
            return step;
        };
        let Some(joint) = self.joints.before(text) else { return step };
        self.joined = Some(step);
        match joint {
            Joint::Space => Step::Text(" ".into()),
            Joint::Script(mark) => Step::ScriptMark(mark),
        }
    }

    #[inline(always)]
    fn enter(&mut self, look: Look<'a>, seen: Seen) -> Look<'a> {
        self.joints.cross(&look, true);
        let mut open = Open { look, listed: 0, next: None };
        self.code += usize::from(matches!(look.kind, Kind::Code | Kind::Preformatted));
        if seen == Seen::Parts {
            let parts = visible_parts(look.node);
            open.listed = parts.len();
            self.listed.extend(parts.into_iter().rev());
        } else if seen == Seen::Whole {
            open.next = self.first_child(look.node);
            let is_plain = look.display == Display::Normal && !matches!(look.kind, Kind::Table);
            let may_stand_in =
                open.next.is_none() && (!look.node.is_element() || matches!(look.kind, Kind::Link));
            if !is_plain || may_stand_in || self.run_in.is_some() {
                let before = self.listed.len();
                open.next = self.arrange(look);
                open.listed = self.listed.len() - before;
            }
        }
        self.open.push(open);
        look
    }

    #[inline(always)]
    fn first_child(&self, element: Node<'a>) -> Option<Node<'a>> {
        let shadow = if self.may_meet_shadows { shadow::root(element) } else { None };
        shadow.unwrap_or(element).first_child()
    }

    /// Sets out an element's content. It gives the child from which the rest follow in turn.
    fn arrange(&mut self, look: Look<'a>) -> Option<Node<'a>> {
        let node = look.node;
        let mut next = None;
        match look.display {
            display if display.is_formula() => self.waiting = formula_step(&look),
            Display::Slot => match shadow::assigned(node) {
                Some(children) => self.listed.extend(children.rev()),
                None => next = node.first_child(),
            },
            Display::Alternatives => match formula::choose(node) {
                Some((_, Some(_))) => self.waiting = formula_step(&look),
                chosen => self.listed.extend(chosen.map(|(child, _)| child)),
            },
            Display::Details
                if self.sight.drops_hidden_blocks && node.attribute("open").is_none() =>
            {
                let is_summary = |child: &Node<'_>| Look::of(*child).display == Display::Summary;
                self.listed.extend(node.children().find(is_summary));
            }
            Display::Html | Display::TypedHtml => {
                next = embedded::root(node).unwrap_or(node).first_child();
            }
            _ if look.kind == Kind::Table => self.list_table_parts(node),
            _ => {
                let text = own_text(node).or_else(|| look.stand_in().map(Cow::from));
                self.waiting = text.filter(|text| !text.is_empty()).map(Step::Text);
                next = self.first_child(node);
            }
        }
        self.listed.extend(self.run_in.take_if(|(_, host)| *host == node).map(|(label, _)| label));
        next
    }

    /// Only the first header and the first footer move (CSS 2.1, section 17.2).
    fn list_table_parts(&mut self, table: Node<'a>) {
        let first = |display| {
            table.children().find(|part| part.row_data().is_some_and(|row| row.display == display))
        };
        let (header, footer) = (first(Display::TableHeader), first(Display::TableFooter));
        let start = self.listed.len();
        self.listed.extend(table.children());
        if header.is_some() || footer.is_some() {
            self.listed[start..].sort_by_key(|&part| {
                (part.kind() != Some(Kind::Caption), Some(part) != header, Some(part) == footer)
            });
        }
        self.listed[start..].reverse();
    }

    /// Whether the element has no step here: it is a gutter, or shows at the start of a later block.
    #[inline(always)]
    fn passes_over(&mut self, look: &Look<'a>, parent: Node<'a>) -> bool {
        if look.display == Display::RunIn && look.node.parent() == Some(parent) {
            self.run_in = run_in_host(look.node).map(|host| (look.node, host));
            return self.run_in.is_some();
        }
        matches!(look.kind, Kind::Cell) && gutter::code_beside(look.node).is_some()
    }
}

fn formula_step<'a>(look: &Look<'a>) -> Option<Step<'a>> {
    match formula::whole_tex(look) {
        Some(tex) => (!tex.source.is_empty()).then_some(Step::Formula(tex)),
        None => Some(formula::text(look.node).into())
            .filter(|text: &Cow<'_, str>| !text.is_empty())
            .map(Step::Text),
    }
}

/// A text node's text, without the template code that stays inside raw text.
#[inline(always)]
pub(super) fn own_text(node: Node<'_>) -> Option<Cow<'_, str>> {
    let (store, slice) = (&node.document.store, node.data().data.text());
    let text = (node.node_type() == NodeType::Text).then(|| store.text(slice))?;
    Some(if store.holds_code(slice) { without_code(node, text).into() } else { text.into() })
}

#[cold]
fn without_code(node: Node<'_>, text: &str) -> String {
    let (store, slice) = (&node.document.store, node.data().data.text());
    let (mut words, mut from) = (String::new(), 0);
    for code in store.code_in(slice) {
        words.push_str(text.get(from..code.start).unwrap_or_default());
        from = code.end;
    }
    words + text.get(from..).unwrap_or_default()
}

/// The innermost block of text that starts right after the element.
fn run_in_host(element: Node<'_>) -> Option<Node<'_>> {
    let next = element.next_siblings().find(|node| node.is_content());
    let holds_text = |node: &Node<'_>| {
        let Look { kind, is_block, .. } = Look::of(*node);
        is_block
            && matches!(kind, Kind::Composite | Kind::Paragraph | Kind::Heading | Kind::Caption)
    };
    std::iter::successors(next, |&node| node.content().next()).take_while(holds_text).last()
}

impl<'a> Iterator for Steps<'a> {
    type Item = Step<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Step<'a>> {
        self.step(true)
    }
}
