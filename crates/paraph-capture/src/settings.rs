use std::ops::RangeInclusive;

use paraph::{Error, Result};

/// Handwriting reaches 10 Hz, so slower readings lose it. Units of time differ a thousandfold, so at most one
/// gives a rate in this range.
pub(crate) const RATES_HZ: RangeInclusive<f64> = 20.0..=5000.0;
/// The unit's converter takes at most 3000 values a second.
pub(crate) const EDAQ_MAX_HZ: f64 = 1000.0;

/// How a device sends its readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// The binary stream of the EDAQ530 acquisition unit and its Arduino clone.
    #[default]
    Edaq530,
    /// A line of text a reading: `x,y,z` or `t,x,y,z`.
    Lines,
}

impl Protocol {
    /// The line's speed in most devices.
    pub fn usual_baud(self) -> u32 {
        match self {
            Self::Edaq530 => 230_400,
            Self::Lines => 115_200,
        }
    }
}

/// What to expect of a device and of a signature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// How the device sends its readings.
    pub protocol: Protocol,
    /// Readings a second (`--rate`): asked of an EDAQ530, which else gives 1000, or sent as lines without times.
    pub rate_hz: Option<f64>,
    /// Seconds of rest that come before a signature and end it (`--pause`).
    pub pause_s: f64,
    /// The most seconds in a signature (`--max-length`).
    pub max_length_s: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { protocol: Protocol::default(), rate_hz: None, pause_s: 1.5, max_length_s: 30.0 }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<()> {
        let rates = match self.protocol {
            Protocol::Edaq530 => *RATES_HZ.start()..=EDAQ_MAX_HZ,
            Protocol::Lines => RATES_HZ,
        };
        self.rate_hz.map_or(Ok(()), |rate| check("--rate", rate, rates))?;
        check("--pause", self.pause_s, 0.5..=10.0)?;
        check("--max-length", self.max_length_s, 1.0..=300.0)
    }
}

fn check(option: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::Setting(format!("{option} is {value}, and must be from {least} to {most}")))
}
