//! A perceptron for each signer, on a signature's size and timing. docs/papers.md gives each reading.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::global_features::GlobalFeatures;
use super::matcher::{Case, Matcher, References};
use super::perceptron::{FIRST_COHORT_SEED, Perceptron, Schedule, logistic};
use crate::numbers::mean;
use crate::synth::Signer;
use crate::{Decision, Error, Result, Sample, Thresholds};

/// The paper's network and its two thresholds on the output.
const INPUTS: usize = 90;
const HIDDEN_UNITS: usize = 50;
const REJECT_BELOW: f64 = 0.4;
const ACCEPT_FROM: f64 = 0.8;

/// The paper's five single measures lead the inputs; strokes and lifts fill the rest.
const MEASURES: usize = 5;

/// The paper is silent on these, which were chosen on SVC2004 Task 1. Single strokes and lifts repeat so
/// badly that they must count for less than the other measures.
const TRAINING_STEPS: usize = 3000;
const LEARNING_RATE: f32 = 0.05;
const INPUT_GAIN: f64 = 8.0;
const SPELL_WEIGHT: f64 = 0.1;
const SPELL_UNIT_MS: f64 = 200.0;

/// No input goes further, so that no sample can overflow a weight.
const INPUT_LIMIT: f64 = 50.0;

const COHORT_SIGNERS: usize = 100;

/// Of each synthetic signer, a signature and a forgery.
static COHORT: LazyLock<Result<Vec<[GlobalFeatures; 2]>>> = LazyLock::new(|| {
    let of_signer = |signer: Signer| {
        Ok([GlobalFeatures::of(&signer.sign(0)?.into())?, GlobalFeatures::of(&signer.forge(0)?.into())?])
    };
    (FIRST_COHORT_SEED..).take(COHORT_SIGNERS).map(Signer::new).map(of_signer).collect()
});

/// The settings of the `global-mlp` method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GlobalMlp {
    /// Decides the first weights and the order of training. The same seed and samples give the same template.
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Trained {
    /// The references' mean of each measure, which inputs are counted from.
    usual: Vec<f64>,
    network: Perceptron,
}

impl Matcher for GlobalMlp {
    type Description = GlobalFeatures;
    type Comparison = ();
    type Profile = Trained;

    /// A new revision would train stored templates again without the negatives that their owners gave.
    fn revision(&self) -> u32 {
        1
    }

    fn thresholds(&self) -> Thresholds {
        let [reject, accept] = [REJECT_BELOW, ACCEPT_FROM].map(|output| libm::log(output / (1.0 - output)));
        Thresholds { reject, accept }
    }

    fn describe(&self, sample: &Sample) -> Result<GlobalFeatures> {
        GlobalFeatures::of(sample)
    }

    fn compare(&self, _: &GlobalFeatures, _: &GlobalFeatures) -> Result<()> {
        Ok(())
    }

    fn distance(&self, (): &()) -> Option<f64> {
        None
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        references.check_several("global-mlp")
    }

    /// The built-in negatives differ from the references as synthetic forgers and strangers do from synthetic
    /// signers. Taken as they are, those would teach the network to tell devices apart and little else.
    fn fit(&self, references: &References<'_, Self>) -> Result<Trained> {
        let cohort =
            COHORT.as_ref().map_err(|error| Error::Setting(format!("the built-in cohort: {error}")))?;
        let neighbours = cohort.iter().zip(cohort.iter().cycle().skip(1));
        let moved: Vec<_> = neighbours
            .zip(references.descriptions.iter().cycle())
            .flat_map(|(([genuine, forged], [stranger, _]), reference)| {
                [forged, stranger].map(|other| reference.changed_like(genuine, other))
            })
            .collect();
        self.fit_against(references, &moved.iter().collect::<Vec<_>>())
    }

    fn fit_against(
        &self,
        references: &References<'_, Self>,
        negatives: &[&GlobalFeatures],
    ) -> Result<Trained> {
        let measured: Vec<_> = references.descriptions.iter().map(|reference| measures(reference)).collect();
        let usual: Vec<_> = (0..INPUTS).map(|input| mean(measured.iter().map(|row| row[input]))).collect();
        let [positives, negatives] = [references.descriptions, negatives]
            .map(|samples| samples.iter().map(|sample| inputs(sample, &usual)).collect::<Vec<_>>());
        let schedule = Schedule {
            hidden_units: HIDDEN_UNITS,
            steps: TRAINING_STEPS,
            rate: LEARNING_RATE,
            seed: self.seed,
        };
        Ok(Trained { network: Perceptron::train(&positives, &negatives, &schedule), usual })
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        case.profile.network.log_odds(&inputs(case.probe, &case.profile.usual))
    }

    fn reasons(&self, case: &Case<'_, Self>, _: Decision) -> Vec<String> {
        let output = logistic(self.score(case) as f32);
        let mut reasons = vec![format!(
            "from its size and timing, the signer's network gives it {output:.2} on a scale from 0 to 1"
        )];
        let usual = &case.profile.usual;
        reasons.extend(case.probe.departures(usual.get(..MEASURES).unwrap_or(usual)));
        reasons
    }
}

fn measures(features: &GlobalFeatures) -> Vec<f64> {
    let spells = features.spells_ms.iter().map(|spell| SPELL_WEIGHT * libm::log1p(spell / SPELL_UNIT_MS));
    features.logs.into_iter().take(MEASURES).chain(spells).chain([0.0; INPUTS]).take(INPUTS).collect()
}

fn inputs(features: &GlobalFeatures, usual: &[f64]) -> Vec<f32> {
    let scaled = |(measure, usual): (f64, &f64)| {
        (INPUT_GAIN * (measure - usual)).clamp(-INPUT_LIMIT, INPUT_LIMIT) as f32
    };
    measures(features).into_iter().zip(usual).map(scaled).collect()
}
