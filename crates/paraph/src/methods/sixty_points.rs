//! A perceptron for each signer, on how far a scan's sixty points, moments and zones lie from theirs.
//! docs/papers.md gives each reading.

use std::sync::LazyLock;

use paraph_scan::sixty::{DEPTHS, Features};
use serde::{Deserialize, Serialize};

use super::matcher::{Case, Matcher, References};
use super::perceptron::{FIRST_COHORT_SEED, Perceptron, Schedule, logistic};
use crate::alignment::{Overlaid, Pairing};
use crate::numbers::{mean, norm};
use crate::synth::{Signer, derive_scan};
use crate::{Decision, Error, Pen, Result, Sample, Thresholds};

/// The paper's difference is genuine up to the first, and suspicious above the second.
const BANDS: [f64; 2] = [2000.0, 3000.0];
/// The paper gives its number no scale. Here a network that cannot tell gives the middle of the two.
const GREATEST_DIFFERENCE: f64 = 5000.0;

/// The paper is silent on these, which were set by eye and checked on train writers.
const HIDDEN_UNITS: usize = 20;
const TRAINING_STEPS: usize = 3000;
const LEARNING_RATE: f32 = 0.05;
/// About how much a point, each moment, a deviation and a zone differ between two genuine signatures.
const POINT_UNIT: f64 = 6.0;
const MOMENT_UNITS: [f64; 4] = [0.03, 0.15, 0.05, 0.12];
const DEVIATION_UNIT: f64 = 2.5;
const ZONE_UNIT: f64 = 0.02;

/// No input goes further, so that no sample can overflow a weight.
const INPUT_LIMIT: f64 = 20.0;

const COHORT_SIGNERS: u64 = 24;

/// Of each synthetic signer, a signature and a forgery.
static COHORT: LazyLock<Result<Vec<[Measures; 2]>>> = LazyLock::new(|| {
    let measured = |pen: Pen| Ok::<_, Error>(Measures::of(&Features::of(&derive_scan(&pen)?)?));
    let of_signer = |signer: Signer| Ok([measured(signer.sign(0)?)?, measured(signer.forge(0)?)?]);
    (FIRST_COHORT_SEED..FIRST_COHORT_SEED + COHORT_SIGNERS).map(Signer::new).map(of_signer).collect()
});

/// The settings of the `sixty-points` method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SixtyPoints {
    /// Decides the first weights and the order of training. The same seed and samples give the same template.
    pub seed: u64,
    /// What the network is shown.
    pub features: SixtyFeatures,
}

/// The paper's features, or those of the work that it compares itself with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SixtyFeatures {
    /// The sixty points, the moments and the zones.
    #[default]
    All,
    /// Eccentricity, kurtosis, orientation and skewness alone.
    Moments,
}

/// A signature's features, each in its unit.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measures {
    /// Times their weights: the fewer splits made a point, the more ink it stands for and the more it counts.
    points: Vec<[f64; 2]>,
    /// The four moments come first.
    others: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Trained {
    usual: Measures,
    network: Perceptron,
}

impl Measures {
    fn of(features: &Features) -> Self {
        let weight = |depth: usize| (DEPTHS + 1 - depth) as f64 / 2.0 / POINT_UNIT;
        let moments = features.moments.iter().zip(MOMENT_UNITS).map(|(moment, unit)| moment / unit);
        let (deviations, zones) =
            (features.deviations.map(|one| one / DEVIATION_UNIT), features.zones.map(|one| one / ZONE_UNIT));
        Self {
            points: features
                .points
                .iter()
                .map(|point| point.place.map(|place| place * weight(point.depth)))
                .collect(),
            others: moments.chain(deviations).chain(zones).collect(),
        }
    }

    /// The sum of `terms`, each times its factor.
    fn sum(terms: &[(f64, &Self)]) -> Self {
        let total = |of: &dyn Fn(&Self) -> f64| terms.iter().map(|(factor, term)| factor * of(term)).sum();
        let Self { points, others } = terms[0].1;
        Self {
            points: (0..points.len())
                .map(|point| [0, 1].map(|axis| total(&|own| own.points[point][axis])))
                .collect(),
            others: (0..others.len()).map(|other| total(&|own| own.others[other])).collect(),
        }
    }

    fn mean<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let share = 1.0 / all.clone().count() as f64;
        Self::sum(&all.map(|one| (share, one)).collect::<Vec<_>>())
    }

    fn point_gaps(&self, usual: &Self) -> impl Iterator<Item = f64> {
        self.points.iter().zip(&usual.points).map(|(a, b)| norm(a[0] - b[0], a[1] - b[1]))
    }
}

impl SixtyPoints {
    fn inputs(&self, own: &Measures, usual: &Measures) -> Vec<f32> {
        let others = own.others.iter().zip(&usual.others).map(|(a, b)| (a - b).abs());
        let gaps: Vec<f64> = match self.features {
            SixtyFeatures::All => {
                // The paper's similarity factor is the one strong input, and the rest may correct it.
                let similarity = 4.0 * (mean(own.point_gaps(usual)) - 1.0);
                own.point_gaps(usual).chain(others).map(|gap| 0.1 * (gap - 1.0)).chain([similarity]).collect()
            }
            SixtyFeatures::Moments => others.take(MOMENT_UNITS.len()).map(|gap| 0.5 * (gap - 1.0)).collect(),
        };
        gaps.into_iter().map(|gap| gap.min(INPUT_LIMIT) as f32).collect()
    }
}

impl Matcher for SixtyPoints {
    type Description = Measures;
    type Comparison = f64;
    type Profile = Trained;

    /// A new revision would train stored templates again without the negatives that their owners gave.
    fn revision(&self) -> u32 {
        1
    }

    fn thresholds(&self) -> Thresholds {
        let [accept, reject] =
            BANDS.map(|difference| libm::log((GREATEST_DIFFERENCE - difference) / difference));
        Thresholds { reject, accept }
    }

    fn describe(&self, sample: &Sample) -> Result<Measures> {
        Ok(Measures::of(&Features::of(sample.try_into()?)?))
    }

    fn compare(&self, reference: &Measures, probe: &Measures) -> Result<f64> {
        Ok(mean(probe.point_gaps(reference)))
    }

    fn distance(&self, comparison: &f64) -> Option<f64> {
        Some(*comparison)
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        references.check_several("sixty-points")
    }

    /// The built-in negatives differ from the references as synthetic forgers and strangers do from synthetic signers.
    fn fit(&self, references: &References<'_, Self>) -> Result<Trained> {
        let cohort =
            COHORT.as_ref().map_err(|error| Error::Setting(format!("the built-in cohort: {error}")))?;
        let neighbours = cohort.iter().zip(cohort.iter().cycle().skip(1));
        let moved: Vec<_> = neighbours
            .zip(references.descriptions.iter().cycle())
            .flat_map(|(([genuine, forged], [stranger, _]), reference)| {
                [forged, stranger]
                    .map(|other| Measures::sum(&[(1.0, reference), (1.0, other), (-1.0, genuine)]))
            })
            .collect();
        self.fit_against(references, &moved.iter().collect::<Vec<_>>())
    }

    fn fit_against(&self, references: &References<'_, Self>, negatives: &[&Measures]) -> Result<Trained> {
        let all = references.descriptions;
        let usual = Measures::mean(all.iter().copied());
        // A reference is nearer to a mean that it is part of than any new signature will be.
        let others = |own: usize| {
            Measures::mean(
                (0..all.len()).filter(|&other| other != own || all.len() == 1).map(|other| all[other]),
            )
        };
        let positives: Vec<_> = (0..all.len()).map(|own| self.inputs(all[own], &others(own))).collect();
        let negatives: Vec<_> = negatives.iter().map(|negative| self.inputs(negative, &usual)).collect();
        let schedule = Schedule {
            hidden_units: HIDDEN_UNITS,
            steps: TRAINING_STEPS,
            rate: LEARNING_RATE,
            seed: self.seed,
        };
        Ok(Trained { network: Perceptron::train(&positives, &negatives, &schedule), usual })
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        case.profile.network.log_odds(&self.inputs(case.probe, &case.profile.usual))
    }

    fn reasons(&self, case: &Case<'_, Self>, _: Decision) -> Vec<String> {
        let (difference, [genuine, suspicious]) =
            (GREATEST_DIFFERENCE * f64::from(logistic(-self.score(case) as f32)), BANDS);
        vec![format!(
            "the signer's network gives a difference of {difference:.0}; up to {genuine} is genuine, and over {suspicious} suspicious"
        )]
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing> {
        let mut overlaid = Overlaid::of(reference, probe)?;
        let [reference, probe] = overlaid.scans.each_ref().map(Features::of);
        overlaid.sixty = Some([reference?, probe?]);
        Ok(Pairing::OnPaper(overlaid))
    }
}
