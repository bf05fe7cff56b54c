//! Finds how far a sample is turned against a reference, as when the tablet lies askew.

use super::Cleaned;
use super::describe::STRIDE;
use crate::numbers::norm;
use crate::signal::derivative;
use crate::warp::Warp;

/// In degrees. Slant tells of the signer, and undoing every turn cost half a point of EER on train writers. Nine in
/// ten of their signatures stay under the first of these; from the second on, a turn is undone in full.
const OWN_SLANT: [f64; 2] = [4.0, 8.0];

/// In degrees. More than this is not undone.
const MOST: f64 = 25.0;

/// Between these distances the search is given up. Of train signatures tilted by 20°, 95% are nearer than 1.02,
/// and 95% of other writers' are further than 1.37.
const HOPELESS: [f64; 2] = [1.1, 1.25];

/// The radians by which to turn `probe`, if any. It grows smoothly, so that no score jumps.
pub(super) fn correction(reference: &Cleaned, probe: &Cleaned, warp: &Warp) -> Option<f64> {
    let hope = 1.0 - ramp(warp.distance(), HOPELESS);
    if hope == 0.0 {
        return None;
    }
    let [of_line, of_strokes] = [
        angle([&reference.x, &reference.y], [&probe.x, &probe.y], warp),
        angle(directions(reference).each_ref(), directions(probe).each_ref(), warp),
    ];
    // A signer's line may climb, or their letters lean. Only a turn does both.
    let shared = if of_line * of_strokes > 0.0 { of_line.abs().min(of_strokes.abs()) } else { 0.0 };
    let share = hope * ramp(shared, OWN_SLANT);
    (share > 0.0).then(|| (share * of_line.midpoint(of_strokes).clamp(-MOST, MOST)).to_radians())
}

/// The velocity with the root of its length, so that a few quick strokes do not decide alone.
fn directions(cleaned: &Cleaned) -> [Vec<f64>; 2] {
    let (mut x, mut y) = (derivative(&cleaned.x), derivative(&cleaned.y));
    for (x, y) in x.iter_mut().zip(&mut y) {
        let scale = norm(*x, *y).sqrt().max(f64::MIN_POSITIVE).recip();
        (*x, *y) = (*x * scale, *y * scale);
    }
    [x, y]
}

/// The degrees that best turn the second vectors onto the first.
fn angle([to_x, to_y]: [&Vec<f64>; 2], [x, y]: [&Vec<f64>; 2], warp: &Warp) -> f64 {
    let (dot, cross) = warp.path.iter().fold((0.0, 0.0), |(dot, cross), &(i, j)| {
        let (i, j) = (i * STRIDE, j * STRIDE);
        (dot + x[j] * to_x[i] + y[j] * to_y[i], cross + x[j] * to_y[i] - y[j] * to_x[i])
    });
    libm::atan2(cross, dot).to_degrees()
}

fn ramp(value: f64, [from, to]: [f64; 2]) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
