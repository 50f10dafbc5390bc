//! Makes a document's URLs absolute.

use std::borrow::Cow;
use std::collections::HashMap;

use encoding_rs::Encoding;
use url::Url;

use super::srcset::{LAZY_ATTRIBUTES, SET_ATTRIBUTES, candidates, is_url_like};
use crate::base::error::{Error, ErrorKind};
use crate::dtd::Kind;
use crate::dtd::rule::Facts;
use crate::tree::template::finished_value;
use crate::tree::{Document, Node, NodeId};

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

    /// A `srcset` with each of its URLs resolved.
    fn resolve_set(&self, set: &str) -> String {
        let (mut resolved, mut from) = (String::new(), 0);
        for (place, _) in candidates(set) {
            let Some(url) = self.resolve(&set[place.clone()]) else { continue };
            resolved.extend([&set[from..place.start], &url]);
            from = place.end;
        }
        resolved + &set[from..]
    }

    /// Each attribute that offers other sources for an image, with its URLs resolved.
    fn resolve_sources(&self, node: Node<'_>) -> impl Iterator<Item = (&'static str, String)> {
        let sets = SET_ATTRIBUTES.into_iter();
        let sets = sets
            .filter_map(move |name| Some((name, self.resolve_set(finished_value(node, name)?))));
        let lazy = LAZY_ATTRIBUTES.into_iter().filter(move |_| node.kind() == Some(Kind::Image));
        let lazy = lazy.filter_map(move |name| {
            Some((name, self.resolve(finished_value(node, name).filter(|url| is_url_like(url))?)?))
        });
        sets.chain(lazy).filter(move |(name, value)| node.attribute(name) != Some(value))
    }

    fn parse(&self, url: &str) -> Option<Url> {
        let encode: &dyn Fn(&str) -> Cow<'_, [u8]> = &|query| self.encoding.encode(query).0;
        Url::options().base_url(self.url.as_ref()).encoding_override(Some(encode)).parse(url).ok()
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
            Url::parse(location).map_err(|cause| {
                Error::new(
                    ErrorKind::Usage,
                    format!("`{location}` is not an absolute URL: {cause}"),
                )
            })
        };
        let encoding = self.encoding().and_then(|used| Encoding::for_label(used.name().as_bytes()));
        let mut base = BaseUrl {
            url: location.map(parse).transpose()?,
            encoding: encoding.unwrap_or(encoding_rs::UTF_8),
        };
        let declared = self.root().live_descendants().filter(declares_base).find_map(Node::url);
        let declared = declared.and_then(|url| base.parse(url));
        base.url =
            declared.filter(|url| !matches!(url.scheme(), "data" | "javascript")).or(base.url);
        Ok(base)
    }

    /// Makes each attribute that a row's `urls` names absolute, against
    /// [`base_url(location)`](Document::base_url), and so too an image's `srcset` and `data-src`. A URL
    /// that cannot be resolved stays as it is.
    ///
    /// # Errors
    ///
    /// As [`Document::base_url`].
    pub fn resolve_urls(&mut self, location: Option<&str>) -> Result<(), Error> {
        let base = self.base_url(location)?;
        let mut changes: Vec<(NodeId, String, String)> = Vec::new();
        // The parser's copies of an element share their attributes, and go on doing so.
        let (mut originals, mut copies) = (HashMap::new(), Vec::new());
        for node in self.root().descendants().filter(|node| !node.url_attributes().is_empty()) {
            let shared = (node.name(), node.data().data.attributes().places());
            let original = *originals.entry(shared).or_insert(node.id);
            if original != node.id {
                copies.push((node.id, original));
                continue;
            }
            for name in node.url_attributes() {
                let Some(written) = finished_value(node, name) else { continue };
                // An empty `src` fetches nothing, and an empty `action` ignores the base.
                if written.trim_ascii().is_empty() && node.kind() != Some(Kind::Link) {
                    continue;
                }
                // The base has been applied once already.
                let url = base.resolve(if declares_base(&node) { "" } else { written });
                let url = url.filter(|url| url != written);
                changes.extend(url.map(|url| (node.id(), name.to_string(), url)));
            }
            let sources = base.resolve_sources(node);
            changes.extend(sources.map(|(name, value)| (node.id(), name.to_owned(), value)));
        }
        changes.iter().try_for_each(|(node, name, url)| self.set_attribute(*node, name, url))?;
        for (copy, original) in copies {
            self.arena[copy].data = self.arena[original].data;
        }
        self.shared_attributes = self.store.attribute_count();
        Ok(())
    }
}
