//! What lies around each point of a sheet: the ink itself close by, and its directions further and further off.

use std::array;
use std::f32::consts::FRAC_1_SQRT_2 as HALF;

use fearless_simd::{Level, dispatch};
use ndarray::Array2;

use super::Layout;
use crate::plane::lerp;
use crate::{Plane, Sheet};

/// The side of the patch of ink, in pixels.
const SIDE: usize = 12;
pub(super) const DIRECTIONS: usize = 8;
/// Directions are gathered in cells of 2, 4, 8 and 16 pixels, and read at 3 × 3 places, two cells apart.
const LEVELS: usize = 4;
pub(super) const LEVEL_INPUTS: usize = 9 * DIRECTIONS;
pub(super) const INK_INPUTS: usize = SIDE * SIDE;

/// How many numbers describe a point to the network.
pub const INPUTS: usize = INK_INPUTS + LEVELS * LEVEL_INPUTS;

/// The cosine and sine of twice each direction's angle, since a line's two edges are one direction.
const COSINES: [f32; DIRECTIONS] = [1.0, HALF, 0.0, -HALF, -1.0, -HALF, 0.0, HALF];
const SINES: [f32; DIRECTIONS] = [0.0, HALF, 1.0, HALF, 0.0, -HALF, -1.0, -HALF];

/// A signature's points, with the surroundings of each.
pub struct Patches {
    /// Where they are.
    pub layout: Layout,
    /// A row of [`INPUTS`] for each.
    pub inputs: Array2<f32>,
    /// How much edge there is, which tells how much line.
    pub(super) edge: f32,
}

impl Patches {
    /// Of every point of `sheet`.
    pub fn of(sheet: &Sheet) -> Self {
        dispatch!(Level::new(), _ => Self::gather(sheet))
    }

    #[inline(always)]
    fn gather(sheet: &Sheet) -> Self {
        let (finest, edge) = directions(&sheet.tone);
        let second = halved(&finest).blurred();
        let third = halved(&second).blurred();
        let fourth = halved(&third).blurred();
        let levels = [finest.blurred(), second, third, fourth];

        let mut inputs = Array2::zeros((sheet.points.len(), INPUTS));
        let rows = inputs.as_slice_mut().unwrap_or_default().chunks_exact_mut(INPUTS);
        for (row, point) in rows.zip(&sheet.points) {
            let (x, y) = (point[0] + sheet.centre[0], point[1] + sheet.centre[1]);
            let (ink, around) = row.split_at_mut(INK_INPUTS);
            copy_patch(&sheet.tone, x, y, ink);
            for (place, values) in around.as_chunks_mut::<DIRECTIONS>().0.iter_mut().enumerate() {
                let (level, column, line) = (place / 9, place % 3, place / 3 % 3);
                let cell =
                    |pixel: f32, step: usize| (pixel + 0.5) / (2 << level) as f32 - 2.5 + 2.0 * step as f32;
                *values = levels[level].between(cell(x, column), cell(y, line));
            }
            around.iter_mut().for_each(|value| *value = value.max(0.0).sqrt());
        }
        Self { layout: Layout { points: sheet.points.clone(), spread: sheet.spread }, inputs, edge }
    }
}

/// How much edge runs each way in each 2 × 2 cell, and how much there is in all.
#[inline(always)]
pub(super) fn directions(tone: &Plane<[f32; 1]>) -> (Plane<[f32; DIRECTIONS]>, f32) {
    let (mut cells, mut edge) = (Plane::<[f32; DIRECTIONS]>::blank(tone.width / 2, tone.height / 2), 1.0);
    for y in 1..tone.height - 1 {
        let [above, row, below] = [y - 1, y, y + 1].map(|y| tone.row(y).as_flattened());
        let cells = cells.row_mut(y / 2);
        for x in 1..row.len() - 1 {
            let (across, down) = (row[x + 1] - row[x - 1], below[x] - above[x]);
            let square = across * across + down * down;
            if square >= 1e-4 {
                let (cosine, sine) = ((across * across - down * down) / square, 2.0 * across * down / square);
                let strength = square.sqrt();
                for (direction, sum) in cells[x / 2].iter_mut().enumerate() {
                    let share = (cosine * COSINES[direction] + sine * SINES[direction]).max(0.0);
                    *sum += 0.25 * strength * share * share * share;
                }
                edge += strength;
            }
        }
    }
    (cells, edge)
}

#[inline(always)]
fn halved(cells: &Plane<[f32; DIRECTIONS]>) -> Plane<[f32; DIRECTIONS]> {
    let mut half = Plane::blank(cells.width / 2, cells.height / 2);
    for y in 0..half.height {
        let [upper, lower] = [2 * y, 2 * y + 1].map(|y| cells.row(y).as_chunks::<2>().0);
        for ((cell, [a, b]), [c, d]) in half.row_mut(y).iter_mut().zip(upper).zip(lower) {
            *cell = array::from_fn(|i| 0.25 * (a[i] + b[i] + c[i] + d[i]));
        }
    }
    half
}

/// The sheet's margin keeps every patch inside it.
#[inline(always)]
fn copy_patch(tone: &Plane<[f32; 1]>, x: f32, y: f32, patch: &mut [f32]) {
    let corner =
        |middle: f32, side: usize| (middle - (SIDE - 1) as f32 / 2.0).clamp(0.0, (side - SIDE - 1) as f32);
    let (x, y) = (corner(x, tone.width), corner(y, tone.height));
    for (line, values) in patch.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        let [upper, lower] =
            [0, 1].map(|next| &tone.row(y as usize + line + next).as_flattened()[x as usize..][..=SIDE]);
        let across = |row: &[f32], i: usize| lerp(row[i], row[i + 1], x.fract());
        *values = array::from_fn(|i| lerp(across(upper, i), across(lower, i), y.fract()));
    }
}
