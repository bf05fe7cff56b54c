//! The course of a pen's tip through ink and air, and its acceleration.

use std::f64::consts::PI;
use std::iter::repeat_n;
use std::ops::Range;

use super::Vectors;
use super::frames::check_length;
use crate::pen::{normalise, timing, writing_clock};
use crate::signal::{Grid, LowPass, derivative};
use crate::{Pen, Result};

/// A longer lift is an interruption, and is cut to this.
const LONGEST_LIFT_MS: f64 = 2000.0;

/// The pen comes from rest, and returns to it, in this many steps.
const LEAD: usize = 30;

/// In steps. A pen that leaves the surface keeps its velocity for about half a stroke's time.
const COASTING: f64 = 12.0;

/// In radii: 2 mm in a signature 4 cm wide.
const LIFT_HEIGHT: f64 = 1.0 / 6.0;

/// In steps. A quicker lift is lower, so that none takes more force than this one.
const FULL_LIFT: f64 = 40.0;

/// Where the tip is at every [`Course::STEP_MS`]: rightwards, downwards on the page and into it.
///
/// The unit is the radius: the ink's root-mean-square distance from its centre.
pub(crate) struct Course {
    places: Vectors,
    /// In the device's unit.
    radius: f64,
}

impl Course {
    pub const STEP_MS: f64 = 5.0;

    pub fn of(pen: &Pen) -> Result<Self> {
        let (clock, lifts) = writing_clock(pen, timing(pen)?, |ms| ms.min(LONGEST_LIFT_MS));
        let length_ms = clock.last().copied().unwrap_or_default();
        check_length(length_ms)?;
        let (mut x, mut y) = (pen.x().to_vec(), pen.y().to_vec());
        let radius = normalise(&mut x, &mut y)?;

        let grid = Grid::new(&clock, Self::STEP_MS, (length_ms / Self::STEP_MS) as usize + 1);
        let in_air: Vec<bool> = grid.sources().map(|point| lifts[point]).collect();
        let in_air = led(&in_air, [true; 2]);
        let [mut x, mut y] = [x, y].map(|ink| led(&grid.resample(&ink), [ink[0], ink[ink.len() - 1]]));
        let mut z = vec![0.0; x.len()];
        let mut start = 0;
        for run in in_air.chunk_by(|a, b| a == b) {
            let flight = start.max(1) - 1..(start + run.len()).min(z.len() - 1);
            if run[0] {
                fly(&mut x, flight.clone());
                fly(&mut y, flight.clone());
            }
            if run[0] && start > 0 && start + run.len() < z.len() {
                lift(&mut z[flight]);
            }
            start += run.len();
        }
        Ok(Self { places: [x, y, z], radius })
    }

    /// A second squared, under a Gaussian of deviation `smoothing_ms`, at the given radius or else its own.
    pub fn acceleration(&self, smoothing_ms: f64, radius: Option<f64>) -> Vectors {
        let (low_pass, scale) = (
            LowPass::new(smoothing_ms / Self::STEP_MS),
            radius.unwrap_or(self.radius) * (1000.0 / Self::STEP_MS).powi(2),
        );
        self.places.each_ref().map(|axis| {
            derivative(&derivative(&low_pass.apply(axis))).into_iter().map(|change| change * scale).collect()
        })
    }
}

fn led<T: Copy>(values: &[T], [first, last]: [T; 2]) -> Vec<T> {
    repeat_n(first, LEAD).chain(values.iter().copied()).chain(repeat_n(last, LEAD)).collect()
}

/// Joins the two ends of `flight` without a jump in velocity at either.
fn fly(axis: &mut [f64], flight: Range<usize>) {
    let (from, to, steps) = (axis[flight.start], axis[flight.end], flight.len() as f64);
    let leaving = (from - axis[flight.start.saturating_sub(2)]) / 2.0;
    let landing = (axis[(flight.end + 2).min(axis.len() - 1)] - to) / 2.0;
    let coasted = |time: f64| time * (1.0 - time / steps).powi(2) * libm::exp(-time / COASTING);
    for (step, place) in axis[flight].iter_mut().enumerate() {
        let (time, share) = (step as f64, step as f64 / steps);
        let eased = share * share * (3.0 - 2.0 * share);
        *place = from + (to - from) * eased + leaving * coasted(time) - landing * coasted(steps - time);
    }
}

fn lift(depth: &mut [f64]) {
    let steps = depth.len() as f64;
    let height = LIFT_HEIGHT * (steps / FULL_LIFT).min(1.0).powi(2);
    for (step, depth) in depth.iter_mut().enumerate() {
        *depth = -height * libm::sin(PI * step as f64 / steps).powi(2);
    }
}
