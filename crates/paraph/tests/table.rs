//! Tables as people save them.
#![cfg(test)]

mod formats_common;

use formats_common::{archive, sheet, workbook_parts};
use paraph::table::{Heading, MAX_ROWS, Table};

fn parse(bytes: impl AsRef<[u8]>) -> paraph::Result<Option<Table>> {
    Table::parse(bytes.as_ref(), |header| header.iter().any(|heading| heading.name() == "name"))
}

fn rows(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let table = parse(bytes).unwrap().unwrap();
    table.rows().map(|row| format!("{}:{}|{}", row.line(), row.cell(0), row.cell(1))).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    parse(bytes).unwrap_err().to_string()
}

fn workbook(sheets: &[&str]) -> Vec<u8> {
    archive(&workbook_parts(sheets)).unwrap()
}

#[test]
fn every_delimiter_parts_every_kind_of_header() {
    let others: [&[&str]; 8] = [
        &[],
        &["n"],
        &["path", "label", "session", "split"],
        &["Time stamp (in ms)", "Position X (px)", "Position Y (px)"],
        &["Acceleration x (m/s^2)", "Acceleration y (m/s^2)", "Acceleration z (m/s^2)"],
        &["#", "pupil's class & year", "teacher's note"],
        &["\"height, in cm\"", "\"a; b\""],
        &["", "n"],
    ];
    for others in others {
        for delimiter in [",", ";", "\t", ", "] {
            let text = [&["name"], others].concat().join(delimiter) + "\n";
            if delimiter == ", " && text.contains('"') {
                continue;
            }
            let width = parse(&text).unwrap().map(|table| table.header().len());
            assert_eq!(width, Some(others.len() + 1), "{text:?}");
        }
    }
}

#[test]
fn rows_keep_their_lines_below_titles_and_blanks() {
    let text = "sep=;\nClass 3, by name of pupil\n\nName;n;;\n\nAnn;1;;\n;;;\n\"B\nC\";2\n\n\n Di ;3";
    assert_eq!(rows(text), ["6:Ann|1", "8:B\nC|2", "12:Di|3"]);
    assert_eq!(rows(text.replace('\n', "\r\n")), ["6:Ann|1", "8:B\r\nC|2", "12:Di|3"]);
    assert_eq!(rows(text.replace('\n', "\r")), rows(text));
}

#[test]
fn blanks_part_aligned_columns_but_not_words() {
    assert_eq!(rows(format!("  name    n\n{}", "   Ann    1\n".repeat(4)))[3], "5:Ann|1");
    assert_eq!(rows(format!("# name n\n{}", "Bo 2\n".repeat(4)))[0], "2:Bo|2");
    assert_eq!(
        rows("Name of each pupil\nin class 3 b\nname\nAnn Lee\nBo Chan\n"),
        ["4:Ann Lee|", "5:Bo Chan|"]
    );
}

#[test]
fn encodings_give_the_same_text() {
    let (latin, japanese) = ("name,n\nJosé Muñoz,1\n", "name,n\nやまだ はなこ,1\n");
    let utf16: Vec<u8> = format!("\u{feff}{latin}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(utf16), ["2:José Muñoz|1"]);
    assert_eq!(rows(format!("\u{feff}{latin}")), rows(latin));
    assert_eq!(rows(encoding_rs::WINDOWS_1252.encode(latin).0), rows(latin));
    assert_eq!(rows(encoding_rs::SHIFT_JIS.encode(japanese).0), ["2:やまだ はなこ|1"]);
}

#[test]
fn headings_give_a_name_and_a_unit() {
    for (text, name, unit) in [
        ("Pos_X (px)", "posx", Some("px")),
        ("time [µs]", "time", Some("us")),
        ("timeMs", "time", Some("ms")),
        ("Time in seconds", "time", Some("s")),
        ("ts", "ts", None),
        ("t (min)", "t", Some("min")),
    ] {
        let heading = Heading::new(text);
        assert_eq!((heading.name(), heading.unit()), (name, unit));
    }
}

#[test]
fn numbers_are_read_as_spelled_or_called_ambiguous() {
    let numbers = |cells: &str| {
        let table = parse(format!("name;n\n{cells}")).unwrap().unwrap();
        table.numbers([0]).map(|[values]| values).map_err(|error| error.to_string())
    };
    assert_eq!(numbers("1,5\n−2\n1.234,5\n1,5E+02"), Ok(vec![1.5, -2.0, 1234.5, 150.0]));
    assert_eq!(numbers("1,234\n1,234.5\n\"1 000\"\n1'000"), Ok(vec![1234.0, 1234.5, 1000.0, 1000.0]));
    assert_eq!(numbers("1,234\n2,345"), Ok(vec![1.234, 2.345]));
    assert_eq!(numbers("1.234;0,5\n987;1"), Ok(vec![1234.0, 987.0]));
    assert!(
        numbers("987\n1.234").unwrap_err().starts_with("line 3: \"1.234\" may have decimals or thousands")
    );
    assert!(numbers("1.5\n2,5").unwrap_err().starts_with("line 3: name is \"2,5\""));
}

#[test]
fn faults_that_would_lose_data_are_refused() {
    assert_eq!(refusal("name,n\na,\"1\nb,2\n"), "line 2: a quotation mark is never closed");
    assert_eq!(rows("name,n\na,5\" tall"), ["2:a|5\" tall"]);
    assert!(refusal("name,n\na,1,5\n").starts_with("line 2: the row has 3 values and the header has 2"));
    assert!(refusal(format!("name\n{}", "a\n".repeat(MAX_ROWS + 1))).contains("over 500000 rows"));
    let twice = parse("name,n,N\n").unwrap().unwrap().column(&["n"]);
    assert_eq!(twice.unwrap_err().to_string(), "line 1: columns 2 and 3 are both n; rename or remove one");
    assert!(parse("a,b\n1,2\n").unwrap().is_none());
}

#[test]
fn a_workbook_is_read_from_the_one_sheet_with_the_header() {
    let (notes, table) = (sheet("Notes"), sheet("Class 3\n\nName,n\nAnn,1.5\n\nBo,2"));
    assert_eq!(rows(workbook(&[&notes, &table])), ["4:Ann|1.5", "6:Bo|2"]);
    assert_eq!(
        refusal(workbook(&[&table, &table])),
        "sheets \"S1\" and \"S2\" both hold a table; keep only one"
    );
    assert!(refusal(&workbook(&[&table])[..200]).contains("cut, damaged or not an .xlsx"));
}

#[test]
fn a_far_cell_costs_no_more_than_a_near_one() {
    let far = r#"<row r="1048576"><c r="A1048576"><v>7</v></c><c r="XFD1048576"><v>1</v></c></row>"#;
    assert_eq!(rows(workbook(&[&(sheet("name,n") + far)])), ["1048576:7|"]);
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let mut bytes = workbook(&[&sheet("name")]);
    // The unpacked size lies 24 bytes into an entry of the archive's directory.
    let entry = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(refusal(bytes), "the workbook unpacks to over 128 MiB, which is the limit");
}
