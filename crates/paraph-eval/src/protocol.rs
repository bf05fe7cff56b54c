//! Which samples are enrolled, and which are tested against them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use paraph::{Error, MAX_REFERENCES, Result};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::{Dataset, Label};

/// The sampling noise of more rounds is far below that of the choice of writers.
const MAX_ROUNDS: usize = 1000;

/// Where references come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// From all of a writer's genuine samples; the rest are tested. Most papers report this.
    #[default]
    Random,
    /// From the writer's first sitting; later sittings are tested. This is how a verifier is really used.
    Later,
}

/// How a data set is turned into trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Plan {
    /// Where references come from.
    pub protocol: Protocol,
    /// How many a writer enrols with.
    pub references: usize,
    /// How many times they are drawn.
    pub rounds: usize,
    /// The same seed gives the same trials.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self { protocol: Protocol::Random, references: 5, rounds: 8, seed: 0 }
    }
}

/// What a probe is to the enrolled writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Their own signature.
    Genuine,
    /// An imitation of it.
    Skilled,
    /// Another writer's own signature.
    Random,
}

/// One enrolment and its probes, as positions among the data set's entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// Counted from 0.
    pub round: usize,
    /// What is enrolled.
    pub references: Vec<usize>,
    /// The writer's other genuine samples, all forgeries of them, and one sample of each other writer.
    pub probes: Vec<(Role, usize)>,
}

#[derive(Default)]
struct Writer {
    genuine: Vec<usize>,
    forged: Vec<usize>,
}

impl Plan {
    /// The trials of every round. A writer with too few samples to enrol and to test has none.
    pub fn trials(&self, dataset: &Dataset) -> Result<Vec<Trial>> {
        self.check()?;
        let mut writers: BTreeMap<&str, Writer> = BTreeMap::new();
        for (index, entry) in dataset.entries.iter().enumerate() {
            let writer = writers.entry(&entry.writer).or_default();
            match entry.label {
                Label::Genuine => writer.genuine.push(index),
                Label::Forged => writer.forged.push(index),
            }
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut trials = Vec::new();
        for round in 0..self.rounds {
            for (name, writer) in &writers {
                let Some((references, genuine)) = self.divide(writer, dataset, &mut rng) else { continue };
                let others = writers.iter().filter(|(other, _)| *other != name);
                let probes = (genuine.into_iter().map(|index| (Role::Genuine, index)))
                    .chain(writer.forged.iter().map(|&index| (Role::Skilled, index)))
                    .chain(
                        others
                            .filter_map(|(_, other)| Some((Role::Random, *other.genuine.choose(&mut rng)?))),
                    );
                trials.push(Trial { round, references, probes: probes.collect() });
            }
        }
        if trials.is_empty() {
            let count = self.references;
            return Err(Error::Setting(match self.protocol {
                Protocol::Random => {
                    format!("no writer has {count} genuine samples to enrol and one more to test")
                }
                Protocol::Later => {
                    format!("no writer has {count} genuine samples in a first session and one in a later")
                }
            }));
        }
        Ok(trials)
    }

    fn check(&self) -> Result<()> {
        for (name, value, most) in
            [("references", self.references, MAX_REFERENCES), ("rounds", self.rounds, MAX_ROUNDS)]
        {
            if !(1..=most).contains(&value) {
                return Err(Error::Setting(format!("{name} must be from 1 to {most}, not {value}")));
            }
        }
        Ok(())
    }

    /// A writer's genuine samples as references and probes.
    fn divide(
        &self,
        writer: &Writer,
        dataset: &Dataset,
        rng: &mut ChaCha8Rng,
    ) -> Option<(Vec<usize>, Vec<usize>)> {
        let session = |index: usize| dataset.entries[index].session;
        let (mut pool, mut probes) = match self.protocol {
            Protocol::Random => (writer.genuine.clone(), writer.genuine.clone()),
            Protocol::Later => {
                let dated = writer.genuine.iter().copied().filter(|&index| session(index).is_some());
                let first = dated.clone().filter_map(session).min();
                dated.partition(|&index| session(index) == first)
            }
        };
        let references: Vec<usize> = pool.partial_shuffle(rng, self.references).0.to_vec();
        probes.retain(|index| !references.contains(index));
        (references.len() == self.references && !probes.is_empty()).then_some((references, probes))
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Random => "random",
            Self::Later => "later",
        })
    }
}

impl FromStr for Protocol {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = [Self::Random, Self::Later]
            .into_iter()
            .find(|known| known.to_string().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            Error::Setting(format!("there is no protocol {name:?}; the protocols are random, later"))
        })
    }
}
