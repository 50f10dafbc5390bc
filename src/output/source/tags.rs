//! Patches the tags of an element whose name or attributes have changed.

use std::borrow::Cow;

use super::fault::{Fault, at_node};
use super::given::{AttributeChange, Reliance, TagChanges};
use super::{Draft, Patch};
use crate::base::error::Result;
use crate::check::written::{WrittenAttribute, WrittenTag};
use crate::dtd::rule::{Facts, Rule};
use crate::tree::Node;
use crate::tree::markup::Holds;

impl Draft<'_> {
    /// Says whether the patches are sure to change nothing but this element's attributes.
    pub(super) fn patch_tags(&self, element: Node<'_>, patches: &mut Vec<Patch>) -> Result<bool> {
        patches.extend(self.patch_end_tag(element));
        let Some(tag) = self.original.start_tag(element.id) else {
            self.check_unwritten(element)?;
            return Ok(false);
        };
        self.patch_start_tag(element, &tag, patches)?;
        Ok(self.is_inert(element) && self.is_tidy(&tag))
    }

    pub(super) fn new_name<'n>(&'n self, element: Node<'n>) -> Option<&'n str> {
        let old = element.document.store.names().spelling(self.original.name(element.id)?);
        element.name().filter(|&new| new != old).map(|new| self.spelling(new))
    }

    /// A copy's start tag is that of its original, and is patched there.
    fn check_unwritten(&self, element: Node<'_>) -> Result<()> {
        let [old, new] = [self.old_attributes(element), element.attributes()]
            .map(|all| all.map(|each| (each.name(), each.value())));
        if self.original.is_copy(element.id) || (old.eq(new) && self.new_name(element).is_none()) {
            return Ok(());
        }
        Err(at_node(element, self.original.why_unwritten(element.id)))
    }

    pub(super) fn patch_end_tag(&self, element: Node<'_>) -> Option<Patch> {
        let (name, tag) = (self.new_name(element)?, self.original.end_tag(element.id)?);
        if self.original.holds(element.data().label) == Holds::Nothing {
            return Some(Patch::new(tag, ""));
        }
        let old = self
            .original
            .end_tag_name(&self.original.text[tag.clone()], self.original.name(element.id)?)
            .filter(|old| !old.is_empty())?;
        Some(Patch::new(tag.start + old.start..tag.start + old.end, name))
    }

    pub(super) fn patch_start_tag(
        &self,
        element: Node<'_>,
        tag: &WrittenTag,
        patches: &mut Vec<Patch>,
    ) -> Result<()> {
        let first = patches.len();
        if let Some(name) = self.new_name(element) {
            patches.push(Patch::new(tag.name.clone(), name));
            self.rely_on(Reliance::End(element.id));
        }
        let given = self.given.tags.get(&element.id);
        let changes =
            given.map_or_else(|| Cow::Owned(self.tag_changes(element, tag)), Cow::Borrowed);
        let patched = self.patch_attributes(tag, &changes, patches);
        patched.map_err(|fault| at_node(element, fault))?;
        let text = self.original.text;
        if patches[first..].iter().any(|it| text.get(it.range.clone()) != Some(&it.text)) {
            self.rely_on(Reliance::StartTag(element.id));
            for (name, places) in &changes.everywhere {
                let offsets = places.iter().map(|&place| tag.attributes[place].name.start);
                self.rely_on(Reliance::Everywhere(element.id, name.clone(), offsets.collect()));
            }
        }
        Ok(())
    }

    fn patch_attributes(
        &self,
        tag: &WrittenTag,
        changes: &TagChanges,
        patches: &mut Vec<Patch>,
    ) -> Result<(), Fault> {
        let all = || tag.attributes.iter().zip(&changes.written);
        for (old, change) in all().filter(|(_, change)| !change.is_removed) {
            self.patch_attribute(old, change, patches)?;
        }
        let mut added = String::new();
        for (name, value) in &changes.added {
            added.extend([" ", name, "=", &self.quoted(value, '"')?]);
        }
        // After a bare `=`, a new attribute would be read as the value, so it goes before that.
        let is_open = all().next_back().is_some_and(|(last, change)| {
            last.lacks_value() && !change.is_removed && change.value.is_none()
        });
        let last = tag.attributes.iter().nth_back(usize::from(is_open));
        let end = last.map_or(tag.name.end, |last| last.end);
        self.remove_attributes(tag, &changes.written, !added.is_empty(), patches);
        patches.extend((!added.is_empty()).then(|| Patch::new(end..end, added)));
        Ok(())
    }

    fn patch_attribute(
        &self,
        old: &WrittenAttribute,
        change: &AttributeChange,
        patches: &mut Vec<Patch>,
    ) -> Result<(), Fault> {
        patches.extend(change.name.as_ref().map(|name| Patch::new(old.name.clone(), name)));
        let Some(value) = &change.value else { return Ok(()) };
        let quoted = self.quoted(value, old.quote.unwrap_or('"'))?;
        let can_stand_bare = |old: &str| self.escapes.can_stand_bare(value, old);
        patches.push(match old.value.clone() {
            Some(range) if old.quote.is_some() => Patch::new(range.start - 1..old.end, quoted),
            Some(range) if can_stand_bare(&self.original.text[range.clone()]) => {
                Patch::new(range, value)
            }
            Some(range) => Patch::new(range, quoted),
            None if value.is_empty() && !self.original.lacks_name(old) => return Ok(()),
            None if old.is_shorthand && can_stand_bare(&self.original.text[old.name.clone()]) => {
                Patch::new(old.name.end..old.name.end, format!("={value}"))
            }
            None => Patch::new(old.name.end..old.name.end, format!("={quoted}")),
        });
        Ok(())
    }

    /// A written value between two of `quote`, or of the other mark if it holds this one.
    fn quoted(&self, value: &str, quote: char) -> Result<String, Fault> {
        let free = [quote, '"', '\''].into_iter().find(|&it| !self.escapes.ends_value(value, it));
        free.map(|quote| format!("{quote}{value}{quote}")).ok_or(Fault::BothQuotes)
    }

    /// Each goes with the blanks before it, unless they are needed to keep two others apart.
    fn remove_attributes(
        &self,
        tag: &WrittenTag,
        changes: &[AttributeChange],
        is_added_to: bool,
        patches: &mut Vec<Patch>,
    ) {
        let text = self.original.text;
        let mut last_kept: Option<&WrittenAttribute> = None;
        for (place, attribute) in tag.attributes.iter().enumerate() {
            if !changes[place].is_removed {
                last_kept = Some(attribute);
                continue;
            }
            let is_after_bare =
                last_kept.is_some_and(|it| it.value.is_some() && it.quote.is_none());
            let needs_blank = match text.as_bytes().get(attribute.end) {
                _ if is_added_to && place + 1 == tag.attributes.len() => false,
                Some(b'/') => is_after_bare,
                Some(&next) => next != b'>' && !next.is_ascii_whitespace(),
                None => false,
            };
            let start = attribute.name.start;
            let start = if needs_blank { start } else { text[..start].trim_ascii_end().len() };
            patches.push(Patch::new(start..attribute.end, ""));
        }
    }

    /// Whether no attribute of the element can have a say in how the document is parsed.
    fn is_inert(&self, element: Node<'_>) -> bool {
        use Rule::{Body, Formatting, Input, NoBreak, Option, OptionGroup, Root, Select};
        self.original.is_html()
            && self.original.table().code.is_empty()
            && !self.original.may_have_copies(element.id)
            && self.given.tags.get(&element.id).is_none_or(|tag| !tag.needs_reading)
            && element.traits().is_some_and(|own| {
                !own.is_foreign()
                    && !own.facts.has(Facts::DECLARES_ENCODING)
                    && !matches!(
                        own.rule,
                        Root | Body | Formatting | NoBreak | Input | Select | Option | OptionGroup
                    )
            })
    }

    /// Whether each attribute is whole, and has blanks and nothing else before it.
    fn is_tidy(&self, tag: &WrittenTag) -> bool {
        let (text, mut end) = (self.original.text, tag.name.end);
        tag.attributes.iter().all(|each| {
            let gap = &text[std::mem::replace(&mut end, each.end)..each.name.start];
            let name = &text[each.name.clone()];
            !gap.is_empty()
                && !gap.contains('/')
                && !name.starts_with('=')
                && !name.contains('\0')
                && !each.lacks_value()
        })
    }
}
