//! Distances between frames, a tile at a time.

use fearless_simd::Simd;

use super::layout::{Layout, row_at};
use super::{DEPTH, Tile, Vector};
use crate::Series;

/// Both series, arranged so that a tile's costs take few loads and no shuffles.
pub(super) struct Costs<'a, V> {
    rows: &'a Series,
    /// The current strip's rows, for each channel.
    strip: Vec<[V; DEPTH]>,
    /// For each channel, the columns dealt in turn into `DEPTH` runs: lanes are `DEPTH` columns apart, so a
    /// vector of them is contiguous in a run. Infinite padding makes cells off the table cost infinity.
    columns: Vec<f32>,
    run_len: usize,
    /// A power of two that multiplies every cost, so that squares of tiny series do not underflow.
    pub scale: f32,
}

impl<'a, V> Costs<'a, V> {
    #[inline(always)]
    pub fn new(layout: &Layout, rows: &'a Series, columns: &Series) -> Self {
        let peak = rows.peak().max(columns.peak()).clamp(f32::MIN_POSITIVE, 1.0);
        let scale = f32::from_bits(peak.to_bits() & f32::INFINITY.to_bits()).recip();
        let run_len = layout.tile_count() + layout.lanes;
        let mut dealt = vec![f32::INFINITY; columns.channel_count() * DEPTH * run_len];
        let mut padded = vec![f32::INFINITY; DEPTH * run_len];
        for (channel, runs) in columns.channels().zip(dealt.chunks_exact_mut(DEPTH * run_len)) {
            padded[layout.lead + layout.height()..][..channel.len()].copy_from_slice(channel);
            for (phase, run) in runs.chunks_exact_mut(run_len).enumerate() {
                for (value, hand) in run.iter_mut().zip(padded.as_chunks::<DEPTH>().0) {
                    *value = hand[phase] * scale;
                }
            }
        }
        Self { rows, strip: Vec::with_capacity(rows.channel_count()), columns: dealt, run_len, scale }
    }

    /// Moves to the strip that starts at row `top`. Rows past the end are zeros, and nothing depends on them.
    #[inline(always)]
    pub fn load_strip<S: Simd>(&mut self, simd: S, top: usize)
    where
        V: Vector<S>,
    {
        self.strip.clear();
        for index in 0..self.rows.channel_count() {
            let channel = &self.rows.channel(index)[top..];
            let mut vectors = [V::splat(simd, 0.0); DEPTH];
            for (k, vector) in vectors.iter_mut().enumerate() {
                for lane in 0..V::LEN {
                    vector[lane] = channel.get(row_at(V::LEN, k, lane)).copied().unwrap_or(0.0);
                }
                *vector *= self.scale;
            }
            self.strip.push(vectors);
        }
    }

    /// The absolute differences of a single channel.
    #[inline(always)]
    pub fn absolute<S: Simd>(&self, simd: S, tile: usize) -> Tile<V>
    where
        V: Vector<S>,
    {
        let mut costs = [self.strip[0]; DEPTH];
        for (step, costs) in costs.iter_mut().enumerate() {
            for (k, cost) in costs.iter_mut().enumerate() {
                let lagged = DEPTH + step - k;
                let run = &self.columns[lagged % DEPTH * self.run_len + tile..][..V::LEN + 1];
                *cost = (*cost - V::from_slice(simd, &run[lagged / DEPTH..][..V::LEN])).abs();
            }
        }
        costs
    }

    /// The Euclidean distances of many channels. Tiles must be asked for in order.
    ///
    /// Vector `k` meets a vector of columns `k` steps after vector 0 does. Serving them all from one load
    /// yields some costs a tile early, and those wait in `early`.
    #[inline(always)]
    pub fn euclidean<S: Simd>(&self, simd: S, tile: usize, early: &mut Tile<V>) -> Tile<V>
    where
        V: Vector<S>,
    {
        let [first, second] = self.two_columns(simd, tile, 0);
        let [third, fourth] = self.two_columns(simd, tile, 2);
        let mut costs = *early;
        for (phase, fresh) in [first, second, third, fourth].iter().enumerate() {
            for (k, &cost) in fresh.iter().enumerate() {
                let due = if phase + k < DEPTH { &mut costs } else { &mut *early };
                due[(phase + k) % DEPTH][k] = cost;
            }
        }
        costs
    }

    /// Eight sums at once keep the multipliers busy and still fit 16 registers.
    #[inline(always)]
    fn two_columns<S: Simd>(&self, simd: S, tile: usize, phase: usize) -> [[V; DEPTH]; 2]
    where
        V: Vector<S>,
    {
        let mut sums = [[V::splat(simd, 0.0); DEPTH]; 2];
        let mut rest = self.columns.as_slice();
        for rows in &self.strip {
            let runs;
            (runs, rest) = rest.split_at(DEPTH * self.run_len);
            for (next, sums) in sums.iter_mut().enumerate() {
                let column = V::from_slice(simd, &runs[(phase + next) * self.run_len + tile + 1..][..V::LEN]);
                for (sum, &row) in sums.iter_mut().zip(rows) {
                    let difference = row - column;
                    *sum = difference.mul_add(difference, *sum);
                }
            }
        }
        for sum in sums.as_flattened_mut() {
            *sum = sum.sqrt();
        }
        sums
    }
}
