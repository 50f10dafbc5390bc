//! A fast path that keeps well-nested elements off the stack of open elements.
//!
//! Most elements are closed by their own end tag, and no token inside them needs the stack or the
//! list of active formatting elements. Such an element goes to the sink at once, but otherwise only
//! waits in a small array, with a few bits ([`Around`]) that sum up what is open. The first token
//! that needs the standard's rules has every waiting element pushed, as if it had been all along.
//!
//! For example, take `<div><p>a<b>c</b><p>d` just after `<body>`:
//!
//! | token | waiting after it | bits after it | what happens |
//! | --- | --- | --- | --- |
//! | `<div>` | `div` | `IN_FLOW` | It would close an open `p`, but there is none. |
//! | `<p>` | `div p` | `IN_FLOW PARAGRAPH` | Likewise. Text now goes straight into it. |
//! | `<b>` | `div p b` | `IN_FLOW PARAGRAPH FORMATTING` | No other formatting is open. |
//! | `</b>` | `div p` | `IN_FLOW PARAGRAPH` | It names the last waiting element, and ends it. |
//! | `<p>` | none | `IN_FLOW PARAGRAPH` | It clashes with `PARAGRAPH`. |
//!
//! At the clash, `stop_deferring` pushes `div` and `p` on the stack, and "in body" closes that `p`
//! and opens the new one. `resume_deferring` then reads the bits off the stack, and elements can
//! wait again. The `b` never touched the stack or the formatting list.

use super::HtmlParser;
use super::modes::Mode;
use super::open::Element;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::scanner::states::html::TextMode;
use crate::store::names::NameId;
use crate::store::reading::integration::Inside;
use crate::store::sink::{Insertion, Repairs};
use crate::store::token::{Extent, Payload, RawToken, TokenKind};

/// A set of bits for a point in the document: what is open there, and which insertion mode applies.
type Around = u32;

// A `p`, an `li` or a heading is open, and the start tag of another would close it. Each shares its
// bit with the `Bound` that takes it out of scope, so masking by an element's bounds clears it. A
// heading counts only as the current node, and every HTML element is a `Bound::Html`.
const PARAGRAPH: Around = Bound::ButtonScope.bit() as Around;
const ITEM: Around = Bound::Item.bit() as Around;
const HEADING: Around = Bound::Html.bit() as Around;

/// The list of active formatting elements may hold an `a`, or another formatting element.
const ANCHOR: Around = 1 << 8;
const FORMATTING: Around = 1 << 9;

// These stand for insertion modes, and exactly one is set. `IN_FLOW` is body, cell or caption.
const IN_FLOW: Around = 1 << 16;
const IN_TABLE: Around = 1 << 17;
const IN_SECTION: Around = 1 << 18;
const IN_ROW: Around = 1 << 19;
const IN_HEAD: Around = 1 << 20;
const IN_RAW_TEXT: Around = 1 << 21;
/// Any other mode, in which nothing is deferred.
const ELSEWHERE: Around = 1 << 22;

const MODES: Around = Around::MAX << 16;
const BETWEEN_CELLS: Around = IN_TABLE | IN_SECTION | IN_ROW;

/// How a start tag depends on the [`Around`] bits outside its element, and changes them inside.
#[derive(Clone, Copy)]
struct Effect {
    /// If any of these bits is set, the tag needs the standard's rules.
    clashes: Around,
    keeps: Around,
    adds: Around,
}

impl Effect {
    const fn in_flow(clashes: Around, adds: Around) -> Effect {
        Effect { clashes: clashes | MODES & !IN_FLOW, keeps: Around::MAX, adds }
    }

    const fn of_table_part(outside: Around, inside: Around) -> Effect {
        Effect { clashes: MODES & !outside, keeps: !(MODES | ANCHOR | FORMATTING), adds: inside }
    }
}

/// The effect of a start tag, indexed by its [`Rule`]. A rule that is not listed always clashes.
static EFFECTS: [Effect; 1 << u8::BITS] = {
    let mut effects = [Effect::in_flow(MODES, 0); 1 << u8::BITS];
    effects[Rule::Ordinary as usize] = Effect::in_flow(0, 0);
    effects[Rule::Block as usize] = Effect::in_flow(PARAGRAPH, 0);
    effects[Rule::Paragraph as usize] = Effect::in_flow(PARAGRAPH, PARAGRAPH);
    effects[Rule::Heading as usize] = Effect::in_flow(PARAGRAPH | HEADING, HEADING);
    effects[Rule::ListItem as usize] = Effect::in_flow(PARAGRAPH | ITEM, ITEM);
    effects[Rule::Anchor as usize] = Effect::in_flow(ANCHOR, ANCHOR);
    effects[Rule::Formatting as usize] = Effect::in_flow(FORMATTING, FORMATTING);
    effects[Rule::Section as usize] = Effect::of_table_part(IN_TABLE, IN_SECTION);
    effects[Rule::Row as usize] = Effect::of_table_part(IN_SECTION, IN_ROW);
    effects[Rule::Cell as usize] = Effect::of_table_part(IN_ROW, IN_FLOW);
    effects
};

/// The modes in which the standard simply inserts this void or raw text element.
fn modes_of_leaf(rule: Rule) -> Around {
    match rule {
        Rule::Embedded | Rule::LineBreak => IN_FLOW,
        Rule::Metadata | Rule::Resource => IN_FLOW | IN_HEAD,
        Rule::Script | Rule::Style => IN_FLOW | IN_HEAD | BETWEEN_CELLS,
        _ => 0,
    }
}

const CAPACITY: usize = 32;

#[derive(Clone, Copy)]
struct Waiting<N> {
    node: N,
    name: NameId,
    attributes: Payload,
    /// Where the element's start tag is.
    extent: Extent,
    /// The bits that apply to the element's content.
    around: Around,
}

pub(super) struct Deferred<N> {
    /// The waiting elements. Index 0 stands for the top of the real stack, and matches no end tag.
    elements: [Waiting<N>; CAPACITY],
    top: usize,
}

impl<N: Copy> Deferred<N> {
    pub fn new(node: N) -> Deferred<N> {
        let (attributes, extent) = (Payload::EMPTY, Extent::NONE);
        let base = Waiting { node, name: NameId::MAX, attributes, extent, around: ELSEWHERE };
        Deferred { elements: [base; CAPACITY], top: 0 }
    }

    #[inline]
    fn top(&self) -> &Waiting<N> {
        &self.elements[self.top % CAPACITY]
    }
}

/// Each `_deferring` method returns true if it handled the token without the standard's rules.
impl<K: Repairs> HtmlParser<K> {
    #[inline(always)]
    pub(super) fn start_deferring(&mut self, tag: RawToken) -> bool {
        let traits = self.scanner.store.names().traits(tag.name);
        let (around, effect) = (self.deferred.top().around, EFFECTS[traits.rule as usize]);
        let inside = around & effect.keeps & !Around::from(traits.bounds) | effect.adds;
        around & effect.clashes == 0
            && !traits.facts.has(Facts::VOID | Facts::CDATA | Facts::RCDATA | Facts::TRANSPARENT)
            && self.defer(tag, traits, inside)
    }

    #[inline(always)]
    fn defer(&mut self, tag: RawToken, traits: Traits, around: Around) -> bool {
        let (parent, top) = (self.deferred.top().node, self.deferred.top + 1);
        let Some(room) = self.deferred.elements.get_mut(top) else { return false };
        if tag.is_self_closing() || traits.identity != tag.name {
            return false;
        }
        (room.name, room.attributes, room.extent) = (tag.name, tag.data, tag.extent);
        room.around = around;
        room.node = self.sink.open(&mut self.scanner.store, Insertion::In(parent), &tag);
        self.deferred.top = top;
        true
    }

    #[inline(always)]
    pub(super) fn end_deferring(&mut self, tag: RawToken) -> bool {
        let &Waiting { node, name, .. } = self.deferred.top();
        if tag.name == name {
            self.deferred.top -= 1;
            self.sink.close(&mut self.scanner.store, node, tag.extent);
        }
        tag.name == name
    }

    #[inline(always)]
    pub(super) fn text_deferring(&mut self, text: RawToken) -> bool {
        let &Waiting { node, around, .. } = self.deferred.top();
        let applies = around & (IN_FLOW | IN_RAW_TEXT) != 0 && !text.holds_nul()
            || around & (IN_HEAD | BETWEEN_CELLS) != 0 && self.is_blank(text.data.text());
        if applies {
            self.sink.text(&mut self.scanner.store, Insertion::In(node), &text);
        }
        applies
    }

    /// Handles a comment, or the start tag of a void or raw text element.
    #[inline(always)]
    pub(super) fn leaf_deferring(&mut self, token: RawToken) -> bool {
        let &Waiting { node: parent, around, .. } = self.deferred.top();
        let store = &mut self.scanner.store;
        if token.kind == TokenKind::Comment && around & ELSEWHERE == 0 {
            self.sink.leaf(store, Insertion::In(parent), &token);
            return true;
        }
        let traits = store.names().traits(token.name);
        if token.kind != TokenKind::StartTag || around & modes_of_leaf(traits.rule) == 0 {
            return false;
        }
        if traits.facts.has(Facts::VOID) {
            let node = self.sink.open(store, Insertion::In(parent), &token);
            self.sink.close(store, node, token.extent.after());
            return true;
        }
        let mode = TextMode::of(traits, false);
        let waits = mode != TextMode::Data && self.defer(token, traits, IN_RAW_TEXT);
        if waits {
            self.scanner.states.enter(mode, token.name);
        }
        waits
    }
}

impl<K: Repairs> HtmlParser<K> {
    /// Pushes the waiting elements on the stack. No more wait until [`Self::resume_deferring`].
    #[inline]
    pub(super) fn stop_deferring(&mut self) {
        self.deferred.elements[0].around = ELSEWHERE;
        for place in 1..=std::mem::take(&mut self.deferred.top) {
            self.enter(self.deferred.elements[place]);
        }
    }

    /// Does to the stack, the formatting list and the mode what the element's start tag put off.
    #[inline(never)]
    fn enter(&mut self, Waiting { node, name, attributes, extent, around }: Waiting<K::Node>) {
        let tag = RawToken { name, ..RawToken::new(TokenKind::StartTag, attributes, extent) };
        let traits = self.scanner.store.names().traits(name);
        let slot = self.open.push(Element::new(node, &tag, traits, Inside::Html));
        match traits.rule {
            _ if around == IN_RAW_TEXT => {
                self.original_mode = std::mem::replace(&mut self.mode, Mode::Text);
            }
            Rule::Anchor | Rule::Formatting => self.list(&tag, traits, slot),
            Rule::Section => self.mode = Mode::InTableBody,
            Rule::Row => self.mode = Mode::InRow,
            Rule::Cell => {
                self.formatting.push_marker();
                self.mode = Mode::InCell;
            }
            _ => {}
        }
    }

    /// Lets elements wait again, if the parser is in a state that the [`Around`] bits can describe.
    #[inline]
    pub(super) fn resume_deferring(&mut self) {
        let top = &self.open[self.open.top()];
        let is_settled = !self.frameset_ok && self.leading_newline != self.extent.end;
        let mode = match (self.mode, top.traits.rule) {
            #[cfg(test)]
            _ if !tests::IS_ON.get() => return,
            _ if self.scanner.states.is_foreign => return,
            _ if u64::from(self.open.depth()) + CAPACITY as u64 > self.most_depth => return,
            (Mode::InHead, Rule::Head) => IN_HEAD,
            _ if !is_settled => return,
            (Mode::InTable, Rule::Table) => IN_TABLE,
            (Mode::InTableBody, Rule::Section) => IN_SECTION,
            (Mode::InRow, Rule::Row) => IN_ROW,
            (mode, _) if mode.is_like_body() && !self.formatting.has_closed() => IN_FLOW,
            _ => return,
        };
        let when = |holds: bool, bits: Around| if holds { bits } else { 0 };
        let around = mode
            | when(self.in_scope(Rule::Paragraph, Bound::ButtonScope).is_some(), PARAGRAPH)
            | when(self.in_scope(Rule::ListItem, Bound::Item).is_some(), ITEM)
            | when(self.current_rule() == Rule::Heading, HEADING)
            | when(self.formatting.last().is_some(), ANCHOR | FORMATTING);
        let base = &mut self.deferred.elements[0];
        (base.node, base.around) = (top.node, around);
    }
}

#[cfg(test)]
#[path = "../../../tests/common/soup.rs"]
mod soup;

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::soup::{nested_soups, soups};
    use crate::{Dtd, Format, Parser, Row, Writer};

    thread_local! {
        pub(super) static IS_ON: Cell<bool> = const { Cell::new(true) };
    }

    fn outcome(parser: &Parser, text: &str, is_on: bool) -> String {
        IS_ON.set(is_on);
        let document = parser.parse(text).unwrap();
        let tree = Writer::new(Format::Tree).spans(true).render(document.root()).unwrap();
        format!("{tree}{}{:?}", document.root().html(), document.diagnostics())
    }

    #[test]
    fn deferring_changes_no_node_span_or_diagnostic() {
        let rows = [
            Row::new("x-y").parents(["div"]),
            Row::new("span").content("transparent"),
            Row::new("search").like("td"),
            Row::new("dialog").like("b"),
        ];
        let plain = Parser::new(&Dtd::html()).diagnostics(true);
        let extended = Parser::new(&Dtd::html().extend(rows).unwrap()).diagnostics(true);
        let parsers = [plain.clone().fragment(true), plain.clone().context("td"), plain, extended];
        let texts = [soups(12, 6_000), nested_soups(13, 12_000)].concat();
        for (text, parser) in texts.iter().zip(parsers.iter().cycle()) {
            assert_eq!(outcome(parser, text, true), outcome(parser, text, false), "{text:?}");
        }
    }
}
