//! §13.2.6.4.7, "in body": start tags.

use super::Mode;
use crate::base::diagnostic::html as codes;
use crate::dtd::quirks::QuirksMode;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::parser::html::build::ROOT;
use crate::parser::html::open::{BOTTOM, Slot};
use crate::parser::html::{Class, HtmlParser, Token};
use crate::store::sink::Repairs;
use crate::store::token::RawToken;

impl<K: Repairs> HtmlParser<K> {
    pub(super) fn start_in_body(&mut self, tag: &Token) {
        match tag.traits.rule {
            Rule::Ordinary | Rule::OptionList | Rule::Ruby => self.start_inline(tag),
            Rule::Block | Rule::Paragraph | Rule::RestIsText => self.start_block(tag),
            Rule::Formatting | Rule::Anchor | Rule::NoBreak => self.start_formatting(tag),
            Rule::Embedded | Rule::LineBreak => self.start_embedded(tag),
            Rule::ListItem | Rule::Definition => self.start_item(tag),
            Rule::Heading => self.start_heading(tag),
            Rule::Preformatted | Rule::Example | Rule::TextArea | Rule::InlineFrame => {
                self.start_verbatim(tag)
            }
            Rule::Inert => _ = self.insert(tag),
            Rule::Separator => self.start_separator(tag),
            Rule::Table => self.start_table(tag),
            Rule::Marker => {
                self.start_embedded(tag);
                self.formatting.push_marker();
            }
            Rule::Form => self.start_form(tag),
            Rule::Input => self.start_input(tag),
            Rule::Button => self.start_button(tag),
            Rule::Select => self.start_select(tag),
            Rule::Option | Rule::OptionGroup => self.start_option(tag),
            Rule::SelectedContent => self.start_selected_content(tag),
            Rule::RubyBase | Rule::RubyContainer | Rule::RubyText => self.start_ruby_part(tag),
            Rule::Drawing | Rule::Formula => self.enter_foreign(tag),
            Rule::Metadata
            | Rule::Resource
            | Rule::FramesFallback
            | Rule::Style
            | Rule::Script
            | Rule::Template => {
                self.start_metadata(tag);
            }
            Rule::ScriptFallback if self.scripting => self.start_raw_fallback(tag),
            Rule::ScriptFallback => self.start_inline(tag),
            Rule::Added => self.start_added(tag),
            Rule::Alias => self.start_alias(tag),
            Rule::Root => self.merge_into(if self.context.is_none() { ROOT } else { BOTTOM }, tag),
            Rule::Body => self.merge_into(self.topmost(Rule::Body), tag),
            Rule::Frameset if self.frameset_ok && self.is_open(Rule::Body) => {
                self.replace_body(tag)
            }
            Rule::Frameset
            | Rule::Frame
            | Rule::Head
            | Rule::Caption
            | Rule::ColumnGroup
            | Rule::Column
            | Rule::Section
            | Rule::Row
            | Rule::Cell => {
                self.drop_token(tag);
            }
        }
    }

    #[inline]
    fn start_inline(&mut self, tag: &Token) {
        self.reconstruct_formatting();
        self.insert(tag);
    }

    #[inline]
    fn start_block(&mut self, tag: &Token) {
        self.close_paragraph();
        self.insert(tag);
    }

    #[inline]
    pub(super) fn start_embedded(&mut self, tag: &Token) {
        self.frameset_ok = false;
        self.start_inline(tag);
    }

    #[inline]
    fn start_formatting(&mut self, tag: &Token) {
        if tag.traits.rule == Rule::Anchor
            && let Some(earlier) = self.formatting.last_named(tag.traits.identity)
        {
            self.end_earlier_anchor(tag, earlier);
        }
        self.reconstruct_formatting();
        if tag.traits.rule == Rule::NoBreak && self.named_in_scope(tag, Bound::Scope).is_some() {
            self.adoption_agency(tag);
            self.reconstruct_formatting();
        }
        self.insert_formatting(tag);
    }

    fn start_item(&mut self, tag: &Token) {
        self.make_way_for_item(tag.traits.rule);
        self.insert(tag);
    }

    #[inline(always)]
    fn make_way_for_item(&mut self, rule: Rule) {
        self.frameset_ok = false;
        if let Some(earlier) = self.in_scope(rule, Bound::Item) {
            self.pop_through(earlier);
        }
        self.close_paragraph();
    }

    fn start_heading(&mut self, tag: &Token) {
        self.close_paragraph();
        if self.current_rule() == Rule::Heading {
            self.pop_through(self.open.current());
        }
        self.insert(tag);
    }

    fn start_verbatim(&mut self, tag: &Token) {
        let rule = tag.traits.rule;
        if matches!(rule, Rule::Preformatted | Rule::Example) {
            self.close_paragraph();
        }
        if rule == Rule::Example {
            self.reconstruct_formatting();
        }
        if rule.drops_line_end() {
            self.leading_newline = tag.raw.extent.end;
        }
        self.frameset_ok = false;
        self.insert(tag);
    }

    fn start_separator(&mut self, tag: &Token) {
        self.close_paragraph();
        if self.select_in_scope().is_some() {
            self.generate_implied_end_tags(None);
        }
        self.frameset_ok = false;
        self.insert(tag);
    }

    fn start_table(&mut self, tag: &Token) {
        if self.findings.quirks_mode != QuirksMode::Quirks {
            self.close_paragraph();
        }
        self.insert(tag);
        (self.mode, self.frameset_ok, self.has_table) = (Mode::InTable, false, true);
    }

    /// Whether a template is open or is the context. There, forms nest like any other element.
    pub(super) fn is_in_template(&self) -> bool {
        self.is_open(Rule::Template) || self.context == Some(Rule::Template)
    }

    fn start_form(&mut self, tag: &Token) {
        if self.is_in_template() {
            self.start_block(tag);
        } else if self.form.is_none() {
            self.start_block(tag);
            self.set_form_pointer(self.open.top());
        } else {
            self.drop_token(tag);
        }
    }

    pub(super) fn is_hidden_input(&self, tag: &Token) -> bool {
        self.scanner
            .store
            .attribute(tag.raw.data.attributes(), "type")
            .is_some_and(|value| value.eq_ignore_ascii_case("hidden"))
    }

    fn start_input(&mut self, tag: &Token) {
        if self.context == Some(Rule::Select) {
            self.drop_token(tag);
            return;
        }
        if let Some(select) = self.select_in_scope() {
            self.pop_through(select);
        }
        self.frameset_ok = self.frameset_ok && self.is_hidden_input(tag);
        self.start_inline(tag);
    }

    fn start_button(&mut self, tag: &Token) {
        if let Some(earlier) = self.in_scope(Rule::Button, Bound::Scope) {
            self.pop_through(earlier);
        }
        self.start_embedded(tag);
    }

    fn start_ruby_part(&mut self, tag: &Token) {
        if self.in_scope(Rule::Ruby, Bound::Scope).is_some() {
            self.generate_implied_end_tags(
                (tag.traits.rule == Rule::RubyText).then_some(Rule::RubyContainer),
            );
        }
        self.insert(tag);
    }

    #[cold]
    fn start_alias(&mut self, tag: &Token) {
        let names = self.scanner.store.names();
        let target =
            names.row(tag.raw.name).and_then(|row| names.table().find(row.target.as_deref()?));
        // An alias of an alias is not followed, so that no table can make this loop.
        let Some(name) = target.filter(|&name| names.traits(name).rule != Rule::Alias) else {
            return self.start_inline(tag);
        };
        let traits = names.traits(name);
        self.report_tag(codes::REPLACED_ELEMENT, "this tag is read as `<", name, ">`");
        self.start_in_body(&Token {
            class: Class::Start(traits.rule),
            raw: RawToken { name, ..tag.raw },
            traits,
        });
        if self.has_opened && traits.facts.has(Facts::VOID | Facts::CDATA | Facts::RCDATA) {
            self.settle(tag.raw.is_self_closing());
        }
    }

    /// Handles a second `<html>` or `<body>`, which only adds its attributes to the open element.
    #[cold]
    fn merge_into(&mut self, slot: Slot, tag: &Token) {
        if slot == BOTTOM || self.is_open(Rule::Template) {
            self.drop_token(tag);
            return;
        }
        self.report_tag(
            codes::MERGED_ATTRIBUTES,
            "`",
            tag.raw.name,
            "` is already open, and only gets this tag's attributes",
        );
        self.frameset_ok &= slot == ROOT;
        self.sink.merge_attributes(&mut self.scanner.store, self.open[slot].node, &tag.raw);
    }

    #[cold]
    fn replace_body(&mut self, tag: &Token) {
        self.report_tag(codes::REPLACED_ELEMENT, "`<", tag.raw.name, ">` replaces the body");
        let body = self.open[self.topmost(Rule::Body)].node;
        self.pop_inside(ROOT);
        self.sink.remove(&mut self.scanner.store, body);
        self.insert(tag);
        self.mode = Mode::InFrameset;
    }
}
