//! Tables in text.

use csv::{ReaderBuilder, StringRecord};
use csv_nose::Sniffer;

use super::{Heading, MAX_COLUMNS, MAX_TITLE_LINES, Table, headings};
use crate::{Error, Place, Result};

/// Room for a header of the most columns at 64 bytes each. It bounds the sniffer's work.
const MAX_SAMPLE_BYTES: usize = 64 * MAX_COLUMNS;
/// With fewer, the sniffer takes blanks to part words rather than columns.
const ALIGNED_SAMPLE_LINES: usize = 5;

pub(super) fn parse(text: &str, is_header: &dyn Fn(&[Heading]) -> bool) -> Result<Option<Table>> {
    // Titles would mislead the sniffer, so its sample starts at a line that has the caller's words. A
    // punctuated header is sniffed alone, as rows hold decimal commas and blanks that part nothing.
    let punctuated = first_lines(text)
        .filter(|line| is_header(&headings(line.text.split([',', ';', '\t', '|']))))
        .map(|line| (line, sniff([line.text].into_iter())));
    // Titles have blanks too, so these come last.
    let aligned =
        first_lines(text).filter(|line| is_header(&headings(line.text.split_whitespace()))).map(|line| {
            (line, sniff([line.text].into_iter().chain(line.below.lines()).take(ALIGNED_SAMPLE_LINES)))
        });

    for (line, delimiter) in punctuated.chain(aligned) {
        let Some(Ok(record)) = reader(line.text, delimiter).into_records().next() else { continue };
        let header = headings(cells(&record, delimiter));
        if is_header(&header) {
            let mut table = Table::new(header, line.number, Some(delimiter));
            read_rows(&mut table, line.below, delimiter, cells(&record, delimiter).count())?;
            return Ok(Some(table));
        }
    }
    Ok(None)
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
    filled.take(MAX_TITLE_LINES).filter(|line| line.text.len() <= MAX_SAMPLE_BYTES)
}

fn sniff<'a>(lines: impl Iterator<Item = &'a str>) -> u8 {
    // The sniffer counts each blank of padding as a column, and skips a line that starts with `#`.
    let unpadded = |line: &'a str| {
        let words = line.trim_start_matches('#').split(' ').filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    let sample: String = lines.take_while(|line| line.len() <= MAX_SAMPLE_BYTES).map(unpadded).collect();
    Sniffer::new().sniff_bytes(sample.as_bytes()).map_or(b',', |found| found.dialect.delimiter)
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
