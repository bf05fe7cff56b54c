//! Measures one signature against another.

use paraph_dtw::{Dtw, Series};

use super::Description;
use crate::Result;

/// The warped distance a frame. Pressure counts where both have it, and leaves the scale as it is without.
pub fn distance(a: &Description, b: &Description) -> Result<f64> {
    let ([first, second], scale) = shared_channels(a, b);
    // Dividing by both lengths, not by the path's, makes warping cost something: a point less EER on train writers.
    Ok(scale * f64::from(Dtw::new().distance(first, second)?) / (first.len() + second.len()) as f64)
}

/// The series to warp, and the factor that brings their distance to the scale of movement alone.
pub(super) fn shared_channels<'a>(a: &'a Description, b: &'a Description) -> ([&'a Series; 2], f64) {
    let (first, second) =
        a.with_pressure.as_ref().zip(b.with_pressure.as_ref()).unwrap_or((&a.movement, &b.movement));
    ([first, second], (a.movement.channel_count() as f64 / first.channel_count() as f64).sqrt())
}
