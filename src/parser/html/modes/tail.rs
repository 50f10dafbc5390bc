//! The insertion modes after the body, and those of the framesets that can replace it.

use super::{Flow, Mode};
use crate::base::diagnostic::html as codes;
use crate::dtd::rule::Rule;
use crate::parser::html::build::ROOT;
use crate::parser::html::open::BOTTOM;
use crate::parser::html::{Class, HtmlParser, Token};
use crate::store::sink::Repairs;

impl<K: Repairs> HtmlParser<K> {
    /// §13.2.6.4.17, "after body", and §13.2.6.4.20, "after after body".
    pub(super) fn after_body(&mut self, token: &mut Token) -> Flow {
        let is_in_root = self.mode == Mode::AfterBody;
        match token.class {
            Class::Text if self.is_blank(token.raw.data.text()) => return self.in_body(token),
            Class::Start(Rule::Root) | Class::EndOfInput => return self.in_body(token),
            Class::Comment => self.insert_comment(token, if is_in_root { ROOT } else { BOTTOM }),
            Class::End(Rule::Root) if is_in_root && self.context.is_some() => {
                return self.drop_token(token);
            }
            Class::End(Rule::Root) if is_in_root => {
                (self.mode, self.late_ends[0]) = (Mode::AfterAfterBody, Some(self.extent))
            }
            _ => {
                self.report(codes::CONTENT_AFTER_BODY);
                return self.switch_to(Mode::InBody);
            }
        }
        Flow::Done
    }

    /// §13.2.6.4.18, "in frameset"; §13.2.6.4.19, "after frameset"; and §13.2.6.4.21, "after after
    /// frameset".
    pub(super) fn in_frameset(&mut self, token: &mut Token) -> Flow {
        match (self.mode, token.class) {
            (Mode::AfterAfterFrameset, Class::Comment) => self.insert_comment(token, BOTTOM),
            (Mode::AfterAfterFrameset, Class::Text) => {
                if let Some(blanks) = self.only_blanks(token.raw) {
                    self.text_in_body(blanks);
                }
            }
            (_, Class::Text) => return self.blanks_only(token),
            (
                _,
                Class::Comment
                | Class::EndOfInput
                | Class::Start(Rule::Root | Rule::FramesFallback),
            ) => {
                return self.in_body(token);
            }
            (Mode::InFrameset, Class::Start(Rule::Frameset | Rule::Frame)) => {
                self.insert(token);
            }
            (Mode::InFrameset, Class::End(Rule::Frameset)) if self.open.current() > ROOT => {
                self.end(self.open.current());
                if self.context.is_none() && self.current_rule() != Rule::Frameset {
                    self.mode = Mode::AfterFrameset;
                }
            }
            (Mode::AfterFrameset, Class::End(Rule::Root)) => self.mode = Mode::AfterAfterFrameset,
            _ => return self.drop_token(token),
        }
        Flow::Done
    }

    /// Inserts a text token's blanks, and drops the rest of it.
    pub(super) fn blanks_only(&mut self, token: &Token) -> Flow {
        if let Some(blanks) = self.only_blanks(token.raw) {
            self.insert_text(&blanks);
        }
        Flow::Done
    }
}
