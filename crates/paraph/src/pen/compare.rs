//! Measures a probe against a signer's references.

use paraph_dtw::Dtw;
use serde::{Deserialize, Serialize};

use super::Description;
use crate::Result;
use crate::numbers::mean;

/// Keeps the logarithm of a distance finite. Two genuine signatures are hundreds of times further apart.
const LEAST_DISTANCE: f64 = 1e-3;

/// Calibration stops at this many references; with more, the nearest is taken from each so many.
pub(super) const CALIBRATED_REFERENCES: usize = 10;

/// The warped distance a frame. Pressure counts where both have it, and leaves the scale as it is without.
pub fn distance(a: &Description, b: &Description) -> Result<f64> {
    let (first, second) =
        a.with_pressure.as_ref().zip(b.with_pressure.as_ref()).unwrap_or((&a.movement, &b.movement));
    let scale = (a.movement.channel_count() as f64 / first.channel_count() as f64).sqrt();
    // Dividing by both lengths, not by the path's, makes warping cost something: a point less EER on train writers.
    Ok(scale * f64::from(Dtw::new().distance(first, second)?) / (first.len() + second.len()) as f64)
}

/// What is usual for a signer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Habits {
    /// The references' mean distance from each other, if there are several.
    pub(super) spread: Option<f64>,
    log_ink_s: f64,
    log_length: f64,
    pub(super) has_pressure: bool,
}

impl Habits {
    /// From the references and the [`distance`] of every two of them.
    pub fn of(references: &[&Description], mutual: &[f64]) -> Self {
        Self {
            spread: (!mutual.is_empty()).then(|| mean(mutual.iter().copied()).max(LEAST_DISTANCE)),
            log_ink_s: mean(references.iter().map(|reference| reference.ink_s.ln())),
            log_length: mean(references.iter().map(|reference| reference.length.max(LEAST_DISTANCE).ln())),
            has_pressure: references.iter().any(|reference| reference.with_pressure.is_some()),
        }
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
    /// How many times longer than usual the pen was down; 0 if it was not.
    pub slower: f64,
    /// How many times shorter than usual the line is for its size; 0 if it is not.
    pub shorter: f64,
}

impl Evidence {
    /// The names of [`values`](Self::values).
    pub const NAMES: [&str; 5] = ["nearest", "mean", "spread", "slower", "shorter"];

    /// From the probe's [`distance`] to each reference.
    pub fn new(habits: &Habits, probe: &Description, distances: &[f64]) -> Self {
        let mut ranked: Vec<f64> = distances.iter().map(|distance| distance.max(LEAST_DISTANCE)).collect();
        ranked.sort_by(f64::total_cmp);
        let nearest = ranked.get(ranked.len().saturating_sub(1) / CALIBRATED_REFERENCES);
        Self {
            references: distances.len(),
            nearest: nearest.map_or(0.0, |distance| distance.ln()),
            mean: mean(ranked).max(LEAST_DISTANCE).ln(),
            spread: habits.spread.map_or(0.0, f64::ln),
            slower: (probe.ink_s.ln() - habits.log_ink_s).max(0.0),
            shorter: (habits.log_length - probe.length.max(LEAST_DISTANCE).ln()).max(0.0),
        }
    }

    /// The measurements, in the order that the calibration weighs them.
    pub fn values(&self) -> [f64; 5] {
        [self.nearest, self.mean, self.spread, self.slower, self.shorter]
    }
}
