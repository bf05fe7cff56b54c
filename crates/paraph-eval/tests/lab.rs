//! Studies, outside scores and calibration, on a synthetic set.
#![cfg(test)]

mod synthetic_set;

use std::fs;

use paraph::{AccelerationDtw, Method, VelocityDp};
use paraph_eval::{
    Dataset, Findings, Interval, Loading, OutsideScores, Plan, Protocol, Role, Study, Targets, trial_list,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use synthetic_set::{synthetic_set, test_rows};

fn study(methods: &str) -> Study {
    let methods = methods.split(',').map(|name| name.parse().unwrap()).collect();
    Study { methods, plans: vec![Plan { rounds: 2, ..Plan::default() }], ..Study::default() }
}

fn run(study: &Study, dataset: &Dataset) -> Findings {
    study.run(dataset, &|_, _| ()).unwrap()
}

#[test]
fn a_matrix_small_enough_to_work_by_hand() {
    // Enrolling ab bounds the distance at 10 x 2.16, ac at 20 x 2.16, and bc at 30 x 2.16.
    let triangle =
        "sample;label;a;b;c;f\na;genuine;0\nb;genuine;10;0\nc;genuine;20;30;0\nf;forged;50;60,5;45;0\n";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("matrix"), triangle).unwrap();
    let dataset = Dataset::open(folder.path().join("matrix")).unwrap();
    let plans = vec![Plan { references: 2, every_choice: true, ..Plan::default() }];
    let report = run(&Study { plans: plans.clone(), sweep: true, ..study("acceleration-dtw") }, &dataset)
        .reports
        .remove(0);

    let outcomes = &report.choices.as_ref().unwrap().groups[0].outcomes;
    let counts: Vec<_> = outcomes
        .iter()
        .map(|count| (count.genuine_rejected, count.forgeries_accepted, count.choices))
        .collect();
    assert_eq!(counts, [(0, 0, 2), (0, 1, 1)]);
    assert_eq!((report.figures.precision, report.figures.recall), (Some(75.0), Some(100.0)));
    // With ab enrolled, c is at exactly twice their distance, and the rule is strict.
    let at =
        |multiplier| report.multiplier_sweep.iter().find(|point| point.multiplier == multiplier).unwrap();
    assert_eq!([at(2.0).false_reject, at(2.1).false_reject], [100.0 / 3.0, 0.0]);
    assert!(Study { plans, ..study("default") }.run(&dataset, &|_, _| ()).is_err());
}

#[test]
fn a_written_matrix_gives_the_figures_of_the_signatures_it_came_from() {
    let folder = synthetic_set();
    let mut dataset = test_rows(folder.path());
    dataset.entries.retain(|entry| entry.writer == "0");
    let plans =
        vec![Plan { protocol: Protocol::Later, references: 3, every_choice: true, ..Plan::default() }];
    let study = Study { plans, distances: true, ..study("acceleration-dtw") };
    let direct = run(&study, &dataset).reports.remove(0);
    let distances = direct.distances.unwrap();
    assert!(distances.within_sitting.unwrap().mean < distances.to_forgeries.unwrap().mean);

    fs::write(folder.path().join("matrix.csv"), distances.matrices[0].to_csv().unwrap()).unwrap();
    let given = run(&study, &Dataset::open(folder.path().join("matrix.csv")).unwrap()).reports.remove(0);
    assert_eq!(given.figures.eer_skilled, direct.figures.eer_skilled);
    assert_eq!(given.choices.unwrap().groups[0].outcomes, direct.choices.unwrap().groups[0].outcomes);
    assert_eq!(given.distances.unwrap().across_sittings, distances.across_sittings);
}

#[test]
fn sweeps_agree_with_runs_at_those_settings() {
    let folder = synthetic_set();
    let dataset = test_rows(folder.path());
    let swept = run(&Study { sweep: true, ..study("velocity-dp,acceleration-dtw") }, &dataset).reports;
    let alone =
        |method| run(&Study { methods: vec![method], ..study("default") }, &dataset).reports[0].figures;

    let weights = [0.7, 0.3, 0.0];
    let point = swept[0].weight_sweep.iter().find(|point| point.weights == weights).unwrap();
    assert_eq!(
        Some(point.eer),
        alone(Method::VelocityDp(VelocityDp { weights, ..VelocityDp::default() })).eer_skilled
    );
    assert_eq!(swept[0].figures.genuine, alone(Method::VelocityDp(VelocityDp::default())).genuine);

    let point = swept[1].multiplier_sweep.iter().find(|point| point.multiplier == 1.2).unwrap();
    let strict =
        alone(Method::AccelerationDtw(AccelerationDtw { multiplier: 1.2, ..AccelerationDtw::default() }));
    assert!(point.false_reject > 0.0 && (point.false_reject - strict.genuine.unwrap().reject).abs() < 1e-9);
}

#[test]
fn a_method_that_needs_two_references_is_noted_and_the_rest_is_measured() {
    let folder = synthetic_set();
    let plans = [1, 3].map(|references| Plan { references, ..Plan::default() }).to_vec();
    let findings = run(&Study { plans, ..study("default,acceleration-dtw") }, &test_rows(folder.path()));
    let rows: Vec<_> = findings
        .reports
        .iter()
        .map(|report| (report.method.as_str(), report.plan.references, report.against_first.is_some()))
        .collect();
    assert_eq!(rows, [("default", 1, false), ("default", 3, false), ("acceleration-dtw", 3, true)]);
    assert!(findings.notes[0].starts_with("acceleration-dtw, references: 1"), "{:?}", findings.notes);
}

#[test]
fn identification_misses_exactly_the_samples_filed_under_the_wrong_writer() {
    let folder = synthetic_set();
    let mut dataset = test_rows(folder.path());
    let study = Study {
        plans: vec![Plan { protocol: Protocol::Later, ..Plan::default() }],
        identification: true,
        ..study("default")
    };
    let within_rank =
        |dataset: &Dataset| run(&study, dataset).reports.remove(0).identification.unwrap().within_rank;
    assert_eq!(within_rank(&dataset), [100.0; 4]);
    dataset.entries[9].writer = "1".into();
    let ranks = within_rank(&dataset);
    assert_eq!((ranks[0], ranks[3]), (95.0, 100.0));
}

#[test]
fn outside_scores_come_back_in_any_order_and_are_compared_in_pairs() {
    let folder = synthetic_set();
    let (dataset, study) = (test_rows(folder.path()), study("default"));
    let list = String::from_utf8(trial_list(&dataset, &study.plans).unwrap()).unwrap();
    // Her matcher is Paraph itself, driven by the list alone.
    let score = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        let references: Vec<_> = cells[6..].iter().map(|path| paraph::read(path).unwrap()).collect();
        let verdict = paraph::enroll(&references).unwrap().verify(&paraph::read(cells[5]).unwrap()).unwrap();
        format!("{};{}\n", verdict.score.to_string().replace('.', ","), cells[0])
    };
    let mut rows: Vec<String> = list.lines().skip(1).map(score).collect();
    rows.reverse();
    let with = |rows: &[String], study: &Study| {
        fs::write(folder.path().join("hers.csv"), format!("Score;ID\n{}", rows.concat())).unwrap();
        let outside = vec![OutsideScores::read(folder.path().join("hers.csv")).unwrap()];
        Study { outside, ..study.clone() }.run(&dataset, &|_, _| ())
    };

    let hers = with(&rows, &study).unwrap().reports.remove(1);
    let paired = hers.against_first.unwrap();
    assert_eq!((hers.method.as_str(), paired.eer_skilled), ("hers", Some(0.0)));
    assert_eq!(paired.eer_skilled_interval, Some(Interval { low: 0.0, high: 0.0 }));

    assert!(with(&rows[1..], &study).unwrap_err().to_string().contains("hers has no score for"));
    let other_trials = Study { plans: vec![Plan { seed: 1, ..study.plans[0] }], ..study.clone() };
    assert!(with(&rows, &other_trials).is_err());
}

#[test]
fn names_stay_text_on_the_page_and_in_the_trial_list() {
    let folder = synthetic_set();
    let mut dataset = test_rows(folder.path());
    dataset.entries.iter_mut().for_each(|entry| entry.writer.insert_str(0, "=<script>"));
    let study = Study { distances: true, sweep: true, identification: true, ..study("default,velocity-dp") };
    let page = run(&study, &dataset).to_html("<b>");
    for part in [
        "DET curves, skilled",
        "Scores",
        "Distances of writer =&lt;script&gt;",
        "The worst writers",
        "Fusion weights",
    ] {
        assert!(page.contains(part), "{part}");
    }
    for foreign in ["<script", "<b>", "href", "src=", "NaN", "inf"] {
        assert!(!page.contains(foreign), "{foreign}");
    }
    let list = String::from_utf8(trial_list(&dataset, &study.plans).unwrap()).unwrap();
    assert!(list.contains(",'=<script>0,") && !list.contains(",="));
}

#[test]
fn calibrated_thresholds_keep_the_rate_and_waste_none_of_it() {
    let folder = synthetic_set();
    let (dataset, plan) = (test_rows(folder.path()), Plan { rounds: 1, ..Plan::default() });
    let calibrate = |dataset: &Dataset, false_accept| {
        let targets = Targets { false_accept, false_reject: 0.02, random_only: false };
        targets.calibrate(dataset, &Loading::default(), &Method::Default, &plan, &|_, _| ())
    };
    let thresholds = calibrate(&dataset, 0.25).unwrap().saved.thresholds();
    let read = |entry: usize| paraph::read(&dataset.entries[entry].path).unwrap();
    let mut accepted = 0;
    for trial in plan.trials(&dataset).unwrap() {
        let template =
            paraph::enroll(&trial.references.iter().map(|&entry| read(entry)).collect::<Vec<_>>()).unwrap();
        let forgeries = trial.probes.iter().filter(|probe| probe.0 == Role::Skilled);
        // The margin covers a template's rounding of its references.
        accepted += forgeries
            .filter(|probe| template.verify(&read(probe.1)).unwrap().score > thresholds.accept() + 1e-4)
            .count();
    }
    // Of 16: a seventeenth would rank among the top four a little under a quarter of the time.
    assert_eq!(accepted, 3);

    assert!(
        calibrate(&dataset, 0.01)
            .unwrap_err()
            .to_string()
            .contains("at least 100 forgeries to show, and the set has 16")
    );
    let mut genuine_only = dataset.clone();
    genuine_only.entries.retain(|entry| entry.session.is_some());
    assert!(calibrate(&genuine_only, 0.25).unwrap_err().to_string().contains("--random-only"));
}

#[test]
fn a_matrix_may_lack_a_path_and_spell_its_headings_in_another_case() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "sample,writer,label,A,B,C,F,G\na,1,genuine,0\nb,1,genuine,1,0\nc,1,genuine,1,1,0\n\
                f,1,forged,inf,inf,inf,0\ng,2,genuine,9,9,9,9,0\n";
    fs::write(folder.path().join("Manifest.csv"), rows).unwrap();
    let plans = vec![Plan { references: 2, ..Plan::default() }];
    let findings = run(&Study { plans, ..study("acceleration-dtw") }, &Dataset::open(folder.path()).unwrap());
    assert_eq!(findings.reports[0].figures.skilled.unwrap().reject, 100.0);
    assert!(findings.notes[0].ends_with("1, such as 2"), "{:?}", findings.notes);
}

#[test]
fn a_mangled_matrix_or_manifest_gives_findings_or_an_error() {
    const CELLS: [&str; 12] =
        ["", "0", "-1", "inf", "1e308", "1e-320", "a", "f", "forged", "genuine", "\"", "\n"];
    let clean = "sample,label,session,a,b,c,f,\na,genuine,1,0,,,,\nb,genuine,1,10,0,,,\nc,genuine,2,20,30,0,,\nf,forged,,50,60,45,0";
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(1));
    let plans = vec![Plan { references: 2, every_choice: true, ..Plan::default() }];
    let study = Study { plans, distances: true, sweep: true, ..study("acceleration-dtw") };
    let mut pages = 0;
    for _ in 0..400 {
        let mut cells: Vec<&str> = clean.split(',').collect();
        for _ in 0..rng.random_range(1..4) {
            let place = rng.random_range(0..cells.len());
            cells[place] = CELLS[rng.random_range(0..CELLS.len())];
        }
        fs::write(folder.path().join("table"), cells.join(",")).unwrap();
        if let Ok(findings) =
            Dataset::open(folder.path().join("table")).and_then(|set| study.run(&set, &|_, _| ()))
        {
            assert!(findings.to_html("mangled").ends_with("</html>"));
            assert!(findings.reports[0].figures.eer_skilled.is_none_or(|eer| (0.0..=100.0).contains(&eer)));
            pages += 1;
        }
    }
    assert!((20..380).contains(&pages), "{pages}");
}
