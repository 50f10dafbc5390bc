//! The main content of a page, behind `pleach.article`.

use std::collections::HashMap;

use pleach::__private::ArticleRequest;
use pleach::__private::binding::selectors;
use pleach::Error;
use pleach::layers::article::{self, Article};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Result;
use crate::node::Node;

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
        let cleans = request.clean;
        let (fields, nodes) = self.with_article(&request, |asked, article| {
            let fields = Fields::from_iter(asked.fields(article, cleans)?);
            Ok((fields, Vec::from_iter(article.nodes().iter().map(|node| node.id()))))
        })?;
        let tree = request.document.get().tree.bind(request.document.py());
        Ok((fields, nodes.into_iter().map(|id| Node::object(tree, id)).collect::<PyResult<_>>()?))
    }

    /// The headline and the content, with the metadata before them if `front_matter` is set.
    fn render(&self, request: Request<'_>, format: &str, front_matter: bool) -> Result<String> {
        let format = format.parse()?;
        self.with_article(&request, |asked, article| asked.render(article, format, front_matter))
    }

    fn chunks<'py>(
        &self,
        request: Request<'py>,
        size: usize,
        format: &str,
    ) -> Result<Vec<Bound<'py, PyDict>>> {
        let format = format.parse()?;
        let (chunks, canonical) = self.with_article(&request, |asked, article| {
            Ok((
                article.chunks(asked.writer(format), size)?,
                article.canonical().map(str::to_owned),
            ))
        })?;
        let url = request.url.as_deref().or(canonical.as_deref());
        Ok(request.document.get().chunk_dicts(request.document.py(), &chunks, url)?)
    }
}

impl Extractor {
    fn with_article<T: Send>(
        &self,
        request: &Request<'_>,
        job: impl FnOnce(&ArticleRequest<'_>, &Article<'_>) -> Result<T, Error> + Send,
    ) -> Result<T> {
        let asked = ArticleRequest {
            extractor: self.0.clone().max_nodes(request.max_nodes),
            url: request.url.as_deref(),
            detect_base: request.detect_base,
            unwanted: selectors(&request.remove_nodes)?,
            links: request.links,
            images: request.images,
        };
        Ok(request.document.get().work(request.document.py(), |root| {
            asked.with_article(root.document(), |article| job(&asked, article))
        })?)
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
