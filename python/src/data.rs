//! The data that a page declares, behind `pleach.data`.

use pyo3::prelude::*;

use crate::error::Result;
use crate::node::Document;

/// The page's URL, its data as JSON, the JSON of the items of some types, and the warnings.
type Declared = (Option<String>, String, Vec<String>, Vec<String>);

#[pymethods]
impl Document {
    fn _data(this: &Bound<'_, Self>, url: Option<&str>, types: Vec<String>) -> Result<Declared> {
        this.as_super().get().work(this.py(), |root| {
            let data = pleach::data::read(root.document(), url)?;
            let warnings = data.warnings().iter().map(|warning| match warning.position() {
                Some(at) => format!("line {}: {warning}", at.line()),
                None => warning.to_string(),
            });
            let url = data.url().map(str::to_owned);
            Ok((url, data.json()?, data.json_of_types(&types)?, warnings.collect()))
        })
    }
}
