//! Runs the small perceptrons that `training/` fits.

use base64::Engine;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2};
use serde::Deserialize;

/// Fitted numbers are near 1. With these bounds every sum stays finite.
const MAX_NUMBER: f32 = 100.0;
const MAX_LAYERS: usize = 4;
const MAX_WIDTH: usize = 1024;

/// An entry layer and any residual layers, each rectified, then a linear exit.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Stored>")]
pub struct Layers(Vec<Layer>);

struct Layer {
    /// A row for each output.
    weights: Array2<f32>,
    bias: Vec<f32>,
}

#[derive(Deserialize)]
struct Stored {
    /// Signed bytes in Base64, by output and then input. An output's weights are its bytes over 127, times its scale.
    weights: String,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl TryFrom<Vec<Stored>> for Layers {
    type Error = &'static str;

    fn try_from(stored: Vec<Stored>) -> Result<Self, Self::Error> {
        let layers: Option<Vec<_>> = stored.into_iter().map(Layer::restore).collect();
        let fits = |layers: &Vec<Layer>| {
            let [entry, residual @ .., exit] = &layers[..] else { return false };
            let width = entry.bias.len();
            layers.len() <= MAX_LAYERS
                && residual.iter().all(|layer| layer.weights.dim() == (width, width))
                && exit.weights.ncols() == width
        };
        layers.filter(fits).map(Self).ok_or("its weights have the wrong number or size")
    }
}

impl Layer {
    fn restore(Stored { weights, scales, bias }: Stored) -> Option<Self> {
        let bytes = base64::engine::general_purpose::STANDARD.decode(weights).ok()?;
        let (outputs, inputs) = (bias.len(), bytes.len().checked_div(bias.len())?);
        let is_sound = scales.len() == outputs
            && (1..=MAX_WIDTH).contains(&inputs)
            && outputs <= MAX_WIDTH
            && scales.iter().chain(&bias).all(|number| number.abs() <= MAX_NUMBER);
        let values = is_sound.then(|| bytes.iter().map(|&byte| f32::from(byte as i8) / 127.0).collect())?;
        let mut weights = Array2::from_shape_vec((outputs, inputs), values).ok()?;
        weights.rows_mut().into_iter().zip(scales).for_each(|(mut row, scale)| row *= scale);
        Some(Self { weights, bias })
    }

    fn run(&self, inputs: ArrayView2<'_, f32>) -> Array2<f32> {
        let mut sums =
            Array2::from_shape_fn((inputs.nrows(), self.bias.len()), |(_, output)| self.bias[output]);
        general_mat_mul(1.0, &inputs, &self.weights.t(), 1.0, &mut sums);
        sums
    }
}

impl Layers {
    /// How many numbers go in, and how many come out.
    pub fn shape(&self) -> [usize; 2] {
        [self.0[0].weights.ncols(), self.0[self.0.len() - 1].bias.len()]
    }

    /// A row of outputs for each row of inputs, whose length the caller has checked against the shape.
    pub(crate) fn run(&self, inputs: ArrayView2<'_, f32>) -> Array2<f32> {
        let last = self.0.len() - 1;
        let mut hidden = self.0[0].run(inputs).mapv_into(|sum| sum.max(0.0));
        for layer in &self.0[1..last] {
            let added = layer.run(hidden.view());
            hidden.zip_mut_with(&added, |value, added| *value += added.max(0.0));
        }
        self.0[last].run(hidden.view())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_layers_are_scaled_rectified_and_added() {
        // The bytes are 127, -127; then 127; then 127.
        let entry = r#"{"weights": "f4E=", "scales": [2], "bias": [1]}"#;
        let single = r#"{"weights": "fw==", "scales": [3], "bias": [-4]}"#;
        let layers: Layers = serde_json::from_str(&format!("[{entry}, {single}, {single}]")).unwrap();
        assert_eq!(layers.shape(), [2, 1]);
        assert_eq!(
            layers.run(ndarray::array![[2.0, 1.0], [0.0, 5.0]].view()),
            ndarray::array![[20.0], [-4.0]]
        );
        for unfit in [format!("[{entry}]"), format!("[{entry}, {entry}]"), "[]".into()] {
            assert!(serde_json::from_str::<Layers>(&unfit).is_err());
        }
    }
}
