//! A pen's or a motion's sample as a line of a fixed number of points, from which all that is indexed is taken.

use std::f64::consts::TAU;

use super::fingerprint::Fingerprint;
use crate::methods::evenly_timed;
use crate::numbers::{centre, covariance, norm};
use crate::replay::Sketch;
use crate::signal::{Grid, LowPass, combine, derivative, standardised};
use crate::{Kind, Result, Sample, motion, pen};

pub(super) const POINTS: usize = 192;

/// In frames. Beyond the cleaning's own, so that whole pixels and slow devices leave headings alone.
const SMOOTHING: f64 = 1.2;

/// Below this share of the mean speed, a heading is mostly noise and is faded out.
const CRAWL: f64 = 0.1;

/// In radians a frame: about where a line becomes a curve.
const BEND: f64 = 0.1;

/// In degrees. Without these, a tilt of 20° cost train writers 15 points of rank 1 by vector; with them, under 1.
const TILTS: [f64; 3] = [-16.0, 0.0, 16.0];

/// A sensor may sit any way round in its pen, so motion is tried at so many turns, and their mirror images.
const TURNS: u32 = 12;

/// A way of laying a course on the page.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// In whole turns.
    angle: f64,
    /// -1 to mirror, else 1.
    side: f64,
}

impl Pose {
    /// Between them, they bring any two signatures of one writer near enough to each other.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let (angles, sides): (Vec<f64>, &[f64]) = match kind {
            Kind::Pen | Kind::Scan => (TILTS.map(|degrees| degrees / 360.0).into(), &[1.0]),
            Kind::Motion => {
                ((0..TURNS).map(|turn| f64::from(turn) / f64::from(TURNS)).collect(), &[1.0, -1.0])
            }
        };
        angles.into_iter().flat_map(move |angle| sides.iter().map(move |&side| Self { angle, side }))
    }
}

/// Points are spaced halfway between evenly in time and evenly along the line, so that neither a hesitation
/// nor a long stroke shifts the rest by much.
pub(super) struct Course {
    /// From the straight line that the writing follows as a whole.
    place: [Vec<f64>; 2],
    /// At most 1 long.
    pub heading: [Vec<f64>; 2],
    /// The heading's angle, in whole turns.
    pub bearing: Vec<f64>,
    /// From -1, sharply one way, to 1, sharply the other.
    pub bend: Vec<f64>,
    /// Of the course as it was written, whatever its pose.
    pub fingerprint: Fingerprint,
}

impl Course {
    pub fn of(sample: &Sample) -> Result<Self> {
        match sample {
            Sample::Pen(pen) => {
                let cleaned =
                    if pen.t().is_some() { pen::clean(pen) } else { pen::clean(&evenly_timed(pen)?) }?;
                let fingerprint = Fingerprint::of(&Sketch::of(&*pen::without_strays(pen)?)?.points());
                Ok(Self::along([&cleaned.x, &cleaned.y], fingerprint))
            }
            other => {
                let [x, y] = motion::describe(other.try_into()?)?.flat_course();
                let points: Vec<_> = x.iter().zip(&y).map(|(&x, &y)| [x, y]).collect();
                Ok(Self::along([&x, &y], Fingerprint::of(&points)))
            }
        }
    }

    fn along(frames: [&[f64]; 2], fingerprint: Fingerprint) -> Self {
        let low_pass = LowPass::new(SMOOTHING);
        let place = frames.map(|axis| low_pass.apply(axis));
        let velocity = place.each_ref().map(|axis| derivative(axis));
        let speed = combine(&velocity[0], &velocity[1], norm);
        let crawl = (CRAWL * centre(&speed)).max(1e-9);
        let [cosine, sine] =
            velocity.map(|axis| combine(&axis, &speed, |part, speed| part / norm(speed, crawl)));
        let change = [&cosine, &sine].map(|axis| derivative(axis));
        let bend: Vec<_> = (0..speed.len())
            .map(|i| squash((cosine[i] * change[1][i] - sine[i] * change[0][i]) / BEND))
            .collect();

        let mut gone = 0.0;
        let advance = |speed: &f64| {
            gone += speed.sqrt();
            gone
        };
        let progress: Vec<f64> = speed.iter().map(advance).collect();
        let step = (gone - progress[0]) / POINTS as f64;
        let grid = Grid::starting_at(progress[0] + step / 2.0, &progress, step, POINTS);
        let heading = [cosine, sine].map(|axis| grid.resample(&axis));
        Self {
            place: place.map(|axis| without_trend(&grid.resample(&axis))),
            bearing: combine(&heading[1], &heading[0], |sine, cosine| libm::atan2(sine, cosine) / TAU),
            heading,
            bend: grid.resample(&bend),
            fingerprint,
        }
    }

    pub fn posed(&self, Pose { angle, side }: Pose) -> Self {
        let (sine, cosine) = libm::sincos(angle * TAU);
        let turned = |[x, y]: &[Vec<f64>; 2]| {
            [
                combine(x, y, |x, y| cosine * x - sine * side * y),
                combine(x, y, |x, y| sine * x + cosine * side * y),
            ]
        };
        Self {
            place: turned(&self.place),
            heading: turned(&self.heading),
            bearing: self.bearing.iter().map(|bearing| side * bearing + angle).collect(),
            bend: self.bend.iter().map(|bend| side * bend).collect(),
            fingerprint: self.fingerprint,
        }
    }

    /// From -1, far above the line of writing, to 1, far below it.
    pub fn depth(&self) -> Vec<f64> {
        standardised(&self.place[1], 1e-6).into_iter().map(|depth| squash(depth.into())).collect()
    }
}

/// Keeps small values, and brings large ones within -1 and 1.
fn squash(value: f64) -> f64 {
    value / norm(value, 1.0)
}

fn without_trend(values: &[f64]) -> Vec<f64> {
    let points: Vec<f64> = (0..values.len()).map(|point| point as f64).collect();
    let slope = covariance(&points, values) / covariance(&points, &points);
    combine(values, &points, |value, point| value - slope * point)
}
