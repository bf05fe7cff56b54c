//! Csirik, Gingl and Griechisch's accelerometer pen (AFHA 2011), as published.

use std::fmt;
use std::str::FromStr;

use paraph_dtw::{Dtw, Series};
use serde::{Deserialize, Serialize};

use super::matcher::{Case, Matcher, References};
use crate::motion::{self, Course, FRAME_MS, Vectors};
use crate::numbers::{Extent, mean};
use crate::{Decision, Error, Result, Sample, Thresholds};

/// The Gaussian that halves the power at the paper's 10 Hz.
const BAND_LIMIT_MS: f64 = 13.25;

/// Stands for the ratio to references that are no distance apart. Every multiplier is below it.
const MAX_RATIO: f64 = 1e6;

/// The settings of `acceleration-dtw`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AccelerationDtw {
    /// How several distances become one.
    pub rule: Rule,
    /// A sample is accepted if it is less than this many times as far from the references as they are apart.
    pub multiplier: f64,
}

/// How `acceleration-dtw` makes one distance of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// The least, which the paper found best.
    #[default]
    Minimum,
    /// The mean.
    Mean,
    /// The greatest.
    Maximum,
}

impl Default for AccelerationDtw {
    fn default() -> Self {
        Self { rule: Rule::Minimum, multiplier: 2.16 }
    }
}

impl AccelerationDtw {
    /// Minus the ratio of a probe's `distances` to the references' `mutual` ones, each by the rule. Always finite.
    pub fn score(&self, mutual: &[f64], distances: &[f64]) -> f64 {
        score(self.rule.of(mutual), self.rule.of(distances))
    }

    /// Thresholds that accept a ratio strictly under the multiplier and reject any other.
    pub fn thresholds(&self) -> Result<Thresholds> {
        let Self { multiplier, .. } = *self;
        if !(multiplier > 0.0 && multiplier < MAX_RATIO) {
            return Err(Error::Setting(format!(
                "the multiplier must be above 0 and below {MAX_RATIO}, not {multiplier}"
            )));
        }
        let least_accepted = (-multiplier).next_up();
        Thresholds::new(least_accepted, least_accepted)
    }
}

fn score(spread: f64, distance: f64) -> f64 {
    let ratio = distance / spread;
    if (0.0..MAX_RATIO).contains(&ratio) { -ratio } else { -MAX_RATIO }
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 3] = [Self::Minimum, Self::Mean, Self::Maximum];

    /// Not a number if there are no distances.
    fn of(self, distances: &[f64]) -> f64 {
        match self {
            _ if distances.is_empty() => f64::NAN,
            Self::Minimum => Extent::of(distances).low,
            Self::Mean => mean(distances.iter().copied()),
            Self::Maximum => Extent::of(distances).high,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Minimum => "minimum",
            Self::Mean => "mean",
            Self::Maximum => "maximum",
        })
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |rule: &Self| name.len() >= 3 && rule.to_string().starts_with(&name.to_lowercase());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::Setting(format!("there is no rule {name:?}; the rules are minimum, mean, maximum"))
        })
    }
}

/// The method, with settings that have been checked.
#[derive(Clone)]
pub(super) struct Magnitudes {
    settings: AccelerationDtw,
    thresholds: Thresholds,
}

impl Magnitudes {
    pub fn new(settings: AccelerationDtw) -> Result<Self> {
        Ok(Self { settings, thresholds: settings.thresholds()? })
    }
}

fn magnitudes(vectors: &Vectors) -> impl Iterator<Item = f32> {
    motion::lengths(vectors).into_iter().map(|length| length as f32)
}

impl Matcher for Magnitudes {
    type Description = Series;
    type Comparison = f64;
    /// The references' mutual distance, by the rule.
    type Profile = f64;

    fn revision(&self) -> u32 {
        1
    }

    fn thresholds(&self) -> Thresholds {
        self.thresholds
    }

    fn describe(&self, sample: &Sample) -> Result<Series> {
        let magnitudes: Vec<f32> = match sample {
            Sample::Motion(motion) => magnitudes(&motion::frames(motion, BAND_LIMIT_MS)?).collect(),
            // In the tablet's own units: scaling to one size cost a point of EER on train writers.
            other => magnitudes(&Course::of(other.try_into()?)?.acceleration(BAND_LIMIT_MS, None))
                .step_by((FRAME_MS / Course::STEP_MS) as usize)
                .collect(),
        };
        Ok(Series::from_channels([magnitudes])?)
    }

    fn compare(&self, a: &Series, b: &Series) -> Result<f64> {
        Ok(Dtw::new().distance(a, b)?.into())
    }

    fn distance(&self, comparison: &f64) -> Option<f64> {
        Some(*comparison)
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        references.check_several("acceleration-dtw")
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<f64> {
        Ok(self.settings.rule.of(references.mutual))
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        score(*case.profile, self.settings.rule.of(case.comparisons))
    }

    fn reasons(&self, case: &Case<'_, Self>, _: Decision) -> Vec<String> {
        let (rule, ratio) = (self.settings.rule, -self.score(case));
        vec![format!("its {rule} distance from the references is {ratio:.2} times theirs from each other")]
    }
}
