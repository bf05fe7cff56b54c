//! What charts need of a run's scores, which are too many to keep.

use itertools::Itertools;

use crate::Role;
use crate::metrics::error_curve;
use crate::run::{TrialOutcome, scores};
use crate::summary::quantile;

const BINS: usize = 60;

/// Copies and floor scores lie far out. Scores this many times the middle half's width beyond it go to the
/// outermost bins.
const FENCE: f64 = 2.0;

/// A curve keeps a point once either error has changed by this factor.
const CURVE_STEP: f64 = 1.03;

/// All rounds together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curves {
    /// For skilled and for random forgeries: shares falsely accepted and rejected.
    pub(super) trade_offs: [Vec<(f64, f64)>; 2],
    /// The bins' edges, each with the percentage of scores in the bin that starts or ends there.
    pub(super) histograms: Vec<(Role, Vec<(f64, f64)>)>,
}

impl Curves {
    pub fn of(trials: &[TrialOutcome]) -> Self {
        let [genuine, skilled, random] =
            [Role::Genuine, Role::Skilled, Role::Random].map(|role| (role, scores(trials, role)));
        let trade_offs = [&skilled, &random].map(|forged| trade_off(&genuine.1, &forged.1));
        let mut sides = [genuine, skilled, random];
        sides.iter_mut().for_each(|(_, scores)| scores.retain(|score| score.is_finite()));
        let ends = sides.iter_mut().filter_map(|(_, scores)| fences(scores));
        let (low, high) = ends.flatten().minmax().into_option().unwrap_or_default();
        let margin = if high > low { 0.05 * (high - low) } else { 1.0 };
        let filled = sides.iter().filter(|(_, scores)| !scores.is_empty());
        Self {
            trade_offs,
            histograms: filled
                .map(|(role, scores)| (*role, histogram(scores, low - margin, high + margin)))
                .collect(),
        }
    }
}

fn trade_off(genuine: &[f64], forged: &[f64]) -> Vec<(f64, f64)> {
    let is_near = |a: f64, b: f64| a.max(b) <= CURVE_STEP * a.min(b);
    let mut points = error_curve(genuine, forged)
        .iter()
        .map(|point| (point.false_accept, point.false_reject))
        .collect_vec();
    points.dedup_by(|next, kept| is_near(next.0, kept.0) && is_near(next.1, kept.1));
    points
}

fn fences(scores: &mut [f64]) -> Option<[f64; 2]> {
    let (lower, upper) = (quantile(scores, 0.25)?, quantile(scores, 0.75)?);
    let reach = FENCE * (upper - lower);
    Some([quantile(scores, 0.0)?.max(lower - reach), quantile(scores, 1.0)?.min(upper + reach)])
}

fn histogram(scores: &[f64], low: f64, high: f64) -> Vec<(f64, f64)> {
    let width = (high - low) / BINS as f64;
    let mut shares = [0.0; BINS];
    scores.iter().for_each(|score| {
        shares[(((score - low) / width) as usize).min(BINS - 1)] += 100.0 / scores.len() as f64
    });
    let tops = shares
        .into_iter()
        .enumerate()
        .flat_map(|(bin, share)| [bin, bin + 1].map(|edge| (low + edge as f64 * width, share)));
    [(low, 0.0)].into_iter().chain(tops).chain([(high, 0.0)]).collect()
}
