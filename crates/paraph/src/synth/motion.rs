//! What an accelerometer at a pen's tip would have read. The constants are physical estimates, none fitted.

use std::f64::consts::TAU;

use super::dice::{Dice, Purpose};
use crate::motion::Course;
use crate::{Motion, Pen, Result};

const GRAVITY_M_S2: f64 = 9.806_65;
/// The ink's root-mean-square distance from its centre: a signature about 4 cm wide.
const RADIUS_M: f64 = 0.012;
/// Of the size's logarithm, from one signature to the next.
const SIZE_SPREAD: f64 = 0.1;
/// Takes the tablet's steps out, which two derivatives would magnify; halves the power at 13 Hz.
const SMOOTHING_MS: f64 = 10.0;
/// The pen sways about each axis by two slow waves of up to this many radians (2°) each.
const WOBBLE: f64 = 0.035;
const WOBBLE_HZ: (f64, f64) = (0.1, 1.0);
/// The sway builds up and dies down over this time.
const WOBBLE_RAMP_S: f64 = 0.3;
/// 200 µg/√Hz over 100 Hz, as in a consumer sensor.
const NOISE_G: f64 = 0.002;
/// 12 bits over ±2 g.
const STEPS_A_G: f64 = 1024.0;
const REST_S: (f64, f64) = (0.2, 1.2);

type Vector = [f64; 3];

/// Derives from a timed trace the readings, in g at 200 Hz, of an accelerometer in the pen that wrote it.
///
/// The seed sets the signature's size, the sensor's orientation, its sway and noise, and the rest before and
/// after. This is a model and no measurement: call the result derived.
pub fn derive_motion(pen: &Pen, seed: u64) -> Result<Motion> {
    let dice = &mut Dice::new(seed, Purpose::Motion, 0, 0);
    let writing = Course::of(pen)?.acceleration(SMOOTHING_MS, Some(RADIUS_M * dice.factor(SIZE_SPREAD)));
    let (steps, step_s) = (writing[0].len(), Course::STEP_MS / 1000.0);
    let orientation = [(); 4].map(|()| dice.offset(1.0));
    let waves = [(); 3].map(|()| [(); 2].map(|()| Wave::new(dice)));
    let [before, after] = [(); 2].map(|()| (dice.between(REST_S.0, REST_S.1) / step_s) as usize);

    let count = before + steps + after;
    let mut axes = [(); 3].map(|()| Vec::with_capacity(count));
    for reading in 0..count {
        let step = reading.saturating_sub(before).min(steps);
        let is_writing = (before..before + steps).contains(&reading);
        let [x, y, z] =
            writing.each_ref().map(|axis| if is_writing { axis[step] / GRAVITY_M_S2 } else { 0.0 });
        let ramp = (step.min(steps - step) as f64 * step_s / WOBBLE_RAMP_S).min(1.0);
        let [i, j, k] = waves
            .each_ref()
            .map(|waves| waves.iter().map(|wave| ramp * wave.at(step as f64 * step_s) / 2.0).sum::<f64>());
        // The desk pushes up, against z.
        let sensed = turned(turned([x, y, z - 1.0], [1.0, i, j, k]), orientation);
        for (axis, value) in axes.iter_mut().zip(sensed) {
            axis.push(((value + dice.offset(NOISE_G)) * STEPS_A_G).round() / STEPS_A_G);
        }
    }
    Motion::new(axes, (0..count).map(|reading| reading as f64 * Course::STEP_MS).collect())
}

struct Wave {
    radians: f64,
    hz: f64,
    phase: f64,
}

impl Wave {
    fn new(dice: &mut Dice) -> Self {
        let (radians, hz) = (dice.between(0.0, WOBBLE), dice.between(WOBBLE_HZ.0, WOBBLE_HZ.1));
        Self { radians, hz, phase: dice.between(0.0, TAU) }
    }

    fn at(&self, seconds: f64) -> f64 {
        self.radians * libm::sin(TAU * self.hz * seconds + self.phase)
    }
}

/// The vector turned by a quaternion of any length.
fn turned(vector: Vector, [w, i, j, k]: [f64; 4]) -> Vector {
    let cross = |[x, y, z]: Vector| [j * z - k * y, k * x - i * z, i * y - j * x];
    let (once, scale) = (cross(vector), 2.0 / (w * w + i * i + j * j + k * k));
    let twice = cross(once);
    [0, 1, 2].map(|axis| vector[axis] + scale * (w * once[axis] + twice[axis]))
}
