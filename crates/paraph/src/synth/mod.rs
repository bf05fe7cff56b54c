//! Synthetic signatures, by Plamondon's sigma-lognormal model of handwriting.
//!
//! A signer is a shape (circular arcs between virtual targets) and a hand that times and presses them.
//!
//! ```
//! let signer = paraph::synth::Signer::new(7);
//! let (genuine, forged) = (signer.sign(0)?, signer.forge(0)?);
//! assert_eq!(genuine, signer.sign(0)?);
//! assert_ne!(genuine, forged);
//! # Ok::<(), paraph::Error>(())
//! ```

mod block;
mod cursive;
mod dice;
mod forgery;
mod glyphs;
mod hand;
mod motion;
mod plan;
mod tablet;
mod variation;

use crate::{Pen, Result, Scan};
use dice::{Dice, Purpose};
use hand::Hand;
pub use motion::derive_motion;
use plan::Plan;

/// A choice, not a measurement: enough for training to see both styles often.
const BLOCK_SHARE: f64 = 0.35;

/// An invented person. The same seed and arguments always give the same signature.
///
/// Signatures have 100 points a second in whole tablet units, y downwards, and pressure from 1 to 1023.
#[derive(Clone, Debug)]
pub struct Signer {
    seed: u64,
    hand: Hand,
    plan: Plan,
    /// Scales all of this signer's variation; about 1.
    unsteadiness: f64,
}

impl Signer {
    /// Invents the signer that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice::new(seed, Purpose::Signer, 0, 0);
        let mut plan = if dice.chance(BLOCK_SHARE) { block::name(dice) } else { cursive::name(dice) };
        let hand = Hand::new(dice);
        hand.learn(&mut plan, dice);
        Self { seed, hand, plan, unsteadiness: dice.factor(variation::UNSTEADINESS_SPREAD) }
    }

    /// A genuine signature from sitting 1.
    pub fn sign(&self, attempt: u64) -> Result<Pen> {
        self.sign_in(1, attempt)
    }

    /// A genuine signature. All attempts of a sitting share one drift from the signer's habit.
    pub fn sign_in(&self, sitting: u32, attempt: u64) -> Result<Pen> {
        let mut plan = self.plan.clone();
        let day = &mut Dice::new(self.seed, Purpose::Sitting, sitting, 0);
        variation::SITTING.apply(&mut plan, self.unsteadiness, day);
        let dice = &mut Dice::new(self.seed, Purpose::Attempt, sitting, attempt);
        variation::ATTEMPT.apply(&mut plan, self.unsteadiness, dice);
        tablet::record(&plan, dice)
    }

    /// A skilled forgery: nearly the signer's shape, moved by another hand. Each attempt has its own forger.
    pub fn forge(&self, attempt: u64) -> Result<Pen> {
        let dice = &mut Dice::new(self.seed, Purpose::Forgery, 0, attempt);
        tablet::record(&forgery::imitate(&self.plan, &self.hand, dice), dice)
    }
}

/// The ink that a pen's trace would leave, wider where it pressed harder. This is a model: call the result derived.
pub fn derive_scan(pen: &Pen) -> Result<Scan> {
    crate::draw::ink(pen)
}
