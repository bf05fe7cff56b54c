//! The readers, on the public sets and on files that other programs wrote.
#![cfg(test)]

use std::path::PathBuf;

use paraph::Sample;
use paraph::table::Table;

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA")).join(path)
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn every_file_of_the_pen_sets_is_read_with_timing() {
    for set in
        ["svc2004-task1", "svc2004-task2", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen", "mobisig"]
    {
        let manifest = std::fs::read(data(set).join("manifest.csv")).unwrap();
        let table = Table::parse(&manifest, |header| header.iter().any(|heading| heading.name() == "path"));
        let table = table.unwrap().unwrap();
        let column = table.column(&["path"]).unwrap().unwrap();
        assert!(table.rows().len() > 100, "{set}");
        for path in table.rows().map(|row| data(set).join(row.cell(column))) {
            let seconds = paraph::read(&path).unwrap().duration_s().unwrap();
            assert!((0.05..120.0).contains(&seconds), "{}: {seconds} s", path.display());
        }
    }
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn exports_of_other_programs_are_read() {
    for (path, points, strokes, seconds) in [
        ("other/wacom-sensor-data.csv", 880, 4, 6.539),
        ("signature_pad/v3_face.json", 18, 3, 1.815),
        ("signature_pad/v4.0_face.json", 18, 3, 1.815),
        ("signature_pad/v5_face.json", 18, 3, 1.815),
        ("signature_pad/v5_square.json", 25, 1, 4.296),
    ] {
        let Sample::Pen(pen) = paraph::read(data("samples").join(path)).unwrap() else { panic!("{path}") };
        assert_eq!((pen.recorded_points(), pen.strokes().len()), (points, strokes), "{path}");
        assert!((pen.duration_s().unwrap() - seconds).abs() < 0.001, "{path}");
    }
}
