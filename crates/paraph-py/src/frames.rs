//! Brings a pair of `f64` series to the kernel's `f32` with the least loss.

use paraph::{Error, Result};
use paraph_dtw::Series;

use crate::arrays::Matrix;

/// A pair's largest value is brought to 2 to this power: under [`Series::MAX_MAGNITUDE`], and leaving the
/// most room below it for small differences to be squared.
const PEAK_EXPONENT: i32 = 40;

/// Scans keep this many independent results, so that they vectorise: on short series they rival the warp.
const LANES: usize = 8;

/// A series in full precision.
pub struct Frames {
    matrix: Matrix,
    /// Each channel's least and greatest value.
    ranges: Vec<(f64, f64)>,
}

/// Two series, moved and scaled alike.
pub struct Pair {
    pub a: Series,
    pub b: Series,
    /// A power of two, which divides their distance exactly.
    pub scale: f64,
}

impl Frames {
    pub fn new(matrix: Matrix) -> Result<Self> {
        let (values, channels) = (&matrix.values, matrix.columns);
        if values.is_empty() {
            return Err(paraph_dtw::Error::Empty.into());
        }
        if !all_finite(values) {
            let index = values.iter().take_while(|value| value.is_finite()).count();
            let (frame, channel) = (index / channels, index % channels);
            return Err(Error::invalid(format!("frame {frame} of channel {channel} is not a finite number")));
        }
        Ok(Self { ranges: ranges(values, channels), matrix })
    }

    /// Depends on these two alone, so a distance is the same whichever call asks for it.
    pub fn pair(&self, other: &Self) -> Result<Pair> {
        let mut peak = 0_f64;
        let mut offsets = Vec::with_capacity(self.ranges.len());
        if self.ranges.len() != other.ranges.len() {
            return Err(
                paraph_dtw::Error::ChannelMismatch { a: self.ranges.len(), b: other.ranges.len() }.into()
            );
        }
        for (ours, theirs) in self.ranges.iter().zip(&other.ranges) {
            let (least, greatest) = (ours.0.min(theirs.0), ours.1.max(theirs.1));
            // Unlike a mean, the range's nearest point to 0 makes no value larger, and so none less precise.
            let offset = 0_f64.clamp(least, greatest);
            peak = peak.max(greatest - offset).max(offset - least);
            offsets.push(offset);
        }
        let exponent = PEAK_EXPONENT - peak.max(f64::MIN_POSITIVE).log2() as i32;
        let scale = 2_f64.powi(exponent.min(f64::MAX_EXP - 1));
        Ok(Pair { a: self.narrow(&offsets, scale)?, b: other.narrow(&offsets, scale)?, scale })
    }

    fn narrow(&self, offsets: &[f64], scale: f64) -> Result<Series> {
        let count = self.matrix.values.len();
        let mut planar = Vec::with_capacity(count);
        for (channel, offset) in offsets.iter().enumerate() {
            planar.extend(self.matrix.column(channel).map(|value| ((value - offset) * scale) as f32));
        }
        Ok(Series::from_channels(planar.chunks_exact(count / offsets.len()))?)
    }
}

fn all_finite(values: &[f64]) -> bool {
    // Only infinity and NaN, times 0, are not 0.
    let (chunks, rest) = values.as_chunks::<LANES>();
    let sums =
        chunks.iter().fold([0.0; LANES], |sums, chunk| std::array::from_fn(|i| sums[i] + chunk[i] * 0.0));
    sums.iter().chain(rest).all(|value| value.is_finite())
}

fn ranges(values: &[f64], channels: usize) -> Vec<(f64, f64)> {
    let width = values.len().min(LANES * channels);
    let (mut least, mut greatest) = (values[..width].to_vec(), values[..width].to_vec());
    for frames in values.chunks(width) {
        for ((least, greatest), &value) in least.iter_mut().zip(&mut greatest).zip(frames) {
            // `f64::min` would spend several instructions on NaN.
            *least = if *least < value { *least } else { value };
            *greatest = if *greatest > value { *greatest } else { value };
        }
    }
    let range = |channel| {
        let lanes = (channel..width).step_by(channels);
        lanes
            .fold((f64::MAX, f64::MIN), |range, lane| (range.0.min(least[lane]), range.1.max(greatest[lane])))
    };
    (0..channels).map(range).collect()
}
