//! Tells a copy from a fresh signature: nobody draws the same line twice.

use paraph_dtw::{Dtw, Series};

use crate::numbers::{mean, mean_of, norm};
use crate::pen::normalise;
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
        Ok(correlation >= NEAR && self.gap(other)? < COPY)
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

/// The distance from `point` to the two segments of `line` that meet at `index`.
fn off_line(point: Point, line: &[Point], index: usize) -> f64 {
    let to_segment = |ends: &[Point]| {
        let ([run, rise], [right, down]) = (minus(ends[1], ends[0]), minus(point, ends[0]));
        let share =
            ((right * run + down * rise) / (run * run + rise * rise).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        norm(right - share * run, down - share * rise)
    };
    line[index.saturating_sub(1)..line.len().min(index + 2)]
        .windows(2)
        .map(to_segment)
        .fold(f64::INFINITY, f64::min)
}
