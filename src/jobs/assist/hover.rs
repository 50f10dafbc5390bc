//! What the table says of the name under the cursor.

use std::ops::Range;

use super::draft::Draft;
use super::tags::{TagNames, start_tag_at};
use crate::base::error::Error;
use crate::check::conformance::offers::{AttributeOffers, Need};
use crate::dtd::ElementType;

/// What a name stands for.
#[derive(Debug)]
pub enum Described<'a> {
    /// An element, by its row.
    Element(ElementType<'a>),
    /// An attribute, by a heading and a line for each thing that is known of it.
    Attribute(Vec<(&'static str, String)>),
}

impl Draft {
    /// The name of the element or attribute at an offset, if the table knows it.
    ///
    /// # Errors
    ///
    /// If the table's rules have a mistake.
    pub fn describe(&self, at: usize) -> Result<Option<(Range<usize>, Described<'_>)>, Error> {
        if let Some(names) = TagNames::at(&self.document, at) {
            let range = names.ranges().find(|range| at <= range.end);
            return Ok(range.zip(names.element.row().map(Described::Element)));
        }
        let Some((element, tag)) = start_tag_at(&self.document, at) else { return Ok(None) };
        let written = tag.attributes.iter().find(|it| (it.name.start..it.end).contains(&at));
        let Some(range) = written.map(|it| it.word(self.text())) else { return Ok(None) };
        let known = AttributeOffers::of(element)?.get(&self.text()[range.clone()]);
        Ok(known.map(|attribute| {
            let values = Some(attribute.values.join(" | ")).filter(|it| !it.is_empty());
            let lines = [
                ("attribute", Some(attribute.name)),
                ("takes", attribute.expects),
                ("values", values),
                ("default", attribute.default),
                ("required", Some((attribute.need == Need::Required).to_string())),
            ];
            let lines = lines.into_iter().filter_map(|(heading, line)| Some((heading, line?)));
            (range, Described::Attribute(lines.collect()))
        }))
    }
}
