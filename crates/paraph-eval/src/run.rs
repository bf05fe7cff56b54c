//! Runs trials on all cores.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use paraph::{Corpus, Decision, Error, Method, ReadOptions, Result, Sample};
use rayon::prelude::*;

use crate::report::{Figures, Outcome, TrialOutcome};
use crate::scorer::{DurationOnly, Scorer};
use crate::{Dataset, Plan, Report, Role, Trial};

/// Told how many steps are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Measures a method. A refused enrolment and a sample that cannot be used count as rejections.
pub fn evaluate(
    dataset: &Dataset,
    reading: &ReadOptions,
    method: &Method,
    plan: &Plan,
    progress: Progress<'_>,
) -> Result<Report> {
    let trials = plan.trials(dataset)?;
    let loaded = Loaded::read(dataset, reading)?;
    let corpus = Corpus::new(method, &loaded.samples)?;
    let outcomes = loaded.run(&corpus, &trials, progress);

    let mut problems: BTreeSet<String> = loaded.problems().collect();
    problems.extend(outcomes.iter().flat_map(|outcome| outcome.problems.iter().cloned()));
    if outcomes.iter().all(|outcome| !outcome.is_enrolled) {
        let first = problems.first().map_or("", String::as_str);
        return Err(Error::Unusable(format!("no writer could be enrolled: {first}")));
    }
    let duration_only =
        DurationOnly::of(&loaded.samples).map(|scorer| loaded.run(&scorer, &trials, &|_, _| ()));
    let writers: HashSet<&str> =
        trials.iter().map(|trial| dataset.entries[trial.references[0]].writer.as_str()).collect();
    Ok(Report {
        method: method.name().to_owned(),
        split: dataset.split.clone(),
        plan: *plan,
        writers: writers.len(),
        figures: Figures::of(&outcomes),
        duration_only: duration_only.map(|outcomes| Figures::of(&outcomes)),
        problems: problems.into_iter().collect(),
    })
}

/// The samples of a data set that could be read.
struct Loaded<'a> {
    dataset: &'a Dataset,
    samples: Vec<Sample>,
    /// For each entry, its position in `samples`.
    positions: Vec<Result<usize>>,
}

impl<'a> Loaded<'a> {
    fn read(dataset: &'a Dataset, reading: &ReadOptions) -> Result<Self> {
        let read: Vec<_> = dataset.entries.par_iter().map(|entry| reading.read(&entry.path)).collect();
        let mut samples = Vec::new();
        let mut keep = |sample| {
            samples.push(sample);
            samples.len() - 1
        };
        let positions = read.into_iter().map(|reading| reading.map(|reading| keep(reading.sample))).collect();
        let loaded = Self { dataset, samples, positions };
        match loaded.problems().next() {
            Some(first) if loaded.samples.is_empty() => {
                Err(Error::invalid(format!("no sample could be read: {first}")))
            }
            _ => Ok(()),
        }?;
        Ok(loaded)
    }

    fn problems(&self) -> impl Iterator<Item = String> {
        self.positions.iter().filter_map(|position| position.as_ref().err()).map(Error::to_string)
    }

    fn position(&self, entry: usize) -> Option<usize> {
        self.positions[entry].as_ref().ok().copied()
    }

    fn run(&self, scorer: &dyn Scorer, trials: &[Trial], progress: Progress<'_>) -> Vec<TrialOutcome> {
        let done = AtomicUsize::new(0);
        let run = |trial| {
            let outcome = self.run_one(scorer, trial);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, trials.len());
            outcome
        };
        trials.par_iter().map(run).collect()
    }

    fn run_one(&self, scorer: &dyn Scorer, trial: &Trial) -> TrialOutcome {
        let path = |entry: usize| &self.dataset.entries[entry].path;
        let mut problems = Vec::new();
        let references: Option<Vec<usize>> =
            trial.references.iter().map(|&entry| self.position(entry)).collect();
        let enrolled = references.and_then(|references| {
            let names = || trial.references.iter().map(|&entry| path(entry).display()).collect::<Vec<_>>();
            scorer.enroll(&references).map_err(|error| problems.push(error.naming(&names()))).ok()
        });
        // Nobody can forge a signer who has no template, so only the signer's own attempts count then.
        let tried = trial.probes.iter().filter(|(role, _)| enrolled.is_some() || *role == Role::Genuine);
        let answer = |&(role, entry): &(Role, usize)| {
            let answer = enrolled.as_ref().zip(self.position(entry)).and_then(|(verify, probe)| {
                verify(probe).map_err(|error| problems.push(error.in_file(path(entry)).to_string())).ok()
            });
            let (score, decision) = answer.unwrap_or((f64::NEG_INFINITY, Some(Decision::Reject)));
            Outcome { role, score, decision }
        };
        let outcomes = tried.map(answer).collect();
        TrialOutcome { round: trial.round, is_enrolled: enrolled.is_some(), outcomes, problems }
    }
}
