//! Rows of numbers without a header, as the research sets have them.

use super::check_room;
use crate::table::text::quote;
use crate::{Error, Place, Result};

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    text: &'a str,
}

/// Columns of finite numbers, and the line of each row.
pub(super) struct Rows {
    pub columns: Vec<Vec<f64>>,
    pub lines: Vec<usize>,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines()
        .zip(1..)
        .map(|(text, number)| Line { number, text })
        .filter(|line| line.values().next().is_some())
}

impl<'a> Line<'a> {
    /// These formats hold whole numbers, so a comma can only have come from a spreadsheet as a separator.
    pub fn values(self) -> impl Iterator<Item = &'a str> {
        self.text.split([' ', '\t', '\r', ',', ';']).filter(|value| !value.is_empty())
    }

    pub fn width(self) -> usize {
        self.values().count()
    }

    /// Whether most values are numbers. One bad value should be reported, not hide the format.
    pub fn is_numeric(self) -> bool {
        let is_number = |value: &str| value.parse::<f64>().is_ok();
        self.values().take(16).map(|value| if is_number(value) { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// The number of points that a line of `width` values announces with its last.
    pub fn count(self, width: usize) -> Option<u64> {
        let mut values = self.values().skip(width - 1);
        values.next()?.parse().ok().filter(|_| values.next().is_none())
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::at(Place::Line(self.number), cause)
    }
}

impl Rows {
    /// Reads `lines` that each hold one value for each of `names`.
    pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, names: &[&str]) -> Result<Self> {
        let mut rows = Self { columns: vec![Vec::new(); names.len()], lines: Vec::new() };
        for line in lines {
            check_room(rows.lines.len()).map_err(|cause| line.error(cause))?;
            let mut values = line.values();
            for (column, name) in rows.columns.iter_mut().zip(names) {
                let value =
                    values.next().ok_or_else(|| line.error(format!("the row is cut before {name}")))?;
                let fault =
                    || line.error(format!("{name} is {}, which is not a finite number", quote(value)));
                // Nearly all values are whole, and those parse in half the time.
                let number = value.parse::<i32>().map(f64::from).or_else(|_| value.parse());
                column.push(number.ok().filter(|number| number.is_finite()).ok_or_else(fault)?);
            }
            if values.next().is_some() {
                return Err(line.error(format!("the row has {} values, not {}", line.width(), names.len())));
            }
            rows.lines.push(line.number);
        }
        Ok(rows)
    }

    /// Refuses rows that are not as many as the line `head` announced.
    pub fn check_count(&self, head: Line<'_>, announced: u64) -> Result<()> {
        let found = self.lines.len() as u64;
        if found == announced {
            return Ok(());
        }
        let fault = if found < announced { "the file is cut" } else { "the file has too many rows" };
        let cause =
            format!("{fault}: line {} announces {announced} points, and there are {found}", head.number);
        Err(Error::at(Place::Line(self.lines.last().copied().unwrap_or(head.number)), cause))
    }
}

/// Turns a tablet's y, which points up, to point down.
pub(super) fn flipped(y: Vec<f64>) -> Vec<f64> {
    y.into_iter().map(|y| 0.0 - y).collect()
}
