//! The insertion modes from the start of the document to the start of the body.

use super::{Flow, Mode};
use crate::base::diagnostic::html as codes;
use crate::dtd::quirks::QuirksMode;
use crate::dtd::rule::{Facts, Rule};
use crate::parser::html::open::{BOTTOM, Element};
use crate::parser::html::{Class, HtmlParser, Token};
use crate::scanner::states::html::TextMode;
use crate::store::reading::integration::Inside;
use crate::store::sink::Repairs;
use crate::store::token::{Extent, TokenKind};
use crate::store::view::Doctype;

/// Whether the modes before the body treat this end tag as "anything else", and do not ignore it.
fn moves_on(rule: Rule) -> bool {
    matches!(rule, Rule::Body | Rule::Root | Rule::LineBreak)
}

impl<K: Repairs> HtmlParser<K> {
    /// §13.2.6.4.1, "initial".
    pub(super) fn initial(&mut self, token: &mut Token) -> Flow {
        let class = token.class;
        match class {
            Class::Text if self.drop_blanks(token) => {}
            Class::Comment => {
                self.starts_with_code |= token.raw.kind == TokenKind::Code;
                self.insert_comment(token, BOTTOM);
            }
            Class::Doctype => {
                self.insert_comment(token, BOTTOM);
                self.read_doctype(token);
                self.mode = Mode::BeforeHtml;
            }
            _ => {
                if !self.starts_with_code {
                    self.report(codes::MISSING_DOCTYPE);
                }
                self.findings.quirks_mode = QuirksMode::Quirks;
                return self.switch_to(Mode::BeforeHtml);
            }
        }
        Flow::Done
    }

    fn read_doctype(&mut self, Token { raw, .. }: &Token) {
        let store = &self.scanner.store;
        let doctype = Doctype {
            store,
            data: raw.data.attributes(),
            extent: raw.extent,
            forces_quirks: raw.forces_quirks(),
        };
        let root = store.names().spelling(store.names().index().members(Rule::Root)[0]);
        let names_root = doctype.name().is_some_and(|name| name.eq_ignore_ascii_case(root));
        let (public, system) = (doctype.public_id(), doctype.system_id());
        let mode = if names_root && !doctype.forces_quirks() {
            store
                .names()
                .table()
                .quirks
                .mode(public.unwrap_or_default(), system.unwrap_or_default())
        } else {
            QuirksMode::Quirks
        };
        if !names_root
            || public.is_some()
            || system.is_some_and(|system| system != "about:legacy-compat")
        {
            self.report(codes::OBSOLETE_DOCTYPE);
        }
        self.findings.quirks_mode = mode;
    }

    /// §13.2.6.4.2, "before html".
    pub(super) fn before_html(&mut self, token: &mut Token) -> Flow {
        let class = token.class;
        match class {
            Class::Text if self.drop_blanks(token) => {}
            Class::Comment => self.insert_comment(token, BOTTOM),
            Class::Start(Rule::Root) => {
                self.insert(token);
                self.mode = Mode::BeforeHead;
            }
            Class::End(rule) if !moves_on(rule) && rule != Rule::Head => {
                return self.drop_token(token);
            }
            _ => {
                self.supply(Rule::Root);
                return self.switch_to(Mode::BeforeHead);
            }
        }
        Flow::Done
    }

    /// §13.2.6.4.3, "before head".
    pub(super) fn before_head(&mut self, token: &mut Token) -> Flow {
        let class = token.class;
        let (head, flow) = match class {
            Class::Text if self.drop_blanks(token) => return Flow::Done,
            Class::Comment | Class::Start(Rule::Root) => return self.in_body(token),
            Class::End(rule) if !moves_on(rule) && rule != Rule::Head => {
                return self.drop_token(token);
            }
            Class::Start(Rule::Head) => (self.insert(token), Flow::Done),
            _ => (self.supply(Rule::Head), Flow::Again),
        };
        (self.head, self.mode) = (Some(self.open[head].node), Mode::InHead);
        flow
    }

    /// §13.2.6.4.4, "in head".
    pub(super) fn in_head(&mut self, token: &mut Token) -> Flow {
        let class = token.class;
        match class {
            Class::Text if self.insert_blanks(token) => {}
            Class::Start(rule) if rule.belongs_in_head() => self.start_metadata(token),
            Class::Start(Rule::ScriptFallback) if self.scripting => self.start_raw_fallback(token),
            Class::Start(Rule::ScriptFallback) => {
                self.insert(token);
                if !(token.raw.is_self_closing() && token.traits.facts.has(Facts::SELF_CLOSING)) {
                    self.mode = Mode::InHeadNoscript;
                }
            }
            Class::Comment | Class::Start(Rule::Root) | Class::End(Rule::Template) => {
                return self.in_body(token);
            }
            Class::End(Rule::Head) => {
                self.end(self.topmost(Rule::Head));
                self.mode = Mode::AfterHead;
            }
            Class::Start(Rule::Head) => return self.drop_token(token),
            Class::End(rule) if !moves_on(rule) => return self.drop_token(token),
            _ => {
                self.pop_through(self.topmost(Rule::Head));
                return self.switch_to(Mode::AfterHead);
            }
        }
        Flow::Done
    }

    /// Handles the start tag of an element that belongs in the head, wherever the tag stands.
    #[inline]
    pub(super) fn start_metadata(&mut self, tag: &Token) {
        self.insert(tag);
        if tag.traits.rule == Rule::Template {
            self.formatting.push_marker();
            self.frameset_ok = false;
            self.mode = Mode::InTemplate;
            self.template_modes.push(Mode::InTemplate);
        }
    }

    /// Handles `<noscript>` when scripting is enabled, which makes its content raw text.
    pub(super) fn start_raw_fallback(&mut self, tag: &Token) {
        self.insert(tag);
        if !(tag.raw.is_self_closing() && tag.traits.facts.has(Facts::SELF_CLOSING)) {
            self.read_as(TextMode::RawText);
            self.has_opened = false;
        }
    }

    pub(super) fn close_template(&mut self, token: &Token) {
        self.close_for(token, self.topmost(Rule::Template));
        self.clear_formatting();
        self.template_modes.pop();
        self.reset_mode();
    }

    /// §13.2.6.4.5, "in head noscript".
    pub(super) fn in_head_noscript(&mut self, token: &mut Token) -> Flow {
        let class = token.class;
        match class {
            Class::Text if self.insert_blanks(token) => Flow::Done,
            Class::Comment
            | Class::Start(Rule::Root | Rule::Resource | Rule::FramesFallback | Rule::Style) => {
                self.in_body(token)
            }
            Class::End(Rule::ScriptFallback) => {
                self.end(self.topmost(Rule::ScriptFallback));
                self.mode = Mode::InHead;
                Flow::Done
            }
            Class::Start(Rule::Head | Rule::ScriptFallback) => self.drop_token(token),
            Class::End(rule) if rule != Rule::LineBreak => self.drop_token(token),
            _ => {
                self.pop_through(self.topmost(Rule::ScriptFallback));
                self.switch_to(Mode::InHead)
            }
        }
    }

    /// §13.2.6.4.6, "after head".
    pub(super) fn after_head(&mut self, token: &mut Token) -> Flow {
        let class = token.class;
        match class {
            Class::Text if self.insert_blanks(token) => {}
            Class::Comment | Class::Start(Rule::Root) | Class::End(Rule::Template) => {
                return self.in_body(token);
            }
            Class::Start(Rule::Body) => {
                self.insert(token);
                (self.mode, self.frameset_ok) = (Mode::InBody, false);
            }
            Class::Start(Rule::Frameset) => {
                self.insert(token);
                self.mode = Mode::InFrameset;
            }
            Class::Start(rule) if rule.belongs_in_head() => self.start_in_closed_head(token),
            Class::Start(Rule::Head) => return self.drop_token(token),
            Class::End(rule) if !moves_on(rule) => return self.drop_token(token),
            _ => {
                self.supply(Rule::Body);
                self.frameset_ok = true;
                return self.switch_to(Mode::InBody);
            }
        }
        Flow::Done
    }

    fn start_in_closed_head(&mut self, tag: &Token) {
        self.report_tag(
            codes::MOVED_INTO_HEAD,
            "`<",
            tag.raw.name,
            ">` comes after the head, and is moved into it",
        );
        let names = self.scanner.store.names();
        let name = names.index().members(Rule::Head)[0];
        let node = self.head.unwrap_or(self.open[self.open.top()].node);
        let head = Element {
            node,
            name,
            traits: names.traits(name),
            inside: Inside::Html,
            extent: Extent::NONE,
            formatting: 0,
        };
        let head = self.open.push(head);
        self.start_metadata(tag);
        self.open.remove(head);
    }
}
