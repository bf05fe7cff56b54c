//! ISO/IEC 19794-7 records, laid out by hand.
#![cfg(test)]

use paraph::{OutputFormat, Pen, ReadOptions, Sample, Trace};

/// X, Y, DT and F. X has 2000 units a metre and a range, Y 1000, and DT is constant at 200 Hz.
const STEADY: &[u8] = b"SDI\0 10\0\xC0\xC0\xE0\xD7\xA0\0\0\xFF\xFF\x80\xCF\xA0\x84\xBC\x80\0\0\x80\0\0\x04\
    \x80\x02\x80\x01\0\x09\x7F\xFC\x80\x03\0\x08\x80\0\x80\0\0\0\x80\x06\x7F\xFF\0\x07\0\x02ok";
/// X, Y, Z, T in milliseconds, and S.
const STAMPED: &[u8] = b"SDI\0 10\0\xE1\x20\0\0\0\x80\xCF\xA0\0\0\0\0\0\x03\
    \x80\x01\x80\x02\0\0\0\x05\x01\x80\x02\x80\x02\0\x09\0\x0F\0\x80\x03\x80\x04\0\0\x01\x05\x01";

fn parse(bytes: &[u8]) -> paraph::Result<Pen> {
    let Sample::Pen(pen) = ReadOptions::default().parse(bytes)?.sample else { panic!() };
    Ok(pen)
}

#[test]
fn scales_give_millimetres_and_a_steady_rate_and_force_parts_strokes() {
    let pen = parse(STEADY).unwrap();
    assert_eq!((pen.x(), pen.y()), (&[1.0, -2.0, 3.0][..], &[-1.0, -3.0, 1.0][..]));
    assert_eq!((pen.t().unwrap(), pen.strokes()), (&[0.0, 5.0, 15.0][..], &[0..2, 2..3][..]));
    assert_eq!(pen.pressure().unwrap(), [9.0, 8.0, 7.0]);
}

#[test]
fn the_tip_switch_parts_strokes() {
    let pen = parse(STAMPED).unwrap();
    assert_eq!((pen.t().unwrap(), pen.strokes()), (&[0.0, 10.0, 256.0][..], &[0..2, 2..3][..]));

    let mut repeated = STAMPED.to_vec();
    repeated[STAMPED.len() - 17] = 1;
    let pen = parse(&repeated).unwrap();
    assert_eq!((pen.x(), pen.t().unwrap(), pen.strokes().len()), (&[1.0, 3.0][..], &[0.0, 256.0][..], 2));
}

#[test]
fn faults_and_other_editions_are_named() {
    let refusal = |bytes: &[u8]| parse(bytes).unwrap_err().to_string();
    (4..STEADY.len()).for_each(|end| assert!(refusal(&STEADY[..end]).contains("is cut"), "{end}"));
    assert!(refusal(&[STEADY, STEADY].concat()).contains("bytes follow"));
    assert!(refusal(b"SDI\x00020\0\0\0").contains("2014 edition"));
    assert!(refusal(b"\x5F\x2E\x02\x80\x80").contains("compact format"));
    assert!(refusal(b"SDI\0 10\0\xC0\0\0\0\0\0\xFF\xFF\xFF").contains("over 500000 points"));
}

#[test]
fn long_pauses_and_long_signatures_keep_their_milliseconds() {
    let written = |t: &[f64], stroke: Vec<i64>| {
        let trace =
            Trace { x: t.into(), y: t.into(), t: Some(t.into()), stroke: Some(stroke), ..Trace::default() };
        parse(&Sample::from(Pen::new(trace).unwrap()).to_bytes(OutputFormat::Iso).unwrap()).unwrap()
    };
    let paused = [0.0, 7.0, 60_008.0, 3_660_001.0, 3_660_012.0];
    assert_eq!(written(&paused, vec![0, 0, 0, 1, 1]).t().unwrap(), paused);
    let long: Vec<f64> = (0..70_000).map(|point| f64::from(point) * 7.5).collect();
    assert_eq!(written(&long, vec![0; long.len()]).t().unwrap(), long);
    assert_eq!(written(&[0.0, 1e6, 1e6 + 5.0], vec![0; 3]).t().unwrap(), [0.0, 65_535.0, 65_540.0]);
}
