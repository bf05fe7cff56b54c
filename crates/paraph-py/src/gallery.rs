//! Identification.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::errors::SettingError;
use crate::model::Model;
use crate::reading::Source;
use crate::template::{Template, parse_thresholds};
use crate::{json, workers};

/// Enough to keep all cores busy, and few enough that Ctrl-C is soon heard.
const SIGNERS_AT_ONCE: usize = 256;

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
        let pens = named.iter().filter(|(_, template)| template.kind() == paraph::Kind::Pen);
        let models: Vec<_> = pens.map(|(_, template)| template.method().own_model()).collect();
        if models.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(SettingError::new_err(
                "the templates have different models, so their scores cannot be ranked",
            ));
        }
        workers::run_interruptibly(templates.py(), |interrupt| {
            let mut gallery = seen_by(models.first().copied().flatten(), paraph::Gallery::new())?;
            for some in named.chunks(SIGNERS_AT_ONCE) {
                interrupt.check();
                // A gallery owns its templates, and these stay Python's.
                let stored = some.iter().map(|(signer, own)| Ok((signer.to_string(), own.to_bytes()?)));
                gallery.insert_stored(stored.collect::<paraph::Result<Vec<_>>>()?)?;
            }
            Ok(Self(gallery))
        })
    }

    /// Reads every NAME.paraph in a folder.
    #[staticmethod]
    #[pyo3(signature = (folder, model=None))]
    fn load(py: Python<'_>, folder: PathBuf, model: Option<&Model>) -> PyResult<Self> {
        workers::run(py, || seen_by(model.map(|model| &model.0), paraph::Gallery::load(folder)?)).map(Self)
    }

    /// The signers' names, in order.
    #[getter]
    fn signers(&self) -> Vec<&str> {
        self.0.signers().collect()
    }

    /// Names the writer of `sample`, or nobody, and lists the `top` likeliest.
    #[pyo3(signature = (sample, *, top=10, thresholds=None))]
    fn search<'py>(
        &self,
        sample: &Bound<'py, PyAny>,
        top: i64,
        thresholds: Option<[f64; 2]>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, source, thresholds) = (sample.py(), Source::new(sample)?, parse_thresholds(thresholds)?);
        let top = usize::try_from(top).ok().filter(|&top| top > 0);
        let top = top.ok_or_else(|| SettingError::new_err("top must be 1 or more"))?;
        let found = workers::run(py, || source.with(|sample| self.0.search_at(sample, top, thresholds)))?;
        json::result_class(py, "Identification")?.call1((json::to_python(py, &found)?,))
    }

    /// The candidates of a `search`. The first is the writer only if its decision is "accept".
    #[pyo3(signature = (sample, *, top=10, thresholds=None))]
    fn identify<'py>(
        &self,
        sample: &Bound<'py, PyAny>,
        top: i64,
        thresholds: Option<[f64; 2]>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.search(sample, top, thresholds)?.getattr("candidates")
    }

    fn __len__(&self) -> usize {
        self.0.signers().len()
    }

    fn __repr__(&self) -> String {
        format!("<paraph.Gallery of {}>", self.__len__())
    }
}

fn seen_by(model: Option<&paraph::Model>, gallery: paraph::Gallery) -> paraph::Result<paraph::Gallery> {
    model.into_iter().try_fold(gallery, paraph::Gallery::with_model)
}
