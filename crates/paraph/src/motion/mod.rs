//! The stages of the matchers for an accelerometer in a pen.

mod course;
mod frames;

pub(crate) use course::Course;
pub use frames::{FRAME_MS, MAX_RECORDING_S};
pub(crate) use frames::{Vectors, frames};
