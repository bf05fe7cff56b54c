//! Runs trials on all cores.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use paraph::{Decision, Error, Result};
use rayon::prelude::*;

use crate::scorer::Scorer;
use crate::{Dataset, Role, Trial};

/// Told how many steps of the present stage are done, and how many it has.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// How one probe fared. One that could not be scored has minus infinity, and is rejected.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub role: Role,
    pub score: f64,
    pub decision: Option<Decision>,
}

#[derive(Clone)]
pub(crate) struct TrialOutcome {
    pub round: usize,
    pub writer: usize,
    pub is_enrolled: bool,
    /// In the order of the trial's probes.
    pub outcomes: Vec<Outcome>,
    pub problems: Vec<String>,
}

/// Maps `items` on all cores, in order.
pub(crate) fn each<T: Sync, U: Send>(
    items: &[T],
    progress: Progress<'_>,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let done = AtomicUsize::new(0);
    let tell = |_: &U| progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
    items.par_iter().map(&work).inspect(tell).collect()
}

/// Fails if no writer at all could be enrolled.
pub(crate) fn run(
    dataset: &Dataset,
    scorer: &dyn Scorer,
    trials: &[Trial],
    progress: Progress<'_>,
) -> Result<Vec<TrialOutcome>> {
    let outcomes = each(trials, progress, |trial| run_one(dataset, scorer, trial));
    if outcomes.iter().any(|outcome| outcome.is_enrolled) {
        return Ok(outcomes);
    }
    Err(Error::Unusable(format!(
        "no writer could be enrolled: {}",
        problems(&outcomes).first().map_or("", String::as_str)
    )))
}

fn run_one(dataset: &Dataset, scorer: &dyn Scorer, trial: &Trial) -> TrialOutcome {
    let path = |entry: usize| dataset.name(entry);
    let mut problems = Vec::new();
    let names = || trial.references.iter().map(|&entry| path(entry).display()).collect_vec();
    let enrolled = scorer.enroll(trial).map_err(|error| problems.push(error.naming(&names()))).ok();
    // Nobody can forge a signer who has no template, so only the signer's own attempts count then.
    let tried = trial.probes.iter().filter(|(role, _)| enrolled.is_some() || *role == Role::Genuine);
    let answer = |&(role, entry): &(Role, usize)| {
        let named = |error| {
            if matches!(error, Error::File { .. }) { error } else { Error::in_file(error, path(entry)) }
        };
        let answer = enrolled
            .as_ref()
            .and_then(|verify| verify(entry).map_err(|error| problems.push(named(error).to_string())).ok());
        let (score, decision) = answer.unwrap_or((f64::NEG_INFINITY, Some(Decision::Reject)));
        Outcome { role, score, decision }
    };
    let outcomes = tried.map(answer).collect();
    TrialOutcome {
        round: trial.round,
        writer: trial.writer,
        is_enrolled: enrolled.is_some(),
        outcomes,
        problems,
    }
}

/// Each distinct problem, in order.
pub(crate) fn problems(trials: &[TrialOutcome]) -> Vec<String> {
    let distinct: BTreeSet<&String> = trials.iter().flat_map(|trial| &trial.problems).collect();
    distinct.into_iter().cloned().collect()
}

pub(crate) fn in_role<'a>(
    trials: impl IntoIterator<Item = &'a TrialOutcome>,
    role: Role,
) -> impl Iterator<Item = &'a Outcome> {
    trials.into_iter().flat_map(|trial| &trial.outcomes).filter(move |outcome| outcome.role == role)
}

pub(crate) fn scores<'a>(trials: impl IntoIterator<Item = &'a TrialOutcome>, role: Role) -> Vec<f64> {
    in_role(trials, role).map(|outcome| outcome.score).collect()
}

pub(crate) fn rounds(trials: &[TrialOutcome]) -> impl Iterator<Item = &[TrialOutcome]> {
    trials.chunk_by(|a, b| a.round == b.round)
}

/// The forgeries that matter most of those tried.
pub(crate) fn hardest_forgeries(trials: &[TrialOutcome]) -> Role {
    if in_role(trials, Role::Skilled).next().is_some() { Role::Skilled } else { Role::Random }
}
