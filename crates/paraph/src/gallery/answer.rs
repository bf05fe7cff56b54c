//! From each candidate's verdict to a name, or nobody.

use serde::Serialize;

use crate::numbers::log_sum;
use crate::{Decision, Thresholds, Verdict};

/// Up to this many signers, each is decided as if verified alone, and a larger gallery is held to the strangers
/// that this one names. Among train writers, strangers' best scores rose by 1 with each tenfold of signers and
/// were near -1 at 100,000 pairs, which puts that at about 1 in 100,000. Holding it lower costs genuine signers.
const SMALL_GALLERY: usize = 100;

/// The answer to "who wrote this?".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Identification {
    /// The writer: the first candidate, if accepted. `None` is nobody.
    pub signer: Option<String>,
    /// The likeliest writers, best first, followed by any whose reference the sample copies.
    pub candidates: Vec<Candidate>,
}

/// One signer's verdict on a sample.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The name that the signer has in the gallery.
    pub signer: String,
    /// The score that their template gives, with a decision that allows for the other signers.
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Identification {
    /// From the `candidates` that were verified, of `signers` in all.
    pub(super) fn new(
        mut candidates: Vec<Candidate>,
        signers: usize,
        thresholds: Thresholds,
        most: usize,
    ) -> Self {
        candidates.sort_by(|a, b| b.verdict.score.total_cmp(&a.verdict.score).then(a.signer.cmp(&b.signer)));
        // Somebody who is enrolled twice must not pass under one name with a copy from the other.
        let is_copy = candidates.iter().any(|found| found.verdict.copy_of.is_some());
        let mut ceiling =
            is_copy.then_some((Decision::Reject, "it is a copy of another signer's enrolled sample"));
        for Candidate { verdict, .. } in &mut candidates {
            if let Some(score) = score_among(signers, verdict) {
                let cause =
                    format!("among {signers} signers, a stranger might match one this well by chance");
                lower(verdict, thresholds.decide(score), &cause);
            }
            if let Some((decision, cause)) = ceiling {
                lower(verdict, decision, cause);
            }
            if !is_copy {
                ceiling = Some((verdict.decision, "another signer matches it better"));
            }
        }
        let named = candidates.first().filter(|best| best.verdict.decision == Decision::Accept);
        let signer = named.map(|best| best.signer.clone());
        let ranked = candidates.into_iter().enumerate();
        let listed = ranked.filter(|(rank, found)| *rank < most || found.verdict.copy_of.is_some());
        Self { signer, candidates: listed.map(|(_, found)| found).collect() }
    }
}

/// The score with a stranger's chance counted for every [`SMALL_GALLERY`], and a skilled forger's still once.
///
/// A score is -log10 of the mean of the two chances. A forger aims at one signer however many there are,
/// so taking the gallery's size off the whole score would turn genuine signers away for nothing.
fn score_among(signers: usize, verdict: &Verdict) -> Option<f64> {
    let further = signers.checked_sub(SMALL_GALLERY)? as f64 / SMALL_GALLERY as f64;
    let against_the_rest = verdict.against_strangers? - (further / 2.0).log10();
    Some(-log_sum(-verdict.score, -against_the_rest))
}

fn lower(verdict: &mut Verdict, to: Decision, cause: &str) {
    if matches!(
        (verdict.decision, to),
        (Decision::Accept, Decision::Unsure) | (Decision::Accept | Decision::Unsure, Decision::Reject)
    ) {
        verdict.decision = to;
        verdict.reasons.insert(0, cause.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decisions(signers: usize, ratios: &[(f64, f64)]) -> (Option<String>, Vec<Decision>) {
        let thresholds = Thresholds::new(-0.5, 1.0).unwrap();
        let candidate = |&(score, strangers): &(f64, f64)| {
            let (decision, against_strangers) = (thresholds.decide(score), Some(strangers));
            let verdict = Verdict { decision, score, reasons: Vec::new(), copy_of: None, against_strangers };
            Candidate { signer: score.to_string(), verdict }
        };
        let found = Identification::new(ratios.iter().map(candidate).collect(), signers, thresholds, 10);
        (found.signer, found.candidates.iter().map(|found| found.verdict.decision).collect())
    }

    #[test]
    fn only_the_ratio_against_strangers_must_outweigh_the_gallery() {
        assert_eq!(decisions(100, &[(1.0, 1.0)]).0.as_deref(), Some("1"));
        assert_eq!(decisions(10_000, &[(2.0, 3.0)]).1, [Decision::Accept]);
        assert_eq!(decisions(100_000, &[(2.0, 3.0)]), (None, vec![Decision::Unsure]));
        assert_eq!(decisions(10_000_000, &[(2.0, 3.0)]), (None, vec![Decision::Reject]));
        assert_eq!(decisions(10_000_000, &[(1.1, 7.0)]).0.as_deref(), Some("1.1"));
    }

    #[test]
    fn nobody_fares_better_than_a_better_match() {
        assert_eq!(decisions(100_000, &[(1.5, 8.0), (2.0, 3.0)]), (None, vec![Decision::Unsure; 2]));
    }
}
