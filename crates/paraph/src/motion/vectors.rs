//! Series of three-dimensional vectors. Nothing here favours an axis, so turning the input turns the output.

use std::array;

use crate::numbers::mean_of;
use crate::signal::combine;

/// One vector a frame, as three channels.
pub(crate) type Vectors = [Vec<f64>; 3];

/// By rows.
pub(super) type Matrix = [[f64; 3]; 3];

pub(super) fn dot(a: &Vectors, b: &Vectors) -> Vec<f64> {
    (0..a[0].len()).map(|frame| (0..3).map(|axis| a[axis][frame] * b[axis][frame]).sum()).collect()
}

pub(crate) fn lengths(vectors: &Vectors) -> Vec<f64> {
    dot(vectors, vectors).into_iter().map(f64::sqrt).collect()
}

/// Each vector divided by its own divisor.
pub(super) fn divided(vectors: &Vectors, divisors: &[f64]) -> Vectors {
    vectors.each_ref().map(|axis| combine(axis, divisors, |value, divisor| value / divisor))
}

/// The mean products of each axis of `a` with each of `b`.
pub(super) fn products(a: &Vectors, b: &Vectors) -> Matrix {
    a.each_ref().map(|a| b.each_ref().map(|b| mean_of(a, b, |a, b| a * b)))
}

pub(super) fn determinant([[a, b, c], [d, e, f], [g, h, i]]: Matrix) -> f64 {
    a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
}

/// The turn, or mirrored turn, nearest to `matrix`, by Newton and Schulz's iteration.
///
/// A direction that the matrix all but lacks, as when both signatures are perfectly flat, is dropped.
pub(super) fn nearest_turn(matrix: Matrix) -> Matrix {
    // Each step grows a weak direction by half, so these restore one that is a millionth of the strongest.
    const STEPS: usize = 40;
    let size = matrix.as_flattened().iter().map(|value| value * value).sum::<f64>().sqrt();
    let mut turn = matrix.map(|row| row.map(|value| value / size.max(f64::MIN_POSITIVE)));
    for _ in 0..STEPS {
        let overlap: Matrix = turn.map(|a| turn.map(|b| (0..3).map(|k| a[k] * b[k]).sum()));
        let excess = |i: usize, j: usize| (0..3).map(|k| overlap[i][k] * turn[k][j]).sum::<f64>();
        turn = array::from_fn(|i| array::from_fn(|j| 1.5 * turn[i][j] - 0.5 * excess(i, j)));
    }
    turn
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_turn_undoes_stretching_and_keeps_mirroring() {
        let turn = nearest_turn([[0.0, 5.0, 0.0], [0.01, 0.0, 0.0], [0.0, 0.0, 2.0]]);
        let expected = [0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];
        assert!(
            turn.as_flattened().iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-9)
        );
        assert_eq!(nearest_turn([[0.0; 3]; 3]), [[0.0; 3]; 3]);
    }
}
