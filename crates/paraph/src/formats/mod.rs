//! Readers and writers, one module a format. The content alone chooses the reader.

mod bare;
mod columns;
mod file;
mod inkml;
mod iso;
mod json;
mod output;
mod paraph_json;
mod pasted;
mod picture;
mod reading;
mod region;
mod sigcomp;
mod signature_pad;
mod svc2004;
mod time_unit;

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

pub(crate) use file::{read_bounded, read_opened};
pub use output::OutputFormat;
pub use picture::MAX_PAGES;
pub(crate) use picture::Search;
pub use reading::{Assumption, Channel, Column, Format, Reading};
pub use region::{Location, Region};
pub use time_unit::TimeUnit;

use crate::table::{self, Table, text};
use crate::{Error, Inspection, Kind, MAX_POINTS, Pen, Place, Result, Sample, Trace};

/// The most bytes in a sample's file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The most bytes in an image or a PDF: more than 50 million pixels in colour, uncompressed.
pub const MAX_PICTURE_BYTES: u64 = 256 << 20;

/// Known by the tag of a smart card's biometric data block.
const COMPACT_ISO: &str = "a smart card's record, such as the compact format of ISO/IEC 19794-7";

/// How files that people may mistake for samples begin.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"GIF8", "a GIF image"),
    (b"SCD\0", "the compressed format of ISO/IEC 19794-7:2014"),
    (b"\x5F\x2E", COMPACT_ISO),
    (b"\x7F\x2E", COMPACT_ISO),
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file"),
    (b"\x1F\x8B", "a gzip archive"),
];

/// Reads the sample in the file at `path`, whatever its format and its name.
pub fn read(path: impl AsRef<Path>) -> Result<Sample> {
    ReadOptions::default().read(path).map(|reading| reading.sample)
}

/// Settles what a file's content cannot. A file's own times and units are never overridden.
///
/// ```
/// let options = paraph::ReadOptions { rate_hz: Some(50.0), ..Default::default() };
/// let reading = options.parse(b"x,y\n0,0\n3,1\n5,4\n")?;
/// assert_eq!(reading.sample.duration_s(), Some(0.04));
/// # Ok::<(), paraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// What was recorded (`--kind`). A file of another kind is an error.
    pub kind: Option<Kind>,
    /// Points a second, for a file without times (`--rate`).
    pub rate_hz: Option<f64>,
    /// The unit of a table's time column, if its heading names none (`--time-unit`).
    pub time_unit: Option<TimeUnit>,
    /// The page of a picture, from 1 (`--page`).
    pub page: Option<usize>,
    /// Which signature in a picture, where there are several (`--region`).
    pub region: Option<Region>,
}

impl ReadOptions {
    /// Reads the file at `path`, which errors then name.
    ///
    /// A picture with several signatures is an error that lists them, unless `page` and `region` leave one.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Reading> {
        file::with_sample(path.as_ref(), |bytes| self.parse(bytes))
    }

    /// Reads the content of a file.
    pub fn parse(&self, bytes: &[u8]) -> Result<Reading> {
        picture::only(self.parse_all(bytes)?)
    }

    /// As [`read`](Self::read), but with [`Region::All`] it gives every signature of a picture. There is at least one.
    pub fn read_all(&self, path: impl AsRef<Path>) -> Result<Vec<Reading>> {
        file::with_sample(path.as_ref(), |bytes| self.parse_all(bytes))
    }

    /// The same of the content of a file.
    pub fn parse_all(&self, bytes: &[u8]) -> Result<Vec<Reading>> {
        match self.search(bytes)? {
            Some(search) => search.choose(self.region),
            None => Ok(vec![self.parse_trace(bytes)?]),
        }
    }

    /// What is understood of the file at `path`. A picture may have any number of signatures, or none.
    pub fn inspect(&self, path: impl AsRef<Path>) -> Result<Inspection> {
        file::with_sample(path.as_ref(), |bytes| self.inspect_bytes(bytes))
    }

    /// The same of the content of a file.
    pub fn inspect_bytes(&self, bytes: &[u8]) -> Result<Inspection> {
        match self.search(bytes)? {
            Some(search) => Ok(search.inspect()),
            None => Ok(self.parse_trace(bytes)?.inspect()),
        }
    }

    /// `None` if the file is no picture.
    fn search(&self, bytes: &[u8]) -> Result<Option<Search>> {
        file::check_size(bytes.len() as u64, file::limit_for(bytes))?;
        let Some((bytes, encoding)) = picture::unwrap(bytes)? else { return Ok(None) };
        self.check_kind(Kind::Scan)?;
        Search::of(&bytes, encoding, self).map(Some)
    }

    fn parse_trace(&self, bytes: &[u8]) -> Result<Reading> {
        if let Some(rate) = self.rate_hz.filter(|rate| !(1.0..=100_000.0).contains(rate)) {
            return Err(Error::Setting(format!(
                "--rate is {rate}, and must be from 1 to 100000 points a second"
            )));
        }
        let reading = self.parse_any(bytes)?;
        let kind = reading.sample.kind();
        self.check_kind(kind)?;
        if self.page.is_some_and(|page| page != 1)
            || !matches!(self.region, None | Some(Region::All | Region::Number(1)))
        {
            return Err(Error::invalid(format!(
                "this is one {kind} sample; --page and --region are for pictures"
            )));
        }
        Ok(reading)
    }

    fn check_kind(&self, found: Kind) -> Result<()> {
        match self.kind.filter(|&asked| asked != found) {
            Some(asked) => {
                Err(Error::invalid(format!("this is a {found} sample, and --kind asks for {asked}")))
            }
            None => Ok(()),
        }
    }

    /// Gives a trace that has no clock, or one that stands still, the times of `--rate`.
    fn supply_times(&self, trace: &mut Trace) -> Option<Assumption> {
        let is_timed = || trace.t.as_ref().is_some_and(|t| t.iter().any(|&time| time != t[0]));
        let rate = self.rate_hz.filter(|_| !is_timed())?;
        trace.t = Some(steady_times(trace.x.len(), rate));
        Some(Assumption::Rate(rate))
    }

    fn parse_any(&self, bytes: &[u8]) -> Result<Reading> {
        if let Some((_, what)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(unsupported(what));
        }
        if bytes.get(4..8) == Some(b"ftyp") {
            return Err(Error::invalid(
                "this is HEIC, AVIF or a video, which Paraph does not read; export it as JPEG",
            ));
        }
        if iso::recognises(bytes) {
            return iso::read(bytes, self);
        }
        if table::is_workbook(bytes) {
            let reading = columns::read(|is_header| Table::parse(bytes, is_header), Format::Xlsx, self)?;
            return reading.ok_or_else(columns::no_header);
        }
        let text = text::decode(bytes).ok_or_else(|| unsupported("binary data"))?;
        let text = pasted::unwrapped(&text).map_or(text, Into::into);
        if text.trim_start().is_empty() {
            Err(Error::invalid("the file is empty"))
        } else if signature_pad::recognises(&text) {
            signature_pad::read(&text, self)
        } else if paraph_json::recognises(&text) {
            paraph_json::read(&text, self)
        } else if inkml::recognises(&text) {
            inkml::read(&text, self)
        } else if svc2004::recognises(&text) {
            svc2004::read(&text)
        } else if self.kind != Some(Kind::Motion) && sigcomp::recognises(&text) {
            sigcomp::read(&text, self)
        } else {
            let reading = columns::read(|is_header| Table::from_text(&text, is_header), Format::Csv, self)?;
            reading.ok_or_else(|| unrecognised(&text))
        }
    }
}

fn unsupported(what: &str) -> Error {
    Error::invalid(format!("this is {what}, which is not a format that Paraph reads"))
}

fn unrecognised(text: &str) -> Error {
    match text.trim_start().chars().next() {
        Some('<') => unsupported("XML or HTML"),
        Some('{' | '[') => paraph_json::foreign(),
        _ => columns::no_header(),
    }
}

/// Refuses to add a point to `points` that are already at the limit.
fn check_room(points: usize) -> Result<(), String> {
    if points < MAX_POINTS {
        Ok(())
    } else {
        Err(format!("there are over {MAX_POINTS} points, which is the limit"))
    }
}

/// Milliseconds for `points` that came at a steady rate.
fn steady_times(points: usize, rate_hz: f64) -> Vec<f64> {
    (0..points).map(|point| point as f64 * 1000.0 / rate_hz).collect()
}

/// Checks a trace that has one point a line, and names a faulty point by its place in `lines`.
fn pen_from_lines(trace: Trace, lines: impl Iterator<Item = usize>) -> Result<Pen> {
    Pen::new(trace).map_err(|error| name_line(error, lines))
}

fn name_line(error: Error, mut lines: impl Iterator<Item = usize>) -> Error {
    match error {
        Error::Invalid { place: Some(Place::Point(point)), cause } => {
            Error::at(lines.nth(point - 1).map_or(Place::Point(point), Place::Line), cause)
        }
        other => other,
    }
}

/// Stroke numbers, from whether each point starts a stroke.
fn number_strokes(starts: impl Iterator<Item = bool>) -> Vec<i64> {
    let mut stroke = 0;
    starts
        .map(|is_start| {
            stroke += i64::from(is_start);
            stroke
        })
        .collect()
}

/// The stroke of each point, from 0.
fn stroke_numbers(pen: &Pen) -> impl Iterator<Item = i64> {
    pen.to_trace().stroke.into_iter().flatten()
}

/// The `rows` of `columns` as text, each number with just the digits that read back to it.
fn join_rows(columns: &[&[f64]], rows: Range<usize>, between_values: &str, between_rows: &str) -> String {
    let mut text = String::new();
    for row in rows {
        for (index, column) in columns.iter().enumerate() {
            let before = if text.is_empty() {
                ""
            } else if index == 0 {
                between_rows
            } else {
                between_values
            };
            // Writing to a string cannot fail.
            let _ = write!(text, "{before}{}", column[row]);
        }
    }
    text
}
