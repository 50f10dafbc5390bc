//! Makes all of a document's URLs absolute.

use std::collections::HashMap;

use super::base::{BaseUrl, declares_base, own_base};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::dtd::{Dtd, Kind, Str};
use crate::output::code::finished_value;
use crate::output::flow::conventions::{LAZY_ATTRIBUTES, SET_ATTRIBUTES};
use crate::output::flow::{OwnUrl, embedded};
use crate::output::srcset::{candidates, is_url_like};
use crate::tree::arena::Id;
use crate::tree::{Document, Edge, Node, NodeId};

/// Copying this many bytes of a base takes about as long as resolving one byte of a URL.
const BYTES_PER_STEP: usize = 64;

/// Resolves the URLs of one document, within [`Limit::Expansion`]. Without a limit, a long base and
/// many links would take time and memory that grow with their product.
struct Resolver {
    /// The base of the document, then that of each open element that has `xml:base`.
    bases: Vec<BaseUrl>,
    spent: u64,
    most: u64,
}

/// What resolving does to one document.
#[derive(Default)]
struct Changes {
    /// Each element, with an attribute's name and its new value.
    attributes: Vec<(NodeId, String, String)>,
    /// Each copy that the parser made of an element, with that element.
    copies: Vec<(Id, Id)>,
    /// Each element that holds HTML as text, with its new text.
    texts: Vec<(NodeId, String)>,
}

impl Changes {
    fn note(&mut self, node: Node<'_>, name: &str, value: Option<String>) {
        let value = value.filter(|value| node.attribute(name) != Some(value));
        self.attributes.extend(value.map(|value| (node.id(), name.to_owned(), value)));
    }

    fn apply(self, document: &mut Document) -> Result<()> {
        for (node, name, url) in &self.attributes {
            document.set_attribute(*node, name, url)?;
        }
        // The copies of an element share its attributes, and go on doing so.
        for (copy, original) in self.copies {
            document.arena[copy].data = document.arena[original].data;
        }
        document.shared_attributes = document.store.attribute_count();
        self.texts.iter().try_for_each(|(node, html)| document.set_text(*node, html))
    }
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
    fn element(
        &mut self,
        node: Node<'_>,
        (names, kind): (&[Str], Option<Kind<'_>>),
        changes: &mut Changes,
    ) -> Result<()> {
        for name in names {
            let Some(written) = finished_value(node, name) else { continue };
            // An empty `src` fetches nothing, and an empty `action` ignores the base.
            if !written.trim_ascii().is_empty() || kind == Some(Kind::Link) {
                // A `<base>` has been applied once already.
                let url = self.resolve(if declares_base(&node) { "" } else { written })?;
                changes.note(node, name, url);
            }
        }
        for name in SET_ATTRIBUTES.iter() {
            let set = finished_value(node, name).map(|set| self.resolve_set(set)).transpose()?;
            changes.note(node, name, set);
        }
        for name in LAZY_ATTRIBUTES.iter().filter(|_| kind == Some(Kind::Image)) {
            if let Some(written) = finished_value(node, name).filter(|url| is_url_like(url)) {
                let url = self.resolve(written)?;
                changes.note(node, name, url);
            }
        }
        Ok(())
    }

    fn document(&mut self, document: &Document) -> Result<Changes> {
        let (mut changes, mut originals) = (Changes::default(), HashMap::new());
        // The outermost open element whose children are XHTML, as those of Atom's `content` may be.
        let (html, mut holder) = (Dtd::html(), None);
        for edge in document.root().walk() {
            let node = match edge {
                Edge::Enter(node) => node,
                Edge::Leave(node) => {
                    self.bases.pop_if(|_| own_base(node).is_some());
                    holder.take_if(|holder| *holder == node);
                    continue;
                }
            };
            own_base(node).map(|url| self.enter_base(url)).transpose()?;
            let as_html = holder.and(node.local_name()).and_then(|name| html.element(name));
            let names = as_html.map_or(node.url_attributes(), |row| &row.0.urls);
            if !names.is_empty() {
                let shared = (node.name(), node.data().data.attributes().places());
                let kind = as_html.map(|row| row.kind()).or(node.kind());
                match *originals.entry(shared).or_insert(node.id) {
                    original if original == node.id => {
                        self.element(node, (names, kind), &mut changes)?;
                    }
                    original => changes.copies.push((node.id, original)),
                }
            }
            if holder.is_none() && embedded::holds_html(node) {
                match node.children().any(Node::is_element) {
                    true => holder = Some(node),
                    false => changes.texts.extend(self.text_of(node)?.map(|it| (node.id(), it))),
                }
            }
        }
        Ok(changes)
    }

    /// The HTML that an element holds as text, as a feed's entry does, if any of its URLs changes.
    fn text_of(&mut self, holder: Node<'_>) -> Result<Option<String>> {
        let Some(mut html) = embedded::parse(holder) else { return Ok(None) };
        let changes = self.document(&html)?;
        if changes.attributes.is_empty() {
            return Ok(None);
        }
        changes.apply(&mut html)?;
        Ok(Some(html.root().inner_html()))
    }
}

impl Document {
    /// Makes each attribute that a row's `urls` names absolute, against
    /// [`base_url(location)`](Document::base_url), and so too an image's `srcset` and `data-src`. A URL
    /// that cannot be resolved stays as it is. In XML, `xml:base` is honoured, and the HTML in a
    /// feed's entry is written again if it has a URL that changes.
    ///
    /// # Errors
    ///
    /// As [`Document::base_url`], or if the URLs grow by more than [`Limit::Expansion`]. The
    /// document is then unchanged.
    pub fn resolve_urls(&mut self, location: Option<&str>) -> Result<(), Error> {
        let most = self.store.limits().after(Limit::Expansion, self.original_text().len() as u64);
        let base = self.base_url(location)?;
        let own = base.resolve("");
        Resolver { bases: vec![base], spent: 0, most }.document(self)?.apply(self)?;
        if let Some(own) = own {
            self.lasting_memo::<OwnUrl>().0.get_or_init(|| own);
        }
        Ok(())
    }
}
