//! Turns any device's points into smooth, evenly timed frames of one size and place.

use crate::numbers::{centre, covariance};
use crate::signal::{Grid, LowPass, steady_clock};
use crate::{Error, Pen, Result};

/// Milliseconds from one frame to the next. Twice this cost 0.7 points of EER on train writers.
pub const FRAME_MS: f64 = 10.0;

/// The longest signature, pauses aside. The longest in public sets take 90 s, and matching is quadratic.
pub const MAX_WRITING_S: f64 = 180.0;

/// Filtering is done at this multiple of the frame rate, so that quicker devices do not alias.
const OVERSAMPLING: usize = 2;

/// Passes handwriting, which ends near 20 Hz. On train writers 5 to 10 ms did alike, and 18 ms worse.
const SMOOTHING_MS: f64 = 7.0;

/// Time in the air varies far more than time on the surface. Of 20, 80, 300 and 1000 ms, 80 did best on
/// train writers.
pub(super) const LONGEST_LIFT_MS: f64 = 90.0;

/// A longer silence within a stroke is a pause. A thinned trace of slow writing has silences up to about this.
const LONGEST_STEP_MS: f64 = 250.0;

/// Fewer frames have no rhythm to compare. The quickest train signature takes 0.5 s.
const MIN_WRITING_MS: f64 = 100.0;

/// A pen's course at [`FRAME_MS`], pen lifts bridged by straight lines.
#[derive(Clone)]
#[non_exhaustive]
pub struct Cleaned {
    /// Rightwards from the centre, in radii: the frames' root-mean-square distance from it.
    pub x: Vec<f64>,
    /// Downwards from the centre, in radii.
    pub y: Vec<f64>,
    /// As a share of the greatest, and 0 in the air.
    pub pressure: Option<Vec<f64>>,
    /// Seconds with the pen on the surface.
    pub ink_s: f64,
}

/// Cleans a timed trace. Its position, size and units do not show in the result.
pub fn clean(pen: &Pen) -> Result<Cleaned> {
    let pen = &*super::without_strays(pen)?;
    super::plausible::check_not_a_dot(pen)?;
    let (clock, lifts) = writing_clock(pen, timing(pen)?, LONGEST_LIFT_MS);
    let writing_ms = clock.last().copied().unwrap_or_default();
    check_writing_time(writing_ms)?;

    let step = FRAME_MS / OVERSAMPLING as f64;
    // Rounded, so that a hair's change to the last time stamp does not add or drop a frame.
    let frames = (writing_ms / FRAME_MS + 0.25) as usize + 1;
    let grid = Grid::new(&clock, step, (frames - 1) * OVERSAMPLING + 1);
    let low_pass = LowPass::new(SMOOTHING_MS / step);
    let framed = |fine: &[f64]| low_pass.apply(fine).into_iter().step_by(OVERSAMPLING).collect::<Vec<_>>();

    let (mut x, mut y) = (framed(&grid.resample(pen.x())), framed(&grid.resample(pen.y())));
    normalise(&mut x, &mut y)?;
    let pressure = pen.pressure().map(|pressure| {
        let greatest = pressure.iter().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let fine = grid.resample(pressure).into_iter().zip(grid.sources());
        framed(
            &fine.map(|(value, point)| if lifts[point] { 0.0 } else { value / greatest }).collect::<Vec<_>>(),
        )
    });
    let ink_ms: f64 =
        clock.windows(2).zip(&lifts).filter(|(_, lifts)| !**lifts).map(|(step, _)| step[1] - step[0]).sum();
    Ok(Cleaned { x, y, pressure, ink_s: ink_ms.max(FRAME_MS) / 1000.0 })
}

/// The pen's time stamps, or the reason why a method that needs them cannot go on.
pub(crate) fn timing(pen: &Pen) -> Result<&[f64]> {
    pen.t().ok_or_else(|| {
        Error::Unusable(
            "the ink has no timing, which this method needs; if it was sampled evenly, give --rate".into(),
        )
    })
}

/// Each point's time with pauses cut short, and whether the pen lifts after it.
pub(crate) fn writing_clock(pen: &Pen, t: &[f64], longest_lift_ms: f64) -> (Vec<f64>, Vec<bool>) {
    let (mut clock, mut lifts) = (Vec::with_capacity(t.len()), vec![false; t.len()]);
    let mut now = 0.0;
    for stroke in pen.strokes() {
        if let Some(lifted) = stroke.start.checked_sub(1) {
            lifts[lifted] = true;
            now += (t[stroke.start] - t[lifted]).clamp(FRAME_MS, longest_lift_ms);
        }
        clock.extend(steady_clock(&t[stroke.clone()], LONGEST_STEP_MS).iter().map(|time| now + time));
        now = clock.last().copied().unwrap_or(now);
    }
    (clock, lifts)
}

fn check_writing_time(writing_ms: f64) -> Result<()> {
    let seconds = writing_ms / 1000.0;
    if writing_ms < MIN_WRITING_MS {
        let cause =
            format!("it lasts {writing_ms:.1} ms, too short for a signature; is its time in milliseconds?");
        return Err(Error::Unusable(cause));
    }
    if seconds > MAX_WRITING_S {
        return Err(Error::Unusable(format!(
            "it holds {seconds:.0} s of writing, and the limit is {MAX_WRITING_S} s"
        )));
    }
    Ok(())
}

/// Centres points and scales them to a radius of 1. Returns the radius that they had.
pub(crate) fn normalise(x: &mut [f64], y: &mut [f64]) -> Result<f64> {
    let radius = (covariance(x, x) + covariance(y, y)).sqrt();
    if !radius.is_normal() {
        return Err(super::plausible::dot());
    }
    for values in [x, y] {
        let (centre, scale) = (centre(values), 1.0 / radius);
        values.iter_mut().for_each(|value| *value = (*value - centre) * scale);
    }
    Ok(radius)
}
