//! Makes a document's URLs absolute.

use std::borrow::Cow;
use std::collections::HashMap;

use encoding_rs::Encoding;
use url::Url;

use crate::base::error::{Cause, Error, ErrorKind, Result};
use crate::base::limits::Limit;
use crate::dtd::rule::Facts;
use crate::dtd::{Kind, Syntax};
use crate::output::srcset::{LAZY_ATTRIBUTES, SET_ATTRIBUTES, candidates, is_url_like};
use crate::tree::prefixes::XML_BASE;
use crate::tree::template::finished_value;
use crate::tree::views::{Image, Link};
use crate::tree::{Document, Edge, Node, NodeId};

/// Copying this many bytes of a base takes about as long as resolving one byte of a URL.
const BYTES_PER_STEP: usize = 64;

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
    fn moved_to(&self, url: &str) -> BaseUrl {
        let url = self.parse(url).filter(|url| !matches!(url.scheme(), "data" | "javascript"));
        BaseUrl { url: url.or_else(|| self.url.clone()), encoding: self.encoding }
    }

    fn len(&self) -> usize {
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
fn own_base(element: Node<'_>) -> Option<&str> {
    element.attribute(XML_BASE).filter(|_| element.document().dtd().syntax() == Syntax::Xml)
}

/// Resolves the URLs of one document, within [`Limit::Expansion`]. Without a limit, a long base and
/// many links would take time and memory that grow with their product.
struct Resolver {
    /// The base of the document, then that of each open element that has `xml:base`.
    bases: Vec<BaseUrl>,
    spent: u64,
    most: u64,
    changes: Vec<(NodeId, String, String)>,
}

impl Resolver {
    fn base(&self) -> &BaseUrl {
        &self.bases[self.bases.len() - 1]
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.spent += (bytes + self.base().len() / BYTES_PER_STEP) as u64;
        if self.spent > self.most { Err(Error::limit(Limit::Expansion, self.most)) } else { Ok(()) }
    }

    fn enter_base(&mut self, url: &str) -> Result<()> {
        self.bases.push(self.base().moved_to(url));
        self.spend(self.base().len())
    }

    fn resolve(&mut self, url: &str) -> Result<Option<String>> {
        let resolved = self.base().resolve(url);
        self.spend(resolved.as_ref().map_or(0, String::len).saturating_sub(url.len()))?;
        Ok(resolved)
    }

    /// A `srcset` with each of its URLs resolved.
    fn resolve_set(&mut self, set: &str) -> Result<String> {
        let (mut resolved, mut from) = (String::new(), 0);
        for (place, _) in candidates(set) {
            let Some(url) = self.resolve(&set[place.clone()])? else { continue };
            resolved.extend([&set[from..place.start], &url]);
            from = place.end;
        }
        Ok(resolved + &set[from..])
    }

    /// Notes the changes to an element's own URLs, and to the other sources that an image offers.
    fn element(&mut self, node: Node<'_>) -> Result<()> {
        for name in node.url_attributes() {
            let Some(written) = finished_value(node, name) else { continue };
            // An empty `src` fetches nothing, and an empty `action` ignores the base.
            if !written.trim_ascii().is_empty() || node.kind() == Some(Kind::Link) {
                // A `<base>` has been applied once already.
                let url = self.resolve(if declares_base(&node) { "" } else { written })?;
                self.note(node, name, url);
            }
        }
        for name in SET_ATTRIBUTES {
            let set = finished_value(node, name).map(|set| self.resolve_set(set)).transpose()?;
            self.note(node, name, set);
        }
        for name in LAZY_ATTRIBUTES.into_iter().filter(|_| node.kind() == Some(Kind::Image)) {
            if let Some(written) = finished_value(node, name).filter(|url| is_url_like(url)) {
                let url = self.resolve(written)?;
                self.note(node, name, url);
            }
        }
        Ok(())
    }

    fn note(&mut self, node: Node<'_>, name: &str, value: Option<String>) {
        let value = value.filter(|value| node.attribute(name) != Some(value));
        self.changes.extend(value.map(|value| (node.id(), name.to_owned(), value)));
    }
}

fn declares_base(node: &Node<'_>) -> bool {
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

    /// Makes each attribute that a row's `urls` names absolute, against
    /// [`base_url(location)`](Document::base_url), and so too an image's `srcset` and `data-src`. A URL
    /// that cannot be resolved stays as it is. In XML, `xml:base` is honoured.
    ///
    /// # Errors
    ///
    /// As [`Document::base_url`], or if the URLs grow by more than [`Limit::Expansion`]. The
    /// document is then unchanged.
    pub fn resolve_urls(&mut self, location: Option<&str>) -> Result<(), Error> {
        let most = self.store.limits().after(Limit::Expansion, self.original_text().len() as u64);
        let bases = vec![self.base_url(location)?];
        let mut resolver = Resolver { bases, spent: 0, most, changes: Vec::new() };
        // The parser's copies of an element share their attributes, and go on doing so.
        let (mut originals, mut copies) = (HashMap::new(), Vec::new());
        for edge in self.root().walk() {
            let node = match edge {
                Edge::Enter(node) => node,
                Edge::Leave(node) => {
                    resolver.bases.pop_if(|_| own_base(node).is_some());
                    continue;
                }
            };
            own_base(node).map(|url| resolver.enter_base(url)).transpose()?;
            if !node.url_attributes().is_empty() {
                let shared = (node.name(), node.data().data.attributes().places());
                match *originals.entry(shared).or_insert(node.id) {
                    original if original == node.id => resolver.element(node)?,
                    original => copies.push((node.id, original)),
                }
            }
        }
        for (node, name, url) in &resolver.changes {
            self.set_attribute(*node, name, url)?;
        }
        for (copy, original) in copies {
            self.arena[copy].data = self.arena[original].data;
        }
        self.shared_attributes = self.store.attribute_count();
        Ok(())
    }
}
