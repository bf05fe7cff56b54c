//! Lays one motion over another as the default matcher does, for explanations.

use super::compare::{steady_path, turned};
use super::{Description, FRAME_MS, describe, lengths};
use crate::alignment::{Alignment, Curve, Frames};
use crate::{Motion, Result};

/// Found as the pen's scale is, on motion derived from the same signatures.
const SCALE: [f64; 3] = [0.84, 0.99, 1.25];

pub(crate) fn align(reference: &Motion, probe: &Motion) -> Result<Alignment> {
    let (reference, probe) = (describe(reference)?, describe(probe)?);
    let series = turned(&reference, &probe, &steady_path(&reference, &probe)?)?;
    Alignment::of(series.each_ref(), 1.0, SCALE, [&reference, &probe].map(frames), FRAME_MS)
}

fn frames(description: &Description) -> Frames {
    let [acceleration, velocity] = &description.turning;
    let curve = |(name, vectors)| Curve { name, unit: "Times its own usual level", values: lengths(vectors) };
    Frames { ink: None, curves: [("Speed", velocity), ("Acceleration", acceleration)].map(curve).into() }
}
