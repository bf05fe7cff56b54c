//! What is written reads back.
#![cfg(test)]

use OutputFormat::{Csv, InkMl, Iso, Json, Png, SignaturePad, Svg};
use paraph::{Motion, OutputFormat, Pen, ReadOptions, Sample, Trace};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tiny_skia::Pixmap;

fn pens() -> impl Strategy<Value = Pen> {
    let point = (-1.0..1.0, -1.0..1.0, prop_oneof![9 => 1.0..30.0, 1 => 0.0..30_000.0], 0.01..1.0, 0..6_i64);
    (vec(point, 3..40), -3..6, any::<[bool; 2]>()).prop_map(|(points, size, [is_timed, is_pressed])| {
        let size = 10_f64.powi(size);
        let channel =
            |value: fn(&(f64, f64, f64, f64, i64)) -> f64| points.iter().map(value).collect::<Vec<_>>();
        let scaled = |values: Vec<f64>| values.iter().map(|value| value * size).collect();
        let steps = channel(|point| point.2);
        let trace = Trace {
            x: scaled(channel(|point| point.0)),
            y: scaled(channel(|point| point.1)),
            t: is_timed.then(|| (0..steps.len()).map(|end| steps[..=end].iter().sum()).collect()),
            pressure: is_pressed.then(|| scaled(channel(|point| point.3))),
            stroke: Some(points.iter().map(|point| point.4 / 5).collect()),
            down: None,
        };
        Pen::new(trace).unwrap()
    })
}

/// Positions from the first point, as a share of the furthest; then pressure as a share of the greatest.
fn shape(pen: &Pen) -> Vec<f64> {
    let shares = |values: Vec<f64>| {
        let most = values.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
        values.into_iter().map(move |value| value / most)
    };
    let offsets = [pen.x(), pen.y()].into_iter().flat_map(|axis| axis.iter().map(|value| value - axis[0]));
    shares(offsets.collect()).chain(shares(pen.pressure().unwrap_or_default().to_vec())).collect()
}

fn are_near(a: &[f64], b: &[f64], slack: f64) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() <= slack)
}

fn reread(sample: &Sample, format: OutputFormat) -> Sample {
    ReadOptions::default().parse(&sample.to_bytes(format).unwrap()).unwrap().sample
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn ink_keeps_its_shape_strokes_and_times_and_gains_none(pen in pens()) {
        for format in [Json, Csv, InkMl, Iso, SignaturePad] {
            let Sample::Pen(back) = reread(&pen.clone().into(), format) else { panic!() };
            let (slack, ms) = if format == Iso { (2e-4, 0.25) } else { (1e-9, 1e-9) };
            assert_eq!(back.strokes(), pen.strokes(), "{format}");
            assert!(are_near(&shape(&back), &shape(&pen), slack), "{format}");
            assert!(are_near(back.t().unwrap_or_default(), pen.t().unwrap_or_default(), ms), "{format}");
            if format == SignaturePad {
                assert!(back.pressure().unwrap_or_default().iter().all(|value| (0.0..=1.0).contains(value)));
            }
        }
    }
}

#[test]
fn motion_is_written_where_a_format_can_hold_it() {
    let axes = [vec![1.0, 2.5], vec![0.0, -1.0], vec![9.75, 9.5]];
    let motion = Sample::from(Motion::new(axes, vec![0.0, 10.0]).unwrap());
    assert_eq!(reread(&motion, Json), motion);
    assert_eq!(motion.to_bytes(Csv).unwrap(), b"t_ms,ax,ay,az\n0,1,0,9.75\n10,2.5,-1,9.5\n");
    assert_eq!(String::from_utf8(motion.to_bytes(Svg).unwrap()).unwrap().matches("<polyline").count(), 3);
    for format in [InkMl, Iso, SignaturePad] {
        assert!(motion.to_bytes(format).unwrap_err().to_string().contains("holds only pen traces"));
    }
}

#[test]
fn faults_in_our_json_are_named() {
    for (json, expected) in [
        (r#"{"paraph":2,"x":"anything"}"#, "version 2 of Paraph's JSON"),
        (r#"{"paraph":1,"kind":"pen","x":[1],"y":[1],"time":[1]}"#, "unknown field `time`"),
        (r#"{"paraph":1,"kind":"pen","x":[1]}"#, "a pen sample needs `y`"),
        (r#"{"paraph":1,"kind":"pen","x":[1],"y":[1,2]}"#, "y has 2 values for 1 points"),
        (&format!(r#"{{"paraph":1,"x":[{}0]}}"#, "0,".repeat(500_000)), "over 500000 points"),
    ] {
        let error = ReadOptions::default().parse(json.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_picture_is_fitted_and_upright_and_shows_dots() {
    let draw = |table: &[u8]| {
        let png = ReadOptions::default().parse(table).unwrap().sample.to_bytes(Png).unwrap();
        Pixmap::decode_png(&png).unwrap()
    };
    // A bar along the top, and a dot below its right end.
    let picture = draw(b"x,y,stroke\n0,0,0\n8,0,0\n8,1,1\n");
    let is_dark = |(x, y)| picture.pixel(x, y).unwrap().red() < 100;
    assert_eq!((picture.width(), picture.height()), (800, 128));
    assert_eq!([(400, 16), (784, 112), (400, 112), (784, 64)].map(is_dark), [true, true, false, false]);
    assert!(draw(b"x,y\n5,5\n").pixel(16, 16).unwrap().red() < 100);
}
