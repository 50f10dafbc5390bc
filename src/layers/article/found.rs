//! What is found on a page.

use super::excerpt::Excerpt;
use super::html;
use super::metadata::Metadata;
use crate::chunks::Chunk;
use crate::clean::Policy;
use crate::{Error, Format, Node, Writer};

/// The main content of a page, and what the page says about it.
#[derive(Clone, Debug)]
pub struct Article<'a> {
    pub(super) metadata: Metadata,
    pub(super) excerpt: Excerpt<'a>,
}

/// What the page says about it. Each is one line of text, and `None` if the page does not say.
impl Article<'_> {
    /// The headline, without the site's name.
    pub fn title(&self) -> Option<&str> {
        self.metadata.title.as_deref()
    }

    /// Who wrote it. Several names that the page declares are joined with commas.
    pub fn author(&self) -> Option<&str> {
        self.metadata.author.as_deref()
    }

    /// The day on which it was published, as `YYYY-MM-DD`.
    pub fn date(&self) -> Option<&str> {
        self.metadata.date.as_deref()
    }

    /// The language that the page declares, as a tag such as `de` or `en-GB`.
    pub fn language(&self) -> Option<&str> {
        self.metadata.language.as_deref()
    }

    /// The URL that the page gives as its own.
    pub fn canonical(&self) -> Option<&str> {
        self.metadata.canonical.as_deref()
    }

    /// The page's summary of itself.
    pub fn description(&self) -> Option<&str> {
        self.metadata.description.as_deref()
    }

    /// The name of the site.
    pub fn site(&self) -> Option<&str> {
        self.metadata.site.as_deref()
    }

    /// The URL of the picture that the page declares for itself. It is absolute if a base is known.
    pub fn image(&self) -> Option<&str> {
        self.metadata.image.as_deref()
    }

    /// Each of the above, from the title to the image, under its method's name.
    pub fn metadata(&self) -> impl Iterator<Item = (&'static str, Option<&str>)> {
        [
            ("title", self.title()),
            ("author", self.author()),
            ("date", self.date()),
            ("language", self.language()),
            ("canonical", self.canonical()),
            ("description", self.description()),
            ("site", self.site()),
            ("image", self.image()),
        ]
        .into_iter()
    }
}

/// The content. The headline is no part of it.
impl<'a> Article<'a> {
    /// The largest nodes whose text is all content, in document order. None is inside another, and
    /// there are none if the page has no main content.
    ///
    /// They are the document's own, so they still hold any scripts, menus of forms and labels for
    /// screen readers, which [`Article::text`] and its like leave out.
    pub fn nodes(&self) -> &[Node<'a>] {
        &self.excerpt.nodes
    }

    /// The content as [`Format::Text`] writes it, without the last line end.
    pub fn text(&self) -> String {
        self.render(Writer::new(Format::Text)).unwrap_or_default()
    }

    /// The content as [`Format::Markdown`] writes it, without the last line end.
    ///
    /// # Errors
    ///
    /// If a table is past the limit on cells.
    pub fn markdown(&self) -> Result<String, Error> {
        self.render(Writer::new(Format::Markdown))
    }

    /// The content as this writer of text or Markdown gives it, without the last line end. So it can
    /// go without links, or start with the [headline](Writer::headline).
    ///
    /// # Errors
    ///
    /// As [`Writer::render`].
    pub fn render(&self, writer: Writer) -> Result<String, Error> {
        self.excerpt.render(writer)
    }

    /// The headline and the content in pieces of at most `most` characters. A page with no content
    /// has none.
    ///
    /// # Errors
    ///
    /// As [`Writer::chunks`].
    pub fn chunks(&self, writer: Writer, most: usize) -> Result<Vec<Chunk>, Error> {
        let headline = self.title().filter(|_| !self.nodes().is_empty());
        let (top, writer) = self.excerpt.prepare(writer.headline(headline.unwrap_or_default()));
        writer.chunks(top, most)
    }

    /// The content as HTML that is safe to show, since the policy `prose` has cleaned it. It is empty
    /// where [`Article::cleaned_html`] would fail.
    pub fn html(&self) -> String {
        self.cleaned_html(&Policy::default()).unwrap_or_default()
    }

    /// The content as HTML that a policy has cleaned.
    ///
    /// # Errors
    ///
    /// Only at a [`Limit`](crate::Limit).
    pub fn cleaned_html(&self, policy: &Policy) -> Result<String, Error> {
        policy.clean(&html::for_cleaning(&self.excerpt))
    }

    /// The content as HTML with the page's own elements and attributes, event handlers included.
    pub fn raw_html(&self) -> String {
        html::as_it_is(&self.excerpt)
    }
}
