//! The time functions that are warped.

use std::sync::LazyLock;

use paraph_dtw::Series;

use super::plausible::course_length;
use super::{Cleaned, FRAME_MS, Measures};
use crate::Result;
use crate::numbers::{centre, norm};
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

/// Below this share of the mean speed, a heading is mostly noise and is faded out.
const CRAWL: f64 = 0.1;

/// In radii, or radii a frame: a channel that varies less holds only rounding errors.
const NOISE: f64 = 1e-6;

/// Height is also taken from the line that the writing follows over about a letter, which ignores its climb.
static BASELINE: LazyLock<LowPass> = LazyLock::new(|| LowPass::new(250.0 / FRAME_MS));

/// A signature as the default matcher sees it.
#[derive(Clone)]
pub struct Description {
    pub(super) movement: Series,
    pub(super) with_pressure: Option<Series>,
    pub(super) ink_s: f64,
    /// Of the pen's whole course, in radii.
    pub(super) length: f64,
}

impl Description {
    /// What is weighed beside the distance.
    pub fn measures(&self) -> Measures {
        Measures { ink_s: self.ink_s, length: self.length, has_pressure: self.with_pressure.is_some() }
    }

    /// The [`CHANNELS`], each with mean 0 and deviation 1.
    pub fn series(&self) -> &Series {
        self.with_pressure.as_ref().unwrap_or(&self.movement)
    }
}

/// Derives the channels of a cleaned trace.
pub fn describe(cleaned: &Cleaned) -> Result<Description> {
    let Cleaned { x, y, pressure, ink_s } = cleaned;
    let local_y = combine(y, &BASELINE.apply(y), |y, baseline| y - baseline);
    let (velocity_x, velocity_y) = (derivative(x), derivative(y));
    let (acceleration_x, acceleration_y) = (derivative(&velocity_x), derivative(&velocity_y));
    let speed = combine(&velocity_x, &velocity_y, norm);
    let crawl = (CRAWL * centre(&speed)).max(NOISE);
    let heading =
        |velocity: &[f64]| combine(velocity, &speed, |velocity, speed| velocity / norm(speed, crawl));
    let (cosine, sine) = (heading(&velocity_x), heading(&velocity_y));
    let along = derivative(&speed);
    let across = (0..x.len()).map(|i| cosine[i] * acceleration_y[i] - sine[i] * acceleration_x[i]).collect();

    let movement = [y, &local_y, &velocity_x, &velocity_y, &speed, &sine, &acceleration_y, &along, &across]
        .map(|channel| standardised(channel, NOISE));
    let with_pressure = pressure
        .as_ref()
        .map(|pressure| Series::from_channels(movement.iter().chain([&standardised(pressure, NOISE)])))
        .transpose()?;
    Ok(Description {
        movement: Series::from_channels(&movement)?,
        with_pressure,
        ink_s: *ink_s,
        length: course_length(x, y),
    })
}
