//! The rules for elements that a user's table adds to HTML. `docs/tables.md` states them.

use super::build::ROOT;
use super::modes::{Flow, Mode};
use super::open::Slot;
use super::{Class, HtmlParser, Token};
use crate::base::diagnostic::html as codes;
use crate::dtd::element::RowData;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::store::sink::Repairs;

/// Whether the element holds nothing that would need a mode of its own.
fn is_light(tag: &Token) -> bool {
    tag.traits.facts.has(Facts::CDATA | Facts::RCDATA | Facts::TRANSPARENT) || is_empty(tag)
}

fn is_empty(tag: &Token) -> bool {
    let facts = tag.traits.facts;
    facts.has(Facts::VOID) || (tag.raw.is_self_closing() && facts.has(Facts::SELF_CLOSING))
}

impl<K: Repairs> HtmlParser<K> {
    /// Whether the current mode accepts an added element. If not, the tag is "anything else" to it.
    pub(super) fn takes_added(&self, tag: &Token) -> bool {
        match self.mode {
            Mode::InHead => is_light(tag) && !self.open[self.topmost(Rule::Head)].extent.is_none(),
            Mode::InHeadNoscript | Mode::InTemplate => is_light(tag),
            Mode::InAdded | Mode::InFrameset => true,
            mode => mode.is_like_body() || mode.is_between_cells(),
        }
    }

    /// Before the body, inserts an empty `implies_nothing` element where a comment would go, and
    /// says whether it did.
    pub(super) fn insert_before_body(&mut self, tag: &Token) -> bool {
        use Mode::{AfterHead, BeforeHead, BeforeHtml, InHead, Initial};
        let applies = matches!(self.mode, Initial | BeforeHtml | BeforeHead | InHead | AfterHead)
            && tag.traits.facts.has(Facts::IMPLIES_NOTHING)
            && is_empty(tag);
        if applies {
            let (place, store) = (self.place_in(self.open.top()), &mut self.scanner.store);
            let node = self.sink.open(store, place, &tag.raw);
            self.sink.close(store, node, self.extent.after());
            self.starts_with_code = true;
        }
        applies
    }

    fn row_of(&self, tag: &Token) -> &RowData {
        static NO_ROW: RowData = RowData::DEFAULT;
        self.scanner.store.names().row(tag.raw.name).unwrap_or(&NO_ROW)
    }

    #[inline(never)]
    pub(super) fn start_added(&mut self, tag: &Token) {
        if let Some(parent) = self.open_parent(tag) {
            // The body stays open to the end, even for an element that belongs beside it.
            let parent = parent.max(self.topmost(Rule::Body));
            while self.open.top() != parent
                && self.open.current() != parent
                && self.open.top() > ROOT
            {
                self.unwind(|parser, ()| parser.pop(), ());
            }
        } else if !self.row_of(tag).parents.is_empty() {
            self.report_tag(
                codes::NO_OPEN_PARENT,
                "none of the parents that the row of `",
                tag.raw.name,
                "` lists is open",
            );
        }

        let htext = self.row_of(tag).htext;
        if !htext {
            self.close_paragraph();
        }
        let is_in_structure = (self.mode.is_between_cells() || self.mode == Mode::InFrameset)
            && self.open.current() == self.open.nearest(Bound::Mode);
        let is_in_flow = !is_in_structure
            && !matches!(self.mode, Mode::InHead | Mode::InHeadNoscript | Mode::InTemplate);
        if htext && is_in_flow && !tag.traits.facts.has(Facts::TRANSPARENT) {
            self.reconstruct_formatting();
        }
        let mut tag = *tag;
        if is_in_structure && !is_light(&tag) {
            tag.traits.bounds |= Bound::Mode.bit();
            self.mode = Mode::InAdded;
        }
        self.insert(&tag);
    }

    /// The nearest open element among the row's `parents`, unless a cell or template is nearer.
    pub(super) fn open_parent(&self, tag: &Token) -> Option<Slot> {
        let names = self.scanner.store.names();
        let parents = self.row_of(tag).parents.iter().filter_map(|parent| names.find(parent));
        let nearest =
            parents.map(|name| self.open.named(names.traits(name).identity, false)).max()?;
        let wall = self.topmost(Rule::Cell).max(self.topmost(Rule::Template));
        self.open.reaches(nearest, wall).then_some(nearest)
    }

    pub(super) fn end_added(&mut self, tag: &Token) -> Flow {
        let Some(slot) = self.named_in_scope(tag, Bound::TableScope) else {
            return self.drop_token(tag);
        };
        while self.open.top() != slot {
            self.unwind(|parser, ()| parser.pop(), ());
        }
        self.unwind(Self::close_top, self.extent);
        Flow::Done
    }

    /// The mode inside an added element between a table's cells. The element ends as a cell would.
    pub(super) fn in_added(&mut self, token: &mut Token) -> Flow {
        let slot = self.open.nearest(Bound::Mode);
        let ends_it = match token.class {
            Class::Start(rule) => rule.is_table_part(),
            Class::End(rule)
                if rule.is_table_part() || matches!(rule, Rule::Table | Rule::Frameset) =>
            {
                self.named_in_scope(token, Bound::TableScope).is_some()
            }
            _ => false,
        };
        if !ends_it {
            return self.in_body(token);
        }
        self.pop_through(slot);
        self.reset_mode();
        Flow::Again
    }
}
