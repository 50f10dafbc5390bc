//! A tree pickles as its options and what it holds now, and a node as its tree and its place there.

use std::sync::Weak;

use pleach::__private::binding::Kept;
use pleach::__private::{Carried, load, save};
use pleach::{Error, Format, NodeId, Writer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::Node;
use crate::error::Result;
use crate::fork;
use crate::held::Held;
use crate::opener::Opener;
use crate::origin::Origin;
use crate::tree::Tree;

type Reduced<'py, F> = Result<(Bound<'py, F>, Bound<'py, PyTuple>)>;

#[pymethods]
impl Tree {
    #[new]
    fn restore(
        py: Python<'_>,
        opener: Py<Opener>,
        url: Option<String>,
        saved: &str,
        input: Option<&[u8]>,
    ) -> Result<Tree> {
        let loaded =
            fork::detach(py, || load(&opener.get().inner, saved, input.unwrap_or_default()));
        let (setup, document) = loaded?;
        let kept = input.map_or(Kept::Nothing, |input| Kept::of(&document, input.into()));
        Ok(Tree::new(Origin { opener, setup, url }, Held::new(document, Weak::new()), kept))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, PyType> {
        let (saved, input) = fork::detach(py, || self.save());
        let arguments = (&self.origin.opener, &self.origin.url, saved, input);
        Ok((py.get_type::<Tree>(), arguments.into_pyobject(py)?))
    }

    /// The node at this place in document order. A node that had been removed is removed again.
    fn node<'py>(
        this: &Bound<'py, Tree>,
        place: usize,
        was_removed: bool,
    ) -> Result<Bound<'py, Node>> {
        let tree = this.get();
        let at = |place| match place {
            0 => Some(tree.root),
            _ => tree.state().order().get_index(place).copied(),
        };
        let id = at(place).ok_or_else(|| PyValueError::new_err("the document has no such node"))?;
        if let Some(top) = was_removed.then(|| at(1)).flatten() {
            tree.change(this.py(), |document| document.remove(top))?;
        }
        Ok(Node::object(this, id)?)
    }
}

impl Tree {
    /// The saved form, and the input that goes with it. An edited document carries its present
    /// source and not its old one, which would still hold what was removed.
    fn save(&self) -> (String, Option<Vec<u8>>) {
        let (state, setup) = (self.state(), &self.origin.setup);
        let root = state.document.root();
        if !state.is_edited()
            && let Some(input) = state.input()
        {
            return (save(setup, root, Carried::Unedited), Some(input.as_bytes().to_vec()));
        }
        let rewrite = || -> Result<_, Error> {
            let mut source = Vec::new();
            Writer::new(Format::Source).write(root, &mut source)?;
            let label = state.document.encoding().map_or("utf-8", |encoding| encoding.name());
            Ok((self.origin.parser().encoding(label).parse_bytes(&source)?, source))
        };
        match state.has_input().then(rewrite) {
            Some(Ok((twin, source))) => {
                (save(setup, root, Carried::Rewritten(&twin)), Some(source))
            }
            _ => (save(setup, root, Carried::Nothing), None),
        }
    }

    /// For a node that is no longer in the document: the saved form of what it was removed with,
    /// and its place in the document that this will give.
    fn save_removed(&self, id: NodeId) -> (String, usize) {
        let state = self.state();
        let node = state.node(id);
        let top = node.ancestors().last().unwrap_or(node);
        let place = top.descendants().position(|each| each == node).map_or(1, |place| place + 2);
        (save(&self.origin.setup, top, Carried::Nothing), place)
    }
}

#[pymethods]
impl Node {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, PyAny> {
        let (tree, class) = (self.tree.get(), py.get_type::<Tree>());
        let place = match self.id == tree.root {
            true => Some(0),
            false => tree.state().order().get_index_of(&self.id),
        };
        let arguments = match place {
            Some(place) => (&self.tree, place, false).into_pyobject(py)?,
            None => {
                let (saved, place) = tree.save_removed(self.id);
                let Origin { opener, url, .. } = &tree.origin;
                (class.call1((opener, url, saved, py.None()))?, place, true).into_pyobject(py)?
            }
        };
        Ok((class.getattr("node")?, arguments))
    }

    /// A copy that shared its tree would be the same node, so each copy is a deep one.
    fn __copy__<'py>(this: &Bound<'py, Node>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("copy")?.call_method1("deepcopy", (this,))
    }
}
