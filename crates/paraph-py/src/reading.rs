//! Samples from files, and from the content of files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use paraph::{ReadOptions, Reading, Result};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::errors::OrRaise;
use crate::sample::Sample;
use crate::{json, workers};

/// Reads the sample in a file, whatever its format and its name.
///
/// The keywords settle what its content cannot: `kind` is "pen" or "motion", `rate` is points a second for
/// a file without times, and `time_unit` is "s", "ms", "us" or "ns" for a table's time column.
#[pyfunction]
#[pyo3(signature = (path, *, kind=None, rate=None, time_unit=None))]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
) -> PyResult<Sample> {
    let options = options(kind, rate, time_unit)?;
    workers::run(py, || Ok(Sample::new(options.read(path)?.sample)))
}

/// Reads a sample from the bytes of a file, with the keywords of `read`.
#[pyfunction]
#[pyo3(signature = (content, *, kind=None, rate=None, time_unit=None))]
pub fn parse(
    py: Python<'_>,
    content: PyBackedBytes,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
) -> PyResult<Sample> {
    let options = options(kind, rate, time_unit)?;
    workers::run(py, || Ok(Sample::new(options.parse(&content)?.sample)))
}

/// What is understood of a file, given by path or as bytes: the dict of `paraph inspect --json`.
#[pyfunction]
#[pyo3(signature = (file, *, kind=None, rate=None, time_unit=None))]
pub fn inspect<'py>(
    file: &Bound<'py, PyAny>,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, file, options) = (file.py(), File::new(file)?, options(kind, rate, time_unit)?);
    json::to_python(py, &workers::run(py, || Ok(file.read(&options)?.inspect()))?)
}

pub fn options(kind: Option<&str>, rate_hz: Option<f64>, time_unit: Option<&str>) -> PyResult<ReadOptions> {
    Ok(ReadOptions {
        kind: kind.map(|kind| json::setting(&kind.to_lowercase().into())).transpose()?,
        rate_hz,
        time_unit: time_unit.map(str::parse).transpose().or_raise()?,
    })
}

pub enum File {
    Path(PathBuf),
    Content(PyBackedBytes),
}

impl File {
    fn new(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        given.extract().map(Self::Content).or_else(|_| given.extract().map(Self::Path))
    }

    fn read(&self, options: &ReadOptions) -> Result<Reading> {
        match self {
            Self::Path(path) => options.read(path),
            Self::Content(bytes) => options.parse(bytes),
        }
    }
}

/// Whatever may stand for a sample.
pub enum Source {
    Sample(Arc<paraph::Sample>),
    File(File),
}

impl Source {
    pub fn new(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(sample) = given.cast::<Sample>() {
            return Ok(Self::Sample(sample.get().0.clone()));
        }
        File::new(given).map(Self::File).or_else(|error| {
            if !error.is_instance_of::<PyTypeError>(given.py()) {
                return Err(error);
            }
            let found = given.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "a sample is a paraph.Sample, a path or a file's bytes, not {found}; Sample.pen takes arrays"
            )))
        })
    }

    pub fn each(given: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        // A path would otherwise be taken letter by letter.
        if given.is_instance_of::<PyString>() || Self::new(given).is_ok() {
            return Err(PyTypeError::new_err("samples must be a list, even of one"));
        }
        given.try_iter()?.map(|item| given.py().check_signals().and_then(|()| Self::new(&item?))).collect()
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(File::Path(path)) => Some(path),
            _ => None,
        }
    }

    /// Reads the sample if need be, and uses it. Errors name its file.
    pub fn with<T>(&self, job: impl FnOnce(&paraph::Sample) -> Result<T>) -> Result<T> {
        let outcome = match self {
            Self::Sample(sample) => job(sample),
            Self::File(file) => job(&file.read(&ReadOptions::default())?.sample),
        };
        outcome.map_err(|error| match self.path() {
            Some(path) => error.in_file(path),
            None => error,
        })
    }
}
