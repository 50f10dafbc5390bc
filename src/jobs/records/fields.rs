//! The fields of a record.

use std::fmt;
use std::sync::Arc;

use super::fault::RecordFault;
use super::finish::Writers;
use super::source::{CssField, Finish};
use crate::base::error::{Error, Result};
use crate::output::{Format, Writer};
#[cfg(feature = "xpath")]
use crate::query::xpath::XPath;

/// Named selectors that make each match a [`Record`](super::Record). They are compiled once, and serve any number
/// of documents and threads.
///
/// A field takes its first match or, if its name ends in `[]`, a list of them all.
#[derive(Clone)]
#[must_use]
pub struct Fields {
    pub(super) names: Arc<Vec<Box<str>>>,
    pub(super) fields: Vec<Field>,
    pub(super) writers: Writers,
}

#[derive(Clone)]
pub(super) struct Field {
    pub is_list: bool,
    pub source: Source,
    /// The fields of the record that each of its matches becomes.
    pub inner: Option<Arc<Fields>>,
}

#[derive(Clone)]
pub(super) enum Source {
    Css(Arc<CssField>),
    #[cfg(feature = "xpath")]
    XPath(XPath),
}

impl Default for Fields {
    fn default() -> Fields {
        Fields { names: Arc::default(), fields: Vec::new(), writers: Writers::new(Writer::new) }
    }
}

impl Fields {
    /// No fields yet.
    pub fn new() -> Fields {
        Fields::default()
    }

    /// Adds a field whose selector is matched as if it began with `:scope`. It may start with a
    /// combinator, and when empty it is the match itself.
    ///
    /// It may end in `@NAME` for an attribute, or in `::text` (the default, as
    /// [`Node::text_line`](crate::Node::text_line)), `::own-text`, `::raw`, `::html`, `::markdown` or `::url`. After any
    /// of those may come `::re(PATTERN)`, and then `::number` or `::url`.
    ///
    /// # Errors
    ///
    /// As [`Selector::new`](crate::Selector::new), or [`ErrorKind::Usage`](crate::ErrorKind::Usage) if the name is empty or
    /// taken.
    pub fn css(self, name: &str, selector: &str) -> Result<Fields, Error> {
        self.with(name, Source::Css(Arc::new(CssField::new(selector)?)))
    }

    /// Adds a field whose expression has the match as its context. An element gives its
    /// [`Node::text_line`](crate::Node::text_line), and anything else its value.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if the name is empty or taken.
    #[cfg(feature = "xpath")]
    pub fn xpath(self, name: &str, expression: XPath) -> Result<Fields, Error> {
        self.with(name, Source::XPath(expression))
    }

    /// Has the field that was added last give a record of these fields for each element that it
    /// takes, in place of the element's text.
    ///
    /// ```
    /// use pleach::records::{Fields, Query};
    ///
    /// let size = Fields::new().css("grams", "b::number")?;
    /// let fields = Fields::new().css("sizes[]", "li")?.holding(size);
    /// let doc = pleach::parse("<ul><li><b>100 g</b><li><b>250 g</b></ul>")?;
    /// let records = fields.records(&Query::css("ul")?, &doc)?;
    /// assert_eq!(records[0].values()[0].to_string(), "grams: 100\ngrams: 250");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn holding(mut self, inner: Fields) -> Fields {
        if let Some(last) = self.fields.last_mut() {
            last.inner = Some(Arc::new(inner));
        }
        self
    }

    fn with(mut self, name: &str, source: Source) -> Result<Fields> {
        let (name, is_list) = name.strip_suffix("[]").map_or((name, false), |name| (name, true));
        if name.is_empty() {
            return Err(RecordFault::Nameless.into());
        }
        if self.names().any(|own| own == name) {
            return Err(RecordFault::NameTaken(name.into()).into());
        }
        Arc::make_mut(&mut self.names).push(name.into());
        self.fields.push(Field { is_list, source, inner: None });
        Ok(self)
    }

    /// Gives the options with which text and Markdown are written.
    pub fn writers(self, writer: impl Fn(Format) -> Writer) -> Fields {
        Fields { writers: Writers::new(writer), ..self }
    }

    /// The fields' names, without `[]`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    /// Whether the CSS selector of a field, at any depth, passes this test.
    fn any_css(&self, test: &impl Fn(&CssField) -> bool) -> bool {
        self.fields.iter().any(|field| {
            matches!(&field.source, Source::Css(css) if test(css))
                || field.inner.as_ref().is_some_and(|inner| inner.any_css(test))
        })
    }

    pub(super) fn reads_numbers(&self) -> bool {
        self.any_css(&|css| css.finish == Finish::Number)
    }

    #[cfg(feature = "url")]
    /// Whether a field ends in `::url`.
    pub(crate) fn reads_urls(&self) -> bool {
        self.any_css(&CssField::reads_urls)
    }

    /// Makes sure that the tree of one match, as a stream builds it, is all that they need.
    /// [`Extractor::record`](super::Extractor::record) does so too, but only once there is a match.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`](crate::ErrorKind::Selector), which names the first field that may look outside its match.
    pub fn check_inside(&self) -> Result<(), Error> {
        self.names().zip(&self.fields).try_for_each(|(name, field)| {
            field.check_under(name, 0)?;
            field.inner.as_deref().map_or(Ok(()), Fields::check_inside)
        })
    }
}

impl Field {
    /// Makes sure that it reads nothing outside the element that is `depth` levels above its record.
    pub fn check_under(&self, name: &str, depth: usize) -> Result<()> {
        let piece = match &self.source {
            Source::Css(css) => css.looking_outside(depth > 0),
            #[cfg(feature = "xpath")]
            Source::XPath(xpath) => (!xpath.stays_under(depth)).then(|| xpath.as_str()),
        };
        let fault =
            |piece: &str| RecordFault::LooksOutside { name: name.into(), piece: piece.into() };
        piece.map_or(Ok(()), |piece| Err(fault(piece).into()))
    }
}

impl fmt::Debug for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fields").field(&self.names).finish()
    }
}
