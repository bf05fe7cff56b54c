//! Thresholds for a chosen false-accept rate, from the user's own labelled samples.

use itertools::Itertools;
use paraph::{Decision, Error, Method, Result, SavedThresholds, Thresholds};
use serde::Serialize;

use crate::run::{self, Progress, TrialOutcome, scores};
use crate::scorer::Source;
use crate::summary::{percent, quantile};
use crate::{Dataset, Loading, Plan, Role, Trial};

const FOLDS: usize = 5;

/// The errors that thresholds are to allow, as shares from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// Of imitations, and of other writers' signatures, at most this many are accepted.
    pub false_accept: f64,
    /// Of genuine samples, at most this many are rejected outright; the rest that fall short are unsure.
    pub false_reject: f64,
    /// Goes by other writers' signatures alone. Such thresholds do not stop a forger who has seen the signature.
    pub random_only: bool,
}

/// Thresholds, and how well they should do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Calibrated {
    /// Fitted on all writers.
    #[serde(flatten)]
    pub saved: SavedThresholds,
    /// How many distinct forgeries they rest on.
    pub forgeries: usize,
    /// The percentage of genuine samples accepted, at thresholds fitted without their writer; `None` with one writer.
    pub held_out_genuine_accepted: Option<f64>,
    /// The same for the forgeries.
    pub held_out_forgeries_accepted: Option<f64>,
    /// Each file that could not be used and each refused enrolment, with the cause.
    pub problems: Vec<String>,
}

impl Targets {
    /// Fails if the set has too few forgeries to show such a rate.
    pub fn calibrate(
        &self,
        dataset: &Dataset,
        loading: &Loading,
        method: &Method,
        plan: &Plan,
        progress: Progress<'_>,
    ) -> Result<Calibrated> {
        if !(self.false_accept > 0.0 && self.false_accept < 0.5 && (0.0..0.5).contains(&self.false_reject)) {
            return Err(Error::Setting(
                "the false-accept rate must be above 0%, and both rates under 50%".into(),
            ));
        }
        let mut trials = plan.trials(dataset)?;
        let source = Source::of(dataset, loading)?;
        let Source::Samples(loaded) = &source else {
            return Err(Error::Setting("thresholds need signatures, not a matrix of distances".into()));
        };
        source.leave_out_unreadable_forgeries(&mut trials);
        let outcomes = run::run(dataset, &*source.scorer(method)?, &trials, progress)?;
        let forgeries = self.count_forgeries(&trials, &outcomes)?;
        let thresholds = self
            .fit(&outcomes.iter().collect_vec(), forgeries)
            .ok_or_else(|| Error::Unusable("no genuine sample could be scored".into()))?;

        let mut held_out = Vec::new();
        for fold in 0..FOLDS {
            let (held, rest): (Vec<_>, Vec<_>) =
                outcomes.iter().partition(|trial| trial.writer % FOLDS == fold);
            let Some(thresholds) = self.fit(&rest, forgeries) else { continue };
            let probes = held.iter().flat_map(|trial| &trial.outcomes);
            held_out.extend(
                probes.map(|outcome| (outcome.role, thresholds.decide(outcome.score) == Decision::Accept)),
            );
        }
        let accepted = |role| percent(held_out.iter().filter(|probe| probe.0 == role).map(|probe| probe.1));
        Ok(Calibrated {
            saved: SavedThresholds::new(method.clone(), loaded.kind(), plan.references, thresholds),
            forgeries,
            held_out_genuine_accepted: accepted(Role::Genuine),
            held_out_forgeries_accepted: accepted(self.forged()),
            problems: run::problems(&outcomes)
                .into_iter()
                .chain(source.unreadable(dataset))
                .unique()
                .collect(),
        })
    }

    fn forged(&self) -> Role {
        if self.random_only { Role::Random } else { Role::Skilled }
    }

    /// Trying one forgery again in each round adds no evidence, so each counts once against each writer.
    fn count_forgeries(&self, trials: &[Trial], outcomes: &[TrialOutcome]) -> Result<usize> {
        let tried = trials.iter().zip(outcomes).flat_map(|(trial, done)| {
            let scored =
                trial.probes.iter().zip(&done.outcomes).filter(|(_, outcome)| outcome.score.is_finite());
            scored.filter(|(probe, _)| probe.0 == self.forged()).map(|(probe, _)| (trial.writer, probe.1))
        });
        let (count, needed) = (tried.unique().count(), (1.0 / self.false_accept).round());
        if count == 0 && !self.random_only {
            let cause = "the set has no forgeries; --random-only goes by other writers' signatures, which stops no imitator";
            return Err(Error::Setting(cause.into()));
        }
        if (count as f64) < needed {
            let rate = 100.0 * self.false_accept;
            return Err(Error::Setting(format!(
                "a rate of {rate}% takes at least {needed} forgeries to show, and the set has {count}"
            )));
        }
        Ok(count)
    }

    fn fit(&self, trials: &[&TrialOutcome], forgeries: usize) -> Option<Thresholds> {
        let finite = |role| {
            scores(trials.iter().copied(), role).into_iter().filter(|score| score.is_finite()).collect_vec()
        };
        // A new forgery beats all of n earlier ones once in n + 1 times, and that share is spent already.
        let allowed = (self.false_accept - 1.0 / (forgeries + 1) as f64).max(0.0);
        let bar = |role| quantile(&mut finite(role), 1.0 - allowed).map(f64::next_up);
        let accept = bar(self.forged())?.max(bar(Role::Random).unwrap_or(f64::MIN));
        let reject = quantile(&mut finite(Role::Genuine), self.false_reject)?;
        Thresholds::new(reject.min(accept), accept).ok()
    }
}
