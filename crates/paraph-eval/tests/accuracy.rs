//! The error rates that a release must keep, on the test writers of public sets.
#![cfg(test)]

use std::path::PathBuf;

use paraph::{Method, ReadOptions};
use paraph_eval::{Dataset, Plan, Protocol, Report, Study};

fn open(set: &str) -> Dataset {
    let folder = PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA names the data folder"));
    Dataset::open(folder.join(set)).unwrap()
}

fn measure(set: &str, study: Study) -> Vec<Report> {
    let reports = study.run(&open(set).choose_split(Some("test")).unwrap(), &|_, _| ()).unwrap().reports;
    assert!(reports.iter().all(|report| report.problems.is_empty()));
    reports
}

fn study(method: Method, plans: &[(Protocol, usize)]) -> Study {
    let plans = plans.iter().map(|&(protocol, references)| Plan { protocol, references, ..Plan::default() });
    Study { methods: vec![method], plans: plans.collect(), ..Study::default() }
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_default_pen_matcher_on_svc2004_task_2() {
    let plans = [(Protocol::Random, 5), (Protocol::Later, 5), (Protocol::Random, 1)];
    let reports = measure("svc2004-task2", study(Method::Default, &plans));
    for (Report { figures, .. }, most) in reports.iter().zip([2.6, 6.5, 11.0]) {
        assert!(figures.eer_skilled.unwrap() <= most, "{figures:#?}");
        assert!(figures.skilled.unwrap().accept <= 2.5, "{figures:#?}");
        assert!(figures.random.unwrap().accept <= 0.01, "{figures:#?}");
    }
    assert!(reports[0].figures.eer_random.unwrap() <= 0.09);
    assert!(reports[0].figures.genuine.unwrap().accept >= 90.0);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_classical_pen_matcher_on_svc2004_task_2() {
    let reports = measure("svc2004-task2", study(Method::Classical, &[(Protocol::Random, 5)]));
    assert!(reports[0].figures.eer_skilled.unwrap() <= 3.0);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn adaptation_accepts_more_of_the_signer_and_hardly_more_of_forgers() {
    let reports =
        measure("svc2004-task2", Study { adapt: true, ..study(Method::Default, &[(Protocol::Later, 5)]) });
    assert!(reports[0].figures.eer_skilled.unwrap() <= 5.5);
    assert!(reports[0].figures.genuine.unwrap().accept >= 90.0);
    let adapting = reports[0].adaptation.as_ref().unwrap();
    assert!(adapting.forgers_at_end.unwrap().accept <= adapting.forgers_at_start.unwrap().accept + 0.2);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_default_pen_matcher_on_fingers_in_later_sittings() {
    let reports = measure("mobisig", study(Method::Default, &[(Protocol::Later, 5)]));
    assert!(reports[0].figures.eer_random.unwrap() <= 0.3);
    assert!(reports[0].figures.random.unwrap().accept <= 0.02);
    assert!(reports[0].figures.genuine.unwrap().accept >= 64.0);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_scan_matchers_on_cedar() {
    let plans = [5, 1].map(|references| Plan { references, rounds: 3, ..Plan::default() }).to_vec();
    let methods = vec![Method::Default, "sixty-points".parse().unwrap()];
    let dataset = open("cedar").choose_split(Some("test")).unwrap();
    let reports = Study { methods, plans, ..Study::default() }.run(&dataset, &|_, _| ()).unwrap().reports;
    for (Report { figures, .. }, (most, least)) in reports.iter().zip([(5.5, 80.0), (13.0, 55.0)]) {
        assert!(
            figures.eer_skilled.unwrap() <= most && figures.genuine.unwrap().accept >= least,
            "{figures:#?}"
        );
        assert!(
            figures.skilled.unwrap().accept <= 3.0 && figures.random.unwrap().accept <= 0.1,
            "{figures:#?}"
        );
    }
    assert!(reports[2].figures.eer_skilled.unwrap() < 35.0);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn training_writers_of_scans_are_known() {
    let mut unsplit = open("cedar");
    unsplit.entries.iter_mut().for_each(|entry| entry.split = None);
    let chosen = unsplit.for_measuring(None, &[Method::Default], &ReadOptions::default()).unwrap();
    assert_eq!(chosen.writers(), open("cedar").choose_split(Some("test")).unwrap().writers());
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn training_writers_are_known_whatever_the_manifest_says() {
    let mut unsplit = open("mobisig");
    unsplit.entries.iter_mut().for_each(|entry| entry.split = None);
    let methods = [Method::Default];
    let chosen = unsplit.for_measuring(None, &methods, &ReadOptions::default()).unwrap();
    assert_eq!(chosen.training_writers.left_out, 30);
    assert_eq!(chosen.writers(), open("mobisig").choose_split(Some("test")).unwrap().writers());
}
