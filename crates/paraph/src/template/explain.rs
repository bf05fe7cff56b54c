//! Finds the reference to show a sample beside.

use super::Template;
use crate::alignment::Pairing;
use crate::explain::Comparison;
use crate::{Error, Explanation, Result, Sample, Thresholds};

impl Template {
    /// Verifies as [`verify_at`](Self::verify_at) does, and lays the sample over its nearest reference.
    ///
    /// Fails for a compact template, which keeps none.
    pub fn explain(&self, sample: &Sample, thresholds: Option<Thresholds>) -> Result<Explanation> {
        self.check_explains()?;
        let verdict = self.verify_at(sample, thresholds)?;
        let engine = self.method.engine(self.kind)?;
        let mut nearest: Option<(usize, Pairing, bool)> = None;
        for (index, stored) in self.references.iter().chain(self.adapted()).enumerate() {
            if verdict.copy_of.is_some_and(|copied| copied != index) {
                continue;
            }
            let reference = stored.restore()?;
            let alignment = engine.align(&reference, sample)?;
            if nearest.as_ref().is_none_or(|(_, best, _)| alignment.distance() < best.distance()) {
                nearest = Some((index, alignment, reference.duration_s().and(sample.duration_s()).is_some()));
            }
        }
        let (reference, alignment, is_timed) = nearest.ok_or_else(no_references)?;
        Ok(Explanation {
            verdict,
            reference,
            method: self.method.clone(),
            thresholds: thresholds.unwrap_or(engine.thresholds()),
            enrolled: self.reference_count,
            comparison: Comparison::new(alignment, is_timed),
        })
    }

    /// Fails if the template keeps no signature for [`explain`](Self::explain) to show.
    pub fn check_explains(&self) -> Result<()> {
        if self.references.is_empty() { Err(no_references()) } else { Ok(()) }
    }
}

fn no_references() -> Error {
    Error::Unusable("a compact template keeps no signatures to show; enrol with another method".into())
}
