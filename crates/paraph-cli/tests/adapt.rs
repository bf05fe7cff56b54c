//! `verify --adapt` and `eval --adapt`.
#![cfg(test)]

mod common;

use std::fs;
use std::process::Stdio;

use common::{Desk, REFERENCES};
use paraph::synth::Signer;
use paraph::{OutputFormat, Pen, Sample, Template};

fn write(desk: &Desk, name: &str, pen: paraph::Result<Pen>) {
    desk.write(name, Sample::from(pen.unwrap()).to_bytes(OutputFormat::Csv).unwrap());
}

/// The demo's folder, with four more of its signer's best signatures as `0.csv` to `3.csv`.
fn desk() -> Desk {
    let (desk, ada) = (Desk::new(), Signer::new(1));
    let template = Template::load(desk.path("ada.paraph")).unwrap();
    let score = |&attempt: &u64| template.verify(&ada.sign(attempt).unwrap().into()).unwrap().score;
    let mut attempts: Vec<_> = (10..40).map(|attempt| (score(&attempt), attempt)).collect();
    attempts.sort_by(|a, b| b.0.total_cmp(&a.0));
    (0..4).for_each(|rank| write(&desk, &format!("{rank}.csv"), ada.sign(attempts[rank].1)));
    desk
}

fn adapted_count(desk: &Desk) -> usize {
    Template::load(desk.path("ada.paraph")).unwrap().adapted_count()
}

#[test]
fn all_are_judged_by_the_template_as_it_was_and_then_join_in_order() {
    let (desk, samples) = (desk(), "0.csv forgery.csv missing.csv 1.csv 0.csv");
    let plain = desk.run(&format!("verify --json ada.paraph {samples}"));
    let ran = desk.run(&format!("verify --json --adapt ada.paraph {samples}"));
    let mut lines = ran.json();
    let mut take = |field| lines.iter_mut().map(|line| line.as_object_mut().unwrap().remove(field)).collect();
    let (adapted, hindrances): (Vec<_>, Vec<_>) = (take("adapted"), take("hindrance"));
    assert_eq!(serde_json::json!(adapted), serde_json::json!([true, false, null, true, false]));
    assert_eq!(serde_json::json!(hindrances), serde_json::json!([null, "low_score", null, null, "copy"]));
    assert_eq!((ran.code, lines), (2, plain.json()));
    assert_eq!(desk.run("verify --json ada.paraph 1.csv").json()[0]["copy_of"], 6);
}

#[test]
fn processes_that_adapt_at_once_lose_nothing() {
    let desk = desk();
    let start =
        |n| desk.command(&format!("verify --adapt ada.paraph {n}.csv")).stdout(Stdio::piped()).spawn();
    for child in [0, 1, 2, 3].map(start) {
        let said = String::from_utf8(child.unwrap().wait_with_output().unwrap().stdout).unwrap();
        assert!(said.contains("\n  adapted"), "{said}");
    }
    assert_eq!(adapted_count(&desk), 4);
}

#[test]
#[cfg(unix)]
fn the_file_keeps_its_mode_and_links_and_is_left_alone_unless_it_changes() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let desk = desk();
    symlink("ada.paraph", desk.path("link")).unwrap();
    fs::set_permissions(desk.path("ada.paraph"), fs::Permissions::from_mode(0o640)).unwrap();
    let facts = || desk.path("ada.paraph").metadata().unwrap();
    let (before, files) = (facts(), desk.path("").read_dir().unwrap().count());
    assert_eq!(desk.run("verify --adapt link forgery.csv").code, 1);
    assert_eq!((facts().ino(), facts().modified().unwrap()), (before.ino(), before.modified().unwrap()));

    assert_eq!(desk.run("verify --adapt link 0.csv").code, 0);
    assert!(desk.path("link").is_symlink() && adapted_count(&desk) == 1);
    assert_eq!((facts().mode() & 0o777, desk.path("").read_dir().unwrap().count()), (0o640, files));
}

#[test]
fn what_cannot_adapt_is_refused_before_any_sample_is_answered() {
    let desk = Desk::new();
    desk.run(&format!("enroll --method compact -o card {REFERENCES}"));
    for (template, cause) in [("card", "do not adapt"), (".", "not a file"), ("genuine.csv", "not a Paraph")]
    {
        let ran = desk.run(&format!("verify --adapt --json {template} genuine.csv"));
        ran.assert_error(cause);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn eval_counts_what_verify_would_let_in() {
    let (desk, ada) = (Desk::empty(), Signer::new(1));
    let mut manifest = String::from("path,writer,label,session\n");
    for n in 1..=17 {
        let (pen, facts) = match n {
            1..=5 => (ada.sign(n), "genuine,1"),
            6..=11 => (ada.sign(n), "genuine,2"),
            _ => (ada.forge(n), "forged,"),
        };
        write(&desk, &n.to_string(), pen);
        manifest += &format!("{n},ada,{facts}\n");
    }
    desk.write("manifest.csv", manifest);
    desk.run("enroll -o ada.paraph 1 2 3 4 5");
    let verify = |n| desk.run(&format!("verify --adapt --json ada.paraph {n}")).json().remove(0);
    let median = || {
        let lines = desk.run("verify --json ada.paraph 12 13 14 15 16 17").json();
        let mut scores: Vec<_> = lines.iter().map(|line| line["score"].as_f64().unwrap()).collect();
        scores.sort_by(f64::total_cmp);
        scores[3]
    };
    let at_start = median();
    let joined =
        (6..=11).map(|n| [verify(n), verify(n + 6)]).filter(|pair| pair[0]["adapted"] == true).count();

    let found = &desk.run("eval . --protocol later --rounds 1 --adapt --json").json()[0]["adaptation"];
    assert!(
        joined > 0 && found["genuine"] == serde_json::json!({"offered": 6, "adapted": joined}),
        "{found}"
    );
    for (moment, expected) in [("forgers_at_start", at_start), ("forgers_at_end", median())] {
        assert!((found[moment]["median_score"].as_f64().unwrap() - expected).abs() < 1e-2, "{found}");
    }
    assert!(desk.run("eval . --adapt").stdout.contains("Probes that got into a template"));
    desk.run("eval . --adapt --method default,compact").assert_error("do not adapt");
}
