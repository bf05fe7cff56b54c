//! How each cell was reached, in two bits, and the path that those bits spell.

use fearless_simd::prelude::*;

use super::layout::{Layout, place_of};
use super::recurrence::Choice;
use super::{DEPTH, Vector};
use crate::{Dtw, Steps};

/// A word for each lane of each tile, in the order swept. A tile's first choice is in the highest bits.
pub(super) struct Moves {
    words: Vec<u32>,
}

/// Appends a step's choices to each lane's word.
#[inline(always)]
pub(super) fn record<S: Simd, V: Vector<S>>(simd: S, words: &mut V::Bits, choices: [Choice<V::Mask>; DEPTH]) {
    let (zero, one) = (V::splat(simd, 0.0), V::splat(simd, f32::from_bits(1)));
    for &bit in choices.as_flattened() {
        *words = *words + *words + bit.select(one, zero).to_bits();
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
            let bits = word << (2 * (step % DEPTH * DEPTH + vector));
            let (sideways, from_above) = (bits >> 31 == 1, bits >> 30 & 1 == 1);
            row -= usize::from(!sideways | from_above);
            column -= usize::from(!sideways | !from_above);
            if steps == Steps::SlopeConstrained && sideways {
                path.push((row, column));
                (row, column) = (row - 1, column - 1);
            }
        }
        path.push((0, 0));
        path.reverse();
        path
    }
}
