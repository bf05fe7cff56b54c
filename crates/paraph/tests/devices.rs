//! One signer, recorded in other ways than they were enrolled.
#![cfg(test)]

mod signers;

use paraph::{Decision, Method, Sample, Trace};
use signers::{changed, enrolled, forgery, genuine, references};

const SIGNERS: std::ops::Range<u64> = 1..13;

/// By how much `change` moves the mean score of `probe`.
fn shift(probe: fn(u64, u64) -> Sample, change: impl Fn(&mut Trace)) -> f64 {
    let of = |seed| {
        let (template, sample) = (enrolled(seed), probe(seed, 0));
        template.verify(&changed(&sample, &change)).unwrap().score - template.verify(&sample).unwrap().score
    };
    SIGNERS.map(of).sum::<f64>() / SIGNERS.count() as f64
}

fn tilt(degrees: f64) -> impl Fn(&mut Trace) {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    move |trace| {
        for (x, y) in trace.x.iter_mut().zip(&mut trace.y) {
            (*x, *y) = (cosine * *x - sine * *y, sine * *x + cosine * *y);
        }
    }
}

fn keep_every(nth: usize) -> impl Fn(&mut Trace) {
    move |trace| {
        let channels =
            [&mut trace.x, &mut trace.y].into_iter().chain(&mut trace.t).chain(&mut trace.pressure);
        channels.for_each(|values| *values = values.iter().copied().step_by(nth).collect());
        trace.stroke = trace.stroke.take().map(|labels| labels.into_iter().step_by(nth).collect());
    }
}

#[test]
fn a_tilt_of_twenty_degrees_is_undone_and_a_quarter_turn_is_not() {
    for degrees in [-20.0, 20.0] {
        assert!(shift(genuine, tilt(degrees)) > -0.5);
        assert!(shift(forgery, tilt(degrees)) < 0.15);
    }
    assert_eq!(enrolled(1).verify(&changed(&genuine(1, 0), tilt(90.0))).unwrap().decision, Decision::Reject);
}

#[test]
fn stamps_that_come_late_or_early_cost_little() {
    let jitter = |trace: &mut Trace| {
        let errors = [3.0, -2.0, 0.0, 2.0, -3.0, -1.0, 1.0].into_iter().cycle();
        trace.t.iter_mut().flatten().zip(errors).for_each(|(t, error)| *t += error);
    };
    assert!(shift(genuine, jitter) > -0.3);
}

#[test]
fn points_that_come_in_bursts_cost_little() {
    for apart_ms in [0.1, 1.0] {
        let in_threes = |trace: &mut Trace| {
            let t = trace.t.as_mut().unwrap();
            for point in (1..t.len()).filter(|point| point % 3 != 0) {
                if trace.stroke.as_ref().is_some_and(|stroke| stroke[point] == stroke[point - 1]) {
                    t[point] = t[point - 1] + apart_ms;
                }
            }
        };
        assert!(shift(genuine, in_threes) > -0.7);
    }
}

#[test]
fn a_forger_gains_nothing_by_sending_less() {
    assert!(shift(forgery, |trace| trace.pressure = None) < 0.05);
    assert!(shift(forgery, keep_every(2)) < 0.05);
    assert!(shift(forgery, keep_every(3)) < 0.05);
}

#[test]
fn the_classical_method_decides_by_scores_of_its_own() {
    let classical = Method::Classical.enroll(&references(1, 5)).unwrap();
    let verdict = classical.verify(&genuine(1, 0)).unwrap();
    assert_eq!(verdict.decision, Decision::Accept);
    assert_ne!(verdict.score, enrolled(1).verify(&genuine(1, 0)).unwrap().score);
    assert_eq!(classical.verify(&genuine(2, 0)).unwrap().decision, Decision::Reject);
    assert_eq!(classical.verify(&genuine(1, 2)).unwrap().copy_of, Some(1));
}

#[test]
fn a_pen_that_rests_for_a_second_costs_little() {
    for place in [0, 100, usize::MAX] {
        let rest = |trace: &mut Trace| {
            let place = place.min(trace.x.len() - 1);
            for values in [&mut trace.x, &mut trace.y, trace.pressure.as_mut().unwrap()] {
                values.splice(place..place, [values[place]; 100]);
            }
            let (t, stroke) = (trace.t.as_mut().unwrap(), trace.stroke.as_mut().unwrap());
            stroke.splice(place..place, [stroke[place]; 100]);
            let start = t[place];
            t[place..].iter_mut().for_each(|t| *t += 1000.0);
            t.splice(place..place, (0..100).map(|tick| start + 10.0 * f64::from(tick)));
        };
        assert!(shift(genuine, rest) > -0.8, "{place}");
    }
}

#[test]
fn a_reference_with_its_ends_cut_or_its_points_thinned_is_a_copy() {
    let cut = |first: usize, last: usize| {
        move |trace: &mut Trace| {
            let kept = first..trace.x.len() - last;
            trace.down = Some((0..trace.x.len()).map(|point| kept.contains(&point)).collect());
        }
    };
    for seed in SIGNERS {
        let own = genuine(seed, 2);
        for replay in [changed(&own, cut(5, 5)), changed(&own, cut(0, 15)), changed(&own, keep_every(2))] {
            assert_eq!(enrolled(seed).verify(&replay).unwrap().copy_of, Some(1), "{seed}");
        }
    }
}
