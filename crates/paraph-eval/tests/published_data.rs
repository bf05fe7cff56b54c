//! The accelerometer paper's distance tables, and public sets without their manifests.
#![cfg(test)]

use std::fs;
use std::path::PathBuf;

use paraph::ReadOptions;
use paraph_eval::{ChoiceGroup, Dataset, Plan, Protocol, evaluate};

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PARAPH_DATA").expect("PARAPH_DATA names the data folder")).join(name)
}

fn choices(table: &str, protocol: Protocol) -> ChoiceGroup {
    let dataset = Dataset::open(data(&format!("samples/accelerometer-distances-{table}.csv"))).unwrap();
    let (method, plan) =
        ("acceleration-dtw".parse().unwrap(), Plan { protocol, every_choice: true, ..Plan::default() });
    evaluate(&dataset, &ReadOptions::default(), &method, &plan, &|_, _| ())
        .unwrap()
        .choices
        .unwrap()
        .groups
        .remove(0)
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn the_papers_distance_tables_give_the_known_counts() {
    let rounded = |percent: Option<f64>| format!("{:.3}", percent.unwrap());
    let first = [(0, 0, 188), (1, 0, 42), (2, 0, 21), (3, 0, 1)];
    let second = [(0, 0, 75), (0, 1, 3), (1, 0, 95), (2, 0, 60), (3, 0, 19)];
    for (table, expected, rates) in
        [("period1", &first[..], ["6.905", "0.000"]), ("period2", &second, ["21.587", "0.238"])]
    {
        let group = choices(table, Protocol::Within);
        let counts: Vec<_> = group
            .outcomes
            .iter()
            .map(|count| (count.genuine_rejected, count.forgeries_accepted, count.choices))
            .collect();
        assert_eq!(counts, expected);
        assert_eq!([group.false_reject, group.false_accept].map(rounded), rates);
    }
    assert_eq!(rounded(choices("across", Protocol::Later).false_reject), "11.190");
    assert_eq!(rounded(choices("across", Protocol::Earlier).false_reject), "17.421");
}

#[test]
#[ignore = "needs PARAPH_DATA"]
fn names_alone_give_what_the_manifests_say() {
    for set in ["svc2004-task2", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen", "mobisig"] {
        let (listed, folder) = (Dataset::open(data(set)).unwrap(), tempfile::tempdir().unwrap());
        let bare = |entry: &paraph_eval::Entry| folder.path().join(entry.path.file_name().unwrap());
        listed.entries.iter().for_each(|entry| fs::write(bare(entry), "").unwrap());
        let named = Dataset::open(folder.path()).unwrap();
        let mut writers = std::collections::HashSet::new();
        for entry in &listed.entries {
            let path = bare(entry);
            let found = named.entries.iter().find(|found| found.path == path).unwrap();
            assert_eq!((found.label, found.session), (entry.label, entry.session), "{}", path.display());
            writers.insert((&found.writer, &entry.writer));
        }
        assert_eq!([named.writers().len(), listed.writers().len()], [writers.len(); 2], "{set}");
    }
}
