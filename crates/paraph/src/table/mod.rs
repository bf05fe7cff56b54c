//! Tables as people save them: CSV of any dialect and encoding, and Excel workbooks.
//!
//! ```
//! use paraph::table::Table;
//!
//! let bytes = b"Class 3b\r\n\r\nName;Height (cm)\r\nAiko;131,5\r\n";
//! let table = Table::parse(bytes, |header| header.iter().any(|heading| heading.name() == "name"))?
//!     .expect("a header with a name");
//! let height = table.column(&["height", "size"])?.expect("a height");
//! assert_eq!(table.numbers([height])?, [[131.5]]);
//! assert_eq!(table.rows().map(|row| (row.line(), row.cell(0))).collect::<Vec<_>>(), [(4, "Aiko")]);
//! # Ok::<(), paraph::Error>(())
//! ```

mod delimited;
mod heading;
mod numbers;
mod spreadsheet;
pub(crate) mod text;
mod workbook;

use std::fmt;
use std::ops::Range;

pub use heading::Heading;
pub(crate) use heading::symbol as unit_symbol;
pub use spreadsheet::{inert, to_csv};

use crate::{Error, Place, Result};

/// The most rows below a header.
pub const MAX_ROWS: usize = crate::MAX_POINTS;
/// The most columns in a header.
pub const MAX_COLUMNS: usize = 1000;
/// The header must be among this many lines that are not blank.
pub const MAX_TITLE_LINES: usize = 100;
/// The most bytes in a workbook once it is unpacked.
pub const MAX_WORKBOOK_BYTES: u64 = 128 << 20;

/// A header and the rows below it. Cells are trimmed, and blank rows are left out.
#[derive(Clone)]
pub struct Table {
    header: Vec<Heading>,
    header_line: usize,
    /// `None` in a workbook.
    delimiter: Option<u8>,
    /// All cells end to end, which spares an allocation for each.
    text: String,
    /// Where each cell starts in `text`, and where the last ends.
    bounds: Vec<u32>,
    /// Each row's line and its part of `bounds`.
    rows: Vec<(usize, Range<usize>)>,
}

/// One row of a [`Table`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    line: usize,
    text: &'a str,
    bounds: &'a [u32],
}

impl Table {
    /// Reads the table below the first row that `is_header` accepts; `None` if it accepts none.
    pub fn parse(bytes: &[u8], is_header: impl Fn(&[Heading]) -> bool) -> Result<Option<Self>> {
        if is_workbook(bytes) {
            return workbook::parse(bytes, &is_header);
        }
        let text = text::decode(bytes)
            .ok_or_else(|| Error::invalid("this is not a table; save it as CSV (UTF-8) or .xlsx"))?;
        Self::from_text(&text, is_header)
    }

    /// Parses the file at `path`, of at most [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES). Errors do not name it.
    pub fn read(path: &std::path::Path, is_header: impl Fn(&[Heading]) -> bool) -> Result<Option<Self>> {
        Self::parse(&crate::formats::read_bounded(path, crate::MAX_FILE_BYTES)?, is_header)
    }

    pub(crate) fn from_text(text: &str, is_header: impl Fn(&[Heading]) -> bool) -> Result<Option<Self>> {
        delimited::parse(text, &is_header)
    }

    /// The headings, without empty ones at the end.
    pub fn header(&self) -> &[Heading] {
        &self.header
    }

    /// The line of the header, from 1.
    pub fn header_line(&self) -> usize {
        self.header_line
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.rows.iter().map(|(line, cells)| Row {
            line: *line,
            text: &self.text,
            bounds: &self.bounds[cells.clone()],
        })
    }

    /// The column with the earliest of `names` (see [`Heading::name`]). Two of that name are an error.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        for name in names {
            let mut matches = (0..self.header.len()).filter(|&column| self.header[column].name() == *name);
            match (matches.next(), matches.next()) {
                (Some(first), Some(second)) => {
                    let (first, second) = (first + 1, second + 1);
                    let cause = format!("columns {first} and {second} are both {name}; rename or remove one");
                    return Err(Error::at(Place::Line(self.header_line), cause));
                }
                (Some(only), None) => return Ok(Some(only)),
                (None, _) => {}
            }
        }
        Ok(None)
    }

    /// The error for a cell that is not `expected`, such as "a number".
    pub fn unexpected(&self, row: Row<'_>, column: usize, expected: &str) -> Error {
        let heading = self.header.get(column).map_or("", Heading::text).escape_debug();
        let cause = match row.cell(column) {
            "" if column >= row.width() => format!("the row ends before {heading}"),
            "" => format!("{heading} is empty"),
            cell => format!("{heading} is {}, which is not {expected}", text::quote(cell)),
        };
        Error::at(Place::Line(row.line), cause)
    }

    /// Moves a row of units below the header into the headings, as loggers write one.
    pub(crate) fn lift_units(&mut self) {
        let Some(row) = self.rows().next() else { return };
        let cells: Vec<String> = (0..row.width()).map(|column| row.cell(column).to_owned()).collect();
        let is_unit = |cell: &String| cell == "-" || heading::unit_in(cell).is_some();
        let has_number = cells.iter().any(|cell| cell.replace(',', ".").parse::<f64>().is_ok());
        if cells.iter().any(is_unit) && !has_number {
            self.header.iter_mut().zip(&cells).for_each(|(heading, cell)| heading.add_unit(cell));
            self.rows.remove(0);
        }
    }

    /// Makes what was taken for the header the first row, in a table that has no header.
    pub(crate) fn lower_header(&mut self) -> Result<()> {
        let names: Vec<_> = (1..=self.header.len()).map(|n| Heading::new(&format!("column {n}"))).collect();
        let cells = std::mem::replace(&mut self.header, names);
        self.push(self.header_line, cells.iter().map(Heading::text))?;
        self.rows.rotate_right(1);
        Ok(())
    }

    /// Replaces the headings with as many `names`.
    pub(crate) fn rename(&mut self, names: &[&str]) {
        self.header.iter_mut().zip(names).for_each(|(heading, name)| *heading = Heading::new(name));
    }

    fn new(header: Vec<Heading>, header_line: usize, delimiter: Option<u8>) -> Self {
        Self { header, header_line, delimiter, text: String::new(), bounds: vec![0], rows: Vec::new() }
    }

    /// Adds a row unless it is blank. Cells past the header are dropped.
    fn push<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a str>) -> Result<()> {
        let (first, length) = (self.bounds.len(), self.text.len());
        for cell in cells.take(self.header.len()) {
            self.text.push_str(cell);
            let end = u32::try_from(self.text.len()).map_err(|_| Error::invalid("the table is too large"))?;
            self.bounds.push(end);
        }
        if self.text.len() == length {
            self.bounds.truncate(first);
        } else if self.rows.len() == MAX_ROWS {
            return Err(Error::at(
                Place::Line(line),
                format!("there are over {MAX_ROWS} rows, which is the limit"),
            ));
        } else {
            self.rows.push((line, first - 1..self.bounds.len()));
        }
        Ok(())
    }
}

impl<'a> Row<'a> {
    /// The line of the file or the row of the sheet, from 1.
    pub fn line(self) -> usize {
        self.line
    }

    /// The cell in `column`, from 0; empty past the end of the row.
    pub fn cell(self, column: usize) -> &'a str {
        match self.bounds.get(column..) {
            Some(&[start, end, ..]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    /// How many cells were written, up to the number of headings.
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }
}

// A table may hold a signature, so a stray `{:?}` must not print its cells.
impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("header", &self.header).field("rows", &self.rows.len()).finish()
    }
}

/// An .xlsx file is a zip archive.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn headings<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<Heading> {
    let mut header: Vec<Heading> = cells.take(MAX_COLUMNS).map(Heading::new).collect();
    while header.pop_if(|heading| heading.text().is_empty()).is_some() {}
    header
}
