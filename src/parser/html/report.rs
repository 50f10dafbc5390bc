//! The diagnostics for the parse errors of tree construction.

use super::modes::Flow;
use super::open::Slot;
use super::{Class, HtmlParser, Token};
use crate::base::diagnostic::{Code, html as codes};
use crate::store::names::NameId;
use crate::store::sink::Repairs;

impl<K: Repairs> HtmlParser<K> {
    #[inline]
    pub(super) fn report(&mut self, code: Code) {
        self.scanner.store.report(code, self.extent);
    }

    /// Reports the current token, with the message `before`, an element's name, and `after`.
    #[inline]
    pub(super) fn report_tag(&mut self, code: Code, before: &str, name: NameId, after: &str) {
        self.scanner.store.report_with(code, self.extent, |store| {
            [before, store.names().spelling(name), after].concat()
        });
    }

    /// "Parse error. Ignore the token."
    #[cold]
    pub(super) fn drop_token(&mut self, token: &Token) -> Flow {
        let name = token.raw.name;
        match token.class {
            Class::Start(rule) if rule.is_table_part() => {
                self.findings.dropped_table_parts = true;
                self.report_tag(
                    codes::TABLE_PART_OUTSIDE_TABLE,
                    "`<",
                    name,
                    ">` has no table to stand in, and is dropped",
                );
            }
            Class::Start(_) => self.report_tag(
                codes::DROPPED_START_TAG,
                "`<",
                name,
                ">` cannot stand here, and is dropped",
            ),
            Class::End(_) => self.report_tag(
                codes::DROPPED_END_TAG,
                "`</",
                name,
                ">` closes nothing here, and is dropped",
            ),
            Class::Doctype => self.report(codes::MISPLACED_DOCTYPE),
            Class::Text | Class::Comment | Class::EndOfInput => self.report(codes::DROPPED_TEXT),
        }
        Flow::Done
    }

    #[inline]
    pub(super) fn report_implied(&mut self, name: NameId) {
        let store = &self.scanner.store;
        if store.wants_diagnostics() && !store.names().row(name).is_some_and(|row| row.omit_start) {
            self.report_tag(
                codes::IMPLIED_START_TAG,
                "`<",
                name,
                ">` is missing before this, and is supplied",
            );
        }
    }

    #[inline]
    pub(super) fn report_unclosed(&mut self, slot: Slot) {
        if self.scanner.store.wants_diagnostics() {
            self.record_unclosed(slot);
        }
    }

    #[cold]
    fn record_unclosed(&mut self, slot: Slot) {
        let (element, store) = (self.open[slot], &mut self.scanner.store);
        let may_stay_open = store.names().row(element.name).is_some_and(|row| row.omit_end);
        if may_stay_open || element.extent.is_none() {
            return;
        }
        // A stream no longer has the start tag to point at.
        if K::FORGETS {
            return self.report_tag(
                codes::UNCLOSED_ELEMENT,
                "`<",
                element.name,
                ">` has no end tag, and ends here",
            );
        }
        store.report_with(codes::UNCLOSED_ELEMENT, element.extent, |store| {
            let line = store
                .source()
                .position(self.extent.start.into())
                .map_or(0, |position| position.line());
            format!(
                "`<{}>` has no end tag, and ends on line {line}",
                store.names().spelling(element.name)
            )
        });
    }
}
