use std::fmt;

use super::{Repair, check_channel, check_count, is_constant, timing};
use crate::{Error, Result};

/// Acceleration along a sensor's three axes, in any one unit, with the time of each reading.
#[derive(Clone, PartialEq)]
pub struct Motion {
    axes: [Vec<f64>; 3],
    t: Vec<f64>,
    repairs: Vec<Repair>,
}

impl Motion {
    /// Checks readings whose times, `t`, are in milliseconds from any origin.
    pub fn new(axes: [Vec<f64>; 3], mut t: Vec<f64>) -> Result<Self> {
        let readings = axes[0].len();
        check_count(readings)?;
        for (name, axis) in ["the x axis", "the y axis", "the z axis"].into_iter().zip(&axes) {
            check_channel(name, axis, readings)?;
        }
        check_channel("t", &t, readings)?;
        timing::check_forward(&t, |index| index)?;
        let repairs = timing::hold_forward(&mut t).into_iter().collect();
        if is_constant(&t) {
            return Err(Error::invalid("time never advances"));
        }
        Ok(Self { axes, t, repairs })
    }

    /// The readings, one slice an axis.
    pub fn axes(&self) -> [&[f64]; 3] {
        self.axes.each_ref().map(Vec::as_slice)
    }

    /// Milliseconds since the first reading; never decreasing.
    pub fn t(&self) -> &[f64] {
        &self.t
    }

    /// Seconds from the first reading to the last.
    pub fn duration_s(&self) -> f64 {
        self.t.last().map_or(0.0, |end| end / 1000.0)
    }

    /// The usual number of readings a second.
    pub fn rate_hz(&self) -> Option<f64> {
        timing::usual_step_ms(&self.t).map(|step| 1000.0 / step)
    }

    /// What was set right in the readings as given.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }
}

// A signature is a secret, so a stray `{:?}` must not print it.
impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motion").field("readings", &self.t.len()).finish_non_exhaustive()
    }
}
