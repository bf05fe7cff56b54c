//! A model of one's own, through every command that takes one.
#![cfg(test)]

mod common;

use common::{Desk, REFERENCES};
use paraph::Model;
use serde_json::{Value, json};

/// A desk with `mine.json`: the built-in model after `change`.
fn desk_with(change: impl FnOnce(&mut Value)) -> Desk {
    let mut model = serde_json::from_slice(Model::shipped().unwrap().as_bytes()).unwrap();
    change(&mut model);
    let desk = Desk::new();
    desk.write("mine.json", model.to_string());
    desk
}

fn accept_nobody(model: &mut Value) {
    model["default"]["thresholds"] = json!({"reject": 50, "accept": 60});
}

#[test]
fn it_decides_wherever_it_is_given_and_nowhere_else() {
    let desk = desk_with(accept_nobody);
    assert_eq!(desk.run(&format!("enroll --force --model mine.json -o ada.paraph {REFERENCES}")).code, 0);
    for command in
        ["verify ada.paraph genuine.csv", "identify . genuine.csv", "verify --adapt ada.paraph genuine.csv"]
    {
        assert_eq!(desk.run(&format!("{command} --model mine.json")).code, 1, "{command}");
        assert_eq!(desk.run(command).code, 0, "{command}");
    }
    let explained = desk.run("explain --model mine.json ada.paraph forgery.csv -o page.html");
    assert!(explained.stdout.contains("forgery.csv: reject"), "{explained:?}");
}

#[test]
fn its_network_has_the_template_fitted_again() {
    let desk = desk_with(|model| model["network"]["exit"]["bias"][0] = json!(3.0));
    let score =
        |arguments| desk.run(&format!("verify --json {arguments} genuine.csv")).json()[0]["score"].clone();
    desk.run(&format!("enroll --model mine.json -o own.paraph {REFERENCES}"));
    assert_eq!(score("--model mine.json ada.paraph"), score("--model mine.json own.paraph"));
    assert_eq!(score("ada.paraph"), score("own.paraph"));
    assert_ne!(score("ada.paraph"), score("--model mine.json ada.paraph"));
}

#[test]
fn other_methods_and_other_models_thresholds_refuse_it() {
    let desk = desk_with(accept_nobody);
    let enroll = format!("enroll --method classical -o old.paraph {REFERENCES}");
    desk.run(&format!("{enroll} --model mine.json")).assert_error("--model is a setting of --method default");
    desk.run(&enroll);
    desk.run("verify --model mine.json old.paraph genuine.csv").assert_error("not for classical");

    let thresholds = json!({"reject": 0, "accept": 1});
    let mut saved = json!({"paraph_thresholds": 1, "method": {"name": "default"}, "kind": "pen", "references": 5, "thresholds": thresholds});
    let verify = "verify --thresholds ours.json ada.paraph genuine.csv";
    desk.write("ours.json", saved.to_string());
    desk.run(&format!("{verify} --model mine.json")).assert_error("for the built-in model");
    assert!(desk.run(verify).stderr.contains("run `paraph calibrate` again"));
    saved["model"] = json!(Model::load(desk.path("mine.json")).unwrap().id());
    desk.write("ours.json", saved.to_string());
    desk.run(verify).assert_error("give that model too");
    assert_eq!(desk.run(&format!("{verify} --model mine.json")).code, 0);
}

#[test]
fn a_damaged_model_is_refused_with_the_cause() {
    let refused = |path: &str, value: Value, cause| {
        let desk = desk_with(|model| *model.pointer_mut(path).unwrap() = value);
        desk.run("verify --model mine.json ada.paraph genuine.csv").assert_error(cause);
    };
    refused("/paraph_model", json!(99), "fit it again");
    refused("/network/entry/bias", json!([]), "wrong number or size");
    refused("/network/residual/weights", json!([1.0]), "wrong number or size");
    refused("/network/exit/weights/0", json!(1e30), "wrong number or size");
    refused("/default/by_references/4/skilled/weights", json!([]), "wrong number or size");
    refused("/default/thresholds/reject", json!(9), "at most accept");
    Desk::new().run("verify --model genuine.csv ada.paraph genuine.csv").assert_error("not a model");
}
