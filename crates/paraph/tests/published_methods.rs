//! `velocity-dp`, `global-mlp` and `compact`, on synthetic signers.
#![cfg(test)]

mod signers;

use paraph::{
    Corpus, Decision, Error, Gallery, GlobalMlp, Method, Normalisation, Sample, Template, VelocityDp,
};
use signers::{changed, drawn, forgery, genuine, references};

fn methods() -> [Method; 3] {
    [Method::VelocityDp(VelocityDp::default()), perceptron(0), Method::Compact]
}

fn perceptron(seed: u64) -> Method {
    Method::GlobalMlp(GlobalMlp { seed })
}

fn velocity(normalisation: Normalisation, weights: [f64; 3]) -> Method {
    Method::VelocityDp(VelocityDp { normalisation, weights })
}

fn enrolled(method: &Method, seed: u64) -> Template {
    method.enroll(&references(seed, 5)).unwrap()
}

fn score(template: &Template, probe: &Sample) -> f64 {
    template.verify(probe).unwrap().score
}

fn untimed(sample: &Sample) -> Sample {
    changed(sample, |trace| (trace.t, trace.pressure) = (None, None))
}

#[test]
fn a_gallery_of_reopened_templates_finds_the_writer() {
    for method in methods() {
        let mut gallery = Gallery::new();
        for seed in 0..10 {
            let template = enrolled(&method, seed);
            let reopened = Template::from_bytes(&template.to_bytes().unwrap()).unwrap();
            assert_eq!(
                reopened.verify(&forgery(seed, 0)).unwrap(),
                template.verify(&forgery(seed, 0)).unwrap()
            );
            assert_eq!((reopened.method(), reopened.reference_count()), (&method, 5));
            gallery.insert(seed.to_string(), reopened).unwrap();
        }
        let is_found =
            |&seed: &u64| gallery.identify(&genuine(seed, 0), 1).unwrap()[0].signer == seed.to_string();
        let found = (0..10).filter(is_found).count();
        assert!(found >= 7, "{method} finds {found} of 10");
    }
}

#[test]
fn unsafe_references_are_refused_but_a_copy_is_only_scored() {
    for method in methods() {
        let cases = [
            (drawn(80, |_| (5.0, 5.0)), "dot"),
            (drawn(80, |at| (300.0 * at, 100.0 * at)), "straight line"),
            (genuine(1, 2), "copy"),
            (genuine(2, 0), "not the same signature"),
        ];
        for (odd_one, expected) in cases {
            let refusal = method.enroll(&[references(1, 4), vec![odd_one]].concat()).unwrap_err().to_string();
            assert!(refusal.contains("sample 5") && refusal.contains(expected), "{method}: {refusal}");
        }
        let verdict = enrolled(&method, 1).verify(&genuine(1, 2)).unwrap();
        assert!(verdict.copy_of.is_none() && verdict.decision != Decision::Reject, "{method}");
    }
}

#[test]
fn a_corpus_answers_as_a_template_does_and_ignores_needless_negatives() {
    let samples = [references(1, 5), vec![forgery(1, 0), forgery(1, 1), genuine(1, 0)]].concat();
    for method in methods() {
        let against = method.enroll_against(&samples[..5], &samples[5..7]);
        assert_eq!(against.is_ok(), method.learns_from_negatives());
        let template = against.unwrap_or_else(|_| enrolled(&method, 1));
        let corpus = Corpus::new(&method, &samples).unwrap();
        let (found, _) = corpus.enroll_against(&[0, 1, 2, 3, 4], &[5, 6]).unwrap().verify(7).unwrap();
        assert!((found - score(&template, &samples[7])).abs() < 1e-3, "{method}");
    }
}

#[test]
fn velocity_dp_alone_takes_untimed_ink_and_scores_it_alike() {
    let bare: Vec<_> = references(1, 5).iter().map(untimed).collect();
    let [velocity, others @ ..] = methods();
    assert_eq!(
        score(&velocity.enroll(&bare).unwrap(), &untimed(&genuine(1, 0))),
        score(&enrolled(&velocity, 1), &genuine(1, 0))
    );
    assert!(velocity.enroll(&[&bare[..], &bare[..1]].concat()).unwrap_err().to_string().contains("copy"));
    for method in others {
        assert!(method.enroll(&bare).unwrap_err().to_string().contains("no timing"));
    }
}

#[test]
fn a_fused_score_is_the_weighted_sum_even_without_a_path() {
    let pathless = drawn(3000, |at| (900.0 * (40.0 * at).sin(), 500.0 * (30.0 * at).sin()));
    for normalisation in Normalisation::ALL {
        let of = |weights, probe: &Sample| score(&enrolled(&velocity(normalisation, weights), 1), probe);
        for probe in [&genuine(1, 0), &forgery(1, 0), &pathless] {
            let [v, s, d] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|alone| of(alone, probe));
            assert_eq!(of([0.4, 0.1, 0.5], probe), 0.4 * v + 0.1 * s + 0.5 * d);
        }
        assert_eq!(of([1.0, 0.0, 0.0], &pathless), -100.0);
    }
}

#[test]
fn each_normalisation_is_its_formula_of_the_distances() {
    let (samples, weights) = (references(1, 4), [1.0, 0.0, 0.0]);
    let corpus = Corpus::new(&velocity(Normalisation::M2, weights), &samples).unwrap();
    let distance = |(a, b)| corpus.distance(a, b).unwrap().unwrap();
    let mean = |values: [f64; 3]| values.iter().sum::<f64>() / 3.0;
    let (mut mutual, probe) =
        ([(0, 1), (0, 2), (1, 2)].map(distance), mean([(0, 3), (1, 3), (2, 3)].map(distance)));
    mutual.sort_by(f64::total_cmp);
    let deviation = mean(mutual.map(|distance| (distance - mean(mutual)).powi(2))).sqrt();
    let expected = [
        (mean(mutual) - probe) / deviation,
        1.0 - probe / mean(mutual),
        1.0 - probe / mutual[0],
        1.0 - probe / mutual[2],
    ];
    for (normalisation, expected) in Normalisation::ALL.into_iter().zip(expected) {
        let template = velocity(normalisation, weights).enroll(&samples[..3]).unwrap();
        assert!((score(&template, &samples[3]) - expected).abs() < 1e-4, "{normalisation}");
    }
}

#[test]
fn velocity_dp_refuses_too_few_references_and_senseless_weights() {
    for (normalisation, needed) in Normalisation::ALL.into_iter().zip([3, 2, 2, 2]) {
        let method = velocity(normalisation, [0.33; 3]);
        assert!(method.enroll(&references(1, needed)).is_ok());
        let refusal = method.enroll(&references(1, needed - 1)).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{needed} samples or more")), "{refusal}");
    }
    for weights in [[0.0; 3], [1.0; 3], [1.5, -0.5, 0.0], [f64::NAN, 1.0, 0.0]] {
        assert!(matches!(
            velocity(Normalisation::M2, weights).enroll(&references(1, 5)),
            Err(Error::Setting(_))
        ));
    }
}

#[test]
fn training_is_seeded_and_keeps_no_negative() {
    let bytes = |seed| enrolled(&perceptron(seed), 1).to_bytes().unwrap();
    assert_eq!(bytes(0), bytes(0));
    let [first, second] = [0, 1].map(|seed| score(&enrolled(&perceptron(seed), 1), &genuine(1, 0)));
    assert_ne!(first, second);

    let forgeries: Vec<_> = (0..10).map(|attempt| forgery(1, attempt)).collect();
    let template = perceptron(0).enroll_against(&references(1, 5), &forgeries).unwrap();
    assert!(forgeries.iter().all(|forged| template.verify(forged).unwrap().decision == Decision::Reject));
    assert_ne!(score(&template, &genuine(1, 0)), first);
    assert_eq!(template.to_bytes().unwrap().len(), bytes(0).len());
}

#[test]
fn outputs_of_four_and_eight_tenths_decide() {
    let thresholds = perceptron(0).thresholds(paraph::Kind::Pen).unwrap();
    let decisions =
        [0.39_f64, 0.41, 0.79, 0.81].map(|output| thresholds.decide((output / (1.0 - output)).ln()));
    assert_eq!(decisions, [Decision::Reject, Decision::Unsure, Decision::Unsure, Decision::Accept]);
}

#[test]
fn no_method_depends_on_the_unit_that_a_device_measures_in() {
    let shrunk = |sample: &Sample| {
        changed(sample, |trace| {
            trace.x.iter_mut().chain(&mut trace.y).for_each(|value| *value = *value / 64.0 + 7.0)
        })
    };
    for method in methods() {
        let template = method.enroll(&references(1, 5).iter().map(shrunk).collect::<Vec<_>>()).unwrap();
        let expected = score(&enrolled(&method, 1), &forgery(1, 0));
        assert!((score(&template, &shrunk(&forgery(1, 0))) - expected).abs() < 0.02, "{method}");
    }
}

#[test]
fn a_compact_file_has_30_bytes_and_any_change_is_noticed() {
    let bytes = Method::Compact.enroll(&references(1, 50)).unwrap().to_bytes().unwrap();
    assert_eq!(bytes.len(), 30);
    assert_eq!(Template::from_bytes(&bytes).unwrap().to_bytes().unwrap(), bytes);
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Template::from_bytes(&damaged).is_err() && Template::from_bytes(&bytes[..bit / 8]).is_err());
    }
    let resealed =
        |framed: &[u8]| Template::from_bytes(&[framed, &crc32fast::hash(framed).to_le_bytes()].concat());
    assert!(resealed(&bytes[..23]).unwrap_err().to_string().contains("wrong length"));
    assert!(
        resealed(&[&bytes[..3], &[2], &bytes[4..26]].concat()).unwrap_err().to_string().contains("format 2")
    );
}

#[test]
fn format_1_of_each_method_opens_whole() {
    let fixtures: [(&[u8], f64); 3] = [
        (include_bytes!("fixtures/synthetic-velocity-dp.v1"), 0.0302),
        (include_bytes!("fixtures/synthetic-global-mlp.v1"), 0.3276),
        (include_bytes!("fixtures/synthetic-compact.v1"), -1.0381),
    ];
    for (method, (bytes, expected)) in methods().iter().zip(fixtures) {
        let template = Template::from_bytes(bytes).unwrap();
        assert_eq!((template.method(), template.reference_count()), (method, 5));
        assert!((score(&template, &genuine(1, 0)) - expected).abs() < 1e-3, "{method}");
        assert_eq!(template.verify(&genuine(2, 0)).unwrap().decision, Decision::Reject);
        assert_eq!(template.to_bytes().unwrap(), bytes);
    }
}
