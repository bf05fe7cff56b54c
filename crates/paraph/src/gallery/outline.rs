//! A signature as 256 bytes that can be warped in a few microseconds.

use std::array;

use paraph_dtw::{Dtw, Series};

use super::course::{Course, POINTS};
use crate::Result;
use crate::numbers::mean;

/// On train writers, 96 did no better.
const FRAMES: usize = 64;
const CHANNELS: usize = 4;

/// Heading, bend and depth, frame by frame.
pub(super) struct Outline([[i8; CHANNELS]; FRAMES]);

impl Outline {
    pub fn of(course: &Course) -> Self {
        const SPAN: usize = POINTS / FRAMES;
        let depth = course.depth();
        let channels = [&course.heading[0], &course.heading[1], &course.bend, &depth];
        let byte = |values: &[f64]| (127.0 * mean(values.iter().copied())).round() as i8;
        Self(array::from_fn(|frame| channels.map(|channel| byte(&channel[frame * SPAN..][..SPAN]))))
    }

    pub fn series(&self) -> Result<Series> {
        Ok(Series::from_frames(self.0.map(|frame| frame.map(f32::from)).as_flattened(), CHANNELS)?)
    }

    /// From the [`series`](Self::series) of another outline.
    pub fn distance(&self, other: &Series) -> Result<f32> {
        Ok(Dtw::new().distance(&self.series()?, other)?)
    }
}
