//! Records, the rows of a table, and the data of a form.

use pleach::__private::binding::{self, CellTexts};
use pleach::Format;
use pleach::records::{self, Record, Unfinished};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::Result;
use crate::node::Node;
use crate::queries::{self, Search};

#[pymethods]
impl Node {
    /// A dict of fields for each match of `query`, a CSS selector or a `pleach.XPath`.
    ///
    /// A field is a selector that starts at the match, and gives the text of its first match or
    /// None. It may end in `@attribute`, `::own-text`, `::raw`, `::html`, `::markdown`, `::url`,
    /// `::re(PATTERN)` or `::number`. A field may also be a `pleach.XPath`. With a dict of fields,
    /// as `seller=(".seller", {"name": "b"})`, it gives a nested record. In a list, as
    /// `tags=[".tag"]`, any of those gives all its matches.
    ///
    /// A record that the end of the input has cut is left out, with a `ParseWarning`.
    #[pyo3(signature = (query, /, **fields))]
    fn records<'py>(
        &self,
        py: Python<'py>,
        query: Search,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> Result<Vec<Bound<'py, PyDict>>> {
        let (fields, url) = (queries::fields(fields)?, self.own_url());
        let search = query.into();
        let (records, cut) =
            self.search(py, self.id, |node| binding::records(node, &search, &fields, url))?;
        cut.into_iter().try_for_each(|cut| warn(py, cut.to_string()))?;
        Ok(dicts(py, &records)?)
    }

    /// One dict of fields that start at this node. They are as for `records`.
    #[pyo3(signature = (**fields))]
    fn record<'py>(
        &self,
        py: Python<'py>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> Result<Bound<'py, PyDict>> {
        let (fields, url) = (queries::fields(fields)?, self.own_url());
        let record = self.search(py, self.id, |node| binding::record(node, &fields, url))?;
        Ok(dicts(py, &[record])?.remove(0))
    }

    /// A dict for each row of a table, whose keys are the table's header.
    ///
    /// A header of several rows is joined. A column with no name has its number, from "1".
    fn rows<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyDict>>> {
        Ok(dicts(py, &self.work(py, binding::rows)?)?)
    }

    /// The names and values that a browser would send for a form, as a list of pairs.
    ///
    /// `submitter` is the button that is pressed. No other button is sent.
    #[pyo3(signature = (submitter = None))]
    fn form_data(&self, py: Python<'_>, submitter: Option<&Node>) -> Result<Vec<(String, String)>> {
        let submitter = submitter.map(|button| button.id);
        Ok(self.work(py, |node| binding::form_data(node, submitter))?)
    }

    /// It as dicts, lists and strings, in the shape that xmltodict gives.
    ///
    /// An element that its parent's content model lets repeat is in a list, even if it stands once.
    fn to_dict<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let json = self.work(py, |node| node.render(Format::Object))?;
        Ok(py.import("json")?.call_method1("loads", (json,))?)
    }

    /// The text of a table's cells, as a list of rows of one length.
    ///
    /// A cell with `rowspan` or `colspan` stands in each place that it covers, and a place that no
    /// cell covers is None.
    fn grid<'py>(&self, py: Python<'py>) -> Result<Vec<Vec<Option<Bound<'py, PyString>>>>> {
        let CellTexts { texts, rows } = self.work(py, binding::grid)?;
        let texts: Vec<_> = texts.iter().map(|text| PyString::new(py, text)).collect();
        let text = |cell: Option<usize>| cell.map(|number| texts[number].clone());
        Ok(rows.into_iter().map(|row| row.into_iter().map(text).collect()).collect())
    }
}

impl Node {
    fn own_url(&self) -> Option<&str> {
        self.tree.get().origin.url.as_deref()
    }
}

fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    let category = py.import("pleach._errors")?.getattr("ParseWarning")?;
    py.import("warnings")?.call_method1("warn", (message, category)).map(drop)
}

/// The records must have the same fields. It warns of the first doubt about each.
fn dicts<'py>(py: Python<'py>, records: &[Record]) -> PyResult<Vec<Bound<'py, PyDict>>> {
    for doubt in binding::first_doubts(records) {
        let advice =
            if doubt.cause() == Unfinished::NoBase { "; parse it with `url=`" } else { "" };
        warn(py, format!("{doubt}{advice}"))?;
    }
    let names = records.first().map(|first| names(py, first)).unwrap_or_default();
    records.iter().map(|record| dict(py, &names, record)).collect()
}

fn names<'py>(py: Python<'py>, record: &Record) -> Vec<Bound<'py, PyString>> {
    record.iter().map(|(name, _)| PyString::new(py, name)).collect()
}

fn dict<'py>(
    py: Python<'py>,
    names: &[Bound<'py, PyString>],
    record: &Record,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in names.iter().zip(record.values()) {
        dict.set_item(name, field(py, value)?)?;
    }
    Ok(dict)
}

fn field<'py>(py: Python<'py>, value: &records::Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        records::Value::Text(text) => text.into_bound_py_any(py),
        records::Value::Number(number) => number.into_bound_py_any(py),
        records::Value::Boolean(boolean) => boolean.into_bound_py_any(py),
        records::Value::List(items) => {
            let items: PyResult<Vec<_>> = items.iter().map(|item| field(py, item)).collect();
            items?.into_bound_py_any(py)
        }
        records::Value::Record(record) => Ok(dict(py, &names(py, record), record)?.into_any()),
        _ => Ok(py.None().into_bound(py)),
    }
}
