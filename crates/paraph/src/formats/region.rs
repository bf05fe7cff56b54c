//! Which signature of a picture is meant, and where each is.

use std::fmt;
use std::str::FromStr;

use paraph_scan::Bounds;
use serde::Serialize;

use crate::table::text::quote;
use crate::{Error, Result};

/// A choice among the signatures on a page. Parses from `2`, `all`, or `X,Y,WIDTH,HEIGHT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// One of those that are found, counted from 1 in reading order.
    Number(usize),
    /// All within a box that looks like a signature, taken as one: its left, top, width and height in pixels.
    Within([usize; 4]),
    /// Each that is found.
    All,
}

/// Where a signature is, in the pixels of its page once that is upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// From 1.
    pub page: usize,
    /// Its number on that page; `None` if it was asked for by a box.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<usize>,
    /// Its left side.
    pub x: usize,
    /// Its top.
    pub y: usize,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
}

impl Location {
    pub(super) fn new(page: usize, region: Option<usize>, bounds: Bounds) -> Self {
        Self { page, region, x: bounds.left, y: bounds.top, width: bounds.width(), height: bounds.height() }
    }

    /// The choice that gives this signature again.
    pub fn choice(&self) -> Region {
        self.region.map_or(Region::Within([self.x, self.y, self.width, self.height]), Region::Number)
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split([',', ';', ' ', '(', ')', '[', ']']).filter(|part| !part.is_empty());
        // A spreadsheet may write 2 as 2.0.
        let numbers: Option<Vec<u32>> = parts.map(|part| part.trim_end_matches(".0").parse().ok()).collect();
        match numbers.as_deref() {
            _ if text.trim().eq_ignore_ascii_case("all") => Ok(Self::All),
            Some(&[number @ (1..)]) => Ok(Self::Number(number as usize)),
            Some(&[x, y, width @ (1..), height @ (1..)]) => {
                Ok(Self::Within([x, y, width, height].map(|side| side as usize)))
            }
            _ => Err(Error::Setting(format!(
                "{} is no region; give a number from 1, all, or X,Y,WIDTH,HEIGHT in pixels",
                quote(text)
            ))),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Within([x, y, width, height]) => write!(f, "{x},{y},{width},{height}"),
            Self::All => f.write_str("all"),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { page, region, x, y, width, height } = self;
        let region = region.map(|region| format!(", region {region}")).unwrap_or_default();
        write!(f, "page {page}{region} at {x},{y},{width},{height}")
    }
}
