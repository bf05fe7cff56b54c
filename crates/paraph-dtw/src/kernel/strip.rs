//! The inner loops: costs, then the recurrence, for the tiles of one strip.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::costs::Costs;
use super::limits::Limits;
use super::moves::record;
use super::recurrence::{Handover, Recurrence};
use super::{DEPTH, Vector};

/// Tiles whose costs are computed at once: 16 KiB at most, half of the smallest common L1 cache.
const BLOCK_TILES: usize = 16;

/// The costs of each step of a block, and of the spare tile that [`Costs::fill`] needs.
pub(super) type Block<V> = [[V; DEPTH]; (BLOCK_TILES + 1) * DEPTH];

/// A strip part-way through its sweep. Each step reads its place in `above` and writes its place in `below`.
pub(super) struct Strip<'a, 'w, R> {
    pub state: R,
    pub above: &'a [[Handover; DEPTH]],
    pub below: &'a mut [[Handover; DEPTH]],
    /// Room for the moves still to come, if a path is wanted.
    pub words: Option<&'w mut [u32]>,
}

impl<R> Strip<'_, '_, R> {
    /// Sweeps the next tiles. `limits` are needed only where the band cuts them.
    pub fn run<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        costs: &Costs<V>,
        block: &mut Block<V>,
        tiles: Range<usize>,
        limits: Option<&Limits<V>>,
    ) where
        R: Recurrence<S, V>,
    {
        if let (Some(mono), None) = (costs.mono(), limits) {
            return self.recur(
                simd,
                tiles,
                #[inline(always)]
                move |tile, step| mono.at(simd, tile, step),
            );
        }
        for first in tiles.clone().step_by(BLOCK_TILES) {
            let tiles = first..tiles.end.min(first + BLOCK_TILES);
            let steps = tiles.len() * DEPTH;
            costs.fill(simd, tiles.clone(), block);
            if let Some(limits) = limits {
                limits.cut(simd, first * DEPTH, &mut block[..steps]);
            }
            let stored = block.as_chunks::<DEPTH>().0;
            self.recur(
                simd,
                tiles,
                #[inline(always)]
                move |tile, step| stored[tile - first][step],
            );
            block.copy_within(steps..steps + DEPTH, 0);
        }
    }

    /// Runs the recurrence, in a copy of the loop that does not branch on whether moves are recorded.
    fn recur<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        tiles: Range<usize>,
        costs: impl Fn(usize, usize) -> [V; DEPTH],
    ) where
        R: Recurrence<S, V>,
    {
        match self.words.as_mut().and_then(|words| words.split_off_mut(..tiles.len() * V::LEN)) {
            Some(room) => self.recur_as::<S, V, true>(simd, tiles, costs, room),
            None => self.recur_as::<S, V, false>(simd, tiles, costs, &mut []),
        }
    }

    fn recur_as<S: Simd, V: Vector<S>, const RECORD: bool>(
        &mut self,
        simd: S,
        tiles: Range<usize>,
        costs: impl Fn(usize, usize) -> [V; DEPTH],
        room: &mut [u32],
    ) where
        R: Recurrence<S, V>,
    {
        simd.vectorize(
            #[inline(always)]
            move || {
                // Locals, unlike fields and captures, stay in registers across the loop's stores.
                let (mut state, costs) = (self.state, costs);
                let (above, below) = (&self.above[tiles.clone()], &mut self.below[tiles.clone()]);
                for (index, (above, below)) in above.iter().zip(below).enumerate() {
                    // A bounds check after the arithmetic would make the compiler put off every comparison until then.
                    let room = if RECORD { &mut room[index * V::LEN..][..V::LEN] } else { &mut [] };
                    let mut words = V::Bits::splat(simd, 0);
                    // Spelt out, since the compiler finds the body too long to unroll.
                    macro_rules! take_steps { ($($step:literal)*) => {$(
    let choices = state.advance(costs(tiles.start + index, $step), &above[$step]);
    state.hand_over(&mut below[$step]);
    if RECORD {
        record::<S, V>(&mut words, $step, choices);
    }
)*}; }
                    take_steps!(0 1 2 3);
                    if RECORD {
                        words.store_slice(room);
                    }
                }
                self.state = state;
            },
        );
    }
}
