//! Galleries too large to be searched whole, of synthetic signers.
#![cfg(test)]

mod signers;

use std::sync::LazyLock;

use paraph::{Decision, Error, Gallery, Method, Sample, Template, Thresholds, Trace, VelocityDp, enroll};
use rayon::prelude::*;
use signers::{changed, drawn, enrolled, genuine, motion, motions, references};

type Stored = Vec<(String, Vec<u8>)>;

const LARGE: u64 = Gallery::SEARCHED_WHOLE as u64 + 20;

/// More than are warped, so that the vectors decide too.
static CROWD: LazyLock<Stored> = LazyLock::new(|| stored(600, |seed| enroll(&references(seed, 3))));

fn stored(count: u64, template: impl Fn(u64) -> paraph::Result<Template> + Sync) -> Stored {
    let one = |seed: u64| Some((seed.to_string(), template(seed).ok()?.to_bytes().unwrap()));
    (0..count).into_par_iter().filter_map(one).collect()
}

fn gallery(signers: impl IntoIterator<Item = (String, Vec<u8>)>) -> Gallery {
    let mut gallery = Gallery::new();
    gallery.insert_stored(signers).unwrap();
    gallery
}

fn crowd() -> &'static Gallery {
    static WHOLE: LazyLock<Gallery> = LazyLock::new(|| gallery(CROWD.clone()));
    &WHOLE
}

fn turn(trace: &mut Trace, degrees: f64) {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    for (x, y) in trace.x.iter_mut().zip(&mut trace.y) {
        (*x, *y) = (cosine * *x - sine * *y, sine * *x + cosine * *y);
    }
}

fn is_listed(gallery: &Gallery, sample: &Sample, seed: u64) -> bool {
    gallery
        .identify(sample, Gallery::SHORT_LIST)
        .unwrap()
        .iter()
        .any(|found| found.signer == seed.to_string())
}

#[test]
fn writers_are_named_and_strangers_are_nobody() {
    let answer = |seed| crowd().search(&genuine(seed, 0), 1).unwrap();
    assert!((0..20).all(|seed| answer(seed).candidates[0].signer == seed.to_string()));
    assert!((0..20).filter(|&seed| answer(seed).signer == Some(seed.to_string())).count() >= 15);
    assert!((1000..1020).all(|seed| answer(seed).signer.is_none()));
}

#[test]
fn the_short_list_bears_tilt_and_no_pressure() {
    for (seed, degrees) in (0..20).zip([20.0, -20.0].into_iter().cycle()) {
        let tilted = changed(&genuine(seed, 0), |trace| {
            turn(trace, degrees);
            trace.pressure = None;
        });
        assert!(is_listed(crowd(), &tilted, seed), "signer {seed}");
    }
}

#[test]
fn a_copy_is_flagged_however_it_is_turned_and_timed() {
    for seed in 0..12 {
        let copy = changed(&genuine(seed, 2), |trace| {
            turn(trace, 30.0 * seed as f64);
            trace.t.iter_mut().flatten().for_each(|t| *t = t.powf(1.05));
            trace.x.iter_mut().zip(0..).for_each(|(x, point)| *x += 3.0 * f64::from(point * point).sin());
        });
        let found = crowd().search(&copy, 1).unwrap();
        let flagged = found.candidates.last().unwrap();
        assert_eq!((&flagged.signer, flagged.verdict.copy_of), (&seed.to_string(), Some(1)));
        assert_eq!(found.signer, None);
    }
}

#[test]
fn a_copy_does_not_pass_under_a_signers_other_name() {
    let mut gallery = Gallery::new();
    gallery.insert("ada", enrolled(1)).unwrap();
    let again: Vec<_> = (11..16).map(|attempt| genuine(1, attempt)).collect();
    gallery.insert("ada again", enroll(&again).unwrap()).unwrap();
    let found = gallery.search_at(&genuine(1, 1), 2, Thresholds::new(-9.0, -9.0).ok()).unwrap();
    assert_eq!((found.signer, found.candidates[0].verdict.decision), (None, Decision::Reject));
}

#[test]
fn a_copy_of_an_adapted_sample_is_flagged() {
    let mut template = enrolled(900);
    let joined = (10..40).map(|n| genuine(900, n)).find(|one| template.adapt(one, None).unwrap().adapted);
    let mut gallery = gallery(CROWD.clone());
    gallery.insert("ada", template).unwrap();
    let found = gallery.identify(&changed(&joined.unwrap(), |trace| turn(trace, 150.0)), 0).unwrap();
    assert_eq!((found[0].signer.as_str(), found[0].verdict.copy_of), ("ada", Some(5)));
}

#[test]
fn any_number_can_be_listed() {
    let all = CROWD.len();
    for most in [0, 1, 40, 450, usize::MAX] {
        let found = crowd().search(&genuine(1, 0), most).unwrap();
        assert_eq!((found.signer.as_deref(), found.candidates.len()), (Some("1"), most.min(all)));
    }
}

#[test]
fn a_score_is_the_templates_own_but_its_decision_allows_for_the_crowd() {
    let (template, stranger) =
        (|name: &str| &CROWD.iter().find(|one| one.0 == name).unwrap().1, genuine(1000, 0));
    let best = crowd().identify(&stranger, 1).unwrap().remove(0);
    let just_met = Thresholds::new(-50.0, best.verdict.score).ok();
    let alone = Template::from_bytes(template(&best.signer)).unwrap().verify_at(&stranger, just_met).unwrap();
    assert_eq!((alone.score, alone.decision), (best.verdict.score, Decision::Accept));
    let among = crowd().identify_at(&stranger, 1, just_met).unwrap().remove(0).verdict;
    assert!(among.decision == Decision::Unsure && among.reasons[0].contains("by chance"), "{among:?}");
}

#[test]
fn answers_do_not_depend_on_how_the_gallery_came_about() {
    // More twins than the short list holds, so that ties decide who is on it.
    let twins = (0..30).map(|twin| (format!("twin {twin}"), CROWD[5].1.clone()));
    let signers: Stored = CROWD[..LARGE as usize].iter().cloned().chain(twins).collect();
    let plain = gallery(signers.clone());

    let mut lived_in = gallery(CROWD[200..260].iter().cloned().chain(signers.into_iter().rev()));
    lived_in.replace("1", enrolled(900)).unwrap();
    assert!(is_listed(&lived_in, &genuine(900, 0), 1));
    lived_in.replace("1", Template::from_bytes(&CROWD[1].1).unwrap()).unwrap();
    assert!(CROWD[200..260].iter().all(|(signer, _)| lived_in.remove(signer)) && !lived_in.remove("200"));

    assert!(plain.signers().eq(lived_in.signers()));
    for (seed, attempt) in [(0, 0), (1, 0), (5, 0), (5, 1), (2, 1), (210, 1), (900, 0)] {
        let probe = genuine(seed, attempt);
        assert_eq!(plain.search(&probe, 10).unwrap(), lived_in.search(&probe, 10).unwrap());
    }
    let flagged =
        plain.identify(&genuine(5, 1), 1).unwrap().into_iter().filter_map(|one| one.verdict.copy_of);
    assert_eq!(flagged.count(), 31);
}

#[test]
fn a_failed_change_loses_nobody_and_the_last_signer_takes_their_method_along() {
    let compact = || Method::Compact.enroll(&references(1, 5)).unwrap();
    let mut gallery = gallery(CROWD[..2].iter().cloned());
    assert!(matches!(gallery.replace("1", compact()), Err(Error::Setting(_))));
    let error = gallery.insert_stored([("cut".to_owned(), CROWD[2].1[..99].to_vec())]).unwrap_err();
    assert!(error.to_string().starts_with("signer \"cut\": the template is damaged"), "{error}");
    assert!(gallery.signers().eq(["0", "1"]));

    gallery.remove("0");
    gallery.replace("1", compact()).unwrap();
    gallery.remove("1");
    assert!(matches!(gallery.search(&genuine(1, 0), 1), Err(Error::Unusable(_))));
}

#[test]
fn an_unusable_sample_is_refused_as_a_template_refuses_it() {
    for sample in [drawn(80, |_| (5.0, 5.0)), changed(&genuine(1, 0), |trace| trace.t = None)] {
        let expected = enrolled(1).verify(&sample).unwrap_err().to_string();
        assert_eq!(crowd().search(&sample, 1).unwrap_err().to_string(), expected);
    }
}

#[test]
fn motion_is_short_listed_however_the_sensor_sat() {
    let gallery = gallery(stored(LARGE, |seed| enroll(&motions(seed, 2))));
    assert!(gallery.signers().len() > Gallery::SEARCHED_WHOLE);
    for seed in (0..10).filter(|seed: &u64| gallery.contains(&seed.to_string())) {
        assert_eq!(gallery.identify(&motion(seed, 0), 1).unwrap()[0].signer, seed.to_string());
        assert_eq!(gallery.identify(&motion(seed, 2), 1).unwrap()[1].verdict.copy_of, Some(1));
    }
}

#[test]
fn published_methods_are_short_listed_without_timing_and_searched_whole_without_references() {
    let untimed = |seed, attempt| changed(&genuine(seed, attempt), |trace| trace.t = None);
    let method = Method::VelocityDp(VelocityDp::default());
    let listed = gallery(stored(LARGE, |seed| method.enroll(&[untimed(seed, 1), untimed(seed, 2)])));
    assert!(listed.signers().len() > Gallery::SEARCHED_WHOLE);
    assert!((0..10).all(|seed| is_listed(&listed, &untimed(seed, 0), seed)));

    let cards = gallery(stored(LARGE, |seed| Method::Compact.enroll(&references(seed, 3))));
    assert!(cards.signers().len() > Gallery::SEARCHED_WHOLE);
    let probe = genuine(1, 0);
    assert_eq!(cards.identify(&probe, 3).unwrap(), cards.identify(&probe, usize::MAX).unwrap()[..3]);
}
