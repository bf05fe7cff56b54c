//! Error rates from scores.

use numpy::PyArray1;
use paraph_eval::metrics::{self, OperatingPoint};
use pyo3::prelude::*;

use crate::arrays::vector;
use crate::errors::InputError;
use crate::json;

/// The mean of the two errors where they are nearest to equal, as a share from 0 to 1.
#[pyfunction]
pub fn equal_error_rate(genuine: &Bound<'_, PyAny>, forged: &Bound<'_, PyAny>) -> PyResult<f64> {
    measure(genuine, forged, metrics::equal_error_rate)
}

/// The least accepted score at which the two errors are nearest to equal.
#[pyfunction]
pub fn equal_error_threshold(genuine: &Bound<'_, PyAny>, forged: &Bound<'_, PyAny>) -> PyResult<f64> {
    Ok(measure(genuine, forged, metrics::equal_error_point)?.threshold)
}

/// The errors with each distinct score as the threshold, lowest first.
#[pyfunction]
pub fn error_curve<'py>(
    genuine: &Bound<'py, PyAny>,
    forged: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let curve = measure(genuine, forged, |genuine, forged| {
        Some(metrics::error_curve(genuine, forged)).filter(|curve| !curve.is_empty())
    })?;
    let column =
        |field: fn(&OperatingPoint) -> f64| PyArray1::from_iter(genuine.py(), curve.iter().map(field));
    let columns = (column(|at| at.threshold), column(|at| at.false_reject), column(|at| at.false_accept));
    json::result_class(genuine.py(), "ErrorCurve")?.call1(columns)
}

fn measure<T: Send>(
    genuine: &Bound<'_, PyAny>,
    forged: &Bound<'_, PyAny>,
    metric: impl FnOnce(&[f64], &[f64]) -> Option<T> + Send,
) -> PyResult<T> {
    let (py, genuine, forged) = (genuine.py(), vector("genuine", genuine)?, vector("forged", forged)?);
    if genuine.iter().chain(&forged).any(|score| score.is_nan()) {
        return Err(InputError::new_err("a score is NaN; give -inf for a sample that got none"));
    }
    py.detach(|| metric(&genuine, &forged))
        .ok_or_else(|| InputError::new_err("there must be a genuine score and a forged one"))
}
