//! Writes a table from sample documents.
//!
//! ```
//! use pleach::infer::Samples;
//! use pleach::{Dtd, Parser};
//!
//! let mut samples = Samples::new();
//! samples.add(&Parser::new(&Dtd::html()), "<p><icon name=cup>Tea".as_bytes())?;
//! let dtd = Dtd::html().extend_toml(&samples.to_toml()?)?;
//! assert_eq!(dtd.element("icon").unwrap().content(), "empty");
//! # Ok::<(), pleach::Error>(())
//! ```

// Each part imports only from those above it.
mod error;
mod tally;

mod draft;

mod values;

mod html;

mod xml;

use std::io::Read;

use self::draft::Draft;
use self::error::Unfit;
#[cfg(feature = "edit")]
pub(crate) use self::html::template_language;
use crate::base::error::Error;
#[cfg(doc)]
use crate::base::error::ErrorKind;
use crate::dtd::Syntax;
use crate::parser::Parser;
use crate::tree::Document;

/// What some documents of one syntax show about their elements. It keeps counts, and no document.
/// The order in which they are added makes no difference.
#[derive(Clone, Debug, Default)]
pub struct Samples(Option<Evidence>);

#[derive(Clone, Debug)]
enum Evidence {
    Html(html::Evidence),
    /// The evidence from XML, or from SGML that omits no tag.
    Nested(xml::Evidence),
}

impl Evidence {
    fn syntax(&self) -> Syntax {
        match self {
            Evidence::Html(_) => Syntax::Html,
            Evidence::Nested(evidence) => evidence.syntax,
        }
    }
}

impl Samples {
    /// Makes an empty set of samples.
    pub fn new() -> Samples {
        Samples::default()
    }

    /// Reads one document by the parser's syntax. XML and SGML are read as a stream. For HTML,
    /// the parser's table says which elements need no new row.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_reader`] and [`Samples::merge`]. [`ErrorKind::Data`], if an SGML document
    /// leaves out a tag. After an error, the samples are as they were.
    pub fn add(&mut self, parser: &Parser, reader: impl Read) -> Result<(), Error> {
        if parser.dtd().syntax() == Syntax::Html {
            return self.add_html(&parser.parse_reader(reader)?);
        }
        let evidence = xml::Evidence::read(parser.stream(reader)?)?;
        self.merge(Samples(Some(Evidence::Nested(evidence))))
    }

    /// As [`Samples::add`], for HTML that is already parsed. It goes by the source's tags.
    ///
    /// # Errors
    ///
    /// As [`Tokenizer::new`](crate::Tokenizer::new) and [`Samples::merge`].
    pub fn add_html(&mut self, document: &Document) -> Result<(), Error> {
        self.merge(Samples(Some(Evidence::Html(html::Evidence::read(document)?))))
    }

    /// Takes in samples that were read elsewhere, as on another thread.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`], if they are of another syntax.
    pub fn merge(&mut self, other: Samples) -> Result<(), Error> {
        match (&mut self.0, other.0) {
            (_, None) => {}
            (None, other) => self.0 = other,
            (Some(Evidence::Html(own)), Some(Evidence::Html(other))) => own.absorb(other),
            (Some(Evidence::Nested(own)), Some(Evidence::Nested(other)))
                if own.syntax == other.syntax =>
            {
                own.absorb(other);
            }
            (Some(own), Some(other)) => {
                let (earlier, added) = (own.syntax(), other.syntax());
                return Err(Unfit::MixedSyntaxes { earlier, added }.into());
            }
        }
        Ok(())
    }

    /// A table file, with the evidence for each guess in a comment. For HTML it is an extension,
    /// for [`Dtd::extend_toml`](crate::Dtd::extend_toml). Otherwise it is a whole table, for
    /// [`Dtd::from_toml`](crate::Dtd::from_toml).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Data`], if no sample has a tag.
    pub fn to_toml(&self) -> Result<String, Error> {
        Ok(self.draft()?.to_toml())
    }

    /// The same table as `<!ELEMENT>` and `<!ATTLIST>` declarations, which have no place for
    /// `kind`, `htext` and `urls`.
    ///
    /// # Errors
    ///
    /// As [`Samples::to_toml`]. [`ErrorKind::Usage`], if the samples are HTML.
    pub fn to_declarations(&self) -> Result<String, Error> {
        match self.draft()? {
            draft if draft.syntax == Syntax::Html => Err(Unfit::DeclarationsForHtml.into()),
            draft => Ok(draft.to_declarations()),
        }
    }

    fn draft(&self) -> Result<Draft, Error> {
        let draft = match &self.0 {
            Some(Evidence::Html(evidence)) => html::draft(evidence),
            Some(Evidence::Nested(evidence)) => xml::draft(evidence),
            None => None,
        };
        Ok(draft.ok_or(Unfit::NoTags)?)
    }
}
