//! A person's motor habits, which turn a shape into timed and pressed movements.
//!
//! Times and overlap are set to match the duration, speed peaks and speed spectrum of SVC2004 Task 1.
//! Pressure is set by eye from the five writers of its sample set.

use super::dice::Dice;
use super::plan::Plan;

/// Isochrony: a movement ten times as long takes under twice the time.
const SPAN_EXPONENT: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Hand {
    /// The time of a movement one unit long.
    pub beat_s: f64,
    /// How many times longer a movement takes in the air.
    pub air_delay: f64,
    pub overlap: f64,
    skew: f64,
    pressure: f64,
    /// How much harder downstrokes are pressed.
    downstroke_gain: f64,
    /// How much pressure grows from the first movement to the last.
    pressure_trend: f64,
}

impl Hand {
    pub fn new(dice: &mut Dice) -> Self {
        Self {
            beat_s: 0.068 * dice.factor(0.2),
            air_delay: 1.45 * dice.factor(0.35),
            overlap: dice.between(0.28, 0.42),
            skew: dice.between(0.12, 0.35),
            pressure: dice.between(0.35, 0.75),
            downstroke_gain: dice.between(0.0, 0.25),
            pressure_trend: 0.15 + dice.offset(0.2),
        }
    }

    /// Sets everything in a plan but its shape.
    pub fn learn(&self, plan: &mut Plan, dice: &mut Dice) {
        let count = plan.len() as f64;
        let mut wander = 0.0;
        for (index, movement) in plan.iter_mut().enumerate() {
            let span = movement.span().max(0.3);
            let delay = if movement.in_air { self.air_delay * dice.factor(0.4) } else { 1.0 };
            let curving = 1.0 + 0.1 * movement.bend.abs();
            movement.beat_s =
                self.beat_s * libm::pow(span, SPAN_EXPONENT) * curving * delay * dice.factor(0.18);
            movement.overlap = self.overlap * dice.factor(0.12) / delay.max(1.0).sqrt();
            movement.skew = self.skew * dice.factor(0.2);

            wander = 0.6 * wander + dice.offset(0.1);
            let trend = self.pressure_trend * (index as f64 / count - 0.5);
            let downstroke = -self.downstroke_gain * movement.chord[1] / span;
            movement.pressure = self.pressure * libm::exp(wander + trend + downstroke);
        }
    }
}
