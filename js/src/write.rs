//! A node as text, in each format.

use pleach::__private::binding;
use pleach::__private::methods::*;
use pleach::chunks::Chunk;
use pleach::{Format, Writer};
use serde::Deserialize;
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::tree::Tree;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Style {
    pretty: bool,
    visible: bool,
    links: Option<bool>,
    images: Option<bool>,
    front_matter: bool,
}

impl Style {
    fn writer(&self, format: Format) -> Writer {
        let writer = Writer::new(format).pretty(self.pretty).visible(self.visible);
        writer.links(self.links.unwrap_or(true)).images(self.images.unwrap_or(true))
    }
}

#[wasm_bindgen]
impl Tree {
    pub fn text(&self, node: u32) -> String {
        binding::text_of(self.node(node))
    }

    #[wasm_bindgen(js_name = textLine)]
    pub fn text_line(&self, node: u32) -> String {
        self.node(node).text_line()
    }

    pub fn html(&self, node: u32) -> String {
        self.node(node).html()
    }

    #[wasm_bindgen(js_name = innerHtml)]
    pub fn inner_html(&self, node: u32) -> String {
        self.node(node).inner_html()
    }

    pub fn source(&mut self, node: u32) -> Result<String> {
        if let Some(text) = binding::as_written(self.node(node)).filter(|_| !self.is_edited) {
            return Ok(text.to_owned());
        }
        self.keep_source()?;
        Ok(self.node(node).render(Format::Source)?)
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.keep_source()?;
        Writer::new(Format::Source).write(self.document.root(), &mut bytes)?;
        Ok(bytes)
    }

    #[wasm_bindgen(js_name = forcedBytes)]
    pub fn forced_bytes(&mut self) -> Result<Vec<u8>> {
        self.keep_source()?;
        Ok(pleach::edit::forced_source(&self.document)?)
    }

    pub fn render(&mut self, node: u32, format: &str, style: &str) -> Result<String> {
        let style: Style = serde_json::from_str(style)?;
        let mut writer = match format.parse()? {
            Format::Source => return self.source(node),
            format => style.writer(format),
        };
        if style.front_matter {
            let origin = [self.setup.file(), self.url.as_deref()];
            writer = binding::with_front_matter(writer, &self.document, origin);
        }
        Ok(writer.render(self.node(node))?)
    }

    pub fn chunks(&self, node: u32, size: usize, format: &str, style: &str) -> Result<String> {
        let writer = serde_json::from_str::<Style>(style)?.writer(format.parse()?);
        Ok(self.chunk_objects(&writer.chunks(self.node(node), size)?, None))
    }
}

impl Tree {
    /// Chunks of its document as the command writes them. `url` comes before the document's own.
    pub(crate) fn chunk_objects(&self, chunks: &[Chunk], url: Option<&str>) -> String {
        let mut origin = Map::new();
        origin.insert("file".into(), self.setup.file().into());
        origin.insert("url".into(), url.or(self.url.as_deref()).into());
        let object = |chunk| binding::chunk_json(origin.clone(), chunk);
        Value::from_iter(chunks.iter().map(object)).to_string()
    }
}
