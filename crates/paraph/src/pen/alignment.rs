//! Lays one pen trace over another as the default matcher does, for explanations.

use super::clock::matching_clock;
use super::compare::{shared_channels, upright};
use super::describe::{STRIDE, strided};
use super::{Cleaned, FRAME_MS, clean, describe, without_strays};
use crate::alignment::{Alignment, Curve, Frames};
use crate::numbers::norm;
use crate::signal::{combine, derivative};
use crate::{Pen, Result};

/// Genuine signatures of SVC2004 Task 1 stay under these for 80%, 90% and 97% of their time. A test in
/// `explain/difference.rs` checks it, and gives the new values when the matcher has changed.
const SCALE: [f64; 3] = [1.45, 1.70, 2.15];

const STEP_MS: f64 = FRAME_MS * STRIDE as f64;

pub(crate) fn align(reference: &Pen, probe: &Pen) -> Result<Alignment> {
    let (ours, theirs) = (clean(reference)?, clean(probe)?);
    let described = (describe(&ours)?, describe(&theirs)?);
    let (untilted, _) = upright(&described.0, &described.1, None)?;
    let (series, weight) = shared_channels(&described.0, &untilted);
    Alignment::of(series, weight, SCALE, [frames(reference, ours)?, frames(probe, theirs)?], STEP_MS)
}

fn frames(pen: &Pen, cleaned: Cleaned) -> Result<Frames> {
    let pen = without_strays(pen)?.into_owned();
    let (clock, _) = matching_clock(&pen)?;
    let places = clock
        .iter()
        .map(|ms| ((ms / STEP_MS).round() as usize).min((cleaned.x.len() - 1) / STRIDE))
        .collect();
    let speed =
        combine(&derivative(&cleaned.x), &derivative(&cleaned.y), |x, y| norm(x, y) * 1000.0 / FRAME_MS);
    let speed = Curve { name: "Speed", unit: "Radii of the signature a second", values: strided(&speed) };
    let pressure = cleaned.pressure.map(|values| Curve {
        name: "Pressure",
        unit: "Share of the greatest",
        values: strided(&values),
    });
    Ok(Frames { ink: Some((pen, places)), curves: [speed].into_iter().chain(pressure).collect() })
}
