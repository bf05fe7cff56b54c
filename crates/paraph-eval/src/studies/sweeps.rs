//! Error rates against the published methods' own settings.

use itertools::Itertools;
use paraph::{Kind, Method, Result, VelocityDp};
use rayon::prelude::*;
use serde::Serialize;

use crate::Role;
use crate::figures::mean_eer;
use crate::run::{TrialOutcome, hardest_forgeries, scores};
use crate::summary::percent;

/// The accelerometer paper's figure runs to this.
const MAX_MULTIPLIER: u32 = 7;
const MULTIPLIER_STEPS: u32 = 10;
/// Twentieths, as the kanji paper's 0.45 and 0.55 need.
const WEIGHT_STEPS: u32 = 20;

/// The errors of `acceleration-dtw` at one multiplier, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "rates, as named")]
pub struct MultiplierPoint {
    pub multiplier: f64,
    pub false_reject: f64,
    pub false_accept: Option<f64>,
}

/// The equal error rate of `velocity-dp` under one set of fusion weights, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WeightPoint {
    /// Of velocity, speed and speed difference.
    pub weights: [f64; 3],
    /// Against imitations or, in a set with none, other writers.
    pub eer: f64,
}

/// From one run: its scores are minus the ratio that the multiplier bounds.
pub(crate) fn multipliers(trials: &[TrialOutcome]) -> Vec<MultiplierPoint> {
    let (genuine, forged) = (scores(trials, Role::Genuine), scores(trials, hardest_forgeries(trials)));
    let point = |step| {
        let multiplier = f64::from(step) / f64::from(MULTIPLIER_STEPS);
        Some(MultiplierPoint {
            multiplier,
            false_reject: percent(genuine.iter().map(|score| -score >= multiplier))?,
            false_accept: percent(forged.iter().map(|score| -score < multiplier)),
        })
    };
    (1..=MAX_MULTIPLIER * MULTIPLIER_STEPS).filter_map(point).collect()
}

/// The method on each of its features alone. A fused score is the weighted sum of these three's.
pub(crate) fn single_features(settings: &VelocityDp) -> [Method; 3] {
    let alone = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    alone.map(|weights| Method::VelocityDp(VelocityDp { weights, ..*settings }))
}

/// From the runs of [`single_features`] on the same trials.
pub(crate) fn weights(runs: &[Vec<TrialOutcome>]) -> Vec<WeightPoint> {
    let steps =
        (0..=WEIGHT_STEPS).flat_map(|a| (0..=WEIGHT_STEPS - a).map(move |b| [a, b, WEIGHT_STEPS - a - b]));
    let point = |steps: [u32; 3]| {
        let weights = steps.map(|step| f64::from(step) / f64::from(WEIGHT_STEPS));
        let fused = fuse(runs, weights);
        Some(WeightPoint { weights, eer: mean_eer(&fused, hardest_forgeries(&fused))? })
    };
    steps.collect_vec().into_par_iter().filter_map(point).collect()
}

/// What a run of the method itself would give, without warping its features again.
pub(crate) fn fused_run(runs: &[Vec<TrialOutcome>], settings: &VelocityDp) -> Result<Vec<TrialOutcome>> {
    let thresholds = Method::VelocityDp(*settings).thresholds(Kind::Pen)?;
    let mut fused = fuse(runs, settings.weights);
    for outcome in fused.iter_mut().flat_map(|trial| &mut trial.outcomes) {
        outcome.decision = Some(thresholds.decide(outcome.score));
    }
    Ok(fused)
}

/// The decisions are left as one feature's.
fn fuse(runs: &[Vec<TrialOutcome>], weights: [f64; 3]) -> Vec<TrialOutcome> {
    let used = runs.iter().zip(weights).filter(|(_, weight)| *weight > 0.0).collect_vec();
    let fuse_trial = |index: usize| {
        // A trial that any used feature refuses is refused, and has the fewest outcomes.
        let mut fused =
            used.iter().map(|(run, _)| &run[index]).min_by_key(|trial| trial.outcomes.len())?.clone();
        for (probe, outcome) in fused.outcomes.iter_mut().enumerate() {
            outcome.score = used.iter().map(|(run, weight)| weight * run[index].outcomes[probe].score).sum();
        }
        Some(fused)
    };
    (0..runs[0].len()).filter_map(fuse_trial).collect()
}
