//! The methods that change a tree.

use pleach::__private::binding::{Content, number_of};
use pleach::{Document, Error, NodeId, Place};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::tree::Tree;

#[wasm_bindgen]
impl Tree {
    #[wasm_bindgen(js_name = setAttribute)]
    pub fn set_attribute(
        &mut self,
        node: u32,
        name: &str,
        value: &str,
        is_raw: bool,
    ) -> Result<()> {
        self.edit(node, |document, id| match is_raw {
            true => document.set_raw_attribute(id, name, value),
            false => document.set_attribute(id, name, value),
        })
    }

    #[wasm_bindgen(js_name = removeAttribute)]
    pub fn remove_attribute(&mut self, node: u32, name: &str) -> Result<bool> {
        self.edit(node, |document, id| document.remove_attribute(id, name))
    }

    pub fn remove(&mut self, node: u32) -> Result<()> {
        self.edit(node, Document::remove)
    }

    pub fn unwrap(&mut self, node: u32) -> Result<()> {
        self.edit(node, Document::unwrap)
    }

    pub fn rename(&mut self, node: u32, name: &str) -> Result<()> {
        self.edit(node, |document, id| document.rename(id, name))
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&mut self, node: u32, text: &str) -> Result<()> {
        self.edit(node, |document, id| document.set_text(id, text))
    }

    #[wasm_bindgen(js_name = setInnerHtml)]
    pub fn set_inner_html(&mut self, node: u32, html: &str) -> Result<()> {
        self.edit(node, |document, id| document.set_inner_html(id, html))
    }

    /// Puts `new_node`, or else `text`, at a place by `node`.
    pub fn put(
        &mut self,
        node: u32,
        #[wasm_bindgen(
            unchecked_param_type = r#""first" | "last" | "before" | "after" | "instead""#
        )]
        place: &str,
        new_node: Option<u32>,
        text: String,
        is_markup: bool,
    ) -> Result<()> {
        let content = match new_node {
            Some(new) => Content::Node(self.node(new).id()),
            None if is_markup => Content::Markup(text),
            None => Content::Text(text),
        };
        self.edit(node, |document, id| match place {
            "first" => content.insert(document, Place::FirstIn(id)),
            "last" => content.insert(document, Place::LastIn(id)),
            "before" => content.insert(document, Place::Before(id)),
            "after" => content.insert(document, Place::After(id)),
            _ => content.replace(document, id),
        })
    }

    #[wasm_bindgen(js_name = createElement)]
    pub fn create_element(&mut self, name: &str) -> Result<Option<u32>> {
        let made = self.edit(self.top(), |document, _| document.create_element(name))?;
        Ok(self.document.get(made).map(number_of))
    }

    #[wasm_bindgen(js_name = resolveUrls)]
    pub fn resolve_urls(&mut self, url: Option<String>) -> Result<()> {
        self.edit(self.top(), |document, _| document.resolve_urls(url.as_deref()))
    }
}

impl Tree {
    fn edit<T>(
        &mut self,
        node: u32,
        edit: impl FnOnce(&mut Document, NodeId) -> Result<T, Error>,
    ) -> Result<T> {
        self.keep_source()?;
        self.is_edited = true;
        let id = self.node(node).id();
        Ok(edit(&mut self.document, id)?)
    }
}
