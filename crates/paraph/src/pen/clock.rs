//! Gives each point the time at which it counts.

use super::plausible::course_length;
use crate::numbers::{mean, median, norm};
use crate::signal::{LowPass, steady_clock};
use crate::{Error, Pen, Result};

/// A lift counts as at least this long, whatever a coarse clock says.
const SHORTEST_LIFT_MS: f64 = 10.0;

/// Time in the air varies far more than time on the surface, yet it tells of the signer. It counts in full up to
/// this, and then by a power. On train writers 50 to 70 ms did best, and a plain cut at 90 ms cost half a point
/// of EER in later sittings.
const BRISK_LIFT_MS: f64 = 70.0;
const LIFT_POWER: f64 = 0.4;

/// A longer lift tells no more.
const LONGEST_LIFT_MS: f64 = 700.0;

/// A lift as long as this is an interruption, and counts as a lift of the train writers' median length.
const INTERRUPTION_MS: f64 = 5000.0;
const USUAL_LIFT_MS: f64 = 120.0;

/// A longer silence within a stroke is a pause. A thinned trace of slow writing has silences up to about this.
const LONGEST_STEP_MS: f64 = 250.0;

/// The pen rests while it stays within the distance that it usually covers in this time.
const REST_RADIUS_MS: f64 = 3.0;
/// Fluent writing stops no longer at a corner.
const LONGEST_REST_MS: f64 = 80.0;

/// Points that follow each other within this share of the mean step were delivered together.
const BURST: f64 = 0.25;

/// A step spans one tick of the device until it is this much short of two. Jitter seldom reaches so far.
const EARLY_TICK: f64 = 0.25;

/// Steps of more ticks than this are pauses, whose stamps are right enough.
const MOST_TICKS: f64 = 4.0;

/// The length of a tick is averaged over about this many steps to each side.
const TICK_SMOOTHING: f64 = 2.0;

/// The pen's time stamps, or the reason why a method that needs them cannot go on.
pub(crate) fn timing(pen: &Pen) -> Result<&[f64]> {
    pen.t().ok_or_else(|| {
        Error::Unusable(
            "the ink has no timing, which this method needs; if it was sampled evenly, give --rate".into(),
        )
    })
}

/// Each point's time with pauses cut short, and whether the pen lifts after it. `lift_ms` shortens a lift.
pub(crate) fn writing_clock(pen: &Pen, t: &[f64], lift_ms: impl Fn(f64) -> f64) -> (Vec<f64>, Vec<bool>) {
    let (mut clock, mut lifts) = (Vec::with_capacity(t.len()), vec![false; t.len()]);
    let mut now = 0.0;
    for stroke in pen.strokes() {
        if let Some(lifted) = stroke.start.checked_sub(1) {
            lifts[lifted] = true;
            now += lift_ms(air_ms(t, lifted));
        }
        clock.extend(steady_clock(&t[stroke.clone()], LONGEST_STEP_MS).iter().map(|time| now + time));
        now = clock.last().copied().unwrap_or(now);
    }
    (clock, lifts)
}

/// How long the pen is up after the point at `lifted`.
pub(super) fn air_ms(t: &[f64], lifted: usize) -> f64 {
    let ms = t[lifted + 1] - t[lifted];
    if ms < INTERRUPTION_MS { ms.max(SHORTEST_LIFT_MS) } else { USUAL_LIFT_MS }
}

/// The default matcher's [`writing_clock`].
///
/// Browsers and mice stamp a point when it is delivered, not when it was measured, which makes smooth writing look
/// jerky. Other devices do measure at uneven times. So the stamps are evened out only if that smooths the movement.
pub(super) fn matching_clock(pen: &Pen) -> Result<(Vec<f64>, Vec<bool>)> {
    let shortened =
        |ms: f64| ms.min(BRISK_LIFT_MS * libm::pow(ms.min(LONGEST_LIFT_MS) / BRISK_LIFT_MS, LIFT_POWER));
    let t = timing(pen)?;
    let (stamped, lifts) = writing_clock(pen, t, shortened);
    let spread = with_bursts_as_one(t, &lifts).map(|t| writing_clock(pen, &t, shortened).0);
    let even = evened(spread.as_ref().unwrap_or(&stamped), &lifts);
    let clocks: Vec<_> = [Some(stamped), spread, even].into_iter().flatten().collect();
    let by_roughness =
        |a: &&Vec<f64>, b: &&Vec<f64>| roughness(pen, a, &lifts).total_cmp(&roughness(pen, b, &lifts));
    let smoothest = clocks.iter().min_by(by_roughness).map_or(t, Vec::as_slice);
    Ok((with_rests_cut(pen, smoothest, &lifts), lifts))
}

/// A pen that rests on the surface goes on sending points, which must not count as writing.
fn with_rests_cut(pen: &Pen, clock: &[f64], lifts: &[bool]) -> Vec<f64> {
    let (x, y) = (pen.x(), pen.y());
    let lasts = clock.last().copied().unwrap_or_default();
    let radius = course_length(x, y) * REST_RADIUS_MS / lasts;
    let (mut cut, mut saved, mut start) = (vec![0.0], 0.0, 0);
    while start + 1 < clock.len() {
        let stays =
            |&point: &usize| !lifts[point - 1] && norm(x[point] - x[start], y[point] - y[start]) <= radius;
        let end = (start + 1..clock.len()).take_while(stays).last();
        let rested = end.map_or(0.0, |end| clock[end] - clock[start]);
        let dropped = (1.0 - LONGEST_REST_MS / rested).max(0.0);
        let end = end.unwrap_or(start + 1);
        cut.extend(clock[start + 1..=end].iter().map(|time| time - saved - dropped * (time - clock[start])));
        (saved, start) = (saved + dropped * rested, end);
    }
    cut
}

/// The stamps with each burst of points given its first, as a coarse clock would; `None` if there is no burst.
fn with_bursts_as_one(t: &[f64], lifts: &[bool]) -> Option<Vec<f64>> {
    let steps = || t.windows(2).zip(lifts).filter(|(_, lifts)| !**lifts).map(|(pair, _)| pair[1] - pair[0]);
    let brief = BURST * mean(steps().map(|step| step.min(LONGEST_STEP_MS)));
    steps().any(|step| step > 0.0 && step < brief).then(|| {
        let mut merged = t.to_vec();
        for point in (1..t.len()).filter(|&point| !lifts[point - 1] && t[point] - t[point - 1] < brief) {
            merged[point] = merged[point - 1];
        }
        merged
    })
}

/// The clock of a device that ticks steadily and may skip points; `None` if `clock` is that already.
fn evened(clock: &[f64], lifts: &[bool]) -> Option<Vec<f64>> {
    let steps: Vec<f64> = clock.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let inked = || steps.iter().zip(lifts).filter(|(_, lifts)| !**lifts).map(|(&step, _)| step);
    let first = inked().next()?;
    if inked().all(|step| (step - first).abs() < 0.01 * first) {
        return None;
    }
    let tick = median(inked()).filter(|&tick| tick > 0.0)?;
    let count = |(&step, &lifts): (&f64, &bool)| {
        let ticks = (step / tick + EARLY_TICK).floor().max(1.0);
        if lifts || ticks > MOST_TICKS { (0.0, 0.0) } else { (ticks, step) }
    };
    let (ticks, times): (Vec<f64>, Vec<f64>) = steps.iter().zip(lifts).map(count).unzip();
    let low_pass = LowPass::new(TICK_SMOOTHING);
    let (near_ticks, near_times) = (low_pass.apply(&ticks), low_pass.apply(&times));
    let step = |i: usize| if ticks[i] > 0.0 { ticks[i] * near_times[i] / near_ticks[i] } else { steps[i] };
    let later = (0..steps.len()).scan(0.0, |now, i| {
        *now += step(i);
        Some(*now)
    });
    Some([0.0].into_iter().chain(later).collect())
}

/// How much the velocity changes from step to step within strokes.
fn roughness(pen: &Pen, clock: &[f64], lifts: &[bool]) -> f64 {
    let velocity = |values: &[f64], i: usize| (values[i + 1] - values[i]) / (clock[i + 1] - clock[i]);
    let change = |values: &[f64], i: usize| velocity(values, i + 1) - velocity(values, i);
    let within = (0..clock.len().saturating_sub(2)).filter(|&i| !lifts[i] && !lifts[i + 1]);
    mean(within.map(|i| norm(change(pen.x(), i), change(pen.y(), i))).filter(|change| change.is_finite()))
}
