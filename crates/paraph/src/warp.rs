//! The best path between two series, with what each step of it costs.

use paraph_dtw::{Dtw, Series};

use crate::{Error, Result};

/// A path keeps within a quarter of the signature of the diagonal, which halves the work on a long one. On train
/// writers that changed no figure, and a tenth did harm.
const BAND_SHARE: usize = 4;
/// A narrower band saves nothing, as the kernel's strips are about as tall.
const LEAST_RADIUS: usize = 96;

pub(crate) struct Warp {
    /// Each step as (the first series' frame, the second's), from the first frames to the last.
    pub path: Vec<(usize, usize)>,
    pub costs: Vec<f64>,
}

impl Warp {
    /// Warps with plain steps. A step costs `weight` times the distance between its frames.
    pub fn of([first, second]: [&Series; 2], weight: f64) -> Result<Self> {
        let radius = (first.len().min(second.len()) / BAND_SHARE).max(LEAST_RADIUS);
        let aligned = Dtw::new().band(radius).align(first, second)?;
        let path =
            aligned.ok_or_else(|| Error::Unusable("it cannot be aligned with a reference".into()))?.path;
        let mut squares = vec![0.0_f32; path.len()];
        for (a, b) in first.channels().zip(second.channels()) {
            squares.iter_mut().zip(&path).for_each(|(sum, &(i, j))| *sum += (a[i] - b[j]).powi(2));
        }
        Ok(Self { costs: squares.iter().map(|sum| weight * f64::from(sum.sqrt())).collect(), path })
    }

    /// The cost a frame. Dividing by both lengths, not by the path's, makes warping cost something: a point less
    /// EER on train writers.
    pub fn distance(&self) -> f64 {
        self.costs.iter().sum::<f64>() / self.path.last().map_or(1, |&(i, j)| i + j + 2) as f64
    }

    /// For each frame of the first series (`side` 0) or the second, the mean `value` of the steps that it is in.
    pub fn by_frame(&self, side: usize, value: impl Fn(usize) -> f64) -> Vec<f64> {
        let frame = |&step: &(usize, usize)| <[usize; 2]>::from(step)[side];
        let mut sums = vec![(0.0, 0.0); self.path.last().map_or(0, |last| frame(last) + 1)];
        for (index, step) in self.path.iter().enumerate() {
            let (sum, steps) = &mut sums[frame(step)];
            (*sum, *steps) = (*sum + value(index), *steps + 1.0);
        }
        sums.iter().map(|(sum, steps)| sum / steps).collect()
    }

    /// The mean cost of each frame, for either series.
    pub fn frame_costs(&self) -> [Vec<f32>; 2] {
        [0, 1].map(|side| {
            self.by_frame(side, |step| self.costs[step]).iter().map(|&cost| cost as f32).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_that_is_held_costs_the_mean_of_its_steps() {
        let series = |values: &[f32]| Series::from_channels([values]).unwrap();
        let warp = Warp::of([&series(&[0.0, 10.0]), &series(&[1.0, 3.0, 10.0])], 2.0).unwrap();
        assert_eq!(warp.frame_costs(), [vec![4.0, 0.0], vec![2.0, 6.0, 0.0]]);
        assert_eq!(warp.distance(), 8.0 / 5.0);
    }
}
