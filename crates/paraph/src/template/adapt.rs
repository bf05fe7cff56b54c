//! Refreshes a template with samples that it has verified.

use serde::Serialize;

use super::Template;
use super::stored::{self, StoredSample};
use crate::methods::{Fitted, hindrance_in};
use crate::{Hindrance, Result, Sample, Thresholds, Verdict};

/// A sample's verdict, and whether it then joined the template.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Adaptation {
    /// Against the template as it was.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether the template has changed, and so should be stored again.
    pub adapted: bool,
    /// Why it has not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hindrance: Option<Hindrance>,
}

/// What adaptation has added to a template.
#[derive(Clone)]
pub(super) struct Additions {
    /// The oldest first.
    pub samples: Vec<StoredSample>,
    /// What was learnt from the enrolled references alone.
    pub enrolled_fit: Fitted,
}

impl Template {
    /// Verifies as [`verify_at`](Self::verify_at) does, and keeps the sample as a further reference if it is
    /// clearly the signer's. The enrolled references stay for ever, and the oldest adapted one makes room.
    ///
    /// Own `thresholds` can make adaptation stricter, never laxer. Fails unless the method
    /// [adapts](crate::Method::check_adapts); after any failure the template is as it was.
    pub fn adapt(&mut self, sample: &Sample, thresholds: Option<Thresholds>) -> Result<Adaptation> {
        self.method.check_adapts(self.kind)?;
        let verdict = self.verify_at(sample, thresholds)?;
        self.adapt_after(sample, verdict, thresholds)
    }

    /// The second half of [`adapt`](Self::adapt), for a sample that has its `verdict` already.
    ///
    /// A low score or a copy costs no matching. Any other sample must still pass against the template as it is now.
    pub fn adapt_after(
        &mut self,
        sample: &Sample,
        verdict: Verdict,
        thresholds: Option<Thresholds>,
    ) -> Result<Adaptation> {
        self.method.check_adapts(self.kind)?;
        let shipped = self.method.thresholds(self.kind)?;
        let hindrance = match hindrance_in(verdict.score, verdict.copy_of.is_some(), shipped, thresholds) {
            None => self.take_in(StoredSample::of(sample)?, thresholds)?,
            found => found,
        };
        Ok(Adaptation { verdict, adapted: hindrance.is_none(), hindrance })
    }

    /// How many verified samples the template holds beside those that were enrolled.
    pub fn adapted_count(&self) -> usize {
        self.adapted().len()
    }

    /// Drops the adapted samples, which leaves the template as it was enrolled.
    pub fn forget_adapted(&mut self) -> Result<()> {
        if let Some(Additions { enrolled_fit, .. }) = &self.additions {
            let references = stored::restore_all(&self.references)?;
            self.verifier = self.method.engine(self.kind)?.restore(&references, enrolled_fit)?.into();
            self.additions = None;
        }
        Ok(())
    }

    pub(super) fn adapted(&self) -> &[StoredSample] {
        self.additions.as_ref().map_or(&[], |additions| &additions.samples)
    }

    /// From the stored form, as at enrolment, so that saving changes no answer.
    fn take_in(&mut self, sample: StoredSample, thresholds: Option<Thresholds>) -> Result<Option<Hindrance>> {
        let enrolled = stored::restore_all(&self.references)?;
        let (verifier, evicted) = match self.verifier.adapted(&sample.restore()?, &enrolled, thresholds)? {
            Ok(refreshed) => refreshed,
            Err(hindrance) => return Ok(Some(hindrance)),
        };
        let mut additions = match self.additions.take() {
            Some(additions) => additions,
            None => Additions { samples: Vec::new(), enrolled_fit: self.verifier.fitted()? },
        };
        additions.samples.drain(..evicted);
        additions.samples.push(sample);
        (self.additions, self.verifier) = (Some(additions), verifier.into());
        Ok(None)
    }
}
