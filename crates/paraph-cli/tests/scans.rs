//! Pictures on the command line, one at a time and in batches.
#![cfg(test)]

mod common;
#[path = "../../paraph/tests/paper/mod.rs"]
mod paper;

use common::Desk;
use paper::{Paper, ink};
use paraph::table::Table;

fn office() -> Desk {
    let desk = Desk::empty();
    for (name, signer) in [("ada", 1), ("bo", 2)] {
        desk.write(&format!("{name}-card"), Paper::card(&[1, 2, 3, 4].map(|n| ink(signer, n))).png());
    }
    desk.write("both", Paper::card(&[ink(2, 0), ink(1, 0)]).png());
    desk.write("blank", Paper::card(&[]).png());
    desk
}

#[test]
fn a_card_enrols_and_a_region_verifies() {
    let desk = office();
    desk.run("enroll -o ada.paraph ada-card").assert_error("4 signatures; choose one with --region");
    assert!(desk.run("enroll -o ada.paraph --region all ada-card").stdout.contains("4 scan signatures"));
    let found = desk.run("inspect --json both blank").json();
    assert_eq!((&found[0]["kind"], &found[0]["signatures"][1]["region"]), (&"scan".into(), &2.into()));
    assert_eq!(found[1]["signatures"], serde_json::json!([]));

    let codes = ["--region 1 both", "--region 2 both", "--region all both", "both", "blank"];
    assert_eq!(codes.map(|rest| desk.run(&format!("verify ada.paraph {rest}")).code), [1, 0, 0, 2, 2]);
    assert_eq!(desk.run("identify --json --region 2 . both").json()[0]["signer"], "ada");
    assert_eq!(desk.run("convert --region 2 both ink.png").code, 0);
    assert_eq!(desk.run("explain ada.paraph ink.png -o why.html").code, 0);
    desk.run("verify --adapt ada.paraph ink.png").assert_error("do not adapt");
}

#[test]
fn a_batch_goes_on_past_bad_rows_and_flags_pasted_ink() {
    let desk = office();
    desk.write("cards.csv", "Specimens\r\n\r\nSigner;File;Region\r\nada;ada-card;ALL\r\nbo;bo-card;1\r\nbo;bo-card;2\r\n../up;ada-card;1\r\ncy;blank;\r\nDi;ada-card;1\r\ndi;ada-card;2\r\n");
    let enrolled = desk.run("batch enroll cards.csv templates");
    assert_eq!(enrolled.stdout, "ada: enrolled from 4 signatures\nbo: enrolled from 2 signatures\n");
    ["a file's name", "cy: line 8: blank", "letter case"]
        .iter()
        .for_each(|cause| enrolled.assert_error(cause));
    assert_eq!(desk.path("templates").read_dir().unwrap().count(), 2);
    desk.run("batch enroll cards.csv templates").assert_error("--force");

    desk.write("=pasted", Paper::new(900, 700).with(&ink(1, 0), [100.0, 200.0], 0.8, -3.0).png());
    desk.write("fresh", Paper::card(&[ink(1, 7)]).png());
    let rows = "signer,file,region\nada,both,\nbo,both,\nada,=pasted,\nada,fresh,\nbo,fresh,\nada,lost,\n=cmd(),fresh,\nada,blank,\nada,both,x\nbo,./both,1\n";
    desk.write("forms.csv", rows);
    assert_eq!(desk.run("batch verify forms.csv templates -o verdicts.csv").code, 2);
    let table = Table::parse(&desk.read("verdicts.csv"), |_| true).unwrap().unwrap();
    let column = |name| {
        let column = table.column(&[name]).unwrap().unwrap();
        table.rows().map(|row| row.cell(column)).collect::<Vec<_>>().join("/")
    };
    assert_eq!(column("decision"), "unsure/accept/unsure/accept/reject/error/error/error/error/accept");
    assert_eq!(column("sameinkas"), "'=pasted//both///////");
    assert!(column("signer").contains("/'=cmd()/") && column("file").contains("/'=pasted/"));
    assert!(column("region").starts_with("2/1/1/"));

    desk.run("batch verify forms.csv templates -o verdicts.csv").assert_error("--force");
    desk.write("commas.csv", "signer,file,region\nada,both,10,10,900,500\n");
    desk.run("batch verify commas.csv templates").assert_error("line 2: the row has 6 values");
}

#[test]
fn eval_reads_cedar_and_bhsig260_by_their_published_names() {
    let names: [fn(u64, u64, bool) -> String; 2] = [
        |writer, n, own| {
            if own {
                format!("full_org/original_{writer}_{n}.png")
            } else {
                format!("full_forg/forgeries_{writer}_{n}.png")
            }
        },
        |writer, n, own| format!("Hindi/{writer:03}/H-S-{writer}-{}-{n:02}.tif", if own { 'G' } else { 'F' }),
    ];
    for name in names {
        let desk = Desk::empty();
        for (writer, n, own) in (1..=2).flat_map(|writer| (1..=5).map(move |n| (writer, n, n <= 3))) {
            let scan = if own { ink(writer, n) } else { ink(10 * writer + n, 0) };
            std::fs::create_dir_all(desk.path(&name(writer, n, own)).parent().unwrap()).unwrap();
            desk.write(&name(writer, n, own), scan.to_transparent_png([0; 3], 20).unwrap());
        }
        let reports =
            desk.run("eval --json --references 2 --rounds 1 --method default,sixty-points .").json();
        assert_eq!(
            (reports.len(), &reports[0]["writers"], &reports[0]["eer_skilled"]),
            (2, &2.into(), &0.0.into())
        );
    }
}
