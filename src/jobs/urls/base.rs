//! What a document's relative URLs start from.

use std::borrow::Cow;

use encoding_rs::Encoding;
use url::Url;

use crate::base::error::{Cause, Error, ErrorKind};
use crate::dtd::Syntax;
use crate::dtd::rule::Facts;
use crate::tree::prefixes::XML_BASE;
use crate::tree::views::{Image, Link};
use crate::tree::{Document, Node};

#[derive(Debug, thiserror::Error)]
#[error("`{location}` is not an absolute URL: {cause}")]
struct BadLocation {
    location: String,
    cause: url::ParseError,
}

impl Cause for BadLocation {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Usage
    }
}

/// What a document's relative URLs start from. See [`Document::base_url`].
#[derive(Clone, Debug)]
pub struct BaseUrl {
    url: Option<Url>,
    /// A browser sends a query in the page's own encoding.
    encoding: &'static Encoding,
}

impl BaseUrl {
    /// The absolute URL that a browser would ask for; `None` if `url` is malformed, or is relative
    /// and there is nothing to start from.
    pub fn resolve(&self, url: &str) -> Option<String> {
        self.parse(url).map(String::from)
    }

    /// The base that holds in an element: this one, under each `xml:base` on it or above it.
    pub(crate) fn within(&self, element: Node<'_>) -> Cow<'_, BaseUrl> {
        if element.document().dtd().syntax() != Syntax::Xml {
            return Cow::Borrowed(self);
        }
        let line = std::iter::once(element).chain(element.ancestors());
        let declared: Vec<&str> = line.filter_map(own_base).collect();
        declared.iter().rev().fold(Cow::Borrowed(self), |base, url| Cow::Owned(base.moved_to(url)))
    }

    /// The base that `<base>` or `xml:base` makes of this one. HTML §4.2.3 rules out two schemes.
    pub(super) fn moved_to(&self, url: &str) -> BaseUrl {
        let url = self.parse(url).filter(|url| !matches!(url.scheme(), "data" | "javascript"));
        BaseUrl { url: url.or_else(|| self.url.clone()), encoding: self.encoding }
    }

    pub(super) fn len(&self) -> usize {
        self.url.as_ref().map_or(0, |url| url.as_str().len())
    }

    fn parse(&self, url: &str) -> Option<Url> {
        let encode: &dyn Fn(&str) -> Cow<'_, [u8]> = &|query| self.encoding.encode(query).0;
        Url::options().base_url(self.url.as_ref()).encoding_override(Some(encode)).parse(url).ok()
    }
}

impl Link<'_> {
    /// Its URL made absolute; `None` if it has none, or if that cannot be done.
    pub fn resolve(self, base: &BaseUrl) -> Option<String> {
        base.within(*self).resolve(self.href()?)
    }
}

impl Image<'_> {
    /// Its URL made absolute; `None` if it has none, or if that cannot be done.
    pub fn resolve(self, base: &BaseUrl) -> Option<String> {
        base.within(*self).resolve(self.src()?)
    }
}

/// XML Base §4.2. HTML has no such attribute.
pub(super) fn own_base(element: Node<'_>) -> Option<&str> {
    element.attribute(XML_BASE).filter(|_| element.document().dtd().syntax() == Syntax::Xml)
}

pub(super) fn declares_base(node: &Node<'_>) -> bool {
    node.traits().is_some_and(|traits| traits.facts.has(Facts::DECLARES_BASE))
}

impl Document {
    /// The first `<base href>`, taken relative to `location`, the document's own URL; without
    /// one, `location` itself. It searches the document, so keep the answer.
    ///
    /// ```
    /// let doc = pleach::parse("<base href=/menu/><a href=tea.html>Tea</a>")?;
    /// let base = doc.base_url(Some("https://example.org/index.html"))?;
    /// let link = doc.all::<pleach::Link>().next().unwrap();
    /// assert_eq!(link.resolve(&base).unwrap(), "https://example.org/menu/tea.html");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if `location` is not an absolute URL.
    pub fn base_url(&self, location: Option<&str>) -> Result<BaseUrl, Error> {
        let parse = |location: &str| {
            Url::parse(location).map_err(|cause| BadLocation { location: location.into(), cause })
        };
        let encoding = self.encoding().and_then(|used| Encoding::for_label(used.name().as_bytes()));
        let base = BaseUrl {
            url: location.map(parse).transpose()?,
            encoding: encoding.unwrap_or(encoding_rs::UTF_8),
        };
        let declared = self.root().live_descendants().filter(declares_base).find_map(Node::url);
        let outer = self.outer_declarations().iter().filter(|each| each.prefix.is_none());
        Ok(outer.map(|each| &*each.uri).chain(declared).fold(base, |base, url| base.moved_to(url)))
    }
}
