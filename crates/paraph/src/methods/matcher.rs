//! What a method has to supply, and the steps that all methods share.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::alignment::Pairing;
pub(crate) use crate::numbers::pairs;
use crate::{Decision, Error, Result, Sample, Strength, Thresholds};

/// With fewer references, markedly more genuine signatures are turned away.
pub const ADVISED_REFERENCES: usize = 5;

/// The most references in a template.
pub const MAX_REFERENCES: usize = 50;

/// The score of a copy. A caller who reads scores alone must not take a replay for the best of matches.
const COPY_SCORE: f64 = -20.0;

/// One method for one kind of sample: describe, compare, fit, score.
///
/// The split lets an evaluation describe each sample and compare each pair once, whatever the references.
pub(crate) trait Matcher: Clone + Send + Sync + 'static {
    /// The features of one sample.
    type Description: Send + Sync;
    /// How two samples differ.
    type Comparison: Clone + Send + Sync;
    /// What enrolment learns. Templates store it.
    type Profile: Serialize + DeserializeOwned + Send + Sync;

    /// Whether [`compare`](Self::compare) gives the same for its arguments in either order.
    const IS_SYMMETRIC: bool = true;

    /// Changes whenever a stored profile would no longer be what `fit` gives, which has it fitted again.
    fn revision(&self) -> u32;

    fn thresholds(&self) -> Thresholds;

    fn describe(&self, sample: &Sample) -> Result<Self::Description>;

    fn compare(&self, reference: &Self::Description, probe: &Self::Description) -> Result<Self::Comparison>;

    /// A comparison as one number, for distance matrices; `None` if the method compares no pairs.
    fn distance(&self, comparison: &Self::Comparison) -> Option<f64>;

    /// Refuses references that would make an unsafe template. It is not run again on a stored template,
    /// which must open whatever later versions think of it.
    fn vet(&self, references: &References<'_, Self>) -> Result<()>;

    fn fit(&self, references: &References<'_, Self>) -> Result<Self::Profile>;

    /// Fits against samples that the signer did not write, if the method learns from any.
    fn fit_against(
        &self,
        references: &References<'_, Self>,
        _negatives: &[&Self::Description],
    ) -> Result<Self::Profile> {
        self.fit(references)
    }

    /// Finite; higher is more genuine.
    fn score(&self, case: &Case<'_, Self>) -> f64;

    /// The log10 likelihood ratio of the signer against other people's own signatures, if the score holds one.
    fn against_strangers(&self, _case: &Case<'_, Self>) -> Option<f64> {
        None
    }

    /// The numbers that a fitted calibration turns into the score, if there is one.
    fn evidence(&self, _case: &Case<'_, Self>) -> Vec<f64> {
        Vec::new()
    }

    /// A rating of a signer with so many `references`, if the method can give one.
    fn strength(&self, _profile: &Self::Profile, _references: usize) -> Option<Strength> {
        None
    }

    /// What speaks for or against the sample, weightiest first.
    fn reasons(&self, case: &Case<'_, Self>, decision: Decision) -> Vec<String>;

    /// Whether one of two compared samples was made from the other.
    fn is_copy(&self, _comparison: &Self::Comparison) -> bool {
        false
    }

    /// Whether two references may not both be enrolled.
    fn is_refused_as_copy(&self, comparison: &Self::Comparison) -> bool {
        self.is_copy(comparison)
    }

    /// The references that only repeat an earlier one, and so were not counted.
    fn repeats<'a>(&self, _profile: &'a Self::Profile) -> &'a [usize] {
        &[]
    }

    /// The probe laid over a reference, for an explanation. Published methods borrow the default's.
    fn align(&self, _reference: &Sample, _probe: &Sample) -> Result<Pairing> {
        Err(Error::Unusable("the method aligns no signatures".into()))
    }

    /// Whether verified samples may join the references. The score must be a log10 likelihood ratio that is
    /// calibrated for any number of them.
    fn adapts(&self) -> bool {
        false
    }
}

/// The references of one signer, with the comparison of every two.
pub(crate) struct References<'a, M: Matcher> {
    pub descriptions: &'a [&'a M::Description],
    /// In the order of [`pairs`].
    pub mutual: &'a [M::Comparison],
}

/// A sample beside an enrolled signer.
pub(crate) struct Case<'a, M: Matcher> {
    pub profile: &'a M::Profile,
    pub probe: &'a M::Description,
    /// The probe against each reference.
    pub comparisons: &'a [M::Comparison],
}

/// Refuses a number of references that no template takes, before any is read.
pub fn check_reference_count(count: usize) -> Result<()> {
    if (1..=MAX_REFERENCES).contains(&count) {
        return Ok(());
    }
    let cause = format!(
        "a template takes 1 to {MAX_REFERENCES} samples ({ADVISED_REFERENCES} are advised), not {count}"
    );
    Err(Error::Refused { samples: Vec::new(), cause })
}

/// Says of the reference at `index` why it could not be used.
pub(crate) fn refusal(index: usize, error: &Error) -> Error {
    Error::Refused { samples: vec![index], cause: error.to_string() }
}

impl<M: Matcher> References<'_, M> {
    /// Every two references, with their comparison.
    pub fn pairs(&self) -> impl Iterator<Item = ((usize, usize), &M::Comparison)> {
        pairs(self.descriptions.len()).zip(self.mutual)
    }

    /// Refuses a single reference, for a method that must see how a signer varies.
    pub fn check_several(&self, method: &str) -> Result<()> {
        if self.descriptions.len() > 1 {
            return Ok(());
        }
        let cause = format!("{method} needs at least 2 samples, to measure how far apart they are");
        Err(Error::Refused { samples: Vec::new(), cause })
    }

    /// Refuses references that fall into groups with nothing `alike` between them, and names all but the largest.
    pub fn check_one_signature(&self, alike: impl Fn(&M::Comparison) -> bool) -> Result<()> {
        let mut groups: Vec<usize> = (0..self.descriptions.len()).collect();
        for ((first, second), _) in self.pairs().filter(|(_, comparison)| alike(comparison)) {
            let (kept, merged) = (groups[first], groups[second]);
            groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        }
        let size = |index: &usize| groups.iter().filter(|&&group| group == groups[*index]).count();
        let largest = (0..groups.len()).map(|index| size(&index)).max().unwrap_or_default();
        if largest == groups.len() {
            return Ok(());
        }
        let outside: Vec<usize> = (0..groups.len()).filter(|index| size(index) < largest).collect();
        let (samples, cause) = if groups.len() - outside.len() == largest {
            (outside, "plainly not the same signature as the other samples")
        } else {
            ((0..groups.len()).collect(), "these are plainly not all the same signature")
        };
        Err(Error::Refused { samples, cause: cause.to_owned() })
    }

    pub(super) fn vet_and_fit(&self, matcher: &M, negatives: &[&M::Description]) -> Result<M::Profile> {
        matcher.vet(self)?;
        if let Some(((first, second), _)) =
            self.pairs().find(|(_, comparison)| matcher.is_refused_as_copy(comparison))
        {
            let cause = "one is a copy of the other; each reference must be signed anew".to_owned();
            return Err(Error::Refused { samples: vec![first, second], cause });
        }
        if negatives.is_empty() { matcher.fit(self) } else { matcher.fit_against(self, negatives) }
    }
}

impl<M: Matcher> Case<'_, M> {
    /// The score and the decision, and the reference that the probe copies, if it does.
    pub(super) fn judge(&self, matcher: &M, thresholds: Thresholds) -> (f64, Decision, Option<usize>) {
        match self.comparisons.iter().position(|comparison| matcher.is_copy(comparison)) {
            Some(reference) => (COPY_SCORE, Decision::Reject, Some(reference)),
            None => {
                let score = matcher.score(self);
                (score, thresholds.decide(score), None)
            }
        }
    }
}
