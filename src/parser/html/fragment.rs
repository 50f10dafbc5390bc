//! §13.4, parsing fragments: sets the parser up as if an element around the input were open.

use super::modes::Mode;
use super::open::Element;
use super::{HtmlParser, Unfit};
use crate::base::error::Result;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::scanner::states::html::TextMode;
use crate::store::names::NameId;
use crate::store::reading::integration::Inside;
use crate::store::sink::Repairs;
use crate::store::token::Extent;

/// Whether the input is a whole document or a fragment, and in which context element.
#[derive(Clone, Copy)]
pub(crate) enum Context<'a> {
    Document,
    AnyFragment,
    /// The content of the named context element, such as `td` or `svg path`.
    Element(&'a str),
}

impl<K: Repairs> HtmlParser<K> {
    pub(super) fn enter_context(&mut self, context: Context<'_>) -> Result<()> {
        let root = self.scanner.store.names().index().members(Rule::Root)[0];
        let (name, traits) = match context {
            Context::Document => return Ok(()),
            Context::AnyFragment => (root, Traits::new(root, Rule::Ordinary, Facts::NONE, false)),
            Context::Element(element) => {
                let name = self.context_name(element)?;
                (name, self.scanner.store.names().traits(name))
            }
        };
        // The document stands in for the root element, which is no part of a fragment.
        self.open.push(Element {
            node: self.sink.root(),
            name,
            traits: self.scanner.store.names().traits(root),
            inside: Inside::of(traits, || None),
            extent: Extent::NONE,
            formatting: 0,
        });
        self.most_depth += 1;
        self.takes_any_fragment = matches!(context, Context::AnyFragment);
        self.context = Some(traits.rule);
        match traits.rule {
            Rule::Template => self.template_modes.push(Mode::InTemplate),
            Rule::Form => self.form = Some(self.sink.root()),
            _ => {}
        }
        self.reset_mode();

        let is_raw_fallback = self.scripting && traits.rule == Rule::ScriptFallback;
        let mode = if is_raw_fallback { TextMode::RawText } else { TextMode::of(traits, false) };
        if mode != TextMode::Data {
            // No start tag was read, so no end tag ends the text.
            let nameless = self.scanner.store.names_mut().intern("");
            self.scanner.states.enter(mode, nameless);
        }
        Ok(())
    }

    fn context_name(&mut self, element: &str) -> Result<NameId> {
        let names = self.scanner.store.names_mut();
        let (namespace, name) = match element.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [name] => (Some(0), name),
            // A table's first namespace is that of its own elements.
            [namespace, name] => (
                names
                    .table()
                    .namespace_id(namespace)
                    .checked_sub(1)
                    .map(|id| if id == 0 { 0 } else { id + 1 }),
                name,
            ),
            _ => (None, ""),
        };
        match namespace.filter(|_| {
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && !name.contains(['<', '>', '/'])
        }) {
            Some(namespace) => {
                let name = names.intern(name);
                Ok(names.qualify(name, namespace))
            }
            None => Err(Unfit::Context(element.into()).into()),
        }
    }
}
