//! Lifts a signature's marks off the page, and levels them.

use super::marks::Mark;
use crate::{Bounds, Plane, Scan};

/// A mark with less than this share of the signature's ink is a speck. A dot on an i has several times more.
const SPECK: f32 = 0.0012;
/// A mark whose darkest is under this share of the signature's mean is a smudge, or shows through from the back.
const FAINT: f32 = 0.6;

/// The soft edge of a stroke lies this many pixels outside its mark.
const FRINGE: usize = 1;

/// A page that is turned less is left as it is: a quarter of a degree.
const LEVEL: f32 = 0.0044;

/// So many marks of print, with this share of the signature's ink, are more than a label that a stroke passes.
const OVERPRINT_MARKS: usize = 5;
const OVERPRINT_SHARE: f32 = 0.06;

/// Levelling a long strip takes room for the square around it. No signature is this long, in pixels.
const LONGEST_LEVELLED: usize = 6000;

pub(super) fn signature(ink: &Plane<u8>, marks: &[&Mark], slope: f32) -> Option<(Bounds, Scan)> {
    let mass = |mark: &Mark| mark.area * mark.darkness;
    let (total, area) =
        marks.iter().fold((0.0, 0.0), |(total, area), mark| (total + mass(mark), area + mark.area));
    let kept = || {
        marks
            .iter()
            .filter(|mark| mass(mark) >= SPECK * total && f32::from(mark.peak) >= FAINT * total / area)
    };
    let bounds = kept().map(|mark| mark.bounds).reduce(Bounds::union)?;

    let room = bounds.padded(FRINGE, ink);
    let mut lifted = Plane::blank(room.width(), room.height());
    for run in kept().flat_map(|mark| &mark.runs) {
        let [left, top, right] = [run.start, run.row, run.end].map(|side| side as usize);
        let Bounds { left, top, right, bottom } =
            Bounds { left, top, right, bottom: top + 1 }.padded(FRINGE, ink);
        for y in top..bottom {
            lifted.row_mut(y - room.top)[left - room.left..right - room.left]
                .copy_from_slice(&ink.row(y)[left..right]);
        }
    }
    Some((
        bounds,
        Scan::from_plane(&if slope.abs() < LEVEL || room.width().max(room.height()) > LONGEST_LEVELLED {
            lifted
        } else {
            levelled(&lifted, slope)
        })
        .ok()?,
    ))
}

/// Whether a stamp or print lies under the middle of a signature. Some of that is sure to have joined its `marks`.
pub(super) fn is_overprinted<'a>(
    bounds: Bounds,
    marks: &[&Mark],
    others: impl Iterator<Item = &'a Mark>,
) -> bool {
    let (centre, sides) = (bounds.centre(), [bounds.width(), bounds.height()]);
    let is_under = |mark: &&Mark| {
        (0..2).all(|axis| (mark.bounds.centre()[axis] - centre[axis]).abs() < 0.35 * sides[axis] as f32)
    };
    let letters: Vec<_> = others.filter(is_under).map(|mark| mark.area).collect();
    letters.len() >= OVERPRINT_MARKS
        && letters.iter().sum::<f32>() >= OVERPRINT_SHARE * marks.iter().map(|mark| mark.area).sum::<f32>()
}

fn levelled(ink: &Plane<u8>, slope: f32) -> Plane<u8> {
    let (sine, cosine) = slope.atan().sin_cos();
    let [width, height] = ink.size().map(|side| side as f32);
    let size = [width * cosine + height * sine.abs(), height * cosine + width * sine.abs()];
    let (from, mut level) =
        (ink.map(|ink| [f32::from(ink)]), Plane::blank(size[0] as usize + 1, size[1] as usize + 1));
    for y in 0..level.height {
        for (x, pixel) in level.row_mut(y).iter_mut().enumerate() {
            let (x, y) = (x as f32 - size[0] / 2.0, y as f32 - size[1] / 2.0);
            *pixel = (from.between(width / 2.0 + cosine * x - sine * y, height / 2.0 + sine * x + cosine * y)
                [0]
                + 0.5) as u8;
        }
    }
    level
}
