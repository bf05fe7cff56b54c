//! A perceptron with one hidden layer of logistic units and one output, trained by back-propagation.
//!
//! Mathematics goes through `libm` and sums have one order, so a seed gives one network on every platform.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::numbers::mean_of;

/// The greatest first weights. Hidden units that start out unlike each other can enclose one signer; on
/// SVC2004 Task 1, half these reaches did worse.
const INPUT_REACH: f32 = 1.0;
const BIAS_REACH: f32 = 4.0;
const OUTPUT_REACH: f32 = 0.1;

/// Of the synthetic signers that are trained against: far from the small seeds that examples and tests enrol.
pub(super) const FIRST_COHORT_SEED: u64 = 1 << 40;

/// How a perceptron is trained.
pub(super) struct Schedule {
    pub hidden_units: usize,
    /// How many examples are shown, whatever the number that there are.
    pub steps: usize,
    /// At the first step; it falls evenly to nothing.
    pub rate: f32,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Perceptron {
    /// For each input, its weight in each hidden unit.
    input_weights: Vec<Vec<f32>>,
    hidden_biases: Vec<f32>,
    output_weights: Vec<f32>,
    output_bias: f32,
}

impl Perceptron {
    /// Descends the cross-entropy, on a positive and a negative example in turn. Neither class is empty.
    pub fn train(positives: &[Vec<f32>], negatives: &[Vec<f32>], schedule: &Schedule) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(schedule.seed);
        let mut weights =
            |reach: f32| (0..schedule.hidden_units).map(|_| random.random_range(-reach..reach)).collect();
        let mut network = Self {
            input_weights: positives[0].iter().map(|_| weights(INPUT_REACH)).collect(),
            hidden_biases: weights(BIAS_REACH),
            output_weights: weights(OUTPUT_REACH),
            output_bias: 0.0,
        };
        for (step, (target, examples)) in
            (0..schedule.steps).zip([(1.0, positives), (0.0, negatives)].iter().cycle())
        {
            let example = &examples[random.random_range(0..examples.len() as u32) as usize];
            network.learn(example, *target, schedule.rate * (1.0 - step as f32 / schedule.steps as f32));
        }
        network
    }

    /// The output before its logistic function, which would round confident answers to the same 0 or 1.
    pub fn log_odds(&self, inputs: &[f32]) -> f64 {
        self.weigh(&self.hidden(inputs))
    }

    fn hidden(&self, inputs: &[f32]) -> Vec<f32> {
        let mut sums = self.hidden_biases.clone();
        for (&input, weights) in inputs.iter().zip(&self.input_weights) {
            add_scaled(&mut sums, input, weights);
        }
        sums.into_iter().map(logistic).collect()
    }

    fn weigh(&self, hidden: &[f32]) -> f64 {
        let mean = mean_of(hidden, &self.output_weights, |unit, weight| f64::from(unit) * f64::from(weight));
        f64::from(self.output_bias) + mean * hidden.len() as f64
    }

    fn learn(&mut self, inputs: &[f32], target: f32, rate: f32) {
        let hidden = self.hidden(inputs);
        let step = rate * (target - logistic(self.weigh(&hidden) as f32));
        let slopes: Vec<_> = hidden
            .iter()
            .zip(&self.output_weights)
            .map(|(unit, weight)| weight * unit * (1.0 - unit))
            .collect();
        self.output_bias += step;
        add_scaled(&mut self.output_weights, step, &hidden);
        add_scaled(&mut self.hidden_biases, step, &slopes);
        for (&input, weights) in inputs.iter().zip(&mut self.input_weights) {
            add_scaled(weights, step * input, &slopes);
        }
    }
}

pub(super) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

fn add_scaled(sums: &mut [f32], factor: f32, values: &[f32]) {
    // Most inputs are padding.
    if factor != 0.0 {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_what_no_line_can_part() {
        let (alike, unlike) = ([vec![1.0, 1.0], vec![-1.0, -1.0]], [vec![1.0, -1.0], vec![-1.0, 1.0]]);
        let schedule = Schedule { hidden_units: 8, steps: 8000, rate: 0.5, seed: 0 };
        let network = Perceptron::train(&alike, &unlike, &schedule);
        assert!(alike.iter().all(|inputs| network.log_odds(inputs) > 2.0));
        assert!(unlike.iter().all(|inputs| network.log_odds(inputs) < -2.0));
    }
}
