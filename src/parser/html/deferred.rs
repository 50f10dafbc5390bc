//! Elements that are open, but not yet on the stack or in the formatting list.
//!
//! Most elements end by their own end tag, with nothing inside that would ask about them. So they
//! wait here, and a few bits say which start tags would. The first token that needs the standard's
//! rules has them all entered, as if they had been from the start.

use super::HtmlParser;
use super::modes::Mode;
use super::open::Element;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::scanner::states::html::TextMode;
use crate::store::names::NameId;
use crate::store::reading::integration::Inside;
use crate::store::sink::{Place, Repairs};
use crate::store::token::{Extent, Payload, RawToken, TokenKind};

/// What is open around a point in the document, and which mode would be in force there.
type Around = u32;

// Each of these has the bit of the bound that hides it. Any element hides that its parent is a heading.
const PARAGRAPH: Around = Bound::ButtonScope.bit() as Around;
const ITEM: Around = Bound::Item.bit() as Around;
const HEADING: Around = Bound::Html.bit() as Around;

const ANCHOR: Around = 1 << 8;
const FORMATTING: Around = 1 << 9;

// Exactly one of these is set.
const IN_FLOW: Around = 1 << 16;
const IN_TABLE: Around = 1 << 17;
const IN_SECTION: Around = 1 << 18;
const IN_ROW: Around = 1 << 19;
const IN_HEAD: Around = 1 << 20;
const IN_RAW_TEXT: Around = 1 << 21;
/// Every token needs the standard's rules here.
const ELSEWHERE: Around = 1 << 22;

const MODES: Around = Around::MAX << 16;
const BETWEEN_CELLS: Around = IN_TABLE | IN_SECTION | IN_ROW;

/// What the start tag of an element that holds markup has to do with what is around it.
#[derive(Clone, Copy)]
struct Effect {
    /// If any of these is around, it needs the standard's rules.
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

/// By rule.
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

/// The modes in which an element that holds no markup is inserted, and no more is done.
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
    /// Its start tag.
    extent: Extent,
    /// For its content.
    around: Around,
}

pub(super) struct Deferred<N> {
    /// The first stands for the top of the stack, and no end tag matches it.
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

/// Each of these handles a token if that needs neither the stack nor the formatting list.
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
        room.node = self.sink.open(&mut self.scanner.store, Place::In(parent), &tag);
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
            self.sink.text(&mut self.scanner.store, Place::In(node), &text);
        }
        applies
    }

    /// A comment, or the start tag of an element that holds no markup.
    #[inline(always)]
    pub(super) fn leaf_deferring(&mut self, token: RawToken) -> bool {
        let &Waiting { node: parent, around, .. } = self.deferred.top();
        let store = &mut self.scanner.store;
        if token.kind == TokenKind::Comment && around & ELSEWHERE == 0 {
            self.sink.leaf(store, Place::In(parent), &token);
            return true;
        }
        let traits = store.names().traits(token.name);
        if token.kind != TokenKind::StartTag || around & modes_of_leaf(traits.rule) == 0 {
            return false;
        }
        if traits.facts.has(Facts::VOID) {
            let node = self.sink.open(store, Place::In(parent), &token);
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
    /// Enters the waiting elements. No more wait until [`Self::resume_deferring`].
    #[inline]
    pub(super) fn stop_deferring(&mut self) {
        self.deferred.elements[0].around = ELSEWHERE;
        for place in 1..=std::mem::take(&mut self.deferred.top) {
            self.enter(self.deferred.elements[place]);
        }
    }

    /// Does the rest of what its start tag would have done.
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

    /// Lets elements wait again, where the next node would be inserted with no more ado.
    #[inline]
    pub(super) fn resume_deferring(&mut self) {
        let top = &self.open[self.open.top()];
        let is_settled = !self.frameset_ok && self.leading_newline != self.extent.end;
        let mode = match (self.mode, top.traits.rule) {
            _ if !self.takes_short_cuts() => return,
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
