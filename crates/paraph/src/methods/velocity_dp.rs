//! Slope-constrained matching of velocity, speed and speed difference. docs/papers.md gives each reading.

use std::array;
use std::fmt;
use std::str::FromStr;

use paraph_dtw::{Dtw, Series, Steps};
use serde::{Deserialize, Serialize};

use super::matcher::{Case, Matcher, References};
use crate::numbers::{Extent, centre, covariance, norm};
use crate::signal::{LowPass, combine, derivative};
use crate::{Decision, Error, Pen, Result, Sample, Thresholds, pen};

const FEATURES: [&str; 3] = ["velocity", "speed", "change of speed"];

/// Matching is quadratic. This is twice the longest signature in public sets.
const MAX_POINTS: usize = 40_000;

/// In points. Of the pairs tried from 1 to 7, this fused best on SVC2004 Task 1.
const VELOCITY_SMOOTHING: f64 = 6.0;
const SPEED_SMOOTHING: f64 = 1.5;

/// A feature's similarity where the slope constraint leaves no path, and the least that it can be.
const FLOOR: f64 = -100.0;

/// Keeps a quotient finite, and is far below a distance in any device's unit.
const LEAST_SCALE: f64 = 1e-30;

/// Lets thirds be typed as 0.33.
const WEIGHT_TOLERANCE: f64 = 0.011;

/// The settings of the `velocity-dp` method; by default those that its paper adopts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VelocityDp {
    /// What a sample's distance is measured against.
    pub normalisation: Normalisation,
    /// The shares of velocity, speed and speed difference in the score. They add up to 1.
    pub weights: [f64; 3],
}

/// Which figure of the references' distances from each other turns a distance into a similarity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub enum Normalisation {
    /// Their mean and standard deviation: a standard score.
    M1,
    /// Their mean.
    #[default]
    M2,
    /// The least.
    M3,
    /// The greatest.
    M4,
}

/// One feature's similarity is `(usual - distance) / scale`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Yardstick {
    usual: f64,
    scale: f64,
}

/// For each feature, 0 if it has no weight; `None` if there is no path, which the lengths alone decide.
type Distances = Option<[f64; 3]>;

impl Default for VelocityDp {
    fn default() -> Self {
        Self { normalisation: Normalisation::default(), weights: [0.45, 0.0, 0.55] }
    }
}

impl VelocityDp {
    pub(super) fn checked(self) -> Result<Self> {
        let total: f64 = self.weights.iter().sum();
        if self.weights.iter().all(|&weight| weight >= 0.0) && (total - 1.0).abs() < WEIGHT_TOLERANCE {
            return Ok(self);
        }
        Err(Error::Setting(format!(
            "the weights must be 0 or more and add up to 1, unlike {:?}",
            self.weights
        )))
    }

    fn fuse(&self, values: [f64; 3]) -> f64 {
        self.weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
    }
}

impl Normalisation {
    /// All four, in the paper's order.
    pub const ALL: [Self; 4] = [Self::M1, Self::M2, Self::M3, Self::M4];

    /// By the paper's rule, on SVC2004 Task 1: the mean of 24 rounds' equal-error thresholds, with five
    /// references and the default weights. `tests/published_methods.rs` in paraph-eval checks their balance.
    fn threshold(self) -> f64 {
        match self {
            Self::M1 => -1.25,
            Self::M2 => -0.24,
            Self::M3 => -0.85,
            Self::M4 => 0.06,
        }
    }

    fn yardstick(self, mutual: &[f64]) -> Yardstick {
        let usual = match self {
            Self::M1 | Self::M2 => centre(mutual),
            Self::M3 => Extent::of(mutual).low,
            Self::M4 => Extent::of(mutual).high,
        };
        let scale = if self == Self::M1 { covariance(mutual, mutual).sqrt() } else { usual };
        Yardstick { usual, scale: scale.max(LEAST_SCALE) }
    }
}

impl fmt::Display for Normalisation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

impl FromStr for Normalisation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(name));
        known.ok_or_else(|| Error::Setting(format!("there is no normalisation {name:?}; there are M1 to M4")))
    }
}

impl TryFrom<String> for Normalisation {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl Matcher for VelocityDp {
    type Description = [Series; 3];
    type Comparison = Distances;
    type Profile = [Yardstick; 3];

    fn revision(&self) -> u32 {
        1
    }

    fn thresholds(&self) -> Thresholds {
        let threshold = self.normalisation.threshold();
        Thresholds { reject: threshold, accept: threshold }
    }

    fn describe(&self, sample: &Sample) -> Result<[Series; 3]> {
        let pen: &Pen = sample.try_into()?;
        pen::check_not_a_dot(pen)?;
        let (x, y) = (pen.x(), pen.y());
        if x.len() > MAX_POINTS {
            return Err(Error::Unusable(format!("it has {} points, and the limit is {MAX_POINTS}", x.len())));
        }
        let rate = |values: &[f64], smoothing| derivative(&LowPass::new(smoothing).apply(values));
        let [along_x, along_y] = [x, y].map(|values| rate(values, VELOCITY_SMOOTHING));
        let [inked_x, inked_y] = [x, y].map(|values| rate(&without_jumps(values, pen), SPEED_SMOOTHING));
        let speed = combine(&inked_x, &inked_y, norm);
        Ok([series(&[&along_x, &along_y])?, series(&[&speed])?, series(&[&derivative(&speed)])?])
    }

    fn compare(&self, a: &[Series; 3], b: &[Series; 3]) -> Result<Distances> {
        let mut distances = [0.0; 3];
        for feature in (0..3).filter(|&feature| self.weights[feature] > 0.0) {
            let (a, b) = (&a[feature], &b[feature]);
            let total = Dtw::new().steps(Steps::SlopeConstrained).distance(a, b)?;
            if total.is_infinite() {
                return Ok(None);
            }
            distances[feature] = f64::from(total);
        }
        Ok(Some(distances))
    }

    fn distance(&self, comparison: &Distances) -> Option<f64> {
        Some(comparison.map_or(f64::INFINITY, |distances| self.fuse(distances)))
    }

    fn vet(&self, _: &References<'_, Self>) -> Result<()> {
        Ok(())
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<[Yardstick; 3]> {
        let (normalisation, mutual) = (self.normalisation, by_feature(references.mutual));
        // A deviation takes two distances, and so three references.
        let needed = if normalisation == Normalisation::M1 { 3 } else { 2 };
        if mutual[0].len() < needed - 1 {
            let cause = if references.descriptions.len() < needed {
                format!("velocity-dp with normalisation {normalisation} takes {needed} samples or more")
            } else {
                "velocity-dp cannot match these samples: some have twice as many points as others".into()
            };
            return Err(Error::Refused { samples: Vec::new(), cause });
        }
        Ok(mutual.map(|distances| normalisation.yardstick(&distances)))
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        self.fuse(array::from_fn(|feature| {
            let Yardstick { usual, scale } = case.profile[feature];
            distances(case).map_or(FLOOR, |distances| ((usual - distances[feature]) / scale).max(FLOOR))
        }))
    }

    fn reasons(&self, case: &Case<'_, Self>, _: Decision) -> Vec<String> {
        let Some(distances) = distances(case) else {
            return vec![
                "it has over twice or under half the points of each reference, so it matches none".into(),
            ];
        };
        let whose = match self.normalisation {
            Normalisation::M1 | Normalisation::M2 => "they are",
            Normalisation::M3 => "the nearest two are",
            Normalisation::M4 => "the furthest two are",
        };
        let reason = |feature: usize| {
            let ratio = distances[feature] / case.profile[feature].usual.max(LEAST_SCALE);
            let name = FEATURES[feature];
            format!("in {name} it is {ratio:.2} times as far from the references as {whose} from each other")
        };
        let mut features: Vec<_> = (0..3).filter(|&feature| self.weights[feature] > 0.0).collect();
        features.sort_by(|&a, &b| self.weights[b].total_cmp(&self.weights[a]));
        features.into_iter().map(reason).collect()
    }
}

/// Each stroke moved to start where the last one ended: a jump through the air has no writing speed.
fn without_jumps(values: &[f64], pen: &Pen) -> Vec<f64> {
    let mut joined = Vec::with_capacity(values.len());
    for stroke in pen.strokes() {
        let shift = joined.last().unwrap_or(&0.0) - values[stroke.start];
        joined.extend(values[stroke.clone()].iter().map(|value| value + shift));
    }
    joined
}

fn series(channels: &[&[f64]]) -> Result<Series> {
    let narrowed = |channel: &&[f64]| channel.iter().map(|&value| value as f32).collect::<Vec<_>>();
    Ok(Series::from_channels(channels.iter().map(narrowed))?)
}

/// Each feature's distances, of the pairs that have a path.
fn by_feature(comparisons: &[Distances]) -> [Vec<f64>; 3] {
    array::from_fn(|feature| comparisons.iter().flatten().map(|distances| distances[feature]).collect())
}

/// The probe's mean distance from the references that it has a path to.
fn distances(case: &Case<'_, VelocityDp>) -> Distances {
    let each = by_feature(case.comparisons);
    (!each[0].is_empty()).then(|| each.map(|distances| centre(&distances)))
}
