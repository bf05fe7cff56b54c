//! Brings a pair of `f64` series to the kernel's `f32` with the least loss.

use paraph::{Error, Result};
use paraph_dtw::Series;

use crate::arrays::Matrix;

/// A pair's largest value is brought to 2 to this power: under [`Series::MAX_MAGNITUDE`], and leaving the
/// most room below it for small differences to be squared.
const PEAK_EXPONENT: i32 = 40;

/// A series in full precision.
pub struct Frames {
    /// One channel after another.
    values: Vec<f64>,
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
        let (channels, count) = (matrix.columns, matrix.values.len());
        if count == 0 {
            return Err(paraph_dtw::Error::Empty.into());
        }
        // Without an early exit, this vectorises.
        if !matrix.values.iter().fold(true, |all, value| all & value.is_finite()) {
            let index = matrix.values.iter().take_while(|value| value.is_finite()).count();
            let (frame, channel) = (index / channels, index % channels);
            return Err(Error::invalid(format!("frame {frame} of channel {channel} is not a finite number")));
        }
        let values = if channels == 1 {
            matrix.values
        } else {
            let mut planar = Vec::with_capacity(count);
            (0..channels).for_each(|channel| planar.extend(matrix.column(channel)));
            planar
        };
        Ok(Self { ranges: values.chunks_exact(count / channels).map(range).collect(), values })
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
        let len = self.values.len() / offsets.len();
        let mut narrowed = Vec::with_capacity(self.values.len());
        for (channel, offset) in self.values.chunks_exact(len).zip(offsets) {
            narrowed.extend(channel.iter().map(|value| ((value - offset) * scale) as f32));
        }
        Ok(Series::from_channels(narrowed.chunks_exact(len))?)
    }
}

fn range(values: &[f64]) -> (f64, f64) {
    // Independent lanes and bare comparisons vectorise; `f64::min` in one chain takes several times as long.
    const LANES: usize = 8;
    let (mut least, mut greatest) = ([values[0]; LANES], [values[0]; LANES]);
    let mut widen = |chunk: &[f64]| {
        for ((least, greatest), &value) in least.iter_mut().zip(&mut greatest).zip(chunk) {
            *least = if *least < value { *least } else { value };
            *greatest = if *greatest > value { *greatest } else { value };
        }
    };
    let (chunks, rest) = values.as_chunks::<LANES>();
    chunks.iter().for_each(|chunk| widen(chunk));
    widen(rest);
    (least.into_iter().fold(values[0], f64::min), greatest.into_iter().fold(values[0], f64::max))
}
