//! Tells a copy from a fresh signature: nobody keeps the same time twice, from first stroke to last.

use super::vectors::{dot, nearest_turn, products};
use super::{Description, Vectors};
use crate::numbers::{centre, covariance, median};
use crate::signal::{Grid, combine};

/// Signatures further apart need no closer look. Copies of train signatures stay under 0.25.
pub(super) const NEAR: f64 = 0.4;

/// The likest two of 9,000 genuine train pairs have 0.012; a copy resampled to 50 Hz has under 0.001.
pub(super) const COPY: f64 = 0.005;

/// In frames. A warping path pairs whole frames, so the true delay may lie to either side.
const DELAYS: [f64; 5] = [-0.6, -0.3, 0.0, 0.3, 0.6];

/// One less the correlation of the two velocities, at the best turn, delay and even change of pace.
pub(super) fn unlikeness(a: &Description, b: &Description, path: &[(usize, usize)]) -> f64 {
    // Trimming may differ between a recording and its copy, so the ends are left out.
    let middle = &path[path.len() / 10..path.len() - path.len() / 10];
    let (ours, theirs): (Vec<f64>, Vec<f64>) =
        middle.iter().map(|&(i, j)| (a.moving[i] as f64, b.moving[j] as f64)).unzip();
    let pace = covariance(&ours, &theirs) / covariance(&ours, &ours);
    let (Some(&first), Some(&last), true) = (ours.first(), ours.last(), pace.is_normal()) else { return 1.0 };
    let fitted = (centre(&theirs) + pace * (first - centre(&ours)), pace);
    // Most copies keep the pace, and a median is not misled where the path strays.
    let kept =
        (first + median(combine(&theirs, &ours, |theirs, ours| theirs - ours)).unwrap_or_default(), 1.0);

    let fixed = a.velocity.each_ref().map(|axis| axis[first as usize..=last as usize].to_vec());
    let frames: Vec<f64> = (0..b.velocity[0].len()).map(|frame| frame as f64).collect();
    let at = |start: f64, pace| {
        let grid = Grid::starting_at(start.max(0.0), &frames, pace, fixed[0].len());
        correlation(&fixed, &b.velocity.each_ref().map(|axis| grid.resample(axis)))
    };
    let tried = [fitted, kept].map(|(start, pace)| DELAYS.map(|delay| at(start + delay, pace)));
    1.0 - tried.into_iter().flatten().fold(0.0, f64::max)
}

fn correlation(a: &Vectors, b: &Vectors) -> f64 {
    let agreement = products(a, b);
    let turn = nearest_turn(agreement);
    let turned: f64 = turn.as_flattened().iter().zip(agreement.as_flattened()).map(|(a, b)| a * b).sum();
    turned / (centre(&dot(a, a)) * centre(&dot(b, b))).sqrt()
}
