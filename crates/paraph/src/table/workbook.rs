//! Tables in Excel workbooks.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::text::quote;
use super::{Heading, MAX_COLUMNS, MAX_TITLE_LINES, MAX_WORKBOOK_BYTES, Table, headings};
use crate::{Error, Result};

/// Each sheet is searched for the header.
const MAX_SHEETS: usize = 64;

pub(super) fn parse(bytes: &[u8], is_header: &dyn Fn(&[Heading]) -> bool) -> Result<Option<Table>> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MAX_SHEETS {
        return Err(Error::invalid(format!("the workbook has over {MAX_SHEETS} sheets, which is the limit")));
    }

    let mut search = Search { is_header, room: MAX_WORKBOOK_BYTES };
    let mut found = None;
    for name in &names {
        let Some(table) = search.sheet(&mut workbook, name)? else { continue };
        if let Some((first, _)) = found.replace((name, table)) {
            let (first, second) = (quote(first), quote(name));
            return Err(Error::invalid(format!(
                "sheets {first} and {second} both hold a table; keep only one"
            )));
        }
    }
    Ok(found.map(|(_, table)| table))
}

/// Unpacks everything once, into nothing: calamine sets no limit, and an archive may lie about its sizes.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_WORKBOOK_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        if entry.size() > room {
            return Err(too_large());
        }
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

struct Search<'a> {
    is_header: &'a dyn Fn(&[Heading]) -> bool,
    /// Bytes left for cells. Shared strings and gaps make them larger than they are in the file.
    room: u64,
}

impl Search<'_> {
    /// Goes cell by cell, as calamine's ranges allocate the whole rectangle around a sparse sheet.
    fn sheet(&mut self, workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Option<Table>> {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let mut table: Option<Table> = None;
        let (mut row, mut line, mut titles) = (Vec::<Cow<'_, str>>::new(), 0, 0);
        loop {
            let cell = cells.next_cell().map_err(damaged)?;
            let next_line = cell.as_ref().map(|cell| cell.get_position().0 as usize + 1);
            if next_line != Some(line) && !row.is_empty() {
                let values = row.iter().map(|cell| cell.trim());
                if let Some(table) = &mut table {
                    // A sheet leaves out empty cells, so a short row is not a cut one.
                    self.spend(size_of::<u32>() * table.header.len())?;
                    table.push(line, values.chain(std::iter::repeat("")))?;
                } else {
                    let header = headings(values);
                    table = (self.is_header)(&header).then(|| Table::new(header, line, None));
                    titles += 1;
                }
                row.clear();
            }
            let is_hopeless = table.is_none() && titles == MAX_TITLE_LINES;
            let (Some(cell), Some(next_line), false) = (cell, next_line, is_hopeless) else {
                return Ok(table);
            };
            line = next_line;
            let (column, text) = (cell.get_position().1 as usize, text(cell.get_value()));
            self.spend(text.len() + 1)?;
            if column < MAX_COLUMNS && !text.is_empty() {
                self.spend(column.saturating_sub(row.len()))?;
                row.resize(row.len().max(column + 1), Cow::Borrowed(""));
                row[column] = text;
            }
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.room = self.room.checked_sub(bytes as u64).ok_or_else(too_large)?;
        Ok(())
    }
}

fn text<'a>(value: &DataRef<'a>) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone().into()
        }
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::Error(error) => error.to_string().into(),
        // Past the year 9999 Excel shows no date either.
        DataRef::DateTime(time) if !(0.0..2_958_466.0).contains(&time.as_f64()) => "########".into(),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{milli:03}").into()
        }
    }
}

fn damaged(error: impl Display) -> Error {
    Error::invalid(format!(
        "this zip archive is cut, damaged or not an .xlsx workbook: {}",
        quote(&error.to_string())
    ))
}

fn too_large() -> Error {
    Error::invalid(format!(
        "the workbook unpacks to over {} MiB, which is the limit",
        MAX_WORKBOOK_BYTES >> 20
    ))
}
