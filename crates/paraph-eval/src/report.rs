//! What an evaluation found.

use paraph::Decision;
use serde::Serialize;

use crate::metrics::equal_error_rate;
use crate::{Plan, Role};

/// The result of [`evaluate`](crate::evaluate).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The method's name.
    pub method: String,
    /// The part of the data set that was used, if not all.
    pub split: Option<String>,
    /// How trials were drawn.
    #[serde(flatten)]
    pub plan: Plan,
    /// How many writers had trials.
    pub writers: usize,
    /// The method's errors.
    #[serde(flatten)]
    pub figures: Figures,
    /// The errors of judging by duration alone, in the same trials.
    pub duration_only: Option<Figures>,
    /// Each file that could not be used and each refused enrolment, with the cause.
    pub problems: Vec<String>,
}

/// Percentages, each the mean over the rounds; `None` where the set has no such probes.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The equal error rate against imitations, with one threshold for all writers.
    pub eer_skilled: Option<f64>,
    /// The same against other writers' own signatures.
    pub eer_random: Option<f64>,
    /// The decisions on the writers' own signatures.
    pub genuine: Option<Rates>,
    /// The decisions on imitations.
    pub skilled: Option<Rates>,
    /// The decisions on other writers' signatures.
    pub random: Option<Rates>,
    /// The enrolments that were refused.
    pub enrol_failed: f64,
}

/// The percentage of probes that got each decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "one field a decision")]
pub struct Rates {
    pub accept: f64,
    pub unsure: f64,
    pub reject: f64,
}

pub(crate) struct Outcome {
    pub role: Role,
    pub score: f64,
    pub decision: Option<Decision>,
}

pub(crate) struct TrialOutcome {
    pub round: usize,
    pub is_enrolled: bool,
    pub outcomes: Vec<Outcome>,
    pub problems: Vec<String>,
}

impl Figures {
    /// From trials in the order of their rounds.
    pub(crate) fn of(trials: &[TrialOutcome]) -> Self {
        let over_rounds = |share: &dyn Fn(&[TrialOutcome]) -> Option<f64>| {
            let shares: Vec<f64> = trials.chunk_by(|a, b| a.round == b.round).filter_map(share).collect();
            (!shares.is_empty()).then(|| 100.0 * shares.iter().sum::<f64>() / shares.len() as f64)
        };
        let eer = |forged| {
            over_rounds(&|round| equal_error_rate(&scores(round, Role::Genuine), &scores(round, forged)))
        };
        let rates = |role| {
            let rate = |decision| over_rounds(&|round| share_decided(round, role, decision));
            Some(Rates {
                accept: rate(Decision::Accept)?,
                unsure: rate(Decision::Unsure)?,
                reject: rate(Decision::Reject)?,
            })
        };
        Self {
            eer_skilled: eer(Role::Skilled),
            eer_random: eer(Role::Random),
            genuine: rates(Role::Genuine),
            skilled: rates(Role::Skilled),
            random: rates(Role::Random),
            enrol_failed: over_rounds(&|round| share(round.iter().map(|trial| !trial.is_enrolled)))
                .unwrap_or_default(),
        }
    }
}

fn in_role(round: &[TrialOutcome], role: Role) -> impl Iterator<Item = &Outcome> {
    round.iter().flat_map(|trial| &trial.outcomes).filter(move |outcome| outcome.role == role)
}

fn scores(round: &[TrialOutcome], role: Role) -> Vec<f64> {
    in_role(round, role).map(|outcome| outcome.score).collect()
}

fn share_decided(round: &[TrialOutcome], role: Role, decision: Decision) -> Option<f64> {
    let decisions: Vec<Decision> =
        in_role(round, role).map(|outcome| outcome.decision).collect::<Option<_>>()?;
    share(decisions.into_iter().map(|given| given == decision))
}

fn share(holds: impl Iterator<Item = bool>) -> Option<f64> {
    let (held, all) = holds.fold((0_u32, 0_u32), |(held, all), holds| (held + u32::from(holds), all + 1));
    (all > 0).then(|| f64::from(held) / f64::from(all))
}
