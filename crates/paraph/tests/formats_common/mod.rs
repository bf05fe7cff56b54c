//! Synthetic files for the readers' tests.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The parts of a workbook whose sheets have these `<sheetData>` contents.
pub fn workbook_parts(sheets: &[&str]) -> Vec<(String, String)> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let numbers = || 1..=sheets.len();
    let list: String =
        numbers().map(|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#)).collect();
    let links: String = numbers()
        .map(|n| {
            format!(r#"<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>"#)
        })
        .collect();
    let root = format!(r#"<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>"#);
    let mut parts = vec![
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{list}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ];
    parts.extend(numbers().zip(sheets).map(|(n, rows)| {
        (format!("xl/worksheets/{n}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))
    }));
    parts
}

/// A zip archive of named parts.
pub fn archive(parts: &[(String, impl AsRef<[u8]>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(content.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The rows of a sheet, from comma-separated lines.
pub fn sheet(csv: &str) -> String {
    let cell = |value: &str| match value.parse::<f64>() {
        Ok(_) => format!("<c><v>{value}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    csv.lines().map(|line| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>())).collect()
}
