//! No input makes a reader panic, or gives a sample that breaks its promises.
#![cfg(test)]

mod formats_common;

use formats_common::{archive, sheet, workbook_parts};
use paraph::{OutputFormat, ReadOptions, Sample};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const TABLE: &str = "x,y,t,pressure,stroke\n1.5,2,0,0.2,0\n3,4,10,0.4,0\n5,6,90,0.3,1\n";
const FILES: &[&str] = &[
    "3\r\n1 5 1000 0 9 9 30\r\n2 6 1010 1 9 9 40\r\n3 7 1100 0 9 9 50\r\n",
    "AB-1 2\n\t1 5 30 1 1\n\t2 6 40 1 1\n",
    "1 5 30\n2 6 0\n2 6 0\n3 7 50\n",
    r#"[[{"x":1,"y":2,"time":0}],[{"x":"3","y":4,"time":9}]]"#,
    r#"[{"penColor":"red","points":[{"x":1,"y":2,"time":0,"pressure":0.5},{"x":3,"y":4,"time":9}]}]"#,
    TABLE,
    r##"<ink><definitions><timestamp id="s" time="5"/><context id="c" timestampRef="#s"><inkSource><traceFormat>
    <channel name="X"/><channel name="Y"/><channel name="T" units="s"/><intermittentChannels><channel name="F"/>
    </intermittentChannels></traceFormat></inkSource></context></definitions><traceGroup contextRef="#c">
    <trace>1 2 0 #A,'3'-4'.01,"1"1"0 ?,***5</trace><trace timeOffset="90">0 0 0</trace></traceGroup></ink>"##,
    "Title\n\nX (px);Y (px);time;pen_down\n\"1,5\";1.234,5;2025-01-31T09:30:00.10Z;true\n3;4;2025-01-31T09:30:00.12Z;1\n",
    "idx\tx\ty\tt\tbutton\n-\tpx\tpx\ts\t-\n0\t1\t2\t0.01\t0\n0\t3\t4\t0.02\t1\n1\t5\t6\t0.5\t0\n1\t7\t8\t0.51\t1\n",
    "x,y,timestamp,fingerarea,velocityx,velocityy\n1,2,1000,1,0,0\n3,4,1016,1,5,5\n",
];
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "\n", "\r", ",", ";", "\t", " ", "\"", ".", "-", ":", "0", "9", "NaN", "1e308", "-1e308", "1e-320",
    "99999999999999999999", "[", "]", "{", "}", "null", "é", "\u{feff}", "x", "<row>", "</row>", " r=\"B9\"",
    " t=\"s\"", " s=\"7\"",
];

type Edit = (Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let piece = prop_oneof![4 => select(PIECES).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..3)];
    vec((any::<Index>(), prop_oneof![9 => 0..4usize, 1 => Just(usize::MAX)], piece), 1..4)
}

fn edited(file: impl Into<Vec<u8>>, edits: Vec<Edit>) -> Vec<u8> {
    let mut bytes = file.into();
    for (at, removed, piece) in edits {
        let start = at.index(bytes.len() + 1);
        bytes.splice(start..start.saturating_add(removed).min(bytes.len()), piece);
    }
    bytes
}

fn check(bytes: &[u8]) {
    match ReadOptions::default().parse(bytes).map(|reading| reading.sample) {
        Ok(Sample::Pen(pen)) => {
            let t = pen.t().unwrap_or_default();
            assert!(t.is_sorted() && pen.x().iter().chain(pen.y()).chain(t).all(|value| value.is_finite()));
            assert_eq!(pen.strokes().last().map(|stroke| stroke.end), Some(pen.x().len()));
            let sample = Sample::from(pen);
            for format in
                [OutputFormat::Json, OutputFormat::InkMl, OutputFormat::Iso, OutputFormat::SignaturePad]
            {
                ReadOptions::default().parse(&sample.to_bytes(format).unwrap()).unwrap();
            }
        }
        Ok(other) => panic!("{other:?}"),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}

#[test]
fn the_files_are_valid_before_they_are_edited() {
    let workbook = archive(&workbook_parts(&[&sheet(TABLE)])).unwrap();
    for file in FILES.iter().map(|file| file.as_bytes()).chain([&workbook[..]]) {
        ReadOptions::default().parse(file).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn arbitrary_bytes(
        start in select(&["", "2\n", "A 2\n", "1 2 0\n", "[[", "<ink><trace>", "{\"paraph\":1,", "SDI\0 10\0", "x,y,t\n", "PK\x03\x04"][..]),
        rest in vec(1..=u8::MAX, 0..200),
    ) {
        check(&[start.as_bytes(), &rest].concat());
    }

    #[test]
    fn edited_text_files(edits in edits()) {
        FILES.iter().for_each(|&file| check(&edited(file, edits.clone())));
    }

    #[test]
    fn edited_files_of_our_own(edits in edits(), at in any::<Index>(), bits in any::<u8>()) {
        let sample = ReadOptions::default().parse(TABLE.as_bytes()).unwrap().sample;
        for format in [OutputFormat::Json, OutputFormat::InkMl, OutputFormat::Iso] {
            let mut file = sample.to_bytes(format).unwrap();
            check(&edited(file.clone(), edits.clone()));
            *at.get_mut(&mut file) ^= bits;
            check(&file);
        }
    }

    #[test]
    fn edited_workbooks(edits in edits(), part in any::<Index>()) {
        let parts = workbook_parts(&[&sheet(TABLE)]);
        check(&edited(archive(&parts).unwrap(), edits.clone()));
        let mut parts: Vec<_> = parts.into_iter().map(|(name, xml)| (name, xml.into_bytes())).collect();
        let (_, xml) = part.get_mut(&mut parts);
        *xml = edited(xml.clone(), edits);
        check(&archive(&parts).unwrap());
    }
}
