//! `paraph explain`.
#![cfg(test)]

mod common;

use common::{Desk, REFERENCES};

#[test]
fn it_prints_the_verdict_and_writes_a_private_page_that_names_no_folder() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("cases")).unwrap();
    desk.write("cases/a&b.csv", desk.read("forgery.csv"));
    let ran = desk.run("explain ada.paraph cases/a&b.csv -o why.html");
    let verdict = desk.run("verify ada.paraph cases/a&b.csv").stdout;
    assert_eq!((ran.code, ran.stdout), (0, verdict + "why.html: written\n"));
    let page = String::from_utf8(desk.read("why.html")).unwrap();
    assert!(page.contains("<h1>a&amp;b.csv</h1>") && !page.contains("cases"));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&desk.path("why.html").metadata().unwrap()) & 0o777,
        0o600
    );
}

#[test]
fn only_force_replaces_a_file() {
    let desk = Desk::new();
    desk.write("why.html", "precious");
    desk.run("explain ada.paraph genuine.csv -o why.html").assert_error("--force");
    assert_eq!(desk.read("why.html"), b"precious");
    assert_eq!(desk.run("explain ada.paraph genuine.csv -o why.html --force").code, 0);
    assert!(desk.read("why.html").starts_with(b"<!DOCTYPE html>"));
}

#[test]
fn an_error_names_the_file_at_fault_and_leaves_no_page() {
    let desk = Desk::new();
    desk.run(&format!("enroll --method compact -o card {REFERENCES}"));
    desk.write("dot.csv", "x,y,t\n1,1,0\n1,2,10\n");
    desk.run("explain card genuine.csv -o why.html").assert_error("card: a compact template");
    desk.run("explain ada.paraph dot.csv -o why.html").assert_error("dot.csv: it is a dot");
    assert!(!desk.path("why.html").exists());
}
