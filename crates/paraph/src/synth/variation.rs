//! How one signature differs from the next.
//!
//! The sizes are set so that warping distances spread as in SVC2004 Task 1: see docs/synthetic.md.

use super::dice::Dice;
use super::plan::{self, Plan};

/// How much signers differ in steadiness, as the deviation of a logarithm.
pub const UNSTEADINESS_SPREAD: f64 = 0.22;

/// Standard deviations; of the logarithm, for what is multiplied.
pub struct Variation {
    /// Of size, width and slant.
    frame: f64,
    /// Of each target, for a movement one unit long.
    aim: f64,
    /// Of the whole duration.
    tempo: f64,
    /// Of each movement's time.
    rhythm: f64,
    pressure: f64,
    /// The chance that the pen drags where it usually lifts.
    dragging: f64,
}

pub const ATTEMPT: Variation =
    Variation { frame: 0.07, aim: 0.12, tempo: 0.08, rhythm: 0.18, pressure: 0.07, dragging: 0.05 };
pub const SITTING: Variation =
    Variation { frame: 0.07, aim: 0.065, tempo: 0.06, rhythm: 0.09, pressure: 0.07, dragging: 0.03 };
/// What a forger gets wrong, besides moving with another hand.
pub const COPY: Variation =
    Variation { frame: 0.11, aim: 0.19, tempo: 0.05, rhythm: 0.2, pressure: 0.06, dragging: 0.08 };

impl Variation {
    /// Disturbs a plan by `amount` times these deviations.
    pub fn apply(&self, plan: &mut Plan, amount: f64, dice: &mut Dice) {
        let [frame, aim, tempo, rhythm, pressure] =
            [self.frame, self.aim, self.tempo, self.rhythm, self.pressure]
                .map(|deviation| amount * deviation);
        plan::lean(plan, dice.factor(frame), dice.offset(frame), dice.offset(frame / 2.0));
        let (size, tempo, firmness) = (dice.factor(frame), dice.factor(tempo), dice.factor(pressure));
        let mut last_miss = [0.0; 2];
        for movement in plan {
            let reach = aim * movement.span().sqrt();
            let miss = [dice.offset(reach), dice.offset(reach)];
            // The next movement makes up for most of a miss, so the line wanders only slowly.
            movement.chord =
                [0, 1].map(|axis| size * (movement.chord[axis] + miss[axis] - 0.8 * last_miss[axis]));
            last_miss = miss;
            movement.bend += dice.offset(2.0 * aim);
            movement.beat_s *= tempo * dice.factor(if movement.in_air { 1.5 * rhythm } else { rhythm });
            movement.overlap *= dice.factor(rhythm / 2.0);
            movement.pressure *= firmness * dice.factor(pressure);
            movement.in_air &= !dice.chance(amount * self.dragging);
        }
    }
}
