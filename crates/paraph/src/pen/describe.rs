//! The time functions that are warped.

use std::sync::LazyLock;

use paraph_dtw::Series;

use super::{Cleaned, FRAME_MS, Measures, Network};
use crate::Result;
use crate::numbers::{centre, covariance, norm};
use crate::signal::{LowPass, combine, derivative, standardised};

/// The channels of a [`Description`], in order; pressure only where the sample has it.
///
/// Chosen from 24 by adding and dropping one at a time on train writers. Most are vertical: the fingers'
/// up and down repeats better than the arm's travel.
pub const CHANNELS: [&str; 10] = [
    "y",
    "local_y",
    "velocity_x",
    "velocity_y",
    "speed",
    "heading_sine",
    "acceleration_y",
    "acceleration_along",
    "acceleration_across",
    "pressure",
];

/// What the network reads, in order. Pressure is not among them: too few train writers have it and forgeries.
pub const INPUTS: [&str; 14] = [
    "x",
    "y",
    "velocity_x",
    "velocity_y",
    "speed",
    "heading_cosine",
    "heading_sine",
    "acceleration_x",
    "acceleration_y",
    "acceleration_along",
    "acceleration_across",
    "log_speed",
    "lifted",
    "airtime",
];

/// These bring the two channels of lifts to about the others' size.
const LIFTED_WEIGHT: f64 = 2.0;
const AIRTIME_WEIGHT: f64 = 2.0 / 3.0;

/// Channels are derived from every frame, but only every second one is warped. That is a quarter of the work, and
/// beside the network's features it cost nothing on train writers.
pub(super) const STRIDE: usize = 2;

/// Below this share of the mean speed, a heading is mostly noise and is faded out.
const CRAWL: f64 = 0.1;

/// In radii, or radii a frame: a channel that varies less holds only rounding errors.
const NOISE: f64 = 1e-6;

/// Height is also taken from the line that the writing follows over about a letter, which ignores its climb.
static BASELINE: LazyLock<LowPass> = LazyLock::new(|| LowPass::new(250.0 / FRAME_MS));

/// Crispness is what this filter takes from the velocity. On train writers 20 ms did better than 40 and 80.
static SLUGGISH: LazyLock<LowPass> = LazyLock::new(|| LowPass::new(20.0 / FRAME_MS));

/// A signature as the default matcher sees it.
#[derive(Clone)]
pub struct Description {
    pub(super) movement: Series,
    pub(super) with_pressure: Option<Series>,
    pub(super) cleaned: Cleaned,
    /// Of the pen's whole course, in radii.
    length: f64,
    /// The logarithm of the share of the velocity that lies in quick changes. Forgers' lines are softer.
    pub(super) crispness: f64,
    /// What the network made of it, if there is one.
    pub(super) learned: Option<Series>,
}

impl Description {
    /// What is weighed beside the distance.
    pub fn measures(&self) -> Measures {
        Measures {
            ink_s: self.cleaned.ink_s,
            length: self.length,
            has_pressure: self.with_pressure.is_some(),
        }
    }

    /// The [`CHANNELS`], each with mean 0 and deviation 1, at every second frame.
    pub fn series(&self) -> &Series {
        self.with_pressure.as_ref().unwrap_or(&self.movement)
    }
}

/// Derives the channels of a cleaned trace.
pub fn describe(cleaned: &Cleaned) -> Result<Description> {
    describe_with(cleaned.clone(), None)
}

/// The [`INPUTS`] of a cleaned trace, frame after frame.
pub fn network_inputs(cleaned: &Cleaned) -> Vec<[f32; INPUTS.len()]> {
    let kinematics = Kinematics::of(cleaned);
    kinematics.inputs(cleaned, &kinematics.movement(cleaned))
}

pub(crate) fn describe_with(cleaned: Cleaned, network: Option<&Network>) -> Result<Description> {
    let kinematics = Kinematics::of(&cleaned);
    let movement = kinematics.movement(&cleaned);
    let warped = movement.each_ref().map(|channel| strided(channel));
    let with_pressure = (cleaned.pressure.as_ref())
        .map(|pressure| {
            Series::from_channels(warped.iter().chain([&strided(&standardised(pressure, NOISE))]))
        })
        .transpose()?;
    Ok(Description {
        movement: Series::from_channels(&warped)?,
        with_pressure,
        length: cleaned.length(),
        crispness: kinematics.crispness(),
        learned: network.map(|network| network.run(&kinematics.inputs(&cleaned, &movement))).transpose()?,
        cleaned,
    })
}

/// The values at the frames that are warped.
pub(super) fn strided<T: Copy>(values: &[T]) -> Vec<T> {
    values.iter().step_by(STRIDE).copied().collect()
}

/// Vectors as their x and y channels.
struct Kinematics {
    velocity: [Vec<f64>; 2],
    acceleration: [Vec<f64>; 2],
    heading: [Vec<f64>; 2],
    speed: Vec<f64>,
    crawl: f64,
}

impl Kinematics {
    fn of(cleaned: &Cleaned) -> Self {
        let velocity = [derivative(&cleaned.x), derivative(&cleaned.y)];
        let speed = combine(&velocity[0], &velocity[1], norm);
        let crawl = (CRAWL * centre(&speed)).max(NOISE);
        let heading =
            |axis: &Vec<f64>| combine(axis, &speed, |velocity, speed| velocity / norm(speed, crawl));
        let acceleration = velocity.each_ref().map(|axis| derivative(axis));
        Self { heading: velocity.each_ref().map(heading), acceleration, velocity, speed, crawl }
    }

    /// The [`CHANNELS`] but pressure.
    fn movement(&self, Cleaned { y, .. }: &Cleaned) -> [Vec<f32>; 9] {
        let Self { velocity, acceleration, heading: [cosine, sine], speed, .. } = self;
        let local_y = combine(y, &BASELINE.apply(y), |y, baseline| y - baseline);
        let along = derivative(speed);
        let across =
            (0..y.len()).map(|i| cosine[i] * acceleration[1][i] - sine[i] * acceleration[0][i]).collect();
        [y, &local_y, &velocity[0], &velocity[1], speed, sine, &acceleration[1], &along, &across]
            .map(|channel| standardised(channel, NOISE))
    }

    fn inputs(&self, cleaned: &Cleaned, movement: &[Vec<f32>; 9]) -> Vec<[f32; INPUTS.len()]> {
        let [y, _, velocity_x, velocity_y, speed, sine, acceleration_y, along, across] = movement;
        let log_speed =
            self.speed.iter().map(|&speed| f64::from((norm(speed, self.crawl) as f32).ln())).collect();
        let [x, cosine, acceleration_x, log_speed] =
            [&cleaned.x, &self.heading[0], &self.acceleration[0], &log_speed]
                .map(|channel| standardised(channel, NOISE));
        let frame = |i: usize| {
            [
                x[i],
                y[i],
                velocity_x[i],
                velocity_y[i],
                speed[i],
                cosine[i],
                sine[i],
                acceleration_x[i],
                acceleration_y[i],
                along[i],
                across[i],
                log_speed[i],
                (LIFTED_WEIGHT * cleaned.lifted[i]) as f32,
                (AIRTIME_WEIGHT * cleaned.airtime[i]) as f32,
            ]
        };
        (0..x.len()).map(frame).collect()
    }

    fn crispness(&self) -> f64 {
        let power = |axes: &[Vec<f64>; 2]| {
            axes.iter().map(|axis| covariance(axis, axis)).sum::<f64>() + NOISE * NOISE
        };
        let quick =
            self.velocity.each_ref().map(|axis| combine(axis, &SLUGGISH.apply(axis), |all, slow| all - slow));
        (power(&quick) / power(&self.velocity)).ln() / 2.0
    }
}
