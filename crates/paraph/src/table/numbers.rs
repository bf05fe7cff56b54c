//! Numbers as spreadsheets spell them.

use super::{Row, Table, text::quote};
use crate::{Error, Place, Result};

/// What parts whole numbers from fractions. The other mark then parts thousands.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Point,
    Comma,
}

impl Table {
    /// The finite numbers in `columns`, which should share a unit, as they are taken to share a spelling.
    pub fn numbers<const N: usize>(&self, columns: [usize; N]) -> Result<[Vec<f64>; N]> {
        let mark = self.decimal_mark(&columns)?;
        let mut numbers = columns.map(|_| Vec::with_capacity(self.rows.len()));
        for row in self.rows() {
            for (values, column) in numbers.iter_mut().zip(columns) {
                let value = parse(row.cell(column), mark);
                values.push(value.ok_or_else(|| self.unexpected(row, column, "a finite number"))?);
            }
        }
        Ok(numbers)
    }

    /// As [`numbers`](Self::numbers), for any count of columns, in which a cell may be empty or `inf`.
    pub fn sparse_numbers(&self, columns: &[usize]) -> Result<Vec<Vec<Option<f64>>>> {
        let mark = self.decimal_mark(columns)?;
        let number = |row: Row<'_>, column| match row.cell(column) {
            "" => Ok(None),
            cell if cell.eq_ignore_ascii_case("inf") => Ok(Some(f64::INFINITY)),
            cell => {
                parse(cell, mark).map(Some).ok_or_else(|| self.unexpected(row, column, "a finite number"))
            }
        };
        columns.iter().map(|&column| self.rows().map(|row| number(row, column)).collect()).collect()
    }

    /// Goes by the first cell that reads only one way: in `columns`, else anywhere in the table.
    fn decimal_mark(&self, columns: &[usize]) -> Result<Mark> {
        let cells = || self.rows().flat_map(|row| columns.iter().map(move |&column| (row, row.cell(column))));
        if let Some(mark) = cells().find_map(|(_, cell)| telling_mark(cell)) {
            return Ok(mark);
        }
        let Some((row, doubtful)) =
            cells().find(|(_, cell)| is_marked(cell) && parse(cell, Mark::Point).is_some())
        else {
            return Ok(Mark::Point);
        };
        let mark = if doubtful.contains(',') { Mark::Comma } else { Mark::Point };
        if mark == Mark::Point && matches!(self.delimiter, None | Some(b',')) {
            return Ok(mark);
        }
        let mut all = self.rows().flat_map(|row| (0..row.width()).map(move |column| row.cell(column)));
        match all.find_map(telling_mark) {
            Some(mark) => Ok(mark),
            // Three decimals throughout; thousands would hardly be in every cell.
            None if cells().all(|(_, cell)| is_marked(cell)) => Ok(mark),
            None => Err(ambiguous(row, doubtful)),
        }
    }
}

fn ambiguous(row: Row<'_>, cell: &str) -> Error {
    let cause = format!(
        "{} may have decimals or thousands; save it without thousands separators, or with four decimals",
        quote(cell)
    );
    Error::at(Place::Line(row.line()), cause)
}

fn is_marked(cell: &str) -> bool {
    cell.bytes().any(|byte| byte == b'.' || byte == b',')
}

/// The mark, if `cell` is a number with only one of them: `0,5` tells, and `1,234` does not.
fn telling_mark(cell: &str) -> Option<Mark> {
    if !is_marked(cell) {
        return None;
    }
    match (parse(cell, Mark::Point), parse(cell, Mark::Comma)) {
        (Some(_), None) => Some(Mark::Point),
        (None, Some(_)) => Some(Mark::Comma),
        _ => None,
    }
}

fn parse(cell: &str, mark: Mark) -> Option<f64> {
    let plain = if mark == Mark::Comma && is_marked(cell) { None } else { cell.parse().ok() };
    plain.or_else(|| parse_spelled(cell, mark)).filter(|value| value.is_finite())
}

fn parse_spelled(cell: &str, mark: Mark) -> Option<f64> {
    let (decimal, thousands) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let (sign, digits) = match cell.strip_prefix(['-', '−']) {
        Some(digits) => ("-", digits),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).take(8).collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let is_led = (1..=3).contains(&first.len()) && !first.starts_with('0');
        if !is_led || groups.len() == 8 || rest.iter().any(|group| group.len() != 3) {
            return None;
        }
    }
    let point = if fraction.is_empty() { "" } else { "." };
    [sign, &groups.concat(), point, fraction].concat().parse().ok()
}
