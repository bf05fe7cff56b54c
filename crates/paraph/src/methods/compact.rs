//! The mean and spread of each global feature, in 21 bytes.

use std::array;

use serde::{Deserialize, Serialize};

use super::engine::{Enrolled, Verifier};
use super::global_features::{GlobalFeatures, LOG_LIMIT, NAMES};
use super::matcher::{Case, Matcher, References};
use crate::numbers::{mean, norm};
use crate::{Decision, Result, Sample, Thresholds};

/// On SVC2004 Task 1 with five references, these reject 5% of genuine signatures and accept 5% of skilled
/// forgeries. `tests/published_methods.rs` in paraph-eval checks it.
const THRESHOLDS: Thresholds = Thresholds { reject: -1.78, accept: -1.01 };

/// A few references understate a signer's spread. Of 0.02, 0.05, 0.1 and 0.2, this did best on Task 1.
const LEAST_SPREAD: f64 = 0.05;

/// Of a natural logarithm, so 0.2% of the measure. Both steps are part of the file's format.
const MEAN_STEP: f64 = 1.0 / 512.0;
const SPREAD_STEP: f64 = 1.0 / 256.0;

const _: () = assert!(LOG_LIMIT / MEAN_STEP <= i16::MAX as f64);

#[derive(Clone)]
pub(super) struct Compact;

/// For each feature's logarithm, the mean as a little-endian `i16` and the standard deviation as a `u8`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Summary(pub [[u8; 3]; NAMES.len()]);

impl Summary {
    pub fn verifier(self) -> Box<dyn Verifier> {
        Box::new(Enrolled::new(Compact, Vec::new(), self))
    }

    fn means(&self) -> [f64; NAMES.len()] {
        self.0.map(|[low, high, _]| f64::from(i16::from_le_bytes([low, high])) * MEAN_STEP)
    }

    fn spreads(&self) -> [f64; NAMES.len()] {
        self.0.map(|[.., spread]| f64::from(spread) * SPREAD_STEP)
    }
}

impl Matcher for Compact {
    type Description = GlobalFeatures;
    type Comparison = ();
    type Profile = Summary;

    /// For ever: without references, a stored summary cannot be fitted again.
    fn revision(&self) -> u32 {
        1
    }

    fn thresholds(&self) -> Thresholds {
        THRESHOLDS
    }

    fn describe(&self, sample: &Sample) -> Result<GlobalFeatures> {
        GlobalFeatures::of(sample)
    }

    fn compare(&self, _: &GlobalFeatures, _: &GlobalFeatures) -> Result<()> {
        Ok(())
    }

    fn distance(&self, (): &()) -> Option<f64> {
        None
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        references.check_several("compact")
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<Summary> {
        let references = references.descriptions;
        let usual = GlobalFeatures::usual(references);
        Ok(Summary(array::from_fn(|feature| {
            let squares =
                references.iter().map(|reference| (reference.logs[feature] - usual[feature]).powi(2));
            let [low, high] = ((usual[feature] / MEAN_STEP).round() as i16).to_le_bytes();
            [low, high, (mean(squares).sqrt() / SPREAD_STEP).round() as u8]
        })))
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        let (means, spreads) = (case.profile.means(), case.profile.spreads());
        let gap = |feature: usize| {
            (case.probe.logs[feature] - means[feature]).abs() / norm(spreads[feature], LEAST_SPREAD)
        };
        -mean((0..NAMES.len()).map(gap))
    }

    fn reasons(&self, case: &Case<'_, Self>, _: Decision) -> Vec<String> {
        let gap = -self.score(case);
        let mut reasons =
            vec![format!("its size and timing are off by {gap:.1} times the signer's usual variation")];
        reasons.extend(case.probe.departures(&case.profile.means()));
        reasons
    }
}
