//! Properties of synthetic signatures.
#![cfg(test)]

use paraph::Pen;
use paraph::synth::Signer;

#[test]
fn the_same_arguments_give_the_same_signature_and_others_another() {
    let signer = Signer::new(1);
    let first = signer.sign(0).unwrap();
    assert_eq!(first, Signer::new(1).sign_in(1, 0).unwrap());
    assert_eq!(signer.forge(0).unwrap(), Signer::new(1).forge(0).unwrap());
    assert_ne!(signer.forge(0).unwrap(), signer.forge(1).unwrap());
    for other in [signer.sign(1), signer.sign_in(2, 0), signer.forge(0), Signer::new(2).sign(0)] {
        assert_ne!(first, other.unwrap());
    }
}

#[test]
fn every_seed_gives_a_plausible_recording() {
    for seed in (0..1000).chain(u64::MAX - 10..=u64::MAX) {
        let signer = Signer::new(seed);
        for pen in [signer.sign_in(seed as u32, seed), signer.forge(seed)].map(Result::unwrap) {
            assert_eq!(pen.rate_hz(), Some(100.0), "seed {seed}");
            assert!(pen.repairs().is_empty(), "seed {seed}");
            assert!((0.4..40.0).contains(&pen.duration_s().unwrap()), "seed {seed}");
            assert!(pen.strokes().len() <= 35, "seed {seed}");
            assert!(pen.pressure().unwrap().iter().all(|pressure| (1.0..=1023.0).contains(pressure)));
            assert!((1000.0..30_000.0).contains(&width(&pen)), "seed {seed}");
        }
    }
}

fn width(pen: &Pen) -> f64 {
    pen.x().iter().copied().fold(0.0, f64::max)
}
