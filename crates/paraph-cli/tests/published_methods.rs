//! The flags of the published pen methods.
#![cfg(test)]

mod common;

use std::fs;

use common::{Desk, REFERENCES};

fn enroll(desk: &Desk, flags: &str) -> common::Ran {
    desk.run(&format!("enroll --force -o ada.paraph {flags} {REFERENCES}"))
}

#[test]
fn each_setting_changes_the_score_of_its_method() {
    let desk = Desk::new();
    let mut scores = Vec::new();
    for flags in [
        "velocity-dp",
        "velocity-dp --normalisation m3",
        "velocity-dp --weights 0.7,0.3,0",
        "global-mlp",
        "global-mlp --training-seed 1",
        "global-mlp --forgery forgery.csv",
        "compact",
    ] {
        assert_eq!(enroll(&desk, &format!("--method {flags}")).code, 0);
        let score = desk.run("verify --json ada.paraph genuine.csv").json()[0]["score"].clone();
        assert_eq!(desk.run("identify --json . genuine.csv").json()[0]["candidates"][0]["score"], score);
        assert!(score.is_f64() && !scores.contains(&score), "{flags}");
        scores.push(score);
    }
}

#[test]
fn a_flag_of_another_method_is_an_error() {
    let desk = Desk::new();
    enroll(&desk, "--weights 1,0,0").assert_error("--method velocity-dp");
    enroll(&desk, "--method velocity-dp --weights 1,0").assert_error("three numbers");
    enroll(&desk, "--method compact --forgery forgery.csv").assert_error("does not learn");
}

#[test]
fn a_cohort_holds_samples_or_templates_and_never_the_signer() {
    let desk = Desk::new();
    fs::create_dir(desk.path("others")).unwrap();
    let command =
        format!("enroll --force -o others/ada.paraph --method global-mlp --cohort others {REFERENCES}");
    let trained = || {
        assert_eq!(desk.run(&command).code, 0);
        desk.read("others/ada.paraph")
    };
    desk.run(&command).assert_error("holds no other signer");

    desk.write("others/eve.csv", desk.read("forgery.csv"));
    desk.write("others/.hidden", "no signature");
    let first = trained();
    assert!(trained() == first, "the signer's own template was taken for a negative");

    assert_eq!(desk.run("enroll -o others/abe.paraph genuine.csv").code, 0);
    assert!(trained() != first);

    desk.write("others/tap.csv", "x,y,t\n1,1,0\n1,2,10\n");
    desk.run(&command).assert_error("tap.csv: it is a dot");
}
