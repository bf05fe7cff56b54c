//! Turns any device's points into smooth, evenly timed frames of one size and place.

use super::clock::{air_ms, matching_clock, timing};
use crate::numbers::{centre, covariance, mean};
use crate::signal::{Grid, LowPass, combine};
use crate::{Error, Pen, Result};

/// Milliseconds from one frame to the next. Twice this cost 0.7 points of EER on train writers.
pub const FRAME_MS: f64 = 10.0;

/// The longest signature, pauses aside. The longest in public sets take 90 s, and matching is quadratic.
pub const MAX_WRITING_S: f64 = 180.0;

/// Filtering is done at this multiple of the frame rate, so that quicker devices do not alias.
const OVERSAMPLING: usize = 2;

/// Passes handwriting, which ends near 20 Hz. On train writers 5 to 10 ms did alike, and 18 ms worse.
const SMOOTHING_MS: f64 = 7.0;

/// Added to a lift's time before its logarithm is taken, as the briefest are mostly the clock's rounding.
const LIFT_OFFSET_MS: f64 = 30.0;

/// Two lifts in a thousand by train writers are longer. One such must not outweigh the signature.
const LONGEST_AIRTIME_MS: f64 = 1500.0;

/// A signature of one stroke counts as having lifts as brisk as a fluent signer's.
const FLUENT_LIFT_MS: f64 = 60.0;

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
    /// 1 in the air and 0 on the surface.
    pub(crate) lifted: Vec<f64>,
    /// In the air, the logarithm of the lift's true length in frames; 0 on the surface.
    pub(crate) airtime: Vec<f64>,
    /// The mean logarithm of the lifts' milliseconds.
    pub(crate) log_lift_ms: f64,
}

impl Cleaned {
    /// Of the pen's whole course, in radii.
    pub fn length(&self) -> f64 {
        super::plausible::course_length(&self.x, &self.y)
    }

    /// The course turned clockwise about its centre.
    pub(crate) fn turned(&self, radians: f64) -> Self {
        let (sine, cosine) = libm::sincos(radians);
        let mixed = |of_x: f64, of_y: f64| combine(&self.x, &self.y, |x, y| of_x * x + of_y * y);
        Self { x: mixed(cosine, -sine), y: mixed(sine, cosine), ..self.clone() }
    }
}

/// Cleans a timed trace. Its position, size and units do not show in the result.
pub fn clean(pen: &Pen) -> Result<Cleaned> {
    clean_ink(&*super::without_strays(pen)?)
}

/// Cleans a trace that has no strays.
pub(crate) fn clean_ink(pen: &Pen) -> Result<Cleaned> {
    super::plausible::check_not_a_dot(pen)?;
    let (clock, lifts) = matching_clock(pen)?;
    let writing_ms = clock.last().copied().unwrap_or_default();
    let ink_ms: f64 =
        clock.windows(2).zip(&lifts).filter(|(_, lifts)| !**lifts).map(|(step, _)| step[1] - step[0]).sum();
    check_writing_time(writing_ms, ink_ms)?;

    let step = FRAME_MS / OVERSAMPLING as f64;
    // Rounded, so that a hair's change to the last time stamp does not add or drop a frame.
    let frames = (writing_ms / FRAME_MS + 0.25) as usize + 1;
    let grid = Grid::new(&clock, step, (frames - 1) * OVERSAMPLING + 1);
    let low_pass = LowPass::new(SMOOTHING_MS / step);
    let framed = |fine: &[f64]| low_pass.apply(fine).into_iter().step_by(OVERSAMPLING).collect::<Vec<_>>();

    // Straight lines between a slow device's points cost a quarter of a point of EER on train writers.
    let course = |values: &[f64]| framed(&grid.resample_curved(values, &clock, &lifts));
    let (mut x, mut y) = (course(pen.x()), course(pen.y()));
    normalise(&mut x, &mut y)?;
    let pressure = pen.pressure().map(|pressure| {
        let greatest = pressure.iter().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let fine = grid.resample(pressure).into_iter().zip(grid.sources());
        framed(
            &fine.map(|(value, point)| if lifts[point] { 0.0 } else { value / greatest }).collect::<Vec<_>>(),
        )
    });

    let t = timing(pen)?;
    let in_air = |value: &dyn Fn(usize) -> f64| {
        framed(&grid.sources().map(|point| if lifts[point] { value(point) } else { 0.0 }).collect::<Vec<_>>())
    };
    let lift_times = pen.strokes().iter().skip(1).map(|stroke| air_ms(t, stroke.start - 1));
    let fluent = (pen.strokes().len() == 1).then_some(FLUENT_LIFT_MS);
    Ok(Cleaned {
        x,
        y,
        pressure,
        ink_s: ink_ms.max(FRAME_MS) / 1000.0,
        lifted: in_air(&|_| 1.0),
        airtime: in_air(&|point| (air_ms(t, point).min(LONGEST_AIRTIME_MS) / FRAME_MS).ln()),
        log_lift_ms: mean(
            lift_times.chain(fluent).map(|ms| (ms.min(LONGEST_AIRTIME_MS) + LIFT_OFFSET_MS).ln()),
        ),
    })
}

fn check_writing_time(writing_ms: f64, ink_ms: f64) -> Result<()> {
    // Lifts have as much room again, which no signature needs, lest countless taps take countless frames.
    let seconds = ink_ms.max(writing_ms / 2.0) / 1000.0;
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
