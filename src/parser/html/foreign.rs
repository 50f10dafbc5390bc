//! §13.2.6.5, the rules for tokens in foreign content: SVG and MathML inside HTML.

use super::build::ROOT;
use super::modes::Flow;
use super::{Class, HtmlParser, Token};
use crate::dtd::index::Traits;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::store::names::NamespaceId;
use crate::store::reading::integration::{ENCODING, Inside};
use crate::store::sink::Repairs;
use crate::store::token::{AttributeRange, RawToken};

impl<K: Repairs> HtmlParser<K> {
    /// §13.2.6, the dispatcher: whether the rules for foreign content handle the token.
    #[inline]
    pub(super) fn is_foreign(&mut self, token: &Token) -> bool {
        let top = &self.open[self.open.top()];
        match (top.inside, token.class) {
            (Inside::Html, _) | (_, Class::EndOfInput) => false,
            _ if self.mode == super::Mode::Text => false,
            (inside, Class::Text) => !inside.reads_text_as_html(),
            (inside, Class::Start(rule)) => !inside.reads_tag_as_html(rule, || {
                let names = self.scanner.store.names_mut();
                let name = names.qualify(token.raw.name, names.namespace(top.name));
                names.traits(name).facts
            }),
            _ => true,
        }
    }

    /// Handles a token in foreign content. [`Flow::Again`] passes it on to the insertion mode.
    pub(super) fn in_foreign(&mut self, token: &Token) -> Flow {
        match token.class {
            Class::Text => self.foreign_text(token.raw),
            Class::Comment => self.insert_comment(token, self.open.top()),
            Class::Start(_) if self.breaks_out(token) => return self.leave_foreign(),
            Class::Start(Rule::Added)
                if self
                    .open_parent(token)
                    .is_some_and(|slot| slot <= self.open.nearest(Bound::Html)) =>
            {
                return Flow::Again;
            }
            Class::Start(_) => {
                let namespace =
                    self.scanner.store.names().namespace(self.open[self.open.top()].name);
                self.insert_foreign(token, namespace);
            }
            Class::End(Rule::LineBreak | Rule::Paragraph) => return self.leave_foreign(),
            Class::End(_) if self.open.top() > ROOT => {
                match self.open.within(self.open.named(token.traits.identity, true), Bound::Html) {
                    Some(slot) => self.end(slot),
                    None => return Flow::Again,
                }
            }
            _ => return self.drop_token(token),
        }
        Flow::Done
    }

    fn foreign_text(&mut self, mut text: RawToken) {
        if self.frameset_ok {
            let mut bytes = self.scanner.store.text(text.data.text()).bytes();
            self.frameset_ok = bytes.all(|byte| byte.is_ascii_whitespace() || byte == 0);
        }
        if text.holds_nul() {
            text = self.rewritten(text, |text| text.replace('\0', "\u{FFFD}"));
        }
        self.insert_text(&text);
    }

    fn breaks_out(&self, tag: &Token) -> bool {
        let store = &self.scanner.store;
        let triggers = store.names().row(tag.raw.name).map_or(&[][..], |row| &row.breaks_out_with);
        tag.traits.facts.has(Facts::BREAKS_OUT)
            || triggers
                .iter()
                .any(|name| store.attribute(tag.raw.data.attributes(), name).is_some())
    }

    fn leave_foreign(&mut self) -> Flow {
        while self.open.top() > ROOT && !self.open[self.open.top()].inside.reads_text_as_html() {
            self.pop();
        }
        Flow::Again
    }

    /// Handles a start tag such as `<svg>` or `<math>`, which leads from HTML into foreign content.
    pub(super) fn enter_foreign(&mut self, tag: &Token) {
        let names = self.scanner.store.names();
        let target = names.row(tag.raw.name).and_then(|row| row.target.as_deref());
        let namespace = names.table().namespace_id(target.unwrap_or_default());
        self.reconstruct_formatting();
        self.insert_foreign(tag, namespace);
    }

    fn insert_foreign(&mut self, tag: &Token, namespace: NamespaceId) {
        let names = self.scanner.store.names_mut();
        let name = names.qualify(tag.raw.name, namespace);
        // An end tag has no namespace, so the stack files the element under its plain name.
        let traits = Traits { identity: tag.traits.identity, ..names.traits(name) };
        self.adjust_attributes(tag.raw.data.attributes(), namespace);
        let encoding = || self.scanner.store.attribute(tag.raw.data.attributes(), ENCODING);
        let inside = Inside::of(traits, encoding);
        self.has_opened = true;
        self.push(&RawToken { name, ..tag.raw }, traits, inside);
        if traits.rule == Rule::Added {
            self.settle(tag.raw.is_self_closing());
        }
    }

    /// "Adjust SVG attributes", and likewise MathML and foreign ones: fixes case and namespace.
    fn adjust_attributes(&mut self, attributes: AttributeRange, namespace: NamespaceId) {
        let store = &mut self.scanner.store;
        for place in attributes.places() {
            let name = store.attribute_at(place).name;
            let written = store.text(name);
            let Some((spelling, namespace)) =
                store.names().index().foreign_attribute(namespace, written)
            else {
                continue;
            };
            if spelling != written && store.names().table().case_sensitive {
                continue;
            } else if spelling != written {
                let spelling = spelling.to_owned();
                store.attribute_at_mut(place).name = store.respell(name, &spelling);
            }
            store.attribute_at_mut(place).namespace = namespace;
        }
    }
}
