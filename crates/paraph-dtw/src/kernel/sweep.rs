//! Fills the table, strip by strip.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::costs::Costs;
use super::layout::{Layout, place_of, row_at};
use super::moves::record;
use super::recurrence::{Handover, Recurrence, UNREACHABLE};
use super::{DEPTH, Tile, Vector};
use crate::Series;

/// Rows between calls of [`rebase`]; a multiple of every strip height. 256 sums lose at most 1.5e-5.
const REBASE_ROWS: usize = 256;

/// Returns the last cell's total. With `RECORD`, fills `words` with the moves.
pub(super) fn sweep<S: Simd, V: Vector<S>, R: Recurrence<S, V>, const MONO: bool, const RECORD: bool>(
    simd: S,
    layout: &Layout,
    rows: &Series,
    columns: &Series,
    words: &mut [u32],
) -> f32 {
    simd.vectorize(
        #[inline(always)]
        move || {
            let mut costs = Costs::<V>::new(layout, rows, columns);
            // A strip's last row trails its first by `lag` steps, so what is written at a step is read `lag` earlier.
            let lag = layout.height() - 1;
            let mut above = vec![UNREACHABLE; lag + layout.tile_count() * DEPTH];
            let mut below = above.clone();
            above[lag + layout.lead - 1..][..2].copy_from_slice(&R::ORIGIN);
            let mut base = 0.0;
            let mut words = words;
            let mut state = R::unreachable(simd);
            for top in layout.strips() {
                let (tiles, uncut) = (layout.tiles(top), layout.uncut_tiles(top));
                if top % REBASE_ROWS == 0 && top > 0 {
                    base += f64::from(rebase(&mut above[lag..][tiles.start * DEPTH..tiles.end * DEPTH]));
                }
                costs.load_strip(simd, top);
                let mut strip = Strip::<V, R, MONO, RECORD> {
                    costs: &costs,
                    above: above[lag..].as_chunks().0,
                    below: below.as_chunks_mut().0,
                    words,
                    state: R::unreachable(simd),
                    early: [[V::splat(simd, f32::INFINITY); DEPTH]; DEPTH],
                };
                if uncut == tiles {
                    strip.run(simd, tiles, None);
                } else {
                    let limits = Limits::new(simd, layout, top);
                    strip.run(simd, tiles.start..uncut.start, Some(&limits));
                    strip.run(simd, uncut.clone(), None);
                    strip.run(simd, uncut.end..tiles.end, Some(&limits));
                }
                (state, words) = (strip.state, strip.words);
                std::mem::swap(&mut above, &mut below);
            }
            let (vector, lane) = place_of(V::LEN, (layout.rows - 1) % layout.height());
            ((base + f64::from(state.totals()[vector][lane])) / f64::from(costs.scale)) as f32
        },
    )
}

/// Subtracts a row's least total from all of it, and returns that.
///
/// Adding the same cost to a large `f32` total rounds the same way each time, so over thousands of cells the
/// error would pass 1e-4. Every path crosses this row, so the best one stays the best.
#[inline(always)]
fn rebase(row: &mut [Handover]) -> f32 {
    let totals = row.as_flattened_mut();
    // Totals are never negative, so their bits sort as they do, and that minimum vectorises.
    let mut least = f32::MAX.to_bits();
    for total in &*totals {
        least = least.min(total.to_bits());
    }
    let least = f32::from_bits(least);
    for total in totals {
        *total -= least;
    }
    least
}

/// The steps at which each row of a strip enters and leaves the band.
struct Limits<V> {
    start: [V; DEPTH],
    end: [V; DEPTH],
}

impl<V> Limits<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, layout: &Layout, top: usize) -> Self
    where
        V: Vector<S>,
    {
        let mut limits = Self { start: [V::splat(simd, 0.0); DEPTH], end: [V::splat(simd, 0.0); DEPTH] };
        for k in 0..DEPTH {
            for lane in 0..V::LEN {
                let steps = layout.steps(top, row_at(V::LEN, k, lane));
                limits.start[k][lane] = steps.start as f32;
                limits.end[k][lane] = steps.end as f32;
            }
        }
        limits
    }

    /// Makes the cells outside the band cost infinity.
    #[inline(always)]
    fn cut<S: Simd>(&self, simd: S, step: V, costs: &mut [V; DEPTH])
    where
        V: Vector<S>,
    {
        for (k, cost) in costs.iter_mut().enumerate() {
            let inside = step.simd_ge(self.start[k]) & step.simd_lt(self.end[k]);
            *cost = inside.select(*cost, V::splat(simd, f32::INFINITY));
        }
    }
}

/// A strip part-way through its sweep.
struct Strip<'a, 'w, V, R, const MONO: bool, const RECORD: bool> {
    costs: &'a Costs<'a, V>,
    above: &'a [[Handover; DEPTH]],
    below: &'a mut [[Handover; DEPTH]],
    /// The moves still to be written.
    words: &'w mut [u32],
    state: R,
    early: Tile<V>,
}

impl<V, R, const MONO: bool, const RECORD: bool> Strip<'_, '_, V, R, MONO, RECORD> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, tiles: Range<usize>, limits: Option<&Limits<V>>)
    where
        V: Vector<S>,
        R: Recurrence<S, V>,
    {
        let (above, below) = (&self.above[tiles.clone()], &mut self.below[tiles.clone()]);
        for ((above, below), tile) in above.iter().zip(below).zip(tiles) {
            let mut costs = match MONO {
                true => self.costs.absolute(simd, tile),
                false => self.costs.euclidean(simd, tile, &mut self.early),
            };
            let mut words = V::Bits::splat(simd, 0);
            for step in 0..DEPTH {
                if let Some(limits) = limits {
                    limits.cut(simd, V::splat(simd, (tile * DEPTH) as f32) + step as f32, &mut costs[step]);
                }
                let choices = self.state.advance(costs[step], &above[step]);
                self.state.hand_over(&mut below[step]);
                if RECORD {
                    record::<S, V>(simd, &mut words, choices);
                }
            }
            if RECORD {
                let (written, rest) = std::mem::take(&mut self.words).split_at_mut(V::LEN);
                words.store_slice(written);
                self.words = rest;
            }
        }
    }
}
