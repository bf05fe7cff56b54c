//! Matches the points of two signatures, letting the paper stretch smoothly between them.

use fearless_simd::{Level, dispatch};
use ndarray::ArrayView2;

use crate::sheet::MAX_POINTS;
use crate::spread::Spread;

/// For each pass, how many pixels from where it is expected a match costs as much as having nothing in common.
/// On train writers a tighter last pass did worse, and so did two passes.
const REACHES: [f32; 3] = [100.0, 67.0, 45.0];

/// A match pulls on the paper about this far around it, in pixels.
const STIFFNESS: f32 = 15.0;
/// A match with this cost pulls a quarter as hard as a perfect one.
const DOUBT: f32 = 0.15;

const LANES: usize = 16;
/// A cost's lowest bits give way to the point's index, so that one minimum finds both.
const INDEX_BITS: u32 = MAX_POINTS as u32 - 1;

/// Where a signature's points are.
#[derive(Clone)]
pub struct Layout {
    pub(super) points: Vec<[f32; 3]>,
    pub(super) spread: Spread,
}

/// For each point of one signature, its like in the other.
pub struct Matches {
    /// The other's point.
    pub partners: Vec<u16>,
    /// 1 less the cosine of the two points' features.
    pub costs: Vec<f32>,
}

impl Layout {
    /// How much each point counts, from 0 to 1.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = f32> {
        self.points.iter().map(|point| point[2])
    }

    /// The matches of its own points, then of the other's. `cosines` has a row for each of the former and a column
    /// for each of the latter; `None` if it does not.
    pub fn matches(&self, other: &Self, cosines: ArrayView2<'_, f32>) -> Option<[Matches; 2]> {
        if cosines.dim() != (self.points.len(), other.points.len()) {
            return None;
        }
        let (own, others) = (self.shaped_like(other), other.shaped_like(self));
        let (forward, backward) = (cosines.as_standard_layout(), cosines.reversed_axes());
        let backward = backward.as_standard_layout();
        let (forward, backward) = (forward.as_slice()?, backward.as_slice()?);
        Some(dispatch!(Level::new(), _ => [seek(&own, &others, forward), seek(&others, &own, backward)]))
    }

    /// Its points as x, y and weight, level and in proportions halfway to the other's.
    fn shaped_like(&self, other: &Self) -> [Vec<f32>; 3] {
        let scales =
            [self.spread.across * other.spread.across, self.spread.down * other.spread.down].map(f32::sqrt);
        let along = |axis: usize| {
            self.points
                .iter()
                .map(|&[x, y, _]| self.spread.standardise([x, y])[axis] * scales[axis])
                .collect()
        };
        [along(0), along(1), self.weights().collect()]
    }
}

#[inline(always)]
fn seek(
    [xs, ys, weights]: &[Vec<f32>; 3],
    [other_xs, other_ys, _]: &[Vec<f32>; 3],
    cosines: &[f32],
) -> Matches {
    let count = xs.len();
    let mut matches = Matches { partners: vec![0; count], costs: vec![0.0; count] };
    let mut shifts = vec![[0.0; 2]; count];
    for (pass, reach) in REACHES.into_iter().enumerate() {
        let is_last = pass + 1 == REACHES.len();
        // Every second point is enough to find how the paper lies.
        let step = if is_last { 1 } else { 2 };
        let mut pulls = vec![[[0.0; LANES]; 5]; count.div_ceil(step).div_ceil(LANES)];
        for (taken, point) in (0..count).step_by(step).enumerate() {
            let (x, y, row) = (xs[point], ys[point], &cosines[point * other_xs.len()..][..other_xs.len()]);
            let expected = [x + shifts[point][0], y + shifts[point][1]];
            let partner = cheapest(row, other_xs, other_ys, expected, reach.powi(-2));
            let cost = (1.0 - row[partner]).max(0.0);
            (matches.partners[point], matches.costs[point]) = (partner as u16, cost);
            let strength = weights[point] * (DOUBT / (DOUBT + cost)).powi(2);
            let pull = [x, y, other_xs[partner] - x, other_ys[partner] - y, strength];
            pulls[taken / LANES].iter_mut().zip(pull).for_each(|(lanes, value)| lanes[taken % LANES] = value);
        }
        if !is_last {
            for ((shift, &x), &y) in shifts.iter_mut().zip(xs).zip(ys) {
                *shift = pulled(&pulls, x, y);
            }
        }
    }
    matches
}

#[inline(always)]
fn cheapest(cosines: &[f32], xs: &[f32], ys: &[f32], [x, y]: [f32; 2], penalty: f32) -> usize {
    let mut least = u32::MAX;
    for (index, ((cosine, other_x), other_y)) in cosines.iter().zip(xs).zip(ys).enumerate() {
        // Positive floats order as their bits do, and the 0.01 keeps rounding from making one negative.
        let cost = 1.01 - cosine + penalty * ((other_x - x) * (other_x - x) + (other_y - y) * (other_y - y));
        least = least.min(cost.to_bits() & !INDEX_BITS | index as u32);
    }
    (least & INDEX_BITS) as usize
}

/// The mean shift of the matches around a place.
#[inline(always)]
fn pulled(pulls: &[[[f32; LANES]; 5]], x: f32, y: f32) -> [f32; 2] {
    let mut sums = [[0.0; LANES]; 3];
    for [xs, ys, across, down, strengths] in pulls {
        for lane in 0..LANES {
            let (dx, dy) = (xs[lane] - x, ys[lane] - y);
            let falloff = 1.0 + (dx * dx + dy * dy) * STIFFNESS.powi(-2);
            let weight = strengths[lane] / (falloff * falloff);
            sums[0][lane] += weight * across[lane];
            sums[1][lane] += weight * down[lane];
            sums[2][lane] += weight;
        }
    }
    let [across, down, weight] = sums.map(|lanes| lanes.iter().sum::<f32>());
    [across / (weight + 1e-6), down / (weight + 1e-6)]
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn a_point_that_looks_like_any_goes_where_its_neighbours_went() {
        let spread = Spread { across: 40.0, down: 40.0, slope: 0.0 };
        let line = |start: f32| Layout {
            points: (0..41).map(|i| [start + 4.0 * i as f32, 0.0, 1.0]).collect(),
            spread,
        };
        let cosines = Array2::from_shape_fn((41, 41), |(own, other)| f32::from(own == other || own == 21));
        let [forward, _] = line(0.0).matches(&line(12.0), cosines.view()).unwrap();
        assert_eq!(forward.partners, (0..41).collect::<Vec<_>>());
        assert!(line(0.0).matches(&line(0.0), Array2::zeros((40, 41)).view()).is_none());
    }
}
