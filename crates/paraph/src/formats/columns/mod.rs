//! Tables with a header: which column holds what.

mod clock;
mod motion;
mod names;
mod strokes;
mod write;

pub(super) use write::write;

use super::{Assumption, Channel, Column, Format, ReadOptions, Reading, pen_from_lines};
use crate::table::{Heading, Row, Table};
use crate::{Error, Kind, Pen, Place, Result, Sample, Trace};

type IsHeader = fn(&[Heading]) -> bool;

fn is_header(header: &[Heading]) -> bool {
    let has = |names| header.iter().any(|heading| heading.is_any(names));
    has(names::X) && has(names::Y) || header.iter().any(motion::starts_a_sensor)
}

pub(super) fn no_header() -> Error {
    Error::invalid(
        "this is not a format that Paraph reads; a table needs a header such as x,y,t or t,ax,ay,az, \
         or --kind motion if it is bare rows of acceleration",
    )
}

/// Reads the table that `parse` finds below a header; `None` if it finds none.
pub(super) fn read(
    parse: impl Fn(IsHeader) -> Result<Option<Table>>,
    format: Format,
    options: &ReadOptions,
) -> Result<Option<Reading>> {
    if let Some(mut table) = parse(is_header)? {
        table.lift_units();
        return read_table(&table, format, options).map(Some);
    }
    if options.kind == Some(Kind::Motion)
        && let Some(mut table) = parse(motion::is_bare_row)?
    {
        motion::name_bare_columns(&mut table)?;
        let mut reading = read_table(&table, format, options)?;
        reading.assumptions.insert(0, Assumption::NoHeader);
        return Ok(Some(reading));
    }
    Ok(None)
}

fn read_table(table: &Table, format: Format, options: &ReadOptions) -> Result<Reading> {
    let mut sheet = Sheet { table, channels: vec![None; table.header().len()], assumptions: Vec::new() };
    let sample = read_sample(&mut sheet, options)?;
    let named = table.header().iter().zip(sheet.channels).filter(|(heading, _)| !heading.text().is_empty());
    let columns = named.map(|(heading, channel)| Column { heading: heading.text().to_owned(), channel });
    Ok(Reading { columns: columns.collect(), ..Reading::new(sample, format, sheet.assumptions) })
}

/// A table with x and y is a pen, unless their units or `--kind` say otherwise.
fn read_sample(sheet: &mut Sheet<'_>, options: &ReadOptions) -> Result<Sample> {
    let table = sheet.table;
    let position = table.column(names::X)?.zip(table.column(names::Y)?);
    // Two columns named z are no fault in a pen's table, which reads neither.
    let plain = motion::find_axes(table, names::PLAIN_AXES).unwrap_or(None);
    let is_motion = match options.kind {
        Some(kind) => kind == Kind::Motion,
        None => {
            position.is_some_and(|(x, y)| [x, y].iter().all(|&axis| table.header()[axis].is_acceleration()))
        }
    };
    if (is_motion || position.is_none())
        && let Some(axes) = motion::find_axes(table, names::ACCELERATION)?.or(plain)
    {
        return Ok(motion::read(sheet, axes, options)?.into());
    }
    let Some((x, y)) = position.filter(|_| !is_motion) else {
        return Err(motion::no_axes(table));
    };
    let pen = read_pen(sheet, x, y, options)?;
    sheet.assumptions.extend(plain.map(|_| Assumption::ZIgnored));
    Ok(pen.into())
}

fn read_pen(sheet: &mut Sheet<'_>, x: usize, y: usize, options: &ReadOptions) -> Result<Pen> {
    let table = sheet.table;
    check_rows(table)?;
    check_same_unit(table, &[x, y])?;
    (sheet.channels[x], sheet.channels[y]) = (Some(Channel::X), Some(Channel::Y));

    let [x, y] = table.numbers([x, y])?;
    let mut trace = Trace { x, y, ..Trace::default() };
    if let Some(column) = sheet.take(names::PRESSURE, Channel::Pressure)? {
        [trace.pressure] = table.numbers([column])?.map(Some);
    }
    strokes::read(sheet, &mut trace)?;
    if let Some(column) = sheet.take(names::TIME, Channel::Time)? {
        let (times, assumption) = clock::read(table, column, trace.stroke.as_deref(), options.time_unit)?;
        trace.t = Some(times);
        sheet.assumptions.extend(assumption);
    }
    sheet.assumptions.extend(options.supply_times(&mut trace));
    pen_from_lines(trace, table.rows().map(Row::line))
}

/// A table, and what has been made of it so far.
struct Sheet<'a> {
    table: &'a Table,
    channels: Vec<Option<Channel>>,
    assumptions: Vec<Assumption>,
}

impl Sheet<'_> {
    /// The column with one of `names`, unless it is empty throughout, as when a device lacks the sensor.
    fn find(&self, names: &[&str]) -> Result<Option<usize>> {
        let is_filled = |&column: &usize| self.table.rows().any(|row| !row.cell(column).is_empty());
        Ok(self.table.column(names)?.filter(is_filled))
    }

    fn take(&mut self, names: &[&str], channel: Channel) -> Result<Option<usize>> {
        Ok(self.find(names)?.inspect(|&column| self.channels[column] = Some(channel)))
    }
}

fn check_rows(table: &Table) -> Result<()> {
    let mut rows = table.rows();
    let Some(last) = rows.next_back() else {
        return Err(Error::at(Place::Line(table.header_line()), "there are no rows below the header"));
    };
    // The columns that are read may be whole although the file is not.
    match rows.map(Row::width).min() {
        Some(width) if last.width() < width => {
            let cause = format!("the file is cut: its last row has {} of {width} values", last.width());
            Err(Error::at(Place::Line(last.line()), cause))
        }
        _ => Ok(()),
    }
}

fn check_same_unit(table: &Table, axes: &[usize]) -> Result<()> {
    let unit = |&column: &usize| table.header()[column].unit().and_then(crate::table::unit_symbol);
    let mut units =
        ["x", "y", "z"].into_iter().zip(axes).filter_map(|(name, axis)| Some((name, unit(axis)?)));
    let Some((first, unit)) = units.next() else { return Ok(()) };
    match units.find(|&(_, other)| other != unit) {
        Some((second, other)) => {
            let cause = format!("{first} is in {unit} and {second} is in {other}; they need the same unit");
            Err(Error::at(Place::Line(table.header_line()), cause))
        }
        None => Ok(()),
    }
}
