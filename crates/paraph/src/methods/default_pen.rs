//! The default matcher for pens: the stages of [`crate::pen`], with the copy check.

use std::borrow::Cow;

use super::matcher::{Case, Matcher, References};
use crate::alignment::Alignment;
use crate::evidence::{Calibration, Comparison, Evidence, Habits, distances, reasons};
use crate::pen::{self, Description};
use crate::replay::Sketch;
use crate::{Decision, Error, Kind, Pen, Result, Sample, Thresholds, Trace};

/// The nearest two genuine train signatures are 0.22 apart. A copy stretched by 30% one way, which the sketch
/// misses, is within 0.15.
const COPY_DISTANCE: f64 = 0.15;

#[derive(Clone)]
pub(super) struct DefaultPen {
    calibration: &'static Calibration,
    takes_untimed_ink: bool,
}

pub(super) struct Described {
    description: Description,
    sketch: Sketch,
    too_simple: Option<&'static str>,
}

impl DefaultPen {
    pub fn shipped() -> Result<Self> {
        Ok(Self { calibration: Calibration::for_pen()?, takes_untimed_ink: false })
    }

    /// Good enough to screen references, but not to score.
    pub fn taking_untimed_ink(self) -> Self {
        Self { takes_untimed_ink: true, ..self }
    }

    fn timed<'a>(&self, pen: &'a Pen) -> Result<Cow<'a, Pen>> {
        let needs_times = self.takes_untimed_ink && pen.t().is_none();
        if needs_times { evenly_timed(pen).map(Cow::Owned) } else { Ok(Cow::Borrowed(pen)) }
    }
}

impl Matcher for DefaultPen {
    type Description = Described;
    type Comparison = Comparison;
    type Profile = Habits;

    fn revision(&self) -> u32 {
        2
    }

    fn thresholds(&self) -> Thresholds {
        self.calibration.thresholds
    }

    fn describe(&self, sample: &Sample) -> Result<Described> {
        let pen: &Pen = sample.try_into()?;
        let cleaned = pen::clean(&*self.timed(pen)?)?;
        let (description, sketch) = (pen::describe(&cleaned)?, Sketch::of(&*pen::without_strays(pen)?)?);
        Ok(Described { description, sketch, too_simple: pen::too_simple(&cleaned) })
    }

    fn compare(&self, a: &Described, b: &Described) -> Result<Comparison> {
        let distance = pen::distance(&a.description, &b.description)?;
        Ok(Comparison { distance, is_copy: distance < COPY_DISTANCE || a.sketch.is_copy_of(&b.sketch)? })
    }

    fn distance(&self, comparison: &Comparison) -> Option<f64> {
        Some(comparison.distance)
    }

    fn vet(&self, references: &References<'_, Self>) -> Result<()> {
        let mut faults = references.descriptions.iter().map(|reference| reference.too_simple).enumerate();
        if let Some((index, cause)) = faults.find_map(|(index, cause)| Some((index, cause?))) {
            return Err(Error::Refused { samples: vec![index], cause: cause.to_owned() });
        }
        references.check_one_signature(|compared| compared.distance <= self.calibration.alien_distance)
    }

    fn fit(&self, references: &References<'_, Self>) -> Result<Habits> {
        let measures: Vec<_> =
            references.descriptions.iter().map(|reference| reference.description.measures()).collect();
        Ok(Habits::of(&measures, &distances(references.mutual)))
    }

    fn score(&self, case: &Case<'_, Self>) -> f64 {
        self.calibration.score(&evidence(case))
    }

    fn against_strangers(&self, case: &Case<'_, Self>) -> Option<f64> {
        Some(self.calibration.against_strangers(&evidence(case)))
    }

    fn reasons(&self, case: &Case<'_, Self>, decision: Decision) -> Vec<String> {
        reasons(Kind::Pen, &evidence(case), case.profile, decision)
    }

    fn is_copy(&self, comparison: &Comparison) -> bool {
        comparison.is_copy
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Alignment> {
        pen::align(&*self.timed(reference.try_into()?)?, &*self.timed(probe.try_into()?)?)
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

fn evidence(case: &Case<'_, DefaultPen>) -> Evidence {
    Evidence::new(case.profile, case.probe.description.measures(), &distances(case.comparisons))
}
