use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::kernel::{self, Want};
use crate::{Error, Series};

/// The moves that a path may make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steps {
    /// Advance in either series or in both; each cell counts once. dtw-python calls it `symmetric1`.
    #[default]
    Plain,
    /// Sakoe and Chiba's symmetric P = 1, dtw-python's `symmetricP1`: a move in one series alone must follow
    /// a move in both, and a cell entered by a move in both counts twice. No path exists where one series
    /// is about twice as long as the other, or more.
    SlopeConstrained,
}

/// The best way to pair the frames of two series.
#[derive(Clone, Debug, PartialEq)]
pub struct Alignment {
    /// What [`Dtw::distance`] returns for the pair.
    pub distance: f32,
    /// Every cell visited, as (frame of `a`, frame of `b`), from the first frames to the last.
    pub path: Vec<(usize, usize)>,
}

/// How to warp: by default with plain steps and no band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dtw {
    pub(crate) radius: Option<usize>,
    pub(crate) steps: Steps,
}

impl Dtw {
    /// The most memory that [`align`](Self::align) spends on remembering moves, at two bits a cell of the band.
    pub const MAX_ALIGN_BYTES: usize = 256 << 20;

    /// Plain steps and no band.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the path within `radius` frames, of the shorter series, of the straight line between the corners.
    ///
    /// For equal lengths this is Sakoe and Chiba's `|i − j| ≤ radius`. A plain path always remains.
    #[must_use]
    pub fn band(self, radius: usize) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Sets the moves that a path may make.
    #[must_use]
    pub fn steps(self, steps: Steps) -> Self {
        Self { steps, ..self }
    }

    /// The sum of Euclidean distances between frames along the best path, or infinity if there is no path.
    ///
    /// Takes memory linear in the shorter series.
    pub fn distance(&self, a: &Series, b: &Series) -> Result<f32, Error> {
        Ok(self.warp(a, b, Want::Distance)?.map_or(f32::INFINITY, |alignment| alignment.distance))
    }

    /// The best path and its distance, or `None` if there is no path. Ties go to the move in both series.
    pub fn align(&self, a: &Series, b: &Series) -> Result<Option<Alignment>, Error> {
        self.warp(a, b, Want::Path)
    }

    /// The distance from `a` to each of `others`, in order, on rayon's current pool.
    pub fn one_to_many(&self, a: &Series, others: &[Series]) -> Result<Vec<f32>, Error> {
        others.par_iter().map(|b| self.distance(a, b)).collect()
    }

    /// The symmetric matrix of distances, indexed `[i][j]`. Each pair is warped once, on rayon's current pool.
    pub fn all_pairs(&self, series: &[Series]) -> Result<Vec<Vec<f32>>, Error> {
        let rows = series.par_iter().enumerate().map(|(i, a)| self.one_to_many(a, &series[..i]));
        let mut matrix: Vec<Vec<f32>> = rows.collect::<Result<_, _>>()?;
        for i in 0..matrix.len() {
            let (done, below) = matrix.split_at_mut(i + 1);
            done[i].push(0.0);
            done[i].extend(below.iter().map(|row| row[i]));
        }
        Ok(matrix)
    }

    fn warp(&self, a: &Series, b: &Series, want: Want) -> Result<Option<Alignment>, Error> {
        dispatch!(Level::new(), simd => kernel::warp_natively(simd, *self, a, b, want))
    }
}
