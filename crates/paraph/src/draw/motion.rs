//! The three axes against time: one above another, on one scale.

use super::{Colour, Drawing, Line, MARGIN, MAX_SIZE, fitting};
use crate::Motion;
use crate::numbers::Extent;

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [Colour; 3] = [[0xD5, 0x5E, 0x00], [0x00, 0x9E, 0x73], [0x00, 0x72, 0xB2]];
const WIDTH: f32 = 1.5;

pub(super) fn draw(motion: &Motion) -> Drawing {
    let [width, height] = MAX_SIZE;
    let band = (height - 4.0 * MARGIN) / 3.0;
    let extents = motion.axes().map(Extent::of);
    let scale = fitting([band; 2], [0.0, extents.iter().map(|extent| extent.span()).fold(0.0, f64::max)]);
    let pace = fitting([width - 2.0 * MARGIN; 2], [Extent::of(motion.t()).span(), 0.0]);
    let curve = |axis: usize| {
        let middle = MARGIN + band / 2.0 + (band + MARGIN) * axis as f64;
        let place =
            |(t, value): (&f64, &f64)| [MARGIN + t * pace, middle - (value - extents[axis].middle()) * scale];
        Line::new(motion.t().iter().zip(motion.axes()[axis]).map(place), WIDTH, COLOURS[axis])
    };
    Drawing { size: MAX_SIZE.map(|side| side as u32), lines: (0..3).map(curve).collect() }
}
