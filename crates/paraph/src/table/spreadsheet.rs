//! Writes tables that are safe to open in a spreadsheet.

use crate::Result;

/// Users' text, with an apostrophe before it if a spreadsheet would run it as a formula.
pub fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Rows of one length, as CSV.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(std::io::Error::from)?;
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
