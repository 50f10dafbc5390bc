//! What an edit puts in a place.

use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::jobs::change::links::Place;
use crate::tree::{Document, NodeId};

pub enum Content {
    /// A node of the same document, which moves.
    Node(NodeId),
    Text(String),
    /// HTML in an HTML document, and XML in any other.
    Markup(String),
}

impl Content {
    pub fn insert(self, document: &mut Document, place: Place) -> Result<()> {
        match self {
            Content::Node(node) => document.insert(place, node),
            Content::Text(text) => {
                document.create_text(&text).and_then(|new| document.insert(place, new))
            }
            Content::Markup(html) if document.dtd().syntax() == Syntax::Html => {
                document.insert_html(place, &html).map(drop)
            }
            Content::Markup(xml) => document.insert_xml(place, &xml).map(drop),
        }
    }

    pub fn replace(self, document: &mut Document, old: NodeId) -> Result<()> {
        match self {
            Content::Node(node) => document.replace(old, node),
            Content::Text(text) => {
                document.create_text(&text).and_then(|new| document.replace(old, new))
            }
            Content::Markup(_) => {
                self.insert(document, Place::Before(old))?;
                document.remove(old)
            }
        }
    }
}
