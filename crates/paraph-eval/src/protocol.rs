//! Which samples are enrolled, and which are tested against them.

use itertools::Itertools;
use paraph::{Error, MAX_REFERENCES, Result};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

use crate::{Dataset, Label};

/// The sampling noise of more rounds is far below that of the choice of writers.
const MAX_ROUNDS: usize = 1000;

/// About a gigabyte of trials and outcomes. The 252-subset study of SVC2004 has 1.3 million.
const MAX_PROBES: usize = 20_000_000;

/// Where references come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Protocol {
    /// From all of a writer's genuine samples; the rest are tested. Most papers report this.
    #[default]
    Random,
    /// From the writer's first sitting; later sittings are tested. This is how a verifier is really used.
    Later,
    /// From the writer's last sitting; earlier sittings are tested.
    Earlier,
    /// From each sitting in turn; the rest of that sitting is tested.
    Within,
}

/// What a method that learns from other people's signatures is given at enrolment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Negatives {
    /// Nothing, so it uses its built-in cohort.
    #[default]
    Synthetic,
    /// One genuine sample of each other writer, never the one that is tested.
    Writers,
    /// Half of the writer's forgeries. Only the other half is tested, with every method.
    Forgeries,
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
    /// Tries every choice of references, as one round, in place of drawing them.
    pub every_choice: bool,
    /// What learning methods are trained against.
    pub negatives: Negatives,
    /// The same seed gives the same trials.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        let (protocol, negatives) = Default::default();
        Self { protocol, references: 5, rounds: 8, every_choice: false, negatives, seed: 0 }
    }
}

/// What a probe is to the enrolled writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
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
    /// A position among [`Dataset::writers`].
    pub writer: usize,
    /// What is enrolled.
    pub references: Vec<usize>,
    /// What a learning method is trained against.
    pub negatives: Vec<usize>,
    /// The writer's other genuine samples, then the forgeries of them, then one sample of each other writer.
    pub probes: Vec<(Role, usize)>,
}

#[derive(Clone, Default)]
struct Writer {
    genuine: Vec<usize>,
    forged: Vec<usize>,
}

/// Genuine samples that may be enrolled, and those that are tested unless they are.
struct Division {
    pool: Vec<usize>,
    tested: Vec<usize>,
}

impl Plan {
    /// The trials, round by round. A writer with too few samples to enrol and to test has none.
    pub fn trials(&self, dataset: &Dataset) -> Result<Vec<Trial>> {
        self.check()?;
        let is_by_sitting = matches!(self.protocol, Protocol::Later | Protocol::Earlier);
        if is_by_sitting && dataset.entries.iter().all(|entry| entry.session.is_none()) {
            return Err(Error::Setting(format!(
                "the {} protocol needs a session column with numbers",
                self.protocol
            )));
        }
        let writers = group(dataset);
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let (mut trials, mut probes_so_far) = (Vec::new(), 0);
        for round in 0..if self.every_choice { 1 } else { self.rounds } {
            for (writer, own) in writers.iter().enumerate() {
                for Division { pool, tested } in self.protocol.divide(&own.genuine, dataset) {
                    let mut forgers = None;
                    for references in self.choose(pool, &mut rng) {
                        let genuine = tested.iter().filter(|index| !references.contains(index));
                        let mut probes: Vec<_> = genuine.map(|&index| (Role::Genuine, index)).collect();
                        if probes.is_empty() {
                            continue;
                        }
                        let (forged, negatives) =
                            forgers.get_or_insert_with(|| self.forgers(writer, &writers, &mut rng));
                        probes.extend(&*forged);
                        probes_so_far += probes.len() + negatives.len();
                        if probes_so_far > MAX_PROBES {
                            let cause = format!("that makes over {MAX_PROBES} probes, which is the limit");
                            return Err(Error::Setting(
                                cause + "; use fewer rounds, or smaller sittings to choose from",
                            ));
                        }
                        trials.push(Trial {
                            round,
                            writer,
                            references,
                            negatives: negatives.clone(),
                            probes,
                        });
                    }
                }
            }
        }
        if trials.is_empty() {
            let (count, wanted) = (self.references, self.protocol.wanted());
            return Err(Error::Setting(format!("no writer has {count} genuine samples {wanted}")));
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

    fn choose(&self, mut pool: Vec<usize>, rng: &mut ChaCha8Rng) -> Box<dyn Iterator<Item = Vec<usize>>> {
        if self.every_choice {
            return Box::new(pool.into_iter().combinations(self.references));
        }
        let drawn = pool.partial_shuffle(rng, self.references).0.to_vec();
        Box::new((drawn.len() == self.references).then_some(drawn).into_iter())
    }

    /// The forgeries to test a writer with, and the negatives to train against.
    fn forgers(
        &self,
        writer: usize,
        writers: &[Writer],
        rng: &mut ChaCha8Rng,
    ) -> (Vec<(Role, usize)>, Vec<usize>) {
        let (mut skilled, mut negatives) = (writers[writer].forged.clone(), Vec::new());
        if self.negatives == Negatives::Forgeries {
            skilled.shuffle(rng);
            negatives = skilled.split_off(skilled.len().div_ceil(2));
        }
        let mut probes: Vec<_> = skilled.into_iter().map(|index| (Role::Skilled, index)).collect();
        for (_, other) in writers.iter().enumerate().filter(|(position, _)| *position != writer) {
            let Some(&probe) = other.genuine.choose(rng) else { continue };
            probes.push((Role::Random, probe));
            if self.negatives == Negatives::Writers {
                negatives.extend(
                    other.genuine.iter().filter(|&&index| index != probe).collect_vec().choose(rng).copied(),
                );
            }
        }
        (probes, negatives)
    }
}

impl Protocol {
    fn divide(self, genuine: &[usize], dataset: &Dataset) -> Vec<Division> {
        let session = |index: &usize| dataset.entries[*index].session;
        let whole = |samples: Vec<usize>| Division { pool: samples.clone(), tested: samples };
        let from_sitting = |sitting: Option<u32>| {
            let dated = genuine.iter().filter(|index| session(index).is_some());
            let (pool, tested) = dated.partition(|index| session(index) == sitting);
            vec![Division { pool, tested }]
        };
        match self {
            Self::Random => vec![whole(genuine.to_vec())],
            Self::Later => from_sitting(genuine.iter().filter_map(session).min()),
            Self::Earlier => from_sitting(genuine.iter().filter_map(session).max()),
            Self::Within => {
                let by_sitting = genuine.iter().copied().sorted_by_key(session).collect_vec();
                by_sitting
                    .chunk_by(|a, b| session(a) == session(b))
                    .map(|sitting| whole(sitting.to_vec()))
                    .collect()
            }
        }
    }

    fn wanted(self) -> &'static str {
        match self {
            Self::Random => "to enrol and one more to test",
            Self::Later => "in a first session and one in a later",
            Self::Earlier => "in a last session and one in an earlier",
            Self::Within => "to enrol and one more to test in the same session",
        }
    }
}

fn group(dataset: &Dataset) -> Vec<Writer> {
    let names = dataset.writers();
    let mut writers = vec![Writer::default(); names.len()];
    for (index, entry) in dataset.entries.iter().enumerate() {
        let writer = &mut writers[names.partition_point(|name| *name < entry.writer.as_str())];
        match entry.label {
            Label::Genuine => writer.genuine.push(index),
            Label::Forged => writer.forged.push(index),
        }
    }
    writers
}
