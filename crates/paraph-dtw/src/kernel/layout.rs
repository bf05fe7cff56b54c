//! Which strip, step, vector and lane hold a cell.

use std::ops::Range;

use super::DEPTH;
use crate::band::Band;

/// Row `r` of a strip meets column `j` at step `lead + j + r`, in vector `r % DEPTH`.
///
/// So the row above a vector's is in the same lane of the vector before, and only the first vector needs a
/// shift across lanes. Lanes run bottom to top, which puts the strip's last row where it is cheapest to store.
pub(super) struct Layout {
    pub lanes: usize,
    pub rows: usize,
    pub columns: usize,
    /// Steps before column 0: one to hold column −1, and enough for the last cell to end a tile.
    pub lead: usize,
    pub band: Band,
}

impl Layout {
    pub fn new(lanes: usize, rows: usize, columns: usize, radius: Option<usize>) -> Self {
        let lead = DEPTH - (rows + columns - 1) % DEPTH;
        Self { lanes, rows, columns, lead, band: Band::new(rows, columns, radius) }
    }

    /// Rows in a strip.
    #[inline]
    pub fn height(&self) -> usize {
        self.lanes * DEPTH
    }

    /// The first row of each strip.
    #[inline]
    pub fn strips(&self) -> impl Iterator<Item = usize> {
        (0..self.rows).step_by(self.height())
    }

    /// Tiles in a strip that spans every column.
    #[inline]
    pub fn tile_count(&self) -> usize {
        (self.lead + self.columns + self.height()).div_ceil(DEPTH)
    }

    /// The steps at which row `row` of the strip from `top` is inside the band.
    #[inline]
    pub fn steps(&self, top: usize, row: usize) -> Range<usize> {
        let columns = self.band.columns(top + row);
        self.lead + row + columns.start..self.lead + row + columns.end
    }

    /// The tiles to sweep. They start a step early, to pick up the first cell's diagonal neighbour.
    #[inline]
    pub fn tiles(&self, top: usize) -> Range<usize> {
        let bottom = self.height().min(self.rows - top) - 1;
        (self.steps(top, 0).start - 1) / DEPTH..self.steps(top, bottom).end.div_ceil(DEPTH)
    }

    /// The part of [`tiles`](Self::tiles) that the band does not cut.
    #[inline]
    pub fn uncut_tiles(&self, top: usize) -> Range<usize> {
        let all = self.tiles(top);
        if self.band.is_everything() {
            return all;
        }
        let start = self.steps(top, self.height() - 1).start.div_ceil(DEPTH).min(all.end);
        start..(self.steps(top, 0).end / DEPTH).max(start)
    }
}

/// The row of a strip that a vector's lane holds.
#[inline]
pub(super) fn row_at(lanes: usize, vector: usize, lane: usize) -> usize {
    (lanes - 1 - lane) * DEPTH + vector
}

/// The vector and lane that hold a row of a strip.
#[inline]
pub(super) fn place_of(lanes: usize, row: usize) -> (usize, usize) {
    (row % DEPTH, lanes - 1 - row / DEPTH)
}
