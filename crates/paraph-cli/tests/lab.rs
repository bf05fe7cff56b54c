//! The files that `eval` and `calibrate` write, and their way back in.
#![cfg(test)]

mod common;

use common::Desk;
use paraph::synth::Signer;
use paraph::{OutputFormat, Sample};

/// The demo's folder, with a manifest of two writers whose names would escape a folder.
fn lab() -> Desk {
    let (desk, mut manifest) = (Desk::new(), String::from("path,writer,label\n"));
    for (seed, n) in (2..4).flat_map(|seed| (0..16).map(move |n| (seed, n))) {
        let (pen, label) = if n < 7 {
            (Signer::new(seed).sign(n), "genuine")
        } else {
            (Signer::new(seed).forge(n), "forged")
        };
        desk.write(&format!("{seed}-{n}"), Sample::from(pen.unwrap()).to_bytes(OutputFormat::Csv).unwrap());
        manifest += &format!("{seed}-{n},../{seed},{label}\n");
    }
    desk.write("manifest.csv", manifest);
    desk
}

#[test]
fn eval_prints_a_line_for_each_method_and_count_and_writes_its_files() {
    let desk = lab();
    let ran = desk.run(
        "eval . --json --method default,acceleration-dtw --references 2-3,5 --report r.html --matrices out",
    );
    let rows: Vec<_> = ran
        .json()
        .iter()
        .map(|report| format!("{} {}", report["method"].as_str().unwrap(), report["references"]))
        .collect();
    assert_eq!(rows[2..4], ["default 5", "acceleration-dtw 2"], "{ran:?}");
    assert!(ran.code == 0 && rows.len() == 6 && desk.read("r.html").starts_with(b"<!DOCTYPE html>"));
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 4);

    let again = desk.run("eval out/acceleration-dtw-%2E%2E%2F2.csv --every-choice");
    assert!(
        again.stdout.contains("genuine rejected") && again.stdout.trim_end().ends_with(" 21"),
        "{again:?}"
    );
    desk.run("eval . --report r.html").assert_error("--force");
    desk.run("eval . --references 5-2").assert_error("a range such as 1-5");
    desk.run("eval . --sweep").assert_error("a sweep needs");
}

#[test]
fn the_trial_list_comes_back_as_scores() {
    let desk = lab();
    assert_eq!(desk.run("eval . --trials oracle.csv").code, 0);
    desk.run("eval . --scores oracle.csv").assert_error("oracle.csv: line 2: score is empty");
    let list = String::from_utf8(desk.read("oracle.csv")).unwrap();
    let filled = list
        .lines()
        .map(|row| row.replacen(",,", if row.contains(",genuine,") { ",1," } else { ",0," }, 1) + "\n");
    desk.write("oracle.csv", filled.collect::<String>());
    let oracle = &desk.run("eval . --json --scores oracle.csv").json()[1];
    assert!(
        oracle["method"] == "oracle"
            && oracle["eer_skilled"] == 0.0
            && oracle["against_first"]["method"] == "default"
    );
}

#[test]
fn calibrated_thresholds_decide_in_verify_and_identify_for_their_own_method_alone() {
    let desk = lab();
    desk.run("calibrate . -o own.json --false-accept 0.1").assert_error("with its sign");
    let calibrated = &desk.run("calibrate . -o own.json --false-accept 10% --json").json()[0];
    let saved: serde_json::Value = serde_json::from_slice(&desk.read("own.json")).unwrap();
    assert!(calibrated["forgeries"] == 18 && saved["thresholds"] == calibrated["thresholds"], "{calibrated}");
    assert_eq!(desk.run("verify --thresholds own.json ada.paraph 2-0").code, 1);

    // Format 1, as users have it stored.
    desk.write("strict.json", r#"{"paraph_thresholds":1,"method":{"name":"default"},"kind":"pen","references":5,"thresholds":{"reject":-50,"accept":50}}"#);
    assert_eq!(desk.run("verify --thresholds strict.json ada.paraph genuine.csv forgery.csv").code, 3);
    assert_eq!(desk.run("identify --thresholds strict.json . genuine.csv").code, 3);

    assert_eq!(desk.run("enroll --method velocity-dp -o other ada-1.csv ada-2.csv ada-3.csv").code, 0);
    desk.run("verify --thresholds own.json other genuine.csv")
        .assert_error("for default on pen samples, not velocity-dp");
    desk.run("verify --thresholds genuine.csv other genuine.csv")
        .assert_error("genuine.csv: these are not thresholds");
}
