//! Works out what must change in a start tag, from the element's attributes before and after.

use std::collections::HashSet;

use super::Draft;
use super::given::{AttributeChange, TagChanges};
use crate::check::written::WrittenTag;
use crate::store::view::Attributes;
use crate::tree::Node;

impl Draft<'_> {
    pub(super) fn old_attributes<'n>(&self, element: Node<'n>) -> Attributes<'n> {
        Attributes::new(&element.document.store, self.original.arena[element.id].data.attributes())
    }

    pub(super) fn tag_changes(&self, element: Node<'_>, tag: &WrittenTag) -> TagChanges {
        let (store, original) = (&element.document.store, self.original);
        let old = original.arena[element.id].data.attributes();
        let places_of = |name| original.places_of(element.id, tag, name);
        let written = vec![AttributeChange::default(); tag.attributes.len()];
        let mut changes = TagChanges { written, ..TagChanges::default() };
        for place in self.removed_names(element).into_iter().flat_map(places_of) {
            changes.written[place].is_removed = true;
        }
        let escapes = self.escapes.in_tag(element.name().unwrap_or_default());
        let mut seen = HashSet::new();
        let set = element.attributes().filter(|each| element.is_new_text(each.raw.value));
        for attribute in set.filter(|each| seen.insert(each.name())) {
            let (name, places) = (attribute.name(), places_of(attribute.name()));
            let value =
                |quote| self.around_code(attribute.raw.value, |it| escapes.value(it, quote));
            let is_as_it_was = store.find_attribute(old, name).is_some_and(|place| {
                let (old, new) = (store.attributes(old)[place].value, attribute.raw.value);
                store.text(old) == store.text(new) && store.code_in(old).eq(store.code_in(new))
            });
            for &place in places.iter().skip(usize::from(is_as_it_was)) {
                let (old, change) = (&tag.attributes[place], &mut changes.written[place]);
                change.value = Some(value(old.quote.unwrap_or('"')));
                change.name = original.lacks_name(old).then(|| self.spelling(name).to_owned());
            }
            if !places.is_empty() {
                changes.everywhere.extend((!is_as_it_was).then(|| (name.to_owned(), places)));
            } else if !is_as_it_was || element.span().is_some() {
                changes.added.push((self.spelling(name).to_owned(), value('"')));
            }
        }
        changes
    }

    fn removed_names<'n>(&self, element: Node<'n>) -> Vec<&'n str> {
        // Edits keep the order of what they leave, so one pass finds all that may be gone.
        let mut new = element.attributes().peekable();
        let old = self.old_attributes(element);
        let missed = old.filter(|old| new.next_if(|new| new.raw.name == old.raw.name).is_none());
        missed.map(|old| old.name()).filter(|name| element.attribute(name).is_none()).collect()
    }
}
