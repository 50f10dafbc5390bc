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

mod lanes;

mod hints;

mod page;

mod metadata;

mod content;

mod excerpt;

mod html;
mod size;

mod found;

#[cfg(feature = "select")]
pub(crate) mod request;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use self::excerpt::Excerpt;
pub use self::found::Article;
use self::hints::Hints;
use self::metadata::Sources;
use self::page::Page;
pub use self::size::MAX_NODES;
use crate::data::{self, Data};
use crate::{Document, Error};

static BUILT_IN: LazyLock<Arc<Hints>> = LazyLock::new(|| {
    let mut hints = Hints::default();
    hints
        .extend(include_bytes!("../../../dtd/article/hints.toml"))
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
    max_nodes: u64,
}

impl Extractor {
    /// An extractor with the built-in hints.
    pub fn new() -> Extractor {
        Extractor { hints: BUILT_IN.clone(), max_nodes: MAX_NODES }
    }

    /// This extractor with more hints, in the format that `docs/article.md` describes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`](crate::ErrorKind::Table), with the line of the mistake.
    pub fn extend_toml(&self, text: &str) -> Result<Extractor, Error> {
        self.extend(text.as_bytes())
    }

    /// This extractor with the hints of a file.
    ///
    /// # Errors
    ///
    /// As [`Extractor::extend_toml`], or if the file cannot be read. The error names the file.
    pub fn extend_toml_file(&self, path: impl AsRef<Path>) -> Result<Extractor, Error> {
        let load = || self.extend(&std::fs::read(&path)?);
        load().map_err(|error| error.in_file(path.as_ref().display().to_string()))
    }

    fn extend(&self, file: &[u8]) -> Result<Extractor, Error> {
        let mut hints = Hints::clone(&self.hints);
        hints.extend(file)?;
        Ok(Extractor { hints: Arc::new(hints), ..*self })
    }

    /// Sets the most nodes that [`Extractor::try_extract`] takes in a page, in place of [`MAX_NODES`].
    #[must_use]
    pub fn max_nodes(self, most: u64) -> Extractor {
        Extractor { max_nodes: most, ..self }
    }

    /// Finds a page's article. `url` is where the page came from, which may hold its date.
    ///
    /// It takes a page of any size. For pages that you do not trust, use [`Extractor::try_extract`].
    pub fn extract<'a>(&self, document: &'a Document, url: Option<&str>) -> Article<'a> {
        self.extract_with(document, &declared(document, url).unwrap_or_default(), url)
    }

    /// As [`Extractor::extract`], but it refuses a page that would take too much memory.
    ///
    /// # Errors
    ///
    /// If the page has too many nodes, or declares or repeats more than 256 MiB.
    pub fn try_extract<'a>(
        &self,
        document: &'a Document,
        url: Option<&str>,
    ) -> Result<Article<'a>, Error> {
        self.check_size(document)?;
        Ok(self.extract_with(document, &declared(document, url)?, url))
    }

    /// Refuses a page that [`Extractor::try_extract`] would for its size, before you spend more on it.
    ///
    /// # Errors
    ///
    /// If the page has too many nodes, or repeats more than 256 MiB of attributes.
    pub fn check_size(&self, document: &Document) -> Result<(), Error> {
        size::check(document, self.max_nodes)
    }

    fn extract_with<'a>(
        &self,
        document: &'a Document,
        data: &Data<'_>,
        url: Option<&str>,
    ) -> Article<'a> {
        let page = Page::read(document, &self.hints);
        let sources = Sources::read(&page, data, &self.hints, url);
        let chosen = content::choose(&page, &sources.clues, &self.hints);
        Article { metadata: sources.metadata(&chosen), excerpt: Excerpt::of(&page, &chosen) }
    }
}

/// Crawlers also store URLs that do not parse. Such a one is no base, and no reason to fail.
fn declared<'a>(document: &'a Document, url: Option<&str>) -> Result<Data<'a>, Error> {
    data::read(document, url.filter(|url| url::Url::parse(url).is_ok()))
}

/// Makes a page's URLs absolute, by its `<base>` and by `url`, or else by its canonical URL.
///
/// # Errors
///
/// As [`Document::resolve_urls`] and [`data::read`].
pub fn resolve_urls(document: &mut Document, url: Option<&str>) -> Result<(), Error> {
    let url = match url.filter(|url| url::Url::parse(url).is_ok()) {
        Some(url) => Some(url.to_owned()),
        None => data::read(document, None)?.url().map(str::to_owned),
    };
    document.resolve_urls(url.as_deref())
}

impl Default for Extractor {
    fn default() -> Extractor {
        Extractor::new()
    }
}
