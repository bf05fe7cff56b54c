//! Puts time stamps in order, for both kinds of timed sample.

use super::Repair;
use crate::{Error, Place, Result};

/// Tablet drivers step back by up to 25 ms (SVC2004). Four times that is no jitter but rows out of order.
pub(super) const MAX_STEP_BACK_MS: f64 = 100.0;

/// Refuses a real step back in `t`. `point` gives a position's number in the caller's input, from 0.
pub(super) fn check_forward(t: &[f64], point: impl Fn(usize) -> usize) -> Result<()> {
    let mut latest = f64::NEG_INFINITY;
    for (index, &now) in t.iter().enumerate() {
        if now < latest - MAX_STEP_BACK_MS {
            let cause = format!("time runs back by {:.0} ms; points must be in time order", latest - now);
            return Err(Error::at(Place::Point(point(index) + 1), cause));
        }
        latest = latest.max(now);
    }
    Ok(())
}

/// Makes `t` start at 0 and never decrease. The time of day says nothing about a signer, so it is not kept.
pub(super) fn hold_forward(t: &mut [f64]) -> Option<Repair> {
    let start = *t.first()?;
    let (mut latest, mut held) = (start, 0);
    for now in t {
        held += usize::from(*now < latest);
        latest = latest.max(*now);
        *now = latest - start;
    }
    (held > 0).then_some(Repair::HeldBackwardTime(held))
}

/// The median of the steps in which time advances.
pub(super) fn usual_step_ms(t: &[f64]) -> Option<f64> {
    crate::numbers::median(t.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0))
}
