//! The kernel against the naive version, at every level this CPU runs and at every vector width.

use fearless_simd::{Fallback, Level, Simd, f32x16};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};

use super::{Outcome, Want, naive, warp, warp_natively};
use crate::{Dtw, Series, Steps};

type Kernel = Box<dyn Fn(Dtw, &Series, &Series, Want) -> Outcome>;

const PATTERNS: [Steps; 2] = [Steps::Plain, Steps::SlopeConstrained];

fn native<S: Simd>(simd: S) -> Kernel {
    Box::new(move |dtw, a, b, want| warp_natively(simd, dtw, a, b, want))
}

/// AVX-512's shape, on narrower registers.
fn sixteen_lanes<S: Simd>(simd: S) -> Kernel {
    Box::new(move |dtw, a, b, want| warp::<S, f32x16<S>>(simd, dtw, a, b, want))
}

fn kernels() -> Vec<(&'static str, Kernel)> {
    let level = Level::new();
    let candidates = [
        ("scalar", Some(native(Fallback::new()))),
        #[cfg(target_arch = "x86_64")]
        ("sse2", level.as_sse2().map(native)),
        #[cfg(target_arch = "x86_64")]
        ("sse4.2", level.as_sse4_2().map(native)),
        #[cfg(target_arch = "x86_64")]
        ("avx2", level.as_avx2().map(native)),
        #[cfg(target_arch = "x86_64")]
        ("avx512", level.as_avx512().map(native)),
        #[cfg(target_arch = "x86_64")]
        ("16 lanes", level.as_avx2().map(sixteen_lanes)),
        #[cfg(target_arch = "aarch64")]
        ("neon", level.as_neon().map(native)),
        #[cfg(target_arch = "aarch64")]
        ("16 lanes", level.as_neon().map(sixteen_lanes)),
    ];
    candidates.into_iter().filter_map(|(name, kernel)| Some((name, kernel?))).collect()
}

fn is_close(actual: f64, expected: f64) -> bool {
    actual == expected || (actual / expected - 1.0).abs() <= 1e-4
}

/// Checks distance, path and symmetry on every kernel.
fn check_against(expected: f64, dtw: Dtw, a: &Series, b: &Series) {
    for (name, kernel) in kernels() {
        let case = format!("{name}, {dtw:?}, {} by {} by {}", a.len(), b.len(), a.channel_count());
        let distance = |a, b| kernel(dtw, a, b, Want::Distance).unwrap().map(|found| found.distance);
        let alignment = kernel(dtw, a, b, Want::Path).unwrap();
        assert_eq!(distance(a, b), distance(b, a), "{case}");
        assert_eq!(distance(a, b), alignment.as_ref().map(|found| found.distance), "{case}");
        let Some(found) = alignment else {
            assert!(expected.is_infinite() && dtw.steps != Steps::Plain, "{case}: no path");
            continue;
        };
        assert!(is_close(found.distance.into(), expected), "{case}: {} for {expected}", found.distance);
        assert!(is_close(naive::path_cost(dtw, a, b, &found.path), expected), "{case}: not the best path");
    }
}

fn check(dtw: Dtw, a: &Series, b: &Series) {
    check_against(naive::distance(dtw, a, b), dtw, a, b);
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn noise(rng: &mut TestRng, len: usize, channels: usize) -> Series {
    let values: Vec<f32> = (0..len * channels).map(|_| rng.next_u32() as i32 as f32 / 1e9).collect();
    Series::from_frames(&values, channels).unwrap()
}

fn mapped(series: &Series, change: impl Fn(f32) -> f32) -> Series {
    let changed = |channel: &[f32]| channel.iter().map(|&value| change(value)).collect::<Vec<_>>();
    Series::from_channels(series.channels().map(changed)).unwrap()
}

#[test]
fn agrees_at_every_length_near_a_lane_or_strip_width() {
    let lengths = || (1..=20).chain(29..=36).chain(61..=68).chain(127..=130);
    let rng = &mut seeded();
    for (n, m) in lengths().flat_map(|n| lengths().filter(move |&m| m <= n).map(move |m| (n, m))) {
        for channels in [1, 3] {
            let (a, b) = (noise(rng, n, channels), noise(rng, m, channels));
            for dtw in PATTERNS.map(|steps| Dtw::new().steps(steps)) {
                for dtw in [dtw, dtw.band(0), dtw.band(2), dtw.band(41)] {
                    check(dtw, &a, &b);
                }
            }
        }
    }
}

#[test]
fn a_series_is_exactly_zero_from_itself_along_the_diagonal() {
    for (len, channels) in [(1, 1), (300, 1), (300, 12)] {
        // Rounding makes runs of equal frames, so that other paths cost nothing too.
        let series = mapped(&noise(&mut seeded(), len, channels), |value| value.round() + 1e6);
        for (name, kernel) in kernels() {
            for steps in PATTERNS {
                let found = kernel(Dtw::new().steps(steps), &series, &series, Want::Path).unwrap().unwrap();
                assert_eq!(found.distance, 0.0, "{name}");
                assert!(found.path.into_iter().eq((0..len).map(|i| (i, i))), "{name}");
            }
        }
    }
}

#[test]
fn near_identical_series_keep_their_small_distance() {
    for (channels, offset) in [(1, 0.0), (1, 1e5), (9, 0.0), (9, 1e5)] {
        let a = mapped(&noise(&mut seeded(), 150, channels), |value| value + offset);
        check(Dtw::new(), &a, &mapped(&a, f32::next_up));
    }
}

#[test]
fn a_repeated_cost_does_not_pile_up_rounding() {
    let len = 9_000;
    let zeros = Series::from_channels([vec![0.0; len]]).unwrap();
    for cost in [0.927, 1.854, 0.237] {
        let plain_sum: f32 = vec![cost; len].iter().sum();
        assert!(!is_close(plain_sum.into(), f64::from(cost) * len as f64), "{cost} is too easy");
        let constant = mapped(&zeros, |_| cost);
        check_against(f64::from(cost) * len as f64, Dtw::new().band(20), &zeros, &constant);
    }
}

#[test]
fn the_largest_values_do_not_overflow() {
    let high = Series::from_channels(vec![[Series::MAX_MAGNITUDE; 2]; Series::MAX_CHANNELS]).unwrap();
    let found = Dtw::new().distance(&high, &mapped(&high, |value| -value)).unwrap();
    assert!(found.is_finite() && found > Series::MAX_MAGNITUDE);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_on_any_shape_band_and_scale(
        (n, m) in (1..600_usize, 1..600_usize),
        channels in prop_oneof![Just(1), 2..14_usize],
        radius in prop::option::of(prop_oneof![0..8_usize, 0..300_usize, Just(usize::MAX)]),
        steps in prop::sample::select(&PATTERNS),
        scale in prop::sample::select(&[1e-30, 1e-3, 1.0, 1e8_f32]),
        offset in prop::sample::select(&[0.0, 1e5_f32]),
        with_ties: bool,
        seed: [u8; 32],
    ) {
        let rng = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        let shape = |value: f32| (if with_ties { value.round() } else { value } + offset) * scale;
        let [a, b] = [n, m].map(|len| mapped(&noise(rng, len, channels), shape));
        check(Dtw { radius, steps }, &a, &b);
    }
}
