//! The features of Adke and Khekar's sixty-points paper. docs/papers.md gives each reading.

use image::GrayImage;
use image::imageops::{FilterType, resize};

use crate::skeleton::thinned;
use crate::{Error, Plane, Result, Scan};

/// Every signature is scaled to this width and height. The paper gives no size.
pub const SIZE: [usize; 2] = [256, 128];
/// Zones across and down.
const ZONES: [usize; 2] = [4, 4];
/// Four rounds of halving give 2 + 4 + 8 + 16 points.
pub const DEPTHS: usize = 4;

/// A signature as the paper describes it.
#[derive(Clone)]
pub struct Features {
    /// The thinned ink.
    pub pixels: Vec<[usize; 2]>,
    /// Thirty from a first upright split, then thirty from a first level one.
    pub points: Vec<Point>,
    /// The ends of each line that split a part, and the depth of the points that it gave.
    pub splits: Vec<([[f64; 2]; 2], usize)>,
    /// Eccentricity, kurtosis, orientation in radians, and skewness.
    pub moments: [f64; 4],
    /// The standard deviations across and down.
    pub deviations: [f64; 2],
    /// Each zone's share of the ink.
    pub zones: [f64; ZONES[0] * ZONES[1]],
}

/// The centre of the ink in one part.
#[derive(Clone, Copy)]
pub struct Point {
    /// Within [`SIZE`].
    pub place: [f64; 2],
    /// How many splits made the part, from 1.
    pub depth: usize,
}

/// Its least corner, then its greatest.
type Part = [[f64; 2]; 2];

impl Features {
    /// Scales, thresholds and thins the ink, then measures it.
    pub fn of(scan: &Scan) -> Result<Self> {
        let pixels = thinned(two_level(scan));
        if pixels.is_empty() {
            return Err(Error::new("thinning leaves nothing of the ink"));
        }
        let places: Vec<_> = pixels.iter().map(|pixel| pixel.map(|place| place as f64 + 0.5)).collect();
        let mut zones = [0.0; ZONES[0] * ZONES[1]];
        for [x, y] in &pixels {
            zones[y * ZONES[1] / SIZE[1] * ZONES[0] + x * ZONES[0] / SIZE[0]] += 1.0 / pixels.len() as f64;
        }
        let whole = [[0.0; 2], SIZE.map(|side| side as f64)];
        let centre = centre_of(&places, whole);
        let (moments, deviations) = moments(&places, centre);
        let mut features =
            Self { pixels, points: Vec::new(), splits: Vec::new(), moments, deviations, zones };
        (0..2).for_each(|axis| features.split(&places, whole, centre, axis, 1));
        Ok(features)
    }

    fn split(&mut self, ink: &[[f64; 2]], part: Part, centre: [f64; 2], axis: usize, depth: usize) {
        let mut halves = [part; 2];
        (halves[0][1][axis], halves[1][0][axis]) = (centre[axis], centre[axis]);
        self.splits.push(([halves[1][0], halves[0][1]], depth));
        let (before, after): (Vec<_>, Vec<_>) = ink.iter().partition(|place| place[axis] < centre[axis]);
        for (ink, half) in [before, after].iter().zip(halves) {
            let place = centre_of(ink, half);
            self.points.push(Point { place, depth });
            if depth < DEPTHS {
                self.split(ink, half, place, 1 - axis, depth + 1);
            }
        }
    }
}

/// Ink is what has half the usual darkness of ink, once scaled.
fn two_level(scan: &Scan) -> Plane<bool> {
    let Plane { width, height, values } = scan.ink().clone();
    let image = GrayImage::from_raw(width as u32, height as u32, values).unwrap_or_default();
    let values = resize(&image, SIZE[0] as u32, SIZE[1] as u32, FilterType::Triangle).into_raw();
    let power = |power: u32| values.iter().map(|&ink| u64::from(ink).pow(power)).sum::<u64>();
    let half = power(2) / power(1).max(1) / 2;
    Plane { width: SIZE[0], height: SIZE[1], values }.map(|ink| u64::from(ink) > half)
}

/// An empty part has its own middle.
fn centre_of(ink: &[[f64; 2]], part: Part) -> [f64; 2] {
    [0, 1].map(|axis| match ink.len() {
        0 => part[0][axis].midpoint(part[1][axis]),
        count => ink.iter().map(|place| place[axis]).sum::<f64>() / count as f64,
    })
}

fn moments(ink: &[[f64; 2]], [centre_x, centre_y]: [f64; 2]) -> ([f64; 4], [f64; 2]) {
    let moment = |across: i32, down: i32| {
        ink.iter().map(|[x, y]| (x - centre_x).powi(across) * (y - centre_y).powi(down)).sum::<f64>()
            / ink.len() as f64
    };
    // A pixel has a variance of its own.
    let (xx, xy, yy) = (moment(2, 0) + 1.0 / 12.0, moment(1, 1), moment(0, 2) + 1.0 / 12.0);
    let gap = (xx - yy).hypot(2.0 * xy);
    let eccentricity = (2.0 * gap / (xx + yy + gap)).sqrt();
    let orientation = (2.0 * xy).atan2(xx - yy) / 2.0;
    (
        [eccentricity, moment(4, 0) / (xx * xx), orientation, moment(3, 0) / xx.powf(1.5)],
        [xx.sqrt(), yy.sqrt()],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_is_halved_along_itself_and_has_the_moments_of_an_even_line() {
        let ink = (0..256 * 128)
            .map(|pixel: usize| u8::from((pixel % 256).abs_diff(pixel / 256 * 2) <= 3))
            .collect();
        let features = Features::of(&Scan::new(256, 128, ink).unwrap()).unwrap();
        for depth in 1..=DEPTHS {
            let points: Vec<_> = features.points.iter().filter(|point| point.depth == depth).collect();
            assert_eq!(points.len(), 2 << depth);
            for (index, Point { place: [x, y], .. }) in points.into_iter().enumerate() {
                let along = ((index % (1 << depth)) as f64 + 0.5) / f64::from(1 << depth);
                assert!(
                    (x - 256.0 * along).abs() < 8.0 && (y - 128.0 * along).abs() < 4.0,
                    "{x} {y} {along}"
                );
            }
        }
        let expected = [1.0, 1.8, 0.5_f64.atan(), 0.0];
        assert!(
            features.moments.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.03)
        );
        assert!((features.zones[0] - 0.25).abs() < 0.03 && features.zones[3] == 0.0);
    }
}
