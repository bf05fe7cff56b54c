//! The page that shows why a sample got its verdict.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::template::existing;
use crate::{json, workers};

/// A sample beside its nearest reference. It holds both signatures: keep it as you would the template.
#[pyclass(frozen, module = "paraph")]
pub struct Explanation {
    pub explanation: paraph::Explanation,
    pub title: String,
}

#[pymethods]
impl Explanation {
    /// What `verify` says of the sample.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::result_class(py, "Verdict")?.call1((json::to_python(py, &self.explanation.verdict)?,))
    }

    /// The position of the nearest reference, or of the one that was copied. Adapted samples follow the enrolled.
    #[getter]
    fn reference(&self) -> usize {
        self.explanation.reference
    }

    /// The share of the sample's time, from 0 to 1, in which it differs clearly from that reference.
    #[getter]
    fn differing_share(&self) -> f64 {
        self.explanation.differing_share()
    }

    /// One page that needs nothing else.
    fn to_html(&self, py: Python<'_>) -> String {
        py.detach(|| self.explanation.to_html(&self.title))
    }

    /// Writes the page whole or not at all, readable by its owner only.
    ///
    /// Raises FileExistsError rather than replace a file, unless `overwrite` is set.
    #[pyo3(signature = (path, *, overwrite=false))]
    fn save(&self, py: Python<'_>, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let page = self.to_html(py);
        workers::run(py, || paraph::write_private(&path, page.as_bytes(), existing(overwrite)))
    }

    fn __repr__(&self) -> String {
        format!("<paraph.Explanation: {}>", self.explanation.verdict.decision)
    }
}
