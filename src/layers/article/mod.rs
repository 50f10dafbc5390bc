//! Finds the main content of a web page, with its title, author and date.
//!
//! ```
//! let doc = pleach::parse(
//!     "<title>Brewing Assam | Tea Notes</title>
//!      <nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>
//!      <article><h1>Brewing Assam</h1>
//!      <p>Warm the pot, and give the leaves four minutes in water that has just boiled.</article>
//!      <footer>© Tea Notes</footer>",
//! )?;
//! let article = pleach::layers::article::extract(&doc);
//! assert_eq!(article.title(), Some("Brewing Assam"));
//! assert!(article.text().starts_with("Warm the pot"));
//! # Ok::<(), pleach::Error>(())
//! ```

mod hints;

mod page;

mod metadata;

mod content;

mod excerpt;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use self::excerpt::Excerpt;
use self::hints::Hints;
use self::metadata::{Metadata, Sources};
use self::page::Page;
use crate::{Document, Error, ErrorKind, Format, Node};

static BUILT_IN: LazyLock<Arc<Hints>> = LazyLock::new(|| {
    let mut hints = Hints::default();
    hints
        .extend(include_str!("../../../dtd/article/hints.toml"))
        .expect("the built-in hints are sound");
    Arc::new(hints)
});

/// Finds a page's article by the built-in hints. An [`Extractor`] can take more, and the page's URL.
pub fn extract(document: &Document) -> Article<'_> {
    Extractor::new().extract(document, None)
}

/// The hints by which articles are found. It is cheap to clone, and threads can share it.
#[derive(Clone, Debug)]
pub struct Extractor {
    hints: Arc<Hints>,
}

impl Extractor {
    /// An extractor with the built-in hints.
    pub fn new() -> Extractor {
        Extractor { hints: BUILT_IN.clone() }
    }

    /// This extractor with more hints, in the format that `docs/article.md` describes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`], with the line of the mistake.
    pub fn extend_toml(&self, text: &str) -> Result<Extractor, Error> {
        let mut hints = Hints::clone(&self.hints);
        hints.extend(text)?;
        Ok(Extractor { hints: Arc::new(hints) })
    }

    /// This extractor with the hints of a file.
    ///
    /// # Errors
    ///
    /// As [`Extractor::extend_toml`], or [`ErrorKind::Io`]. The error names the file.
    pub fn extend_toml_file(&self, path: impl AsRef<Path>) -> Result<Extractor, Error> {
        let load = || match encoding_rs::UTF_8.decode(&std::fs::read(&path)?) {
            (text, _, false) => self.extend_toml(&text),
            _ => Err(Error::new(ErrorKind::Table, "the file is not in UTF-8: save it as that")),
        };
        load().map_err(|error| error.in_file(path.as_ref().display().to_string()))
    }

    /// Finds a page's article. `url` is where the page came from, which may hold its date.
    pub fn extract<'a>(&self, document: &'a Document, url: Option<&str>) -> Article<'a> {
        let page = Page::read(document, &self.hints);
        let sources = Sources::read(&page, &self.hints, url);
        let chosen = content::choose(&page, &sources.clues, &self.hints);
        Article { metadata: sources.metadata(&chosen), excerpt: Excerpt::of(&page, &chosen) }
    }
}

impl Default for Extractor {
    fn default() -> Extractor {
        Extractor::new()
    }
}

/// The main content of a page, and what the page says about it.
#[derive(Clone, Debug)]
pub struct Article<'a> {
    metadata: Metadata,
    excerpt: Excerpt<'a>,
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

    /// Each of the above, from the title to the site, under its method's name.
    pub fn metadata(&self) -> impl Iterator<Item = (&'static str, Option<&str>)> {
        [
            ("title", self.title()),
            ("author", self.author()),
            ("date", self.date()),
            ("language", self.language()),
            ("canonical", self.canonical()),
            ("description", self.description()),
            ("site", self.site()),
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
        self.excerpt.render(Format::Text).unwrap_or_default()
    }

    /// The content as [`Format::Markdown`] writes it, without the last line end.
    ///
    /// # Errors
    ///
    /// If a table is past the limit on cells.
    pub fn markdown(&self) -> Result<String, Error> {
        self.excerpt.render(Format::Markdown)
    }

    /// The content as HTML, with the page's own elements and attributes. It is not sanitised.
    pub fn html(&self) -> String {
        self.excerpt.html().unwrap_or_default()
    }
}
