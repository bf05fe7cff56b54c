//! Recorded signatures: checked values in fixed units.

mod motion;
mod pen;
mod repair;
#[cfg(test)]
mod tests;
mod timing;

use std::fmt;

pub use motion::Motion;
pub use paraph_scan::Scan;
pub use pen::{Pen, Trace};
pub use repair::Repair;
use serde::{Deserialize, Serialize};

use crate::{Error, Place, Result};

/// The most points in a sample: over eight minutes at 1000 Hz.
pub const MAX_POINTS: usize = 500_000;

/// Above nanoseconds since 1970, and far enough below `f32::MAX` for any difference to fit.
const MAX_MAGNITUDE: f64 = 1e20;

/// One recorded signature.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sample {
    /// The trace of a pen, a finger or a mouse.
    Pen(Pen),
    /// The readings of an accelerometer in a pen.
    Motion(Motion),
    /// Ink on paper, scanned or photographed.
    Scan(Scan),
}

/// How a sample was recorded. Samples of different kinds are never compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// See [`Pen`].
    Pen,
    /// See [`Motion`].
    Motion,
    /// See [`Scan`].
    Scan,
}

impl Sample {
    /// How this sample was recorded.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Pen(_) => Kind::Pen,
            Self::Motion(_) => Kind::Motion,
            Self::Scan(_) => Kind::Scan,
        }
    }

    /// Seconds from the first point to the last, if the sample has timing.
    pub fn duration_s(&self) -> Option<f64> {
        match self {
            Self::Pen(pen) => pen.duration_s(),
            Self::Motion(motion) => Some(motion.duration_s()),
            Self::Scan(_) => None,
        }
    }
}

impl From<Pen> for Sample {
    fn from(pen: Pen) -> Self {
        Self::Pen(pen)
    }
}

impl From<Motion> for Sample {
    fn from(motion: Motion) -> Self {
        Self::Motion(motion)
    }
}

impl From<Scan> for Sample {
    fn from(scan: Scan) -> Self {
        Self::Scan(scan)
    }
}

impl<'a> TryFrom<&'a Sample> for &'a Scan {
    type Error = Error;

    fn try_from(sample: &'a Sample) -> Result<Self> {
        match sample {
            Sample::Scan(scan) => Ok(scan),
            other => Err(Error::Unusable(format!("it is a {} sample, not a scan", other.kind()))),
        }
    }
}

impl<'a> TryFrom<&'a Sample> for &'a Pen {
    type Error = Error;

    fn try_from(sample: &'a Sample) -> Result<Self> {
        match sample {
            Sample::Pen(pen) => Ok(pen),
            other => Err(Error::Unusable(format!("it is a {} sample, not a pen's", other.kind()))),
        }
    }
}

impl<'a> TryFrom<&'a Sample> for &'a Motion {
    type Error = Error;

    fn try_from(sample: &'a Sample) -> Result<Self> {
        match sample {
            Sample::Motion(motion) => Ok(motion),
            other => Err(Error::Unusable(format!("it is a {} sample, not an accelerometer's", other.kind()))),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pen => "pen",
            Self::Motion => "motion",
            Self::Scan => "scan",
        })
    }
}

fn check_count(points: usize) -> Result<()> {
    match points {
        0 => Err(Error::invalid("there are no points")),
        1..=MAX_POINTS => Ok(()),
        _ => Err(Error::invalid(format!("there are {points} points, and the limit is {MAX_POINTS}"))),
    }
}

fn check_length(name: &str, length: usize, points: usize) -> Result<()> {
    if length == points {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} has {length} values for {points} points")))
}

fn check_channel(name: &str, values: &[f64], points: usize) -> Result<()> {
    check_length(name, values.len(), points)?;
    match values.iter().position(|value| value.is_nan() || value.abs() > MAX_MAGNITUDE) {
        None => Ok(()),
        Some(index) => {
            let fault = if values[index].is_finite() { "too large" } else { "not a finite number" };
            Err(Error::at(
                Place::Point(index + 1),
                format!("{name} is {:e}, which is {fault}", values[index]),
            ))
        }
    }
}

fn is_constant(values: &[f64]) -> bool {
    values.windows(2).all(|pair| pair[0] == pair[1])
}
