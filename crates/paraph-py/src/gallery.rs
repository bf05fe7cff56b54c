//! Identification.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::errors::SettingError;
use crate::reading::Source;
use crate::template::{Template, parse_thresholds};
use crate::{json, workers};

/// Enrolled signers, from a mapping of names to templates, to ask which of them wrote a sample.
#[pyclass(frozen, module = "paraph")]
pub struct Gallery(paraph::Gallery);

#[pymethods]
impl Gallery {
    #[new]
    fn new(templates: &Bound<'_, PyMapping>) -> PyResult<Self> {
        let named: Vec<(String, Py<Template>)> = templates.items()?.extract()?;
        let named: Vec<_> =
            named.iter().map(|(signer, held)| (signer, held.get().now(templates.py()))).collect();
        workers::run_interruptibly(templates.py(), |interrupt| {
            let mut gallery = paraph::Gallery::new();
            for (signer, template) in &named {
                interrupt.check();
                // A gallery owns its templates, and these stay Python's.
                gallery.insert(*signer, paraph::Template::clone(template))?;
            }
            Ok(Self(gallery))
        })
    }

    /// Opens every NAME.paraph in a folder.
    #[staticmethod]
    fn load(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        workers::run(py, || paraph::Gallery::load(folder)).map(Self)
    }

    /// The signers' names, in order.
    #[getter]
    fn signers(&self) -> Vec<&str> {
        self.0.signers().collect()
    }

    /// The `top` likeliest writers of `sample`, best first, followed by any whose reference it copies.
    ///
    /// The first is not thereby the writer: it takes a decision of "accept" to say so.
    #[pyo3(signature = (sample, *, top=10, thresholds=None))]
    fn identify<'py>(
        &self,
        sample: &Bound<'py, PyAny>,
        top: i64,
        thresholds: Option<[f64; 2]>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, source, thresholds) = (sample.py(), Source::new(sample)?, parse_thresholds(thresholds)?);
        let top = usize::try_from(top).ok().filter(|&top| top > 0);
        let top = top.ok_or_else(|| SettingError::new_err("top must be 1 or more"))?;
        let found = workers::run(py, || source.with(|sample| self.0.identify_at(sample, top, thresholds)))?;
        let class = json::result_class(py, "Candidate")?;
        found.iter().map(|candidate| class.call1((json::to_python(py, candidate)?,))).collect()
    }

    fn __len__(&self) -> usize {
        self.0.signers().len()
    }

    fn __repr__(&self) -> String {
        format!("<paraph.Gallery of {}>", self.__len__())
    }
}
