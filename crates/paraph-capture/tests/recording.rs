//! Synthetic streams of text lines, played to a recorder with no port and no clock.
#![cfg(test)]

use std::io::{self, Cursor, Read, Write};

use paraph::Motion;
use paraph::synth::{Signer, derive_motion};
use paraph_capture::{Event, Fault, Protocol, Recorder, Settings};

type Axes = [f64; 3];

const LINES: Settings =
    Settings { protocol: Protocol::Lines, rate_hz: Some(200.0), pause_s: 1.5, max_length_s: 30.0 };

/// Gives its bytes in pieces that cut lines, and then is unplugged.
struct Tape(Cursor<Vec<u8>>);

impl Read for Tape {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..61])
    }
}

impl Write for Tape {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        panic!("a device that sends lines must be sent nothing")
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The signatures, and the faults that cost one or else came before the tape's end.
fn play(settings: Settings, bytes: impl Into<Vec<u8>>) -> (Vec<Motion>, Vec<(Fault, bool)>) {
    let bytes = bytes.into();
    let mut recorder = Recorder::new(settings, move || Ok(Tape(Cursor::new(bytes.clone())))).unwrap();
    let (mut signatures, mut faults) = (Vec::new(), Vec::new());
    for event in std::iter::repeat_with(|| recorder.poll()).flatten() {
        match event {
            Event::Signature(motion) => signatures.push(motion),
            Event::Fault { fault, is_signature_lost } => {
                faults.extend(
                    (fault != Fault::Unplugged || is_signature_lost).then_some((fault, is_signature_lost)),
                );
                if fault == Fault::Unplugged {
                    break;
                }
            }
            _ => {}
        }
    }
    (signatures, faults)
}

/// A level with about 0.002 of noise.
fn rest_at(level: Axes, seconds: f64) -> Vec<Axes> {
    let noise = |n: usize| ((n as f64 * 12.9898).sin() * 43758.5453).fract() * 0.003;
    (0..(seconds * 200.0) as usize).map(|n| [0, 1, 2].map(|axis| level[axis] + noise(3 * n + axis))).collect()
}

fn rest(seconds: f64) -> Vec<Axes> {
    rest_at([0.0, 0.0, 1.0], seconds)
}

fn loops(seconds: f64) -> Vec<Axes> {
    let angle = |n: usize| n as f64 / 7.0;
    (0..(seconds * 200.0) as usize).map(|n| [0.2 * angle(n).sin(), 0.2 * angle(n).cos(), 1.0]).collect()
}

fn text(parts: &[Vec<Axes>], line: impl Fn(usize, Axes) -> String) -> String {
    parts.concat().into_iter().enumerate().map(|(n, axes)| line(n, axes)).collect()
}

fn plain(parts: &[Vec<Axes>]) -> String {
    text(parts, |_, [x, y, z]| format!("{x},{y},{z}\n"))
}

/// The seconds of each signature, without the half second at each end and the meter's lag.
fn lengths(signatures: &[Motion]) -> Vec<f64> {
    signatures.iter().map(|motion| ((motion.duration_s() - 1.15) * 5.0).round() / 5.0).collect()
}

#[test]
fn lines_are_read_as_sketches_print_them() {
    let spellings: [fn(usize, Axes) -> String; 6] = [
        |_, [x, y, z]| format!("{x}\t{y}\t{z}\r\n"),
        |_, [x, y, z]| format!("X: {x}  Y: {y}  Z: {z} m/s^2\r"),
        |n, [x, y, z]| format!("{}, {x}, {y}, {z}\n", 900 + n * 5),
        |n, [x, y, z]| format!("t={} ax={x} ay={y} az={z}\n", n * 5000),
        |n, [x, y, z]| format!("{};{x};{y};{z}\n", n as f64 / 200.0).replace('.', ","),
        |n, [x, y, z]| if n == 50 { "1.2.3,4\u{fffd}\n".into() } else { format!("{x},{y},{z}\n") },
    ];
    let parts = [rest(2.0), loops(2.0), rest(2.0)];
    let clean = play(LINES, plain(&parts)).0.remove(0);
    for spelling in spellings {
        let stream = "7,0.98\r\nMPU6050 test 1 2 3\r\n\r\nt,x,y,z\r\n".to_owned() + &text(&parts, spelling);
        let (signatures, faults) = play(LINES, stream);
        assert_eq!((lengths(&signatures), faults), (vec![2.0], vec![]));
        assert!((signatures[0].rate_hz().unwrap() - 200.0).abs() < 0.01);
        assert!(signatures[0].axes()[1].windows(400).any(|run| run == &clean.axes()[1][120..520]));
    }
}

#[test]
fn knocks_start_nothing_and_pauses_end_nothing() {
    let knock = || [loops(0.05), rest(0.4)].concat();
    let knocks = [rest(2.0), knock(), knock(), knock(), rest(2.0)].concat();
    let tilted = rest_at([0.3, 0.0, 0.9], 2.0);
    let (signatures, faults) = play(LINES, plain(&[knocks, loops(1.0), rest(1.2), loops(0.2), tilted]));
    assert_eq!((lengths(&signatures), faults), (vec![2.4], vec![]));
}

#[test]
fn a_pause_too_short_to_end_a_signature_starts_none() {
    assert_eq!(play(LINES, plain(&[loops(0.5), rest(1.4), loops(1.0), rest(2.0)])).0, []);
}

#[test]
fn a_sensor_without_noise_may_flicker() {
    let stream = [vec![[0.0, 0.0, 1.0]; 400], rest(3.0), loops(1.0), rest(2.0)];
    let coarse = text(&stream, |n, [x, y, z]| {
        let flicker = f64::from((400..700).contains(&n) && n % 30 < 15);
        format!("{},{},{}\n", (x * 100.0).round() + flicker, (y * 100.0).round(), (z * 100.0).round())
    });
    assert_eq!(lengths(&play(LINES, coarse).0), [1.0]);
}

#[test]
fn a_broken_signature_is_dropped_and_the_next_is_kept() {
    let timed = |parts: &[Vec<Axes>]| text(parts, |n, [x, y, z]| format!("{},{x},{y},{z}\n", n * 5));
    let (start, next) =
        (timed(&[rest(2.0), loops(2.0)]), timed(&[loops(1.5), rest(2.0), loops(1.0), rest(2.0)]));
    for (limit, middle, fault) in [
        (30.0, "", Fault::ClockJumped),
        (30.0, "boot\nboot\nboot\nboot\n", Fault::NotReadings),
        (1.5, "", Fault::TooLong),
    ] {
        let (signatures, faults) =
            play(Settings { max_length_s: limit, ..LINES }, [&start, middle, &next].concat());
        assert_eq!((lengths(&signatures), faults[0]), (vec![1.0], (fault, true)));
    }
    assert_eq!(play(LINES, start), (vec![], vec![(Fault::Unplugged, true)]));
}

#[test]
fn streams_that_are_no_readings_are_named() {
    let first_fault = |settings, stream: String| play(settings, stream).1[0].0;
    assert_eq!(first_fault(LINES, "1".repeat(1000)), Fault::NotReadings);
    assert_eq!(first_fault(LINES, "1,2\n".repeat(200)), Fault::NotReadings);
    assert_eq!(first_fault(LINES, "1,nan,inf\n".repeat(200)), Fault::NotReadings);
    assert_eq!(first_fault(LINES, "1,2,3,4\n".repeat(200)), Fault::NotAClock);
    assert_eq!(first_fault(Settings { rate_hz: None, ..LINES }, "1,2,3\n".repeat(200)), Fault::NoRate);
    // A clock that stops must not fill the memory.
    let stopping = (0..paraph::MAX_POINTS + 100).map(|n| format!("{},1,2,3\n", n.min(50))).collect();
    assert_eq!(first_fault(LINES, stopping), Fault::NotAClock);
}

#[test]
fn derived_signatures_are_kept_whole_or_not_at_all() {
    for seed in 0..60 {
        let pen = Signer::new(seed).sign(0).unwrap();
        let motion = derive_motion(&pen, seed).unwrap();
        let readings: Vec<Axes> = (0..motion.t().len()).map(|n| motion.axes().map(|axis| axis[n])).collect();
        // Derived motion has at least 40 readings of rest at each end.
        let (before, after) = (readings[..40].repeat(10), readings[readings.len() - 40..].repeat(10));
        let (signatures, _) = play(LINES, plain(&[before, readings.clone(), after.clone()]));
        assert_eq!(signatures.len(), 1, "signer {seed}");
        let spare_s = signatures[0].duration_s() - pen.duration_s().unwrap();
        // Two margins of 0.5 s, the meter's window of 0.16 s, and the first and last strokes' smoothing.
        assert!((0.7..1.4).contains(&spare_s), "signer {seed} has {spare_s} s to spare");

        // Joining in the middle, as after replugging.
        for skipped in (260..readings.len()).step_by(60) {
            let (signatures, _) = play(LINES, plain(&[readings[skipped..].to_vec(), after.clone()]));
            assert_eq!(signatures, [], "signer {seed} from reading {skipped}");
        }
    }
}
