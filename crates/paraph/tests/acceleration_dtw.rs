//! The accelerometer pen's published method, and the derived motion that it is tested on.
#![cfg(test)]

mod signers;

use paraph::{AccelerationDtw, Corpus, Decision, Method, Motion, Rule, Sample, Template};
use signers::{derived, genuine};

fn method() -> Method {
    "acceleration-dtw".parse().unwrap()
}

/// Two seconds of gravity and a wave along it.
fn wave(hz: f64, rate: u32) -> Sample {
    let t: Vec<f64> = (0..=2 * rate).map(|reading| 1000.0 * f64::from(reading) / f64::from(rate)).collect();
    let z = t.iter().map(|t| 1.0 + 0.1 * (std::f64::consts::TAU * hz * t / 1000.0).sin()).collect();
    Motion::new([vec![0.0; t.len()], vec![0.0; t.len()], z], t).unwrap().into()
}

#[test]
fn each_rule_divides_its_own_statistics() {
    let score = |rule| AccelerationDtw { rule, multiplier: 1.0 }.score(&[2.0, 4.0, 12.0], &[3.0, 6.0, 9.0]);
    assert_eq!(Rule::ALL.map(score), [-1.5, -1.0, -0.75]);
    for (mutual, distances) in [(&[][..], &[1.0][..]), (&[0.0], &[0.0]), (&[1.0], &[]), (&[1.0], &[f64::NAN])]
    {
        assert_eq!(AccelerationDtw::default().score(mutual, distances), -1e6);
    }
}

#[test]
fn a_ratio_on_the_multiplier_is_rejected() {
    let settings = AccelerationDtw::default();
    let decide = |distance| settings.thresholds().unwrap().decide(settings.score(&[50.0], &[distance]));
    assert_eq!([107.999, 108.0].map(decide), [Decision::Accept, Decision::Reject]);
}

#[test]
fn settings_are_checked() {
    let parse = |json| serde_json::from_str::<Method>(json);
    assert_eq!(parse(r#"{"name": "acceleration-dtw"}"#).unwrap(), method());
    assert!(parse(r#"{"name": "acceleration-dtw", "multiplyer": 2}"#).is_err());
    for multiplier in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let method = Method::AccelerationDtw(AccelerationDtw { multiplier, rule: Rule::Mean });
        assert!(method.enroll(&signers::references(1, 2)).unwrap_err().to_string().contains("multiplier"));
    }
}

#[test]
fn it_needs_two_references_that_the_default_would_take() {
    let refusal = |references: &[Sample]| method().enroll(references).unwrap_err().to_string();
    assert!(refusal(&[genuine(1, 1)]).contains("at least 2"));
    assert!(refusal(&[genuine(1, 1), genuine(1, 1)]).contains("copy"));
    assert!(refusal(&[signers::motion(1, 1), wave(0.0, 100)]).contains("no writing"));
}

#[test]
fn the_band_ends_at_ten_hertz_whatever_the_rate() {
    let samples = [wave(0.0, 1000), wave(1.0, 1000), wave(10.0, 1000), wave(99.0, 1000), wave(1.0, 50)];
    let corpus = Corpus::new(&method(), &samples).unwrap();
    let [slow, edge, quick, sparse] = [1, 2, 3, 4].map(|wave| corpus.distance(0, wave).unwrap().unwrap());
    assert!((edge / slow - 0.5_f64.sqrt()).abs() < 0.03, "{}", edge / slow);
    assert!(quick / slow < 0.01);
    assert!((sparse / slow - 1.0).abs() < 0.01);
}

#[test]
fn derived_motion_is_seeded_and_a_fraction_of_gravity_between_rests() {
    let pen = genuine(1, 0);
    assert_eq!(derived(&pen, 1), derived(&pen, 1));
    assert_ne!(derived(&pen, 1), derived(&pen, 2));
    let Sample::Motion(motion) = derived(&pen, 1) else { panic!("not motion") };
    let size = |index: usize, from: [f64; 3]| {
        motion.axes().iter().zip(from).map(|(axis, from)| (axis[index] - from).powi(2)).sum::<f64>().sqrt()
    };
    let count = motion.t().len();
    assert!((0..30).chain(count - 30..count).all(|index| (size(index, [0.0; 3]) - 1.0).abs() < 0.01));
    let usual =
        (0..count).map(|index| size(index, motion.axes().map(|axis| axis[0]))).sum::<f64>() / count as f64;
    assert!((0.05..1.0).contains(&usual), "{usual}");
}

#[test]
fn format_1_opens_whole() {
    let template = Template::from_bytes(include_bytes!("fixtures/synthetic-acceleration-dtw.v1")).unwrap();
    let method = Method::AccelerationDtw(AccelerationDtw { rule: Rule::Mean, multiplier: 1.5 });
    assert_eq!(template.method(), &method);
    let fresh = method.enroll(&signers::motions(1, 3)).unwrap();
    for probe in [signers::motion(1, 0), signers::motion(2, 0)] {
        assert!((template.verify(&probe).unwrap().score - fresh.verify(&probe).unwrap().score).abs() < 1e-4);
    }
}
