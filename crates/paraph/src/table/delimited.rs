//! Tables in text.

use csv::{ReaderBuilder, StringRecord};
use csv_nose::{Quote, Sniffer};

use super::{Heading, MAX_COLUMNS, MAX_TITLE_LINES, Table, headings};
use crate::{Error, Place, Result};

/// Room for the most columns at 64 bytes each. It bounds the sniffer's work.
const MAX_HEADER_BYTES: usize = 64 * MAX_COLUMNS;

pub(super) fn parse(text: &str, is_header: &dyn Fn(&[Heading]) -> bool) -> Result<Option<Table>> {
    let mut end = 0;
    let lines = text.split_inclusive('\n').zip(1..).map(|(line, number)| {
        end += line.len();
        (line.trim_end_matches(['\r', '\n']), number, end)
    });
    for (line, number, end) in lines.filter(|(line, ..)| !line.trim().is_empty()).take(MAX_TITLE_LINES) {
        if line.len() > MAX_HEADER_BYTES || !could_be_header(line, is_header) {
            continue;
        }
        let delimiter = sniff(line);
        let Some(Ok(record)) = reader(line, delimiter).into_records().next() else { continue };
        let header = headings(cells(&record, delimiter));
        if is_header(&header) {
            let mut table = Table::new(header, number, Some(delimiter));
            let width = cells(&record, delimiter).count();
            read_rows(&mut table, &text[end..], delimiter, width)?;
            return Ok(Some(table));
        }
    }
    Ok(None)
}

/// Whether a line has the caller's words, however it is parted. Titles would mislead the sniffer.
fn could_be_header(line: &str, is_header: &dyn Fn(&[Heading]) -> bool) -> bool {
    is_header(&headings(line.split([',', ';', '\t', '|']))) || is_header(&headings(line.split_whitespace()))
}

/// The header is the whole sample: it has no decimal commas, and sniffing costs more than parsing.
fn sniff(header: &str) -> u8 {
    let found = Sniffer::new().quote(Quote::Some(b'"')).sniff_bytes(header.as_bytes());
    found.map_or(b',', |found| found.dialect.delimiter)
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
