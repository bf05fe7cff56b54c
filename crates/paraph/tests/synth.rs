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

/// Fails if a platform or a dependency changes the output, on which seeded training relies.
#[test]
fn known_seeds_give_known_signatures() {
    let checksum = |pen: Pen| -> f64 {
        [pen.x(), pen.y(), pen.t().unwrap(), pen.pressure().unwrap()].concat().iter().sum()
    };
    let total = |write: fn(Signer) -> paraph::Result<Pen>| -> f64 {
        (0..20).map(|seed| checksum(write(Signer::new(seed)).unwrap())).sum()
    };
    assert_eq!(
        [total(|signer| signer.sign_in(2, 3)), total(|signer| signer.forge(4))],
        [44_872_493.0, 62_086_588.0]
    );
}

#[test]
fn distance_grows_from_one_sitting_to_another_to_a_forger_to_a_stranger() {
    let mut totals = [0.0; 4];
    for seed in 0..100 {
        let signer = Signer::new(seed);
        let reference = velocity(&signer.sign(0).unwrap());
        let probes = [signer.sign(1), signer.sign_in(2, 0), signer.forge(0), Signer::new(seed + 100).sign(0)];
        for (total, probe) in totals.iter_mut().zip(probes) {
            *total += warped_distance(&reference, &velocity(&probe.unwrap()));
        }
    }
    assert!(totals.is_sorted_by(|nearer, farther| 1.05 * nearer < *farther), "{totals:?}");
}

#[test]
fn most_forgers_are_slower_but_some_keep_up() {
    let duration = |pen: paraph::Result<Pen>| pen.unwrap().duration_s().unwrap();
    let mut ratios: Vec<f64> = (0..200)
        .map(Signer::new)
        .map(|signer| duration(signer.forge(0)) / duration(signer.sign(0)))
        .collect();
    ratios.sort_by(f64::total_cmp);
    let (quick, median) = (ratios[30], ratios[100]);
    assert!(quick < 1.05 && (1.15..1.5).contains(&median), "{quick} {median}");
}

#[test]
fn signers_range_from_one_stroke_to_many_and_write_rightwards() {
    let pens: Vec<Pen> = (0..200).map(|seed| Signer::new(seed).sign(0).unwrap()).collect();
    assert!(pens.iter().any(|pen| pen.strokes().len() == 1));
    assert!(pens.iter().any(|pen| pen.strokes().len() >= 12));
    assert!(pens.iter().filter(|pen| pen.x()[0] < width(pen) / 2.0).count() >= 190);
}

/// Steps within strokes, z-scored on each axis.
fn velocity(pen: &Pen) -> Vec<(f64, f64)> {
    let [x, y] = [pen.x(), pen.y()].map(|values| {
        let pairs = pen.strokes().iter().flat_map(|stroke| values[stroke.clone()].windows(2));
        let steps: Vec<f64> = pairs.map(|pair| pair[1] - pair[0]).collect();
        let count = steps.len() as f64;
        let mean = steps.iter().sum::<f64>() / count;
        let deviation = (steps.iter().map(|step| (step - mean).powi(2)).sum::<f64>() / count).sqrt();
        steps.into_iter().map(move |step| (step - mean) / deviation)
    });
    x.zip(y).collect()
}

/// Plain DTW, so that these tests do not depend on the matcher.
fn warped_distance(a: &[(f64, f64)], b: &[(f64, f64)]) -> f64 {
    let mut row = vec![f64::INFINITY; b.len() + 1];
    row[0] = 0.0;
    for p in a {
        let mut diagonal = std::mem::replace(&mut row[0], f64::INFINITY);
        for (j, q) in b.iter().enumerate() {
            let best = diagonal.min(row[j]).min(row[j + 1]);
            diagonal = std::mem::replace(&mut row[j + 1], best + (p.0 - q.0).hypot(p.1 - q.1));
        }
    }
    row[b.len()] / (a.len() + b.len()) as f64
}

fn width(pen: &Pen) -> f64 {
    pen.x().iter().copied().fold(0.0, f64::max)
}
