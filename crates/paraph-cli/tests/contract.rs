//! The commands as scripts call them.
#![cfg(test)]

mod common;

use std::fs;
use std::process::Stdio;

use common::{Desk, REFERENCES};

#[test]
fn the_demo_accepts_the_signer_rejects_the_forger_and_spares_a_folder_in_use() {
    let desk = Desk::empty();
    let shown = desk.run("demo .").stdout;
    for expected in
        ["synthetic", "$ paraph enroll -o ada.paraph", "genuine.csv: accept", "forgery.csv: reject"]
    {
        assert!(shown.contains(expected), "{shown}");
    }
    desk.run("demo .").assert_error("not empty");
}

#[test]
fn verify_answers_each_sample_in_order_and_exits_with_the_worst() {
    let desk = Desk::new();
    desk.write("bad", "x,y,t\n1,2,0\n3,NaN,10\n");
    let ran = desk.run("verify --json ada.paraph forgery.csv bad ./genuine.csv ada-2.csv");
    let [forgery, bad, genuine, copy] = &ran.json()[..] else { panic!("{ran:?}") };
    assert_eq!((ran.code, ran.stderr.as_str()), (2, ""));
    assert_eq!(
        [&genuine["sample"], &genuine["decision"], &forgery["decision"]],
        ["./genuine.csv", "accept", "reject"]
    );
    assert!(genuine["score"].as_f64() > forgery["score"].as_f64() && forgery["reasons"][0].is_string());
    assert!(
        bad["error"].as_str().unwrap().starts_with("bad: line 3: y is") && bad.get("score").is_none(),
        "{bad}"
    );
    assert!(copy["decision"] == "reject" && copy["reasons"][0].as_str().unwrap().contains("copy"));

    let alone = desk.run("verify --json --threads 1 ada.paraph ./genuine.csv");
    assert_eq!((alone.code, &alone.json()[0]), (0, genuine));
    assert_eq!(desk.run("verify ada.paraph genuine.csv forgery.csv").code, 1);
}

#[test]
fn an_unsure_verdict_exits_with_3() {
    let desk = Desk::new();
    let genuine = String::from_utf8(desk.read("genuine.csv")).unwrap();
    let slowed = |factor: f64| {
        let row = |line: &str| {
            let mut cells: Vec<String> = line.split(',').map(String::from).collect();
            cells[2] = cells[2].parse::<f64>().map_or("t".into(), |t| (t * factor).to_string());
            cells.join(",") + "\n"
        };
        desk.write("slow", genuine.lines().map(row).collect::<String>());
        let ran = desk.run("verify --json ada.paraph slow");
        (ran.json()[0]["decision"].as_str().unwrap().to_owned(), ran.code)
    };
    let mut seen: Vec<_> = (10..26).map(|tenths| slowed(f64::from(tenths) / 10.0)).collect();
    seen.dedup();
    assert_eq!(seen, [("accept".into(), 0), ("unsure".into(), 3), ("reject".into(), 1)]);
}

#[test]
fn enroll_overwrites_only_with_force_and_a_refusal_loses_nothing() {
    let desk = Desk::new();
    let before = desk.read("ada.paraph");
    desk.run("enroll -o ada.paraph genuine.csv").assert_error("--force");
    desk.write("again", desk.read("ada-1.csv"));
    desk.run(&format!("enroll --force -o ada.paraph {REFERENCES} again"))
        .assert_error("ada-1.csv and again: one is a copy");
    assert_eq!(desk.read("ada.paraph"), before);

    assert_eq!(desk.run("enroll --force -o ada.paraph genuine.csv").code, 0);
    assert_ne!(desk.read("ada.paraph"), before);
    desk.run("enroll -o nowhere/ada.paraph genuine.csv").assert_error("its folder does not exist");
    desk.run("enroll --method magic -o new.paraph genuine.csv").assert_error("default");
}

#[test]
fn a_file_that_is_no_template_is_named() {
    let desk = Desk::new();
    desk.run("verify genuine.csv ada.paraph").assert_error("genuine.csv: this is not a Paraph template");
    desk.write("cut.paraph", &desk.read("ada.paraph")[..999]);
    desk.run("identify . genuine.csv").assert_error("cut.paraph: the template is damaged");
}

#[test]
fn identify_ranks_the_folders_templates() {
    let desk = Desk::new();
    assert_eq!(desk.run("enroll -o eve.paraph forgery.csv").code, 0);
    let ran = desk.run("identify --json . genuine.csv");
    let candidates = &ran.json()[0]["candidates"];
    assert_eq!(
        [&candidates[0]["signer"], &candidates[0]["decision"], &candidates[1]["signer"]],
        ["ada", "accept", "eve"]
    );
    assert!(ran.code == 0 && candidates[0]["score"].as_f64() > candidates[1]["score"].as_f64());
    assert_eq!(ran.json()[0]["signer"], "ada");
    let ran = desk.run("identify --json . ada-2.csv");
    assert!(ran.code == 1 && ran.json()[0].get("signer").unwrap().is_null());
    fs::create_dir(desk.path("none")).unwrap();
    desk.run("identify none genuine.csv").assert_error("no NAME.paraph");
}

#[test]
fn inspect_counts_points_as_recorded() {
    let desk = Desk::empty();
    desk.write("hovering", "5 5 0\n6 7 80\n8 9 90\n9 9 0\n9 8 0\n12 4 70\n14 2 60\n15 2 0\n");
    desk.write("untimed", "x,y\n1,2\n3,4\n");
    let [hovering, untimed] = &desk.run("inspect --json hovering untimed").json()[..] else { panic!() };
    assert!(hovering["kind"] == "pen" && hovering["points"] == 8 && hovering["strokes"] == 2, "{hovering}");
    assert_eq!(hovering["duration_s"], 0.025);
    assert_eq!(untimed.get("duration_s"), Some(&serde_json::Value::Null));
}

#[test]
fn eval_reports_on_a_manifest() {
    let desk = Desk::new();
    let genuine: String =
        REFERENCES.split(' ').chain(["genuine.csv"]).map(|name| format!("{name},ada,genuine\n")).collect();
    desk.write("manifest.csv", format!("path,writer,label\n{genuine}forgery.csv,ada,forged\n"));
    let report = &desk.run("eval --json .").json()[0];
    assert!(
        report["eer_skilled"] == 0.0 && report["eer_random"].is_null() && report["writers"] == 1,
        "{report}"
    );
    assert!(desk.run("eval manifest.csv").stdout.contains("duration only"));
    desk.run("eval --protocol later .").assert_error("session");
}

#[test]
fn a_files_name_cannot_fake_a_line() {
    let ran = Desk::empty().run("inspect missing\nfile:\u{1b}[2Jaccept");
    assert!(ran.stderr.lines().count() == 1 && !ran.stderr.contains('\u{1b}'), "{ran:?}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        desk.command("verify ada.paraph genuine.csv").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(2), &b""[..]));
}
