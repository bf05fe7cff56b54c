//! Findings as tables.

use itertools::Itertools;

use super::grid::{Grid, NONE};
use crate::{ChoiceGroup, Findings, Interval, Negatives, Rates, Report, Summary};

/// With more groups than this, only the typical and the worst get a table, as in the accelerometer paper.
const CHOICE_TABLES: usize = 4;
const WORST_WRITERS: usize = 5;
const BEST_WEIGHTS: usize = 5;

impl Findings {
    /// What was measured, in a line.
    pub fn headline(&self) -> String {
        let Some(Report { writers, split, plan, derived_motion, adaptation, .. }) = self.reports.first()
        else {
            return String::new();
        };
        let references = self.reports.iter().map(|report| report.plan.references).unique().join(", ");
        let facts = [
            Some(format!(
                "Writers: {writers}{}",
                split.as_ref().map(|split| format!(" ({split})")).unwrap_or_default()
            )),
            derived_motion.then(|| "motion derived from pen traces".to_owned()),
            Some(format!("protocol: {}", plan.protocol)),
            Some(format!("references: {references}")),
            Some(if plan.every_choice {
                "every choice of them".to_owned()
            } else {
                format!("rounds: {}", plan.rounds)
            }),
            (plan.negatives != Negatives::Synthetic).then(|| format!("negatives: {}", plan.negatives)),
            adaptation.map(|_| "adapting in time order".to_owned()),
        ];
        facts.into_iter().flatten().join("; ")
    }

    /// The figures that matter most, and those of each study that was asked for.
    pub fn grids(&self) -> Vec<Grid> {
        let overall = [
            self.equal_errors(),
            self.paired(),
            self.decisions(),
            self.retrieval(),
            self.intake(),
            self.forgers_over_time(),
            self.ranks(),
            self.distances(),
        ];
        let studies = self.reports.iter().flat_map(|report| {
            let name = self.name(report);
            choices(report, &name)
                .into_iter()
                .chain([multipliers(report, &name), weights(report, &name)].into_iter().flatten())
        });
        overall.into_iter().flatten().chain(studies).collect()
    }

    /// Each distinct problem of any report.
    pub fn problems(&self) -> Vec<&str> {
        self.reports.iter().flat_map(|report| &report.problems).map(String::as_str).unique().collect()
    }

    pub(super) fn name(&self, report: &Report) -> String {
        self.with_references(&report.method, report)
    }

    fn with_references(&self, name: &str, report: &Report) -> String {
        match self.reports.iter().map(|report| report.plan.references).all_equal() {
            true => name.to_owned(),
            false => format!("{name}, {} ref.", report.plan.references),
        }
    }

    /// A row for each report that has the cells.
    pub(super) fn grid<const N: usize>(
        &self,
        title: &str,
        header: [&str; N],
        cells: impl Fn(&Report) -> Option<[String; N]>,
    ) -> Option<Grid> {
        let rows = self
            .reports
            .iter()
            .filter_map(|report| Some([&[self.name(report)][..], &cells(report)?].concat()));
        Grid::new(title, &[&[""][..], &header].concat(), rows)
    }

    fn equal_errors(&self) -> Option<Grid> {
        let matchers = self.reports.iter().map(|report| {
            (self.name(report), report.figures, report.eer_skilled_interval, report.eer_random_interval)
        });
        let baselines = self.reports.iter().unique_by(|report| report.plan.references).filter_map(|report| {
            Some((self.with_references("duration only", report), report.duration_only?, None, None))
        });
        let rows = matchers.chain(baselines).map(|(name, figures, skilled, random)| {
            let per_writer = rate(figures.eer_skilled_per_writer_threshold);
            vec![
                name,
                rate(figures.eer_skilled),
                range(skilled),
                rate(figures.eer_random),
                range(random),
                per_writer,
            ]
        });
        let header =
            ["", "skilled", "95% interval", "random", "95% interval", "skilled, per-writer thresholds"];
        Grid::new("Equal error rate, with one threshold for all writers unless stated", &header, rows)
    }

    fn paired(&self) -> Option<Grid> {
        let points = |difference: Option<f64>| {
            difference.map_or(NONE.into(), |difference| format!("{difference:+.2}"))
        };
        let header = ["minus", "skilled", "95% interval", "random", "95% interval"];
        self.grid("Paired difference in equal error rate, in points (negative is better)", header, |report| {
            let paired = report.against_first.as_ref()?;
            let (skilled, random) = (range(paired.eer_skilled_interval), range(paired.eer_random_interval));
            Some([
                paired.method.clone(),
                points(paired.eer_skilled),
                skilled,
                points(paired.eer_random),
                random,
            ])
        })
    }

    fn decisions(&self) -> Option<Grid> {
        let rows = self.reports.iter().flat_map(|report| {
            let sides = [
                ("genuine", report.figures.genuine),
                ("skilled", report.figures.skilled),
                ("random", report.figures.random),
            ];
            sides.into_iter().filter_map(move |(side, rates)| {
                let Rates { accept, unsure, reject } = rates?;
                Some(
                    [
                        [format!("{}: {side}", self.name(report))].to_vec(),
                        [accept, unsure, reject].map(rate).to_vec(),
                    ]
                    .concat(),
                )
            })
        });
        Grid::new("Decisions at the shipped thresholds", &["", "accept", "unsure", "reject"], rows)
    }

    fn retrieval(&self) -> Option<Grid> {
        self.grid(
            "Accepting the genuine",
            ["precision", "recall", "accuracy", "failed enrolments"],
            |Report { figures, .. }| {
                Some(
                    [figures.precision, Some(figures.recall?), figures.accuracy, Some(figures.enrol_failed)]
                        .map(rate),
                )
            },
        )
    }

    fn ranks(&self) -> Option<Grid> {
        self.grid("Identification", ["signers", "rank 1", "rank 2", "rank 5", "rank 10"], |report| {
            let found = report.identification.as_ref()?;
            let within = |rank: usize| rate(found.within_rank.get(rank - 1).copied());
            Some([found.signers.to_string(), within(1), within(2), within(5), within(10)])
        })
    }

    fn distances(&self) -> Option<Grid> {
        let row = |name: String, Summary { mean, deviation, least, most }: Summary| {
            [name].into_iter().chain([mean, deviation, least, most].map(significant)).collect()
        };
        let rows = self
            .reports
            .iter()
            .filter_map(|report| Some((&report.method, report.distances.as_ref()?)))
            .flat_map(|(method, found)| {
                let kinds = [
                    ("within a sitting", found.within_sitting),
                    ("across sittings", found.across_sittings),
                    ("to forgeries", found.to_forgeries),
                ];
                kinds
                    .into_iter()
                    .filter_map(move |(kind, summary)| Some(row(format!("{method}: {kind}"), summary?)))
            });
        Grid::new("Distances of genuine samples", &["", "mean", "deviation", "least", "most"], rows)
    }
}

fn choices(report: &Report, name: &str) -> Vec<Grid> {
    let Some(choices) = &report.choices else { return Vec::new() };
    let errors =
        |group: &ChoiceGroup| group.false_reject.unwrap_or_default() + group.false_accept.unwrap_or_default();
    let ranked = choices.groups.iter().sorted_by(|a, b| errors(a).total_cmp(&errors(b))).collect_vec();
    let shown = match ranked.len() {
        0..=CHOICE_TABLES => choices.groups.iter().map(|group| ("", group)).collect(),
        count => vec![(" (typical)", ranked[count / 2]), (" (the worst)", ranked[count - 1])],
    };
    let tables = shown.into_iter().map(|(remark, group)| {
        let sitting = group.session.map(|session| format!(", sitting {session}")).unwrap_or_default();
        let counts = group.outcomes.iter().map(|count| {
            [count.genuine_rejected, count.forgeries_accepted, count.choices].map(|n| n.to_string()).to_vec()
        });
        let total = group.outcomes.iter().map(|count| count.choices).sum::<usize>().to_string();
        let rows = counts.chain([vec![
            format!("mean {}", fine_rate(group.false_reject)),
            fine_rate(group.false_accept),
            total,
        ]]);
        let title = format!("{name}: choices of references for writer {}{sitting}{remark}", group.writer);
        Grid::new(title, &["genuine rejected", "forgeries accepted", "choices"], rows)
    });
    let overall = [("false reject", choices.false_reject), ("false accept", choices.false_accept)]
        .into_iter()
        .filter_map(|(error, summary)| {
            let Summary { mean, deviation, .. } = summary?;
            Some(vec![error.to_owned(), fine_rate(Some(mean)), fine_rate(Some(deviation))])
        });
    let title = format!("{name}: every choice of references (pools to choose from: {})", ranked.len());
    [Grid::new(title, &["", "mean", "deviation"], overall)].into_iter().chain(tables).flatten().collect()
}

fn multipliers(report: &Report, name: &str) -> Option<Grid> {
    let is_shown = |multiplier: f64| (multiplier * if multiplier < 3.0 { 2.0 } else { 1.0 }).fract() == 0.0;
    let points = report.multiplier_sweep.iter().filter(|point| is_shown(point.multiplier));
    let rows = points.map(|point| {
        vec![format!("{:.1}", point.multiplier), rate(point.false_reject), rate(point.false_accept)]
    });
    Grid::new(
        format!("{name}: errors against the multiplier"),
        &["multiplier", "false reject", "false accept"],
        rows,
    )
}

fn weights(report: &Report, name: &str) -> Option<Grid> {
    let ranked = report.weight_sweep.iter().sorted_by(|a, b| a.eer.total_cmp(&b.eer)).collect_vec();
    let best_of_its_features = ranked.iter().unique_by(|point| point.weights.map(|weight| weight > 0.0));
    let shown = ranked
        .iter()
        .take(BEST_WEIGHTS)
        .chain(best_of_its_features)
        .unique_by(|point| point.weights.map(f64::to_bits));
    let rows = shown.map(|point| {
        point.weights.map(|weight| format!("{weight:.2}")).into_iter().chain([rate(point.eer)]).collect()
    });
    let title = format!("{name}: the best fusion weights, and the best for each set of features");
    Grid::new(title, &["velocity", "speed", "speed difference", "EER"], rows)
}

pub(super) fn worst_writers(report: &Report) -> Option<Grid> {
    let rows = report.by_writer.iter().take(WORST_WRITERS).map(|one| {
        [one.writer.clone()]
            .into_iter()
            .chain([one.false_reject, one.false_accept, one.eer].map(rate))
            .collect()
    });
    Grid::new(
        "The worst writers",
        &["writer", "genuine not accepted", "forgeries accepted", "EER at own threshold"],
        rows,
    )
}

pub(super) fn rate(percent: impl Into<Option<f64>>) -> String {
    percent.into().map_or(NONE.into(), |percent| format!("{percent:.2}%"))
}

fn fine_rate(percent: Option<f64>) -> String {
    percent.map_or(NONE.into(), |percent| format!("{percent:.3}%"))
}

fn range(interval: Option<Interval>) -> String {
    interval.map_or(NONE.into(), |Interval { low, high }| format!("{low:.2} to {high:.2}"))
}

/// Three digits of a value of any size.
pub(super) fn significant(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) };
    format!("{value:.0$}", decimals as usize)
}
