//! Turns evidence into a log10 likelihood ratio, with weights from the scripts in `training/`.

use std::f64::consts::LN_10;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{CALIBRATED_REFERENCES, Evidence};
use crate::{Error, Result, Thresholds};

type Parsed = LazyLock<serde_json::Result<Calibration>>;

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
    weights: [f64; Evidence::NAMES.len()],
}

impl LogRatio {
    fn of(&self, evidence: &Evidence) -> f64 {
        self.bias
            + self.weights.iter().zip(evidence.values()).map(|(weight, value)| weight * value).sum::<f64>()
    }
}

impl Calibration {
    pub fn for_pen() -> Result<&'static Self> {
        static PEN: Parsed = LazyLock::new(|| serde_json::from_str(include_str!("../pen/calibration.json")));
        Self::shipped(&PEN)
    }

    pub fn for_motion() -> Result<&'static Self> {
        static MOTION: Parsed =
            LazyLock::new(|| serde_json::from_str(include_str!("../motion/calibration.json")));
        Self::shipped(&MOTION)
    }

    fn shipped(parsed: &'static Parsed) -> Result<&'static Self> {
        parsed
            .as_ref()
            .map_err(|error| Error::Setting(format!("the built-in calibration is malformed: {error}")))
    }

    fn rivals(&self, evidence: &Evidence) -> &Rivals {
        &self.by_references[evidence.references.clamp(1, CALIBRATED_REFERENCES) - 1]
    }

    /// The signer against somebody who has not seen the signature.
    pub fn against_strangers(&self, evidence: &Evidence) -> f64 {
        self.rivals(evidence).random.of(evidence)
    }

    /// The signer against a forger who is as likely to have seen the signature as not.
    pub fn score(&self, evidence: &Evidence) -> f64 {
        let rivals = self.rivals(evidence);
        let (skilled, random) = (rivals.skilled.of(evidence), rivals.random.of(evidence));
        // -log10((10^-skilled + 10^-random) / 2), in a form that cannot overflow.
        let score = skilled.min(random) - (0.5 + 0.5 * (-(skilled - random).abs() * LN_10).exp()).log10();
        score - if evidence.omits_pressure { self.omitted_pressure } else { 0.0 }
    }
}
