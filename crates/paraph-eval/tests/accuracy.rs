//! The error rates that a release must keep, on the test writers of public sets.
#![cfg(test)]

use std::path::PathBuf;

use paraph::{Method, ReadOptions};
use paraph_eval::{Dataset, Figures, Plan, Protocol, evaluate};

fn figures(set: &str, protocol: Protocol) -> Figures {
    let folder = PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA names the data folder"));
    let dataset = Dataset::open(folder.join(set)).unwrap().choose_split(Some("test")).unwrap();
    let plan = Plan { protocol, ..Plan::default() };
    let report = evaluate(&dataset, &ReadOptions::default(), &Method::Default, &plan, &|_, _| ()).unwrap();
    println!("{report:#?}");
    assert!(report.problems.is_empty());
    report.figures
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_default_pen_matcher_on_svc2004_task_2() {
    let figures = figures("svc2004-task2", Protocol::Random);
    assert!(figures.eer_skilled.unwrap() <= 5.5);
    assert!(figures.eer_random.unwrap() <= 0.25);
    assert_eq!(figures.random.unwrap().accept, 0.0);
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_default_pen_matcher_on_fingers_in_later_sittings() {
    let figures = figures("mobisig", Protocol::Later);
    assert!(figures.eer_random.unwrap() <= 1.5);
    assert!(figures.random.unwrap().accept <= 0.02);
}
