//! Asks whether any signature on a document is the signer's.

use serde::Serialize;

use super::Template;
use crate::{Decision, Error, Location, Reading, Result, Thresholds, Verdict};

/// The verdict on a document, and the signature that it is about.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Located {
    /// That of the likeliest signature.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Where that is, if the document is a picture.
    #[serde(rename = "signature", skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

impl Located {
    pub(crate) fn best(all: Vec<Self>) -> Result<Self> {
        let rank = |own: &Self| (own.verdict.decision == Decision::Accept, own.verdict.copy_of.is_some());
        let best = all
            .into_iter()
            .max_by(|a, b| rank(a).cmp(&rank(b)).then(a.verdict.score.total_cmp(&b.verdict.score)));
        best.ok_or_else(|| Error::invalid("there are no signatures"))
    }
}

impl Template {
    /// The best verdict on any of a document's signatures, as [`read_all`](crate::ReadOptions::read_all) gives them.
    ///
    /// Unless one is accepted, a copy of an enrolled sample comes first, lest a bystander's signature hide it.
    pub fn verify_any(&self, signatures: &[Reading], thresholds: Option<Thresholds>) -> Result<Located> {
        Located::best(self.verify_each(signatures, thresholds)?)
    }

    pub(crate) fn verify_each(
        &self,
        signatures: &[Reading],
        thresholds: Option<Thresholds>,
    ) -> Result<Vec<Located>> {
        let verify = |own: &Reading| {
            Ok(Located { verdict: self.verify_at(&own.sample, thresholds)?, location: own.location })
        };
        signatures.iter().map(verify).collect()
    }
}
