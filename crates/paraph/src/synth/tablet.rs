//! Carries out a plan and records it as a tablet would.

use std::f64::consts::FRAC_1_SQRT_2;

use super::dice::Dice;
use super::plan::{Movement, Plan};
use crate::{Pen, Result, Trace};

/// SVC2004's rate.
const STEP_MS: f64 = 10.0;
/// Gives signatures about as many units wide as SVC2004's.
const UNITS_A_LETTER: f64 = 600.0;
const NOISE_UNITS: f64 = 1.5;
const MAX_PRESSURE: f64 = 1023.0;
/// A lognormal is followed this many deviations either side, which leaves out 0.05% of its arc.
const TAIL: f64 = 3.5;
/// The pen leaves and meets the surface while moving: this share of the beat at each end is inked.
const INKED_SHARE_OF_LIFT: f64 = 0.1;
/// Points over which pressure builds after landing and fades before a lift; by eye, from SVC2004's sample set.
const PRESSURE_RAMPS: (f64, f64) = (3.0, 1.5);

#[derive(Clone, Copy, Default)]
struct Point {
    /// x, y and pressure, as changes since the point before.
    step: [f64; 3],
    in_air: bool,
}

pub fn record(plan: &Plan, dice: &mut Dice) -> Result<Pen> {
    let points = perform(plan, dice.between(0.0, 1.0));
    let (mut x, mut y, mut t, mut pressure, mut stroke) = (vec![], vec![], vec![], vec![], vec![]);
    let (mut state, mut time) = ([0.0; 3], 0.0);
    for (label, run) in (0..).zip(points.chunk_by(|a, b| a.in_air == b.in_air)) {
        for (index, point) in run.iter().enumerate() {
            state = [0, 1, 2].map(|channel| state[channel] + point.step[channel]);
            time += STEP_MS;
            if point.in_air {
                continue;
            }
            let contact = ramp(index + 1, PRESSURE_RAMPS.0) * ramp(run.len() - index, PRESSURE_RAMPS.1);
            x.push((UNITS_A_LETTER * state[0] + dice.offset(NOISE_UNITS)).round());
            y.push((-UNITS_A_LETTER * state[1] + dice.offset(NOISE_UNITS)).round());
            t.push(time);
            pressure.push((MAX_PRESSURE * state[2] * contact).round().clamp(1.0, MAX_PRESSURE));
            stroke.push(label);
        }
    }
    let [x, y, t] = [x, y, t].map(from_zero);
    Pen::new(Trace { x, y, t: Some(t), pressure: Some(pressure), stroke: Some(stroke), down: None })
}

/// Adds up the overlapping movements. Times are in points; the first movement starts at `phase`.
fn perform(plan: &Plan, phase: f64) -> Vec<Point> {
    let beat = |movement: &Movement| movement.beat_s * 1000.0 / STEP_MS;
    let end = phase + plan.iter().map(beat).sum::<f64>();
    let mut points = vec![Point::default(); end as usize + 2];
    let mut pressure = plan.first().map_or(0.0, |first| first.pressure);
    points[0].step[2] = pressure;
    let mut start = phase;
    for movement in plan {
        let beat = beat(movement);
        add_lognormal(&mut points, movement, start + beat / 2.0, beat, movement.pressure - pressure);
        if movement.in_air {
            let inked = INKED_SHARE_OF_LIFT * beat;
            let lift = (start + inked).ceil() as usize..(start + beat - inked).ceil() as usize;
            points.iter_mut().take(lift.end).skip(lift.start).for_each(|point| point.in_air = true);
        }
        start += beat;
        pressure = movement.pressure;
    }
    points
}

/// Adds a movement that is half done at `middle`.
fn add_lognormal(points: &mut [Point], movement: &Movement, middle: f64, beat: f64, pressure_change: f64) {
    // The model's exp(mu) and t0.
    let median = movement.overlap * beat / movement.skew;
    let command = middle - median;
    let [first, last] =
        [-TAIL, TAIL].map(|z| (command + median * libm::exp(z * movement.skew)).ceil() as usize);
    let mut before = [0.0; 3];
    for (time, point) in points.iter_mut().enumerate().take(last + 1).skip(first) {
        let z = libm::log((time as f64 - command) / median) / movement.skew;
        let share = 0.5 + 0.5 * libm::erf(z * FRAC_1_SQRT_2);
        let [x, y] = movement.along(share);
        let now = [x, y, share * pressure_change];
        point.step = [0, 1, 2].map(|channel| point.step[channel] + now[channel] - before[channel]);
        before = now;
    }
}

fn ramp(points: usize, time_constant: f64) -> f64 {
    1.0 - libm::exp(-(points as f64) / time_constant)
}

fn from_zero(values: Vec<f64>) -> Vec<f64> {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    values.into_iter().map(|value| value - least).collect()
}
