//! A motion as a line on a page, as far as an accelerometer can tell.

use super::describe::running_sum;
use super::vectors::products;
use super::{Description, Vectors};
use crate::numbers::covariance;
use crate::signal::{combine, derivative};

impl Description {
    /// The course in the plane that holds most of the movement, with most of that along x.
    ///
    /// Nothing tells the page's top or front, so it is mirrored to loop one way on the whole.
    pub(crate) fn flat_course(&self) -> [Vec<f64>; 2] {
        let (along, rest) = split_off_main_axis(&self.turning[1]);
        let (mut across, _) = split_off_main_axis(&rest);
        if covariance(&along, &derivative(&across)) < 0.0 {
            across.iter_mut().for_each(|value| *value = -*value);
        }
        [running_sum(&along), running_sum(&across)]
    }
}

/// The vectors' parts along the axis where they are greatest, and what is left of them.
fn split_off_main_axis(vectors: &Vectors) -> (Vec<f64>, Vectors) {
    // Squaring the matrix so often leaves only its main axis, unless the next is within a hundredth.
    const SQUARINGS: usize = 10;
    let dot = |a: [f64; 3], b: [f64; 3]| (0..3).map(|axis| a[axis] * b[axis]).sum::<f64>();
    let mut power = products(vectors, vectors);
    for _ in 0..SQUARINGS {
        let size = power.map(|row| dot(row, row)).iter().sum::<f64>().max(f64::MIN_POSITIVE);
        power = power.map(|a| power.map(|b| dot(a, b) / size));
    }
    let row = power.into_iter().max_by(|&a, &b| dot(a, a).total_cmp(&dot(b, b))).unwrap_or_default();
    let axis = row.map(|part| part / dot(row, row).sqrt().max(f64::MIN_POSITIVE));
    let along: Vec<f64> = (0..vectors[0].len())
        .map(|frame| dot(axis, vectors.each_ref().map(|values| values[frame])))
        .collect();
    let rest = [0, 1, 2].map(|own| combine(&vectors[own], &along, |value, along| value - along * axis[own]));
    (along, rest)
}
