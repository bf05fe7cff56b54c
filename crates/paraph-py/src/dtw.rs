//! Dynamic time warping on arrays.

use numpy::{IntoPyArray, PyArray1, PyArray2};
use paraph::{Error, Result};
use paraph_dtw::{Dtw, Steps};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{self, MAX_VALUES, Matrix};
use crate::errors::{InputError, OrRaise, SettingError};
use crate::frames::Frames;
use crate::workers::{self, Interrupt};

/// The sum of Euclidean distances between frames along the best warping path; infinity if there is none.
///
/// `a` and `b` have shape (n,) or (n, channels). `band` keeps the path within so many frames of the line
/// between the corners. `steps` is "symmetric1" or "symmetricP1", as in dtw-python.
#[pyfunction]
#[pyo3(signature = (a, b, *, band=None, steps="symmetric1"))]
pub fn dtw(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>, band: Option<i64>, steps: &str) -> PyResult<f64> {
    let (py, dtw, a, b) = (a.py(), settings(band, steps)?, Matrix::new("a", a)?, Matrix::new("b", b)?);
    py.detach(|| distance(dtw, &Frames::new(a)?, &Frames::new(b)?)).or_raise()
}

/// The best warping path, of shape (cells, 2): each row is a frame of `a` and a frame of `b`.
///
/// Takes what `dtw` takes, and raises UnusableError if there is no path.
#[pyfunction]
#[pyo3(signature = (a, b, *, band=None, steps="symmetric1"))]
pub fn dtw_path<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    band: Option<i64>,
    steps: &str,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let (py, dtw, a, b) = (a.py(), settings(band, steps)?, Matrix::new("a", a)?, Matrix::new("b", b)?);
    let cells = py.detach(|| path(dtw, &Frames::new(a)?, &Frames::new(b)?)).or_raise()?;
    let shape = [cells.len(), 2];
    arrays::table(py, cells.into_flattened(), shape)
}

/// The `dtw` distance from `a` to each of `others`, computed on all cores.
#[pyfunction]
#[pyo3(signature = (a, others, *, band=None, steps="symmetric1"))]
pub fn dtw_many<'py>(
    a: &Bound<'py, PyAny>,
    others: &Bound<'py, PyAny>,
    band: Option<i64>,
    steps: &str,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, dtw, others) = (a.py(), settings(band, steps)?, each("others", others)?);
    let a = Frames::new(Matrix::new("a", a)?).or_raise()?;
    let mut row = vec![0.0; others.len()];
    workers::run_interruptibly(py, |interrupt| fill(&mut row, dtw, &a, &others, interrupt))?;
    Ok(row.into_pyarray(py))
}

/// The symmetric matrix of `dtw` distances between every two of `series`, computed on all cores.
#[pyfunction]
#[pyo3(signature = (series, *, band=None, steps="symmetric1"))]
pub fn dtw_matrix<'py>(
    series: &Bound<'py, PyAny>,
    band: Option<i64>,
    steps: &str,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (py, dtw, series) = (series.py(), settings(band, steps)?, each("series", series)?);
    let (count, most) = (series.len(), (MAX_VALUES * 8).isqrt());
    if count > most {
        return Err(InputError::new_err(format!("there are {count} series, and the limit is {most}")));
    }
    let matrix = workers::run_interruptibly(py, |interrupt| {
        let mut matrix = vec![0.0; count * count];
        let rows = matrix.par_chunks_mut(count.max(1)).enumerate();
        rows.try_for_each(|(i, row)| fill(row, dtw, &series[i], &series[..i], interrupt))?;
        for i in 0..count {
            (0..i).for_each(|j| matrix[j * count + i] = matrix[i * count + j]);
        }
        Ok(matrix)
    })?;
    arrays::table(py, matrix, [count, count])
}

/// The instruction set that warping uses on this machine, such as "avx2".
#[pyfunction]
pub fn simd_level() -> &'static str {
    paraph_dtw::simd_level()
}

fn settings(band: Option<i64>, steps: &str) -> PyResult<Dtw> {
    let dtw = Dtw::new().steps(match steps {
        "symmetric1" => Steps::Plain,
        "symmetricP1" => Steps::SlopeConstrained,
        _ => return Err(SettingError::new_err("steps must be \"symmetric1\" or \"symmetricP1\"")),
    });
    let radius = band.map(usize::try_from).transpose();
    Ok(radius
        .map_err(|_| SettingError::new_err("band must be 0 or more, or None"))?
        .map_or(dtw, |r| dtw.band(r)))
}

fn each(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Vec<Frames>> {
    let frames = |(index, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        given.py().check_signals()?;
        let name = format!("{name}[{index}]");
        Frames::new(Matrix::new(&name, &item?)?)
            .map_err(|error| InputError::new_err(format!("{name}: {error}")))
    };
    given.try_iter()?.enumerate().map(frames).collect()
}

fn distance(dtw: Dtw, a: &Frames, b: &Frames) -> Result<f64> {
    let pair = a.pair(b)?;
    Ok(f64::from(dtw.distance(&pair.a, &pair.b)?) / pair.scale)
}

fn path(dtw: Dtw, a: &Frames, b: &Frames) -> Result<Vec<[i64; 2]>> {
    let pair = a.pair(b)?;
    let none = || Error::Unusable("these steps allow no path between such lengths, or in this band".into());
    let alignment = dtw.align(&pair.a, &pair.b)?.ok_or_else(none)?;
    Ok(alignment.path.into_iter().map(|(i, j)| [i as i64, j as i64]).collect())
}

fn fill(row: &mut [f64], dtw: Dtw, a: &Frames, others: &[Frames], interrupt: &Interrupt) -> Result<()> {
    row.par_iter_mut().zip(others).try_for_each(|(cell, b)| {
        interrupt.check();
        distance(dtw, a, b).map(|distance| *cell = distance)
    })
}
