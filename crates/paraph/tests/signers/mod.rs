//! Synthetic samples for tests.
#![allow(dead_code, reason = "each test file uses some")]

use paraph::synth::Signer;
use paraph::{Pen, Sample, Template, Trace};

pub fn genuine(seed: u64, attempt: u64) -> Sample {
    Signer::new(seed).sign(attempt).unwrap().into()
}

pub fn forgery(seed: u64, attempt: u64) -> Sample {
    Signer::new(seed).forge(attempt).unwrap().into()
}

/// Attempts 1 to `count`.
pub fn references(seed: u64, count: u64) -> Vec<Sample> {
    (1..=count).map(|attempt| genuine(seed, attempt)).collect()
}

pub fn enrolled(seed: u64) -> Template {
    paraph::enroll(&references(seed, 5)).unwrap()
}

pub fn changed(sample: &Sample, change: impl FnOnce(&mut Trace)) -> Sample {
    let Sample::Pen(pen) = sample else { panic!("not a pen") };
    let mut trace = pen.to_trace();
    change(&mut trace);
    Pen::new(trace).unwrap().into()
}

/// One stroke at 100 Hz, along `course` from 0 to 1.
pub fn drawn(points: u32, course: impl Fn(f64) -> (f64, f64)) -> Sample {
    let (x, y) = (0..points).map(|point| course(f64::from(point) / f64::from(points))).unzip();
    let t = Some((0..points).map(|point| f64::from(point) * 10.0).collect());
    Pen::new(Trace { x, y, t, ..Trace::default() }).unwrap().into()
}

pub fn derived(sample: &Sample, seed: u64) -> Sample {
    let Sample::Pen(pen) = sample else { panic!("not a pen") };
    paraph::synth::derive_motion(pen, seed).unwrap().into()
}

/// Each attempt has its own orientation.
pub fn motion(seed: u64, attempt: u64) -> Sample {
    derived(&genuine(seed, attempt), 100 * seed + attempt)
}

/// Attempts 1 to `count`.
pub fn motions(seed: u64, count: u64) -> Vec<Sample> {
    (1..=count).map(|attempt| motion(seed, attempt)).collect()
}
