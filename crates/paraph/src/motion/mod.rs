//! The stages of the default matcher for an accelerometer in a pen, for training and research: [`describe`],
//! [`distance`], and the [`Evidence`] that is calibrated into a score. To verify, use [`enroll`](crate::enroll).

mod activity;
mod alignment;
mod compare;
mod course;
mod describe;
mod flat;
mod frames;
mod replay;
mod spikes;
mod vectors;

pub(crate) use alignment::align;
pub(crate) use compare::compare;
pub use compare::distance;
pub(crate) use course::Course;
pub use describe::{Description, describe};
pub(crate) use frames::frames;
pub use frames::{FRAME_MS, MAX_RECORDING_S};
pub(crate) use vectors::{Vectors, lengths};

pub use crate::evidence::{Evidence, Habits, Measures};
