//! `select` and what it holds, by the rules of §13.2.6.4.7, "in body".

use super::open::{BOTTOM, Slot};
use super::{HtmlParser, Token};
use crate::dtd::rule::{Bound, Rule};
use crate::store::reading::integer;
use crate::store::sink::Repairs;

/// An open `select`. The parser tracks its selected option, to copy it into `selectedcontent`.
pub(super) struct Select<N> {
    slot: Slot,
    /// Whether the display size is 1, so that the first enabled option is selected by default.
    is_drop_down: bool,
    is_multiple: bool,
    /// The last `optgroup` that was opened, if it is disabled.
    disabled_group: Option<N>,
    chosen: Option<N>,
    /// The first `selectedcontent` in the `select`. It is `Some(None)` if that one is disabled.
    display: Option<Option<N>>,
}

impl<K: Repairs> HtmlParser<K> {
    fn has_attribute(&self, tag: &Token, name: &str) -> bool {
        self.scanner.store.attribute(tag.raw.data.attributes(), name).is_some()
    }

    pub(super) fn select_in_scope(&self) -> Option<Slot> {
        self.in_scope(Rule::Select, Bound::Scope)
    }

    /// The innermost open `select`, unless a template is nearer.
    fn open_select(&mut self) -> Option<&mut Select<K::Node>> {
        let (slot, template) = (self.topmost(Rule::Select), self.topmost(Rule::Template));
        while self.selects.pop_if(|select| select.slot > slot).is_some() {}
        self.selects.last_mut().filter(|_| slot > template)
    }

    pub(super) fn start_select(&mut self, tag: &Token) {
        if let Some(select) = self.select_in_scope() {
            self.pop_through(select);
        } else if self.context != Some(Rule::Select) {
            self.reconstruct_formatting();
            self.open_select();
            let size = self.scanner.store.attribute(tag.raw.data.attributes(), "size");
            let is_drop_down = size.and_then(integer).is_none_or(|size| size <= 1);
            let (slot, is_multiple) = (self.insert(tag), self.has_attribute(tag, "multiple"));
            self.selects.push(Select {
                slot,
                is_drop_down,
                is_multiple,
                disabled_group: None,
                chosen: None,
                display: None,
            });
            self.frameset_ok = false;
            return;
        }
        self.drop_token(tag);
    }

    pub(super) fn start_option(&mut self, tag: &Token) {
        let is_group = tag.traits.rule == Rule::OptionGroup;
        if self.select_in_scope().is_some() {
            self.generate_implied_end_tags((!is_group).then_some(Rule::OptionGroup));
        } else if self.current_rule() == Rule::Option {
            self.pop_through(self.open.current());
        }
        self.reconstruct_formatting();

        let group = self.topmost(Rule::OptionGroup);
        let hidden_below = self
            .topmost(Rule::Option)
            .max(self.topmost(Rule::OptionList))
            .max(self.open.same_below(group));
        let slot = self.insert(tag);
        let (node, group_node) =
            (self.open[slot].node, (group != BOTTOM).then(|| self.open[group].node));
        let (is_selected, is_disabled) =
            (self.has_attribute(tag, "selected"), self.has_attribute(tag, "disabled"));
        let Some(select) = self.open_select().filter(|select| select.slot > hidden_below) else {
            return;
        };
        let is_in_disabled_group = group_node.is_some() && select.disabled_group == group_node;
        if is_group {
            select.disabled_group = is_disabled.then_some(node);
        } else if is_selected
            || (select.chosen.is_none()
                && select.is_drop_down
                && !is_disabled
                && !is_in_disabled_group)
        {
            select.chosen = Some(node);
        }
    }

    pub(super) fn start_selected_content(&mut self, tag: &Token) {
        self.reconstruct_formatting();
        let outer_select = self.open.same_below(self.topmost(Rule::Select));
        let is_shown = outer_select == BOTTOM
            && !self.is_open(Rule::Option)
            && !self.is_open(Rule::SelectedContent);
        let slot = self.insert(tag);
        let node = self.open[slot].node;
        let Some(select) = self.open_select().filter(|select| select.display.is_none()) else {
            return;
        };
        select.display = Some((is_shown && !select.is_multiple).then_some(node));
        if let Some(chosen) = select.chosen {
            self.option_closed(chosen);
        }
    }

    #[inline(never)]
    pub(super) fn option_closed(&mut self, option: K::Node) {
        let select = self.open_select().filter(|select| select.chosen == Some(option));
        if let Some(display) = select.and_then(|select| select.display.flatten()) {
            self.sink.copy_children(&mut self.scanner.store, option, display);
        }
    }
}
