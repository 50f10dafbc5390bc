//! Cleaning. A policy is named by the JSON of its layers, so JavaScript has nothing to free.

use std::sync::Arc;

use pleach::__private::binding::{self, Cache};
use pleach::clean::Policy;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::text::Text;
use crate::tree::Tree;

fn policy(layers: &str, base: Option<String>) -> Result<Arc<Policy>> {
    static CACHE: Cache<String, Arc<Policy>, 32> = Cache::new();
    let policy = CACHE.get(layers, |layers| -> Result<_> {
        Ok(Arc::new(binding::policy_of(&serde_json::from_str::<Vec<_>>(layers)?)?))
    })?;
    match base {
        Some(base) => Ok(Arc::new(Policy::clone(&policy).resolve_urls(Some(&base))?)),
        None => Ok(policy),
    }
}

#[wasm_bindgen(js_name = checkPolicy)]
pub fn check_policy(layers: &str) -> Result<()> {
    policy(layers, None).map(drop)
}

/// The element as whose content a fragment is read.
#[wasm_bindgen(js_name = cleanContext)]
pub fn clean_context() -> String {
    Policy::CONTEXT.into()
}

/// Cleans a fragment without making a JavaScript object of its tree.
#[wasm_bindgen(js_name = cleanText)]
pub fn clean_text(layers: &str, html: &Text) -> Result<String> {
    Ok(policy(layers, None)?.clean(&html.read())?)
}

#[wasm_bindgen]
impl Tree {
    pub fn clean(&self, node: u32, layers: &str, base: Option<String>) -> Result<String> {
        let policy = policy(layers, base)?;
        Ok(match node == self.top() {
            true => policy.clean_tree(&self.document)?,
            false => policy.clean_nodes(&[self.node(node)])?,
        })
    }

    #[wasm_bindgen(js_name = cleanAndList)]
    pub fn clean_and_list(&self, layers: &str, base: Option<String>) -> Result<String> {
        let (html, removals) = policy(layers, base)?.clean_and_list(&self.document)?;
        let removals = Value::from_iter(removals.iter().map(binding::removal_json));
        Ok(Value::from(vec![html.into(), removals]).to_string())
    }
}
