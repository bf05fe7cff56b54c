//! The time functions that are warped: some that no turn of the sensor changes, and vectors that turn with it.

use std::sync::LazyLock;

use paraph_dtw::Series;

use super::activity::{Activity, check_not_flicker, no_writing};
use super::spikes::without_spikes;
use super::vectors::{divided, dot, products};
use super::{FRAME_MS, Measures, Vectors, frames, lengths};
use crate::numbers::{centre, median, norm};
use crate::signal::{LowPass, combine, derivative, standardised};
use crate::{Motion, Result};

/// On train writers 8 to 18 ms did within half a point of each other, the narrower better.
const SMOOTHING_MS: f64 = 10.0;

/// Slower change is gravity, as the pen sways. On train writers 130 and 200 ms did alike, and 400 ms far worse.
static DRIFT: LazyLock<LowPass> = LazyLock::new(|| LowPass::new(160.0 / FRAME_MS));

/// In median lengths. No vector grows past this, so that one jolt does not outweigh a signature.
const CEILING: f64 = 4.0;

/// Below this share of the median speed, a heading is mostly noise and is faded out.
const CRAWL: f64 = 0.3;

/// The share of the acceleration that is off its main axis. One in the 72 writers of SigComp2009 scribbles flatter.
const MIN_SIDEWAYS: f64 = 0.02;

/// Of each steady channel, beside 1 for each vector.
const STEADY_WEIGHT: f32 = 0.5;

/// A channel that varies less holds only rounding errors.
const NOISE: f64 = 1e-6;

/// A signature's motion as the default matcher sees it.
#[derive(Clone)]
pub struct Description {
    /// Speed, and the acceleration's size and its parts along and across the heading.
    pub(super) steady: Series,
    /// Acceleration and velocity, in the sensor's axes, each with a root-mean-square length of 1.
    pub(super) turning: [Vectors; 2],
    /// Pauses included, for telling copies.
    pub(super) velocity: Vectors,
    /// For each frame of the channels, its place in `velocity`.
    pub(super) moving: Vec<usize>,
    measures: Measures,
}

impl Description {
    /// What is weighed beside the distance.
    pub fn measures(&self) -> Measures {
        self.measures
    }

    /// Whether the pen only goes to and fro along one line.
    pub(crate) fn is_shake(&self) -> bool {
        let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] = products(&self.turning[0], &self.turning[0]);
        // The principal variances add up to 1, so their pairwise products add up to about the second one.
        xx * yy + xx * zz + yy * zz - xy * xy - xz * xz - yz * yz < MIN_SIDEWAYS
    }
}

/// Finds the writing in a recording and derives its channels. Gravity, offsets and units do not show in them.
pub fn describe(motion: &Motion) -> Result<Description> {
    let motion = &*without_spikes(motion)?;
    let frames = frames(motion, SMOOTHING_MS)?;
    check_not_flicker(motion)?;
    let Activity { span, moving } = Activity::of(&frames)?;
    let acceleration = frames.map(|axis| without_drift(&axis[span.clone()]));
    let whole_velocity = acceleration.each_ref().map(|axis| without_drift(&running_sum(axis)));
    // Pauses vary far more than writing: leaving them out gained a point of EER on train writers.
    let in_motion =
        |vectors: &Vectors| vectors.each_ref().map(|axis| moving.iter().map(|&frame| axis[frame]).collect());
    let heading = squashed(&in_motion(&whole_velocity), CRAWL)?;
    let acceleration = squashed(&in_motion(&acceleration), CEILING)?;
    let velocity = squashed(&in_motion(&whole_velocity), CEILING)?;

    let (force, along) = (lengths(&acceleration), dot(&heading, &acceleration));
    let whole = combine(&lengths(&heading), &force, |heading, force| heading * force);
    let across = combine(&whole, &along, |whole, along| (whole * whole - along * along).max(0.0).sqrt());
    let steady = [lengths(&velocity), force, along, across]
        .map(|channel| standardised(&channel, NOISE).iter().map(|v| v * STEADY_WEIGHT).collect::<Vec<_>>());
    let measures = Measures {
        ink_s: steady[0].len() as f64 * FRAME_MS / 1000.0,
        length: centre(&lengths(&heading.each_ref().map(|axis| derivative(axis)))),
        has_pressure: false,
    };
    Ok(Description {
        steady: Series::from_channels(steady)?,
        turning: [acceleration, velocity],
        velocity: whole_velocity,
        moving,
        measures,
    })
}

/// The channel less its local mean, which near an end is the mean of the values that there are.
fn without_drift(values: &[f64]) -> Vec<f64> {
    let from_zero = |values: &[f64]| DRIFT.apply(&[&[0.0], values, &[0.0]].concat());
    let (sums, weights) = (from_zero(values), from_zero(&vec![1.0; values.len()]));
    combine(values, &combine(&sums, &weights, |sum, weight| sum / weight)[1..], |value, drift| value - drift)
}

pub(super) fn running_sum(values: &[f64]) -> Vec<f64> {
    let mut sum = 0.0;
    let add = |value: &f64| {
        sum += value;
        sum
    };
    values.iter().map(add).collect()
}

/// The vectors with lengths that level off at `knee` medians, scaled to a root-mean-square length of 1.
fn squashed(vectors: &Vectors, knee: f64) -> Result<Vectors> {
    let lengths = lengths(vectors);
    let usual = median(lengths.iter().copied()).filter(|usual| usual.is_normal()).ok_or_else(no_writing)?;
    let divisors: Vec<f64> = lengths.iter().map(|&length| norm(length, knee * usual)).collect();
    let size = centre(&combine(&lengths, &divisors, |length, divisor| (length / divisor).powi(2))).sqrt();
    Ok(divided(vectors, &divisors.iter().map(|divisor| divisor * size).collect::<Vec<_>>()))
}
