//! The ways in which tables mark strokes and pen lifts.

use super::{Sheet, names};
use crate::formats::{Assumption, Channel, number_strokes, svc2004};
use crate::table::Table;
use crate::{Result, Trace};

pub(super) fn read(sheet: &mut Sheet<'_>, trace: &mut Trace) -> Result<()> {
    if let Some(column) = sheet.take(names::DOWN, Channel::Contact)? {
        trace.down = Some(contact(sheet.table, column, true)?);
    } else if let Some(column) = sheet.take(names::UP, Channel::Contact)? {
        trace.down = Some(contact(sheet.table, column, false)?);
    } else {
        read_button(sheet, trace)?;
    }

    if let Some(column) = sheet.take(names::STROKE, Channel::Stroke)? {
        if let Some(row) = sheet.table.rows().find(|row| row.cell(column).is_empty()) {
            return Err(sheet.table.unexpected(row, column, "a label"));
        }
        trace.stroke = Some(labels(sheet.table, column));
    } else if trace.stroke.is_none() {
        trace.stroke = match by_index(sheet)? {
            Some(strokes) => Some(strokes),
            None => by_velocity(sheet)?,
        };
    }
    Ok(())
}

/// Whether the pen is down, from a column in which yes means `yes_is_down`.
fn contact(table: &Table, column: usize, yes_is_down: bool) -> Result<Vec<bool>> {
    let is_down = |cell: &str| match cell.to_lowercase().as_str() {
        "down" | "move" => Some(true),
        "up" | "hover" => Some(false),
        "true" | "yes" | "y" | "t" => Some(yes_is_down),
        "false" | "no" | "n" | "f" => Some(!yes_is_down),
        number => {
            let number = number.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
            number.map(|number| (number > 0.0) == yes_is_down)
        }
    };
    let expected = "1 or 0, true or false, or down or up";
    table
        .rows()
        .map(|row| is_down(row.cell(column)).ok_or_else(|| table.unexpected(row, column, expected)))
        .collect()
}

/// A button is SVC2004's if it is off at the start and seldom twice running; else it is the pen's tip.
fn read_button(sheet: &mut Sheet<'_>, trace: &mut Trace) -> Result<()> {
    let Some(column) = sheet.find(names::BUTTON)? else { return Ok(()) };
    let Ok([button]) = sheet.table.numbers([column]) else {
        trace.down = Some(contact(sheet.table, column, true)?);
        sheet.channels[column] = Some(Channel::Contact);
        return Ok(());
    };
    let is_on: Vec<bool> = button.iter().map(|&button| button as i64 & 1 == 1).collect();
    if !is_on.contains(&true) || !is_on.contains(&false) {
        return Ok(());
    }
    let lifts = is_on.chunk_by(|a, b| a == b).filter(|run| !run[0]);
    if !is_on[0] && lifts.map(<[bool]>::len).all(|length| length <= 2) {
        trace.stroke = Some(svc2004::strokes(&button));
        sheet.channels[column] = Some(Channel::Stroke);
    } else {
        trace.down = Some(is_on);
        sheet.channels[column] = Some(Channel::Contact);
    }
    Ok(())
}

/// Stroke numbers, from labels that may be any text.
fn labels(table: &Table, column: usize) -> Vec<i64> {
    let mut before = None;
    number_strokes(table.rows().map(|row| before.replace(row.cell(column)) != Some(row.cell(column))))
}

/// An index is the stroke if it changes, but mostly stays. One that counts rows changes every time.
fn by_index(sheet: &mut Sheet<'_>) -> Result<Option<Vec<i64>>> {
    let Some(column) = sheet.find(names::INDEX)? else { return Ok(None) };
    let strokes = labels(sheet.table, column);
    let count = strokes.last().map_or(0, |&last| last as usize);
    if !(2..=strokes.len() / 2).contains(&count) {
        return Ok(None);
    }
    sheet.channels[column] = Some(Channel::Stroke);
    Ok(Some(strokes))
}

/// MOBISIG's velocities are exactly 0 only as the finger lands. In other tables a pause would do that too.
fn by_velocity(sheet: &mut Sheet<'_>) -> Result<Option<Vec<i64>>> {
    let found =
        (sheet.find(names::VELOCITY_X)?, sheet.find(names::VELOCITY_Y)?, sheet.find(names::FINGER_AREA)?);
    let (Some(x), Some(y), Some(_)) = found else { return Ok(None) };
    let [across, down] = sheet.table.numbers([x, y])?;
    sheet.channels[x] = Some(Channel::Stroke);
    sheet.channels[y] = Some(Channel::Stroke);
    sheet.assumptions.push(Assumption::StrokesStartAtRest);
    Ok(Some(number_strokes(across.iter().zip(&down).map(|(&x, &y)| x == 0.0 && y == 0.0))))
}
