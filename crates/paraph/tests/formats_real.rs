//! The readers, on the public sets and on files that other programs wrote.
#![cfg(test)]

use std::path::PathBuf;

use paraph::table::Table;
use paraph::{OutputFormat, ReadOptions, Sample};

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA")).join(path)
}

fn paths(set: &str) -> Vec<PathBuf> {
    let manifest = std::fs::read(data(set).join("manifest.csv")).unwrap();
    let table = Table::parse(&manifest, |header| header.iter().any(|heading| heading.name() == "path"));
    let table = table.unwrap().unwrap();
    let column = table.column(&["path"]).unwrap().unwrap();
    assert!(table.rows().len() > 100, "{set}");
    table.rows().map(|row| data(set).join(row.cell(column))).collect()
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn every_file_of_the_pen_sets_is_read_with_timing() {
    for set in
        ["svc2004-task1", "svc2004-task2", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen", "mobisig"]
    {
        for path in paths(set) {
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

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_ink_of_office_is_read_without_timing() {
    for file in data("samples/inkml").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let xml = std::fs::read_to_string(&file).unwrap();
        let Sample::Pen(pen) = paraph::read(&file).unwrap() else { panic!("{file:?}") };
        let traces: Vec<_> =
            xml.split("<inkml:trace ").skip(1).filter_map(|rest| rest.split('<').next()).collect();
        let points = traces.iter().map(|trace| trace.split(',').count()).sum();
        assert_eq!((pen.strokes().len(), pen.x().len(), pen.t()), (traces.len(), points, None), "{file:?}");
    }
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn every_signature_of_task_2_keeps_its_verdict_in_every_format() {
    use OutputFormat::{Csv, InkMl, Iso, Json, SignaturePad};

    let paths = paths("svc2004-task2");
    assert_eq!(paths.len(), 1600);
    let mut worst = [Json, Csv, InkMl, Iso, SignaturePad].map(|format| (format, 0.0_f64));
    for writer in 1..=40 {
        let original = |number| {
            let name = format!("U{writer}S{number}");
            let path = paths.iter().find(|path| path.file_stem().unwrap().eq_ignore_ascii_case(&name));
            paraph::read(path.unwrap()).unwrap()
        };
        let originals: Vec<Sample> = (1..=40).map(original).collect();
        let template = paraph::enroll(&originals[..5]).unwrap();
        for original in &originals {
            let before = template.verify(original).unwrap();
            for (format, worst) in &mut worst {
                let converted = ReadOptions::default().parse(&original.to_bytes(*format).unwrap()).unwrap();
                let after = template.verify(&converted.sample).unwrap();
                assert_eq!(after.decision, before.decision, "writer {writer} in {format}");
                *worst = worst.max((after.score - before.score).abs());
            }
        }
    }
    println!("greatest change of score: {worst:?}");
    assert!(worst.iter().all(|&(_, change)| change < 0.05), "{worst:?}");
}
