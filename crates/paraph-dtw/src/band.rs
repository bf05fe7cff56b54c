use std::ops::Range;

/// The cells that a path may visit.
///
/// With `n` and `m` the last row and column, cell `(i, j)` is inside when
/// `|i·m − j·n| ≤ (radius + ½)·max(n, m)`. The half keeps the cells nearest to the straight line between the
/// corners, which make a plain path even at radius 0.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    last_row: u64,
    last_column: u64,
    /// The inequality's right side, or `None` when every cell is inside.
    reach: Option<u64>,
}

impl Band {
    pub fn new(rows: usize, columns: usize, radius: Option<usize>) -> Self {
        let (last_row, last_column) = (rows as u64 - 1, columns as u64 - 1);
        let reach = radius
            .map(|radius| radius as u64)
            .filter(|&radius| radius < last_row.min(last_column))
            .map(|radius| (2 * radius + 1) * last_row.max(last_column) / 2);
        Self { last_row, last_column, reach }
    }

    pub fn is_everything(&self) -> bool {
        self.reach.is_none()
    }

    /// A row's columns. Neither end ever moves left; rows past the last repeat it.
    #[inline]
    pub fn columns(&self, row: usize) -> Range<usize> {
        let Some(reach) = self.reach else { return 0..self.last_column as usize + 1 };
        let centre = self.last_row.min(row as u64) * self.last_column;
        let first = centre.saturating_sub(reach).div_ceil(self.last_row);
        let last = ((centre + reach) / self.last_row).min(self.last_column);
        first as usize..last as usize + 1
    }
}
