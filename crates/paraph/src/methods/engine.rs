//! Enrols and verifies with any matcher, and hides the matcher's types from templates.

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::corpus::{Remembering, Trials};
use super::matcher::{Case, Matcher, References, pairs, refusal};
use crate::{Error, Result, Sample, Thresholds, Verdict};

/// Comparing fewer pairs than this takes less time than waking other threads.
const PARALLEL_PAIRS: usize = 32;

/// A matcher, with its types erased.
pub(crate) trait Engine {
    fn thresholds(&self) -> Thresholds;
    fn enroll(&self, references: &[Sample], negatives: &[Sample]) -> Result<Box<dyn Verifier>>;
    fn restore(&self, references: &[Sample], fitted: &Fitted) -> Result<Box<dyn Verifier>>;
    fn trials<'a>(&self, samples: &'a [Sample]) -> Box<dyn Trials + 'a>;
}

/// An enrolled signer.
pub(crate) trait Verifier: Send + Sync {
    fn verify(&self, sample: &Sample, thresholds: Option<Thresholds>) -> Result<Verdict>;
    fn fitted(&self) -> Result<Fitted>;
}

/// A profile as templates store it.
#[derive(Serialize, Deserialize)]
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
    pub references: Vec<M::Description>,
    pub profile: M::Profile,
}

impl<M: Matcher> Engine for M {
    fn thresholds(&self) -> Thresholds {
        Matcher::thresholds(self)
    }

    fn enroll(&self, references: &[Sample], negatives: &[Sample]) -> Result<Box<dyn Verifier>> {
        let count = references.len();
        let mut references = describe_all(self, references.iter().chain(negatives))?;
        let negatives = references.split_off(count);
        let negatives: Vec<_> = negatives.iter().collect();
        let profile = with_mutual(self, &references, |compared| compared.vet_and_fit(self, &negatives))?;
        Ok(Box::new(Enrolled { matcher: self.clone(), references, profile }))
    }

    fn restore(&self, references: &[Sample], fitted: &Fitted) -> Result<Box<dyn Verifier>> {
        let references = describe_all(self, references)?;
        let profile = if fitted.revision == self.revision() {
            fitted.profile()?
        } else {
            with_mutual(self, &references, |compared| self.fit(compared))?
        };
        Ok(Box::new(Enrolled { matcher: self.clone(), references, profile }))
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
        let comparisons: Vec<_> = self
            .references
            .iter()
            .map(|reference| matcher.compare(reference, &probe))
            .collect::<Result<_>>()?;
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
        Ok(Verdict { decision, score, reasons, copy_of })
    }

    fn fitted(&self) -> Result<Fitted> {
        let profile =
            rmp_serde::to_vec_named(&self.profile).map_err(|error| Error::Template(error.to_string()))?;
        Ok(Fitted { revision: self.matcher.revision(), profile })
    }
}
