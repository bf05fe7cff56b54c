//! Gives a published method the default matcher's refusals at enrolment and its alignment for explanations.

use super::corpus::{Judge, Trials};
use super::default_motion::DefaultMotion;
use super::default_pen::DefaultPen;
use super::default_scan::DefaultScan;
use super::engine::{Engine, Fitted, Verifier};
use crate::alignment::Pairing;
use crate::{Result, Sample, Thresholds};

/// A method that enrols only references that `screen` would enrol.
pub(super) struct Screened<T> {
    screen: T,
    method: T,
}

pub(super) fn screened(method: impl Engine + 'static) -> Result<Box<dyn Engine>> {
    let screen = Box::new(DefaultPen::classical()?.taking_untimed_ink());
    Ok(Box::new(Screened::<Box<dyn Engine>> { screen, method: Box::new(method) }))
}

pub(super) fn screened_motion(method: impl Engine + 'static) -> Result<Box<dyn Engine>> {
    let screen = Box::new(DefaultMotion::shipped()?);
    Ok(Box::new(Screened::<Box<dyn Engine>> { screen, method: Box::new(method) }))
}

pub(super) fn screened_scan(method: impl Engine + 'static) -> Result<Box<dyn Engine>> {
    let screen = Box::new(DefaultScan::classical()?);
    Ok(Box::new(Screened::<Box<dyn Engine>> { screen, method: Box::new(method) }))
}

impl Engine for Screened<Box<dyn Engine>> {
    fn thresholds(&self) -> Thresholds {
        self.method.thresholds()
    }

    fn adapts(&self) -> bool {
        self.method.adapts()
    }

    fn align(&self, reference: &Sample, probe: &Sample) -> Result<Pairing> {
        self.method
            .align(reference, probe)
            .or_else(|_| self.screen.align(reference, probe).map(Pairing::borrowed))
    }

    fn enroll(&self, references: &[Sample], negatives: &[Sample]) -> Result<Box<dyn Verifier>> {
        self.screen.enroll(references, &[])?;
        self.method.enroll(references, negatives)
    }

    fn restore(&self, references: &[Sample], fitted: &Fitted) -> Result<Box<dyn Verifier>> {
        self.method.restore(references, fitted)
    }

    fn trials<'a>(&self, samples: &'a [Sample]) -> Box<dyn Trials + 'a> {
        Box::new(Screened { screen: self.screen.trials(samples), method: self.method.trials(samples) })
    }
}

impl Trials for Screened<Box<dyn Trials + '_>> {
    fn enroll(&self, references: Vec<usize>, negatives: &[usize]) -> Result<Box<Judge<'_>>> {
        drop(self.screen.enroll(references.clone(), &[])?);
        self.method.enroll(references, negatives)
    }

    fn distance(&self, a: usize, b: usize) -> Result<Option<f64>> {
        self.method.distance(a, b)
    }
}
