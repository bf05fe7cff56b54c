//! Turns a time column into milliseconds.

use std::ops::RangeInclusive;

use jiff::{Timestamp, civil};

use crate::formats::{Assumption, TimeUnit};
use crate::numbers::median;
use crate::table::{Row, Table, text::quote};
use crate::{Error, Place, Result};

/// From a throttled browser to a gaming mouse. Units differ a thousandfold, so only one can fit this.
const USUAL_HZ: RangeInclusive<f64> = 4.0..=2000.0;
/// From the corner points of a slow drawing to the quickest loggers.
const PLAUSIBLE_HZ: RangeInclusive<f64> = 0.2..=10_000.0;
/// From a tick to several times the slowest forgery in the research sets.
const PLAUSIBLE_SECONDS: RangeInclusive<f64> = 0.05..=180.0;
/// More points than this to each stamp, and the clock cannot show how the pen moved.
const MAX_POINTS_PER_STAMP: f64 = 20.0;

pub(super) fn read(
    table: &Table,
    column: usize,
    strokes: Option<&[i64]>,
    option: Option<TimeUnit>,
) -> Result<(Vec<f64>, Option<Assumption>)> {
    let heading = &table.header()[column];
    let refuse = |fault: String| {
        Error::at(Place::Line(table.header_line()), format!("the column {} {fault}", quote(heading.text())))
    };
    let first = table.rows().next().map_or("", |row| row.cell(column));
    let (times, stated) = if first.contains(':') {
        (read_dates(table, column)?, Some(TimeUnit::Milliseconds))
    } else {
        let [times] = table.numbers([column])?;
        (times, heading.unit().unwrap_or(heading.name()).parse().ok())
    };
    let rounded = || {
        refuse(
            "gives many points the same time, as when a spreadsheet has rounded it; \
                save it in full, or remove it and give --rate"
                .to_owned(),
        )
    };
    let pace = match Pace::of(&times) {
        Some(pace) if pace.points_per_stamp <= MAX_POINTS_PER_STAMP => pace,
        // A device without a clock writes 0 throughout, and never 1.72244E+12.
        None if times.len() == 1 || !first.contains([':', 'E', 'e']) => return Ok((times, None)),
        _ => return Err(rounded()),
    };

    // A unit that we do not know, such as minutes, must not be guessed to be one that we do.
    let Some(unit) = stated.or(option).or_else(|| pace.unit().filter(|_| heading.unit().is_none())) else {
        return match strokes.and_then(|strokes| seconds_within_strokes(&times, strokes)) {
            Some(times) => Ok((times, Some(Assumption::SecondsWithinStrokes))),
            None => Err(refuse(format!(
                "names no known unit, and its steps of {} could be misread; give --time-unit s, ms, us or ns",
                pace.step as f32
            ))),
        };
    };
    let rate = pace.rate_hz(unit);
    if rate > *PLAUSIBLE_HZ.end() * 2.0 {
        return Err(refuse(format!("gives {rate:.0} points a second in {unit}, so that cannot be its unit")));
    }
    // The origin goes first, as scaling a time since 1970 would round it.
    let times = times.iter().map(|time| unit.to_ms(time - times[0])).collect();
    Ok((times, stated.is_none().then_some(Assumption::TimeUnit(unit))))
}

/// Whether `times` would be read as milliseconds under a heading that names no unit.
pub(super) fn shows_milliseconds(times: &[f64]) -> bool {
    Pace::of(times).and_then(|pace| pace.unit()) == Some(TimeUnit::Milliseconds)
}

/// How a column's times advance, in its own unit.
struct Pace {
    step: f64,
    span: f64,
    points_per_stamp: f64,
}

impl Pace {
    /// `None` if time never advances.
    fn of(times: &[f64]) -> Option<Self> {
        let steps = || times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0);
        let points_per_stamp = times.len() as f64 / (steps().count() + 1) as f64;
        Some(Self {
            step: median(steps())?,
            span: crate::numbers::Extent::of(times).span(),
            points_per_stamp,
        })
    }

    fn rate_hz(&self, unit: TimeUnit) -> f64 {
        self.points_per_stamp * 1000.0 / unit.to_ms(self.step)
    }

    fn is_plausible(&self, unit: TimeUnit) -> bool {
        PLAUSIBLE_HZ.contains(&self.rate_hz(unit))
            && PLAUSIBLE_SECONDS.contains(&(unit.to_ms(self.span) / 1000.0))
    }

    /// Milliseconds if they give a usual rate; else the only plausible unit.
    fn unit(&self) -> Option<TimeUnit> {
        if USUAL_HZ.contains(&self.rate_hz(TimeUnit::Milliseconds)) {
            return Some(TimeUnit::Milliseconds);
        }
        let mut plausible = TimeUnit::ALL.into_iter().filter(|&unit| self.is_plausible(unit));
        plausible.next().filter(|_| plausible.next().is_none())
    }
}

/// Wacom's ink library adds seconds to each stroke's start in milliseconds. Read so, its strokes follow one
/// another at a usual rate, which no single unit gives.
fn seconds_within_strokes(times: &[f64], strokes: &[i64]) -> Option<Vec<f64>> {
    let mut start = 0;
    let mended: Vec<f64> = (0..times.len())
        .map(|point| {
            if strokes[point] != strokes[start] {
                start = point;
            }
            times[start] - times[0] + (times[point] - times[start]) * 1000.0
        })
        .collect();
    let pace = Pace::of(&mended)?;
    let is_usual = USUAL_HZ.contains(&pace.rate_hz(TimeUnit::Milliseconds));
    (start > 0 && mended.is_sorted() && is_usual && pace.is_plausible(TimeUnit::Milliseconds))
        .then_some(mended)
}

/// Milliseconds since the first of a column of dates and times.
fn read_dates(table: &Table, column: usize) -> Result<Vec<f64>> {
    let read = |row: Row<'_>| {
        let expected = "a time such as 2025-01-31T09:30:00.125";
        nanoseconds(row.cell(column)).ok_or_else(|| table.unexpected(row, column, expected))
    };
    let stamps = table.rows().map(read).collect::<Result<Vec<i128>>>()?;
    Ok(stamps.iter().map(|stamp| (stamp - stamps[0]) as f64 / 1e6).collect())
}

/// Dates other than ISO's are ambiguous, but only differences matter, so the time of day is enough.
fn nanoseconds(cell: &str) -> Option<i128> {
    if let Ok(time) = cell.parse::<Timestamp>() {
        return Some(time.as_nanosecond());
    }
    if let Ok(time) = cell.parse::<civil::DateTime>() {
        return Some(time.duration_since(civil::date(1970, 1, 1).into()).as_nanos());
    }
    let clock = cell.split_whitespace().find(|word| word.contains(':'))?.replace(',', ".");
    let time = civil::Time::strptime("%H:%M:%S%.f", clock).ok()?;
    Some(time.duration_since(civil::Time::midnight()).as_nanos())
}
