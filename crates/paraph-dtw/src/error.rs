use crate::{Dtw, Series};

/// Why a series cannot be built, or a pair cannot be warped. Indices count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant and fields")]
pub enum Error {
    #[error("a series needs at least one frame and one channel")]
    Empty,
    #[error("a series has at most {} frames and {} channels", Series::MAX_LEN, Series::MAX_CHANNELS)]
    SeriesTooLarge,
    #[error("channel {channel} has {len} values, but channel 0 has {expected}")]
    UnequalChannels { channel: usize, len: usize, expected: usize },
    #[error("{values} values do not make whole frames of {channels} channels")]
    PartialFrame { values: usize, channels: usize },
    #[error(
        "frame {frame} of channel {channel} is not a number between -{max:e} and {max:e}",
        max = Series::MAX_MAGNITUDE
    )]
    BadValue { channel: usize, frame: usize },
    #[error("cannot warp a series of {a} channels onto one of {b}")]
    ChannelMismatch { a: usize, b: usize },
    #[error(
        "aligning {a} frames with {b} needs more than {} MiB; set a narrower band or shorten the series",
        Dtw::MAX_ALIGN_BYTES >> 20
    )]
    AlignmentTooLarge { a: usize, b: usize },
}
