//! The main content of a page.

use pleach::__private::ArticleRequest;
use pleach::__private::binding::{Cache, number_of, selectors};
use pleach::Error;
use pleach::layers::article::{self, Article, Extractor};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::tree::Tree;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    hints: Vec<String>,
    url: Option<String>,
    detect_base: bool,
    remove_nodes: Vec<String>,
    links: bool,
    images: bool,
    max_nodes: u64,
}

#[wasm_bindgen(js_name = articleNodeLimit)]
pub fn article_node_limit() -> f64 {
    article::MAX_NODES as f64
}

#[wasm_bindgen]
impl Tree {
    pub fn article(&self, request: &str, cleans: bool) -> Result<String> {
        self.with_article(request, |asked, article| {
            Ok(Value::from_iter(asked.fields(article, cleans)?).to_string())
        })
    }

    #[wasm_bindgen(js_name = articleNodes)]
    pub fn article_nodes(&self, request: &str) -> Result<Vec<u32>> {
        self.with_article(request, |_, it| Ok(it.nodes().iter().copied().map(number_of).collect()))
    }

    #[wasm_bindgen(js_name = renderArticle)]
    pub fn render_article(
        &self,
        request: &str,
        format: &str,
        front_matter: bool,
    ) -> Result<String> {
        self.with_article(request, |asked, it| asked.render(it, format.parse()?, front_matter))
    }

    #[wasm_bindgen(js_name = articleChunks)]
    pub fn article_chunks(&self, request: &str, size: usize, format: &str) -> Result<String> {
        self.with_article(request, |asked, article| {
            let chunks = article.chunks(asked.writer(format.parse()?), size)?;
            Ok(self.chunk_objects(&chunks, asked.url.or(article.canonical())))
        })
    }
}

impl Tree {
    fn with_article<T>(
        &self,
        request: &str,
        job: impl FnOnce(&ArticleRequest<'_>, &Article<'_>) -> Result<T, Error>,
    ) -> Result<T> {
        static CACHE: Cache<Vec<String>, Extractor, 16> = Cache::new();
        let request: Request = serde_json::from_str(request)?;
        let extractor = CACHE.get(&request.hints, |hints| {
            hints.iter().try_fold(Extractor::new(), |so_far, text| so_far.extend_toml(text))
        })?;
        let asked = ArticleRequest {
            extractor: extractor.max_nodes(request.max_nodes),
            url: request.url.as_deref(),
            detect_base: request.detect_base,
            unwanted: selectors(&request.remove_nodes)?,
            links: request.links,
            images: request.images,
        };
        Ok(asked.with_article(&self.document, |article| job(&asked, article))?)
    }
}
