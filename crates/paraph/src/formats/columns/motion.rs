//! Tables of acceleration, from phones and loggers.

use super::{Sheet, check_rows, check_same_unit, clock, names};
use crate::formats::{Assumption, Channel, ReadOptions, TimeUnit, name_line, steady_times};
use crate::table::{Heading, Row, Table};
use crate::{Error, Motion, Place, Result};

const AXES: [char; 3] = ['x', 'y', 'z'];
const CHANNELS: [Channel; 3] = [Channel::AccelerationX, Channel::AccelerationY, Channel::AccelerationZ];

/// Whether `heading` is the first axis of a motion sensor, which a header can be known by.
pub(super) fn starts_a_sensor(heading: &Heading) -> bool {
    names::ACCELERATION.iter().chain(names::OTHER_SENSORS).any(|stem| is_axis(heading, stem, 'x'))
}

fn is_axis(heading: &Heading, stem: &str, axis: char) -> bool {
    let name = heading.name();
    name.strip_suffix(axis) == Some(stem) || name.strip_prefix(axis) == Some(stem)
}

/// The columns of the earliest of `stems` that has all three axes, so that two sensors are never mixed.
pub(super) fn find_axes(table: &Table, stems: &[&str]) -> Result<Option<[usize; 3]>> {
    for stem in stems {
        let [x, y, z] = AXES.map(|axis| table.column(&[&format!("{stem}{axis}"), &format!("{axis}{stem}")]));
        if let (Some(x), Some(y), Some(z)) = (x?, y?, z?)
            && (table.rows().len() == 0 || table.rows().any(|row| !row.cell(x).is_empty()))
        {
            return Ok(Some([x, y, z]));
        }
    }
    Ok(None)
}

pub(super) fn no_axes(table: &Table) -> Error {
    let cause = "a motion table needs one accelerometer's three axes, such as ax, ay and az";
    Error::at(Place::Line(table.header_line()), cause)
}

pub(super) fn read(sheet: &mut Sheet<'_>, axes: [usize; 3], options: &ReadOptions) -> Result<Motion> {
    let table = sheet.table;
    check_rows(table)?;
    check_same_unit(table, &axes)?;
    axes.into_iter().zip(CHANNELS).for_each(|(axis, channel)| sheet.channels[axis] = Some(channel));
    let values = table.numbers(axes)?;

    // Sensor Logger's other clock, nanoseconds since 1970, does not survive a spreadsheet.
    let (column, unit) = match sheet.take(names::SECONDS_ELAPSED, Channel::Time)? {
        Some(column) => (Some(column), Some(TimeUnit::Seconds)),
        None => (sheet.take(names::TIME, Channel::Time)?, options.time_unit),
    };
    let clock = column.map(|column| clock::read(table, column, None, unit)).transpose()?;
    let running = clock.filter(|(times, _)| times.iter().any(|&time| time != times[0]));
    let (times, assumption) = match (running, options.rate_hz) {
        (Some(clock), _) => clock,
        (None, Some(rate)) => (steady_times(values[0].len(), rate), Some(Assumption::Rate(rate))),
        (None, None) => {
            return Err(Error::invalid(
                "this motion table has no times that advance; give --rate, in readings a second",
            ));
        }
    };
    sheet.assumptions.extend(assumption);
    Motion::new(values, times).map_err(|error| name_line(error, table.rows().map(Row::line)))
}

/// Whether what was tried as a header is a row of three axes, with or without a time.
pub(super) fn is_bare_row(cells: &[Heading]) -> bool {
    let is_number = |cell: &&Heading| cell.text().replace(',', ".").parse::<f64>().is_ok();
    let is_parted = cells.iter().all(|cell| !cell.text().contains([';', '\t', '|', ' ']));
    // One bad value should be reported, not make a title of its row.
    matches!(cells.len(), 3 | 4) && is_parted && cells.iter().filter(is_number).count() + 1 >= cells.len()
}

/// Gives headings to a table whose first row [`is_bare_row`].
pub(super) fn name_bare_columns(table: &mut Table) -> Result<()> {
    let width = table.header().len();
    table.lower_header()?;
    let mut clocks = Vec::new();
    for column in 0..width {
        let [values] = table.numbers([column])?;
        clocks.push(is_clock(&values));
    }
    let names: &[&str] = match clocks[..] {
        [false, false, false] => &["ax", "ay", "az"],
        [true, false, false, false] => &["t", "ax", "ay", "az"],
        [false, false, false, true] => &["ax", "ay", "az", "t"],
        _ => {
            return Err(Error::invalid(
                "there is no header, and the columns are neither three axes nor a time and three axes; \
                 add a header such as t,ax,ay,az",
            ));
        }
    };
    table.rename(names);
    Ok(())
}

/// A clock may repeat itself or slip now and then, but an axis falls about as often as it rises.
fn is_clock(values: &[f64]) -> bool {
    let count = |moves: fn(&f64, &f64) -> bool| values.windows(2).filter(|at| moves(&at[0], &at[1])).count();
    count(f64::lt) > 10 * count(f64::gt) + values.len() / 25
}
