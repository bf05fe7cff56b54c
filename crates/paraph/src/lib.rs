//! Tells whether a person wrote a signature.

mod error;
mod numbers;
mod sample;
pub mod synth;

pub use error::{Error, Place, Result};
pub use sample::{Kind, MAX_POINTS, Motion, Pen, Repair, Sample, Trace};
