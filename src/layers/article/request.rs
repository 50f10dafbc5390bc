//! An article as the packages for Python and JavaScript ask for it.

use std::borrow::Cow;

use super::{Article, Extractor, resolve_urls};
use crate::clean::Policy;
use crate::{Document, Error, Format, Selector, Writer};

/// The arguments of their function `article`.
#[doc(hidden)]
pub struct ArticleRequest<'a> {
    pub extractor: Extractor,
    pub url: Option<&'a str>,
    pub detect_base: bool,
    pub unwanted: Vec<Selector>,
    pub links: bool,
    pub images: bool,
}

#[doc(hidden)]
impl ArticleRequest<'_> {
    /// Nodes are removed and URLs resolved in a copy, whose nodes have the same IDs as the caller's.
    pub fn with_article<T>(
        &self,
        original: &Document,
        job: impl FnOnce(&Article<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut document = Cow::Borrowed(original);
        let resolves = self.detect_base || self.url.is_some();
        if resolves || !self.unwanted.is_empty() {
            self.extractor.check_size(&document)?;
        }
        for node in self.unwanted.iter().flat_map(|selector| selector.select(original.root())) {
            document.to_mut().remove(node.id())?;
        }
        if resolves {
            resolve_urls(document.to_mut(), self.url)?;
        }
        job(&self.extractor.try_extract(&document, self.url)?)
    }

    /// The metadata, and the content as `text`, `markdown` and `html`.
    pub fn fields(
        &self,
        article: &Article<'_>,
        cleans: bool,
    ) -> Result<Vec<(&'static str, Option<String>)>, Error> {
        let [text, markdown] =
            [Format::Text, Format::Markdown].map(|it| article.render(self.writer(it)));
        let html =
            if cleans { article.cleaned_html(&Policy::default())? } else { article.raw_html() };
        let content = [("text", text?), ("markdown", markdown?), ("html", html)];
        let metadata = article.metadata().map(|(name, value)| (name, value.map(str::to_owned)));
        Ok(metadata.chain(content.map(|(name, text)| (name, Some(text)))).collect())
    }

    /// The headline and the content, with the metadata before them if `front_matter` is set.
    pub fn render(
        &self,
        article: &Article<'_>,
        format: Format,
        front_matter: bool,
    ) -> Result<String, Error> {
        let mut writer = self.writer(format);
        if front_matter {
            let fields = article.metadata().chain([("url", self.url)]);
            writer = writer.front_matter(fields.filter_map(|(name, it)| Some((name, it?))));
        }
        article.render(writer.headline(article.title().unwrap_or_default()))
    }

    pub fn writer(&self, format: Format) -> Writer {
        Writer::new(format).links(self.links).images(self.images)
    }
}
