//! The edits that parse markup.

use std::collections::HashSet;

use super::Parser;
use crate::base::diagnostic::Position;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::{Dtd, Syntax};
use crate::tree::arena::{Id, NONE};
use crate::tree::{Document, Node, NodeId, Place};

/// The name of the element that XML is parsed inside.
const HOLDER: &str = "inserted-markup";

impl Document {
    /// Parses HTML as the content of the element that holds `place`, and puts its nodes there.
    /// Gives the nodes at its top. This is for markup that you trust; [`Document::set_text`] is
    /// for text.
    ///
    /// ```
    /// let mut doc = pleach::parse("<table><tr><td>Tea</table>")?;
    /// let row = doc.all::<pleach::Table>().flat_map(|table| table.rows()).next().unwrap().id();
    /// doc.insert_html(pleach::Place::LastIn(row), "<td>3")?;
    /// assert_eq!(doc.get(row).unwrap().inner_html(), "<td>Tea</td><td>3</td>");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Document::insert`] and [`Parser::parse`], or if the document is not HTML.
    pub fn insert_html(&mut self, place: Place, html: &str) -> Result<Vec<NodeId>, Error> {
        self.insert_parsed(place, |document, parent| document.parse_html(parent, html))
    }

    /// As [`Document::insert_html`], for XML: any number of elements, with text and comments. It
    /// can use the prefixes that are declared at that place, and the document's entities. SGML
    /// takes it too.
    ///
    /// ```
    /// let mut doc = pleach::Parser::new(&pleach::Dtd::xml()).parse("<a xmlns:p='urn:p'/>")?;
    /// let root = doc.root_element().unwrap().id();
    /// let new = doc.insert_xml(pleach::Place::LastIn(root), "<p:b/>Tea")?;
    /// assert_eq!(doc.get(new[0]).unwrap().namespace(), Some("urn:p"));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Document::insert`], or if it is not well formed, or the document is HTML.
    pub fn insert_xml(&mut self, place: Place, xml: &str) -> Result<Vec<NodeId>, Error> {
        self.insert_parsed(place, |document, parent| document.parse_xml(parent, xml))
    }

    /// As [`Document::insert_html`], in place of all that the node holds.
    ///
    /// # Errors
    ///
    /// As [`Document::insert_html`].
    pub fn set_inner_html(&mut self, node: NodeId, html: &str) -> Result<(), Error> {
        let nodes = self.parse_html(node, html)?;
        self.replace_children(node, &nodes)
    }

    fn insert_parsed(
        &mut self,
        place: Place,
        parse: impl FnOnce(&mut Document, NodeId) -> Result<Vec<Id>>,
    ) -> Result<Vec<NodeId>> {
        let slot = self.slot(place)?;
        let nodes = parse(self, self.id_of(slot.parent))?;
        self.splice(slot, &nodes, NONE)?;
        Ok(nodes.into_iter().map(|id| self.id_of(id)).collect())
    }

    /// Makes the nodes that markup of the document's own syntax would be inside `parent`.
    #[cfg(feature = "edit")]
    pub(crate) fn parse_inside(&mut self, parent: NodeId, markup: &str) -> Result<Vec<Id>> {
        match self.dtd().syntax() {
            Syntax::Html => self.parse_html(parent, markup),
            _ => self.parse_xml(parent, markup),
        }
    }

    fn parse_html(&mut self, parent: NodeId, html: &str) -> Result<Vec<Id>> {
        let mut parser = Parser::new(self.dtd()).scripting(self.scripting).fragment(true);
        parser.limits = self.store.limits().clone();
        if let Some(tag) = self.known(parent)?.tag() {
            let names = self.store.names();
            parser = parser.context(match names.namespace_name(names.namespace(tag.token.name)) {
                Some(namespace) => format!("{namespace} {}", tag.name()),
                None => tag.name().to_owned(),
            });
        }
        self.adopt(parser.parse(html)?.root())
    }

    fn parse_xml(&mut self, parent: NodeId, xml: &str) -> Result<Vec<Id>> {
        let mut parser = match self.dtd().syntax() {
            Syntax::Html => {
                return Err(Error::new(ErrorKind::Usage, "XML cannot be put into HTML"));
            }
            Syntax::Xml => Parser::new(self.dtd()).namespaces(self.has_namespaces),
            Syntax::Sgml => Parser::new(&Dtd::xml()).namespaces(false),
        };
        parser.limits = self.store.limits().clone();
        let declarations = declarations_in_force(self.known(parent)?);
        let text = format!("<{HOLDER}{declarations}\n>{xml}</{HOLDER}>");
        let fragment = parser.parse(&text).map_err(in_markup)?;
        self.adopt(fragment.root_element().unwrap_or(fragment.root()))
    }
}

/// The namespace declarations that apply inside a node, as attributes on one line.
fn declarations_in_force(node: Node<'_>) -> String {
    let (mut seen, mut out) = (HashSet::new(), String::new());
    for attribute in std::iter::once(node).chain(node.ancestors()).flat_map(Node::attributes) {
        let name = attribute.name();
        if (name == "xmlns" || name.starts_with("xmlns:")) && seen.insert(name) {
            let references =
                attribute.value().chars().map(|each| format!("&#{};", u32::from(each)));
            out += &format!(" {name}='{}'", references.collect::<String>());
        }
    }
    out
}

/// Gives an error its place in the markup itself, which follows a line and a `>`.
fn in_markup(error: Error) -> Error {
    let Some(at) = error.position() else { return error };
    let at = Position::new(at.line().max(2) - 1, at.column() - u64::from(at.line() == 2));
    // The user did not write the holder, and its line is in any other place that is named.
    let is_unbalanced = error.message().contains(HOLDER) || error.message().contains(" of line ");
    let cause =
        if is_unbalanced { "its start and end tags do not pair up" } else { error.message() };
    Error::new(error.kind(), format!("in the new markup, at {at}: {cause}"))
}
