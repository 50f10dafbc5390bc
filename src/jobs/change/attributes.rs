//! Sets and removes attributes.

use std::ops::Range;

use super::guard;
use super::refusal::Refusal;
use crate::base::error::{Error, Result};
use crate::dtd::{Dtd, Kind, Syntax};
use crate::parser::Parser;
use crate::store::Store;
use crate::store::names::NamespaceId;
use crate::store::token::{AttributeRange, RawAttribute};
use crate::tree::arena::Id;
use crate::tree::{Document, Node, NodeId};

impl Document {
    /// Gives an attribute a value. A new one goes last, spelled as the parser would spell it.
    ///
    /// In a template, each piece of code that the old value held stays code where the new value
    /// repeats it. All else is text.
    ///
    /// # Errors
    ///
    /// If the node is not an element, or the document's syntax cannot write the name or the value.
    pub fn set_attribute(&mut self, element: NodeId, name: &str, value: &str) -> Result<(), Error> {
        let own = self.known_element(element)?.data().data.attributes();
        let place = self.store.has_marks().then(|| self.store.find_attribute(own, name)).flatten();
        let old = place.map(|place| self.store.attributes(own)[place].value);
        let code = old.map_or(Vec::new(), |old| self.code_kept(old, value));
        self.put_attribute(element, name, value, &code)
    }

    /// As [`Document::set_attribute`], for a value that you trust, spelled as it would be in the
    /// file. Its references are decoded, and its code is code.
    ///
    /// ```
    /// let dtd = pleach::Dtd::html().extend_builtin("jinja")?;
    /// let mut doc = pleach::Parser::new(&dtd).fragment(true).parse("<a></a>")?;
    /// let link = doc.root_element().unwrap().id();
    /// doc.set_raw_attribute(link, "href", "{{ url('tea') }}")?;
    /// assert_eq!(doc.root().html(), "<a href=\"{{ url('tea') }}\"></a>");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Document::set_attribute`], or if no quote marks can enclose the value.
    pub fn set_raw_attribute(
        &mut self,
        element: NodeId,
        name: &str,
        value: &str,
    ) -> Result<(), Error> {
        let mut parser = match self.dtd().syntax() {
            Syntax::Html => Parser::new(self.dtd()).fragment(true),
            Syntax::Xml => Parser::new(self.dtd()),
            Syntax::Sgml => Parser::new(&Dtd::xml()),
        };
        parser.limits = self.store.limits().clone();
        let read = |quote: char| {
            let tag = format!("<x a={quote}{value}{quote}/>");
            let parsed = parser.parse(&tag).ok()?;
            let span = parsed.root_element()?.attribute_value_span("a")?;
            let raw = parsed.root_element()?.attributes().next()?.raw.value;
            let code = Vec::from_iter(parsed.store.code_in(raw));
            (parsed.source(span) == Some(value)).then(|| (parsed.store.text(raw).to_owned(), code))
        };
        let (text, code) = read('"').or_else(|| read('\'')).ok_or(Refusal::NotAValue)?;
        self.put_attribute(element, name, &text, &code)
    }

    /// Sets an attribute to a value of which these parts are code.
    pub(crate) fn put_attribute(
        &mut self,
        element: NodeId,
        name: &str,
        value: &str,
        code: &[Range<usize>],
    ) -> Result<()> {
        let node = self.known_element(element)?;
        guard::attribute_change(node, name, Some(value))?;
        let places = self.places_of(element.0, name);
        if !places.is_empty() {
            let value = self.write_with_code(value, code)?;
            let own = self.own_attributes(element.0, name, false);
            places
                .into_iter()
                .for_each(|place| self.store.attributes_mut(own)[place].value = value);
            return Ok(());
        }
        guard::attribute_name(self.dtd().syntax(), name)?;
        let (spelling, namespace) = spell(node, name);
        let (value, spelling) = (self.write_with_code(value, code)?, self.write(&spelling)?);
        let own = self.own_attributes(element.0, name, true);
        self.store.push_attribute(RawAttribute { name: spelling, value, namespace });
        self.arena[element.0].data = AttributeRange { end: own.end + 1, ..own }.into();
        Ok(())
    }

    /// Removes an attribute, and says whether it was there.
    ///
    /// # Errors
    ///
    /// If the node is not an element, or its children would be read back in another namespace.
    pub fn remove_attribute(&mut self, element: NodeId, name: &str) -> Result<bool, Error> {
        let node = self.known_element(element)?;
        guard::attribute_change(node, name, None)?;
        let places = self.places_of(element.0, name);
        for &place in places.iter().rev() {
            let own = self.own_attributes(element.0, name, false);
            self.store.attributes_mut(own)[place..].rotate_left(1);
            self.arena[element.0].data = AttributeRange { end: own.end - 1, ..own }.into();
        }
        Ok(!places.is_empty())
    }

    /// Each branch of a template may write the same attribute.
    fn places_of(&self, element: Id, name: &str) -> Vec<usize> {
        let own = self.arena[element].data.attributes();
        let find = |from: usize| {
            let rest = AttributeRange { start: own.start + from as u32, ..own };
            Some(from + self.store.find_attribute(rest, name)?)
        };
        std::iter::successors(find(0), |place| find(place + 1)).collect()
    }

    /// An element's attributes, where `name` can be changed: the parser's copies of an element
    /// share theirs. To grow, they must also be the store's last.
    fn own_attributes(&mut self, element: Id, name: &str, must_grow: bool) -> AttributeRange {
        self.note_edit();
        self.record_change(element, false);
        let link = match self.at(element).kind() {
            Some(Kind::Form) => "id",
            Some(Kind::Field) => "form",
            _ => "",
        };
        if name.eq_ignore_ascii_case(link) {
            self.owners.take();
        }
        let own = self.arena[element].data.attributes();
        let is_last = own.end as usize == self.store.attribute_count();
        if (own.start as usize) < self.shared_attributes || (must_grow && !is_last) {
            self.arena[element].data = self.store.copy_attributes(own).into();
        }
        self.arena[element].data.attributes()
    }

    pub(super) fn adopt_attributes(
        &mut self,
        from: &Store,
        attributes: AttributeRange,
    ) -> Result<AttributeRange> {
        let start = self.store.attribute_count();
        for raw in from.attributes(attributes) {
            let (name, value) =
                (self.adopt_text(from, raw.name)?, self.adopt_text(from, raw.value)?);
            let namespace = self.adopt_namespace(from, raw.namespace);
            self.store.push_attribute(RawAttribute { name, value, namespace });
        }
        Ok(self.store.attributes_since(start))
    }

    pub(super) fn adopt_namespace(&mut self, from: &Store, namespace: NamespaceId) -> NamespaceId {
        let uri = from.names().namespace_uri(namespace);
        self.store.names_mut().intern_namespace(uri.unwrap_or_default())
    }
}

/// The name and namespace that an attribute would have if it had been parsed on this element.
fn spell(element: Node<'_>, name: &str) -> (String, NamespaceId) {
    let names = element.document.store.names();
    let folded = match names.table().syntax {
        Syntax::Html => names.table().key(name).into_owned(),
        Syntax::Sgml => return (name.to_ascii_uppercase(), 0),
        Syntax::Xml => return (name.to_owned(), 0),
    };
    let namespace = element.data().label.name().map_or(0, |name| names.namespace(name));
    let foreign = names.index().foreign_attribute(namespace, &folded);
    foreign.map(|(spelling, namespace)| (spelling.to_owned(), namespace)).unwrap_or_else(|| {
        let mut declared = element.row_data().into_iter().flat_map(|row| row.declared_attributes());
        let spelling = declared.find(|each| names.table().key(&each.name) == folded);
        let unspelled = if names.table().preserve_case { name.to_owned() } else { folded };
        (spelling.map_or(unspelled, |each| each.spelling().into_owned()), 0)
    })
}
