//! Enrols and verifies with any matcher, and hides the matcher's types from templates.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::adaptation::{Admission, Applicant, Refreshed};
use super::corpus::{Remembering, Trials};
use super::matcher::{Case, Matcher, References, pairs, refusal};
use crate::alignment::Pairing;
use crate::{Error, Result, Sample, Strength, Thresholds, Verdict};

/// Comparing fewer pairs than this takes less time than waking other threads.
const PARALLEL_PAIRS: usize = 32;

/// A matcher, with its types erased.
pub(crate) trait Engine {
    fn thresholds(&self) -> Thresholds;
    fn adapts(&self) -> bool;
    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing>;
    fn enroll(&self, references: &[Sample], negatives: &[Sample]) -> Result<Box<dyn Verifier>>;
    fn restore(&self, references: &[Sample], fitted: &Fitted) -> Result<Box<dyn Verifier>>;
    fn trials<'a>(&self, samples: &'a [Sample]) -> Box<dyn Trials + 'a>;
}

/// An enrolled signer.
pub(crate) trait Verifier: Send + Sync {
    fn verify(&self, sample: &Sample, thresholds: Option<Thresholds>) -> Result<Verdict>;
    fn fitted(&self) -> Result<Fitted>;
    fn strength(&self) -> Option<Strength>;
    fn repeats(&self) -> &[usize];

    /// The signer once `sample` has joined the references, and how many of the oldest adapted ones made room.
    /// `enrolled` are the first references.
    fn adapted(
        &self,
        sample: &Sample,
        enrolled: &[Sample],
        thresholds: Option<Thresholds>,
    ) -> Admission<(Box<dyn Verifier>, usize)>;
}

/// A profile as templates store it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fitted {
    pub revision: u32,
    #[serde(with = "serde_bytes")]
    pub profile: Vec<u8>,
}

impl Fitted {
    pub fn profile<Profile: DeserializeOwned>(&self) -> Result<Profile> {
        rmp_serde::from_slice(&self.profile)
            .map_err(|error| Error::Template(format!("the template's profile is malformed: {error}")))
    }
}

pub(super) struct Enrolled<M: Matcher> {
    pub matcher: M,
    /// Shared with the verifiers that are adapted from this one.
    pub references: Vec<Arc<M::Description>>,
    pub profile: M::Profile,
    /// The references' comparisons with each other, if an adaptation has left them for the next.
    mutual: Vec<M::Comparison>,
}

impl<M: Matcher> Enrolled<M> {
    pub fn new(matcher: M, references: Vec<M::Description>, profile: M::Profile) -> Self {
        Self {
            matcher,
            references: references.into_iter().map(Arc::new).collect(),
            profile,
            mutual: Vec::new(),
        }
    }

    fn compare_with_each(&self, probe: &M::Description) -> Result<Vec<M::Comparison>> {
        self.references.iter().map(|reference| self.matcher.compare(reference, probe)).collect()
    }
}

impl<M: Matcher> Engine for M {
    fn thresholds(&self) -> Thresholds {
        Matcher::thresholds(self)
    }

    fn adapts(&self) -> bool {
        Matcher::adapts(self)
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing> {
        Matcher::align(self, reference, probe)
    }

    fn enroll(&self, references: &[Sample], negatives: &[Sample]) -> Result<Box<dyn Verifier>> {
        let count = references.len();
        let mut references = describe_all(self, references.iter().chain(negatives))?;
        let negatives = references.split_off(count);
        let negatives: Vec<_> = negatives.iter().collect();
        let profile = with_mutual(self, &references, |compared| compared.vet_and_fit(self, &negatives))?;
        Ok(Box::new(Enrolled::new(self.clone(), references, profile)))
    }

    fn restore(&self, references: &[Sample], fitted: &Fitted) -> Result<Box<dyn Verifier>> {
        let references = describe_all(self, references)?;
        let profile = if fitted.revision == self.revision() {
            fitted.profile()?
        } else {
            with_mutual(self, &references, |compared| self.fit(compared))?
        };
        Ok(Box::new(Enrolled::new(self.clone(), references, profile)))
    }

    fn trials<'a>(&self, samples: &'a [Sample]) -> Box<dyn Trials + 'a> {
        Box::new(Remembering::new(self.clone(), samples))
    }
}

fn describe_all<'a, M: Matcher>(
    matcher: &M,
    samples: impl IntoIterator<Item = &'a Sample>,
) -> Result<Vec<M::Description>> {
    let describe = |(index, sample)| matcher.describe(sample).map_err(|error| refusal(index, &error));
    samples.into_iter().enumerate().map(describe).collect()
}

fn with_mutual<M: Matcher>(
    matcher: &M,
    references: &[M::Description],
    fit: impl FnOnce(&References<'_, M>) -> Result<M::Profile>,
) -> Result<M::Profile> {
    let pairs: Vec<_> = pairs(references.len()).collect();
    let compare =
        |&(first, second): &(usize, usize)| matcher.compare(&references[first], &references[second]);
    let mutual: Vec<_> = if pairs.len() < PARALLEL_PAIRS {
        pairs.iter().map(compare).collect::<Result<_>>()?
    } else {
        pairs.par_iter().map(compare).collect::<Result<_>>()?
    };
    fit(&References { descriptions: &references.iter().collect::<Vec<_>>(), mutual: &mutual })
}

impl<M: Matcher> Verifier for Enrolled<M> {
    fn verify(&self, sample: &Sample, thresholds: Option<Thresholds>) -> Result<Verdict> {
        let matcher = &self.matcher;
        let probe = matcher.describe(sample)?;
        let comparisons = self.compare_with_each(&probe)?;
        let case = Case { profile: &self.profile, probe: &probe, comparisons: &comparisons };
        let (score, decision, copy_of) =
            case.judge(matcher, thresholds.unwrap_or(Matcher::thresholds(matcher)));
        if !score.is_finite() {
            return Err(Error::Template(
                "the template's profile is malformed: it gives no finite score".into(),
            ));
        }
        let reasons = match copy_of {
            Some(index) => {
                vec![format!("it is a copy of enrolled sample {}: nobody signs twice alike", index + 1)]
            }
            None => matcher.reasons(&case, decision),
        };
        Ok(Verdict { decision, score, reasons, copy_of, against_strangers: matcher.against_strangers(&case) })
    }

    fn strength(&self) -> Option<Strength> {
        self.matcher.strength(&self.profile, self.references.len())
    }

    fn repeats(&self) -> &[usize] {
        self.matcher.repeats(&self.profile)
    }

    fn fitted(&self) -> Result<Fitted> {
        let profile =
            rmp_serde::to_vec_named(&self.profile).map_err(|error| Error::Template(error.to_string()))?;
        Ok(Fitted { revision: self.matcher.revision(), profile })
    }

    fn adapted(
        &self,
        sample: &Sample,
        enrolled: &[Sample],
        thresholds: Option<Thresholds>,
    ) -> Admission<(Box<dyn Verifier>, usize)> {
        let probe = self.matcher.describe(sample)?;
        let comparisons = self.compare_with_each(&probe)?;
        let case = Case { profile: &self.profile, probe: &probe, comparisons: &comparisons };
        let references: Vec<_> = self.references.iter().map(Arc::as_ref).collect();
        let known: HashMap<_, _> = pairs(references.len()).zip(&self.mutual).collect();
        let compare = |first, second| match known.get(&(first, second)) {
            Some(&comparison) => Ok(comparison.clone()),
            None => self.matcher.compare(references[first], references[second]),
        };
        let enrolled: Vec<_> = enrolled.iter().collect();
        let applicant = Applicant { sample, case, enrolled: &enrolled, references: &references };
        Ok(applicant.admit(&self.matcher, thresholds, compare)?.map(
            |Refreshed { evicted, mutual, profile }| {
                let mut references = self.references.clone();
                let evicted = references.drain(evicted).count();
                references.push(Arc::new(probe));
                (Box::new(Self { matcher: self.matcher.clone(), references, profile, mutual }) as _, evicted)
            },
        ))
    }
}
