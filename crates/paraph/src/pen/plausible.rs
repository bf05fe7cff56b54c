//! Tells ink that is no signature at all.

use super::Cleaned;
use crate::numbers::{Extent, covariance, norm};
use crate::signal::derivative;
use crate::{Error, Pen, Result};

/// The sparsest train signature has 54 points, and a pad that thins its points keeps a fifth of them.
const MIN_POINTS: usize = 6;

/// A resting pen wanders over a few of the device's smallest steps.
const MIN_EXTENT_IN_STEPS: f64 = 6.0;

/// In radii. Noise about one spot moves 1.25 from point to point; no train signature moves over 0.22.
const MAX_MEAN_STEP: f64 = 1.0;

/// In radii, the deviation across the ink's long axis. The flattest train signature has 0.087.
const MIN_BREADTH: f64 = 0.05;

/// A long name on one line is as flat, but its steps go all ways; a line's stay within about 10° of it.
const MIN_STEP_BREADTH: f64 = 0.2;

/// The course's length over the distance between its ends. The least of a train signature is 1.8.
const MIN_WINDING: f64 = 1.35;

/// Taps last 0.1 to 0.2 s, and the quickest train signature 0.5 s.
const MIN_INK_S: f64 = 0.25;

pub(super) fn dot() -> Error {
    Error::Unusable("it is a dot or a tap, not a signature".into())
}

/// Size is unknown, so a dot is told by having no more shape than the device's own noise.
pub(crate) fn check_not_a_dot(pen: &Pen) -> Result<()> {
    let (x, y) = (pen.x(), pen.y());
    let moves = [x, y].into_iter().flat_map(|values| values.windows(2)).map(|pair| (pair[1] - pair[0]).abs());
    let smallest_move = moves.filter(|&distance| distance > 0.0).fold(f64::INFINITY, f64::min);
    let radius = (covariance(x, x) + covariance(y, y)).sqrt();
    if x.len() < MIN_POINTS
        || Extent::of(x).span().max(Extent::of(y).span()) < MIN_EXTENT_IN_STEPS * smallest_move
        || course_length(x, y) / x.len() as f64 > MAX_MEAN_STEP * radius
    {
        return Err(dot());
    }
    Ok(())
}

/// Why anybody could make this mark as well as its owner, if they could.
pub(crate) fn too_simple(cleaned: &Cleaned) -> Option<&'static str> {
    if cleaned.ink_s < MIN_INK_S {
        return Some("it is a dot or a flick, too brief for a signature");
    }
    is_straight(cleaned).then_some("it is little more than a straight line, which anybody could draw")
}

/// One line, drawn once or gone over.
fn is_straight(cleaned: &Cleaned) -> bool {
    let (x, y) = (&cleaned.x, &cleaned.y);
    let is_flat = breadth(x, y) < MIN_BREADTH && breadth(&derivative(x), &derivative(y)) < MIN_STEP_BREADTH;
    let span = |values: &[f64]| values.last().zip(values.first()).map_or(0.0, |(last, first)| last - first);
    is_flat || course_length(x, y) < MIN_WINDING * norm(span(x), span(y))
}

/// The deviation across the points' long axis, in radii.
pub(crate) fn breadth(x: &[f64], y: &[f64]) -> f64 {
    let (xx, yy, xy) = (covariance(x, x), covariance(y, y), covariance(x, y));
    (0.5 - norm((xx - yy) / 2.0, xy) / (xx + yy).max(f64::MIN_POSITIVE)).max(0.0).sqrt()
}

pub(super) fn course_length(x: &[f64], y: &[f64]) -> f64 {
    x.windows(2).zip(y.windows(2)).map(|(x, y)| norm(x[1] - x[0], y[1] - y[0])).sum()
}
