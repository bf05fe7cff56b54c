//! Tells whether two pictures show the same ink, though one was scaled, stretched, turned or scanned again.

use crate::matching::View;
use crate::spread::Spread;
use crate::{Plane, Sheet};

/// In degrees, each way. A copy that is turned further no longer matches its writer.
const MAX_TURN: i32 = 30;

/// Turns are tried on this many points, and given up on below this overlap.
const FEW_POINTS: usize = 48;
const HOPELESS: f32 = 0.4;

/// From this overlap, two pictures are the same ink. Of 8,500 pairs of genuine train signatures the closest
/// reach 0.85, and 99.9% of stretched, turned and two-level copies reach this.
const SAME_INK: f32 = 0.9;

/// One that was trimmed or added to lies within the other by this share, and covers this much of it.
const WITHIN: f32 = 0.95;
const LEAST_PART: f32 = 0.55;

/// In pixels: how far from the fit a match still counts, round by round.
const TOLERANCES: [f32; 6] = [40.0, 15.0, 8.0, 5.0, 3.0, 3.0];

/// A line is whole at this tone, so that a fainter or thinner copy still counts in full.
const FULL_TONE: f32 = 0.45;

/// The course of a signature's lines, in a byte for each pixel of its sheet.
pub struct Imprint {
    tone: Plane<u8>,
    centre: [f32; 2],
    points: Vec<[f32; 3]>,
    spread: Spread,
}

/// Where the centre of one imprint lies in another, and where one deviation across it and one down lead.
type Fit = [[f32; 2]; 3];

impl Imprint {
    /// Of the ink on a sheet.
    pub fn of(sheet: &Sheet) -> Self {
        let tone = sheet.tone.map(|[tone]| (255.0 * tone / FULL_TONE) as u8);
        let (centre, points, spread) = (sheet.centre, sheet.points.clone(), sheet.spread);
        Self { tone, centre, points, spread }
    }

    /// Whether one was made from the whole of the other. It is quick, and needs no description.
    pub fn is_same_ink(&self, other: &Self) -> bool {
        self.overlap_when_turned(other) >= SAME_INK && other.overlap_when_turned(self) >= SAME_INK
    }

    /// The same, but also where one was trimmed or added to. `matched` must compare the same two sheets.
    pub fn is_same_ink_in_part(&self, other: &Self, matched: &View) -> bool {
        let [forward, backward] = self.overlaps_when_matched(other, matched);
        (forward.max(backward) >= WITHIN && forward.min(backward) >= LEAST_PART) || self.is_same_ink(other)
    }

    /// The share of its line that lies on the other's, and the reverse, under the affine maps that the matches give.
    pub fn overlaps_when_matched(&self, other: &Self, matched: &View) -> [f32; 2] {
        [(self, other, 0), (other, self, 1)].map(|(own, other, side)| {
            let points = own.standard_points();
            let fit = other.fit_to_partners(&points, &matched.partners[side]);
            if other.cover(&points, &fit) < HOPELESS {
                0.0
            } else {
                other.cover(&points, &other.refine(&points, fit))
            }
        })
    }

    fn standard_points(&self) -> Vec<([f32; 2], f32)> {
        self.points.iter().map(|&[x, y, weight]| (self.spread.standardise([x, y]), weight)).collect()
    }

    /// By least squares, heeding ever less the matches that disagree with the rest.
    fn fit_to_partners(&self, points: &[([f32; 2], f32)], partners: &[u16]) -> Fit {
        let mut fit = [self.centre, self.spread.place([1.0, 0.0]), self.spread.place([0.0, 1.0])];
        for tolerance in TOLERANCES {
            let (mut normal, mut sums) = ([[0.0_f32; 3]; 3], [[0.0_f32; 3]; 2]);
            for (&(point, _), partner) in points
                .iter()
                .zip(partners)
                .filter_map(|(own, &partner)| Some((own, self.points.get(usize::from(partner))?)))
            {
                let (terms, placed) = ([1.0, point[0], point[1]], place(&fit, point));
                let misses = [0, 1].map(|axis| partner[axis] + self.centre[axis] - placed[axis]);
                let weight = (1.0 + (misses[0].powi(2) + misses[1].powi(2)) / tolerance.powi(2)).powi(-2);
                for (row, factor) in normal.iter_mut().chain(&mut sums).zip(terms.into_iter().chain(misses)) {
                    row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * factor * term);
                }
            }
            // A little on the diagonal keeps it solvable where all points lie on a line.
            (0..3).for_each(|term| normal[term][term] += 1e-2);
            for (term, axis) in (0..3).flat_map(|term| [(term, 0), (term, 1)]) {
                let mut replaced = normal;
                replaced[term] = sums[axis];
                fit[term][axis] += determinant(&replaced) / determinant(&normal);
            }
        }
        fit
    }

    fn overlap_when_turned(&self, other: &Self) -> f32 {
        let all = self.standard_points();
        let few: Vec<_> = all.iter().copied().step_by(all.len().div_ceil(FEW_POINTS)).collect();
        let turned = (-MAX_TURN..=MAX_TURN).step_by(2).map(|degrees| self.turned_onto(other, degrees));
        let best = turned.map(|fit| (other.cover(&few, &fit), fit)).max_by(|a, b| a.0.total_cmp(&b.0));
        match best {
            Some((overlap, fit)) if overlap >= HOPELESS => {
                other.cover(&all, &other.refine(&all, other.refine(&few, fit)))
            }
            _ => 0.0,
        }
    }

    /// Turns it, then brings its moments onto the other's.
    fn turned_onto(&self, other: &Self, degrees: i32) -> Fit {
        let (sine, cosine) = (degrees as f32).to_radians().sin_cos();
        let turn = |[x, y]: [f32; 2]| cosine * x - sine * y;
        let [along, across] = [[1.0, 0.0], [0.0, 1.0]].map(|axis| turn(self.spread.place(axis)));
        // Standardised ink is round, so all that is left of the turn is a turn of that.
        let [cosine, sine] = [along, -across].map(|part| part / along.hypot(across));
        [other.centre, other.spread.place([cosine, sine]), other.spread.place([-sine, cosine])]
    }

    /// Nudges each number of the fit for as long as that helps, by ever smaller steps in pixels.
    fn refine(&self, points: &[([f32; 2], f32)], mut fit: Fit) -> Fit {
        let mut best = self.cover(points, &fit);
        for step in [1.5, 1.0, 0.6, 0.3] {
            for (number, nudge) in (0..6).flat_map(|number| [(number, step), (number, -step)]) {
                let mut tried = fit;
                tried[number / 2][number % 2] += nudge;
                let cover = self.cover(points, &tried);
                if cover > best {
                    (best, fit) = (cover, tried);
                }
            }
            if points.len() > FEW_POINTS && best < 1.5 * HOPELESS {
                break;
            }
        }
        fit
    }

    fn cover(&self, points: &[([f32; 2], f32)], fit: &Fit) -> f32 {
        let add = |(covered, all): (f32, f32), &(point, weight): &([f32; 2], f32)| {
            let [x, y] = place(fit, point).map(|place| (place + 0.5) as i32 as isize);
            (covered + weight * f32::from(self.tone.get(x, y)), all + weight)
        };
        let (covered, all) = points.iter().fold((0.0, 0.0), add);
        covered / (255.0 * all)
    }
}

fn place([centre, across, down]: &Fit, [x, y]: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| centre[axis] + x * across[axis] + y * down[axis])
}

fn determinant([a, b, c]: &[[f32; 3]; 3]) -> f32 {
    (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum()
}
