//! Selectors and XPath.

use std::collections::BTreeMap;

use pleach::__private::binding::{Expression, Namespaces, Search, number_of, selector};
use pleach::NodeType;
use pleach::xpath::{self, Item};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::tree::Tree;

/// A CSS selector, or XPath with its namespaces.
#[derive(Deserialize)]
pub struct Query(String, Option<Namespaces>);

impl From<Query> for Search {
    fn from(query: Query) -> Search {
        match query {
            Query(text, Some(namespaces)) => Search::XPath(Expression { text, namespaces }),
            Query(text, None) => Search::Css(text),
        }
    }
}

/// A number goes as text each way, because JSON has no NaN and no infinity.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Variable {
    String(String),
    Number(String),
    Boolean(bool),
    Nodes(Vec<u32>),
}

#[wasm_bindgen]
impl Tree {
    pub fn select(&self, node: u32, css: &str) -> Result<Vec<u32>> {
        Ok(selector(css)?.select(self.node(node)).map(number_of).collect())
    }

    #[wasm_bindgen(js_name = selectOne)]
    pub fn select_one(&self, node: u32, css: &str) -> Result<Option<u32>> {
        Ok(selector(css)?.first(self.node(node)).map(number_of))
    }

    pub fn matches(&self, node: u32, css: &str) -> Result<bool> {
        Ok(selector(css)?.matches(self.node(node)))
    }

    pub fn closest(&self, node: u32, css: &str) -> Result<Option<u32>> {
        let (node, selector) = (self.node(node), selector(css)?);
        let mut upwards = std::iter::once(node).chain(node.ancestors());
        Ok(upwards.find(|&each| selector.matches(each)).map(number_of))
    }

    pub fn explain(&self, node: u32, query: &str) -> Result<Option<String>> {
        let query = Search::from(serde_json::from_str::<Query>(query)?).query()?;
        Ok(query.shortfall(self.node(node)).map(|shortfall| shortfall.to_string()))
    }

    /// A list has at most `most` items, each a node's number or a string.
    pub fn xpath(&self, node: u32, text: String, context: &str, most: usize) -> Result<String> {
        let value = self.evaluate(node, text, context)?;
        let item = |item: Item<'_>| match item.as_node() {
            Some(node) if node.node_type() != NodeType::Text => Value::from(number_of(node)),
            _ => item.text().into(),
        };
        Ok(match value {
            xpath::Value::Nodes(items) => items.into_iter().take(most).map(item).collect(),
            xpath::Value::Number(_) => json!({ "number": value.to_string() }),
            xpath::Value::Boolean(boolean) => boolean.into(),
            other => other.to_string().into(),
        }
        .to_string())
    }

    /// The node that each item of a list is, or is an attribute of.
    #[wasm_bindgen(js_name = xpathNodes)]
    pub fn xpath_nodes(&self, node: u32, text: String, context: &str) -> Result<Vec<u32>> {
        let xpath::Value::Nodes(items) = self.evaluate(node, text, context)? else {
            let message = "the expression gives a value, and no nodes";
            return Err(pleach::Error::new(pleach::ErrorKind::Selector, message).into());
        };
        let mut nodes = Vec::from_iter(items.into_iter().map(|item| number_of(item.node())));
        nodes.dedup();
        Ok(nodes)
    }
}

impl Tree {
    /// `context` has the namespaces and the variables.
    fn evaluate(&self, node: u32, text: String, context: &str) -> Result<xpath::Value<'_>> {
        let (namespaces, variables): (_, BTreeMap<String, Variable>) =
            serde_json::from_str(context)?;
        let mut evaluator =
            Expression { text, namespaces }.compiled()?.evaluator(&self.document)?;
        for (name, variable) in variables {
            let value: xpath::Value<'_> = match variable {
                Variable::String(text) => text.as_str().into(),
                Variable::Number(text) => text.parse().unwrap_or(f64::NAN).into(),
                Variable::Boolean(boolean) => boolean.into(),
                Variable::Nodes(all) => {
                    Vec::from_iter(all.iter().map(|&it| Item::from(self.node(it)))).into()
                }
            };
            evaluator.set(&name, value);
        }
        Ok(evaluator.evaluate(self.node(node))?)
    }
}
