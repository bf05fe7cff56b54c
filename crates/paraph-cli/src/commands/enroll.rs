use std::path::PathBuf;

use anyhow::anyhow;
use clap::Args;
use paraph::{ADVISED_REFERENCES, Assumption, Method, Strength};

use crate::method_options::MethodSettings;
use crate::options::{self, Overwriting};
use crate::output::{Status, counted, note, printable, say};

/// Make a signer's template from their signatures
#[derive(Args)]
pub struct Enroll {
    /// The template to write; `identify` looks for NAME.paraph
    #[arg(short, long, value_name = "TEMPLATE")]
    output: PathBuf,

    /// How to match
    #[arg(long, default_value_t, value_parser = options::method_parser(), ignore_case = true)]
    method: Method,

    /// 1 to 50 signatures of one person; 5 are advised
    #[arg(required = true, value_name = "SAMPLE")]
    samples: Vec<PathBuf>,

    /// For global-mlp: a forgery to train against; repeat it for more
    #[arg(long = "forgery", value_name = "FILE")]
    forgeries: Vec<PathBuf>,

    /// For global-mlp: other signers' samples or templates to train against [default: synthetic signers]
    #[arg(long, value_name = "FOLDER")]
    cohort: Option<PathBuf>,

    #[command(flatten)]
    overwriting: Overwriting,

    #[command(flatten)]
    settings: MethodSettings,

    #[command(flatten)]
    reading: options::Reading,
}

impl Enroll {
    pub fn run(mut self) -> anyhow::Result<Status> {
        self.settings.apply(std::slice::from_mut(&mut self.method))?;
        paraph::check_reference_count(self.samples.len())?;
        let options = self.reading.options();
        let read = |path| options.read(path).map(|reading| reading.sample);
        let readings =
            self.samples.iter().map(|path| options.read(path)).collect::<paraph::Result<Vec<_>>>()?;
        if readings.iter().any(|reading| reading.assumptions.contains(&Assumption::ZIgnored)) {
            note(Assumption::ZIgnored);
        }
        let references: Vec<_> = readings.into_iter().map(|reading| reading.sample).collect();
        let mut negatives = self.forgeries.iter().map(read).collect::<paraph::Result<Vec<_>>>()?;
        let mut paths = [self.samples.as_slice(), &self.forgeries].concat();
        if let Some(folder) = &self.cohort {
            let own: Vec<_> = paths.iter().chain([&self.output]).map(PathBuf::as_path).collect();
            let (files, others): (Vec<_>, Vec<_>) =
                paraph::read_cohort(folder, &options, &own)?.into_iter().unzip();
            paths.extend(files);
            negatives.extend(others);
        }
        let names: Vec<_> = paths.iter().map(|path| path.display()).collect();
        let template = self
            .method
            .enroll_against(&references, &negatives)
            .map_err(|error| anyhow!(error.naming(&names)))?;
        self.overwriting.save(|existing| template.save(&self.output, existing))?;

        if !self.forgeries.is_empty() && self.cohort.is_none() {
            note("trained on forgeries alone, it lets many strangers through; add --cohort");
        }
        let enrolled = counted(references.len(), &format!("{} signature", template.kind()));
        say(format_args!("{}: enrolled from {enrolled}", printable(self.output.display())))?;
        if let Some(strength) = template.strength() {
            describe(&strength)?;
        } else if references.len() < ADVISED_REFERENCES {
            say(format_args!(
                "  with {ADVISED_REFERENCES} or more, fewer of the signer's own would be turned away"
            ))?;
        }
        Ok(Status::Success)
    }
}

fn describe(Strength { rating, resistance, consistency, advice, .. }: &Strength) -> std::io::Result<()> {
    let consistency = consistency.map(|rated| format!(", consistency: {rated}")).unwrap_or_default();
    say(format_args!("  strength: {rating} (resistance to forgery: {resistance}{consistency})"))?;
    advice.iter().try_for_each(|line| say(format_args!("  {line}")))
}
