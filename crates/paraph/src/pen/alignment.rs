//! Lays one pen trace over another as the default matcher does, for explanations.

use super::clean::LONGEST_LIFT_MS;
use super::compare::shared_channels;
use super::{Cleaned, FRAME_MS, clean, describe, timing, without_strays, writing_clock};
use crate::alignment::{Alignment, Curve, Frames};
use crate::numbers::norm;
use crate::signal::{combine, derivative};
use crate::{Pen, Result};

/// Genuine signatures of SVC2004 Task 1 stay under these for 80%, 90% and 97% of their time. A test in
/// `explain/difference.rs` checks it, and gives the new values when the matcher has changed.
const SCALE: [f64; 3] = [1.29, 1.55, 2.02];

pub(crate) fn align(reference: &Pen, probe: &Pen) -> Result<Alignment> {
    let (ours, theirs) = (clean(reference)?, clean(probe)?);
    let described = (describe(&ours)?, describe(&theirs)?);
    let (series, weight) = shared_channels(&described.0, &described.1);
    Alignment::of(series, weight, SCALE, [frames(reference, ours)?, frames(probe, theirs)?], FRAME_MS)
}

fn frames(pen: &Pen, cleaned: Cleaned) -> Result<Frames> {
    let pen = without_strays(pen)?.into_owned();
    let (clock, _) = writing_clock(&pen, timing(&pen)?, LONGEST_LIFT_MS);
    let places = clock.iter().map(|ms| ((ms / FRAME_MS).round() as usize).min(cleaned.x.len() - 1)).collect();
    let speed =
        combine(&derivative(&cleaned.x), &derivative(&cleaned.y), |x, y| norm(x, y) * 1000.0 / FRAME_MS);
    let speed = Curve { name: "Speed", unit: "Radii of the signature a second", values: speed };
    let pressure =
        cleaned.pressure.map(|values| Curve { name: "Pressure", unit: "Share of the greatest", values });
    Ok(Frames { ink: Some((pen, places)), curves: [speed].into_iter().chain(pressure).collect() })
}
