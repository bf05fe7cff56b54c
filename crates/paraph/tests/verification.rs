//! Enrolment and verification through the public calls, on synthetic signers.
#![cfg(test)]

mod signers;

use paraph::{Corpus, Decision, Error, Gallery, Method, Motion, Pen, Sample, Thresholds, Trace, enroll};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use signers::{changed, drawn, enrolled, forgery, genuine, references};

fn refusal(samples: &[Sample]) -> (Vec<usize>, String) {
    match enroll(samples) {
        Err(Error::Refused { samples, cause }) => (samples, cause),
        other => panic!("expected a refusal, got {other:?}"),
    }
}

fn among_four(odd_one: Sample) -> Vec<Sample> {
    let mut samples = references(1, 4);
    samples.insert(2, odd_one);
    samples
}

#[test]
fn signers_pass_and_forgers_and_strangers_do_not() {
    let accepted = |probe: fn(u64, u64) -> Sample| {
        let of_signer = |seed| {
            let template = enrolled(seed);
            (0..5).filter(|&n| template.verify(&probe(seed, n)).unwrap().decision == Decision::Accept).count()
        };
        (0..40).map(of_signer).sum::<usize>()
    };
    assert!(accepted(|seed, n| genuine(seed, 100 + n)) >= 180);
    assert!(accepted(forgery) <= 30);
    assert_eq!(accepted(|seed, n| genuine(seed + 1000, n)), 0);
}

#[test]
fn position_size_and_units_do_not_matter() {
    let (template, probe) = (enrolled(1), genuine(1, 0));
    let expected = template.verify(&probe).unwrap().score;
    for (scale, shift) in [(1e-6, 0.0), (0.37, -5e3), (1e5, 1e12)] {
        let moved = changed(&probe, |trace| {
            trace.x.iter_mut().chain(&mut trace.y).for_each(|value| *value = *value * scale + shift);
            trace.pressure.iter_mut().flatten().for_each(|value| *value *= scale);
            trace.t.iter_mut().flatten().for_each(|time| *time += 1.7e12);
        });
        assert!((template.verify(&moved).unwrap().score - expected).abs() < 1e-3, "at scale {scale}");
    }
}

#[test]
fn a_template_with_pressure_verifies_a_sample_without() {
    let verdict = enrolled(1).verify(&changed(&genuine(1, 0), |trace| trace.pressure = None)).unwrap();
    assert_eq!(verdict.decision, Decision::Accept);
    assert!(verdict.reasons.iter().any(|reason| reason.contains("no pressure")), "{:?}", verdict.reasons);
}

#[test]
fn a_coarse_clock_and_a_long_pause_change_no_decision() {
    let coarse = changed(&genuine(1, 0), |trace| {
        trace.t.iter_mut().flatten().for_each(|t| *t = (*t / 20.0).floor() * 20.0)
    });
    let paused = changed(&genuine(1, 0), |trace| {
        let strokes = trace.stroke.clone().unwrap();
        trace.t.iter_mut().flatten().zip(strokes).for_each(|(t, stroke)| *t += 27_000.0 * stroke as f64);
    });
    assert!(paused.duration_s().unwrap() > 27.0);
    let distracted = changed(&genuine(1, 0), |trace| {
        let strokes = trace.stroke.clone().unwrap();
        trace
            .t
            .iter_mut()
            .flatten()
            .zip(strokes)
            .for_each(|(t, stroke)| *t += if stroke > 3 { 3000.0 } else { 0.0 });
    });
    for probe in [coarse, paused, distracted] {
        assert_eq!(enrolled(1).verify(&probe).unwrap().decision, Decision::Accept);
    }
}

#[test]
fn a_long_name_on_one_line_is_no_straight_line() {
    let loops = drawn(3000, |at| (100.0 * at + (700.0 * at).cos(), (700.0 * at).sin()));
    assert!(enroll(&[loops]).is_ok());
}

#[test]
fn a_stray_tap_changes_nothing() {
    let (template, probe) = (enrolled(1), genuine(1, 0));
    let expected = template.verify(&probe).unwrap().score;
    for (leftwards, earlier) in [(5000.0, 800.0), (0.0, 3000.0)] {
        let tapped = changed(&probe, |trace| {
            trace.x.insert(0, trace.x[0] - leftwards);
            trace.y.insert(0, trace.y[0]);
            trace.t.as_mut().unwrap().insert(0, -earlier);
            trace.pressure.as_mut().unwrap().insert(0, 300.0);
            trace.stroke.as_mut().unwrap().insert(0, -1);
        });
        assert!((template.verify(&tapped).unwrap().score - expected).abs() < 1e-6);
    }
}

#[test]
fn an_approach_in_the_air_changes_nothing_though_it_has_a_stroke_number() {
    let (template, probe) = (enrolled(1), genuine(1, 0));
    let hovering = changed(&probe, |trace| {
        for step in 1..=50 {
            trace.x.insert(0, trace.x[0] - 40.0);
            trace.y.insert(0, trace.y[0] + 25.0);
            trace.t.as_mut().unwrap().insert(0, -10.0 * f64::from(step));
            trace.pressure.as_mut().unwrap().insert(0, 0.0);
            trace.stroke.as_mut().unwrap().insert(0, 0);
        }
    });
    assert_eq!(template.verify(&hovering).unwrap(), template.verify(&probe).unwrap());
}

#[test]
fn one_zero_pressure_does_not_hide_the_other_lifts() {
    let strokes = |sample: &Sample| if let Sample::Pen(pen) = sample { pen.strokes().len() } else { 0 };
    let unmarked = changed(&genuine(1, 0), |trace| trace.stroke = None);
    let ends_in_the_air = changed(&unmarked, |trace| {
        trace.stroke = None;
        *trace.pressure.as_mut().unwrap().last_mut().unwrap() = 0.0;
    });
    assert!(strokes(&unmarked) > 5 && strokes(&ends_in_the_air) == strokes(&unmarked));
}

#[test]
fn a_slow_signature_is_said_to_be_slow() {
    let slow = changed(&genuine(1, 0), |trace| trace.t.iter_mut().flatten().for_each(|t| *t *= 2.5));
    let verdict = enrolled(1).verify(&slow).unwrap();
    assert_eq!(verdict.decision, Decision::Reject);
    assert!(verdict.reasons.iter().any(|reason| reason.contains("times as long")), "{:?}", verdict.reasons);
}

#[test]
fn a_copy_is_rejected_at_any_threshold_however_it_is_disguised() {
    let disguises: [fn(&mut Trace); 6] = [
        |trace| trace.x.iter_mut().for_each(|x| *x *= 1.15),
        |_| (),
        |trace| trace.x.iter_mut().chain(&mut trace.y).for_each(|value| *value = *value * 1.7 + 300.0),
        |trace| trace.t.iter_mut().flatten().for_each(|t| *t = t.powf(1.02)),
        |trace| {
            trace.x.iter_mut().zip(&mut trace.y).for_each(|(x, y)| (*x, *y) = (*x + 0.1 * *y, *y - 0.1 * *x))
        },
        |trace| trace.x.iter_mut().zip(0..).for_each(|(x, point)| *x += 3.0 * f64::from(point * point).sin()),
    ];
    let lenient = Thresholds::new(-1e6, -1e6).ok();
    for seed in 0..10 {
        for disguise in disguises {
            let verdict = enrolled(seed).verify_at(&changed(&genuine(seed, 3), disguise), lenient).unwrap();
            assert_eq!((verdict.decision, verdict.copy_of), (Decision::Reject, Some(2)));
            assert!(verdict.score < 0.0 && verdict.reasons[0].contains("copy of enrolled sample 3"));
        }
    }
}

#[test]
fn enrolment_names_the_sample_that_it_refuses() {
    let shake = |at: f64, speed: f64| (at * at * speed).sin();
    let still = [1.0, 2.0, 3.0].map(|gravity| vec![gravity; 2]);
    let cases = [
        (drawn(1, |_| (5.0, 5.0)), "dot"),
        (drawn(80, |_| (5.0, 5.0)), "dot"),
        (drawn(80, |at| (shake(at, 9e3), shake(at, 7e3))), "dot"),
        (drawn(80, |at| ((3.0 * at).round(), (2.0 * at * at).round())), "dot"),
        (drawn(80, |at| (300.0 * at, 100.0 * at)), "straight line"),
        (drawn(80, |at| (300.0 * at, 9.0 * (3.0 * at).sin() + shake(at, 9e3))), "straight line"),
        (drawn(200, |at| ((20.0 * at).sin(), 0.0)), "straight line"),
        (drawn(20, |at| (0.4 * (5.0 * at).sin(), 0.3 * (7.0 * at).cos())), "dot"),
        (drawn(80, |at| (330.0 * at.min(0.9), 300.0 * (at - 0.9).max(0.0))), "straight line"),
        (changed(&genuine(1, 0), |trace| trace.t = None), "no timing"),
        (drawn(20_000, |at| ((900.0 * at).sin(), (700.0 * at).sin())), "the limit is 180 s"),
        (Motion::new(still, vec![0.0, 1.0]).unwrap().into(), "kinds cannot be mixed"),
        (genuine(2, 0), "not the same signature"),
    ];
    for (sample, expected) in cases {
        let (samples, cause) = refusal(&among_four(sample));
        assert!(samples == [2] && cause.contains(expected), "{samples:?}: {cause}; expected {expected}");
    }
}

#[test]
fn enrolment_refuses_copies_two_signers_and_wrong_counts() {
    let (samples, cause) = refusal(&among_four(genuine(1, 4)));
    assert!(samples == [2, 4] && cause.contains("copy"));
    assert_eq!(refusal(&[references(1, 3), references(2, 2)].concat()).0, [3, 4]);
    assert_eq!(refusal(&[genuine(1, 0), genuine(2, 0)]).0, [0, 1]);
    assert!(refusal(&[]).1.contains("1 to 50"));
    assert!(refusal(&references(1, 51)).1.contains("1 to 50"));
}

#[test]
fn one_to_fifty_references_tell_the_signer_from_a_stranger() {
    for count in [1, 2, 10, 11, 50] {
        let template = enroll(&references(1, count)).unwrap();
        assert_ne!(template.verify(&genuine(1, 0)).unwrap().decision, Decision::Reject, "with {count}");
        assert_eq!(template.verify(&genuine(2, 0)).unwrap().decision, Decision::Reject, "with {count}");
    }
}

#[test]
fn a_corpus_answers_as_a_template_does() {
    let samples = [references(1, 5), vec![genuine(1, 0), forgery(1, 0), genuine(1, 2)]].concat();
    let corpus = Corpus::new(&Method::Default, &samples).unwrap();
    let enrolment = corpus.enroll(&[0, 1, 2, 3, 4]).unwrap();
    for (probe, sample) in samples.iter().enumerate().skip(5) {
        let ((score, decision), verdict) =
            (enrolment.verify(probe).unwrap(), enrolled(1).verify(sample).unwrap());
        assert!((score - verdict.score).abs() < 1e-4 && decision == verdict.decision);
    }
    assert!(enrolment.verify(99).is_err());
}

#[test]
fn a_gallery_ranks_the_writer_first_and_never_hides_a_copy() {
    let mut gallery = Gallery::new();
    (0..8).for_each(|seed| gallery.insert(format!("signer {seed}"), enrolled(seed)).unwrap());
    assert!(gallery.insert("signer 1", enrolled(2)).is_err());

    let found = gallery.identify(&genuine(1, 0), 3).unwrap();
    assert_eq!(
        (found.len(), found[0].signer.as_str(), found[0].verdict.decision),
        (3, "signer 1", Decision::Accept)
    );
    assert!(found.is_sorted_by(|a, b| a.verdict.score >= b.verdict.score));

    let found = gallery.identify(&genuine(1, 1), 1).unwrap();
    assert_eq!((found[1].signer.as_str(), found[1].verdict.copy_of), ("signer 1", Some(0)));
}

fn wild_trace() -> impl Strategy<Value = Trace> {
    let scale = || prop::sample::select(vec![0.0, 1e-300, 1e-40, 1e-3, 1.0, 30.0, 1e19]);
    let steps = prop::collection::vec(([-1.0..1.0, -1.0..1.0, -0.1..1.0, -1.0..1.0], 0..12), 1..120);
    (steps, [scale(), scale(), scale(), scale()]).prop_map(|(steps, scales)| {
        let channel = |index: usize| {
            let mut sum = 0.0;
            let walk = steps.iter().map(|(step, _)| {
                sum += step[index] * scales[index];
                sum
            });
            walk.collect::<Vec<f64>>()
        };
        let stroke = Some(steps.iter().map(|&(_, roll)| i64::from(roll == 0)).collect());
        Trace {
            x: channel(0),
            y: channel(1),
            t: Some(channel(2)),
            pressure: Some(channel(3)),
            stroke,
            down: None,
        }
    })
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_trace_gets_an_error_or_a_finite_rejection(trace in wild_trace()) {
        static TEMPLATE: std::sync::LazyLock<paraph::Template> = std::sync::LazyLock::new(|| enrolled(1));
        let Ok(sample) = Pen::new(trace).map(Sample::from) else { return Ok(()) };
        if let Ok(verdict) = TEMPLATE.verify(&sample) {
            prop_assert!(verdict.score.is_finite() && verdict.decision == Decision::Reject);
        }
        if let Ok(template) = enroll(std::slice::from_ref(&sample)) {
            let reopened = paraph::Template::from_bytes(&template.to_bytes().unwrap()).unwrap();
            prop_assert!(reopened.verify(&genuine(1, 0)).unwrap().score.is_finite());
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_trace_gets_an_error_or_a_finite_score_from_every_method(trace in wild_trace()) {
        static TEMPLATES: std::sync::LazyLock<Vec<paraph::Template>> = std::sync::LazyLock::new(|| {
            let for_pens = Method::all().into_iter().filter(|method| method.thresholds(paraph::Kind::Pen).is_ok());
            for_pens.map(|method| method.enroll(&references(1, 5)).unwrap()).collect()
        });
        let Ok(sample) = Pen::new(trace).map(Sample::from) else { return Ok(()) };
        // A score that is not finite surfaces as a malformed template.
        let is_sound = |template: &paraph::Template, probe| !matches!(template.verify(probe), Err(Error::Template(_)));
        let (ordinary, alone) = (genuine(1, 0), std::slice::from_ref(&sample));
        for template in TEMPLATES.iter() {
            let method = template.method();
            prop_assert!(is_sound(template, &sample), "{method}");
            for enrolled in [method.enroll(alone), method.enroll_against(std::slice::from_ref(&ordinary), alone)].iter().flatten() {
                let reopened = paraph::Template::from_bytes(&enrolled.to_bytes().unwrap()).unwrap();
                prop_assert!(is_sound(&reopened, &ordinary) && is_sound(&reopened, &sample), "{method}");
            }
        }
    }
}
