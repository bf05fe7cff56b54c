//! Many enrolments over one set of samples, for evaluations.

use std::collections::HashMap;
use std::mem::needs_drop;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Method;
use super::adaptation::{Applicant, Hindrance, Refreshed};
use super::matcher::{Case, Matcher, References, check_reference_count, pairs, refusal};
use crate::{Decision, Error, Kind, Result, Sample};

/// Comparisons that own memory take kilobytes, so a reference keeps only this many. Its own writer's samples come
/// first and often; other writers' seldom come twice.
const REMEMBERED: usize = 192;

/// Samples that are enrolled and verified again and again, by their positions.
///
/// It answers as templates do, but describes each sample only once, and remembers comparisons.
pub struct Corpus<'a> {
    trials: Box<dyn Trials + 'a>,
    method: Method,
    kind: Kind,
}

/// A signer enrolled in a [`Corpus`].
pub struct Enrolment<'a> {
    judge: Box<Judge<'a>>,
    corpus: &'a Corpus<'a>,
}

pub(super) type Judge<'a> = dyn Judging + 'a;

pub(crate) trait Judging: Send + Sync {
    fn verify(&self, probe: usize) -> Result<(f64, Decision)>;
    fn evidence(&self, probe: usize) -> Result<Vec<f64>>;
    fn adapt(&mut self, probe: usize) -> Result<Option<Hindrance>>;
    fn references(&self) -> &[usize];
}

impl<'a> Corpus<'a> {
    /// Takes samples of one kind; any of another kind than the first cannot be used.
    pub fn new(method: &Method, samples: &'a [Sample]) -> Result<Self> {
        let first = samples.first().ok_or_else(|| Error::invalid("there are no samples"))?;
        let trials = method.engine(first.kind())?.trials(samples);
        Ok(Self { trials, method: method.clone(), kind: first.kind() })
    }

    /// Enrols the samples at `references`, or refuses them as [`Method::enroll`] would.
    pub fn enroll(&self, references: &[usize]) -> Result<Enrolment<'_>> {
        self.enroll_against(references, &[])
    }

    /// Enrols as [`Method::enroll_against`] does, except that a method that does not learn from
    /// `negatives` ignores them, so that all methods can run the same trials.
    pub fn enroll_against(&self, references: &[usize], negatives: &[usize]) -> Result<Enrolment<'_>> {
        check_reference_count(references.len())?;
        let negatives = if self.method.learns_from_negatives() { negatives } else { &[] };
        self.trials.enroll(references.to_vec(), negatives).map(|judge| Enrolment { judge, corpus: self })
    }

    /// The method's own distance between two samples; `None` if it compares no pairs.
    ///
    /// The earlier sample is taken as the reference, so that a matrix of them is symmetric.
    ///
    /// It is infinite where a slope constraint leaves no path.
    pub fn distance(&self, a: usize, b: usize) -> Result<Option<f64>> {
        self.trials.distance(a, b)
    }
}

impl Enrolment<'_> {
    /// The score of the sample at `probe`, and the decision at the shipped thresholds.
    pub fn verify(&self, probe: usize) -> Result<(f64, Decision)> {
        self.judge.verify(probe)
    }

    /// What the score of the sample at `probe` is computed from: the [`Evidence`](crate::pen::Evidence), then a
    /// [pen's](crate::pen::DETAILS) or a [scan's](crate::scan::DETAILS) details. A published method has none.
    pub fn evidence(&self, probe: usize) -> Result<Vec<f64>> {
        self.judge.evidence(probe)
    }

    /// Offers the sample at `probe` as [`Template::adapt`](crate::Template::adapt) does. `None` if it joined.
    pub fn adapt(&mut self, probe: usize) -> Result<Option<Hindrance>> {
        self.corpus.method.check_adapts(self.corpus.kind)?;
        self.judge.adapt(probe)
    }

    /// The positions of the enrolled samples, then of the adapted from the oldest on.
    pub fn references(&self) -> &[usize] {
        self.judge.references()
    }
}

pub(crate) trait Trials: Send + Sync {
    fn enroll(&self, references: Vec<usize>, negatives: &[usize]) -> Result<Box<Judge<'_>>>;
    fn distance(&self, a: usize, b: usize) -> Result<Option<f64>>;
}

pub(super) struct Remembering<'a, M: Matcher> {
    matcher: M,
    samples: &'a [Sample],
    descriptions: Vec<OnceLock<Result<M::Description>>>,
    /// For each sample, its comparisons as a reference. A lock a sample keeps threads out of each other's way.
    comparisons: Vec<Mutex<HashMap<usize, M::Comparison>>>,
}

impl<'a, M: Matcher> Remembering<'a, M> {
    pub fn new(matcher: M, samples: &'a [Sample]) -> Self {
        let descriptions = samples.iter().map(|_| OnceLock::new()).collect();
        let comparisons = samples.iter().map(|_| Mutex::default()).collect();
        Self { matcher, samples, descriptions, comparisons }
    }

    fn description(&self, index: usize) -> Result<&M::Description> {
        let sample =
            self.samples.get(index).ok_or_else(|| Error::Setting(format!("there is no sample {index}")))?;
        let described = self.descriptions[index].get_or_init(|| self.matcher.describe(sample));
        described.as_ref().map_err(|error| Error::Unusable(error.to_string()))
    }

    fn comparison(&self, reference: usize, probe: usize) -> Result<M::Comparison> {
        let (first, second) =
            if M::IS_SYMMETRIC && probe < reference { (probe, reference) } else { (reference, probe) };
        let described = (self.description(first)?, self.description(second)?);
        let mut known = self.comparisons[first].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(comparison) = known.get(&second) {
            return Ok(comparison.clone());
        }
        let comparison = self.matcher.compare(described.0, described.1)?;
        if !needs_drop::<M::Comparison>() || known.len() < REMEMBERED {
            known.insert(second, comparison.clone());
        }
        Ok(comparison)
    }
}

impl<M: Matcher> Trials for Remembering<'_, M> {
    fn distance(&self, a: usize, b: usize) -> Result<Option<f64>> {
        Ok(self.matcher.distance(&self.comparison(a.min(b), a.max(b))?))
    }

    fn enroll(&self, references: Vec<usize>, negatives: &[usize]) -> Result<Box<Judge<'_>>> {
        let describe =
            |(position, &index)| self.description(index).map_err(|error| refusal(position, &error));
        let described: Vec<_> =
            references.iter().chain(negatives).enumerate().map(describe).collect::<Result<_>>()?;
        let (descriptions, negatives) = described.split_at(references.len());
        let compare =
            |(first, second): (usize, usize)| self.comparison(references[first], references[second]);
        let mutual: Vec<_> = pairs(references.len()).map(compare).collect::<Result<_>>()?;
        let profile = References { descriptions, mutual: &mutual }.vet_and_fit(&self.matcher, negatives)?;
        Ok(Box::new(Signer { corpus: self, enrolled: references.len(), references, profile }))
    }
}

struct Signer<'a, M: Matcher> {
    corpus: &'a Remembering<'a, M>,
    /// The enrolled, then the adapted from the oldest on.
    references: Vec<usize>,
    enrolled: usize,
    profile: M::Profile,
}

impl<M: Matcher> Signer<'_, M> {
    fn with_case<T>(&self, probe: usize, job: impl FnOnce(Case<'_, M>) -> T) -> Result<T> {
        let compare = |&reference| self.corpus.comparison(reference, probe);
        let comparisons: Vec<_> = self.references.iter().map(compare).collect::<Result<_>>()?;
        Ok(job(Case {
            profile: &self.profile,
            probe: self.corpus.description(probe)?,
            comparisons: &comparisons,
        }))
    }
}

impl<M: Matcher> Judging for Signer<'_, M> {
    fn verify(&self, probe: usize) -> Result<(f64, Decision)> {
        let matcher = &self.corpus.matcher;
        let (score, decision, _) = self.with_case(probe, |case| case.judge(matcher, matcher.thresholds()))?;
        Ok((score, decision))
    }

    fn evidence(&self, probe: usize) -> Result<Vec<f64>> {
        self.with_case(probe, |case| self.corpus.matcher.evidence(&case))
    }

    fn adapt(&mut self, probe: usize) -> Result<Option<Hindrance>> {
        let Self { corpus, references: held, .. } = &*self;
        let references: Vec<_> =
            held.iter().map(|&index| corpus.description(index)).collect::<Result<_>>()?;
        let enrolled: Vec<_> = held[..self.enrolled].iter().map(|&index| &corpus.samples[index]).collect();
        let admit = |case: Case<'_, M>| {
            Applicant { sample: &corpus.samples[probe], case, enrolled: &enrolled, references: &references }
                .admit(&corpus.matcher, None, |first, second| corpus.comparison(held[first], held[second]))
        };
        let admission = self.with_case(probe, admit)??;
        let join = |Refreshed { evicted, profile, .. }: Refreshed<M>| {
            self.references.drain(evicted);
            self.references.push(probe);
            self.profile = profile;
        };
        Ok(admission.map(join).err())
    }

    fn references(&self) -> &[usize] {
        &self.references
    }
}
