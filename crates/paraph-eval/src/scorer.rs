//! The things that can score a trial.

use paraph::{Corpus, Decision, Result, Sample};

/// A probe's score, and its decision where the scorer has thresholds.
pub(crate) type Answer = (f64, Option<Decision>);

/// Answers one enrolment's probes, given by position.
pub(crate) type Enrolled<'a> = Box<dyn Fn(usize) -> Result<Answer> + 'a>;

pub(crate) trait Scorer: Sync {
    fn enroll(&self, references: &[usize]) -> Result<Enrolled<'_>>;
}

impl Scorer for Corpus<'_> {
    fn enroll(&self, references: &[usize]) -> Result<Enrolled<'_>> {
        let enrolment = Corpus::enroll(self, references)?;
        Ok(Box::new(move |probe| enrolment.verify(probe).map(|(score, decision)| (score, Some(decision)))))
    }
}

/// Knows only how long a signature took. Forgers are slow in every public set, so a method has to beat this.
pub(crate) struct DurationOnly {
    log_durations: Vec<f64>,
}

impl DurationOnly {
    /// `None` if any sample has no timing.
    pub fn of(samples: &[Sample]) -> Option<Self> {
        let log_durations =
            samples.iter().map(|sample| Some(sample.duration_s()?.ln())).collect::<Option<_>>()?;
        Some(Self { log_durations })
    }
}

impl Scorer for DurationOnly {
    fn enroll(&self, references: &[usize]) -> Result<Enrolled<'_>> {
        let usual =
            references.iter().map(|&index| self.log_durations[index]).sum::<f64>() / references.len() as f64;
        Ok(Box::new(move |probe| Ok((-(self.log_durations[probe] - usual).abs(), None))))
    }
}
