//! A compiled policy, behind `pleach.Policy`.

use std::borrow::Cow;

use pleach::__private::binding;
use pleach::Parser;
use pleach::clean::{Policy, Removal};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::Result;
use crate::node::Node;
use crate::text::Copied;
use crate::tree::SMALL;

/// The fields of a `pleach.Removal`.
type RemovalFields = (&'static str, Option<String>, Option<String>, Option<u64>, Option<u64>);

#[pyclass(frozen, module = "pleach._native")]
pub struct Cleaner {
    policy: Policy,
    of_fragments: Parser,
}

#[pymethods]
impl Cleaner {
    #[new]
    fn new(layers: Vec<(String, Option<String>)>) -> Result<Cleaner> {
        let policy = binding::policy_of(&layers)?;
        Ok(Cleaner { policy, of_fragments: Parser::default().context(Policy::CONTEXT) })
    }

    #[classattr]
    const CONTEXT: &str = Policy::CONTEXT;

    /// Cleans a fragment without making a Python object of its tree.
    fn clean_text(&self, html: &Bound<'_, PyString>) -> Result<String> {
        let text = Copied::of(html)?;
        let is_small = text.len() < SMALL;
        let job = || self.policy.clean_tree(&self.of_fragments.parse_string(text.into_string())?);
        Ok(if is_small { job() } else { crate::fork::detach(html.py(), job) }?)
    }

    /// Cleans a document, or one node of it.
    fn clean(&self, py: Python<'_>, node: &Node, base: Option<&str>) -> Result<String> {
        let policy = self.with_base(base)?;
        Ok(node.work(py, |node| match node == node.document().root() {
            true => policy.clean_tree(node.document()),
            false => policy.clean_nodes(&[node]),
        })?)
    }

    fn clean_and_list(
        &self,
        py: Python<'_>,
        document: &Node,
        base: Option<&str>,
    ) -> Result<(String, Vec<RemovalFields>)> {
        let policy = self.with_base(base)?;
        let (html, removals) = document.work(py, |root| policy.clean_and_list(root.document()))?;
        Ok((html, removals.iter().map(fields).collect()))
    }
}

impl Cleaner {
    fn with_base(&self, base: Option<&str>) -> Result<Cow<'_, Policy>> {
        Ok(match base {
            Some(_) => Cow::Owned(self.policy.clone().resolve_urls(base)?),
            None => Cow::Borrowed(&self.policy),
        })
    }
}

fn fields(removal: &Removal) -> RemovalFields {
    let (line, column) = removal.position().map(|at| (at.line(), at.column())).unzip();
    let [element, attribute] =
        [removal.element(), removal.attribute()].map(|name| name.map(str::to_owned));
    (removal.what().name(), element, attribute, line, column)
}
