//! The default and the classical matcher for pens: the stages of [`crate::pen`], with the copy check.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::matcher::{Case, Matcher, References};
use crate::alignment::Pairing;
use crate::evidence::{Calibration, Evidence, Habits, reasons};
use crate::model::ForPens;
use crate::pen::{self, Description, Difference, Manner, Network};
use crate::replay::Sketch;
use crate::{Decision, Error, Kind, Model, Pen, Result, Sample, Strength, Thresholds, Trace};

/// The nearest two genuine train signatures are 0.3 apart. A copy stretched by 30% one way, which the sketch
/// misses, is within 0.2.
const COPY_DISTANCE: f64 = 0.2;

#[derive(Clone)]
pub(super) struct DefaultPen {
    fitted: Arc<ForPens>,
    revision: u32,
    uses_network: bool,
    takes_untimed_ink: bool,
}

pub(super) struct Described {
    description: Description,
    sketch: Sketch,
    too_simple: Option<&'static str>,
}

pub(super) struct Compared {
    difference: Difference,
    is_copy: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Profile {
    habits: Habits,
    manner: Manner,
}

impl DefaultPen {
    pub fn new(model: &Model) -> Result<Self> {
        Ok(Self {
            fitted: model.for_pens()?,
            revision: model.revision(),
            uses_network: true,
            takes_untimed_ink: false,
        })
    }

    pub fn classical() -> Result<Self> {
        Ok(Self { uses_network: false, ..Self::new(&Model::shipped()?)? })
    }

    /// Good enough to screen references, but not to score.
    pub fn taking_untimed_ink(self) -> Self {
        Self { takes_untimed_ink: true, ..self }
    }

    fn timed<'a>(&self, pen: &'a Pen) -> Result<Cow<'a, Pen>> {
        let needs_times = self.takes_untimed_ink && pen.t().is_none();
        if needs_times { evenly_timed(pen).map(Cow::Owned) } else { Ok(Cow::Borrowed(pen)) }
    }

    fn network(&self) -> Option<&Network> {
        self.uses_network.then_some(&self.fitted.network)
    }

    fn calibration(&self) -> &Calibration {
        if self.uses_network { &self.fitted.default } else { &self.fitted.classical }
    }
}

impl Matcher for DefaultPen {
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
        let pen = self.timed(sample.try_into()?)?;
        let ink = pen::without_strays(&pen)?;
        let cleaned = pen::clean_ink(&ink)?;
        let (sketch, too_simple) = (Sketch::of(&ink)?, pen::too_simple(&cleaned));
        Ok(Described { description: pen::describe_with(cleaned, self.network())?, sketch, too_simple })
    }

    fn compare(&self, reference: &Described, probe: &Described) -> Result<Arc<Compared>> {
        let difference = pen::compare(&reference.description, &probe.description, self.network())?;
        let is_copy = difference.is_retraced
            || difference.distance < COPY_DISTANCE
            || reference.sketch.is_copy_of(&probe.sketch)?;
        Ok(Arc::new(Compared { difference, is_copy }))
    }

    fn distance(&self, comparison: &Arc<Compared>) -> Option<f64> {
        Some(comparison.difference.distance)
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        let mut faults = references.descriptions.iter().map(|reference| reference.too_simple).enumerate();
        if let Some((index, cause)) = faults.find_map(|(index, cause)| Some((index, cause?))) {
            return Err(Error::Refused { samples: vec![index], cause: cause.to_owned() });
        }
        references
            .check_one_signature(|compared| compared.difference.distance <= self.calibration().alien_distance)
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<Profile> {
        let descriptions: Vec<_> =
            references.descriptions.iter().map(|reference| &reference.description).collect();
        let measures: Vec<_> = descriptions.iter().map(|description| description.measures()).collect();
        let (differences, distances) = parts(references.mutual);
        Ok(Profile {
            habits: Habits::of(&measures, &distances),
            manner: Manner::of(&descriptions, &differences),
        })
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
        let Profile { habits, manner } = case.profile;
        reasons(Kind::Pen, &weigh(case).0, habits, decision, manner.reasons(&case.probe.description))
    }

    fn strength(&self, profile: &Profile, references: usize) -> Option<Strength> {
        Some(self.fitted.strength.rate(&profile.habits.traits(references, profile.manner.crispness())))
    }

    fn is_copy(&self, comparison: &Arc<Compared>) -> bool {
        comparison.is_copy
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing> {
        pen::align(&*self.timed(reference.try_into()?)?, &*self.timed(probe.try_into()?)?)
            .map(Box::new)
            .map(Pairing::InTime)
    }

    fn adapts(&self) -> bool {
        true
    }
}

/// A point a frame, unless that would last less or more than signatures do.
pub(crate) fn evenly_timed(pen: &Pen) -> Result<Pen> {
    let points = pen.x().len();
    let step = (points as f64 * pen::FRAME_MS).clamp(1000.0, 30_000.0) / points as f64;
    Pen::new(Trace { t: Some((0..points).map(|point| point as f64 * step).collect()), ..pen.to_trace() })
}

fn parts(comparisons: &[Arc<Compared>]) -> (Vec<&Difference>, Vec<f64>) {
    comparisons.iter().map(|compared| (&compared.difference, compared.difference.distance)).unzip()
}

fn weigh(case: &Case<'_, DefaultPen>) -> (Evidence, Vec<f64>) {
    let (probe, (differences, distances)) = (&case.probe.description, parts(case.comparisons));
    let evidence = Evidence::new(&case.profile.habits, probe.measures(), &distances);
    (evidence, case.profile.manner.details(probe, &differences))
}
