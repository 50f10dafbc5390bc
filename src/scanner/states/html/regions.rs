//! Elements whose start tag changes how a template's engine reads their content: `v-pre`,
//! `lang="pug"`, and the custom blocks of a single-file component.

use super::{Html, TextMode};
use crate::dtd::code::CodeData;
use crate::dtd::rule::Facts;
use crate::dtd::{List, Str};
use crate::scanner::Scanner;
use crate::store::names::NameId;
use crate::store::reading::code::is_among_attributes;
use crate::store::token::{RawToken, TokenKind};

#[derive(Default)]
pub(super) struct Regions {
    /// The element that has just started, if its content is in another language.
    pub foreign: Option<NameId>,
    /// The element in which code is turned off.
    off: OpenElement,
    /// The open element that stands in no other.
    outermost: OpenElement,
    /// Whether the file is a single-file component, once that is known.
    is_component: Option<bool>,
}

/// An element, with the number of open elements of its name. These languages leave no end tag
/// out, so counting finds its end without the parser's help.
#[derive(Default)]
struct OpenElement {
    name: NameId,
    depth: usize,
}

impl OpenElement {
    /// Counts a tag of an element that has content. `may_start` says whether it may be the one.
    fn count(&mut self, tag: RawToken, may_start: bool) {
        if self.depth == 0 && may_start {
            *self = OpenElement { name: tag.name, depth: 1 };
        } else if self.depth > 0 && tag.name == self.name {
            self.depth =
                if tag.kind == TokenKind::EndTag { self.depth - 1 } else { self.depth + 1 };
        }
    }
}

impl Scanner<Html> {
    /// Notes a tag that is about to be emitted. `None` if that needs the rest of the input.
    pub(super) fn follow_regions(&mut self, tag: RawToken, input: &str) -> Option<()> {
        let traits = self.store.names().traits(tag.name);
        let is_start = tag.kind == TokenKind::StartTag;
        if traits.facts.has(Facts::VOID)
            || (tag.is_self_closing() && traits.facts.has(Facts::SELF_CLOSING))
            || TextMode::of(traits, false) != TextMode::Data
        {
            // A script may show that the file is a component, though nothing is nested in it.
            if is_start && self.states.regions.outermost.depth == 0 && self.is_component_sign(input)
            {
                self.states.regions.is_component.get_or_insert(true);
            }
            return Some(());
        }
        let is_outermost = is_start && self.states.regions.outermost.depth == 0;
        let is_foreign = (is_outermost && self.is_custom_block(tag, input)?)
            || self.has_one_of(tag, |code| &code.raw_with);
        let turns_off = self.has_one_of(tag, |code| &code.off_with);
        let regions = &mut self.states.regions;
        regions.foreign = is_foreign.then_some(tag.name);
        regions.outermost.count(tag, is_start);
        regions.off.count(tag, turns_off);
        self.states.code.is_off = regions.off.depth > 0;
        Some(())
    }

    /// Whether a start tag has one of the attributes that `list` gives.
    fn has_one_of(&self, tag: RawToken, list: fn(&CodeData) -> &List<Str>) -> bool {
        let value_of = |name: &str| self.store.attribute(tag.data.attributes(), name);
        let mut all = self.store.names().table().code.iter().flat_map(|code| list(code).iter());
        all.any(|wanted| is_among_attributes(wanted, value_of))
    }

    fn component_signs(&self) -> impl Iterator<Item = &Str> {
        self.store.names().table().code.iter().flat_map(|code| code.component.iter())
    }

    fn is_component_sign(&self, input: &str) -> bool {
        self.component_signs().any(|sign| input[self.start..].starts_with(&**sign))
    }

    /// Whether an outermost element is one with no row of its own in a single-file component.
    fn is_custom_block(&mut self, tag: RawToken, input: &str) -> Option<bool> {
        let names = self.store.names();
        let has_row = names.table().find(names.spelling(tag.name)).is_some();
        let is_component = match self.states.regions.is_component {
            Some(known) => known,
            None if has_row || self.component_signs().next().is_none() => {
                self.is_component_sign(input)
            }
            None if !self.store.is_last() => return None,
            None => self.component_signs().any(|it| input[self.at..].contains(&format!("\n{it}"))),
        };
        self.states.regions.is_component = Some(is_component);
        Some(is_component && !has_row)
    }
}
