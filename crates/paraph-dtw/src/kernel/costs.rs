//! Distances between frames, for a strip's rows against any columns.

use std::ops::Range;

use fearless_simd::Simd;

use super::layout::Layout;
use super::{DEPTH, Vector};
use crate::Series;

/// Values in a cache line, and in the widest vector.
const CACHE_LINE: usize = 16;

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

impl<'a, V: Copy> Costs<'a, V> {
    pub fn new<S: Simd>(simd: S, layout: &Layout, rows: &'a Series, columns: &Series) -> Self
    where
        V: Vector<S>,
    {
        let peak = rows.peak().max(columns.peak()).clamp(f32::MIN_POSITIVE, 1.0);
        let scale = f32::from_bits(peak.to_bits() & f32::INFINITY.to_bits()).recip();
        // An odd number of cache lines, or the runs would all compete for the same cache sets.
        let run_len = ((layout.tile_count() + V::LEN).div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        let mut dealt = vec![0.0; columns.channel_count() * DEPTH * run_len];
        let mut padded = vec![f32::INFINITY; DEPTH * run_len];
        for (channel, runs) in columns.channels().zip(dealt.chunks_exact_mut(DEPTH * run_len)) {
            padded[layout.lead + layout.height()..][..channel.len()].copy_from_slice(channel);
            simd.vectorize(
                #[inline(always)]
                || {
                    for (index, values) in padded.chunks_exact(DEPTH * V::LEN).enumerate() {
                        for (phase, &hand) in deal::<S, V>(simd, values).iter().enumerate() {
                            (hand * scale)
                                .store_slice(&mut runs[phase * run_len + index * V::LEN..][..V::LEN]);
                        }
                    }
                },
            );
        }
        let strip = vec![[V::splat(simd, 0.0); DEPTH]; rows.channel_count()];
        Self { rows, strip, columns: dealt, run_len, scale }
    }

    /// Moves to the strip that starts at row `top`. Rows past the end are zeros, and nothing depends on them.
    pub fn load_strip<S: Simd>(&mut self, simd: S, top: usize)
    where
        V: Vector<S>,
    {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut padded = [0.0; DEPTH * CACHE_LINE];
                for (vectors, channel) in self.strip.iter_mut().zip(self.rows.channels()) {
                    let mut values = &channel[top..];
                    if values.len() < DEPTH * V::LEN {
                        padded[..values.len()].copy_from_slice(values);
                        values = &padded;
                    }
                    for (vector, hand) in vectors.iter_mut().zip(deal::<S, V>(simd, values)) {
                        *vector = hand.reverse() * self.scale;
                    }
                }
            },
        );
    }

    /// The costs of a single channel, which are too cheap to be worth storing.
    #[inline(always)]
    pub fn mono(&self) -> Option<Mono<'_, V>> {
        let &[rows] = self.strip.as_slice() else { return None };
        Some(Mono { rows, runs: &self.columns, run_len: self.run_len })
    }

    /// Writes the costs of each step of `tiles` to `block`, which has a spare tile at its end.
    ///
    /// Vector `k` meets a vector of columns `k` steps after vector 0 does. Serving them all from one load
    /// yields some squares a tile early: they land in the spare tile, and must start the next block.
    pub fn fill<S: Simd>(&self, simd: S, tiles: Range<usize>, block: &mut [[V; DEPTH]])
    where
        V: Vector<S>,
    {
        simd.vectorize(
            #[inline(always)]
            move || match self.mono() {
                Some(mono) => mono.fill(simd, tiles, block),
                None => self.fill_euclidean(simd, tiles, block),
            },
        );
    }

    #[inline(always)]
    fn fill_euclidean<S: Simd>(&self, simd: S, tiles: Range<usize>, block: &mut [[V; DEPTH]])
    where
        V: Vector<S>,
    {
        let run_len = self.run_len;
        let channels = self.strip.iter().zip(self.columns.chunks_exact(DEPTH * run_len));
        // Two steps make eight sums, which keep the multipliers busy and still fit 16 registers.
        let steps = tiles.len() * DEPTH;
        for index in (0..steps).step_by(2) {
            let mut sums = [[V::splat(simd, 0.0); DEPTH]; 2];
            let start = index % DEPTH * run_len + tiles.start + index / DEPTH + 1;
            let starts = [start, start + run_len];
            let (done, due) = block.split_at_mut(index);
            // Square roots in a row stall the core, but those of the last two steps fit between channels.
            let mut squares = done[index.saturating_sub(2)..].as_flattened_mut().iter_mut();
            for channel in channels.clone() {
                if let Some(square) = squares.next() {
                    *square = square.sqrt();
                }
                add_squares(simd, &mut sums, channel, starts);
            }
            take_roots(squares.into_slice());
            let due = &mut due[..=DEPTH];
            for (next, sums) in sums.iter().enumerate() {
                for (k, &sum) in sums.iter().enumerate() {
                    due[next + k][k] = sum;
                }
            }
        }
        take_roots(block[steps - 2..steps].as_flattened_mut());
    }
}

/// Deals `DEPTH` vectors' worth of values in turn into `DEPTH` vectors.
#[inline(always)]
fn deal<S: Simd, V: Vector<S>>(simd: S, values: &[f32]) -> [V; DEPTH] {
    let (front, back) = values[..DEPTH * V::LEN].split_at(2 * V::LEN);
    let front = V::from_slice(simd, &front[..V::LEN]).deinterleave(V::from_slice(simd, &front[V::LEN..]));
    let back = V::from_slice(simd, &back[..V::LEN]).deinterleave(V::from_slice(simd, &back[V::LEN..]));
    let (even, odd) = (front.0.deinterleave(back.0), front.1.deinterleave(back.1));
    [even.0, odd.0, even.1, odd.1]
}

#[inline(always)]
fn take_roots<S: Simd, V: Vector<S>>(squares: &mut [V]) {
    for square in squares {
        *square = square.sqrt();
    }
}

/// Adds a channel's squared differences between the strip's rows and two vectors of columns.
#[inline(always)]
fn add_squares<S: Simd, V: Vector<S>>(
    simd: S,
    sums: &mut [[V; DEPTH]; 2],
    (rows, runs): (&[V; DEPTH], &[f32]),
    starts: [usize; 2],
) {
    for (sums, start) in sums.iter_mut().zip(starts) {
        let column = V::from_slice(simd, &runs[start..][..V::LEN]);
        for (sum, &row) in sums.iter_mut().zip(rows) {
            let difference = column - row;
            *sum = difference.mul_add(difference, *sum);
        }
    }
}

/// A strip of a single channel, held by value so that it stays in registers.
pub(super) struct Mono<'a, V> {
    rows: [V; DEPTH],
    runs: &'a [f32],
    run_len: usize,
}

impl<V> Mono<'_, V> {
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, tiles: Range<usize>, block: &mut [[V; DEPTH]])
    where
        V: Vector<S>,
    {
        for (costs, tile) in block.as_chunks_mut::<DEPTH>().0.iter_mut().zip(tiles) {
            for (step, costs) in costs.iter_mut().enumerate() {
                *costs = self.at(simd, tile, step);
            }
        }
    }

    /// The absolute differences at one step of a tile.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, tile: usize, step: usize) -> [V; DEPTH]
    where
        V: Vector<S>,
    {
        let mut costs = self.rows;
        for (k, cost) in costs.iter_mut().enumerate() {
            let lagged = DEPTH + step - k;
            let run = &self.runs[lagged % DEPTH * self.run_len..][..self.run_len][tile..][..=V::LEN];
            *cost = (V::from_slice(simd, &run[lagged / DEPTH..][..V::LEN]) - *cost).abs();
        }
        costs
    }
}
