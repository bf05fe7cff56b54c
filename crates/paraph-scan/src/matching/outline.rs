//! A signature as one short vector, from which a large gallery picks its short list.

use super::patches::{DIRECTIONS, directions};
use crate::Sheet;

const COLUMNS: usize = 8;
const ROWS: usize = 4;
/// Every second direction is enough, as each responds to its neighbours too.
const WAYS: usize = DIRECTIONS / 2;
/// The outermost cells' centres, in deviations.
const REACH: [f32; 2] = [1.6, 1.4];

/// How many numbers an [`outline`] has.
pub const OUTLINE: usize = COLUMNS * ROWS * WAYS;

/// How much line runs which way, where. Each piece is shared among the four cells around it.
pub fn outline(sheet: &Sheet) -> [f64; OUTLINE] {
    let (mut sums, (cells, edge)) = ([0.0; OUTLINE], directions(&sheet.tone));
    for (index, cell) in cells.values.iter().enumerate().filter(|(_, cell)| **cell != [0.0; DIRECTIONS]) {
        let pixel = [index % cells.width, index / cells.width].map(|cell| 2.0 * cell as f32 + 0.5);
        let [x, y] = sheet.spread.standardise([pixel[0] - sheet.centre[0], pixel[1] - sheet.centre[1]]);
        for (column, of_column) in shares(x / REACH[0], COLUMNS) {
            for (row, of_row) in shares(y / REACH[1], ROWS) {
                let sums = sums[(row * COLUMNS + column) * WAYS..].iter_mut().zip(cell.iter().step_by(2));
                sums.for_each(|(sum, line)| *sum += f64::from(of_column * of_row * line / edge));
            }
        }
    }
    sums
}

fn shares(place: f32, cells: usize) -> [(usize, f32); 2] {
    let position = (place.clamp(-1.0, 1.0) + 1.0) / 2.0 * (cells - 1) as f32;
    let below = (position as usize).min(cells - 2);
    [(below, 1.0 + below as f32 - position), (below + 1, position - below as f32)]
}
