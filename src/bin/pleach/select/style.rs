//! What `select` prints of each match.

use pleach::records::Fields;
use pleach::{Node, Syntax, Writer};

use crate::Result;
use crate::print::{FormatName, Printer};

pub struct Style {
    pub shape: Shape,
    pub format: Option<FormatName>,
    pub writer: Writer,
    pub is_raw: bool,
    pub with_source: bool,
    pub is_first_only: bool,
}

pub enum Shape {
    Count,
    Records(Box<Fields>),
    TableRows,
    Columns {
        attributes: Vec<String>,
        content: Option<Content>,
    },
    /// For HTML and SGML, and for XML.
    Whole(Box<[Printer; 2]>),
}

#[derive(Clone, Copy)]
pub enum Content {
    Text,
    Raw,
    Inner,
}

impl Style {
    pub fn fields(&self) -> Option<&Fields> {
        match &self.shape {
            Shape::Records(fields) => Some(fields),
            _ => None,
        }
    }

    pub fn reads_only_tags(&self) -> bool {
        matches!(self.shape, Shape::Count | Shape::Columns { content: None, .. })
    }

    pub fn is_json(&self) -> bool {
        self.format == Some(FormatName::Json)
    }

    /// The content, and its name in JSON.
    pub fn content(&self, node: Node<'_>, content: Content) -> Result<(&'static str, String)> {
        let is_xml = match self.format {
            Some(FormatName::Html) => false,
            format => {
                format == Some(FormatName::Xml) || node.document().dtd().syntax() == Syntax::Xml
            }
        };
        Ok(match content {
            Content::Text => ("text", self.writer.line(node)),
            Content::Raw => ("text", node.text()),
            Content::Inner if is_xml => ("inner", node.inner_xml()?),
            Content::Inner => ("inner", node.inner_html()),
        })
    }
}
