//! Times the kernel for `bench/kernel.py`.
//!
//! `time_warp CHANNELS SECONDS < PAIR`, where `PAIR` is two equally long series of interleaved little-endian
//! `f32`. Spends `SECONDS` on each call and prints its quickest run, with the distances, as JSON.

use std::error::Error;
use std::hint::black_box;
use std::io::Read;
use std::time::{Duration, Instant};

use paraph_dtw::{Dtw, Series, Steps, simd_level};

fn quickest<T>(budget: Duration, call: impl Fn() -> T) -> f64 {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < budget {
        let before = Instant::now();
        black_box(call());
        best = best.min(before.elapsed());
    }
    best.as_secs_f64()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [channels, seconds] = arguments.as_slice() else {
        return Err("usage: time_warp CHANNELS SECONDS < PAIR".into());
    };
    let (channels, budget) = (channels.parse()?, Duration::try_from_secs_f64(seconds.parse()?)?);
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let values: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let (a, b) = values.split_at(values.len() / 2);
    let (a, b) = (Series::from_frames(a, channels)?, Series::from_frames(b, channels)?);

    let dtw = Dtw::new();
    println!(
        r#"{{"level": "{}", "plain": {}, "slope_constrained": {}, "distance_s": {}, "align_s": {}}}"#,
        simd_level(),
        dtw.distance(&a, &b)?,
        dtw.steps(Steps::SlopeConstrained).distance(&a, &b)?,
        quickest(budget, || dtw.distance(&a, &b)),
        quickest(budget, || dtw.align(&a, &b)),
    );
    Ok(())
}
