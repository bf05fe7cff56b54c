//! Turns evidence into a log10 likelihood ratio, with weights from the scripts in `training/`.

use std::f64::consts::LOG10_2;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{CALIBRATED_REFERENCES, Evidence};
use crate::numbers::log_sum;
use crate::{Error, Result, Thresholds};

/// A few genuine signatures in a thousand are as laboured as a forgery, which a regression puts at one in a million.
/// So the ratio against skilled forgers has this floor, which sinks as the sample looks more like a stranger's.
/// On train writers it left the skilled EER alone, and cut the random EER on fingers from 1% to a quarter of that.
const OFF_DAY: f64 = -2.5;
const OFF_DAY_SLOPE: f64 = 0.3;
/// Past this ratio against strangers the floor rises no further, so that it stays far below any threshold.
const PLAINLY_NO_STRANGER: f64 = 1.5;

/// Fitted weights are under 10. This bound keeps every score finite.
const MAX_WEIGHT: f64 = 1e6;

/// Everything about a default matcher that was fitted.
#[derive(Deserialize)]
pub(crate) struct Calibration {
    pub thresholds: Thresholds,
    /// A reference further than this from all the others is another signature.
    pub alien_distance: f64,
    /// What train forgers gained by leaving out pressure, which is therefore taken off.
    omitted_pressure: f64,
    /// For one reference, for two, and so on.
    by_references: [Rivals; CALIBRATED_REFERENCES],
}

/// The signer against each kind of forger.
#[derive(Deserialize)]
struct Rivals {
    skilled: LogRatio,
    random: LogRatio,
}

#[derive(Deserialize)]
struct LogRatio {
    bias: f64,
    /// For [`Evidence::values`], then for the details of one kind of sample.
    weights: Vec<f64>,
}

impl LogRatio {
    fn of(&self, evidence: &Evidence, details: &[f64]) -> f64 {
        let values = evidence.values().into_iter().chain(details.iter().copied());
        self.bias + self.weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<f64>()
    }
}

impl Calibration {
    pub fn for_motion() -> Result<&'static Self> {
        static MOTION: LazyLock<serde_json::Result<Calibration>> =
            LazyLock::new(|| serde_json::from_str(include_str!("../motion/calibration.json")));
        MOTION
            .as_ref()
            .map_err(|error| Error::Setting(format!("the built-in calibration is malformed: {error}")))
    }

    /// Whether it weighs so many `values`, by numbers of a sane size.
    pub fn is_sound(&self, values: usize) -> bool {
        let is_sane = |weight: &f64| weight.abs() <= MAX_WEIGHT;
        let fits = |ratio: &LogRatio| {
            ratio.weights.len() == values && ratio.weights.iter().chain([&ratio.bias]).all(is_sane)
        };
        self.alien_distance > 0.0
            && (0.0..=MAX_WEIGHT).contains(&self.omitted_pressure)
            && self.by_references.iter().all(|rivals| fits(&rivals.skilled) && fits(&rivals.random))
    }

    fn rivals(&self, evidence: &Evidence) -> &Rivals {
        &self.by_references[evidence.references.clamp(1, CALIBRATED_REFERENCES) - 1]
    }

    /// The signer against somebody who has not seen the signature.
    pub fn against_strangers(&self, evidence: &Evidence, details: &[f64]) -> f64 {
        self.rivals(evidence).random.of(evidence, details)
    }

    /// The signer against a forger who is as likely to have seen the signature as not.
    pub fn score(&self, evidence: &Evidence, details: &[f64]) -> f64 {
        let random = self.against_strangers(evidence, details);
        let off_day = OFF_DAY + OFF_DAY_SLOPE * random.min(PLAINLY_NO_STRANGER);
        let skilled = log_sum(self.rivals(evidence).skilled.of(evidence, details), off_day);
        // The harmonic mean of the two ratios.
        let score = LOG10_2 - log_sum(-skilled, -random);
        score - if evidence.omits_pressure { self.omitted_pressure } else { 0.0 }
    }
}
