//! Cuts a document's Markdown or text into pieces of a given size, for a search index or a model.
//!
//! ```
//! use pleach::{Format, Writer};
//!
//! let doc = pleach::parse("<h1 id=tea>Tea</h1>\n<p>Warm the pot.\nAdd the leaves.")?;
//! let chunks = Writer::new(Format::Markdown).chunks(doc.root(), 24)?;
//! assert_eq!(chunks[0].text(), "# Tea\n\nWarm the pot.");
//! assert_eq!(chunks[1].text(), "Add the leaves.");
//! assert_eq!(chunks[1].headings(), ["Tea"]);
//! assert_eq!((chunks[1].anchor(), chunks[1].line()), (Some("tea"), Some(3)));
//! # Ok::<(), pleach::Error>(())
//! ```

mod cut;
mod draft;
mod framed;
mod outline;
mod packer;
mod pieces;

use std::sync::Arc;

use self::outline::Section;
pub use self::outline::title;
use self::packer::Packer;
use super::failure::Unwritable;
use super::{Format, Writer, markdown};
use crate::base::error::Error;
use crate::tree::Node;

/// A piece of a document that can be read by itself. See [`Writer::chunks`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    text: String,
    title: Option<Arc<str>>,
    section: Arc<Section>,
    line: Option<u64>,
}

impl Chunk {
    /// Its Markdown or text, with no line end after it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The [`title`] of its document.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The headings that its first block stands under, the outermost first, as plain text.
    pub fn headings(&self) -> &[String] {
        &self.section.headings
    }

    /// An ID at its start or before it, to put after the `#` of a link.
    pub fn anchor(&self) -> Option<&str> {
        self.section.anchor.as_deref()
    }

    /// The line of the source on which it starts, from 1. Text that an edit added has none.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl Writer {
    /// Cuts the node's Markdown or text into pieces of at most `most` characters: at headings
    /// first, then between blocks, then between sentences. `docs/chunks.md` has the rules.
    ///
    /// # Errors
    ///
    /// If the format is another, `most` is 0, or a table is past a limit.
    pub fn chunks(&self, node: Node<'_>, most: usize) -> Result<Vec<Chunk>, Error> {
        if !matches!(self.format, Format::Markdown | Format::Text) {
            return Err(Unwritable::ChunkFormat.into());
        }
        if most == 0 {
            return Err(Unwritable::EmptyChunks.into());
        }
        let is_text = self.format == Format::Text;
        let options =
            markdown::Options { images: self.markdown.images && !is_text, ..self.markdown };
        let parts = markdown::parts(self.sight(node), options, self.headline.as_deref())?;
        let mut packer = Packer::new(most, (!is_text).then_some(options), node);
        parts.iter().for_each(|part| packer.add(part));

        let title =
            self.headline.as_deref().map(outline::shortened).or_else(|| title(node.document));
        let title: Option<Arc<str>> = title.map(Arc::from);
        let drafts = draft::join_small(packer.finish(), most).into_iter();
        let chunk = |draft::Draft { text, section, line, .. }| Chunk {
            text,
            title: title.clone(),
            section,
            line,
        };
        Ok(drafts.map(chunk).collect())
    }
}
