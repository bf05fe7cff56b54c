//! A signature, or a signer, as 128 bytes: how much of the line runs which way, where, and bending how.
//!
//! Each point is shared between its two nearest bins on every axis, so a little change moves the vector little.

use paraph_scan::Sheet;
use paraph_scan::matching::outline;

use super::course::{Course, POINTS};
use crate::Scan;

/// Stages of the line × bearings × sides of bend. On train writers, 5 and 12 stages did slightly worse.
const STAGES: usize = 8;
const BEARINGS: usize = 6;
const ALONG: usize = STAGES * BEARINGS * 2;

/// Depths × bearings, which holds where strokes are added or reordered.
const DEPTHS: usize = 4;
const FINE_BEARINGS: usize = 8;
const LENGTH: usize = ALONG + DEPTHS * FINE_BEARINGS;

/// Of a point in the second histogram, beside 1 in the first. It raised rank 1 on train fingers by 0.7 points.
const DEPTH_WEIGHT: f64 = 0.5;

/// The square roots of the histograms, 255 long.
pub(super) struct Vector([u8; LENGTH]);

impl Vector {
    /// The mean direction of the courses' vectors.
    pub fn of<'a>(courses: impl IntoIterator<Item = &'a Course>) -> Self {
        Self::of_histograms(courses.into_iter().map(histograms))
    }

    /// The same of scans, whose histograms tell where on the paper.
    pub fn of_scans<'a>(scans: impl IntoIterator<Item = &'a Scan>) -> Self {
        Self::of_histograms(scans.into_iter().map(|scan| outline(&Sheet::of(&scan.dots()))))
    }

    fn of_histograms(all: impl Iterator<Item = [f64; LENGTH]>) -> Self {
        let mut sums = [0.0; LENGTH];
        for counts in all {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count.sqrt());
        }
        let scale = 255.0 / sums.iter().map(|sum| sum * sum).sum::<f64>().sqrt();
        Self(sums.map(|sum| (sum * scale + 0.5) as u8))
    }

    /// The less the squared distance, the higher. Whole numbers are summed quickly, and alike on any machine.
    pub fn likeness(&self, other: &Self) -> i32 {
        let gaps = self.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(i16::from(a) - i16::from(b)));
        -gaps.map(|gap| gap * gap).sum::<i32>()
    }
}

fn histograms(course: &Course) -> [f64; LENGTH] {
    let mut counts = [0.0; LENGTH];
    for (point, depth) in course.depth().into_iter().enumerate() {
        let progress = (2 * point + 1) as f64 / POINTS as f64 - 1.0;
        for (bearing, of_bearing) in around(course.bearing[point], BEARINGS) {
            for (stage, of_stage) in between(progress, STAGES) {
                for (side, of_side) in between(course.bend[point], 2) {
                    counts[(stage * BEARINGS + bearing) * 2 + side] += of_bearing * of_stage * of_side;
                }
            }
        }
        for (bearing, of_bearing) in around(course.bearing[point], FINE_BEARINGS) {
            for (level, of_level) in between(depth, DEPTHS) {
                counts[ALONG + level * FINE_BEARINGS + bearing] += DEPTH_WEIGHT * of_bearing * of_level;
            }
        }
    }
    counts
}

/// The two nearest of `bins` that stand evenly from -1 to 1, each with its share of `value`.
fn between(value: f64, bins: usize) -> [(usize, f64); 2] {
    let position = (value.clamp(-1.0, 1.0) + 1.0) / 2.0 * (bins - 1) as f64;
    let below = (position as usize).min(bins - 2);
    let share = position - below as f64;
    [(below, 1.0 - share), (below + 1, share)]
}

/// The same on a circle, for an angle of at least -1 turn.
fn around(turns: f64, bins: usize) -> [(usize, f64); 2] {
    let position = (turns + 1.0) * bins as f64;
    let below = position as usize;
    let share = position - below as f64;
    [(below % bins, 1.0 - share), ((below + 1) % bins, share)]
}
