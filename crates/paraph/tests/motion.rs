//! The default motion matcher, on motion derived from synthetic signatures.
#![cfg(test)]

mod signers;

use std::sync::LazyLock;

use paraph::{Decision, Error, Method, Motion, Sample, Template, enroll};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use signers::{derived, forgery, motion, motions};

/// A time and a vector.
type Reading = (f64, [f64; 3]);
type Change = fn(Vec<Reading>) -> Vec<Reading>;

static TEMPLATE: LazyLock<Template> = LazyLock::new(|| enroll(&motions(1, 5)).unwrap());

fn sample(readings: &[Reading]) -> paraph::Result<Sample> {
    let axes = [0, 1, 2].map(|axis| readings.iter().map(|reading| reading.1[axis]).collect());
    Motion::new(axes, readings.iter().map(|reading| reading.0).collect()).map(Sample::from)
}

fn changed(given: &Sample, change: Change) -> Sample {
    let motion: &Motion = given.try_into().unwrap();
    let reading = |(index, &t)| (t, motion.axes().map(|axis: &[f64]| axis[index]));
    sample(&change(motion.t().iter().enumerate().map(reading).collect())).unwrap()
}

fn each(readings: Vec<Reading>, change: impl Fn([f64; 3]) -> [f64; 3]) -> Vec<Reading> {
    readings.into_iter().map(|(t, vector)| (t, change(vector))).collect()
}

fn evenly(vectors: impl IntoIterator<Item = [f64; 3]>) -> Vec<Reading> {
    (0..).map(|index| 5.0 * f64::from(index)).zip(vectors).collect()
}

/// The pen is picked up through a right angle, lies still, is knocked, and lies still again at `rest`.
fn handling([x, y, z]: [f64; 3]) -> impl DoubleEndedIterator<Item = [f64; 3]> {
    (0..500).map(move |index| {
        let share = (f64::from(index - 40) / 140.0).clamp(0.0, 1.0);
        let (sine, cosine) = (1.57 * (1.0 - share * share * (3.0 - 2.0 * share))).sin_cos();
        let since = f64::from(index - 340);
        let knock = if since < 0.0 { 0.0 } else { 2.0 * (-since / 4.0).exp() * since.cos() };
        [cosine * x - sine * y + knock, sine * x + cosine * y, z]
    })
}

/// Other recordings of the same movement, and how far each may move a score.
const RECORDINGS: [(&str, f64, Change); 9] = [
    ("with a wild reading", 0.1, |mut all| {
        let middle = all.len() / 2;
        all[middle].1[1] += 16.0;
        all
    }),
    ("turned", 1e-3, |all| each(all, |[x, y, z]| [0.6 * x - 0.8 * z, y, 0.8 * x + 0.6 * z])),
    ("mirrored", 1e-3, |all| each(all, |[x, y, z]| [y, x, z])),
    ("in counts", 1e-3, |all| each(all, |vector| vector.map(|value| 2048.0 + 450.0 * value))),
    ("without gravity", 1e-3, |all| {
        let rest = all[0].1;
        each(all, |vector| [0, 1, 2].map(|axis| 9.81 * (vector[axis] - rest[axis])))
    }),
    ("half a frame later", 0.7, |all| all[21..].to_vec()),
    ("at an uneven 60 Hz", 0.7, |all| {
        (0..all.len()).filter(|i| matches!(i % 10, 0 | 3 | 7)).map(|i| all[i]).collect()
    }),
    ("at 1000 Hz, stamped in fives", 0.7, |all| all.into_iter().flat_map(|reading| [reading; 5]).collect()),
    ("handled", 0.7, |all| {
        let (before, after) = (handling(all[0].1), handling(all[all.len() - 1].1).rev());
        evenly(before.chain(all.into_iter().map(|reading| reading.1)).chain(after))
    }),
];

#[test]
fn signers_pass_and_forgers_and_strangers_do_not() {
    let mut accepted = [0; 3];
    for seed in 1..=20 {
        let template = enroll(&motions(seed, 5)).unwrap();
        let probes = [motion(seed, 0), derived(&forgery(seed, 0), seed), motion(seed + 1, 0)];
        for (count, probe) in accepted.iter_mut().zip(&probes) {
            *count += usize::from(template.verify(probe).unwrap().decision == Decision::Accept);
        }
    }
    assert!(accepted[0] >= 17 && accepted[1] <= 1 && accepted[2] == 0, "{accepted:?}");
}

#[test]
fn the_sensor_and_what_happens_at_rest_do_not_matter() {
    let score = |probe: &Sample| TEMPLATE.verify(probe).unwrap().score;
    for (name, tolerance, change) in RECORDINGS {
        let moved = score(&changed(&motion(1, 0), change)) - score(&motion(1, 0));
        assert!(moved.abs() < tolerance, "{name}: {moved}");
    }
}

#[test]
fn a_copy_is_rejected_however_it_is_disguised() {
    let slower: Change = |all| all.into_iter().map(|(t, vector)| (1.05 * t, vector)).collect();
    for (name, _, change) in RECORDINGS.into_iter().chain([("slower", 0.0, slower)]) {
        for (index, reference) in motions(1, 5).iter().enumerate() {
            let verdict = TEMPLATE.verify(&changed(reference, change)).unwrap();
            assert_eq!((verdict.decision, verdict.copy_of), (Decision::Reject, Some(index)), "{name}");
        }
    }
}

#[test]
fn a_slow_signature_is_said_to_be_slow() {
    let slow = changed(&motion(1, 0), |all| all.into_iter().map(|(t, vector)| (1.6 * t, vector)).collect());
    let reasons = TEMPLATE.verify(&slow).unwrap().reasons.join("; ");
    assert!(reasons.contains("times as long") && reasons.contains("less lively"), "{reasons}");
}

#[test]
fn enrolment_names_what_it_refuses() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut noise = |draw: fn(f64) -> f64| {
        sample(&evenly((0..600).map(|_| [(); 3].map(|()| draw(rng.random()))))).unwrap()
    };
    for (last, cause, named) in [
        (noise(|_| 1.0), "no writing", &[3][..]),
        (noise(|share| share), "no writing", &[3]),
        (noise(f64::round), "no writing", &[3]),
        (sample(&evenly(handling([1.0, 0.0, 0.0]))).unwrap(), "no writing", &[3]),
        (changed(&motion(1, 2), RECORDINGS[0].2), "copy", &[1, 3]),
        (
            sample(&evenly((0..600).map(|n| [0.02 * (0.14 * f64::from(n)).sin(), 0.0, 1.0]))).unwrap(),
            "shake",
            &[3],
        ),
        (motion(2, 0), "not the same signature", &[3]),
    ] {
        let error = enroll(&[motions(1, 3), vec![last]].concat()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(matches!(error, Error::Refused { samples, .. } if samples == named));
    }
}

#[test]
fn format_1_opens_whole() {
    let template = Template::from_bytes(include_bytes!("fixtures/synthetic-default-motion.v1")).unwrap();
    let fresh = enroll(&motions(1, 3)).unwrap();
    for probe in [motion(1, 0), motion(2, 0)] {
        assert!((template.verify(&probe).unwrap().score - fresh.verify(&probe).unwrap().score).abs() < 1e-3);
    }
    for (index, reference) in motions(1, 3).iter().enumerate() {
        assert_eq!(template.verify(reference).unwrap().copy_of, Some(index));
    }
}

fn wild_readings() -> impl Strategy<Value = Vec<Reading>> {
    let scale = || prop::sample::select(vec![0.0, 1e-300, 1e-158, 1e-40, 1.0, 30.0, 1e17]);
    let pace = prop::sample::select(vec![1e-300, 1.0, 20.0, 50.0, 1e15]);
    let steps = prop::collection::vec((-0.1..1.0, [-1.0..1.0, -1.0..1.0, -1.0..1.0]), 1..150);
    (steps, pace, [scale(), scale(), scale()]).prop_map(|(steps, pace, scales)| {
        let mut now: Reading = (0.0, [0.0; 3]);
        let walk = |(time, step): Reading| {
            now =
                (now.0 + time.max(0.0) * pace, [0, 1, 2].map(|axis| now.1[axis] + step[axis] * scales[axis]));
            now
        };
        steps.into_iter().map(walk).collect()
    })
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_motion_gets_an_error_or_a_finite_score(readings in wild_readings()) {
        let Ok(wild) = sample(&readings) else { return Ok(()) };
        if let Ok(verdict) = TEMPLATE.verify(&wild) {
            prop_assert!(verdict.score.is_finite() && verdict.decision == Decision::Reject);
        }
        let (usual, published) = (motion(1, 0), "acceleration-dtw".parse::<Method>().unwrap());
        let templates = [enroll(std::slice::from_ref(&wild)), published.enroll(&[wild.clone(), usual.clone()])];
        for template in templates.into_iter().flatten() {
            prop_assert!(template.verify(&usual).unwrap().score.is_finite());
        }
    }
}
