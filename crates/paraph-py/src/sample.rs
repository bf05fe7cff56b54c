//! Samples, to and from arrays and files.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{IntoPyArray, ToPyArray};
use paraph::{Motion, OutputFormat, Pen, Sample as Recorded, Scan, Trace};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays::{self, Matrix, vector};
use crate::errors::{InputError, OrRaise, UnusableError};
use crate::template::existing;
use crate::workers;

/// One recorded signature. It comes from `read`, `parse`, `Sample.pen`, `Sample.motion` or `Sample.scan`.
#[pyclass(frozen, module = "paraph")]
pub struct Sample(pub Arc<Recorded>);

#[pymethods]
impl Sample {
    /// The trace of a pen, finger or mouse, from one value a point in each array.
    ///
    /// `y` points down, in the unit of `x`, and `t` is in milliseconds. `stroke` is a number that changes
    /// where a stroke starts, and `down` says whether the pen touches. Without either, a pressure of 0 or
    /// a gap in time is a pen lift.
    #[staticmethod]
    #[pyo3(signature = (x, y, t=None, pressure=None, stroke=None, down=None))]
    fn pen(
        x: &Bound<'_, PyAny>,
        y: &Bound<'_, PyAny>,
        t: Option<&Bound<'_, PyAny>>,
        pressure: Option<&Bound<'_, PyAny>>,
        stroke: Option<&Bound<'_, PyAny>>,
        down: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let trace = Trace {
            x: vector("x", x)?,
            y: vector("y", y)?,
            t: t.map(|t| vector("t", t)).transpose()?,
            pressure: pressure.map(|pressure| vector("pressure", pressure)).transpose()?,
            stroke: stroke.map(|stroke| whole_numbers("stroke", stroke)).transpose()?,
            down: (down.map(|down| whole_numbers("down", down)).transpose()?)
                .map(|down| down.into_iter().map(|state| state > 0).collect()),
        };
        x.py().detach(|| Pen::new(trace)).map(Self::new).or_raise()
    }

    /// The readings of an accelerometer, of shape (n, 3) in any one unit, at times `t` in milliseconds.
    #[staticmethod]
    fn motion(acceleration: &Bound<'_, PyAny>, t: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, readings, t) = (t.py(), Matrix::new("acceleration", acceleration)?, vector("t", t)?);
        if readings.columns != 3 {
            return Err(InputError::new_err("acceleration must have shape (n, 3)"));
        }
        py.detach(|| Motion::new([0, 1, 2].map(|axis| readings.column(axis).collect()), t))
            .map(Self::new)
            .or_raise()
    }

    /// One signature's ink, already off its paper, of shape (height, width): 0 is paper and 255 the darkest.
    ///
    /// For a picture with its paper, use `read` or `parse`.
    #[staticmethod]
    fn scan(ink: &Bound<'_, PyAny>) -> PyResult<Self> {
        let plane = arrays::plane("ink", ink)?;
        let [width, height] = plane.size();
        ink.py().detach(|| Scan::new(width, height, plane.values().to_vec())).map(Self::new).or_raise()
    }

    /// How it was recorded: "pen", "motion" or "scan".
    #[getter]
    fn kind(&self) -> String {
        self.0.kind().to_string()
    }

    /// Seconds from the first point to the last; None without timing.
    #[getter]
    fn duration_s(&self) -> Option<f64> {
        self.0.duration_s()
    }

    /// Copies of its arrays, by the names that `Sample.pen`, `Sample.motion` or `Sample.scan` takes.
    ///
    /// A pen's points in the air are gone, and a channel that it lacks is None.
    fn to_arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let named = PyDict::new(py);
        match &*self.0 {
            Recorded::Pen(pen) => {
                let Trace { x, y, t, pressure, stroke, .. } = pen.to_trace();
                for (name, values) in [("x", Some(x)), ("y", Some(y)), ("t", t), ("pressure", pressure)] {
                    named.set_item(name, values.map(|values| values.into_pyarray(py)))?;
                }
                named.set_item("stroke", stroke.map(|stroke| stroke.into_pyarray(py)))?;
            }
            Recorded::Motion(motion) => {
                let count = motion.t().len();
                let readings = (0..count).flat_map(|index| motion.axes().map(|axis| axis[index]));
                named.set_item("acceleration", arrays::table(py, readings.collect(), [count, 3])?)?;
                named.set_item("t", motion.t().to_pyarray(py))?;
            }
            Recorded::Scan(scan) => {
                let [width, height] = scan.ink().size();
                named.set_item("ink", arrays::table(py, scan.ink().values().to_vec(), [height, width])?)?;
            }
            other => return Err(UnusableError::new_err(format!("a {} sample has no arrays", other.kind()))),
        }
        Ok(named)
    }

    /// The content of a file in `format`: "json", "csv", "inkml", "sdi", "signature_pad", "svg" or "png".
    #[pyo3(signature = (format="json"))]
    fn to_bytes(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        workers::run(py, || self.0.to_bytes(format.parse()?))
    }

    /// Writes a file that only its owner can read, in `format` or the one that its extension names.
    ///
    /// Raises FileExistsError rather than replace a file, unless `overwrite` is set.
    #[pyo3(signature = (path, format=None, *, overwrite=false))]
    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>, overwrite: bool) -> PyResult<()> {
        let format = format.map_or_else(|| OutputFormat::from_path(&path), str::parse).or_raise()?;
        workers::run(py, || self.0.save(path, format, existing(overwrite)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>().getattr(self.kind())?, self.to_arrays(py)?.values().to_tuple()))
    }

    fn __repr__(&self) -> String {
        let duration = self.duration_s().map(|seconds| format!(", {seconds:.2} s")).unwrap_or_default();
        format!("<paraph.Sample: {}{duration}>", self.kind())
    }
}

impl Sample {
    pub fn new(sample: impl Into<Recorded>) -> Self {
        Self(Arc::new(sample.into()))
    }
}

fn whole_numbers(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    let whole = |value: f64| (value as i64 as f64 == value).then_some(value as i64);
    let numbers: Option<_> = vector(name, given)?.into_iter().map(whole).collect();
    numbers.ok_or_else(|| InputError::new_err(format!("{name} must hold whole numbers")))
}
