//! The error rates of a run.

use itertools::Itertools;
use paraph::Decision;
use serde::Serialize;

use crate::Role;
use crate::metrics::equal_error_rate;
use crate::run::{TrialOutcome, hardest_forgeries, in_role, rounds, scores};
use crate::summary::{mean, percent};

/// Percentages, each the mean over the rounds; `None` where the set has no such probes.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The equal error rate against imitations, with one threshold for all writers.
    pub eer_skilled: Option<f64>,
    /// The same against other writers' own signatures.
    pub eer_random: Option<f64>,
    /// Against imitations, with each enrolment's own best threshold. That is chosen after the test, so no
    /// product can reach this figure; it is here because many papers report it.
    pub eer_skilled_per_writer_threshold: Option<f64>,
    /// The decisions on the writers' own signatures.
    pub genuine: Option<Rates>,
    /// The decisions on imitations.
    pub skilled: Option<Rates>,
    /// The decisions on other writers' signatures.
    pub random: Option<Rates>,
    /// How many of the accepted are genuine, among genuine samples and imitations (or, with none, other writers').
    pub precision: Option<f64>,
    /// How many of the genuine are accepted.
    pub recall: Option<f64>,
    /// How many are accepted if genuine and not if forged, among the same samples as for precision.
    pub accuracy: Option<f64>,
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

/// How one writer fared, in percent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WriterFigures {
    /// The writer's name.
    pub writer: String,
    /// Their own signatures that were not accepted.
    pub false_reject: Option<f64>,
    /// Imitations (or, in a set with none, other writers' signatures) that were.
    pub false_accept: Option<f64>,
    /// Against those forgeries, at the writer's own best threshold.
    pub eer: Option<f64>,
}

impl Figures {
    /// From trials in the order of their rounds.
    pub(crate) fn of(trials: &[TrialOutcome]) -> Self {
        let over_rounds =
            |figure: &dyn Fn(&[TrialOutcome]) -> Option<f64>| mean(rounds(trials).filter_map(figure));
        let rates = |role| {
            let rate = |wanted| {
                over_rounds(&|round| {
                    percent(decisions(round, role)?.into_iter().map(|given| given == wanted))
                })
            };
            Some(Rates {
                accept: rate(Decision::Accept)?,
                unsure: rate(Decision::Unsure)?,
                reject: rate(Decision::Reject)?,
            })
        };
        let forged = hardest_forgeries(trials);
        // For each probe: whether it is genuine, and whether it was accepted.
        let truths = |round: &[TrialOutcome]| {
            let side = |role| {
                Some(
                    decisions(round, role)?
                        .into_iter()
                        .map(move |given| (role == Role::Genuine, given == Decision::Accept)),
                )
            };
            Some(side(Role::Genuine)?.chain(side(forged)?))
        };
        let genuine = rates(Role::Genuine);
        Self {
            eer_skilled: mean_eer(trials, Role::Skilled),
            eer_random: mean_eer(trials, Role::Random),
            eer_skilled_per_writer_threshold: mean(
                trials.iter().filter_map(|trial| eer([trial], Role::Skilled)),
            ),
            genuine,
            skilled: rates(Role::Skilled),
            random: rates(Role::Random),
            precision: over_rounds(&|round| {
                percent(truths(round)?.filter(|truth| truth.1).map(|truth| truth.0))
            }),
            recall: genuine.map(|rates| rates.accept),
            accuracy: over_rounds(&|round| {
                percent(truths(round)?.map(|(genuine, accepted)| genuine == accepted))
            }),
            enrol_failed: over_rounds(&|round| percent(round.iter().map(|trial| !trial.is_enrolled)))
                .unwrap_or_default(),
        }
    }
}

impl WriterFigures {
    /// Worst first.
    pub(crate) fn ranked(trials: &[TrialOutcome], names: &[&str]) -> Vec<Self> {
        let forged = hardest_forgeries(trials);
        let of_writer = |(writer, own): (usize, Vec<&TrialOutcome>)| {
            let accepted = |role| {
                percent(
                    decisions(own.iter().copied(), role)?.into_iter().map(|given| given == Decision::Accept),
                )
            };
            Self {
                writer: names[writer].to_owned(),
                false_reject: accepted(Role::Genuine).map(|accepted| 100.0 - accepted),
                false_accept: accepted(forged),
                eer: mean(own.iter().filter_map(|&trial| eer([trial], forged))),
            }
        };
        let errors = |one: &Self| {
            one.false_reject
                .map_or(one.eer.unwrap_or_default(), |own| own + one.false_accept.unwrap_or_default())
        };
        let writers = trials.iter().into_group_map_by(|trial| trial.writer).into_iter().map(of_writer);
        writers
            .sorted_by(|a, b| errors(b).total_cmp(&errors(a)).then_with(|| a.writer.cmp(&b.writer)))
            .collect()
    }
}

/// The mean of the rounds' equal error rates, in percent.
pub(crate) fn mean_eer(trials: &[TrialOutcome], forged: Role) -> Option<f64> {
    mean(rounds(trials).filter_map(|round| eer(round, forged)))
}

fn eer<'a>(trials: impl IntoIterator<Item = &'a TrialOutcome> + Clone, forged: Role) -> Option<f64> {
    equal_error_rate(&scores(trials.clone(), Role::Genuine), &scores(trials, forged))
        .map(|share| 100.0 * share)
}

/// `None` if the scorer has no thresholds.
fn decisions<'a>(trials: impl IntoIterator<Item = &'a TrialOutcome>, role: Role) -> Option<Vec<Decision>> {
    in_role(trials, role).map(|outcome| outcome.decision).collect()
}
