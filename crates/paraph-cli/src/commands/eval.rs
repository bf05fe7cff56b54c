use std::path::PathBuf;

use clap::Args;
use paraph::Method;
use paraph_eval::{Dataset, Figures, Plan, Protocol, Report};

use crate::options;
use crate::output::{self, Status, counted, printable, say};

/// `--json` lists them all.
const PROBLEMS_SHOWN: usize = 5;

/// Measure error rates on a labelled data set
#[derive(Args)]
pub struct Eval {
    /// A manifest with the columns path, writer, label and optionally session and split, or its folder
    dataset: PathBuf,

    /// The method to measure
    #[arg(long, default_value_t, value_parser = options::method_parser(), ignore_case = true)]
    method: Method,

    /// Draw references from all genuine samples (random), or from the first session alone (later)
    #[arg(long, default_value_t)]
    protocol: Protocol,

    /// References a writer
    #[arg(long, value_name = "N", default_value_t = Plan::default().references)]
    references: usize,

    /// How many times references are drawn
    #[arg(long, value_name = "N", default_value_t = Plan::default().rounds)]
    rounds: usize,

    /// The same seed draws the same references
    #[arg(long, default_value_t = Plan::default().seed)]
    seed: u64,

    /// The rows to use, or `all` [default: test, if the set has it]
    #[arg(long)]
    split: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: options::Reading,
}

impl Eval {
    pub fn run(self) -> anyhow::Result<Status> {
        let dataset = Dataset::open(&self.dataset)?.choose_split(self.split.as_deref())?;
        let plan = Plan {
            protocol: self.protocol,
            references: self.references,
            rounds: self.rounds,
            seed: self.seed,
        };
        let bar = output::progress_bar(0);
        let report =
            paraph_eval::evaluate(&dataset, &self.reading.options(), &self.method, &plan, &|done, all| {
                bar.set_length(all as u64);
                bar.set_position(done as u64);
            })?;
        drop(bar);
        say(if self.json { serde_json::to_string(&report)? } else { text(&report) })?;
        Ok(Status::Success)
    }
}

fn text(report: &Report) -> String {
    let Report { plan, figures, .. } = report;
    let split = report.split.as_ref().map(|split| format!(" ({})", printable(split))).unwrap_or_default();
    let mut lines = vec![
        format!(
            "{}{split}, {} protocol, {}, {}",
            counted(report.writers, "writer"),
            plan.protocol,
            counted(plan.references, "reference"),
            counted(plan.rounds, "round")
        ),
        String::new(),
        row("Equal error rate", ["skilled", "random"]),
    ];
    let equal_errors =
        |name, figures: &Figures| row(name, [figures.eer_skilled, figures.eer_random].map(percent));
    lines.push(equal_errors(&report.method, figures));
    lines.extend(report.duration_only.as_ref().map(|baseline| equal_errors("duration only", baseline)));

    lines.extend([String::new(), row("At shipped thresholds", ["accept", "unsure", "reject"])]);
    for (name, rates) in
        [("genuine", figures.genuine), ("skilled", figures.skilled), ("random", figures.random)]
    {
        lines.extend(
            rates.map(|rates| row(name, [rates.accept, rates.unsure, rates.reject].map(Some).map(percent))),
        );
    }
    lines.extend([String::new(), row("Failed enrolments", [percent(Some(figures.enrol_failed))])]);
    if !report.problems.is_empty() {
        lines.push(format!("\n{}, counted as rejections:", counted(report.problems.len(), "problem")));
        lines.extend(
            report.problems.iter().take(PROBLEMS_SHOWN).map(|problem| format!("  {}", printable(problem))),
        );
    }
    lines.join("\n")
}

fn row<const N: usize>(name: &str, cells: [impl AsRef<str>; N]) -> String {
    format!("{name:22}") + &cells.map(|cell| format!("{:>9}", cell.as_ref())).concat()
}

fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}%"))
}
