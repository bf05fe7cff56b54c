//! Synthetic signatures.

use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::OrRaise;
use crate::reading::Source;
use crate::sample::Sample;
use crate::workers;

/// An invented person. The same seed and arguments always give the same signature.
#[pyclass(frozen, module = "paraph.synth")]
pub struct Signer {
    /// The number that stands for this person.
    #[pyo3(get)]
    seed: u64,
    signer: paraph::synth::Signer,
}

#[pymethods]
impl Signer {
    #[new]
    fn new(py: Python<'_>, seed: u64) -> Self {
        Self { seed, signer: py.detach(|| paraph::synth::Signer::new(seed)) }
    }

    /// A genuine signature. All attempts of a sitting share one drift from the signer's habit.
    #[pyo3(signature = (attempt, *, sitting=1))]
    fn sign(&self, py: Python<'_>, attempt: u64, sitting: u32) -> PyResult<Sample> {
        py.detach(|| self.signer.sign_in(sitting, attempt)).map(Sample::new).or_raise()
    }

    /// A skilled forgery: nearly the signer's shape, moved by another hand. Each attempt has its own forger.
    fn forge(&self, py: Python<'_>, attempt: u64) -> PyResult<Sample> {
        py.detach(|| self.signer.forge(attempt)).map(Sample::new).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<Self>(), (self.seed,))
    }

    fn __repr__(&self) -> String {
        format!("paraph.synth.Signer({})", self.seed)
    }
}

/// What an accelerometer in the pen that wrote a timed sample would have read, in g at 200 Hz.
///
/// The seed sets the sensor's orientation, sway and noise. This is a model: call the result derived.
#[pyfunction]
pub fn derive_motion(sample: &Bound<'_, PyAny>, seed: u64) -> PyResult<Sample> {
    let source = Source::new(sample)?;
    let derive = |sample: &paraph::Sample| paraph::synth::derive_motion(sample.try_into()?, seed);
    workers::run(sample.py(), || source.with(derive)).map(Sample::new)
}

/// The ink that a pen sample would leave on paper, as a scan. This is a model: call the result derived.
#[pyfunction]
pub fn derive_scan(sample: &Bound<'_, PyAny>) -> PyResult<Sample> {
    let source = Source::new(sample)?;
    let derive = |sample: &paraph::Sample| paraph::synth::derive_scan(sample.try_into()?);
    workers::run(sample.py(), || source.with(derive)).map(Sample::new)
}
