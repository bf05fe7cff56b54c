//! Templates that adapt as they are used, by their signers and by forgers alike.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use paraph::{Corpus, Decision, Enrolment, Error, Method, Result};
use serde::Serialize;

use crate::loaded::Loaded;
use crate::scorer::{Enrolled, Scorer, Source};
use crate::summary::{percent, quantile};
use crate::{Dataset, Label, Role, Trial};

/// What adaptation did to the templates, over all rounds.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Adapting {
    /// The writers' own signatures.
    pub genuine: Intake,
    /// Imitations.
    pub skilled: Intake,
    /// Other writers' signatures.
    pub random: Intake,
    /// All of a writer's imitations (or, with none, other writers' signatures) against the template as enrolled.
    pub forgers_at_start: Option<Forgers>,
    /// The same against the template after the last probe. One that it then holds counts as accepted: it would be
    /// rejected as a copy, but its forger could write another.
    pub forgers_at_end: Option<Forgers>,
}

/// How many probes of one role got into a template.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Intake {
    /// The probes that could be scored.
    pub offered: usize,
    /// Those that joined, for however long.
    pub adapted: usize,
}

/// How forgeries fare against templates at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forgers {
    /// The percentage that is accepted.
    pub accept: f64,
    /// The percentage that is accepted or unsure.
    pub not_rejected: f64,
    /// Their median score, which shows a shift too small to move the rates.
    pub median_score: f64,
}

/// Scores a trial by playing its probes in time order, each of which may adapt the template.
pub(crate) struct InTimeOrder<'a> {
    dataset: &'a Dataset,
    loaded: &'a Loaded,
    corpus: Corpus<'a>,
    hardest: Role,
    tally: Mutex<Tally>,
}

type Judged = (f64, Decision);

#[derive(Default)]
struct Tally {
    /// By [`Role`].
    intakes: [Intake; 3],
    at_start: Vec<Judged>,
    at_end: Vec<Judged>,
}

impl<'a> InTimeOrder<'a> {
    pub fn new(dataset: &'a Dataset, source: &'a Source<'_>, method: &Method) -> Result<Self> {
        let Source::Samples(loaded) = source else {
            return Err(Error::Setting("adaptation needs signatures, not bare distances".into()));
        };
        method.check_adapts(loaded.kind())?;
        let has_imitations = dataset.entries.iter().any(|entry| entry.label == Label::Forged);
        let hardest = if has_imitations { Role::Skilled } else { Role::Random };
        Ok(Self {
            dataset,
            loaded,
            corpus: Corpus::new(method, &loaded.samples)?,
            hardest,
            tally: Mutex::default(),
        })
    }

    /// Sums up the trials since the last call.
    pub fn take_findings(&self) -> Adapting {
        let Tally { intakes: [genuine, skilled, random], at_start, at_end } =
            std::mem::take(&mut *self.tally.lock().unwrap_or_else(PoisonError::into_inner));
        let (forgers_at_start, forgers_at_end) = (Forgers::of(&at_start), Forgers::of(&at_end));
        Adapting { genuine, skilled, random, forgers_at_start, forgers_at_end }
    }

    /// How a trial's hardest forgeries fare now, without adapting.
    fn forgeries(&self, trial: &Trial, enrolment: &Enrolment<'_>) -> Vec<Judged> {
        let judge = |position| match enrolment.references().contains(&position) {
            true => Ok((f64::MAX, Decision::Accept)),
            false => enrolment.verify(position),
        };
        let entries = trial.probes.iter().filter(|(role, _)| *role == self.hardest);
        entries.flat_map(|&(_, entry)| self.loaded.position(entry).and_then(judge)).collect()
    }
}

impl Scorer for InTimeOrder<'_> {
    fn enroll(&self, trial: &Trial) -> Result<Enrolled<'_>> {
        let references: Vec<usize> =
            trial.references.iter().map(|&entry| self.loaded.position(entry)).try_collect()?;
        let mut enrolment = self.corpus.enroll(&references)?;
        let at_start = self.forgeries(trial, &enrolment);
        let (mut answers, mut offers) = (HashMap::new(), Vec::new());
        for (role, entry) in sequence(self.dataset, trial) {
            let Ok(position) = self.loaded.position(entry) else { continue };
            let Ok(answer) = enrolment.verify(position) else { continue };
            answers.insert(entry, answer);
            offers.push((role, enrolment.adapt(position)?.is_none()));
        }
        let at_end = self.forgeries(trial, &enrolment);

        let mut tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        for (role, is_adapted) in offers {
            tally.intakes[role as usize].offered += 1;
            tally.intakes[role as usize].adapted += usize::from(is_adapted);
        }
        tally.at_start.extend(at_start);
        tally.at_end.extend(at_end);
        Ok(Box::new(move |entry| {
            // A probe that has no answer fails again, and says why.
            let failure = || enrolment.verify(self.loaded.position(entry)?);
            let (score, decision) = answers.get(&entry).copied().map_or_else(failure, Ok)?;
            Ok((score, Some(decision)))
        }))
    }
}

/// Each role's probes by sitting and then in the manifest's order, spread evenly over the same span.
fn sequence(dataset: &Dataset, trial: &Trial) -> impl Iterator<Item = (Role, usize)> {
    let spread = |wanted: Role| {
        let own = trial.probes.iter().copied().filter(move |(role, _)| *role == wanted);
        let own = own.sorted_by_key(|&(_, entry)| (dataset.entries[entry].session, entry));
        let count = own.len() as f64;
        own.enumerate().map(move |(index, probe)| ((index as f64 + 0.5) / count, probe))
    };
    let timed = [Role::Genuine, Role::Skilled, Role::Random].into_iter().flat_map(spread);
    timed.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, probe)| probe)
}

impl Forgers {
    fn of(judged: &[Judged]) -> Option<Self> {
        let decisions = || judged.iter().map(|&(_, decision)| decision);
        Some(Self {
            accept: percent(decisions().map(|decision| decision == Decision::Accept))?,
            not_rejected: percent(decisions().map(|decision| decision != Decision::Reject))?,
            median_score: quantile(&mut judged.iter().map(|&(score, _)| score).collect_vec(), 0.5)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgeries_are_spread_among_genuine_probes_in_the_order_of_their_sittings() {
        let folder = tempfile::tempdir().unwrap();
        let rows = "path,writer,label,session\na,1,genuine,3\nb,1,genuine,2\nc,1,forged,\nd,1,forged,\n\
                    e,1,forged,\nf,1,forged,\ng,2,genuine,1\n";
        std::fs::write(folder.path().join("manifest.csv"), rows).unwrap();
        let roles = [[Role::Genuine; 2].as_slice(), &[Role::Skilled; 4], &[Role::Random]].concat();
        let probes = roles.into_iter().zip(0..).collect();
        let trial = Trial { round: 0, writer: 0, references: vec![], negatives: vec![], probes };
        let dataset = Dataset::open(folder.path()).unwrap();
        let order = sequence(&dataset, &trial).map(|(_, entry)| entry);
        assert_eq!(order.collect_vec(), [2, 1, 3, 6, 4, 0, 5]);
    }
}
