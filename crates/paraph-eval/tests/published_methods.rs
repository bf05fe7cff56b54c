//! The published pen methods on SVC2004: thresholds on Task 1, where they were fitted, and errors on Task 2.
#![cfg(test)]

use std::path::PathBuf;

use paraph::{GlobalMlp, Method, Normalisation, ReadOptions, VelocityDp};
use paraph_eval::{Dataset, Figures, Plan, evaluate};

fn figures(set: &str, method: &Method, rounds: usize) -> Figures {
    let folder = PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA names the data folder"));
    let dataset = Dataset::open(folder.join(set)).unwrap();
    let report =
        evaluate(&dataset, &ReadOptions::default(), method, &Plan { rounds, ..Plan::default() }, &|_, _| ())
            .unwrap();
    println!("{method:?} on {set}: {:?}", report.figures);
    assert_eq!(report.figures.enrol_failed, 0.0);
    report.figures
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn velocity_dp_comes_near_its_paper() {
    assert!(
        figures("svc2004-task2", &Method::VelocityDp(VelocityDp::default()), 8).eer_skilled.unwrap() <= 9.2
    );
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn global_features_are_well_clear_of_chance() {
    for method in [Method::GlobalMlp(GlobalMlp::default()), Method::Compact] {
        assert!(figures("svc2004-task2", &method, 8).eer_skilled.unwrap() < 35.0);
    }
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn each_fixed_threshold_balances_the_errors_of_train_writers() {
    for normalisation in Normalisation::ALL {
        let figures = figures(
            "svc2004-task1",
            &Method::VelocityDp(VelocityDp { normalisation, ..VelocityDp::default() }),
            24,
        );
        // The fit drew other references than these rounds do.
        assert!((figures.genuine.unwrap().reject - figures.skilled.unwrap().accept).abs() < 2.0);
    }
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn compact_thresholds_leave_five_percent_of_each_error_on_train_writers() {
    let figures = figures("svc2004-task1", &Method::Compact, 8);
    for error in [figures.genuine.unwrap().reject, figures.skilled.unwrap().accept] {
        assert!((error - 5.0).abs() < 1.0);
    }
}
