//! The rating that enrolment gives.
#![cfg(test)]

mod signers;

use std::f64::consts::TAU;

use paraph::{Method, Rating, Strength, Template};
use signers::{drawn, enrolled, motions, references};

fn strength(template: paraph::Result<Template>) -> Strength {
    template.unwrap().strength().unwrap()
}

#[test]
fn a_plain_ring_is_weak_and_is_told_why() {
    let ring = drawn(80, |share| (500.0 * (share * TAU).cos(), 400.0 * (share * TAU).sin()));
    let Strength { rating, resistance, advice, .. } = strength(paraph::enroll(&[ring]));
    assert_eq!((rating, resistance), (Rating::Weak, Rating::Weak));
    assert!(advice[0].contains("full name"));
}

#[test]
fn few_references_are_never_strong_and_one_has_no_consistency() {
    for seed in 1..10 {
        let [one, three] = [1, 3].map(|count| strength(paraph::enroll(&references(seed, count))));
        assert!(one.consistency.is_none() && three.consistency.is_some());
        assert!(one.rating.max(three.rating) < Rating::Strong);
        assert!(three.advice.last().unwrap().contains("with 5 or more"));
    }
}

#[test]
fn signers_differ_in_strength_and_the_unsteady_get_advice() {
    let rated: Vec<_> = (1..40).map(|seed| enrolled(seed).strength().unwrap()).collect();
    for wanted in [Rating::Fair, Rating::Strong] {
        assert!(rated.iter().any(|strength| strength.rating == wanted));
    }
    let unsteady = rated.iter().find(|strength| strength.consistency == Some(Rating::Weak)).unwrap();
    assert!(unsteady.advice.iter().any(|line| line.contains("the same way each time")));
}

#[test]
fn a_saved_template_keeps_its_rating_and_other_matchers_give_none() {
    assert_eq!(
        Template::from_bytes(&enrolled(1).to_bytes().unwrap()).unwrap().strength(),
        enrolled(1).strength()
    );
    assert_eq!(Method::Compact.enroll(&references(1, 5)).unwrap().strength(), None);
    assert_eq!(paraph::enroll(&motions(1, 5)).unwrap().strength(), None);
}
