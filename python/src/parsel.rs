//! What `pleach.parsel` stands on.

#[pyo3::pyclass]
pub struct Spot;
