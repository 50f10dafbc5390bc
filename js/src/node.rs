//! What a node is, and where it stands.

use pleach::__private::binding::{self, number_of};
use pleach::{AttributeType, Node};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use crate::tree::Tree;

#[wasm_bindgen]
impl Tree {
    #[wasm_bindgen(js_name = typeOf)]
    pub fn type_of(&self, node: u32) -> String {
        binding::type_name(self.node(node)).into()
    }

    pub fn name(&self, node: u32) -> Option<String> {
        self.node(node).name().map(Into::into)
    }

    #[wasm_bindgen(js_name = localName)]
    pub fn local_name(&self, node: u32) -> Option<String> {
        self.node(node).local_name().map(Into::into)
    }

    pub fn namespace(&self, node: u32) -> Option<String> {
        self.node(node).namespace().map(Into::into)
    }

    pub fn target(&self, node: u32) -> Option<String> {
        Some(self.node(node).as_instruction()?.target().into())
    }

    pub fn attribute(&self, node: u32, name: &str) -> Option<String> {
        self.node(node).attribute(name).map(Into::into)
    }

    pub fn attributes(&self, node: u32) -> String {
        let pairs = self.node(node).attributes().map(|it| (it.name().into(), it.value().into()));
        Value::from(Map::from_iter(pairs)).to_string()
    }

    pub fn line(&self, node: u32) -> Option<u32> {
        Some(self.node(node).position()?.line() as u32)
    }

    pub fn column(&self, node: u32) -> Option<u32> {
        Some(self.node(node).position()?.column() as u32)
    }

    pub fn start(&self, node: u32) -> Option<u32> {
        Some(self.range(self.node(node).span()?)?.0)
    }

    pub fn end(&self, node: u32) -> Option<u32> {
        Some(self.range(self.node(node).span()?)?.1)
    }

    #[wasm_bindgen(js_name = isImplied)]
    pub fn is_implied(&self, node: u32) -> bool {
        self.node(node).is_element() && self.node(node).is_implied()
    }

    pub fn row(&self, node: u32) -> String {
        let attribute = |it: AttributeType| {
            json!({
                "name": it.name(),
                "values": Vec::from_iter(it.values()),
                "default": it.default_value(),
                "required": it.is_required(),
            })
        };
        let columns = self.node(node).row().map(|row| {
            json!({
                "name": row.name(),
                "content": row.content(),
                "attributes": row.attributes().map(|all| Vec::from_iter(all.map(attribute))),
                "parents": Vec::from_iter(row.parents()),
                "kind": row.kind().to_string(),
                "htext": row.htext(),
            })
        });
        json!(columns).to_string()
    }

    pub fn selector(&self, node: u32) -> Option<String> {
        self.node(node).selector()
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        self.node(node).parent().map(number_of)
    }

    /// The nearest sibling on one side, or the nearest that is an element.
    pub fn sibling(&self, node: u32, is_next: bool, is_element: bool) -> Option<u32> {
        let (node, fits) = (self.node(node), |it: &Node<'_>| !is_element || it.is_element());
        let found = match is_next {
            true => node.next_siblings().find(fits),
            false => node.previous_siblings().find(fits),
        };
        found.map(number_of)
    }

    #[wasm_bindgen(js_name = rootElement)]
    pub fn root_element(&self) -> Option<u32> {
        self.document.root_element().map(number_of)
    }

    pub fn children(&self, node: u32) -> Vec<u32> {
        self.node(node).children().map(number_of).collect()
    }

    pub fn descendants(&self, node: u32) -> Vec<u32> {
        self.node(node).descendants().map(number_of).collect()
    }

    pub fn ancestors(&self, node: u32) -> Vec<u32> {
        self.node(node).ancestors().map(number_of).collect()
    }

    #[wasm_bindgen(js_name = nextSiblings)]
    pub fn next_siblings(&self, node: u32) -> Vec<u32> {
        self.node(node).next_siblings().map(number_of).collect()
    }

    #[wasm_bindgen(js_name = previousSiblings)]
    pub fn previous_siblings(&self, node: u32) -> Vec<u32> {
        self.node(node).previous_siblings().map(number_of).collect()
    }

    /// The elements under it with one of these names, or all of them if there are no names.
    pub fn elements(&self, node: u32, names: Vec<String>) -> Vec<u32> {
        let fits = |it: &Node<'_>| binding::is_named(*it, &names);
        self.node(node).descendants().filter(fits).map(number_of).collect()
    }
}
