//! Seeded randomness. Mathematics goes through `libm`, as the system's differs between platforms.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

/// Normal draws stop here, so that no seed gives an absurd signature.
const MAX_DEVIATIONS: f64 = 2.5;

/// Keeps one signer's streams apart.
#[derive(Clone, Copy)]
pub enum Purpose {
    Signer,
    Sitting,
    Attempt,
    Forgery,
    Motion,
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64, purpose: Purpose, sitting: u32, attempt: u64) -> Self {
        let mut key = [0; 32];
        key.copy_from_slice(
            [seed, purpose as u64, sitting.into(), attempt].map(u64::to_le_bytes).as_flattened(),
        );
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    /// Both ends included.
    pub fn count(&mut self, least: u32, most: u32) -> u32 {
        self.0.random_range(least..=most)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random::<f64>() < probability
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: &[T; N]) -> T {
        choices[self.0.random_range(0..N)]
    }

    /// Normal around 0.
    pub fn offset(&mut self, deviation: f64) -> f64 {
        deviation * self.0.sample::<f64, _>(StandardNormal).clamp(-MAX_DEVIATIONS, MAX_DEVIATIONS)
    }

    /// Lognormal around 1.
    pub fn factor(&mut self, deviation: f64) -> f64 {
        libm::exp(self.offset(deviation))
    }
}
