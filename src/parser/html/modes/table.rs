//! The insertion modes of tables.

use super::{Flow, Mode};
use crate::base::diagnostic::html as codes;
use crate::dtd::rule::{Bound, Rule};
use crate::parser::html::open::Slot;
use crate::parser::html::{Class, HtmlParser, Token};
use crate::store::sink::Repairs;

impl<K: Repairs> HtmlParser<K> {
    /// "Clear the stack back to a table context", or to that of a table body or a row.
    #[inline]
    fn back_to(&mut self, rule: Rule) {
        self.pop_until(|traits| traits.rule == rule || traits.rule == Rule::Template);
    }

    /// Opens a part of a table inside the one with the rule `parent`.
    fn start_part(&mut self, tag: &Token, parent: Rule, mode: Mode) -> Flow {
        self.back_to(parent);
        self.insert(tag);
        if mode.is_like_body() {
            self.formatting.push_marker();
        }
        self.mode = mode;
        Flow::Done
    }

    /// Inserts the implied table part inside `parent`, and has the current tag reprocessed.
    fn supply_part(&mut self, rule: Rule, parent: Rule, mode: Mode) -> Flow {
        self.back_to(parent);
        self.supply(rule);
        self.switch_to(mode)
    }

    /// Closes a table part and switches to `mode`. Any token but its end tag is reprocessed.
    fn close_part(&mut self, token: &Token, part: Option<Slot>, mode: Mode) -> Flow {
        let Some(slot) = part else { return self.drop_token(token) };
        let rule = self.rule_at(slot);
        self.close_for(token, slot);
        if self.mode.is_like_body() {
            self.clear_formatting();
        }
        self.mode = mode;
        if token.class == Class::End(rule) { Flow::Done } else { Flow::Again }
    }

    /// The open part with this rule, if both it and the element that `tag` ends are in table scope.
    fn part_inside(&self, tag: &Token, rule: Rule) -> Option<Slot> {
        self.named_in_scope(tag, Bound::TableScope).and(self.in_scope(rule, Bound::TableScope))
    }

    /// §13.2.6.4.9, "in table".
    pub(super) fn in_table(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::Text => self.text_in_table(token),
            Class::Start(Rule::Caption) => self.start_part(token, Rule::Table, Mode::InCaption),
            Class::Start(Rule::ColumnGroup) => {
                self.start_part(token, Rule::Table, Mode::InColumnGroup)
            }
            Class::Start(Rule::Section) => self.start_part(token, Rule::Table, Mode::InTableBody),
            Class::Start(Rule::Column) => {
                self.supply_part(Rule::ColumnGroup, Rule::Table, Mode::InColumnGroup)
            }
            Class::Start(Rule::Row | Rule::Cell) => {
                self.supply_part(Rule::Section, Rule::Table, Mode::InTableBody)
            }
            Class::Start(Rule::Table) | Class::End(Rule::Table) => {
                let flow = self.close_part(
                    token,
                    self.in_scope(Rule::Table, Bound::TableScope),
                    self.mode,
                );
                self.reset_mode();
                flow
            }
            Class::End(rule) if rule.is_table_part() || matches!(rule, Rule::Body | Rule::Root) => {
                self.drop_token(token)
            }
            Class::Start(Rule::Style | Rule::Script | Rule::Template)
            | Class::End(Rule::Template)
            | Class::Comment
            | Class::EndOfInput => self.in_body(token),
            Class::Start(Rule::Input) if self.is_hidden_input(token) => {
                self.report_misplaced(token);
                self.insert(token);
                Flow::Done
            }
            Class::Start(Rule::Form) => self.form_in_table(token),
            _ => self.foster(token),
        }
    }

    fn report_misplaced(&mut self, tag: &Token) {
        self.report_tag(
            codes::MISPLACED_IN_TABLE,
            "`<",
            tag.raw.name,
            ">` stands between a table's cells, and is left empty",
        );
    }

    fn form_in_table(&mut self, tag: &Token) -> Flow {
        let is_in_template = self.is_in_template();
        if self.form.is_some() && !is_in_template {
            return self.drop_token(tag);
        }
        self.report_misplaced(tag);
        let slot = self.insert(tag);
        if !is_in_template {
            self.set_form_pointer(slot);
        }
        self.close_top(self.extent.after());
        self.has_opened = false;
        Flow::Done
    }

    /// §13.2.6.4.10, "in table text". A run of text is one token, so it needs no mode.
    #[inline]
    fn text_in_table(&mut self, token: &mut Token) -> Flow {
        let rule = self.current_rule();
        if rule.holds_only_table_parts() || rule == Rule::Template {
            if token.raw.holds_nul() {
                token.raw = self.without_nuls(token.raw);
            }
            if self.is_blank(token.raw.data.text()) {
                self.insert_blanks(token);
                return Flow::Done;
            }
        }
        self.foster(token)
    }

    /// Handles a token as in the body, but puts what it builds before the table.
    fn foster(&mut self, token: &mut Token) -> Flow {
        if self.current_rule().holds_only_table_parts() && !matches!(token.class, Class::End(_)) {
            self.report(codes::MOVED_OUT_OF_TABLE);
        }
        self.foster_parenting = true;
        let flow = self.in_body(token);
        self.foster_parenting = false;
        flow
    }

    /// §13.2.6.4.11, "in caption".
    pub(super) fn in_caption(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::Start(rule) if !rule.is_table_part() => self.in_body(token),
            Class::Start(_) | Class::End(Rule::Caption | Rule::Table) => self.close_part(
                token,
                self.in_scope(Rule::Caption, Bound::TableScope),
                Mode::InTable,
            ),
            Class::End(rule) if rule.is_table_part() || matches!(rule, Rule::Body | Rule::Root) => {
                self.drop_token(token)
            }
            _ => self.in_body(token),
        }
    }

    /// §13.2.6.4.12, "in column group".
    pub(super) fn in_column_group(&mut self, token: &mut Token) -> Flow {
        let group =
            Some(self.open.current()).filter(|&slot| self.rule_at(slot) == Rule::ColumnGroup);
        let class = token.class;
        match class {
            Class::Text if group.is_none() => self.blanks_only(token),
            Class::Text if self.insert_blanks(token) => Flow::Done,
            Class::Start(Rule::Column) => {
                self.insert(token);
                Flow::Done
            }
            Class::Start(Rule::Root | Rule::Template)
            | Class::End(Rule::Template)
            | Class::Comment
            | Class::EndOfInput => self.in_body(token),
            Class::End(Rule::Column) => self.drop_token(token),
            _ => self.close_part(token, group, Mode::InTable),
        }
    }

    /// §13.2.6.4.13, "in table body".
    pub(super) fn in_table_body(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::Start(Rule::Row) => self.start_part(token, Rule::Section, Mode::InRow),
            Class::Start(Rule::Cell) => self.supply_part(Rule::Row, Rule::Section, Mode::InRow),
            Class::End(Rule::Section) => {
                self.close_part(token, self.part_inside(token, Rule::Section), Mode::InTable)
            }
            Class::Start(Rule::Caption | Rule::Column | Rule::ColumnGroup | Rule::Section)
            | Class::End(Rule::Table) => self.close_part(
                token,
                self.in_scope(Rule::Section, Bound::TableScope),
                Mode::InTable,
            ),
            _ => self.in_table(token),
        }
    }

    /// §13.2.6.4.14, "in row".
    pub(super) fn in_row(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::Start(Rule::Cell) => self.start_part(token, Rule::Row, Mode::InCell),
            Class::End(Rule::Section) => {
                self.close_part(token, self.part_inside(token, Rule::Row), Mode::InTableBody)
            }
            Class::Start(
                Rule::Caption | Rule::Column | Rule::ColumnGroup | Rule::Section | Rule::Row,
            )
            | Class::End(Rule::Row | Rule::Table) => self.close_part(
                token,
                self.in_scope(Rule::Row, Bound::TableScope),
                Mode::InTableBody,
            ),
            _ => self.in_table(token),
        }
    }

    /// §13.2.6.4.15, "in cell".
    pub(super) fn in_cell(&mut self, token: &mut Token) -> Flow {
        match token.class {
            Class::End(Rule::Cell | Rule::Row | Rule::Section | Rule::Table) => {
                self.close_part(token, self.part_inside(token, Rule::Cell), Mode::InRow)
            }
            Class::Start(rule) if rule.is_table_part() => {
                self.close_part(token, self.in_scope(Rule::Cell, Bound::TableScope), Mode::InRow)
            }
            Class::End(rule) if rule.is_table_part() || matches!(rule, Rule::Body | Rule::Root) => {
                self.drop_token(token)
            }
            _ => self.in_body(token),
        }
    }
}
