//! The motion matchers on motion derived from the test writers of SVC2004 Task 2.
#![cfg(test)]

use std::path::PathBuf;

use paraph::synth::derive_motion;
use paraph::{Corpus, Decision, Method, Motion, Sample};
use paraph_eval::metrics::equal_error_rate;
use paraph_eval::{Dataset, Plan, Role, Trial};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

type Outcome = (Role, f64, Decision);

fn task_2(plan: Plan) -> (Vec<Sample>, Vec<Trial>) {
    let folder = PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA names the data folder"));
    let dataset = Dataset::open(folder.join("svc2004-task2")).unwrap();
    let pens = dataset.entries.iter().map(|entry| paraph::read(&entry.path).unwrap()).collect();
    (pens, plan.trials(&dataset).unwrap())
}

fn derived(pens: &[Sample]) -> Vec<Sample> {
    (0..).zip(pens).map(|(seed, pen)| derive_motion(pen.try_into().unwrap(), seed).unwrap().into()).collect()
}

/// Every enrolment and every verification must succeed.
fn outcomes(method: &Method, samples: &[Sample], trials: &[Trial]) -> Vec<Outcome> {
    let corpus = Corpus::new(method, samples).unwrap();
    let run = |trial: &Trial| {
        let enrolment = corpus.enroll(&trial.references).unwrap();
        let judge = |&(role, probe): &(Role, usize)| {
            let (score, decision) = enrolment.verify(probe).unwrap();
            (role, score, decision)
        };
        trial.probes.iter().map(judge).collect::<Vec<_>>()
    };
    trials.par_iter().flat_map_iter(run).collect()
}

/// The equal error rates against skilled and random forgeries.
fn measure(method: &str, samples: &[Sample], trials: &[Trial]) -> [f64; 2] {
    let outcomes = outcomes(&method.parse().unwrap(), samples, trials);
    let of = |role| outcomes.iter().filter(move |outcome| outcome.0 == role);
    let scores = |role| of(role).map(|outcome| outcome.1).collect::<Vec<_>>();
    let rates = [Role::Skilled, Role::Random]
        .map(|role| equal_error_rate(&scores(Role::Genuine), &scores(role)).unwrap());
    println!("{method} on {}: EER {rates:.4?}", samples[0].kind());
    for role in [Role::Genuine, Role::Skilled, Role::Random] {
        let share = |decision| {
            of(role).filter(|outcome| outcome.2 == decision).count() as f64 / of(role).count() as f64
        };
        println!(
            "  {role:?}: accepted {:.4}, rejected {:.4}",
            share(Decision::Accept),
            share(Decision::Reject)
        );
    }
    rates
}

/// Mirrored in one to four random planes, which can give any turn, with or without a change of hand.
fn turned(sample: &Sample, rng: &mut ChaCha8Rng) -> Sample {
    let motion: &Motion = sample.try_into().unwrap();
    let mut axes = motion.axes().map(<[f64]>::to_vec);
    for _ in 0..rng.random_range(1..=4) {
        let normal = [(); 3].map(|()| rng.random_range(-1.0..1.0));
        let size: f64 = normal.iter().map(|part| part * part).sum();
        for reading in 0..motion.t().len() {
            let along = axes.iter().zip(normal).map(|(axis, part)| axis[reading] * part).sum::<f64>() / size;
            axes.iter_mut().zip(normal).for_each(|(axis, part)| axis[reading] -= 2.0 * along * part);
        }
    }
    Motion::new(axes, motion.t().to_vec()).unwrap().into()
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_default_is_far_ahead_of_the_published_method_which_is_clear_of_chance() {
    let (pens, trials) = task_2(Plan::default());
    let motions = derived(&pens);
    let [on_pens, _] = measure("acceleration-dtw", &pens, &trials);
    let [published, _] = measure("acceleration-dtw", &motions, &trials);
    let [skilled, random] = measure("default", &motions, &trials);
    assert!(on_pens < 0.35 && published < 0.35);
    assert!(skilled < published / 2.0 && skilled < 0.08 && random < 0.01);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn turning_the_axes_of_every_reference_and_probe_changes_no_decision() {
    let (pens, trials) = task_2(Plan { rounds: 1, ..Plan::default() });
    let (motions, rng) = (derived(&pens), &mut ChaCha8Rng::seed_from_u64(1));
    let turned: Vec<_> = motions.iter().map(|motion| turned(motion, rng)).collect();
    let [before, after] = [motions, turned].map(|samples| outcomes(&Method::Default, &samples, &trials));
    for (before, after) in before.iter().zip(&after) {
        assert!(before.2 == after.2 && (before.1 - after.1).abs() < 0.01, "{before:?}, {after:?}");
    }
}
