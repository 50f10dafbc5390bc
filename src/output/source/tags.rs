//! Patches the tags of an element whose name or attributes have changed.

use super::{Draft, Patch, refusal};
use crate::base::error::Result;
use crate::dtd::rule::{Facts, Rule};
use crate::store::view::Attributes;
use crate::tree::Node;
use crate::tree::markup::Holds;
use crate::tree::written::{WrittenAttribute, WrittenTag};

/// An attribute's new value.
#[derive(Clone, Copy)]
enum Value<'a> {
    Text(&'a str),
    /// As its author spelled it.
    Given(&'a str),
}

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

    fn old_attributes<'n>(&self, element: Node<'n>) -> Attributes<'n> {
        Attributes::new(&element.document.store, self.original.arena[element.id].data.attributes())
    }

    /// A copy's start tag is that of its original, and is patched there.
    fn check_unwritten(&self, element: Node<'_>) -> Result<()> {
        let [old, new] = [self.old_attributes(element), element.attributes()]
            .map(|all| all.map(|each| (each.name(), each.value())));
        if self.original.is_copy(element.id) || (old.eq(new) && self.new_name(element).is_none()) {
            return Ok(());
        }
        Err(refusal(element, self.original.why_unwritten(element.id)))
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
        patches.extend(self.new_name(element).map(|name| Patch::new(tag.name.clone(), name)));
        let (store, text, table) =
            (&element.document.store, self.original.text, self.original.table());
        let old = self.original.arena[element.id].data.attributes();
        let row = self.original.name(element.id).and_then(|name| store.names().row(name));
        let places_of = |name| {
            let written = tag.attributes.iter().enumerate();
            written.filter(move |(_, each)| each.is_named(name, text, table, row))
        };

        let mut is_removed = vec![false; tag.attributes.len()];
        for name in self.removed_names(element) {
            places_of(name).for_each(|(place, _)| is_removed[place] = true);
        }
        let mut added = String::new();
        let mut set: Vec<&str> = Vec::new();
        for attribute in element.attributes().filter(|each| element.is_new_text(each.raw.value)) {
            let name = attribute.name();
            if set.contains(&name) {
                continue;
            }
            set.push(name);
            let is_as_it_was = store.attribute(old, name) == Some(attribute.value());
            let value = |time| {
                self.given_value(element, name, time).unwrap_or(Value::Text(attribute.value()))
            };
            let mut is_written = false;
            for (time, (_, written)) in places_of(name).enumerate() {
                is_written = true;
                if !(time == 0 && is_as_it_was && matches!(value(0), Value::Text(_))) {
                    patches.push(self.patch_value(element, written, name, value(time))?);
                }
            }
            if !is_written && (!is_as_it_was || element.span().is_some()) {
                let value = self.quoted(element, value(0), '"')?;
                added.extend([" ", self.spelling(name), "=", &value]);
            }
        }
        // After a bare `=`, a new attribute would be read as the value, so it goes before that.
        let is_open = |last: &WrittenAttribute| {
            last.lacks_value()
                && is_removed.last() == Some(&false)
                && !set.iter().any(|name| last.is_named(name, text, table, row))
        };
        let before =
            tag.attributes.split_last().filter(|(last, _)| is_open(last)).map(|(_, rest)| rest);
        let end = before.unwrap_or(&tag.attributes).last().map_or(tag.name.end, |last| last.end);
        self.remove_attributes(tag, &is_removed, !added.is_empty(), patches);
        patches.extend((!added.is_empty()).then(|| Patch::new(end..end, added)));
        Ok(())
    }

    fn removed_names<'n>(&self, element: Node<'n>) -> Vec<&'n str> {
        // Edits keep the order of what they leave, so one pass finds all that may be gone.
        let mut new = element.attributes().peekable();
        let old = self.old_attributes(element);
        let missed = old.filter(|old| new.next_if(|new| new.raw.name == old.raw.name).is_none());
        missed.map(|old| old.name()).filter(|name| element.attribute(name).is_none()).collect()
    }

    fn given_value(&self, element: Node<'_>, name: &str, time: usize) -> Option<Value<'_>> {
        let mut given = self.given.values.get(&element.id)?.iter();
        let (_, values) = given.rfind(|(given, _)| {
            self.original.table().key(given) == self.original.table().key(name)
        })?;
        Some(Value::Given(values.get(time).or(values.last())?))
    }

    fn patch_value(
        &self,
        element: Node<'_>,
        old: &WrittenAttribute,
        name: &str,
        value: Value<'_>,
    ) -> Result<Patch> {
        let quoted = self.quoted(element, value, old.quote.unwrap_or('"'))?;
        let bare = &quoted[1..quoted.len() - 1];
        let after_name = old.name.end..old.name.end;
        Ok(match old.value.clone() {
            Some(old_value) if old.quote.is_some() => {
                Patch::new(old_value.start - 1..old.end, quoted)
            }
            Some(old_value)
                if self.escapes.can_stand_bare(bare, &self.original.text[old_value.clone()]) =>
            {
                Patch::new(old_value, bare)
            }
            Some(old_value) => Patch::new(old_value, quoted),
            None if !self.original.is_html() => {
                Patch::new(old.name.clone(), format!("{}={quoted}", self.spelling(name)))
            }
            None if bare.is_empty() => Patch::new(after_name, ""),
            None => Patch::new(after_name, format!("={quoted}")),
        })
    }

    /// A value between two of `quote`, or of the other mark if it is given and holds this one.
    fn quoted(&self, element: Node<'_>, value: Value<'_>, quote: char) -> Result<String> {
        match value {
            Value::Text(text) => Ok(format!("{quote}{}{quote}", self.escapes.value(text, quote))),
            Value::Given(text) => {
                let free =
                    [quote, '"', '\''].into_iter().find(|&it| !self.escapes.ends_value(text, it));
                let fault = || {
                    refusal(element, "the value holds both quote marks, so neither can enclose it")
                };
                free.map(|quote| format!("{quote}{text}{quote}")).ok_or_else(fault)
            }
        }
    }

    /// Each goes with the blanks before it, unless they are needed to keep two others apart.
    fn remove_attributes(
        &self,
        tag: &WrittenTag,
        is_removed: &[bool],
        is_added_to: bool,
        patches: &mut Vec<Patch>,
    ) {
        let text = self.original.text;
        let mut last_kept: Option<&WrittenAttribute> = None;
        for (place, attribute) in tag.attributes.iter().enumerate() {
            if !is_removed[place] {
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
            && !(element.document.scripting && self.given.values.contains_key(&element.id))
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
