//! Redraws ink at one size and tone, so that resolution, contrast and margins leave no trace.
//!
//! Ink is only added up until the last step. Thresholding first would widen the strokes of a coarse scan.

use crate::Plane;
use crate::spread::Spread;

/// A pixel of ink: x, y, and how much.
pub type Dot = [f32; 3];

/// The ink's size on the sheet, in pixels: about 150 dpi for a usual signature. On train writers, 25 and 32 did worse.
const SIZE: f32 = 40.0;

/// Ink further than this from the centre, in deviations, is left off. It bounds the sheet.
const REACH: f32 = 5.0;

/// The sheet's sides and its centre are multiples of this, so that halving it three times shifts nothing.
const BLOCK: usize = 16;
/// Room for a patch about any ink.
const MARGIN: f32 = 9.0;

/// Tone levels off from this many times the ink's usual darkness.
const KNEE: f32 = 1.1;

/// Points are taken one to each square of this side that has ink. Half of it gained 1% of error for four times the work.
const CELL: usize = 5;
/// A cell counts from this much of a line's length through it.
const LEAST_FILL: f32 = 0.25;
/// Three times a usual signature's. It bounds the time of a comparison.
pub(crate) const MAX_POINTS: usize = 1024;

/// A signature at the matcher's size.
pub struct Sheet {
    /// From 0 to 1.
    pub(crate) tone: Plane<[f32; 1]>,
    /// Where the ink's centre is on the sheet.
    pub(crate) centre: [f32; 2],
    /// Spaced along the strokes: x and y from the centre, and a weight of up to 1. There is at least one.
    pub(crate) points: Vec<[f32; 3]>,
    pub(crate) spread: Spread,
    /// Where the centre is among the dots.
    origin: [f32; 2],
    /// Pixels of the sheet to one of the dots'.
    scale: f32,
}

impl Sheet {
    /// From dots with finite places and positive ink.
    pub fn of(dots: &[Dot]) -> Self {
        let (origin, own) = Spread::of(dots.iter().copied());
        let scale = SIZE / own.size();
        let spread = Spread { across: own.across * scale, down: own.down * scale, ..own };
        let reach = [spread.across, spread.down.hypot(spread.slope * spread.across)].map(|one| REACH * one);
        let placed = dots.iter().map(|&[x, y, ink]| [(x - origin[0]) * scale, (y - origin[1]) * scale, ink]);
        let dots: Vec<_> = placed.filter(|dot| dot[0].abs() < reach[0] && dot[1].abs() < reach[1]).collect();

        let room = |axis: usize, side: f32| {
            let furthest = dots.iter().fold(0.0_f32, |most, dot| most.max(side * dot[axis]));
            ((furthest + scale / 2.0 + MARGIN) as usize + 1).next_multiple_of(BLOCK)
        };
        let (left, top) = (room(0, -1.0), room(1, -1.0));
        let (mut ink, centre) =
            (Plane::blank(left + room(0, 1.0), top + room(1, 1.0)), [left as f32, top as f32]);
        pour(&mut ink, &dots, centre, scale);
        let tone = levelled(&ink.blurred());
        Self { points: points(&tone, centre), tone, centre, spread, origin, scale }
    }

    /// Where a point of the sheet, given from its centre, is among the dots.
    pub(crate) fn to_dots(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + point[axis] / self.scale)
    }

    /// Undoes [`to_dots`](Self::to_dots).
    pub(crate) fn on_sheet(&self, dot: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (dot[axis] - self.origin[axis]) * self.scale)
    }

    /// The room between its points, in the dots' pixels.
    pub fn spacing(&self) -> f32 {
        CELL as f32 / self.scale
    }
}

/// Shares each dot among the four pixels about it. One that is over half a pixel wide goes in parts.
fn pour(ink: &mut Plane<[f32; 1]>, dots: &[Dot], centre: [f32; 2], dot_width: f32) {
    let parts = (2.0 * dot_width).ceil() as usize;
    let offsets = |part: usize| ((part as f32 + 0.5) / parts as f32 - 0.5) * dot_width;
    let width = ink.width;
    for part in 0..parts * parts {
        let shift = [centre[0] + offsets(part % parts), centre[1] + offsets(part / parts)];
        for &[x, y, amount] in dots {
            let (x, y) = (x + shift[0], y + shift[1]);
            let (left, top) = (x as i32, y as i32);
            let (across, lower) = (x - left as f32, amount * (y - top as f32));
            let corners = &mut ink.values[top as usize * width + left as usize..][..width + 2];
            for (row, amount) in [(0, amount - lower), (width, lower)] {
                corners[row][0] += amount * (1.0 - across);
                corners[row + 1][0] += amount * across;
            }
        }
    }
}

fn levelled(ink: &Plane<[f32; 1]>) -> Plane<[f32; 1]> {
    let add = |(sum, squares): (f32, f32), &[ink]: &[f32; 1]| (sum + ink, squares + ink * ink);
    let (sum, squares) = ink.values.iter().fold((1e-20, 1e-30), add);
    let gain = sum / (KNEE * squares);
    ink.map(|[ink]| [gain * ink / ((gain * ink).powi(2) + 1.0).sqrt()])
}

fn points(tone: &Plane<[f32; 1]>, centre: [f32; 2]) -> Vec<[f32; 3]> {
    let mut points = Vec::new();
    for (top, left) in
        (0..tone.height / CELL).flat_map(|y| (0..tone.width / CELL).map(move |x| (y * CELL, x * CELL)))
    {
        let cell = (0..CELL * CELL).map(|pixel| [left + pixel % CELL, top + pixel / CELL]);
        let [x, y, mass] = centre_of(cell.map(|[x, y]| [x as f32, y as f32, tone[[x, y]][0]]));
        let weight = (mass / CELL as f32 - LEAST_FILL).min(1.0);
        if weight > 0.0 {
            // A step uphill puts the point on the middle of its stroke, wherever the cell cut that.
            let around = (0..9).map(|near| [(near % 3) as f32 - 1.0, (near / 3) as f32 - 1.0]);
            let [dx, dy, _] = centre_of(around.map(|[dx, dy]| [dx, dy, tone.between(x + dx, y + dy)[0]]));
            points.push([x + 1.5 * dx - centre[0], y + 1.5 * dy - centre[1], weight]);
        }
    }
    let count = points.len();
    if count == 0 {
        return vec![[0.0, 0.0, 1.0]];
    }
    let kept = count.min(MAX_POINTS);
    (0..kept).map(|point| points[point * count / kept]).collect()
}

/// Weighted by the square of the tone, whose sum comes last.
fn centre_of(pixels: impl Iterator<Item = [f32; 3]>) -> [f32; 3] {
    let add = |[x, y, mass]: [f32; 3], [px, py, tone]: [f32; 3]| {
        let weight = tone * tone;
        [x + weight * px, y + weight * py, mass + weight]
    };
    let [x, y, mass] = pixels.fold([0.0, 0.0, 1e-6], add);
    [x / mass, y / mass, mass]
}
