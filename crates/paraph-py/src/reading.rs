//! Samples from files, and from the content of files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use paraph::{ReadOptions, Reading, Region, Result};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::errors::OrRaise;
use crate::sample::Sample;
use crate::{json, workers};

/// The keywords of every function that reads files.
#[derive(Default)]
pub struct Keywords<'a> {
    pub kind: Option<&'a str>,
    pub rate: Option<f64>,
    pub time_unit: Option<&'a str>,
    pub page: Option<usize>,
    pub region: Option<&'a Bound<'a, PyAny>>,
}

impl Keywords<'_> {
    pub fn options(&self) -> PyResult<ReadOptions> {
        // A number and a tuple print as the command line spells them.
        let region = |given: &Bound<'_, PyAny>| given.str()?.to_cow()?.parse::<Region>().or_raise();
        Ok(ReadOptions {
            kind: self.kind.map(|kind| json::setting(&kind.to_lowercase().into())).transpose()?,
            rate_hz: self.rate,
            time_unit: self.time_unit.map(str::parse).transpose().or_raise()?,
            page: self.page,
            region: self.region.map(region).transpose()?,
        })
    }
}

/// Reads the sample in a file, whatever its format and its name.
///
/// The keywords settle what its content cannot: `kind` is "pen", "motion" or "scan", `rate` is points a second for
/// a file without times, and `time_unit` is "s", "ms", "us" or "ns" for a table's time column. Where a picture has
/// several signatures, `page` counts from 1, and `region` is a number from `inspect` or (x, y, width, height).
#[pyfunction]
#[pyo3(signature = (path, *, kind=None, rate=None, time_unit=None, page=None, region=None))]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
    page: Option<usize>,
    region: Option<&Bound<'_, PyAny>>,
) -> PyResult<Sample> {
    let options = Keywords { kind, rate, time_unit, page, region }.options()?;
    workers::run(py, || Ok(Sample::new(options.read(path)?.sample)))
}

/// Reads a sample from the bytes of a file, with the keywords of `read`.
#[pyfunction]
#[pyo3(signature = (content, *, kind=None, rate=None, time_unit=None, page=None, region=None))]
pub fn parse(
    py: Python<'_>,
    content: PyBackedBytes,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
    page: Option<usize>,
    region: Option<&Bound<'_, PyAny>>,
) -> PyResult<Sample> {
    let options = Keywords { kind, rate, time_unit, page, region }.options()?;
    workers::run(py, || Ok(Sample::new(options.parse(&content)?.sample)))
}

/// Every signature of a picture, given by path or as bytes, in the order that `inspect` lists them.
#[pyfunction]
#[pyo3(signature = (file, *, page=None))]
pub fn read_all(file: &Bound<'_, PyAny>, page: Option<usize>) -> PyResult<Vec<Sample>> {
    let (py, file) = (file.py(), File::new(file)?);
    let options = ReadOptions { page, region: Some(Region::All), ..ReadOptions::default() };
    let readings = workers::run(py, || match &file {
        File::Path(path) => options.read_all(path),
        File::Content(bytes) => options.parse_all(bytes),
    })?;
    Ok(readings.into_iter().map(|reading| Sample::new(reading.sample)).collect())
}

/// What is understood of a file, given by path or as bytes: the dict of `paraph inspect --json`.
#[pyfunction]
#[pyo3(signature = (file, *, kind=None, rate=None, time_unit=None, page=None))]
pub fn inspect<'py>(
    file: &Bound<'py, PyAny>,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
    page: Option<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    let options = Keywords { kind, rate, time_unit, page, region: None }.options()?;
    let (py, file) = (file.py(), File::new(file)?);
    let inspection = workers::run(py, || match &file {
        File::Path(path) => options.inspect(path),
        File::Content(bytes) => options.inspect_bytes(bytes),
    })?;
    json::to_python(py, &inspection)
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
