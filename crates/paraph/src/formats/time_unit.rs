use std::fmt;
use std::str::FromStr;

use crate::table::unit_symbol;
use crate::{Error, Result};

/// The unit of a table's time column. Parses from `s`, `ms`, `us` and `ns`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    /// `s`
    Seconds,
    /// `ms`
    Milliseconds,
    /// `us`
    Microseconds,
    /// `ns`
    Nanoseconds,
}

impl TimeUnit {
    /// Every unit.
    pub const ALL: [Self; 4] = [Self::Seconds, Self::Milliseconds, Self::Microseconds, Self::Nanoseconds];

    /// A `time` in this unit, as milliseconds.
    pub fn to_ms(self, time: f64) -> f64 {
        match self {
            Self::Seconds => time * 1e3,
            Self::Milliseconds => time,
            Self::Microseconds => time / 1e3,
            Self::Nanoseconds => time / 1e6,
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Milliseconds => "ms",
            Self::Microseconds => "us",
            Self::Nanoseconds => "ns",
        }
    }
}

impl FromStr for TimeUnit {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let symbol = unit_symbol(&name.to_lowercase());
        let unit = Self::ALL.into_iter().find(|unit| Some(unit.symbol()) == symbol);
        unit.ok_or_else(|| Error::Setting("--time-unit must be s, ms, us or ns".to_owned()))
    }
}

impl fmt::Display for TimeUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}
