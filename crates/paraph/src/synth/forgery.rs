//! A skilled forger, who has seen the signature and practised it.
//!
//! Slowness and its effects are set to match the forgeries of SVC2004 Task 1: see docs/synthetic.md.

use super::dice::Dice;
use super::hand::Hand;
use super::plan::{Movement, Plan};
use super::variation;

/// The median of a forger's beat over the signer's, and the deviation of its logarithm.
const SLOWNESS: (f64, f64) = (1.18, 0.25);
/// A forger cannot draw longer than this in one smooth movement.
const LONGEST_MOVEMENT_S: f64 = 0.23;

/// A new forger's plan for the shape of `model`, which `signer` writes.
pub fn imitate(model: &Plan, signer: &Hand, dice: &mut Dice) -> Plan {
    let clumsiness = dice.factor(0.25);
    let slowness = (SLOWNESS.0 * dice.factor(SLOWNESS.1)).max(dice.between(0.8, 1.0));
    let mut hand = Hand::new(dice);
    hand.beat_s = signer.beat_s * slowness;
    // In the air a forger stops to think of the next stroke.
    hand.air_delay = (hand.air_delay * signer.air_delay).sqrt() * dice.between(0.9, 1.6);
    // Overlap rounds the corners, which a forger can see and copy.
    hand.overlap = (hand.overlap + signer.overlap) / 2.0;

    let mut copy = model.clone();
    hand.learn(&mut copy, dice);
    variation::COPY.apply(&mut copy, clumsiness, dice);

    let hesitancy = 0.04 * clumsiness * (slowness - 0.9);
    let mut plan = Plan::new();
    for movement in copy {
        if !plan.is_empty() && dice.chance(hesitancy) {
            plan.push(Movement {
                chord: [0.0; 2],
                in_air: false,
                beat_s: dice.between(0.05, 0.25),
                ..movement
            });
        }
        let parts = 1 + (movement.beat_s * dice.factor(0.3) / LONGEST_MOVEMENT_S) as u32;
        if movement.in_air || parts == 1 {
            plan.push(movement);
        } else {
            plan.extend(movement.split(parts, dice));
        }
    }
    plan
}
