//! §13.2.6.4, the insertion modes. Each is one function, named as in the standard.

mod body_end;
mod body_start;
mod head;
mod table;
mod tail;

use super::build::ROOT;
use super::{Class, HtmlParser, Token};
use crate::dtd::rule::{Bound, Rule};
use crate::store::sink::Repairs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    InBody,
    InCell,
    InCaption,
    InTable,
    InTableBody,
    InRow,
    InColumnGroup,
    /// A mode that the standard does not have: see [`HtmlParser::in_added`].
    InAdded,
    InTemplate,
    Text,
    Initial,
    BeforeHtml,
    BeforeHead,
    InHead,
    InHeadNoscript,
    AfterHead,
    AfterBody,
    AfterAfterBody,
    InFrameset,
    AfterFrameset,
    AfterAfterFrameset,
}

impl Mode {
    #[inline]
    pub fn is_like_body(self) -> bool {
        matches!(self, Mode::InBody | Mode::InCell | Mode::InCaption)
    }

    pub fn is_between_cells(self) -> bool {
        matches!(self, Mode::InTable | Mode::InTableBody | Mode::InRow | Mode::InColumnGroup)
    }

    pub fn is_after_body(self) -> bool {
        matches!(self, Mode::AfterBody | Mode::AfterAfterBody)
    }

    /// The insertion mode that accepts a start tag with this rule, as "in template" chooses it.
    fn around(rule: Rule) -> Mode {
        match rule {
            Rule::Caption | Rule::ColumnGroup | Rule::Section => Mode::InTable,
            Rule::Column => Mode::InColumnGroup,
            Rule::Row => Mode::InTableBody,
            Rule::Cell => Mode::InRow,
            _ => Mode::InBody,
        }
    }
}

/// What a mode has done with a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Done,
    /// The token must be reprocessed, in the mode that is now current.
    Again,
}

/// No token passes through more modes than this, unless a user's table gives rows rules and facts
/// that contradict each other.
const MOST_MODES: usize = 16;

impl<K: Repairs> HtmlParser<K> {
    #[inline(never)]
    pub(super) fn process(&mut self, token: &mut Token) {
        if self.scanner.states.is_foreign
            && self.is_foreign(token)
            && self.in_foreign(token) == Flow::Done
        {
            return;
        }
        for _ in 0..MOST_MODES {
            if self.takes_any_fragment && self.open.top() == ROOT {
                self.mode = Mode::around(token.traits.rule);
            }
            if self.in_mode(token) == Flow::Done {
                return;
            }
        }
        self.drop_token(token);
    }

    #[inline(always)]
    fn in_mode(&mut self, token: &mut Token) -> Flow {
        match token.class {
            _ if self.mode == Mode::Text => return self.in_text(token),
            Class::Start(Rule::Added) if self.takes_added(token) => {
                self.start_added(token);
                return Flow::Done;
            }
            Class::Start(Rule::Added) if self.insert_before_body(token) => return Flow::Done,
            Class::End(Rule::Added) => return self.end_added(token),
            Class::Doctype if self.mode != Mode::Initial => return self.drop_token(token),
            // The root cannot be closed, even if a row makes it count as a template.
            Class::EndOfInput => {
                while self.topmost(Rule::Template) > ROOT {
                    self.close_template(token);
                }
            }
            _ => {}
        }
        match self.mode {
            Mode::InBody | Mode::Text => self.in_body(token),
            Mode::InCell => self.in_cell(token),
            Mode::InCaption => self.in_caption(token),
            Mode::InTable => self.in_table(token),
            Mode::InTableBody => self.in_table_body(token),
            Mode::InRow => self.in_row(token),
            Mode::InColumnGroup => self.in_column_group(token),
            Mode::InAdded => self.in_added(token),
            Mode::InTemplate => self.in_template(token),
            Mode::Initial => self.initial(token),
            Mode::BeforeHtml => self.before_html(token),
            Mode::BeforeHead => self.before_head(token),
            Mode::InHead => self.in_head(token),
            Mode::InHeadNoscript => self.in_head_noscript(token),
            Mode::AfterHead => self.after_head(token),
            Mode::AfterBody | Mode::AfterAfterBody => self.after_body(token),
            Mode::InFrameset | Mode::AfterFrameset | Mode::AfterAfterFrameset => {
                self.in_frameset(token)
            }
        }
    }

    /// Switches the insertion mode, and has the token reprocessed.
    fn switch_to(&mut self, mode: Mode) -> Flow {
        self.mode = mode;
        Flow::Again
    }

    /// §13.2.4.1, "reset the insertion mode appropriately".
    pub(super) fn reset_mode(&mut self) {
        let slot = self.open.nearest(Bound::Mode);
        let context = self.context.filter(|_| slot == ROOT);
        self.mode = match context.unwrap_or(self.rule_at(slot)) {
            Rule::Cell if context.is_none() => Mode::InCell,
            Rule::Head if context.is_none() => Mode::InHead,
            Rule::Added if context.is_none() => Mode::InAdded,
            Rule::Row => Mode::InRow,
            Rule::Section => Mode::InTableBody,
            Rule::Caption => Mode::InCaption,
            Rule::ColumnGroup => Mode::InColumnGroup,
            Rule::Table => Mode::InTable,
            Rule::Template => self.template_modes.last().copied().unwrap_or(Mode::InBody),
            Rule::Frameset => Mode::InFrameset,
            Rule::Root if self.head.is_none() => Mode::BeforeHead,
            Rule::Root => Mode::AfterHead,
            _ => Mode::InBody,
        };
    }

    /// §13.2.6.4.7, "in body".
    pub(super) fn in_body(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::Start(_) => self.start_in_body(token),
            Class::End(_) => return self.end_in_body(token),
            Class::Text => self.text_in_body(token.raw),
            Class::Comment => self.insert_comment(token, self.open.top()),
            Class::Doctype | Class::EndOfInput => {}
        }
        Flow::Done
    }

    /// §13.2.6.4.8, "text". The scanner gives only text and the end tag here.
    #[inline]
    fn in_text(&mut self, token: &Token) -> Flow {
        match token.class {
            Class::Text => self.insert_text(&token.raw),
            Class::End(_) => {
                self.mode = self.original_mode;
                self.unwind(Self::close_top, self.extent);
            }
            _ => {
                self.pop();
                return self.switch_to(self.original_mode);
            }
        }
        Flow::Done
    }

    /// §13.2.6.4.16, "in template".
    fn in_template(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::Start(rule) if !rule.belongs_in_head() => {
                self.template_modes.pop();
                self.template_modes.push(Mode::around(rule));
                self.switch_to(Mode::around(rule))
            }
            Class::End(rule) if rule != Rule::Template => self.drop_token(token),
            _ => self.in_body(token),
        }
    }
}
