//! The data that a page declares, behind `pleach.data`.

use pleach::__private::binding::{Declared, declared};
use pyo3::prelude::*;

use crate::error::Result;
use crate::node::Document;

#[pymethods]
impl Document {
    fn _data(this: &Bound<'_, Self>, url: Option<&str>, types: Vec<String>) -> Result<Declared> {
        Ok(this.as_super().get().work(this.py(), |root| declared(root.document(), url, &types))?)
    }
}
