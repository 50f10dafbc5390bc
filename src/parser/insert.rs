//! The edits that parse HTML.

use super::Parser;
use crate::error::{Error, Result};
use crate::tree::arena::{Id, NONE};
use crate::tree::{Document, NodeId, Place};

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
        let slot = self.slot(place)?;
        let nodes = self.parse_inside(self.id_of(slot.parent), html)?;
        self.splice(slot, &nodes, NONE)?;
        Ok(nodes.into_iter().map(|id| self.id_of(id)).collect())
    }

    /// As [`Document::insert_html`], in place of all that the node holds.
    ///
    /// # Errors
    ///
    /// As [`Document::insert_html`].
    pub fn set_inner_html(&mut self, node: NodeId, html: &str) -> Result<(), Error> {
        let nodes = self.parse_inside(node, html)?;
        self.replace_children(node, &nodes)
    }

    fn parse_inside(&mut self, parent: NodeId, html: &str) -> Result<Vec<Id>> {
        let mut parser = Parser::new(self.dtd()).scripting(self.scripting).fragment(true);
        parser.limits = self.store.limits().clone();
        if let Some(tag) = self.known(parent)?.tag() {
            let names = self.store.names();
            parser = parser.context(match names.namespace_name(names.namespace(tag.token.name)) {
                Some(namespace) => format!("{namespace} {}", tag.name()),
                None => tag.name().to_owned(),
            });
        }
        self.adopt(&parser.parse(html)?)
    }
}
