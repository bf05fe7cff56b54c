//! Manifests, protocols and reports, on a synthetic set.
#![cfg(test)]

mod synthetic_set;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use paraph::{Method, ReadOptions};
use paraph_eval::{Dataset, Label, Negatives, Plan, Protocol, Report, Role, evaluate};
use synthetic_set::{synthetic_set, test_rows};

fn report(folder: &Path, plan: Plan) -> Report {
    evaluate(&test_rows(folder), &ReadOptions::default(), &Method::Default, &plan, &|_, _| ()).unwrap()
}

fn open(manifest: &[u8]) -> paraph::Result<Dataset> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("manifest.csv"), manifest).unwrap();
    let mut dataset = Dataset::open(folder.path())?;
    for entry in &mut dataset.entries {
        entry.path = entry.path.strip_prefix(folder.path()).unwrap().to_owned();
    }
    Ok(dataset)
}

#[test]
fn trials_never_test_a_reference_and_later_ones_keep_to_their_sittings() {
    let dataset = test_rows(synthetic_set().path());
    for (protocol, genuine) in [(Protocol::Random, 7), (Protocol::Later, 5)] {
        let plan = Plan { protocol, references: 3, ..Plan::default() };
        let trials = plan.trials(&dataset).unwrap();
        assert_eq!(trials.len(), 4 * 8);
        assert_eq!(trials, plan.trials(&dataset).unwrap());
        assert!(trials.iter().map(|trial| &trial.references).collect::<HashSet<_>>().len() > 20);
        for trial in &trials {
            let owner = &dataset.entries[trial.references[0]].writer;
            let count = |role| trial.probes.iter().filter(|probe| probe.0 == role).count();
            assert_eq!([Role::Genuine, Role::Skilled, Role::Random].map(count), [genuine, 4, 3]);
            for &(role, probe) in &trial.probes {
                let entry = &dataset.entries[probe];
                assert!(!trial.references.contains(&probe));
                assert_eq!(
                    (entry.writer != *owner, entry.label == Label::Forged),
                    (role == Role::Random, role == Role::Skilled)
                );
                assert!(protocol == Protocol::Random || role != Role::Genuine || entry.session == Some(2));
            }
            assert!(
                protocol == Protocol::Random
                    || trial.references.iter().all(|&r| dataset.entries[r].session == Some(1))
            );
        }
    }
}

#[test]
fn the_default_method_beats_duration_alone() {
    let report = report(synthetic_set().path(), Plan::default());
    assert_eq!((report.writers, report.split.as_deref(), report.problems.len()), (4, Some("test"), 0));
    assert_eq!((report.figures.eer_random, report.figures.enrol_failed), (Some(0.0), 0.0));
    assert!(report.figures.eer_skilled < report.duration_only.unwrap().eer_skilled);
    assert_eq!(report.figures.random.unwrap().reject, 100.0);
}

#[test]
fn a_failed_enrolment_counts_against_the_signer_and_is_named() {
    let folder = synthetic_set();
    fs::write(folder.path().join("0-0.csv"), "").unwrap();
    let report = report(folder.path(), Plan { protocol: Protocol::Later, ..Plan::default() });
    assert_eq!(report.figures.enrol_failed, 25.0);
    assert!(report.figures.genuine.unwrap().reject >= 25.0);
    assert!(report.problems == ["0-0.csv: the file is empty"], "{:?}", report.problems);
}

#[test]
fn a_plan_that_fits_no_writer_and_an_unknown_split_are_errors() {
    let folder = synthetic_set();
    let too_many = Plan { references: 10, ..Plan::default() }.trials(&test_rows(folder.path()));
    assert!(too_many.unwrap_err().to_string().contains("no writer has 10"));
    let unknown = Dataset::open(folder.path()).unwrap().choose_split(Some("dev"));
    assert!(unknown.unwrap_err().to_string().contains("test, train, all"));
}

#[test]
fn a_manifest_as_a_spreadsheet_saves_it_reads_as_the_clean_one() {
    let clean =
        open(b"path,writer,label,session,split\na/1.txt,007,genuine,1,test\na/2.txt,007,forged,,test\n");
    let saved = "\u{feff}Our set\r\n\r\nSplit;Label;File name;Note;Writer;Session ID\r\nTESTING;Genuine;a\\1.txt;ok;007;1,0\r\n\
                 ;;;;;\r\nTest;FORGERY;a\\2.txt;;007;\r\n";
    assert_eq!(open(saved.as_bytes()).unwrap().entries, clean.unwrap().entries);
}

#[test]
fn a_faulty_manifest_is_refused_by_line() {
    for (manifest, expected) in [
        (
            "path,writer,label\na,1,genuine\nb,1,maybe\n",
            "line 3: label is \"maybe\", which is not genuine or forged",
        ),
        ("path,writer,label\na,1,genuine\na,1,genuine\n", "line 3: its file is on line 2 too"),
        (
            "path,writer,label,session\na,1,genuine,1.5\n",
            "line 2: session is \"1.5\", which is not a whole number",
        ),
        ("path,writer,label\na,,genuine\n", "line 2: writer is empty"),
        ("path,writer,label\na,001,genuine\nb,1,forged\n", "line 3: it forges the writer \"1\", who has no"),
        ("path,writer,label,split\na,1,genuine,test\nb,1,forged,\n", "line 3: its split is empty"),
        ("path,label\na,genuine\n", "line 1: there is no writer column"),
        ("", "no header"),
    ] {
        let message = open(manifest.as_bytes()).unwrap_err().to_string();
        assert!(message.contains("manifest.csv") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_writer_spelled_in_two_ways_is_refused() {
    for other in ["zoé1", "Zoe\u{301}1", "Zoé１", "Zoé1."] {
        let manifest = format!("path,writer,label\na,Zoé1,genuine\nb,{other},genuine\n");
        let error = open(manifest.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("looks like \"Zoé1\" on line 2"), "{error}");
    }
}

#[test]
fn negatives_are_never_tested() {
    let dataset = test_rows(synthetic_set().path());
    for (negatives, count, label) in
        [(Negatives::Writers, 3, Label::Genuine), (Negatives::Forgeries, 2, Label::Forged)]
    {
        for trial in (Plan { negatives, ..Plan::default() }).trials(&dataset).unwrap() {
            assert_eq!(trial.negatives.len(), count);
            assert!(trial.negatives.iter().all(|&index| dataset.entries[index].label == label));
            assert!(trial.probes.iter().all(|(_, probe)| !trial.negatives.contains(probe)));
        }
    }
}

#[test]
fn every_choice_is_tried_once_and_too_many_are_refused() {
    let plan = Plan { protocol: Protocol::Within, references: 3, every_choice: true, ..Plan::default() };
    let trials = plan.trials(&test_rows(synthetic_set().path())).unwrap();
    assert_eq!(trials.iter().map(|trial| &trial.references).collect::<HashSet<_>>().len(), 4 * 2 * 10);
    assert_eq!(trials.len(), 80);

    let rows: String = (0..2000).map(|n| format!("{n},ada,genuine\n")).collect();
    let many = open(format!("path,writer,label\n{rows}").as_bytes()).unwrap();
    assert!(plan.trials(&many).unwrap_err().to_string().contains("the limit"));
}

#[test]
fn public_sets_are_recognised_by_their_files_names() {
    let folder = tempfile::tempdir().unwrap();
    let (genuine, forged) = (Label::Genuine, Label::Forged);
    let expected = [
        ("Task1/U3S10.TXT", "task1-003", genuine, Some(1)),
        ("Task2/U3S11.TXT", "task2-003", genuine, Some(2)),
        ("Task2/u3s21.txt", "task2-003", forged, None),
        ("sample/USER2_20.txt", "sample002", genuine, Some(2)),
        ("USER7/SIGN_GEN_USER7_USER7_31.csv", "user007", genuine, Some(3)),
        ("USER7/SIGN_FOR_USER7_USER9_2.csv", "user007", forged, None),
        ("NISDCC-022_001_003.hwr", "nisdcc001", forged, None),
        ("NFI-00704007.hwr", "nfi007", genuine, None),
        ("NFI-01204007.hwr", "nfi007", forged, None),
        ("Dutch/Genuine/001_01.HWR", "dutch-001", genuine, None),
        ("Dutch/Forgeries/170_001_02.HWR", "dutch-001", forged, None),
        ("Dutch/Forgeries/001_171_02.HWR", "dutch-001", forged, None),
        ("Chinese/Forgeries/0120001_1.HWR", "chinese-001", forged, None),
        ("Testdata/Reference/013/13_013.HWR", "test-013", genuine, None),
        ("Testdata/Questioned/013/01_182_013.HWR", "test-013", forged, None),
    ];
    assert!(Dataset::open(folder.path()).unwrap_err().to_string().contains("no files named as in"));
    for name in expected.iter().map(|file| file.0).chain(["readme.txt", "Task1/._U3S10.TXT"]) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), "").unwrap();
    }
    let entries = Dataset::open(folder.path()).unwrap().entries;
    assert_eq!(entries.len(), expected.len());
    for (name, writer, label, session) in expected {
        let entry = entries.iter().find(|entry| entry.path.ends_with(name)).unwrap();
        assert_eq!((entry.writer.as_str(), entry.label, entry.session), (writer, label, session), "{name}");
    }
}

#[test]
fn a_faulty_distance_matrix_is_refused_by_line() {
    for (rows, expected) in [
        ("a,genuine,0,1\nb,genuine,2,0", "line 2: the distance to \"b\" differs from the distance back"),
        ("a,genuine,0,\nb,genuine,,0", "line 2: the distance to \"b\" is missing"),
        ("a,genuine,0,-1\nb,genuine,-1,0", "is negative"),
        ("a,genuine,0,1\nc,genuine,1,0", "line 3: \"c\" has a row but no column"),
        ("a,genuine,0,NaN\nb,genuine,1,0", "line 2: b is \"NaN\""),
    ] {
        let message = open(format!("sample,label,a,b\n{rows}\n").as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn forgeries_that_cannot_be_read_earn_the_matcher_nothing_and_missing_files_are_an_error() {
    let folder = synthetic_set();
    for entry in test_rows(folder.path()).entries.iter().filter(|entry| entry.label == Label::Forged) {
        fs::write(&entry.path, "").unwrap();
    }
    let report = report(folder.path(), Plan::default());
    assert_eq!((report.figures.eer_skilled, report.problems.len()), (None, 16));

    fs::remove_file(folder.path().join("2-12.csv")).unwrap();
    let missing = evaluate(
        &test_rows(folder.path()),
        &ReadOptions::default(),
        &Method::Default,
        &Plan::default(),
        &|_, _| (),
    );
    assert!(missing.unwrap_err().to_string().contains("2-12.csv"));
}
