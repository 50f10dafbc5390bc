//! The attributes of all tags, in one array.

use super::token::{AttributeRange, RawAttribute};
use super::{Store, growth};

impl Store {
    #[inline]
    pub fn attributes(&self, range: AttributeRange) -> &[RawAttribute] {
        self.attributes.get(range.places()).unwrap_or_default()
    }

    #[inline]
    pub fn attributes_mut(&mut self, range: AttributeRange) -> &mut [RawAttribute] {
        self.attributes.get_mut(range.places()).unwrap_or_default()
    }

    #[inline]
    pub fn attribute_at(&self, place: usize) -> RawAttribute {
        self.attributes[place]
    }

    #[inline]
    pub fn attribute_at_mut(&mut self, place: usize) -> &mut RawAttribute {
        &mut self.attributes[place]
    }

    /// The index within `range` of the attribute with this name, in any case if the table folds it.
    #[inline]
    pub fn find_attribute(&self, range: AttributeRange, name: &str) -> Option<usize> {
        let is_named = |it: &RawAttribute| it.name.len() == name.len() && self.is_named(it, name);
        self.attributes(range).iter().position(is_named)
    }

    fn is_named(&self, attribute: &RawAttribute, name: &str) -> bool {
        let (own, name) = (self.bytes(attribute.name), name.as_bytes());
        match self.names.table().folds_case() {
            true => own.eq_ignore_ascii_case(name),
            false => own == name,
        }
    }

    /// The value of the attribute with this name.
    #[inline]
    pub fn attribute(&self, range: AttributeRange, name: &str) -> Option<&str> {
        let place = self.find_attribute(range, name)?;
        Some(self.text(self.attributes(range)[place].value))
    }

    /// The number of attributes, which is also the index that the next one will have.
    #[inline]
    pub fn attribute_count(&self) -> usize {
        self.attributes.len()
    }

    /// The attributes from the index `first` on.
    #[inline]
    pub fn attributes_since(&self, first: usize) -> AttributeRange {
        AttributeRange::new(first, self.attributes.len())
    }

    pub fn reserve_attributes(&mut self, more: usize) {
        self.attributes.reserve_exact(more);
    }

    #[inline(always)]
    pub fn push_attribute(&mut self, attribute: RawAttribute) {
        if self.attributes.len() == self.attributes.capacity() {
            self.attributes.reserve_exact(growth(self.attributes.len()));
        }
        self.attributes.push(attribute);
    }

    pub fn push_attributes(
        &mut self,
        all: impl IntoIterator<Item = RawAttribute>,
    ) -> AttributeRange {
        let first = self.attributes.len();
        self.attributes.extend(all);
        self.attributes_since(first)
    }

    /// Adds copies of some attributes at the end, where more can follow them.
    pub fn copy_attributes(&mut self, range: AttributeRange) -> AttributeRange {
        let first = self.attributes.len();
        self.attributes.extend_from_within(range.places());
        self.attributes_since(first)
    }

    pub fn truncate_attributes(&mut self, count: usize) {
        self.attributes.truncate(count);
    }
}
