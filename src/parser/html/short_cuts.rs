//! Quick ways through the commonest tokens. Each repeats what the insertion modes would do, and
//! says `false` where it does not apply. The test below holds them to the parser without them.

use super::modes::Mode;
use super::{HtmlParser, Token};
use crate::dtd::rule::Rule;
use crate::store::sink::Repairs;
use crate::store::token::RawToken;

#[inline(always)]
fn are_on() -> bool {
    #[cfg(test)]
    return tests::ARE_ON.get();
    #[cfg(not(test))]
    true
}

impl<K: Repairs> HtmlParser<K> {
    #[inline]
    pub(super) fn takes_short_cuts(&self) -> bool {
        are_on() && !self.scanner.states.is_foreign
    }

    /// Whether the rules for the body handle all but the parts of tables, as they nearly always do.
    #[inline]
    fn is_in_flow(&self) -> bool {
        self.takes_short_cuts() && self.mode.is_like_body()
    }

    /// A start tag for which the mode makes no difference.
    #[inline(always)]
    pub(super) fn start_quickly(&mut self, tag: &Token) -> bool {
        let applies = self.is_in_flow() && !tag.traits.rule.is_table_part();
        if applies {
            self.start_in_body(tag);
        }
        applies
    }

    /// The end tag of the element at the top of the stack.
    #[inline(always)]
    pub(super) fn end_quickly(&mut self, tag: &RawToken) -> bool {
        let top = &self.open[self.open.top()];
        if !are_on() || top.name != tag.name || !self.mode.is_like_body() || self.open.depth() <= 1
        {
            return false;
        }
        let (rule, entry) = (top.traits.rule, top.formatting);
        if rule.ends_plainly() {
            self.close_top(tag.extent);
        } else if rule.is_formatting() && self.formatting.last() == Some(entry) {
            self.unlist(entry);
            self.close_top(tag.extent);
        } else if rule == Rule::Cell && self.mode == Mode::InCell {
            self.close_top(tag.extent);
            self.clear_formatting();
            self.mode = Mode::InRow;
        } else {
            return false;
        }
        true
    }

    #[inline(always)]
    pub(super) fn insert_text_quickly(&mut self, text: RawToken) -> bool {
        if text.holds_nul() || text.extent.start == self.leading_newline {
            return false;
        }
        if self.is_in_flow() {
            self.plain_text_in_body(text);
            return true;
        }
        // It is raw, or it indents a head or a table.
        let stays_in_place = match self.mode {
            _ if !are_on() => false,
            Mode::Text => true,
            Mode::InHead => self.is_blank(text.data.text()),
            Mode::InTable | Mode::InTableBody | Mode::InRow => {
                self.current_rule().holds_only_table_parts() && self.is_blank(text.data.text())
            }
            _ => false,
        };
        if stays_in_place {
            self.insert_text(&text);
        }
        stays_in_place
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
        pub(super) static ARE_ON: Cell<bool> = const { Cell::new(true) };
    }

    fn outcome(parser: &Parser, text: &str, are_on: bool) -> String {
        ARE_ON.set(are_on);
        let document = parser.parse(text).unwrap();
        let tree = Writer::new(Format::Tree).spans(true).render(document.root()).unwrap();
        format!("{tree}{}{:?}", document.root().html(), document.diagnostics())
    }

    #[test]
    fn short_cuts_change_no_node_span_or_diagnostic() {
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
