//! The size, shape and slope of a cloud of ink, by its second moments.

/// Of the whole variance, this share is added each way, so that even a straight line has a height.
const LEAST_SHARE: f64 = 0.002;

/// Standard deviations: across, and down from the line that the ink follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub across: f32,
    pub down: f32,
    pub slope: f32,
}

impl Spread {
    /// The centre and the spread of weighted points, each a pixel wide.
    pub fn of(points: impl IntoIterator<Item = [f32; 3]>) -> ([f32; 2], Self) {
        let mut sums = [0.0; 6];
        for [x, y, weight] in points.into_iter().map(|point| point.map(f64::from)) {
            let terms = [1.0, x, y, x * x, x * y, y * y];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
        }
        let [_, x, y, xx, xy, yy] = sums.map(|sum| sum / sums[0].max(1e-30));
        let (xx, xy, yy) = (xx - x * x, xy - x * y, yy - y * y);
        let least = LEAST_SHARE * (xx + yy) + 1.0 / 12.0;
        let (xx, yy) = (xx + least, yy + least);
        let (across, down, slope) = (xx.sqrt() as f32, (yy - xy * xy / xx).sqrt() as f32, (xy / xx) as f32);
        ([x as f32, y as f32], Self { across, down, slope })
    }

    /// One length for its size, which no turn changes.
    pub fn size(self) -> f32 {
        (self.across * self.down).sqrt()
    }

    /// An offset from the centre, in deviations.
    pub fn standardise(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x / self.across, (y - self.slope * x) / self.down]
    }

    /// Undoes [`standardise`](Self::standardise).
    pub fn place(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.across, y * self.down + self.slope * x * self.across]
    }
}
