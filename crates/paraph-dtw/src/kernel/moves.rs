//! How each cell was reached, in two bits, and the path that those bits spell.

use fearless_simd::prelude::*;

use super::layout::{Layout, place_of};
use super::recurrence::Choice;
use super::{DEPTH, Vector};
use crate::{Dtw, Steps};

/// A word for each lane of each tile, in the order swept.
pub(super) struct Moves {
    words: Vec<u32>,
}

/// Where the two bits of a cell's [`Choice`] start in its word.
#[inline(always)]
fn bit_of(step: usize, vector: usize) -> usize {
    2 * (step % DEPTH * DEPTH + vector)
}

/// Adds a step's choices to each lane's word.
#[inline(always)]
pub(super) fn record<S: Simd, V: Vector<S>>(
    words: &mut V::Bits,
    step: usize,
    choices: [Choice<V::Mask>; DEPTH],
) {
    for (index, &chosen) in choices.as_flattened().iter().enumerate() {
        // This copy is free, while `select` costs AVX2 a second comparison.
        let mut ones = words.cast_signed();
        chosen.store_slice(ones.as_mut_slice());
        *words |= ones.cast_unsigned() & (1 << (bit_of(step, 0) + index));
    }
}

impl Moves {
    /// Makes room for every tile, unless that passes [`Dtw::MAX_ALIGN_BYTES`].
    pub fn new(layout: &Layout) -> Option<Self> {
        let tiles: u64 = layout.strips().map(|top| layout.tiles(top).len() as u64).sum();
        let words = usize::try_from(tiles * layout.lanes as u64).ok()?;
        (words <= Dtw::MAX_ALIGN_BYTES / size_of::<u32>()).then(|| Self { words: vec![0; words] })
    }

    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    /// Walks back from the last cell, which must be reachable.
    pub fn path(&self, layout: &Layout, steps: Steps) -> Vec<(usize, usize)> {
        let mut path = Vec::with_capacity(layout.rows + layout.columns);
        let (mut row, mut column) = (layout.rows - 1, layout.columns - 1);
        let mut top = layout.rows.next_multiple_of(layout.height());
        let (mut strip_start, mut first_tile) = (self.words.len(), 0);
        while (row, column) != (0, 0) {
            path.push((row, column));
            if row < top {
                top -= layout.height();
                let tiles = layout.tiles(top);
                strip_start -= tiles.len() * layout.lanes;
                first_tile = tiles.start;
            }
            let step = layout.lead + column + row - top;
            let (vector, lane) = place_of(layout.lanes, row - top);
            let word = self.words[strip_start + (step / DEPTH - first_tile) * layout.lanes + lane];
            let choice = word >> bit_of(step, vector) & 0b11;
            row -= usize::from(choice != 0b01);
            column -= usize::from(choice < 0b10);
            if steps == Steps::SlopeConstrained && choice != 0 {
                path.push((row, column));
                (row, column) = (row - 1, column - 1);
            }
        }
        path.push((0, 0));
        path.reverse();
        path
    }
}
