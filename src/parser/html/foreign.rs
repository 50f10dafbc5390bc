//! SVG and MathML inside HTML.

use super::build::ROOT;
use super::modes::Flow;
use super::open::Holds;
use super::{Class, HtmlParser, Token};
use crate::dtd::index::Traits;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::sink::Repairs;
use crate::store::names::NamespaceId;
use crate::store::token::{AttributeRange, RawToken};
use crate::tree::markup::{ENCODING, encodes_html};

impl<K: Repairs> HtmlParser<K> {
    /// Whether the rules for foreign content handle the token, and not those of the mode.
    #[inline]
    pub(super) fn is_foreign(&mut self, token: &Token) -> bool {
        let top = &self.open[self.open.top()];
        match (top.holds, token.class) {
            (Holds::Html, _) | (_, Class::EndOfInput) => false,
            _ if self.mode == super::Mode::Text => false,
            (Holds::HtmlIsland | Holds::MathText, Class::Text)
            | (Holds::HtmlIsland, Class::Start(_)) => false,
            (Holds::Annotation, Class::Start(Rule::Drawing)) => false,
            (Holds::MathText, Class::Start(_)) => {
                let names = self.scanner.store.names_mut();
                let name = names.qualify(token.raw.name, names.namespace(top.name));
                names.traits(name).facts.has(Facts::STAYS_FOREIGN)
            }
            _ => true,
        }
    }

    /// [`Flow::Again`] hands the token to the mode.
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
        while self.open.top() > ROOT
            && matches!(self.open[self.open.top()].holds, Holds::Foreign | Holds::Annotation)
        {
            self.pop();
        }
        Flow::Again
    }

    /// The start tag of a drawing or a formula, in HTML.
    pub(super) fn enter_foreign(&mut self, tag: &Token) {
        let names = self.scanner.store.names();
        let target = names.row(tag.raw.name).and_then(|row| row.target.as_deref());
        let namespace = names.table().namespace_id(target.unwrap_or_default());
        self.reopen_formatting();
        self.insert_foreign(tag, namespace);
    }

    fn insert_foreign(&mut self, tag: &Token, namespace: NamespaceId) {
        let names = self.scanner.store.names_mut();
        let name = names.qualify(tag.raw.name, namespace);
        // End tags know no namespace, so they look for the plain name.
        let traits = Traits { identity: tag.traits.identity, ..names.traits(name) };
        self.adjust_attributes(tag.raw.data.attributes(), namespace);
        self.has_opened = true;
        self.push(
            &RawToken { name, ..tag.raw },
            traits,
            self.holds(traits, tag.raw.data.attributes()),
        );
    }

    pub(super) fn holds(&self, Traits { facts, .. }: Traits, attributes: AttributeRange) -> Holds {
        let says_html = || encodes_html(self.scanner.store.attribute(attributes, ENCODING));
        if facts.has(Facts::HOLDS_HTML) || (facts.has(Facts::ANNOTATION) && says_html()) {
            Holds::HtmlIsland
        } else if facts.has(Facts::ANNOTATION) {
            Holds::Annotation
        } else if facts.has(Facts::HOLDS_MATH_TEXT) {
            Holds::MathText
        } else {
            Holds::Foreign
        }
    }

    /// Gives attributes the spellings and namespaces that they have on a foreign element.
    fn adjust_attributes(&mut self, attributes: AttributeRange, namespace: NamespaceId) {
        let store = &mut self.scanner.store;
        for place in attributes.places() {
            let written = store.text(store.attribute_at(place).name);
            let Some((spelling, namespace)) =
                store.names().index().foreign_attribute(namespace, written)
            else {
                continue;
            };
            if spelling != written {
                let spelling = spelling.to_owned();
                store.attribute_at_mut(place).name = store.write(&spelling);
            }
            store.attribute_at_mut(place).namespace = namespace;
        }
    }
}
