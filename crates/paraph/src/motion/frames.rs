//! Turns readings at any rate into smooth, evenly timed frames.

use super::Vectors;
use crate::signal::{Grid, LowPass, steady_clock};
use crate::{Error, Motion, Result};

/// Milliseconds from one frame to the next: ten frames to the quickest wave that is kept.
pub const FRAME_MS: f64 = 10.0;

/// The longest recording, rest included. Matching is quadratic.
pub const MAX_RECORDING_S: f64 = 200.0;

/// Filtering is done at up to this multiple of the frame rate, so that a 1000 Hz sensor does not alias.
const MAX_OVERSAMPLING: f64 = 10.0;

/// A longer silence is a logger that was paused, not a slow one.
const LONGEST_STEP_MS: f64 = 250.0;

/// Fewer frames have no rhythm to compare.
const MIN_RECORDING_MS: f64 = 100.0;

/// The readings at [`FRAME_MS`], under a Gaussian of deviation `smoothing_ms`.
pub(crate) fn frames(motion: &Motion, smoothing_ms: f64) -> Result<Vectors> {
    let clock = steady_clock(motion.t(), LONGEST_STEP_MS);
    let length_ms = clock.last().copied().unwrap_or_default();
    check_length(length_ms)?;
    let oversampling = (FRAME_MS * clock.len() as f64 / length_ms).round().clamp(2.0, MAX_OVERSAMPLING);
    let (step, oversampling) = (FRAME_MS / oversampling, oversampling as usize);
    let grid = Grid::new(&clock, step, (length_ms / FRAME_MS + 0.25) as usize * oversampling + 1);
    let low_pass = LowPass::new(smoothing_ms / step);
    Ok(motion
        .axes()
        .map(|axis| low_pass.apply(&grid.resample(axis)).into_iter().step_by(oversampling).collect()))
}

pub(super) fn check_length(length_ms: f64) -> Result<()> {
    let seconds = length_ms / 1000.0;
    let cause = if length_ms < MIN_RECORDING_MS {
        format!("it lasts {length_ms:.1} ms, too short for a signature; is its time in milliseconds?")
    } else if seconds > MAX_RECORDING_S {
        format!("it lasts {seconds:.0} s, and the limit is {MAX_RECORDING_S} s")
    } else {
        return Ok(());
    };
    Err(Error::Unusable(cause))
}
