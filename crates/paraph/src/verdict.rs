use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The answer to "did the enrolled person write this?".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// What to do with the sample.
    pub decision: Decision,
    /// Finite; higher is more genuine. The default methods give a log10 likelihood ratio: at 2, such a
    /// sample comes from the signer a hundred times as often as from a forger.
    pub score: f64,
    /// Why, in plain words. They would help a forger, so show them to the operator alone.
    pub reasons: Vec<String>,
    /// The reference, counted from 0, that the sample is a copy of. Adapted samples follow the enrolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<usize>,
    /// The part of a default method's score that must outweigh a gallery's size.
    #[serde(skip)]
    pub(crate) against_strangers: Option<f64>,
}

/// What to do with a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// Take it as the signer's.
    Accept,
    /// Ask for another signature, or let a person decide.
    Unsure,
    /// Take it as somebody else's, or as a copy.
    Reject,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accept => "accept",
            Self::Unsure => "unsure",
            Self::Reject => "reject",
        })
    }
}

/// The two scores that part the three decisions. A score on a threshold gets the better decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Thresholds {
    pub(crate) reject: f64,
    pub(crate) accept: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    reject: f64,
    accept: f64,
}

impl TryFrom<Unchecked> for Thresholds {
    type Error = Error;

    fn try_from(given: Unchecked) -> Result<Self> {
        Self::new(given.reject, given.accept)
    }
}

impl Thresholds {
    /// Rejects below `reject` and accepts from `accept`. If they are equal, no score is unsure.
    pub fn new(reject: f64, accept: f64) -> Result<Self> {
        if reject.is_finite() && accept.is_finite() && reject <= accept {
            return Ok(Self { reject, accept });
        }
        Err(Error::Setting(format!(
            "thresholds must be finite, with reject ({reject}) at most accept ({accept})"
        )))
    }

    /// Scores below this are rejected.
    pub fn reject(&self) -> f64 {
        self.reject
    }

    /// Scores from this up are accepted.
    pub fn accept(&self) -> f64 {
        self.accept
    }

    /// The decision for a score.
    pub fn decide(&self, score: f64) -> Decision {
        if score >= self.accept {
            Decision::Accept
        } else if score >= self.reject {
            Decision::Unsure
        } else {
            Decision::Reject
        }
    }
}
