//! The stages of the default pen matcher, for training and research: [`clean`], [`describe`], [`distance`],
//! and the [`Evidence`] that is calibrated into a score, with the [`DETAILS`] that a [`Corpus`](crate::Corpus)
//! adds. To verify, use [`enroll`](crate::enroll).

mod alignment;
mod clean;
mod clock;
mod compare;
mod describe;
mod details;
mod network;
mod plausible;
mod stray;
mod tilt;

pub(crate) use alignment::align;
pub use clean::{Cleaned, FRAME_MS, MAX_WRITING_S, clean};
pub(crate) use clean::{clean_ink, normalise};
pub(crate) use clock::{timing, writing_clock};
pub use compare::distance;
pub(crate) use compare::{Difference, compare};
pub(crate) use describe::describe_with;
pub use describe::{CHANNELS, Description, INPUTS, describe, network_inputs};
pub use details::DETAILS;
pub(crate) use details::Manner;
pub(crate) use network::Network;
pub(crate) use plausible::{breadth, check_not_a_dot, too_simple};
pub(crate) use stray::without_strays;

pub use crate::evidence::{Evidence, Habits, Measures};
