//! The stages of the default pen matcher.

use numpy::{PyArray1, PyArray2, ToPyArray};
use paraph::Sample;
use paraph::pen::{self, Evidence};
use pyo3::prelude::*;

use crate::arrays::{self, vector};
use crate::errors::{InputError, OrRaise};
use crate::motion::MotionDescription;
use crate::reading::Source;
use crate::workers;

/// A pen's course in frames FRAME_MS apart, with pen lifts bridged by straight lines.
#[pyclass(frozen, module = "paraph.pen")]
pub struct Cleaned(pen::Cleaned);

#[pymethods]
impl Cleaned {
    /// Rightwards from the centre, in radii: the frames' root-mean-square distance from it.
    #[getter]
    fn x<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.0.x.to_pyarray(py)
    }

    /// Downwards from the centre, in radii.
    #[getter]
    fn y<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.0.y.to_pyarray(py)
    }

    /// As a share of the greatest, and 0 in the air; None if the sample has none.
    #[getter]
    fn pressure<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f64>>> {
        self.0.pressure.as_ref().map(|pressure| pressure.to_pyarray(py))
    }

    /// Seconds with the pen on the surface.
    #[getter]
    fn ink_s(&self) -> f64 {
        self.0.ink_s
    }

    /// Of the pen's whole course, in radii.
    #[getter]
    fn length(&self) -> f64 {
        self.0.length()
    }

    /// What the network reads: the INPUTS, of shape (frames, inputs).
    #[getter]
    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        let frames = pen::network_inputs(&self.0);
        let shape = [frames.len(), pen::INPUTS.len()];
        arrays::table(py, frames.into_flattened(), shape)
    }
}

/// A signature as the default matcher sees it.
#[pyclass(frozen, module = "paraph.pen")]
pub struct Description(pen::Description);

#[pymethods]
impl Description {
    /// The CHANNELS at every second frame, of shape (frames, channels), each with mean 0 and deviation 1. Pressure may be absent.
    #[getter]
    fn series<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        let series = self.0.series();
        let frames = (0..series.len()).flat_map(|frame| series.channels().map(move |channel| channel[frame]));
        arrays::table(py, frames.collect(), [series.len(), series.channel_count()])
    }
}

#[derive(FromPyObject)]
enum Described {
    Pen(Py<Description>),
    Motion(Py<MotionDescription>),
}

impl Described {
    fn measures(&self) -> pen::Measures {
        match self {
            Self::Pen(description) => description.get().0.measures(),
            Self::Motion(description) => description.get().0.measures(),
        }
    }
}

/// What is usual for a signer, from their references' descriptions and the `distance` of every two of them,
/// in the order of itertools.combinations.
#[pyclass(frozen, module = "paraph.pen")]
pub struct Habits {
    habits: pen::Habits,
    references: usize,
}

#[pymethods]
impl Habits {
    #[new]
    fn new(references: Vec<Described>, mutual: &Bound<'_, PyAny>) -> PyResult<Self> {
        let count = references.len();
        paraph::check_reference_count(count).or_raise()?;
        let mutual = distances("mutual", mutual, count * (count - 1) / 2)?;
        let references: Vec<_> = references.iter().map(Described::measures).collect();
        Ok(Self { habits: pen::Habits::of(&references, &mutual), references: count })
    }

    /// The values, named by EVIDENCE, that are calibrated into a probe's score.
    ///
    /// `distances` holds the probe's `distance` to each reference.
    fn evidence<'py>(
        &self,
        probe: Described,
        distances: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let checked = self::distances("distances", distances, self.references)?;
        Ok(Evidence::new(&self.habits, probe.measures(), &checked).values().to_pyarray(distances.py()))
    }
}

/// Smooths a timed pen sample and frames it evenly. Its position, size and units do not show in the result.
#[pyfunction]
pub fn clean(sample: &Bound<'_, PyAny>) -> PyResult<Cleaned> {
    let source = Source::new(sample)?;
    let clean = |sample: &Sample| pen::clean(sample.try_into()?);
    workers::run(sample.py(), || source.with(clean)).map(Cleaned)
}

/// Derives the channels of a cleaned trace.
#[pyfunction]
pub fn describe(py: Python<'_>, cleaned: &Cleaned) -> PyResult<Description> {
    workers::run(py, || pen::describe(&cleaned.0)).map(Description)
}

/// The warped distance a frame between two descriptions.
#[pyfunction]
pub fn distance(py: Python<'_>, a: &Description, b: &Description) -> PyResult<f64> {
    py.detach(|| pen::distance(&a.0, &b.0)).or_raise()
}

fn distances(name: &str, given: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<f64>> {
    let values = vector(name, given)?;
    if values.len() == count && values.iter().all(|value| (0.0..f64::INFINITY).contains(value)) {
        return Ok(values);
    }
    Err(InputError::new_err(format!("{name} must hold {count} finite distances, none below 0")))
}
