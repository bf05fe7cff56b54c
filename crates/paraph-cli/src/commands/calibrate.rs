use std::path::PathBuf;

use clap::Args;
use paraph::{ADVISED_REFERENCES, Method};
use paraph_eval::{Calibrated, Dataset, Targets};

use crate::method_options::MethodSettings;
use crate::options::{self, Overwriting};
use crate::output::{self, Status, printable, say};
use crate::trial_options::Trials;

/// Fit thresholds for a chosen false-accept rate to your own labelled data
#[derive(Args)]
pub struct Calibrate {
    /// The file to write, for the --thresholds of `verify` and `identify`
    #[arg(short, long, value_name = "FILE.json")]
    output: PathBuf,

    /// The most forgeries to accept, such as 0.5%
    #[arg(long, value_name = "PERCENT%", value_parser = parse_percent)]
    false_accept: f64,

    /// The most genuine samples to reject outright; others that fall short are unsure
    #[arg(long, value_name = "PERCENT%", default_value = "2%", value_parser = parse_percent)]
    false_reject: f64,

    /// Go by other writers' signatures alone, which stops no imitator
    #[arg(long)]
    random_only: bool,

    /// The method that your templates have
    #[arg(long, default_value_t, value_parser = options::method_parser(), ignore_case = true)]
    method: Method,

    /// As many references as your templates have
    #[arg(long, value_name = "N", default_value_t = ADVISED_REFERENCES)]
    references: usize,

    /// The rows to use, or `all` [default: train, if the set has it]
    #[arg(long)]
    split: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    overwriting: Overwriting,

    #[command(flatten)]
    drawing: Trials,

    #[command(flatten)]
    settings: MethodSettings,
}

impl Calibrate {
    pub fn run(mut self) -> anyhow::Result<Status> {
        self.settings.apply(std::slice::from_mut(&mut self.method))?;
        self.overwriting.check(&self.output)?;
        let dataset = Dataset::open(&self.drawing.dataset)?;
        let usual_split = if dataset.has_split("train") { "train" } else { "all" };
        let dataset = dataset.choose_split(self.split.as_deref().or(Some(usual_split)))?;

        let targets = Targets {
            false_accept: self.false_accept,
            false_reject: self.false_reject,
            random_only: self.random_only,
        };
        let (loading, plan) = (self.drawing.loading(), self.drawing.plan(self.references, false));
        let calibrated = output::with_progress(|progress| {
            targets.calibrate(&dataset, &loading, &self.method, &plan, progress)
        })?;
        self.overwriting.save(|existing| calibrated.saved.save(&self.output, existing))?;
        if self.json {
            say(serde_json::to_string(&calibrated)?)?;
        } else {
            self.describe(&calibrated)?;
        }
        Ok(Status::Success)
    }

    fn describe(&self, calibrated: &Calibrated) -> std::io::Result<()> {
        let (path, thresholds) = (printable(self.output.display()), calibrated.saved.thresholds());
        let (accept, reject, count) = (thresholds.accept(), thresholds.reject(), calibrated.forgeries);
        say(format_args!(
            "{path}: accept from {accept:.3}, reject below {reject:.3}, fitted on {count} forgeries"
        ))?;
        if let Some((genuine, forged)) =
            calibrated.held_out_genuine_accepted.zip(calibrated.held_out_forgeries_accepted)
        {
            say(format_args!(
                "  on writers left out of the fit: {genuine:.1}% of genuine and {forged:.2}% of forgeries accepted"
            ))?;
        }
        output::list_problems(&calibrated.problems)
    }
}

/// The sign is required: 0.1 could mean a tenth or a thousandth, and the mistake would let forgers in.
fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let number =
        text.trim().strip_suffix('%').and_then(|number| number.trim().replace(',', ".").parse::<f64>().ok());
    number.map(|percent| percent / 100.0).ok_or("give a percentage with its sign, such as 0.5%")
}
