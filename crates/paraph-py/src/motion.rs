//! The stages of the default motion matcher.

use paraph::{Sample, motion};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::reading::Source;
use crate::workers;

/// A signature's motion as the default matcher sees it.
#[pyclass(frozen, module = "paraph.motion")]
pub struct MotionDescription(pub motion::Description);

/// Finds the writing in a motion sample and derives its channels, free of gravity, offsets and units.
#[pyfunction]
pub fn describe_motion(sample: &Bound<'_, PyAny>) -> PyResult<MotionDescription> {
    let source = Source::new(sample)?;
    let describe = |sample: &Sample| motion::describe(sample.try_into()?);
    workers::run(sample.py(), || source.with(describe)).map(MotionDescription)
}

/// The warped distance a frame between two descriptions, once one is turned to fit the other.
#[pyfunction]
pub fn motion_distance(py: Python<'_>, a: &MotionDescription, b: &MotionDescription) -> PyResult<f64> {
    py.detach(|| motion::distance(&a.0, &b.0)).or_raise()
}
