//! Takes the paper out of a page, with its shade, its shadows and its grain.

use crate::{Bounds, Plane};

/// What is dark over a wider square than this is paper or shadow. It is a share of the picture's side, since a crop
/// may be of any resolution; a page that is larger than a crop gets half of that share.
const WIDEST_INK: f64 = 0.1;
const LARGEST_CROP: f64 = 1000.0;
const LEAST_RADIUS: usize = 10;

/// Light ink is believed only on paper darker than this.
const DARK_PAPER: u8 = 170;

/// Paper darker than this share of the page's lightest is a desk or a lid, whose noise must not be magnified.
const DEEPEST_SHADOW: f32 = 0.3;

/// A mark must stand out from the grain by so many deviations, have this share of the page's darkest ink, and
/// have this darkness of 255.
const ABOVE_GRAIN: f32 = 5.0;
const SHARE_OF_DARKEST: f32 = 0.11;
const LEAST_DARKNESS: f32 = 5.0;

/// A stroke ends where it has fallen to this many 256ths of its middle. That parts letters, and drops JPEG's ripples.
const EDGE: u16 = 85;

/// Statistics are taken on about this many pixels.
const SAMPLES: usize = 40_000;

pub(super) struct Darkness {
    /// The share of the paper's light that each pixel takes, of 255.
    pub ink: Plane<u8>,
    /// The same, smoothed, on the pixels that belong to a mark; elsewhere 0.
    pub marked: Plane<u8>,
    /// The least darkness of a mark.
    pub floor: u8,
    /// That of the page's darkest strokes.
    pub darkest: u8,
}

impl Darkness {
    pub fn of(mut grey: Plane<u8>) -> Self {
        if is_light_on_dark(&grey) {
            grey = grey.map(|value| !value);
        }
        // Closing fills in strokes, and leaves the edge of a shadow where it is.
        let side = (grey.values.len() as f64).sqrt();
        let radius = LEAST_RADIUS.max((side.min(LARGEST_CROP).max(side / 2.0) * WIDEST_INK / 2.0) as usize);
        // Without the margin, a shadow that deepens towards an edge would pass for ink.
        let closed = grey.smoothed().extended(radius).widened(radius, u8::max).widened(radius, u8::min);
        let inside =
            Bounds { left: radius, top: radius, right: radius + grey.width, bottom: radius + grey.height };
        let paper = closed.cropped(inside).unwrap_or(closed);
        let deepest = (DEEPEST_SHADOW * f32::from(quantile(&sampled(&paper), 0.95))).max(1.0);
        let mut ink = grey;
        ink.combine(&paper, |grey, paper| {
            (f32::from(paper.saturating_sub(grey)) * 255.0 / f32::from(paper).max(deepest) + 0.5) as u8
        });
        drop(paper);

        // Closing follows the grain's lightest specks, so bare paper has some darkness.
        let mut smooth = ink.smoothed();
        let counts = sampled(&smooth);
        let [low, bare, high] = [0.16, 0.5, 0.7].map(|share| quantile(&counts, share));
        ink.values.iter_mut().chain(&mut smooth.values).for_each(|ink| *ink = ink.saturating_sub(bare));
        let grain = f32::from(bare - low).max(f32::from(high - bare)).min(f32::from(bare - low) + 2.0);
        let lowest = (ABOVE_GRAIN * grain).max(LEAST_DARKNESS);
        let darkest = darkest(&smooth, lowest as u8);
        let floor = lowest.max(SHARE_OF_DARKEST * f32::from(darkest)) as u8;
        Self { marked: marked(smooth, floor), ink, floor, darkest }
    }

    /// After `ink` has changed.
    pub fn mark_again(&mut self) {
        self.marked = marked(self.ink.smoothed(), self.floor);
    }
}

fn marked(mut smooth: Plane<u8>, floor: u8) -> Plane<u8> {
    let middles = smooth.widened(3, u8::max);
    let edge = |middle: u8| floor.max(((u16::from(middle) * EDGE) >> 8) as u8);
    smooth.combine(&middles, |own, middle| if own >= edge(middle) { own } else { 0 });
    smooth
}

/// Each pixel weighs as its darkness squared, so that a signature outweighs any amount of grain.
fn darkest(smooth: &Plane<u8>, lowest: u8) -> u8 {
    let mut counts = [0; 256];
    let inked =
        smooth.values.chunks(32).filter(|chunk| chunk.iter().fold(0, |most, &ink| ink.max(most)) >= lowest);
    inked
        .flatten()
        .filter(|&&ink| ink >= lowest)
        .for_each(|&ink| counts[usize::from(ink)] += u64::from(ink).pow(2));
    quantile(&counts, 0.9).max(1)
}

/// Ink is the rare extreme of its surroundings, whichever way it departs from them.
fn is_light_on_dark(grey: &Plane<u8>) -> bool {
    if quantile(&sampled(grey), 0.5) >= DARK_PAPER {
        return false;
    }
    let skew = |stretch: &[u8]| {
        let mean = stretch.iter().map(|&value| f32::from(value)).sum::<f32>() / stretch.len() as f32;
        // Both ends on one side of the middle rule out the edge of a sheet or a shadow.
        let [first, last] = [0, stretch.len() - 1].map(|end| f32::from(stretch[end]) - mean);
        let cubes = stretch.iter().map(|&value| (f32::from(value) - mean).powi(3)).sum::<f32>();
        if (first - last).abs() < 40.0 { f64::from(cubes) } else { 0.0 }
    };
    let length = (grey.width / 16).max(48);
    grey.rows().step_by(grey.height.div_ceil(512)).flat_map(|row| row.chunks(length)).map(skew).sum::<f64>()
        > 0.0
}

fn sampled(plane: &Plane<u8>) -> [u64; 256] {
    let mut counts = [0; 256];
    // An odd step keeps clear of a JPEG's blocks.
    plane
        .values
        .iter()
        .step_by((plane.values.len() / SAMPLES) | 1)
        .for_each(|&value| counts[usize::from(value)] += 1);
    counts
}

fn quantile(counts: &[u64; 256], share: f64) -> u8 {
    let (wanted, mut below) = (share * counts.iter().sum::<u64>() as f64, 0);
    let reaches = |&count: &u64| {
        below += count;
        below as f64 >= wanted
    };
    counts.iter().position(reaches).unwrap_or(255) as u8
}
