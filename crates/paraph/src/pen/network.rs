//! The learned features: three convolutions over time. `training/network.py` fits their weights.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ShapeBuilder};
use paraph_dtw::Series;
use serde::Deserialize;

use super::INPUTS;
use super::describe::STRIDE;
use crate::{Error, Result};

/// Far above what pays: on train writers 48 did no better than 32.
const MAX_WIDTH: usize = 512;
const MAX_TAPS: usize = 63;

/// Keeps the direction of a zero vector finite.
const LEAST_SQUARE: f32 = 1e-6;

/// Fitted weights are near 1. This bound keeps every sum finite.
const MAX_WEIGHT: f32 = 1e3;

#[derive(Deserialize)]
pub(crate) struct Network {
    entry: Convolution,
    /// Added to its input.
    residual: Convolution,
    exit: Convolution,
}

/// Reads an odd number of frames about each position, with the first and last repeated beyond the ends.
#[derive(Deserialize)]
struct Convolution {
    /// By tap, then input, then output.
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl Network {
    pub fn is_sound(&self) -> bool {
        let width = self.entry.bias.len();
        self.entry.takes(INPUTS.len())
            && self.residual.takes(width)
            && self.residual.bias.len() == width
            && self.exit.takes(width)
    }

    /// A unit vector for every second frame.
    pub fn run(&self, inputs: &[[f32; INPUTS.len()]]) -> Result<Series> {
        let width = self.entry.bias.len();
        let mut hidden = self.entry.run(inputs.as_flattened(), INPUTS.len(), STRIDE)?;
        hidden.iter_mut().for_each(|value| *value = value.max(0.0));
        let added = self.residual.run(&hidden, width, 1)?;
        hidden.iter_mut().zip(added).for_each(|(value, added)| *value += added.max(0.0));
        let mut features = self.exit.run(&hidden, width, 1)?;
        for frame in features.chunks_exact_mut(self.exit.bias.len()) {
            let scale = (frame.iter().map(|value| value * value).sum::<f32>() + LEAST_SQUARE).sqrt().recip();
            frame.iter_mut().for_each(|value| *value *= scale);
        }
        Ok(Series::from_frames(&features, self.exit.bias.len())?)
    }
}

impl Convolution {
    fn taps(&self, inputs: usize) -> usize {
        self.weights.len().checked_div(inputs * self.bias.len()).unwrap_or(0)
    }

    fn takes(&self, inputs: usize) -> bool {
        let taps = self.taps(inputs);
        taps % 2 == 1
            && taps <= MAX_TAPS
            && self.bias.len() <= MAX_WIDTH
            && self.weights.len() == taps * inputs * self.bias.len()
            && self.weights.iter().chain(&self.bias).all(|weight| weight.abs() <= MAX_WEIGHT)
    }

    /// Both `frames` and the result hold one frame after another.
    fn run(&self, frames: &[f32], inputs: usize, stride: usize) -> Result<Vec<f32>> {
        let (taps, outputs) = (self.taps(inputs), self.bias.len());
        let (first, last) = (&frames[..inputs], &frames[frames.len() - inputs..]);
        let padded = [&first.repeat(taps / 2), frames, &last.repeat(taps / 2)].concat();
        let positions = (frames.len() / inputs).div_ceil(stride);
        let misfit = |error| Error::Setting(format!("the model's layers do not fit together: {error}"));
        // Overlapping rows make the convolution one matrix product, with nothing copied.
        let shape = (positions, taps * inputs).strides((stride * inputs, 1));
        let windows = ArrayView2::from_shape(shape, &padded).map_err(misfit)?;
        let weights = ArrayView2::from_shape((taps * inputs, outputs), &self.weights).map_err(misfit)?;
        let mut sums =
            Array2::from_shape_vec((positions, outputs), self.bias.repeat(positions)).map_err(misfit)?;
        general_mat_mul(1.0, &windows, &weights, 1.0, &mut sums);
        Ok(sums.into_raw_vec_and_offset().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_convolution_strides_and_repeats_the_ends() {
        let weights = vec![100.0, 0.0, 10.0, 0.0, 1.0, 0.0];
        let digits = Convolution { weights, bias: vec![0.5] };
        let frames = [1.0, 9.0, 2.0, 9.0, 3.0, 9.0, 4.0, 9.0, 5.0, 9.0];
        assert!(digits.takes(2) && !digits.takes(3));
        assert_eq!(digits.run(&frames, 2, 2).unwrap(), [112.5, 234.5, 455.5]);
    }
}
