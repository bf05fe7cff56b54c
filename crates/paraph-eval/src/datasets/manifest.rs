//! Reads a table of `path,writer,label` and, if known, `session,split`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use paraph::table::{Row, Table};
use paraph::{Error, Place, Result};
use unicode_normalization::UnicodeNormalization;

use crate::{Entry, Label};

pub(super) const PATH: &[&str] = &["path", "file", "filename", "filepath", "sample"];
const WRITER: &[&str] =
    &["writer", "signer", "user", "subject", "writerid", "signerid", "userid", "subjectid"];
const LABEL: &[&str] = &["label", "class", "type"];
const SESSION: &[&str] = &["session", "sitting", "sessionid", "sessionno", "sessionnumber"];
const SPLIT: &[&str] = &["split", "subset"];

/// The rows as entries, with paths from `folder`. `only_writer` stands in for a missing writer column.
pub(super) fn entries(table: &Table, folder: &Path, only_writer: Option<&str>) -> Result<Vec<Entry>> {
    let required = |names: &[&str]| {
        let missing =
            || Error::at(Place::Line(table.header_line()), format!("there is no {} column", names[0]));
        table.column(names)?.ok_or_else(missing)
    };
    let (path, label) = (required(PATH)?, required(LABEL)?);
    let writer = if only_writer.is_some() { table.column(WRITER)? } else { Some(required(WRITER)?) };
    let (session, split) = (table.column(SESSION)?, table.column(SPLIT)?);

    let mut lines_by_path = HashMap::new();
    let mut entries = Vec::new();
    for row in table.rows() {
        let filled = |column: usize| Some(row.cell(column)).filter(|cell| !cell.is_empty());
        let text = |column: usize| filled(column).ok_or_else(|| table.unexpected(row, column, "text"));
        let entry = Entry {
            // A manifest written on Windows must work elsewhere, and Windows takes either slash.
            path: folder.join(text(path)?.replace('\\', "/")),
            writer: writer.map(text).transpose()?.or(only_writer).unwrap_or_default().to_owned(),
            label: parse_label(row.cell(label))
                .ok_or_else(|| table.unexpected(row, label, "genuine or forged"))?,
            session: session
                .filter(|&column| filled(column).is_some())
                .map(|column| sitting(table, row, column))
                .transpose()?,
            split: split.and_then(filled).map(split_name),
        };
        if let Some(first) = lines_by_path.insert(entry.path.clone(), row.line()) {
            let cause = format!("its file is on line {first} too, and would be tested against itself");
            return Err(Error::at(Place::Line(row.line()), cause));
        }
        entries.push(entry);
    }
    check_spellings("writer", table, entries.iter().map(|entry| Some(entry.writer.as_str())))?;
    check_spellings("split", table, entries.iter().map(|entry| entry.split.as_deref()))?;
    check_none_is_lost(table, &entries)?;
    if entries.is_empty() {
        return Err(Error::invalid("there are no rows below the header"));
    }
    Ok(entries)
}

/// Refuses names that differ only in letter case, width, Unicode form or a final point. They may be one or
/// two, and a wrong guess would change the error rates in silence.
fn check_spellings<'a>(
    what: &str,
    table: &Table,
    names: impl Iterator<Item = Option<&'a str>>,
) -> Result<()> {
    let mut first_by_folded = HashMap::new();
    for (name, line) in names.zip(table.rows()).filter_map(|(name, row)| Some((name?, row.line()))) {
        let folded = name.nfkc().collect::<String>().trim_end_matches('.').to_lowercase();
        let (first, first_line) = *first_by_folded.entry(folded).or_insert((name, line));
        if first != name {
            let cause = format!(
                "the {what} {name:?} looks like {first:?} on line {first_line}; spell them alike, or further apart"
            );
            return Err(Error::at(Place::Line(line), cause));
        }
    }
    Ok(())
}

/// Refuses rows that no trial would use, which would improve the figures in silence.
fn check_none_is_lost(table: &Table, entries: &[Entry]) -> Result<()> {
    let genuine = entries.iter().filter(|entry| entry.label == Label::Genuine);
    let signers: HashSet<_> = genuine.map(|entry| &entry.writer).collect();
    let has_splits = entries.iter().any(|entry| entry.split.is_some());
    for (entry, row) in entries.iter().zip(table.rows()) {
        let cause = if !signers.contains(&entry.writer) {
            format!("it forges the writer {:?}, who has no genuine row", entry.writer)
        } else if has_splits && entry.split.is_none() {
            "its split is empty, though other rows have one".to_owned()
        } else {
            continue;
        };
        return Err(Error::at(Place::Line(row.line()), cause));
    }
    Ok(())
}

pub(super) fn split_name(cell: &str) -> String {
    let name = cell.to_lowercase();
    match name.as_str() {
        "training" => "train".into(),
        "testing" => "test".into(),
        _ => name,
    }
}

fn parse_label(cell: &str) -> Option<Label> {
    match cell.to_lowercase().as_str() {
        "genuine" | "original" | "real" => Some(Label::Genuine),
        "forged" | "forgery" | "skilled" | "fake" => Some(Label::Forged),
        _ => None,
    }
}

fn sitting(table: &Table, row: Row<'_>, column: usize) -> Result<u32> {
    // pandas writes 1.0 in a column that has blanks.
    let number = row.cell(column).replace(',', ".").parse::<f64>().ok();
    let whole = number.filter(|number| f64::from(*number as u32) == *number);
    whole.map(|number| number as u32).ok_or_else(|| table.unexpected(row, column, "a whole number"))
}
