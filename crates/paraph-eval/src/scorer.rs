//! The things that can score a trial. They take positions among a data set's entries.

use itertools::Itertools;
use paraph::{AccelerationDtw, Corpus, Decision, Error, Method, Result};

use crate::datasets::DistanceTable;
use crate::loaded::{Loaded, Loading};
use crate::{Dataset, Role, Trial};

/// A probe's score, and its decision where the scorer has thresholds.
pub(crate) type Answer = (f64, Option<Decision>);

/// Answers one enrolment's probes.
pub(crate) type Enrolled<'a> = Box<dyn Fn(usize) -> Result<Answer> + 'a>;

pub(crate) trait Scorer: Sync {
    fn enroll(&self, trial: &Trial) -> Result<Enrolled<'_>>;

    /// `None` if the scorer compares no pairs, or cannot use these two.
    fn distance(&self, _a: usize, _b: usize) -> Option<f64> {
        None
    }
}

/// What a data set gives methods to work on.
pub(crate) enum Source<'a> {
    Samples(Loaded),
    Distances(&'a Dataset, &'a DistanceTable),
}

impl<'a> Source<'a> {
    pub fn of(dataset: &'a Dataset, loading: &Loading) -> Result<Self> {
        match &dataset.distances {
            Some(table) => Ok(Self::Distances(dataset, table)),
            None => loading.load(dataset).map(Self::Samples),
        }
    }

    /// A scorer remembers its comparisons, so one should serve all of a method's trials.
    pub fn scorer(&self, method: &Method) -> Result<Box<dyn Scorer + '_>> {
        match (self, method) {
            (Self::Samples(loaded), _) => {
                Ok(Box::new(Matching { loaded, corpus: Corpus::new(method, &loaded.samples)? }))
            }
            (Self::Distances(dataset, table), Method::AccelerationDtw(rule)) => {
                rule.thresholds()?;
                Ok(Box::new(GivenDistances { dataset, table, rule: *rule }))
            }
            _ => Err(Error::Setting(format!(
                "{method} needs signatures; only acceleration-dtw judges bare distances"
            ))),
        }
    }

    /// A forgery that nobody could read was not stopped by the matcher, and must not count as if it were.
    pub fn leave_out_unreadable_forgeries(&self, trials: &mut [Trial]) {
        let Self::Samples(loaded) = self else { return };
        for trial in trials {
            trial.probes.retain(|&(role, entry)| role == Role::Genuine || loaded.position(entry).is_ok());
        }
    }

    /// Each file that could not be read, with the cause.
    pub fn unreadable(&self, dataset: &Dataset) -> Vec<String> {
        let Self::Samples(loaded) = self else { return Vec::new() };
        (0..dataset.entries.len())
            .filter_map(|entry| Some(loaded.position(entry).err()?.to_string()))
            .collect()
    }

    /// `None` unless every sample has timing.
    pub fn duration_only(&self) -> Option<impl Scorer> {
        let Self::Samples(loaded) = self else { return None };
        let log_durations =
            loaded.samples.iter().map(|sample| Some(sample.duration_s()?.ln())).collect::<Option<_>>()?;
        Some(DurationOnly { loaded, log_durations })
    }
}

struct Matching<'a> {
    loaded: &'a Loaded,
    corpus: Corpus<'a>,
}

impl Scorer for Matching<'_> {
    fn enroll(&self, trial: &Trial) -> Result<Enrolled<'_>> {
        let references: Vec<usize> =
            trial.references.iter().map(|&entry| self.loaded.position(entry)).try_collect()?;
        let negatives = trial.negatives.iter().flat_map(|&entry| self.loaded.position(entry)).collect_vec();
        let enrolment = self.corpus.enroll_against(&references, &negatives)?;
        Ok(Box::new(move |probe| {
            enrolment.verify(self.loaded.position(probe)?).map(|(score, decision)| (score, Some(decision)))
        }))
    }

    fn distance(&self, a: usize, b: usize) -> Option<f64> {
        self.corpus.distance(self.loaded.position(a).ok()?, self.loaded.position(b).ok()?).ok()?
    }
}

struct GivenDistances<'a> {
    dataset: &'a Dataset,
    table: &'a DistanceTable,
    rule: AccelerationDtw,
}

impl GivenDistances<'_> {
    fn between(&self, a: usize, b: usize) -> Result<f64> {
        self.table.between(&self.dataset.entries[a].path, &self.dataset.entries[b].path)
    }
}

impl Scorer for GivenDistances<'_> {
    fn enroll(&self, trial: &Trial) -> Result<Enrolled<'_>> {
        let (references, thresholds) = (trial.references.clone(), self.rule.thresholds()?);
        let mutual: Vec<f64> =
            references.iter().tuple_combinations().map(|(&a, &b)| self.between(a, b)).try_collect()?;
        if mutual.is_empty() {
            return Err(Error::Setting("the rule needs two references or more".into()));
        }
        Ok(Box::new(move |probe| {
            let distances: Vec<f64> =
                references.iter().map(|&reference| self.between(reference, probe)).try_collect()?;
            let score = self.rule.score(&mutual, &distances);
            Ok((score, Some(thresholds.decide(score))))
        }))
    }

    fn distance(&self, a: usize, b: usize) -> Option<f64> {
        self.between(a, b).ok()
    }
}

/// Knows only how long a signature took. Forgers are slow in every public set, so a method has to beat this.
struct DurationOnly<'a> {
    loaded: &'a Loaded,
    log_durations: Vec<f64>,
}

impl Scorer for DurationOnly<'_> {
    fn enroll(&self, trial: &Trial) -> Result<Enrolled<'_>> {
        let log_duration = |entry: usize| Ok(self.log_durations[self.loaded.position(entry)?]);
        let total = trial.references.iter().map(|&entry| log_duration(entry)).sum::<Result<f64>>()?;
        let usual = total / trial.references.len() as f64;
        Ok(Box::new(move |probe| Ok((-(log_duration(probe)? - usual).abs(), None))))
    }
}
