//! The marked pixels of each row, as unbroken stretches.

use super::darkness::Darkness;
use crate::Plane;

/// Set by eye, above small print's. A row with more is noise or a tint, and has no marks.
const MOST_RUNS_A_PIXEL: f32 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub row: u32,
    pub start: u32,
    pub end: u32,
    /// The centre of its darkness, with pixels' centres at whole numbers.
    pub centre: f32,
    pub mass: f32,
    pub peak: u8,
}

impl Run {
    pub fn length(&self) -> f32 {
        (self.end - self.start) as f32
    }
}

pub(super) fn of(darkness: &Darkness) -> Vec<Vec<Run>> {
    of_plane(&darkness.marked)
}

pub(super) fn of_plane(marked: &Plane<u8>) -> Vec<Vec<Run>> {
    let most = (MOST_RUNS_A_PIXEL * marked.width as f32) as usize + 20;
    let sparse =
        |(row, pixels)| Some(of_row(row, pixels)).filter(|runs| runs.len() <= most).unwrap_or_default();
    marked.rows().enumerate().map(sparse).collect()
}

fn of_row(row: usize, pixels: &[u8]) -> Vec<Run> {
    let (mut runs, mut x) = (Vec::new(), 0);
    while x < pixels.len() {
        if pixels[x..].first_chunk() == Some(&[0; 8]) {
            x += 8;
        } else if pixels[x] == 0 {
            x += 1;
        } else {
            let (start, mut mass, mut moment, mut peak) = (x, 0.0, 0.0, 0);
            while let Some(&ink @ 1..) = pixels.get(x) {
                (mass, moment, peak) =
                    (mass + f32::from(ink), moment + f32::from(ink) * (x - start) as f32, peak.max(ink));
                x += 1;
            }
            let centre = start as f32 + moment / mass;
            runs.push(Run { row: row as u32, start: start as u32, end: x as u32, centre, mass, peak });
        }
    }
    runs
}
