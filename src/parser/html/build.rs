//! Opens and closes elements, in step with the sink and the formatting list.

use super::formatting::EntryId;
use super::open::{BOTTOM, Element, Slot};
use super::{HtmlParser, Token};
use crate::dtd::index::Traits;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::store::reading::integration::Inside;
use crate::store::sink::{Insertion, Repairs};
use crate::store::token::{Extent, RawToken};

/// Queries of the stack of open elements.
impl<K: Repairs> HtmlParser<K> {
    #[inline]
    pub(super) fn rule_at(&self, slot: Slot) -> Rule {
        self.open[slot].traits.rule
    }

    #[inline]
    pub(super) fn current_rule(&self) -> Rule {
        self.rule_at(self.open.current())
    }

    /// The innermost open element that follows this rule, or [`BOTTOM`].
    #[inline]
    pub(super) fn topmost(&self, rule: Rule) -> Slot {
        let members = self.scanner.store.names().index().members(rule);
        members.iter().map(|&identity| self.open.named(identity, false)).max().unwrap_or(BOTTOM)
    }

    #[inline]
    pub(super) fn is_open(&self, rule: Rule) -> bool {
        self.topmost(rule) != BOTTOM
    }

    #[inline]
    pub(super) fn in_scope(&self, rule: Rule, bound: Bound) -> Option<Slot> {
        self.open.within(self.topmost(rule), bound)
    }

    /// The innermost open element with the tag's name, if it is in the scope that `bound` delimits.
    #[inline]
    pub(super) fn named_in_scope(&self, tag: &Token, bound: Bound) -> Option<Slot> {
        self.open.within(self.open.named(tag.traits.identity, false), bound)
    }

    /// §13.2.6.1, the appropriate place for inserting a node: where a child of `target` goes.
    #[inline(always)]
    pub(super) fn place_in(&self, target: Slot) -> Insertion<K::Node> {
        if self.foster_parenting {
            self.foster_place(target)
        } else {
            Insertion::In(self.open[target].node)
        }
    }

    #[cold]
    fn foster_place(&self, target: Slot) -> Insertion<K::Node> {
        if !self.rule_at(self.open.opaque(target)).holds_only_table_parts() {
            return Insertion::In(self.open[target].node);
        }
        let (table, template) = (self.topmost(Rule::Table), self.topmost(Rule::Template));
        if table > template {
            Insertion::Before(self.open[table].node)
        } else {
            Insertion::In(self.open[template].node)
        }
    }
}

/// Opening elements.
impl<K: Repairs> HtmlParser<K> {
    #[inline(always)]
    pub(super) fn push(&mut self, tag: &RawToken, traits: Traits, inside: Inside) -> Slot {
        let place = self.place_in(self.open.top());
        let node = self.sink.open(&mut self.scanner.store, place, tag);
        self.open.push(Element::new(node, tag, traits, inside))
    }

    /// Inserts an HTML element for the current start tag, and pushes it on the stack.
    #[inline(never)]
    pub(super) fn insert(&mut self, tag: &Token) -> Slot {
        self.has_opened = true;
        self.push(&tag.raw, tag.traits, Inside::Html)
    }

    /// Inserts an element that the parser makes up, or reopens, without a start tag in the source.
    #[inline(never)]
    pub(super) fn insert_implied(&mut self, tag: &RawToken) -> Slot {
        self.push(tag, self.scanner.store.names().traits(tag.name), Inside::Html)
    }

    /// Inserts the first element of the table that follows `rule`, as when `<tbody>` is implied.
    pub(super) fn supply(&mut self, rule: Rule) -> Slot {
        let name = self.scanner.store.names().index().members(rule)[0];
        self.report_implied(name);
        self.insert_implied(&RawToken::implied(name))
    }

    pub(super) fn insert_comment(&mut self, comment: &Token, parent: Slot) {
        self.sink.leaf(
            &mut self.scanner.store,
            Insertion::In(self.open[parent].node),
            &comment.raw,
        );
    }

    #[inline]
    pub(super) fn insert_formatting(&mut self, tag: &Token) {
        let slot = self.insert(tag);
        self.list(&tag.raw, tag.traits, slot);
    }

    /// §13.2.4.3, "push onto the list of active formatting elements", with its Noah's Ark clause.
    #[inline]
    pub(super) fn list(&mut self, tag: &RawToken, traits: Traits, slot: Slot) {
        let entry = self.formatting.push(tag, traits.identity, slot);
        self.open[slot].formatting = entry;
        if K::FORGETS {
            self.formatting.copy_later(entry);
        }
        if let Some(surplus) = self.formatting.surplus(entry, &self.scanner.store) {
            self.unlist(surplus);
        }
    }

    /// §13.2.4.3, "reconstruct the active formatting elements": opens again those that were closed
    /// without their end tags.
    #[inline(always)]
    pub(super) fn reconstruct_formatting(&mut self) {
        if self.formatting.has_closed() {
            self.reopen_closed();
        }
    }

    #[cold]
    fn reopen_closed(&mut self) {
        let mut next = self.formatting.first_closed();
        while let Some(entry) = next {
            let tag = self.formatting.tag(entry, &mut self.scanner.store);
            let slot = self.insert_implied(&tag);
            (self.open[slot].formatting, self.formatting[entry].slot) = (entry, slot);
            next = self.formatting.after(entry);
        }
    }
}

/// Closing elements.
impl<K: Repairs> HtmlParser<K> {
    /// Updates the formatting list, the sink and any `select` after `slot` has left the stack.
    #[inline(always)]
    pub(super) fn closed(&mut self, slot: Slot, end: Extent) {
        let &Element { node, formatting, traits, .. } = &self.open[slot];
        if formatting != 0 {
            self.formatting[formatting].slot = BOTTOM;
        }
        self.sink.close(&mut self.scanner.store, node, end);
        if traits.rule == Rule::Option {
            self.option_closed(node);
        }
    }

    #[inline]
    pub(super) fn close_top(&mut self, end: Extent) {
        let slot = self.open.pop();
        self.closed(slot, end);
    }

    /// Closes the top element, which has no end tag.
    #[inline(never)]
    pub(super) fn pop(&mut self) {
        self.report_unclosed(self.open.top());
        self.close_top(self.extent.before());
    }

    /// Closes what is open inside the element at `slot`.
    #[inline]
    pub(super) fn pop_inside(&mut self, slot: Slot) {
        while self.open.top() != slot && self.open.depth() > 1 {
            self.pop();
        }
    }

    /// Closes an element that has no end tag, with all that is open inside it.
    #[inline(never)]
    pub(super) fn pop_through(&mut self, slot: Slot) {
        self.pop_inside(slot);
        if self.open.depth() > 1 {
            self.pop();
        }
    }

    /// Closes the element at `slot` by the current end tag, after all that is open inside it.
    #[inline]
    pub(super) fn end(&mut self, slot: Slot) {
        self.pop_inside(slot);
        if self.open.depth() > 1 {
            self.close_top(self.extent);
        }
    }

    /// Closes the element at `slot`. The token counts as its end tag only if it has the same rule.
    pub(super) fn close_for(&mut self, token: &Token, slot: Slot) {
        if token.class == super::Class::End(self.rule_at(slot)) {
            self.end(slot)
        } else {
            self.pop_through(slot)
        }
    }

    /// Closes elements until the current node is one that `stops` picks, or the root.
    #[inline]
    pub(super) fn pop_until(&mut self, stops: impl Fn(Traits) -> bool) {
        while !stops(self.open[self.open.current()].traits) && self.open.current() > ROOT {
            self.pop();
        }
    }

    /// §13.2.6.3, "generate implied end tags".
    pub(super) fn generate_implied_end_tags(&mut self, except: Option<Rule>) {
        self.pop_until(|traits| {
            !traits.facts.has(Facts::IMPLIED_END) || Some(traits.rule) == except
        });
    }

    /// §13.2.6.4.7, "close a p element", if one is in button scope.
    #[inline]
    pub(super) fn close_paragraph(&mut self) {
        if let Some(paragraph) = self.in_scope(Rule::Paragraph, Bound::ButtonScope) {
            self.pop_through(paragraph);
        }
    }

    /// Takes an element out of the stack, and leaves open what is inside it.
    pub(super) fn close_alone(&mut self, slot: Slot, end: Extent) {
        self.open.remove(slot);
        self.closed(slot, end);
    }

    /// Closes the element just opened, which has no content.
    #[inline]
    pub(super) fn close_empty(&mut self) {
        let slot = self.open.top();
        let &Element { formatting, traits, .. } = &self.open[slot];
        if formatting != 0 {
            self.unlist(formatting);
        }
        if traits.rule == Rule::Form {
            self.clear_form_pointer();
        }
        if slot > ROOT {
            self.unwind(Self::close_top, self.extent.after());
        }
    }

    /// Closes the top element with `close`, and undoes what its start tag did to the formatting
    /// list and the insertion mode.
    #[inline(always)]
    pub(super) fn unwind<A>(&mut self, close: impl FnOnce(&mut Self, A), argument: A) {
        let traits = self.open[self.open.top()].traits;
        close(self, argument);
        if matches!(traits.rule, Rule::Marker | Rule::Cell | Rule::Caption | Rule::Template) {
            self.clear_formatting();
        }
        if traits.rule == Rule::Template {
            self.template_modes.pop();
        }
        if traits.bounds & Bound::Mode.bit() != 0 {
            self.reset_mode();
        }
    }

    /// Takes an entry off the formatting list.
    #[inline(always)]
    pub(super) fn unlist(&mut self, entry: EntryId) {
        self.open[self.formatting[entry].slot].formatting = 0;
        self.formatting.remove(entry);
    }

    /// Clears the formatting list up to its last marker.
    #[inline]
    pub(super) fn clear_formatting(&mut self) {
        while let Some(entry) = self.formatting.last() {
            self.unlist(entry);
        }
        self.formatting.pop_marker();
    }
}

/// §13.2.4.4, the form element pointer.
impl<K: Repairs> HtmlParser<K> {
    /// Sets the pointer to the form just opened, and notes where in the source it was set.
    pub(super) fn set_form_pointer(&mut self, form: Slot) {
        self.form = Some(self.open[form].node);
        if !K::FORGETS {
            self.findings.form_pointers.push(Extent { end: u32::MAX, ..self.extent });
        }
    }

    pub(super) fn clear_form_pointer(&mut self) -> Option<K::Node> {
        let form = self.form.take()?;
        if let Some(stretch) = self.findings.form_pointers.last_mut() {
            stretch.end = self.extent.start;
        }
        Some(form)
    }
}

/// The slot of the root element, which stays open to the end.
pub(super) const ROOT: Slot = 1;
