//! Which verified samples join a signer's references, and which leave. Templates and evaluations both ask here.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::matcher::{Case, MAX_REFERENCES, Matcher, References, pairs};
use crate::{Error, Pen, Result, Sample, Thresholds};

/// How far above the accept threshold a sample must score. On train writers' later sittings the EER was alike from
/// 0.3 to 1.4, at the cost of a few acceptances; a forgery that gets in does lasting harm, so it is near the top.
const MARGIN: f64 = 1.0;

/// How many adapted samples are kept. On the same trials three did a little worse, and ten little better.
const CAPACITY: usize = 5;

/// Of the slowest enrolled rate. It lets 100 Hz follow 133 Hz, but not 60 Hz follow 100 Hz.
const LEAST_RATE_SHARE: f64 = 0.7;

/// Why a sample did not join a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hindrance {
    /// It was not accepted, or only narrowly.
    LowScore,
    /// It is a copy of a sample that the template holds.
    Copy,
    /// It has pressure and the enrolled references have none, or the reverse.
    OtherChannels,
    /// It has markedly fewer points a second than any enrolled reference.
    Coarse,
    /// The enrolled references alone do not vouch for it.
    FarFromEnrolled,
    /// Enrolment would refuse it beside the other references.
    Unfit,
    /// The template was enrolled from as many references as it can hold.
    Full,
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LowScore => "its score is not well above the accept threshold",
            Self::Copy => "it is a copy of a sample in the template",
            Self::OtherChannels => {
                "it must have pressure if the enrolled samples do, and none if they do not"
            }
            Self::Coarse => "it has markedly fewer points a second than the enrolled samples",
            Self::FarFromEnrolled => "the enrolled samples alone do not vouch for it",
            Self::Unfit => "enrolment would refuse it beside the other references",
            Self::Full => "the enrolled samples fill the template",
        })
    }
}

/// What there is once a sample has joined, or why it has not.
pub(crate) type Admission<T> = Result<Result<T, Hindrance>>;

/// What a sample's verdict alone says against it. Of the two pairs of thresholds, the stricter counts.
pub(crate) fn hindrance_in(
    score: f64,
    is_copy: bool,
    shipped: Thresholds,
    own: Option<Thresholds>,
) -> Option<Hindrance> {
    if is_copy {
        return Some(Hindrance::Copy);
    }
    let is_clear = score >= stricter_accept(shipped, own) + MARGIN;
    (!is_clear).then_some(Hindrance::LowScore)
}

fn stricter_accept(shipped: Thresholds, own: Option<Thresholds>) -> f64 {
    own.map_or(shipped.accept, |own| shipped.accept.max(own.accept))
}

/// A sample that might join a signer's references.
pub(super) struct Applicant<'a, M: Matcher> {
    pub sample: &'a Sample,
    pub case: Case<'a, M>,
    /// The first references, which never leave.
    pub enrolled: &'a [&'a Sample],
    /// The enrolled, then the adapted from the oldest on.
    pub references: &'a [&'a M::Description],
}

/// The references after a sample has joined them as the last.
pub(super) struct Refreshed<M: Matcher> {
    /// The positions of those that made room.
    pub evicted: Range<usize>,
    pub mutual: Vec<M::Comparison>,
    pub profile: M::Profile,
}

impl<M: Matcher> Applicant<'_, M> {
    /// `compare` takes two of the references' positions, the lower first. Only a promising sample has it called.
    pub fn admit(
        &self,
        matcher: &M,
        own: Option<Thresholds>,
        compare: impl Fn(usize, usize) -> Result<M::Comparison>,
    ) -> Admission<Refreshed<M>> {
        let (enrolled, held) = (self.enrolled.len(), self.references.len());
        let room = CAPACITY.min(MAX_REFERENCES.saturating_sub(enrolled));
        let (score, _, copy_of) = self.case.judge(matcher, matcher.thresholds());
        let hindrance = hindrance_in(score, copy_of.is_some(), matcher.thresholds(), own)
            .or((room == 0).then_some(Hindrance::Full))
            .or_else(|| self.recording_fault());
        if let Some(hindrance) = hindrance {
            return Ok(Err(hindrance));
        }

        let evicted = enrolled..enrolled + (held + 1 - enrolled).saturating_sub(room);
        let kept: Vec<usize> = (0..held).filter(|position| !evicted.contains(position)).collect();
        let between = |(first, second): (usize, usize)| match kept.get(second) {
            Some(&second) => compare(kept[first], second),
            None => Ok(self.case.comparisons[kept[first]].clone()),
        };
        let mutual: Vec<_> = pairs(kept.len() + 1).map(between).collect::<Result<_>>()?;
        let descriptions: Vec<_> =
            kept.iter().map(|&position| self.references[position]).chain([self.case.probe]).collect();
        let joined = References { descriptions: &descriptions, mutual: &mutual };
        if self.is_adrift(matcher, &joined, stricter_accept(matcher.thresholds(), own))? {
            return Ok(Err(Hindrance::FarFromEnrolled));
        }
        match joined.vet_and_fit(matcher, &[]) {
            Ok(profile) => Ok(Ok(Refreshed { evicted, mutual, profile })),
            Err(Error::Refused { .. }) => Ok(Err(Hindrance::Unfit)),
            Err(error) => Err(error),
        }
    }

    /// Less detail in a reference would blur the template. More would have the signer's own pad marked down.
    fn recording_fault(&self) -> Option<Hindrance> {
        let pen = |sample| <&Pen>::try_from(sample).ok();
        let (offered, enrolled) =
            (pen(self.sample)?, || self.enrolled.iter().filter_map(|&sample| pen(sample)));
        if offered.pressure().is_some() != enrolled().any(|pen| pen.pressure().is_some()) {
            return Some(Hindrance::OtherChannels);
        }
        let slowest = enrolled().filter_map(Pen::rate_hz).reduce(f64::min)?;
        offered.rate_hz().is_none_or(|rate| rate < LEAST_RATE_SHARE * slowest).then_some(Hindrance::Coarse)
    }

    /// Without this, a chain of samples, each near the last, could lead a template to any signature. On train
    /// writers, asking only that the enrolled references not reject a sample left forgers better off at the end.
    fn is_adrift(&self, matcher: &M, joined: &References<'_, M>, accept: f64) -> Result<bool> {
        let count = self.enrolled.len();
        let mutual: Vec<_> = joined
            .pairs()
            .filter(|((_, second), _)| *second < count)
            .map(|(_, compared)| compared.clone())
            .collect();
        let profile =
            &matcher.fit(&References { descriptions: &self.references[..count], mutual: &mutual })?;
        let anchored = Case { profile, probe: self.case.probe, comparisons: &self.case.comparisons[..count] };
        Ok(matcher.score(&anchored) < accept)
    }
}
