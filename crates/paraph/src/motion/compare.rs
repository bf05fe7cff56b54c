//! Measures one motion against another, however the sensor sat in each.

use paraph_dtw::{Dtw, Series};

use super::vectors::{Matrix, nearest_turn};
use super::{Description, replay};
use crate::Result;
use crate::evidence::Comparison;

const UNTURNED: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// The warped distance a frame, once one signature is turned to fit the other.
///
/// The steady channels pair the frames, and the turn is the one that best lays the paired vectors over each
/// other. On train writers, pairing and fitting a second time gained a tenth of a point of EER.
pub fn distance(a: &Description, b: &Description) -> Result<f64> {
    Ok(compare(a, b)?.distance)
}

pub(crate) fn compare(a: &Description, b: &Description) -> Result<Comparison> {
    // One order for every pair, so that not even rounding depends on which is given first.
    let (a, b) = if a.measures().length <= b.measures().length { (a, b) } else { (b, a) };
    let path = steady_path(a, b)?;
    let [first, second] = turned(a, b, &path)?;
    let warped = Dtw::new().distance(&first, &second)?;
    let distance = f64::from(warped) / (a.steady.len() + b.steady.len()) as f64;
    Ok(Comparison {
        distance,
        is_copy: distance < replay::NEAR && replay::unlikeness(a, b, &path) < replay::COPY,
    })
}

pub(super) fn steady_path(a: &Description, b: &Description) -> Result<Vec<(usize, usize)>> {
    Ok(Dtw::new().align(&a.steady, &b.steady)?.map(|alignment| alignment.path).unwrap_or_default())
}

/// All channels of both, with those of `b` turned to fit `a` along `path`.
pub(super) fn turned(a: &Description, b: &Description, path: &[(usize, usize)]) -> Result<[Series; 2]> {
    let agreement = |ours: usize, theirs: usize| -> f64 {
        let of = |(a, b): (&[f64], &[f64])| path.iter().map(|&(i, j)| a[i] * b[j]).sum::<f64>();
        a.turning.iter().zip(&b.turning).map(|(a, b)| of((&a[ours], &b[theirs]))).sum()
    };
    let turn = nearest_turn([0, 1, 2].map(|ours| [0, 1, 2].map(|theirs| agreement(ours, theirs))));
    Ok([channels(a, UNTURNED)?, channels(b, turn)?])
}

fn channels(description: &Description, turn: Matrix) -> Result<Series> {
    let turned = description.turning.iter().flat_map(|[x, y, z]| {
        turn.map(|[a, b, c]| (0..x.len()).map(|i| (a * x[i] + b * y[i] + c * z[i]) as f32).collect())
    });
    Ok(Series::from_channels(description.steady.channels().map(<[f32]>::to_vec).chain(turned))?)
}
