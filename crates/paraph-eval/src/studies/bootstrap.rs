//! Intervals from resampling writers. Probes of one writer are alike, so resampling probes would flatter.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;

use crate::Role;
use crate::run::{TrialOutcome, in_role, rounds};
use crate::summary::{mean, quantile};

const RESAMPLES: u64 = 1000;

/// Scores are ranked into at most this many steps, which moves an error rate by 0.02 points at most and
/// keeps a resample of a million scores as cheap as one of thousands.
const MAX_STEPS: usize = 4096;

/// The central 95% of a figure over resampled sets of writers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "an interval's ends")]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// The equal error rate in percent, for each resample. Runs of the same trials get the same resamples.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resampled(Vec<Option<f64>>);

/// A round's scores from the lowest up: for each step, each writer's genuine and forged scores in it.
struct Ranked(Vec<Vec<(usize, [f64; 2])>>);

impl Resampled {
    pub fn of(trials: &[TrialOutcome], forged: Role) -> Self {
        let writers = trials.iter().map(|trial| trial.writer).sorted().dedup().collect_vec();
        let [_, .., last] = writers[..] else { return Self::default() };
        let ranked = rounds(trials).map(|round| Ranked::of(round, forged)).collect_vec();
        let totals = ranked.iter().map(|round| round.totals(last + 1)).collect_vec();
        let resample = |seed| {
            let (mut rng, mut draws) = (ChaCha8Rng::seed_from_u64(seed), vec![0.0; last + 1]);
            writers.iter().for_each(|_| draws[writers[rng.random_range(0..writers.len())]] += 1.0);
            mean(ranked.iter().zip(&totals).filter_map(|(round, totals)| round.eer(&draws, totals)))
        };
        Self((0..RESAMPLES).into_par_iter().map(resample).collect())
    }

    pub fn interval(&self) -> Option<Interval> {
        let mut values = self.0.iter().flatten().copied().collect_vec();
        Some(Interval { low: quantile(&mut values, 0.025)?, high: quantile(&mut values, 0.975)? })
    }

    /// Resample by resample, so that what the writers share cancels.
    pub fn minus(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&ours, &theirs)| Some(ours? - theirs?)).collect())
    }
}

impl Ranked {
    fn of(round: &[TrialOutcome], forged: Role) -> Self {
        let mut scores = Vec::new();
        for (trial, (side, role)) in
            round.iter().cartesian_product([Role::Genuine, forged].into_iter().enumerate())
        {
            scores.extend(in_role([trial], role).map(|outcome| (outcome.score, trial.writer, side)));
        }
        scores.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let least_step = scores.len().div_ceil(MAX_STEPS);
        let (mut steps, mut size) = (Vec::<Vec<(usize, [f64; 2])>>::new(), least_step);
        for tied in scores.chunk_by(|a, b| a.0 == b.0) {
            if size >= least_step {
                steps.push(Vec::new());
                size = 0;
            }
            size += tied.len();
            let counted = tied
                .iter()
                .map(|&(_, writer, side)| (writer, [0, 1].map(|of| f64::from(u8::from(of == side)))));
            steps.last_mut().into_iter().for_each(|step| step.extend(counted.clone()));
        }
        let by_writer = |step: Vec<(usize, [f64; 2])>| {
            let sorted = step.into_iter().sorted_by_key(|count| count.0);
            sorted
                .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, add(a.1, b.1, 1.0))) } else { Err((a, b)) })
                .collect()
        };
        Self(steps.into_iter().map(by_writer).collect())
    }

    fn totals(&self, writers: usize) -> Vec<[f64; 2]> {
        let mut totals = vec![[0.0; 2]; writers];
        self.0
            .iter()
            .flatten()
            .for_each(|&(writer, counts)| totals[writer] = add(totals[writer], counts, 1.0));
        totals
    }

    /// With each writer counted as often as drawn.
    fn eer(&self, draws: &[f64], totals: &[[f64; 2]]) -> Option<f64> {
        let all = totals.iter().zip(draws).fold([0.0; 2], |sum, (&counts, &times)| add(sum, counts, times));
        if all.contains(&0.0) {
            return None;
        }
        let (mut below, mut nearest) = ([0.0; 2], (f64::INFINITY, 0.0));
        for step in &self.0 {
            let (false_reject, false_accept) = (below[0] / all[0], 1.0 - below[1] / all[1]);
            if (false_reject - false_accept).abs() < nearest.0 {
                nearest = ((false_reject - false_accept).abs(), 50.0 * (false_reject + false_accept));
            }
            if false_reject >= false_accept {
                break;
            }
            below = step.iter().fold(below, |sum, &(writer, counts)| add(sum, counts, draws[writer]));
        }
        Some(nearest.1)
    }
}

fn add(sum: [f64; 2], counts: [f64; 2], times: f64) -> [f64; 2] {
    [sum[0] + times * counts[0], sum[1] + times * counts[1]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figures::mean_eer;
    use crate::run::Outcome;

    fn trial(writer: usize, genuine: &[f64], skilled: &[f64]) -> TrialOutcome {
        let side = |role, scores: &[f64]| {
            scores.iter().map(|&score| Outcome { role, score, decision: None }).collect_vec()
        };
        let outcomes = [side(Role::Genuine, genuine), side(Role::Skilled, skilled)].concat();
        TrialOutcome { round: 0, writer, is_enrolled: true, outcomes, problems: Vec::new() }
    }

    #[test]
    fn a_resample_is_the_plain_rate_of_the_writers_drawn() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (count, tolerance) in [(20, 1e-9), (20_000, 0.03)] {
            let mut noisy =
                |centre: f64| (0..count).map(|_| centre + rng.random_range(-1.0..1.0)).collect_vec();
            let trials = [0, 1, 2].map(|writer| trial(writer, &noisy(0.5 * writer as f64), &noisy(-0.3)));
            let ranked = Ranked::of(&trials, Role::Skilled);
            let drawn = [0, 0, 2].map(|writer| trials[writer].clone());
            let resampled = ranked.eer(&[2.0, 0.0, 1.0], &ranked.totals(3)).unwrap();
            assert!((resampled - mean_eer(&drawn, Role::Skilled).unwrap()).abs() < tolerance);
        }
    }

    #[test]
    fn one_hopeless_writer_in_four_widens_the_interval_but_not_a_paired_difference() {
        let trials = [
            trial(0, &[1.0], &[0.0]),
            trial(1, &[1.0], &[0.0]),
            trial(2, &[1.0], &[0.0]),
            trial(3, &[0.0], &[1.0]),
        ];
        let resampled = Resampled::of(&trials, Role::Skilled);
        assert_eq!(resampled.interval(), Some(Interval { low: 0.0, high: 75.0 }));
        assert_eq!(resampled.minus(&resampled).interval(), Some(Interval { low: 0.0, high: 0.0 }));
        assert_eq!(Resampled::of(&trials[..1], Role::Skilled).interval(), None);
    }
}
