//! A model of one's own, and the trials that fit one.

use std::path::PathBuf;

use numpy::PyArray2;
use paraph::{Corpus, Method, Sample};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::*;

use crate::errors::SettingError;
use crate::reading::Source;
use crate::template::parse_method;
use crate::{arrays, workers};

/// The network, calibration and thresholds of the default method for pens or for scans, as training/ writes them.
///
/// Give it wherever a method is asked for, and when opening a template or a gallery.
#[pyclass(frozen, module = "paraph")]
pub struct Model(pub paraph::Model);

#[pymethods]
impl Model {
    /// What a model's file must give as "paraph_model".
    #[classattr]
    const REVISION: u32 = paraph::Model::REVISION;

    /// Opens a model's file.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        workers::run(py, || paraph::Model::load(path)).map(Self)
    }

    /// Opens the content of a model's file.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, content: PyBackedBytes) -> PyResult<Self> {
        workers::run(py, || paraph::Model::from_bytes(&content)).map(Self)
    }

    /// The number by which a model knows a pen sample or a scan that it was fitted on.
    #[staticmethod]
    fn mark(sample: &Bound<'_, PyAny>) -> PyResult<u64> {
        let source = Source::new(sample)?;
        workers::run(sample.py(), || source.with(paraph::Model::mark))
    }

    /// Eight hexadecimal digits that tell it from other models.
    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&[u8],))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.0.as_bytes(),)))
    }

    fn __repr__(&self) -> String {
        format!("<paraph.Model {}>", self.id())
    }
}

/// Enrols and verifies many times over one list of samples, on all cores and remembering comparisons.
///
/// A trial is (references, probes), as positions in `samples`. Each gives an array with a row for each probe: its
/// score, and with a default or the classical method its pen.EVIDENCE and then pen.DETAILS or scan.DETAILS. The row is
/// NaN if the probe cannot be used or the enrolment is refused.
#[pyfunction]
#[pyo3(signature = (samples, trials, method=Method::Default), text_signature = "(samples, trials, method='default')")]
pub fn run_trials<'py>(
    samples: &Bound<'py, PyAny>,
    trials: Vec<(Vec<usize>, Vec<usize>)>,
    #[pyo3(from_py_with = parse_method)] method: Method,
) -> PyResult<Vec<Bound<'py, PyArray2<f64>>>> {
    let (py, sources) = (samples.py(), Source::each(samples)?);
    let mut positions = trials.iter().flat_map(|(references, probes)| references.iter().chain(probes));
    if let Some(position) = positions.find(|&&position| position >= sources.len()) {
        return Err(SettingError::new_err(format!("there is no sample {position}")));
    }
    let outcomes: Vec<Vec<Vec<f64>>> = workers::run_interruptibly(py, |interrupt| {
        let samples: Vec<Sample> = sources
            .iter()
            .map(|source| source.with(|sample| Ok(sample.clone())))
            .collect::<Result<_, _>>()?;
        let corpus = Corpus::new(&method, &samples)?;
        let run = |(references, probes): &(Vec<usize>, Vec<usize>)| {
            let signer = corpus.enroll(references).ok();
            let row = |&probe: &usize| {
                interrupt.check();
                let signer = signer.as_ref()?;
                Some([vec![signer.verify(probe).ok()?.0], signer.evidence(probe).ok()?].concat())
            };
            probes.iter().map(|probe| row(probe).unwrap_or_default()).collect()
        };
        Ok(trials.par_iter().map(run).collect())
    })?;
    let width = outcomes.iter().flatten().map(Vec::len).max().unwrap_or_default().max(1);
    let filled = |mut row: Vec<f64>| {
        row.resize(width, f64::NAN);
        row
    };
    let table = |rows: Vec<Vec<f64>>| {
        let shape = [rows.len(), width];
        arrays::table(py, rows.into_iter().flat_map(filled).collect(), shape)
    };
    outcomes.into_iter().map(table).collect()
}
