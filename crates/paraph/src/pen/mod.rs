//! The stages of the default pen matcher, for training and research: [`clean`], [`describe`], [`distance`],
//! and the [`Evidence`] that is calibrated into a score. To verify, use [`enroll`](crate::enroll).

mod alignment;
mod clean;
mod compare;
mod describe;
mod plausible;
mod stray;

pub(crate) use alignment::align;
pub use clean::{Cleaned, FRAME_MS, MAX_WRITING_S, clean};
pub(crate) use clean::{normalise, timing, writing_clock};
pub use compare::distance;
pub use describe::{CHANNELS, Description, describe};
pub(crate) use plausible::{check_not_a_dot, too_simple};
pub(crate) use stray::without_strays;

pub use crate::evidence::{Evidence, Habits, Measures};
