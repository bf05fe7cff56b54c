//! Puts a researcher's own matcher beside ours: the trials go out as a table, and her scores come back in it.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use paraph::table::{Heading, MAX_ROWS, Table};
use paraph::table::{inert, to_csv};
use paraph::{Error, Place, Result};

use crate::run::{Outcome, TrialOutcome};
use crate::{Dataset, Plan, Trial};

/// The scores that another matcher gave the probes of a [`trial_list`].
#[derive(Clone, Debug)]
pub struct OutsideScores {
    /// What reports call the matcher.
    pub name: String,
    by_id: HashMap<String, f64>,
}

/// One row a probe, with an empty `score` column to fill in. Paths are absolute.
pub fn trial_list(dataset: &Dataset, plans: &[Plan]) -> Result<Vec<u8>> {
    let trials: Vec<Vec<Trial>> = plans.iter().map(|plan| plan.trials(dataset)).try_collect()?;
    let probes: usize = trials.iter().flatten().map(|trial| trial.probes.len()).sum();
    if probes > MAX_ROWS {
        return Err(Error::Setting(format!(
            "that makes {probes} rows, and scores can come back in {MAX_ROWS} at most"
        )));
    }
    let path = |entry: &crate::Entry| Ok(inert(&std::path::absolute(&entry.path)?.to_string_lossy()));
    let paths: Vec<String> = dataset.entries.iter().map(path).collect::<Result<_>>()?;
    let widest = |list: fn(&Trial) -> usize| trials.iter().flatten().map(list).max().unwrap_or_default();
    let widths = [widest(|trial| trial.references.len()), widest(|trial| trial.negatives.len())];

    let numbered = ["reference", "negative"]
        .into_iter()
        .zip(widths)
        .flat_map(|(name, width)| (1..=width).map(move |n| format!("{name}_{n}")));
    let mut rows = vec![
        ["id", "score", "round", "writer", "role", "probe"]
            .map(String::from)
            .into_iter()
            .chain(numbered)
            .collect(),
    ];
    for (number, trial) in trials.iter().flat_map(|trials| trials.iter().enumerate()) {
        let writer = inert(&dataset.entries[trial.references[0]].writer);
        let padded = |(entries, width): (&Vec<usize>, usize)| {
            entries
                .iter()
                .map(|&entry| paths[entry].clone())
                .pad_using(width, |_| String::new())
                .collect_vec()
        };
        let enrolled =
            [&trial.references, &trial.negatives].into_iter().zip(widths).flat_map(padded).collect_vec();
        for (id, (role, probe)) in ids(dataset, number, trial).zip(&trial.probes) {
            let facts = [
                id,
                String::new(),
                (trial.round + 1).to_string(),
                writer.clone(),
                role.to_string(),
                paths[*probe].clone(),
            ];
            rows.push([&facts[..], &enrolled].concat());
        }
    }
    to_csv(rows)
}

/// An id for each probe. It ends in a checksum of whose files they are, so scores for other trials never match.
fn ids(dataset: &Dataset, number: usize, trial: &Trial) -> impl Iterator<Item = String> {
    trial.probes.iter().map(move |(_, probe)| {
        let files = trial.references.iter().chain(&trial.negatives).chain([probe]);
        let mut named = files
            .map(|&entry| format!("{}/{}", dataset.entries[entry].writer, dataset.name(entry).display()));
        let checksum = crc32fast::hash(named.join("\n").replace('\\', "/").as_bytes());
        format!("r{}t{number}p{probe}-{checksum:08x}", trial.references.len())
    })
}

impl OutsideScores {
    /// Reads a table with the columns `id` and `score`, in any order of rows. The file's stem is the name.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, by_id: read_scores(path).map_err(|error| error.in_file(path))? })
    }

    /// Fails unless every probe has a score: leaving out the hard ones would make the comparison unfair.
    pub(crate) fn outcomes(&self, dataset: &Dataset, trials: &[Trial]) -> Result<Vec<TrialOutcome>> {
        let outcome = |(id, &(role, _)): (String, &_)| match self.by_id.get(&id) {
            Some(&score) => Ok(Outcome { role, score, decision: None }),
            None => Err(Error::Setting(format!(
                "{} has no score for {id}; score every row, and use the data set and options that made the trial list",
                self.name
            ))),
        };
        let of_trial = |(number, trial): (usize, &Trial)| {
            let outcomes = ids(dataset, number, trial).zip(&trial.probes).map(outcome).try_collect()?;
            Ok(TrialOutcome {
                round: trial.round,
                writer: trial.writer,
                is_enrolled: true,
                outcomes,
                problems: Vec::new(),
            })
        };
        trials.iter().enumerate().map(of_trial).collect()
    }
}

fn read_scores(path: &Path) -> Result<HashMap<String, f64>> {
    let missing = || Error::invalid("there is no header with the columns id and score");
    let is_header = |header: &[Heading]| {
        ["id", "score"].iter().all(|name| header.iter().any(|heading| heading.name() == *name))
    };
    let table = Table::read(path, is_header)?.ok_or_else(missing)?;
    let (id, score) = table.column(&["id"])?.zip(table.column(&["score"])?).ok_or_else(missing)?;
    let [scores] = table.numbers([score])?;
    let mut by_id = HashMap::new();
    for (row, score) in table.rows().zip(scores) {
        if by_id.insert(row.cell(id).to_lowercase(), score).is_some_and(|earlier| earlier != score) {
            return Err(Error::at(Place::Line(row.line()), "its id has another score above"));
        }
    }
    Ok(by_id)
}
