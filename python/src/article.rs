//! The main content of a page, behind `pleach.article`.

use std::collections::HashMap;

use pleach::layers::article;
use pyo3::prelude::*;

use crate::error::Result;
use crate::node::Node;

#[pyclass(frozen, module = "pleach._native")]
pub struct Extractor(article::Extractor);

#[pymethods]
impl Extractor {
    /// `hints` has the name and the text of each file of hints.
    #[new]
    fn new(hints: Vec<(String, String)>) -> Result<Extractor> {
        let extractor = hints.iter().try_fold(article::Extractor::new(), |so_far, (name, text)| {
            so_far.extend_toml(text).map_err(|error| error.in_file(name))
        });
        Ok(Extractor(extractor?))
    }

    /// The fields of a `pleach.Article`.
    fn extract(
        &self,
        py: Python<'_>,
        document: &Node,
        url: Option<&str>,
    ) -> Result<HashMap<&'static str, Option<String>>> {
        document.work(py, |root| {
            let article = self.0.extract(root.document(), url);
            let content = [
                ("text", article.text()),
                ("markdown", article.markdown()?),
                ("html", article.html()),
            ];
            let metadata = article.metadata().map(|(name, value)| (name, value.map(str::to_owned)));
            Ok(metadata.chain(content.map(|(name, text)| (name, Some(text)))).collect())
        })
    }
}
