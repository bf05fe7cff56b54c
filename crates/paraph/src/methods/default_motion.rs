//! The default matcher for an accelerometer in a pen: the stages of [`crate::motion`].

use super::matcher::{Case, Matcher, References};
use crate::alignment::Pairing;
use crate::evidence::{self, Calibration, Comparison, Evidence, Habits, distances};
use crate::motion::{self, Description};
use crate::{Decision, Error, Kind, Result, Sample, Thresholds};

#[derive(Clone)]
pub(super) struct DefaultMotion {
    calibration: &'static Calibration,
}

impl DefaultMotion {
    pub fn shipped() -> Result<Self> {
        Ok(Self { calibration: Calibration::for_motion()? })
    }
}

impl Matcher for DefaultMotion {
    type Description = Description;
    type Comparison = Comparison;
    type Profile = Habits;

    fn revision(&self) -> u32 {
        2
    }

    fn thresholds(&self) -> Thresholds {
        self.calibration.thresholds
    }

    fn describe(&self, sample: &Sample) -> Result<Description> {
        motion::describe(sample.try_into()?)
    }

    fn compare(&self, a: &Description, b: &Description) -> Result<Comparison> {
        motion::compare(a, b)
    }

    fn distance(&self, comparison: &Comparison) -> Option<f64> {
        Some(comparison.distance)
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        if let Some(index) = references.descriptions.iter().position(|reference| reference.is_shake()) {
            let cause = "it is a shake along one line, which anybody could make".to_owned();
            return Err(Error::Refused { samples: vec![index], cause });
        }
        references.check_one_signature(|compared| compared.distance <= self.calibration.alien_distance)
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<Habits> {
        let measures: Vec<_> = references.descriptions.iter().map(|reference| reference.measures()).collect();
        Ok(Habits::of(&measures, &distances(references.mutual)))
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        self.calibration.score(&weigh(case), &[])
    }

    fn against_strangers(&self, case: &Case<'_, Self>) -> Option<f64> {
        Some(self.calibration.against_strangers(&weigh(case), &[]))
    }

    fn evidence(&self, case: &Case<'_, Self>) -> Vec<f64> {
        weigh(case).values().into()
    }

    fn reasons(&self, case: &Case<'_, Self>, decision: Decision) -> Vec<String> {
        evidence::reasons(Kind::Motion, &weigh(case), case.profile, decision, [])
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing> {
        motion::align(reference.try_into()?, probe.try_into()?).map(Box::new).map(Pairing::InTime)
    }

    fn is_copy(&self, comparison: &Comparison) -> bool {
        comparison.is_copy
    }
}

fn weigh(case: &Case<'_, DefaultMotion>) -> Evidence {
    Evidence::new(case.profile, case.probe.measures(), &distances(case.comparisons))
}
