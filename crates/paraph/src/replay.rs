//! Tells a copy from a fresh signature: nobody draws the same line twice.

use paraph_dtw::{Dtw, Series};

use crate::numbers::{mean, mean_of, median, norm};
use crate::pen::{Cleaned, breadth, normalise};
use crate::signal::{Grid, LowPass};
use crate::{Pen, Result};

const POINTS: usize = 256;

/// In radii. The line is measured in strides at least this long, which jitter hardly lengthens.
const STRIDE: f64 = 0.05;

/// Jitter lengthens a line unevenly, which slides its points along it by a few places.
const SLIDE: usize = 12;

/// Sketches that correlate less than this, point for point, need no closer look.
const NEAR: f64 = 0.94;

/// In radii. The nearest two of 43,000 genuine train pairs are 0.0165 apart; a copy with every point moved by
/// up to 0.2% of the width stays under this over 99 times in 100.
const COPY: f64 = 0.011;

/// In radii, the median gap under which a line is retraced. Of the nearest genuine train pairs it is 0.013; nine in
/// ten copies with cut ends, at 33 Hz or through a signature pad stay under this.
const RETRACED: f64 = 0.0075;
/// A pair that is further apart than this at first never comes under that.
const NO_RETRACING: f64 = 0.05;
const REFITS: usize = 4;
/// Fewer points can be laid on almost any line.
const LEAST_PAIRS: usize = 12;
/// In frames, how far a path may be out.
const REACH: usize = 4;

/// In radii. Hardly a train signature is flatter.
const USUAL_BREADTH: f64 = 0.1;

type Point = [f64; 2];

/// The line that a pen drew, at even distances along it: moving, scaling or re-timing the trace leaves it alone.
#[derive(Clone)]
pub(crate) struct Sketch(Series);

impl Sketch {
    pub fn of(pen: &Pen) -> Result<Self> {
        let (mut x, mut y) = (pen.x().to_vec(), pen.y().to_vec());
        normalise(&mut x, &mut y)?;
        let mut travelled = vec![0.0_f64; x.len()];
        let mut anchor = 0;
        for point in 1..x.len() {
            let stride = norm(x[point] - x[anchor], y[point] - y[anchor]);
            travelled[point] = travelled[point - 1].max(travelled[anchor] + stride);
            if stride >= STRIDE {
                anchor = point;
            }
        }
        let grid = Grid::new(&travelled, travelled[x.len() - 1] / (2 * POINTS - 2) as f64, 2 * POINTS - 1);
        // Rounded corners look the same wherever the points happen to fall on them.
        let low_pass = LowPass::new(2.0);
        let [mut x, mut y]: [Vec<f64>; 2] =
            [x, y].map(|values| low_pass.apply(&grid.resample(&values)).into_iter().step_by(2).collect());
        // Again, because the recorded points' centre and radius depend on where the pen lingered.
        normalise(&mut x, &mut y)?;
        Ok(Self(Series::from_channels(
            [x, y].map(|values| values.iter().map(|&v| v as f32).collect::<Vec<_>>()),
        )?))
    }

    /// Whether the two are one line, whatever their position, size, turn and timing, and under light jitter.
    pub fn is_copy_of(&self, other: &Self) -> Result<bool> {
        // Both are centred with a radius of 1, so this is their correlation at the best turn.
        let product =
            |ours, theirs| mean_of(self.0.channel(ours), other.0.channel(theirs), |a, b| f64::from(a * b));
        let correlation = norm(product(0, 0) + product(1, 1), product(0, 1) - product(1, 0));
        let axis = |index| self.0.channel(index).iter().copied().map(f64::from).collect::<Vec<_>>();
        Ok(correlation >= NEAR && self.gap(other)? < COPY * fineness(&axis(0), &axis(1)))
    }

    /// The mean distance between the two lines once they are laid over each other.
    fn gap(&self, other: &Self) -> Result<f64> {
        let (ours, theirs) = (self.points(), other.points());
        let theirs = laid_over(&theirs, &ours, (0..POINTS).map(|index| (index, index)));
        let turned = Series::from_channels(
            [0, 1].map(|axis| theirs.iter().map(|p| p[axis] as f32).collect::<Vec<_>>()),
        )?;
        let Some(alignment) = Dtw::new().band(SLIDE).align(&self.0, &turned)? else {
            return Ok(f64::INFINITY);
        };
        let theirs = laid_over(&theirs, &ours, alignment.path.iter().copied());
        let both_ways =
            |&(i, j): &(usize, usize)| (off_line(ours[i], &theirs, j) + off_line(theirs[j], &ours, i)) / 2.0;
        Ok(mean(alignment.path.iter().map(both_ways)))
    }

    pub fn points(&self) -> Vec<Point> {
        self.0.channel(0).iter().zip(self.0.channel(1)).map(|(&x, &y)| [x.into(), y.into()]).collect()
    }
}

/// `moving`, shifted, scaled and turned to fit `fixed` best at the pairs (fixed, moving).
fn laid_over(
    moving: &[Point],
    fixed: &[Point],
    pairs: impl Iterator<Item = (usize, usize)> + Clone,
) -> Vec<Point> {
    let to = [0, 1].map(|axis| mean(pairs.clone().map(|(i, _)| fixed[i][axis])));
    let from = [0, 1].map(|axis| mean(pairs.clone().map(|(_, j)| moving[j][axis])));
    let (dot, cross, size) = pairs.fold((0.0, 0.0, f64::MIN_POSITIVE), |(dot, cross, size), (i, j)| {
        let ([ax, ay], [bx, by]) = (minus(fixed[i], to), minus(moving[j], from));
        (dot + ax * bx + ay * by, cross + bx * ay - by * ax, size + bx * bx + by * by)
    });
    let (cosine, sine) = (dot / size, cross / size);
    let centred = moving.iter().map(|&point| minus(point, from));
    centred.map(|[x, y]| [to[0] + cosine * x - sine * y, to[1] + sine * x + cosine * y]).collect()
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn apart(a: Point, b: Point) -> f64 {
    norm(a[0] - b[0], a[1] - b[1])
}

/// The distance from `point` to the two segments of `line` that meet at `index`.
fn off_line(point: Point, line: &[Point], index: usize) -> f64 {
    apart(point, nearest_on(line, index, 1, point))
}

/// The place nearest to `point` on `line`, within `reach` segments of `index`.
fn nearest_on(line: &[Point], index: usize, reach: usize, point: Point) -> Point {
    let on_segment = |ends: &[Point]| {
        let ([run, rise], [right, down]) = (minus(ends[1], ends[0]), minus(point, ends[0]));
        let share =
            ((right * run + down * rise) / (run * run + rise * rise).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let square = (right - share * run).powi(2) + (down - share * rise).powi(2);
        (square, [ends[0][0] + share * run, ends[0][1] + share * rise])
    };
    let near = &line[index.saturating_sub(reach)..line.len().min(index + reach + 1)];
    near.windows(2)
        .map(on_segment)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(line[index], |nearest| nearest.1)
}

/// Whether most of `probe` lies on the line of `reference`, with their frames roughly paired by `path`.
///
/// Unlike a [`Sketch`], this needs the timing to match, but sees through cut ends and dropped points.
pub(crate) fn is_retraced(reference: &Cleaned, probe: &Cleaned, path: &[(usize, usize)]) -> bool {
    if path.len() < LEAST_PAIRS {
        return false;
    }
    let line: Vec<Point> = reference.x.iter().zip(&reference.y).map(|(&x, &y)| [x, y]).collect();
    let points: Vec<Point> = path.iter().map(|&(_, j)| [probe.x[j], probe.y[j]]).collect();
    let mut targets: Vec<Point> = path.iter().map(|&(i, _)| line[i]).collect();
    let (mut gaps, mut usual) = (vec![0.0; path.len()], 0.0);
    for _ in 0..REFITS {
        let fitting = (0..path.len()).filter(|&step| gaps[step] <= 2.0 * usual).map(|step| (step, step));
        let laid = laid_over(&points, &targets, fitting);
        targets = laid.iter().zip(path).map(|(&point, &(i, _))| nearest_on(&line, i, REACH, point)).collect();
        gaps = laid.iter().zip(&targets).map(|(&point, &target)| apart(point, target)).collect();
        usual = median(gaps.iter().copied()).unwrap_or(f64::INFINITY);
        if usual > NO_RETRACING {
            return false;
        }
    }
    usual < RETRACED * fineness(&reference.x, &reference.y)
}

/// Gaps are in radii, and a long flat signature's letters are small in those. This brings the limits down with them.
fn fineness(x: &[f64], y: &[f64]) -> f64 {
    (breadth(x, y) / USUAL_BREADTH).min(1.0)
}
