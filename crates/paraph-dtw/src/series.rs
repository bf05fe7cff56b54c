use crate::Error;

/// A sequence of frames, each with one finite value a channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// One channel after another.
    values: Vec<f32>,
    len: usize,
    peak: f32,
}

impl Series {
    /// The most frames. The kernel counts steps in `f32`, which is exact up to twice this.
    pub const MAX_LEN: usize = 1 << 23;
    /// The most channels.
    pub const MAX_CHANNELS: usize = 1 << 16;
    /// The largest magnitude of a value: squared differences summed over every channel still fit `f32`.
    pub const MAX_MAGNITUDE: f32 = 1e15;

    /// Builds a series from equally long channels.
    pub fn from_channels(channels: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Result<Self, Error> {
        let (mut values, mut first_len) = (Vec::new(), None);
        let channels = channels.into_iter();
        let announced = channels.size_hint().0.min(Self::MAX_CHANNELS);
        for (channel, source) in channels.enumerate() {
            let source = source.as_ref();
            let expected = *first_len.get_or_insert(source.len());
            if source.len() != expected {
                return Err(Error::UnequalChannels { channel, len: source.len(), expected });
            }
            check_size(expected, channel + 1)?;
            // Only a hint: growing by halves would copy a short series three times over.
            let _ = values.try_reserve(announced.saturating_sub(channel).saturating_mul(expected));
            values.extend_from_slice(source);
        }
        Self::from_planar(values, first_len.unwrap_or(0))
    }

    /// Builds a series from interleaved values: all channels of the first frame, then of the second.
    pub fn from_frames(frames: &[f32], channels: usize) -> Result<Self, Error> {
        let len = frames.len().checked_div(channels).ok_or(Error::Empty)?;
        if len * channels != frames.len() {
            return Err(Error::PartialFrame { values: frames.len(), channels });
        }
        check_size(len, channels)?;
        let mut values = Vec::with_capacity(frames.len());
        for channel in 0..channels {
            values.extend(frames.chunks_exact(channels).map(|frame| frame[channel]));
        }
        Self::from_planar(values, len)
    }

    fn from_planar(values: Vec<f32>, len: usize) -> Result<Self, Error> {
        // The bits of magnitudes sort as the magnitudes do, with NaN last, and their maximum vectorises.
        let magnitude = |value: &f32| value.abs().to_bits();
        let limit = Self::MAX_MAGNITUDE.to_bits();
        let peak = values.iter().map(magnitude).max().ok_or(Error::Empty)?;
        if peak > limit {
            let index = values.iter().take_while(|value| magnitude(value) <= limit).count();
            return Err(Error::BadValue { channel: index / len, frame: index % len });
        }
        Ok(Self { values, len, peak: f32::from_bits(peak) })
    }

    /// The number of frames, at least 1.
    #[allow(clippy::len_without_is_empty, reason = "a series is never empty")]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of channels, at least 1.
    pub fn channel_count(&self) -> usize {
        self.values.len() / self.len
    }

    /// One channel's values.
    ///
    /// # Panics
    /// As indexing does, unless `index` is below [`channel_count`](Self::channel_count).
    pub fn channel(&self, index: usize) -> &[f32] {
        &self.values[index * self.len..][..self.len]
    }

    /// Every channel's values, in order.
    pub fn channels(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.len)
    }

    /// The largest magnitude of any value.
    pub(crate) fn peak(&self) -> f32 {
        self.peak
    }

    /// Orders series by length, then by value.
    pub(crate) fn precedes(&self, other: &Self) -> bool {
        (self.len, &self.values) < (other.len, &other.values)
    }
}

fn check_size(len: usize, channels: usize) -> Result<(), Error> {
    if len > Series::MAX_LEN || channels > Series::MAX_CHANNELS {
        return Err(Error::SeriesTooLarge);
    }
    Ok(())
}
