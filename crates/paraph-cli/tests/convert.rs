//! `paraph convert`.
#![cfg(test)]

mod common;

use common::Desk;

#[test]
fn a_converted_signature_is_still_accepted() {
    let desk = Desk::new();
    for (arguments, format) in [
        ("a.json", "json"),
        ("a.CSV", "csv"),
        ("a.InkML", "inkml"),
        ("a.sdi", "sdi"),
        ("pad.json --format signature_pad", "signature_pad"),
    ] {
        assert_eq!(desk.run(&format!("convert genuine.csv {arguments}")).code, 0);
        let name = arguments.split(' ').next().unwrap();
        assert_eq!(desk.run(&format!("inspect --json {name}")).json()[0]["format"], format);
        assert_eq!(desk.run(&format!("verify ada.paraph {name}")).code, 0, "{name}");
    }
}

#[test]
fn a_file_is_replaced_only_by_force_and_only_with_a_whole_result() {
    let desk = Desk::empty();
    desk.write("in.csv", "x,y\n0,0\n1,1\n");
    desk.write("out.png", "mine");
    desk.run("convert in.csv out.png").assert_error("--force");
    desk.run("convert --force missing.csv out.png").assert_error("missing.csv");
    assert_eq!(desk.read("out.png"), b"mine");
    assert_eq!(desk.run("convert --force in.csv out.png").code, 0);
    assert!(desk.read("out.png").starts_with(b"\x89PNG"));
    desk.run("convert in.csv out.jpg").assert_error("--format");
}
