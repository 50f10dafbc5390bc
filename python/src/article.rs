//! The main content of a page, behind `pleach.article`.

use std::borrow::Cow;
use std::collections::HashMap;

use pleach::clean::Policy;
use pleach::layers::article::{self, Article};
use pleach::{Format, Selector, Writer};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Result;
use crate::node::Node;
use crate::queries::selector;

type Fields = HashMap<&'static str, Option<String>>;

#[pyclass(frozen, module = "pleach._native")]
pub struct Extractor(article::Extractor);

#[pymethods]
impl Extractor {
    #[classattr]
    const MAX_NODES: u64 = article::MAX_NODES;

    /// `hints` has the name and the text of each file of hints.
    #[new]
    fn new(hints: Vec<(String, String)>) -> Result<Extractor> {
        let extractor = hints.iter().try_fold(article::Extractor::new(), |so_far, (name, text)| {
            so_far.extend_toml(text).map_err(|error| error.in_file(name))
        });
        Ok(Extractor(extractor?))
    }

    /// The fields of a `pleach.Article`, and its nodes.
    fn extract<'py>(&self, request: Request<'py>) -> Result<(Fields, Vec<Bound<'py, Node>>)> {
        let (writers, clean) =
            ([Format::Text, Format::Markdown].map(|it| request.writer(it)), request.clean);
        let (fields, nodes) = self.with_article(&request, |article| {
            let [text, markdown] = writers.map(|writer| article.render(writer));
            let html =
                if clean { article.cleaned_html(&Policy::default())? } else { article.raw_html() };
            let content = [("text", text?), ("markdown", markdown?), ("html", html)];
            let metadata = article.metadata().map(|(name, value)| (name, value.map(str::to_owned)));
            let fields = metadata.chain(content.map(|(name, text)| (name, Some(text)))).collect();
            Ok((fields, Vec::from_iter(article.nodes().iter().map(|node| node.id()))))
        })?;
        let tree = request.document.get().tree.bind(request.document.py());
        Ok((fields, nodes.into_iter().map(|id| Node::object(tree, id)).collect::<PyResult<_>>()?))
    }

    /// The headline and the content, with the metadata before them if `front_matter` is set.
    fn render(&self, request: Request<'_>, format: &str, front_matter: bool) -> Result<String> {
        let (mut writer, url) = (request.writer(format.parse()?), request.url.as_deref());
        self.with_article(&request, |article| {
            if front_matter {
                let fields = article.metadata().chain([("url", url)]);
                writer = writer.front_matter(fields.filter_map(|(name, it)| Some((name, it?))));
            }
            Ok(article.render(writer.headline(article.title().unwrap_or_default()))?)
        })
    }

    fn chunks<'py>(
        &self,
        request: Request<'py>,
        size: usize,
        format: &str,
    ) -> Result<Vec<Bound<'py, PyDict>>> {
        let writer = request.writer(format.parse()?);
        let (chunks, canonical) = self.with_article(&request, |article| {
            Ok((article.chunks(writer, size)?, article.canonical().map(str::to_owned)))
        })?;
        let url = request.url.as_deref().or(canonical.as_deref());
        Ok(request.document.get().chunk_dicts(request.document.py(), &chunks, url)?)
    }
}

impl Extractor {
    /// Nodes are removed and URLs resolved in a copy, whose nodes have the same IDs as the caller's.
    fn with_article<T: Send>(
        &self,
        request: &Request<'_>,
        job: impl FnOnce(&Article<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        let unwanted = request.remove_nodes.iter().map(|text| selector(text));
        let unwanted = unwanted.collect::<Result<Vec<Selector>>>()?;
        let (extractor, url) =
            (self.0.clone().max_nodes(request.max_nodes), request.url.as_deref());
        let resolves = request.detect_base || url.is_some();
        request.document.get().work(request.document.py(), |root| {
            let mut document = Cow::Borrowed(root.document());
            if resolves || !unwanted.is_empty() {
                extractor.check_size(&document)?;
            }
            for node in unwanted.iter().flat_map(|selector| selector.select(root)) {
                document.to_mut().remove(node.id())?;
            }
            if resolves {
                article::resolve_urls(document.to_mut(), url)?;
            }
            job(&extractor.try_extract(&document, url)?)
        })
    }
}

/// The arguments of `pleach.article`.
#[derive(FromPyObject)]
struct Request<'py> {
    document: Bound<'py, Node>,
    url: Option<String>,
    detect_base: bool,
    remove_nodes: Vec<String>,
    links: bool,
    images: bool,
    clean: bool,
    max_nodes: u64,
}

impl Request<'_> {
    fn writer(&self, format: Format) -> Writer {
        Writer::new(format).links(self.links).images(self.images)
    }
}
