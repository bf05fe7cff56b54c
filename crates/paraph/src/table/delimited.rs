//! Tables in text.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};

use super::{Heading, MAX_COLUMNS, MAX_TITLE_LINES, Table, headings};
use crate::{Error, Place, Result};

/// Room for a header of the most columns at 64 bytes each.
const MAX_HEADER_BYTES: usize = 64 * MAX_COLUMNS;

/// The delimiter is the one that parts a line into the caller's header, as rows hold decimal commas and
/// blanks that part nothing. Titles have blanks too, so those are tried last.
pub(super) fn parse(text: &str, is_header: &dyn Fn(&[Heading]) -> bool) -> Result<Option<Table>> {
    let find = |delimiters: &[u8]| {
        first_lines(text).find_map(|line| {
            let headers = delimiters.iter().filter_map(|&delimiter| {
                let record = reader(line.text, delimiter).into_records().next()?.ok()?;
                let (header, width) =
                    (headings(cells(&record, delimiter)), cells(&record, delimiter).count());
                is_header(&header)
                    .then(|| (Table::new(header, line.number, Some(delimiter)), delimiter, width))
            });
            Some((line, headers.min_by_key(|&(.., width)| Reverse(width))?))
        })
    };
    let Some((line, (mut table, delimiter, width))) = find(b",;\t|").or_else(|| find(b" ")) else {
        return Ok(None);
    };
    read_rows(&mut table, line.below, delimiter, width)?;
    Ok(Some(table))
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    below: &'a str,
}

/// The lines that may hold the header, which NumPy writes as a comment.
fn first_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut below = text;
    let lines = text.split_inclusive('\n').zip(1..).map(move |(line, number)| {
        below = &below[line.len()..];
        Line { number, text: line.strip_prefix("# ").unwrap_or(line).trim_end_matches(['\r', '\n']), below }
    });
    let filled = lines.filter(|line| !line.text.trim().is_empty());
    filled.take(MAX_TITLE_LINES).filter(|line| line.text.len() <= MAX_HEADER_BYTES)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn cells(record: &StringRecord, delimiter: u8) -> impl Iterator<Item = &str> {
    // Blanks that align columns are one delimiter, and quotes after a blank are left in by `csv`.
    record.iter().filter(move |cell| delimiter != b' ' || !cell.is_empty()).map(|cell| {
        let unquoted = cell.strip_prefix(" \"").and_then(|cell| cell.trim_end().strip_suffix('"'));
        unquoted.unwrap_or(cell).trim()
    })
}

/// Reads the `body` below a header of `width` cells, named or not.
fn read_rows(table: &mut Table, body: &str, delimiter: u8, width: usize) -> Result<()> {
    let mut reader = reader(body, delimiter);
    let mut record = StringRecord::new();
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|error| Error::invalid(error.to_string()))? {
        let end = reader.position().byte() as usize;
        let written = &body.as_bytes()[start..end];
        start = end;
        // `csv` places a record before the line ends that it skipped to reach it.
        let skipped = written.iter().take_while(|byte| b"\r\n".contains(byte)).filter(|&&byte| byte == b'\n');
        let line = table.header_line + record.position().map_or(0, |at| at.line() as usize) + skipped.count();

        if end == body.len() && is_left_open(written, &record) {
            return Err(Error::at(Place::Line(line), "a quotation mark is never closed"));
        }
        if record.len() > width && cells(&record, delimiter).skip(width).any(|cell| !cell.is_empty()) {
            let found = cells(&record, delimiter).count();
            let hint = if delimiter == b',' { "; a value with a comma in it needs quotes" } else { "" };
            let cause = format!("the row has {found} values and the header has {width}{hint}");
            return Err(Error::at(Place::Line(line), cause));
        }
        table.push(line, cells(&record, delimiter))?;
    }
    Ok(())
}

/// `csv` lets an open quote swallow the rest of the file, which would lose rows in silence.
fn is_left_open(written: &[u8], record: &StringRecord) -> bool {
    let quotes = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'"').count();
    let last = record.iter().next_back().unwrap_or_default().as_bytes();
    let opening = written.len().checked_sub(last.len() + quotes(last) + 1);
    quotes(written) % 2 == 1 && opening.is_some_and(|at| written[at] == b'"')
}
