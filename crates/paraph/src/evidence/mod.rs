//! What the default matchers share: a probe's evidence, its calibration into a score, and its reasons.

mod calibrate;
mod patchwork;
mod reasons;

pub(crate) use calibrate::Calibration;
pub(crate) use patchwork::{least_costs, sides_of};
pub(crate) use reasons::reasons;
use serde::{Deserialize, Serialize};

use crate::numbers::{mean, pairs};
use crate::strength::Traits;

/// Keeps the logarithm of a distance finite. Two genuine signatures are hundreds of times further apart.
pub(crate) const LEAST_DISTANCE: f64 = 1e-3;

/// Calibration stops at this many references; with more, the nearest is taken from each so many.
const CALIBRATED_REFERENCES: usize = 10;

/// How two signatures differ.
#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    pub distance: f64,
    pub is_copy: bool,
}

pub(crate) fn distances(comparisons: &[Comparison]) -> Vec<f64> {
    comparisons.iter().map(|compared| compared.distance).collect()
}

/// What is weighed of one signature as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    /// Seconds of writing, pauses aside. A scan counts as 1.
    pub(crate) ink_s: f64,
    /// How much line there is: a pen's course in radii, a scan's edges for its size, or how far a motion's heading moves in a frame.
    pub(crate) length: f64,
    pub(crate) has_pressure: bool,
}

/// What is usual for a signer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Habits {
    /// The references' mean distance from each other, if there are several.
    spread: Option<f64>,
    /// Their mean distance from the nearest other.
    neighbours: Option<f64>,
    log_ink_s: f64,
    log_length: f64,
    has_pressure: bool,
}

impl Habits {
    /// From the references and the distance of every two of them: (0, 1), (0, 2) and so on, then (1, 2).
    pub fn of(references: &[Measures], mutual: &[f64]) -> Self {
        let from = |own: usize| {
            let touching = pairs(references.len()).zip(mutual).filter(|((a, b), _)| *a == own || *b == own);
            nearest(touching.map(|(_, &distance)| distance).collect())
        };
        Self {
            neighbours: (!mutual.is_empty()).then(|| mean((0..references.len()).map(from))),
            spread: (!mutual.is_empty()).then(|| mean(mutual.iter().copied()).max(LEAST_DISTANCE)),
            log_ink_s: mean(references.iter().map(|reference| reference.ink_s.ln())),
            log_length: mean(references.iter().map(|reference| reference.length.max(LEAST_DISTANCE).ln())),
            has_pressure: references.iter().any(|reference| reference.has_pressure),
        }
    }

    pub(crate) fn traits(&self, references: usize, crispness: f64) -> Traits {
        let spread = self.spread.map(f64::ln);
        Traits { references, spread, crispness, ink_s: self.log_ink_s, length: self.log_length }
    }
}

/// All that the score is computed from, as natural logarithms.
///
/// Time and length count only on the forger's side, slow and simplified, so no excess earns a better score.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// How many references there are.
    pub references: usize,
    /// The distance to the nearest reference.
    pub nearest: f64,
    /// The mean distance to the references.
    pub mean: f64,
    /// The references' mean distance from each other; 0 if there is only one.
    pub spread: f64,
    /// Their mean distance from the nearest other; 0 if there is only one. Unlike the spread, it is not
    /// widened by references from different days.
    pub neighbours: f64,
    /// How many times longer than usual the pen was down; 0 if it was not.
    pub slower: f64,
    /// How many times shorter than usual the line is for its size, or in motion for its time; 0 if it is not.
    pub shorter: f64,
    /// Whether the references have pressure and the probe has none.
    pub omits_pressure: bool,
}

impl Evidence {
    /// The names of [`values`](Self::values).
    pub const NAMES: [&str; 6] = ["nearest", "mean", "spread", "neighbours", "slower", "shorter"];

    /// From the probe's distance to each reference.
    pub fn new(habits: &Habits, probe: Measures, distances: &[f64]) -> Self {
        Self {
            references: distances.len(),
            nearest: nearest(distances.to_vec()).ln(),
            mean: mean(distances.iter().copied()).max(LEAST_DISTANCE).ln(),
            spread: habits.spread.map_or(0.0, f64::ln),
            neighbours: habits.neighbours.map_or(0.0, f64::ln),
            omits_pressure: habits.has_pressure && !probe.has_pressure,
            slower: (probe.ink_s.ln() - habits.log_ink_s).max(0.0),
            shorter: (habits.log_length - probe.length.max(LEAST_DISTANCE).ln()).max(0.0),
        }
    }

    /// The measurements, in the order that the calibration weighs them.
    pub fn values(&self) -> [f64; 6] {
        [self.nearest, self.mean, self.spread, self.neighbours, self.slower, self.shorter]
    }
}

/// How many of the very nearest among so many `references` are passed over.
pub(crate) fn nearest_rank(references: usize) -> usize {
    references.saturating_sub(1) / CALIBRATED_REFERENCES
}

pub(crate) fn nearest(mut distances: Vec<f64>) -> f64 {
    distances.sort_by(f64::total_cmp);
    distances.get(nearest_rank(distances.len())).map_or(1.0, |distance| distance.max(LEAST_DISTANCE))
}
