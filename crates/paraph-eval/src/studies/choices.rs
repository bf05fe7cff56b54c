//! How errors depend on the choice of references, as in Tables I and II of the accelerometer paper.

use itertools::Itertools;
use paraph::Decision;
use serde::Serialize;

use crate::run::{TrialOutcome, in_role};
use crate::summary::{Summary, percent};
use crate::{Dataset, Protocol, Role, Trial};

/// The errors under every choice of references. Unsure counts as not accepted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choices {
    /// Of the groups' mean rates, in percent.
    pub false_reject: Option<Summary>,
    /// The same for imitations accepted.
    pub false_accept: Option<Summary>,
    /// One for each writer, or under [`Protocol::Within`] for each of their sittings.
    pub groups: Vec<ChoiceGroup>,
}

/// The choices from one pool of references.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChoiceGroup {
    /// The writer's name.
    pub writer: String,
    /// The sitting that references came from, if they came from one.
    pub session: Option<u32>,
    /// The mean over the choices, in percent.
    pub false_reject: Option<f64>,
    /// The same for imitations accepted.
    pub false_accept: Option<f64>,
    /// Each combination of errors that occurred.
    pub outcomes: Vec<ChoiceCount>,
}

/// How many choices of references led to one combination of errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "counts, as named")]
pub struct ChoiceCount {
    pub genuine_rejected: usize,
    pub forgeries_accepted: usize,
    pub choices: usize,
}

impl Choices {
    pub(crate) fn of(
        dataset: &Dataset,
        protocol: Protocol,
        trials: &[Trial],
        outcomes: &[TrialOutcome],
    ) -> Self {
        let pool = |trial: &Trial| {
            let entry = &dataset.entries[trial.references[0]];
            (&entry.writer, entry.session.filter(|_| protocol != Protocol::Random))
        };
        let pools = trials.iter().zip(outcomes).chunk_by(|(trial, _)| pool(trial));
        let group = |((writer, session), tried): ((&String, _), itertools::Group<'_, _, _, _>)| {
            ChoiceGroup::of(writer, session, &tried.map(|(_, outcome)| outcome).collect_vec())
        };
        let groups = pools.into_iter().map(group).collect_vec();
        let summary = |rate: fn(&ChoiceGroup) -> Option<f64>| {
            Summary::of(&groups.iter().filter_map(rate).collect_vec())
        };
        Self {
            false_reject: summary(|group| group.false_reject),
            false_accept: summary(|group| group.false_accept),
            groups,
        }
    }
}

impl ChoiceGroup {
    fn of(writer: &str, session: Option<u32>, trials: &[&TrialOutcome]) -> Self {
        let errors = |trials: &[&TrialOutcome], role| {
            let is_wrong = |decision| (decision == Some(Decision::Accept)) != (role == Role::Genuine);
            in_role(trials.iter().copied(), role).map(|outcome| is_wrong(outcome.decision)).collect_vec()
        };
        let count = |trial, role| errors(&[trial], role).into_iter().filter(|&is_wrong| is_wrong).count();
        let counts =
            trials.iter().counts_by(|&trial| (count(trial, Role::Genuine), count(trial, Role::Skilled)));
        let outcome = |((genuine_rejected, forgeries_accepted), choices)| ChoiceCount {
            genuine_rejected,
            forgeries_accepted,
            choices,
        };
        Self {
            writer: writer.to_owned(),
            session,
            false_reject: percent(errors(trials, Role::Genuine)),
            false_accept: percent(errors(trials, Role::Skilled)),
            outcomes: counts.into_iter().sorted().map(outcome).collect(),
        }
    }
}
