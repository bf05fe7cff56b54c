//! The default and the classical matcher for scans: the stages of [`crate::scan`], with the copy check.

use std::sync::Arc;

use itertools::Itertools;
use paraph_scan::matching::{Description, Difference};
use paraph_scan::{Imprint, Sheet};
use serde::{Deserialize, Serialize};

use super::matcher::{Case, Matcher, References};
use crate::alignment::{Overlaid, Pairing};
use crate::evidence::{Calibration, Evidence, Habits, Measures, reasons};
use crate::model::ForScans;
use crate::scan::Style;
use crate::{Decision, Error, Kind, Model, Result, Sample, Scan, Thresholds};

/// Nearer than this, two scans are one picture. Two scans of one sheet are several times further apart.
const SAME_PICTURE: f64 = 1e-4;

/// Under this log10 ratio against strangers, two scans are plainly two signatures. One in 4,000 pairs of a train
/// writer's own falls below it, and four in five pairs of two writers'. Their distance alone parts them far worse.
const STRANGERS: f64 = -2.5;

#[derive(Clone)]
pub(super) struct DefaultScan {
    fitted: Arc<ForScans>,
    revision: u32,
    uses_network: bool,
}

pub(super) struct Described {
    description: Description,
    imprint: Imprint,
    is_overprinted: bool,
}

pub(super) struct Compared {
    difference: Difference,
    is_copy: bool,
    /// Whether they could be one person's.
    are_alike: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Profile {
    habits: Habits,
    style: Style,
    /// The references that show the same ink as an earlier one.
    repeats: Vec<usize>,
}

impl DefaultScan {
    pub fn new(model: &Model) -> Result<Self> {
        Ok(Self { fitted: model.for_scans()?, revision: model.revision(), uses_network: true })
    }

    pub fn classical() -> Result<Self> {
        Ok(Self { uses_network: false, ..Self::new(&Model::shipped_for(Kind::Scan)?)? })
    }

    fn calibration(&self) -> &Calibration {
        if self.uses_network { &self.fitted.default } else { &self.fitted.classical }
    }
}

impl Compared {
    /// By the classical features.
    fn distance(&self) -> f64 {
        self.difference.0[0].distance.into()
    }
}

impl Matcher for DefaultScan {
    type Description = Described;
    type Comparison = Arc<Compared>;
    type Profile = Profile;

    const IS_SYMMETRIC: bool = false;

    fn revision(&self) -> u32 {
        self.revision
    }

    fn thresholds(&self) -> Thresholds {
        self.calibration().thresholds
    }

    fn describe(&self, sample: &Sample) -> Result<Described> {
        let scan: &Scan = sample.try_into()?;
        let sheet = Sheet::of(&scan.dots());
        let description = Description::of(&sheet, self.uses_network.then_some(&self.fitted.network));
        Ok(Described { description, imprint: Imprint::of(&sheet), is_overprinted: scan.is_overprinted() })
    }

    fn compare(&self, reference: &Described, probe: &Described) -> Result<Arc<Compared>> {
        let difference = reference.description.compare(&probe.description)?;
        let is_copy = reference.imprint.is_same_ink_in_part(&probe.imprint, &difference.0[0]);
        let (reference, probe) = (&reference.description, &probe.description);
        let evidence = Evidence::new(
            &Habits::of(&[measures(reference)], &[]),
            measures(probe),
            &[difference.0[0].distance.into()],
        );
        let details = Style::of(&[reference], &[]).details(probe, &[&difference]);
        let are_alike = self.calibration().against_strangers(&evidence, &details) >= STRANGERS;
        Ok(Arc::new(Compared { difference, is_copy, are_alike }))
    }

    fn distance(&self, comparison: &Arc<Compared>) -> Option<f64> {
        Some(comparison.distance())
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        if let Some(index) = references.descriptions.iter().position(|own| own.is_overprinted) {
            let cause = "it is written over a stamp or print, which would match for any forger; enrol one on clear paper";
            return Err(Error::Refused { samples: vec![index], cause: cause.to_owned() });
        }
        if let Some(index) = references.descriptions.iter().position(|own| own.description.is_too_simple()) {
            let cause = "it is too simple to tell a signer by: little more than a line or two".to_owned();
            return Err(Error::Refused { samples: vec![index], cause });
        }
        references.check_one_signature(|compared| compared.are_alike)
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<Profile> {
        let copies = references.pairs().filter(|(_, compared)| compared.is_copy);
        let repeats = copies.map(|((_, later), _)| later).sorted().dedup().collect_vec();
        let descriptions =
            counted(references.descriptions, &repeats).map(|own| &own.description).collect_vec();
        let distinct = references.pairs().filter(|((a, b), _)| !repeats.contains(a) && !repeats.contains(b));
        let (differences, distances) = parts(distinct.map(|(_, compared)| compared));
        let habits = Habits::of(&descriptions.iter().copied().map(measures).collect::<Vec<_>>(), &distances);
        Ok(Profile { habits, style: Style::of(&descriptions, &differences), repeats })
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        let (evidence, details) = weigh(case);
        self.calibration().score(&evidence, &details)
    }

    fn against_strangers(&self, case: &Case<'_, Self>) -> Option<f64> {
        let (evidence, details) = weigh(case);
        Some(self.calibration().against_strangers(&evidence, &details))
    }

    fn evidence(&self, case: &Case<'_, Self>) -> Vec<f64> {
        let (evidence, details) = weigh(case);
        evidence.values().into_iter().chain(details).collect()
    }

    fn reasons(&self, case: &Case<'_, Self>, decision: Decision) -> Vec<String> {
        let Profile { habits, style, .. } = case.profile;
        reasons(Kind::Scan, &weigh(case).0, habits, decision, style.reasons(&case.probe.description))
    }

    fn is_copy(&self, comparison: &Arc<Compared>) -> bool {
        comparison.is_copy
    }

    /// Archives hold second scans of one card, which count once. The very same picture twice is a slip of the hand.
    fn is_refused_as_copy(&self, comparison: &Arc<Compared>) -> bool {
        comparison.distance() < SAME_PICTURE
    }

    fn repeats<'a>(&self, profile: &'a Profile) -> &'a [usize] {
        &profile.repeats
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing> {
        Overlaid::of(reference, probe).map(Pairing::OnPaper)
    }
}

/// The first always counts, whatever a damaged template says: with no distances, anything would match.
fn counted<'a, T>(by_reference: &'a [T], repeats: &[usize]) -> impl Iterator<Item = &'a T> {
    by_reference
        .iter()
        .enumerate()
        .filter(|(index, _)| *index == 0 || !repeats.contains(index))
        .map(|(_, own)| own)
}

fn measures(description: &Description) -> Measures {
    Measures { ink_s: 1.0, length: description.length().into(), has_pressure: false }
}

fn parts<'a>(comparisons: impl Iterator<Item = &'a Arc<Compared>>) -> (Vec<&'a Difference>, Vec<f64>) {
    comparisons.map(|compared| (&compared.difference, compared.distance())).unzip()
}

fn weigh(case: &Case<'_, DefaultScan>) -> (Evidence, Vec<f64>) {
    let probe = &case.probe.description;
    let (differences, distances) = parts(counted(case.comparisons, &case.profile.repeats));
    let evidence = Evidence::new(&case.profile.habits, measures(probe), &distances);
    (evidence, case.profile.style.details(probe, &differences))
}
