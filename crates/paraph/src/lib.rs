//! Tells whether a person wrote a signature.

mod error;
mod formats;
mod numbers;
mod sample;
pub mod synth;
pub mod table;

pub use error::{Error, Place, Result};
pub use formats::{
    Assumption, Channel, Column, Format, MAX_FILE_BYTES, ReadOptions, Reading, TimeUnit, read,
};
pub use sample::{Kind, MAX_POINTS, Motion, Pen, Repair, Sample, Trace};
