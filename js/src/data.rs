//! The data that a page declares.

use pleach::__private::binding;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::tree::Tree;

#[wasm_bindgen]
impl Tree {
    pub fn data(&self, url: Option<String>, types: Vec<String>) -> Result<String> {
        Ok(json!(binding::declared(&self.document, url.as_deref(), &types)?).to_string())
    }
}
