//! Where the true writer ranks among all who are enrolled.

use itertools::Itertools;
use serde::Serialize;

use crate::run::{Progress, each};
use crate::scorer::Scorer;
use crate::summary::percent;
use crate::{Role, Trial};

/// Ranks further down than this interest nobody.
const MAX_RANK: usize = 20;

/// Each genuine probe against every writer's enrolment of its round. A tie counts against the true writer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Identification {
    /// How many writers there were to choose from.
    pub signers: usize,
    /// The percentage of probes whose writer is among the first 1, 2, 3 and so on.
    pub within_rank: Vec<f64>,
}

impl Identification {
    pub(crate) fn of(scorer: &dyn Scorer, trials: &[Trial], progress: Progress<'_>) -> Self {
        let (mut ranks, mut signers) = (Vec::new(), 0);
        for round in trials.chunk_by(|a, b| a.round == b.round) {
            let gallery = round.iter().dedup_by(|a, b| a.writer == b.writer).collect_vec();
            let own_probes = |(owner, trial): (usize, &&Trial)| {
                trial
                    .probes
                    .iter()
                    .filter(|probe| probe.0 == Role::Genuine)
                    .map(|probe| (owner, probe.1))
                    .collect_vec()
            };
            let probes = gallery.iter().enumerate().flat_map(own_probes).collect_vec();
            let scores: Vec<Vec<f64>> = each(&gallery, progress, |trial| {
                let enrolled = scorer.enroll(trial).ok();
                let score = |probe| enrolled.as_ref().and_then(|verify| verify(probe).ok());
                probes
                    .iter()
                    .map(|&(_, probe)| score(probe).map_or(f64::NEG_INFINITY, |answer| answer.0))
                    .collect()
            });
            ranks.extend(probes.iter().enumerate().map(|(column, &(owner, _))| {
                scores.iter().filter(|row| row[column] >= scores[owner][column]).count()
            }));
            signers = signers.max(gallery.len());
        }
        let within = |most| percent(ranks.iter().map(|&rank| rank <= most));
        Self { signers, within_rank: (1..=signers.min(MAX_RANK)).filter_map(within).collect() }
    }
}
