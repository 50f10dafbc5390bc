//! §13.2.6.4.7, "in body": end tags.

use super::{Flow, Mode};
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::parser::html::open::Slot;
use crate::parser::html::{Class, HtmlParser, Token};
use crate::store::sink::Repairs;
use crate::store::token::RawToken;

impl<K: Repairs> HtmlParser<K> {
    pub(super) fn end_in_body(&mut self, tag: &Token) -> Flow {
        match tag.traits.rule {
            Rule::LineBreak => self.end_line_break(tag),
            _ if tag.traits.facts.has(Facts::VOID) => return self.drop_token(tag),
            Rule::Block | Rule::Preformatted | Rule::Button | Rule::Select | Rule::Definition => {
                self.end_or_drop(tag, self.named_in_scope(tag, Bound::Scope));
            }
            Rule::ListItem => self.end_or_drop(tag, self.named_in_scope(tag, Bound::ListScope)),
            Rule::Heading => self.end_or_drop(tag, self.in_scope(Rule::Heading, Bound::Scope)),
            Rule::Paragraph => self.end_paragraph(tag),
            Rule::Formatting | Rule::Anchor | Rule::NoBreak => self.adoption_agency(tag),
            Rule::Marker => {
                let slot = self.named_in_scope(tag, Bound::Scope);
                self.end_or_drop(tag, slot);
                if slot.is_some() {
                    self.clear_formatting();
                }
            }
            Rule::Form => self.end_form(tag),
            Rule::Template if self.is_open(Rule::Template) => self.close_template(tag),
            Rule::Body | Rule::Root if self.in_scope(Rule::Body, Bound::Scope).is_some() => {
                self.mode = Mode::AfterBody;
                if tag.traits.rule == Rule::Root {
                    self.late_ends[1] = Some(self.extent.before());
                    return Flow::Again;
                }
                self.late_ends = [None, Some(self.extent)];
            }
            Rule::Template | Rule::Body | Rule::Root => return self.drop_token(tag),
            _ => self.end_other(tag),
        }
        Flow::Done
    }

    fn end_or_drop(&mut self, tag: &Token, element: Option<Slot>) {
        match element {
            Some(slot) => self.end(slot),
            None => _ = self.drop_token(tag),
        }
    }

    /// The standard's "any other end tag".
    pub(in crate::parser::html) fn end_other(&mut self, tag: &Token) {
        self.end_or_drop(tag, self.named_in_scope(tag, Bound::Special));
    }

    fn end_paragraph(&mut self, tag: &Token) {
        let paragraph = self.named_in_scope(tag, Bound::ButtonScope).unwrap_or_else(|| {
            self.report_implied(tag.raw.name);
            self.insert_implied(&RawToken::implied(tag.raw.name))
        });
        self.end(paragraph);
    }

    fn end_line_break(&mut self, tag: &Token) {
        self.report_implied(tag.raw.name);
        self.start_embedded(&Token {
            class: Class::Start(Rule::LineBreak),
            raw: RawToken::implied(tag.raw.name),
            ..*tag
        });
        self.close_top(self.extent);
    }

    /// Handles `</form>`. Outside a template it closes the form alone, not what is open inside it.
    fn end_form(&mut self, tag: &Token) {
        let slot = self.in_scope(Rule::Form, Bound::Scope);
        if self.is_in_template() {
            return self.end_or_drop(tag, slot);
        }
        let form = self.clear_form_pointer();
        match slot.filter(|&slot| Some(self.open[slot].node) == form) {
            Some(slot) => {
                self.generate_implied_end_tags(None);
                if self.in_scope(Rule::Form, Bound::Scope) == Some(slot) {
                    self.report_overlap(tag, slot);
                    self.close_alone(slot, self.extent);
                }
            }
            None => _ = self.drop_token(tag),
        }
    }

    fn report_overlap(&mut self, tag: &Token, slot: Slot) {
        if self.open.top() != slot {
            let code = crate::base::diagnostic::html::UNCLOSED_ELEMENT;
            self.report_tag(
                code,
                "elements inside `",
                tag.raw.name,
                "` are still open at its end tag",
            );
        }
    }
}
