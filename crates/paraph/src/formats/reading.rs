//! What a reader understood.

use std::fmt;

use paraph_scan::picture::Encoding;

use super::{Location, TimeUnit};
use crate::Sample;

/// A sample, and how its file was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The checked sample.
    pub sample: Sample,
    /// The format that the content showed.
    pub format: Format,
    /// The named columns of a table, in order; none in other formats.
    pub columns: Vec<Column>,
    /// What was taken to be so, though the file does not say it.
    pub assumptions: Vec<Assumption>,
    /// Where in a picture the signature is.
    pub location: Option<Location>,
}

/// A format that Paraph reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The text files of the 2004 Signature Verification Competition.
    Svc2004,
    /// The `.hwr` files of the SigComp competitions of 2009, 2011 and 2013.
    SigComp,
    /// What `toData()` returns in the signature_pad library, versions 2 to 5.
    SignaturePad,
    /// A table in text, with a header.
    Csv,
    /// A table in an Excel workbook.
    Xlsx,
    /// Paraph's own JSON.
    Json,
    /// The W3C's Ink Markup Language.
    InkMl,
    /// The full format of ISO/IEC 19794-7:2007.
    Iso,
    /// An image or a PDF.
    Picture(Encoding),
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// The heading as written.
    pub heading: String,
    /// What it was taken as; `None` if it was ignored.
    pub channel: Option<Channel>,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// Position, rightwards.
    X,
    /// Position, downwards.
    Y,
    /// Time stamps.
    Time,
    /// How hard the pen presses.
    Pressure,
    /// Where strokes start.
    Stroke,
    /// Whether the pen touches the surface.
    Contact,
    /// Acceleration along the sensor's x axis.
    AccelerationX,
    /// Acceleration along the sensor's y axis.
    AccelerationY,
    /// Acceleration along the sensor's z axis.
    AccelerationZ,
}

/// Something that a file leaves unsaid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Assumption {
    /// The format's y points up, so it was turned over.
    YUp,
    /// There are no times, and points were taken to come this many a second.
    Rate(f64),
    /// The time column names no unit, and was read in this one.
    TimeUnit(TimeUnit),
    /// Each stroke starts at a time in milliseconds, and counts on from there in seconds.
    SecondsWithinStrokes,
    /// A stroke starts where both velocities are 0, as in MOBISIG.
    StrokesStartAtRest,
    /// A table with x, y and z was read as a pen, though it may be acceleration.
    ZIgnored,
    /// A table has no known header, and its columns were named by their number and their values.
    NoHeader,
}

impl Reading {
    pub(super) fn new(sample: impl Into<Sample>, format: Format, assumptions: Vec<Assumption>) -> Self {
        Self { sample: sample.into(), format, columns: Vec::new(), assumptions, location: None }
    }

    /// What a message should call it, when it came from `file`.
    pub fn name_in(&self, file: impl fmt::Display) -> String {
        match self.location.filter(|own| (own.page, own.region) != (1, Some(1))) {
            Some(own) => format!("{file} (page {}, region {})", own.page, own.choice()),
            None => file.to_string(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Svc2004 => "svc2004",
            Self::SigComp => "sigcomp",
            Self::SignaturePad => "signature_pad",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
            Self::InkMl => "inkml",
            Self::Iso => "sdi",
            Self::Picture(encoding) => return f.write_str(&encoding.to_string().to_lowercase()),
        })
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::X => "x",
            Self::Y => "y",
            Self::Time => "time",
            Self::Pressure => "pressure",
            Self::Stroke => "stroke",
            Self::Contact => "contact",
            Self::AccelerationX => "ax",
            Self::AccelerationY => "ay",
            Self::AccelerationZ => "az",
        })
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::YUp => f.write_str("y points up in this format, and was turned over"),
            Self::Rate(rate) => write!(f, "there are no times; points come {rate} a second"),
            Self::TimeUnit(unit) => write!(f, "time is in {unit}"),
            Self::SecondsWithinStrokes => f.write_str("strokes start at a time in ms, and count on in s"),
            Self::StrokesStartAtRest => f.write_str("a stroke starts where both velocities are 0"),
            Self::ZIgnored => f.write_str("z was ignored; --kind motion reads x, y and z as acceleration"),
            Self::NoHeader => f.write_str("there is no known header, so the columns were given names"),
        }
    }
}
