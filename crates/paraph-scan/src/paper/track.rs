//! Follows thin lines down a page, row by row, through crossings and over the gaps between dots or dashes.
//!
//! Each line is followed on its own, so those of a photo may converge or bow a little.

use super::runs::Run;

/// In pixels: a 2 mm line at 300 dpi.
const THICKEST: f32 = 24.0;
/// About 15°.
const STEEPEST: f32 = 0.27;
/// A track of fewer rows says nothing.
const LEAST_HITS: usize = 12;
/// The longest stretch, in rows, for which a line may be hidden under other ink.
const LONGEST_COVER: usize = 200;
/// A run is followed through at most this often, which keeps the time linear.
const MOST_VISITS: u8 = 3;
/// The course is foretold from about the last hundred hits.
const MEMORY: f64 = 0.99;

pub(super) struct Track {
    /// The runs that are the line alone, from the top.
    pub hits: Vec<Run>,
    /// How many rows between them had other ink on the line.
    pub covered: usize,
}

/// A straight line through rows and centres, by least squares.
#[derive(Default)]
pub(super) struct Line {
    count: f64,
    /// Of rows, centres, rows squared, and rows times centres.
    sums: [f64; 4],
}

impl Line {
    pub fn through(hits: &[Run]) -> Self {
        let mut line = Self::default();
        hits.iter().for_each(|hit| line.add(hit, 1.0));
        line
    }

    fn add(&mut self, hit: &Run, memory: f64) {
        let (row, centre) = (f64::from(hit.row), f64::from(hit.centre));
        self.count = memory * self.count + 1.0;
        let terms = [row, centre, row * row, row * centre];
        self.sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = memory * *sum + term);
    }

    pub fn slope(&self) -> f32 {
        let [rows, centres, squares, products] = self.sums;
        // The 10 holds the slope of the first few hits near 0.
        ((products - rows * centres / self.count) / (squares - rows * rows / self.count + 10.0)) as f32
    }

    pub fn at(&self, row: f32) -> f32 {
        (self.sums[1] / self.count) as f32 + self.slope() * (row - (self.sums[0] / self.count) as f32)
    }
}

pub(super) fn all(rows: &[Vec<Run>]) -> Vec<Track> {
    let mut visits: Vec<_> = rows.iter().map(|runs| vec![0; runs.len()]).collect();
    let mut tracks = Vec::new();
    for (row, runs) in rows.iter().enumerate() {
        for (index, &run) in runs.iter().enumerate() {
            if visits[row][index] == 0 && run.length() <= THICKEST {
                tracks.extend(
                    Some(follow(run, rows, &mut visits)).filter(|track| track.hits.len() >= LEAST_HITS),
                );
            }
        }
    }
    tracks
}

fn follow(first: Run, rows: &[Vec<Run>], visits: &mut [Vec<u8>]) -> Track {
    let (mut track, mut line, mut thickness) =
        (Track { hits: vec![first], covered: 0 }, Line::through(&[first]), first.length());
    let (mut last, mut blank, mut covered) = (first.row as usize, 0.0, 0);
    for (row, runs) in rows.iter().enumerate().skip(last + 1) {
        let (count, gap, expected) = (track.hits.len(), row - last, line.at(row as f32));
        let slack = 0.8 + 0.1 * thickness + gap as f32 * if count < LEAST_HITS { STEEPEST } else { 0.02 };
        let index = runs.partition_point(|run| run.end as f32 <= expected - slack / 2.0);
        match runs.get(index).filter(|run| run.start as f32 <= expected + slack) {
            Some(run) if (run.centre - expected).abs() <= slack && is_as_thick(run, thickness, count) => {
                visits[row][index] = visits[row][index].saturating_add(1);
                line.add(run, MEMORY);
                if visits[row][index] > MOST_VISITS || line.slope().abs() > STEEPEST {
                    break;
                }
                thickness += (run.length() - thickness) / (count + 1).min(30) as f32;
                track.hits.push(*run);
                track.covered += covered;
                (last, blank, covered) = (row, 0.0, 0);
            }
            Some(_) => covered += 1,
            None => blank += 1.0,
        }
        if blank > 3.0 * thickness + 4.0 || gap > LONGEST_COVER.min(4 * count + 3 * thickness as usize + 4) {
            break;
        }
    }
    track
}

/// A line's first rows, and a dot's, are thinner than the rest.
fn is_as_thick(run: &Run, thickness: f32, hits: usize) -> bool {
    let most = if hits < 4 { 2.0 * thickness + 3.0 } else { 1.3 * thickness + 1.5 };
    run.length() <= most.min(THICKEST) && run.length() >= 0.5 * thickness - 1.0
}
