//! Tables with a header: which column holds what.

mod clock;
mod names;
mod strokes;
mod write;

pub(super) use write::write;

use super::{Assumption, Channel, Column, Format, ReadOptions, Reading, pen_from_lines, unsupported};
use crate::table::{Heading, Row, Table};
use crate::{Error, Kind, Place, Result, Trace};

pub(super) fn is_header(header: &[Heading]) -> bool {
    let has = |names| header.iter().any(|heading| heading.is_any(names));
    has(names::X) && has(names::Y) || has(names::ACCELERATION_X)
}

pub(super) fn no_header() -> Error {
    Error::invalid(
        "this is not a format that Paraph reads; a table needs a header with x and y, such as x,y,t",
    )
}

pub(super) fn read(mut table: Table, format: Format, options: &ReadOptions) -> Result<Reading> {
    table.lift_units();
    let table = &table;
    let mut sheet = Sheet { table, channels: vec![None; table.header().len()], assumptions: Vec::new() };
    let position = (sheet.take(names::X, Channel::X)?, sheet.take(names::Y, Channel::Y)?);
    let ((Some(x), Some(y)), None | Some(Kind::Pen)) = (position, options.kind) else {
        return Err(unsupported("a motion table"));
    };
    check_rows(table)?;
    check_same_unit(table, x, y)?;

    let [x, y] = table.numbers([x, y])?;
    let mut trace = Trace { x, y, ..Trace::default() };
    if let Some(column) = sheet.take(names::PRESSURE, Channel::Pressure)? {
        [trace.pressure] = table.numbers([column])?.map(Some);
    }
    strokes::read(&mut sheet, &mut trace)?;
    if let Some(column) = sheet.take(names::TIME, Channel::Time)? {
        let (times, assumption) = clock::read(table, column, trace.stroke.as_deref(), options.time_unit)?;
        trace.t = Some(times);
        sheet.assumptions.extend(assumption);
    }
    sheet.assumptions.extend(options.supply_times(&mut trace));

    let pen = pen_from_lines(trace, table.rows().map(Row::line))?;
    let named = table.header().iter().zip(sheet.channels).filter(|(heading, _)| !heading.text().is_empty());
    let columns = named.map(|(heading, channel)| Column { heading: heading.text().to_owned(), channel });
    Ok(Reading { columns: columns.collect(), ..Reading::new(pen, format, sheet.assumptions) })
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
        let is_needed = matches!(channel, Channel::X | Channel::Y);
        let column = if is_needed { self.table.column(names)? } else { self.find(names)? };
        Ok(column.inspect(|&column| self.channels[column] = Some(channel)))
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

fn check_same_unit(table: &Table, x: usize, y: usize) -> Result<()> {
    let unit = |column: usize| table.header()[column].unit().and_then(crate::table::unit_symbol);
    match (unit(x), unit(y)) {
        (Some(x), Some(y)) if x != y => {
            let cause = format!("x is in {x} and y is in {y}; they need the same unit");
            Err(Error::at(Place::Line(table.header_line()), cause))
        }
        _ => Ok(()),
    }
}
