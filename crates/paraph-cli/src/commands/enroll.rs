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

    /// For global-mlp and sixty-points: a forgery to train against; repeat it for more
    #[arg(long = "forgery", value_name = "FILE")]
    forgeries: Vec<PathBuf>,

    /// For global-mlp and sixty-points: other signers' samples or templates to train against [default: synthetic signers]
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
        let (mut samples, mut names) = (Vec::new(), Vec::new());
        let mut read = |paths: &[PathBuf]| {
            for path in paths {
                for reading in options.read_all(path)? {
                    names.push(reading.name_in(path.display()));
                    samples.push(reading);
                }
            }
            anyhow::Ok(samples.len())
        };
        let count = read(&self.samples)?;
        read(&self.forgeries)?;
        if samples[..count].iter().any(|reading| reading.assumptions.contains(&Assumption::ZIgnored)) {
            note(Assumption::ZIgnored);
        }
        let mut references: Vec<_> = samples.into_iter().map(|reading| reading.sample).collect();
        let mut negatives = references.split_off(count);
        if let Some(folder) = &self.cohort {
            let own: Vec<_> = self
                .samples
                .iter()
                .chain(&self.forgeries)
                .chain([&self.output])
                .map(PathBuf::as_path)
                .collect();
            for (path, sample) in paraph::read_cohort(folder, &options, &own)? {
                names.push(path.display().to_string());
                negatives.push(sample);
            }
        }
        let template = self
            .method
            .enroll_against(&references, &negatives)
            .map_err(|error| anyhow!(error.naming(&names)))?;
        self.overwriting.save(|existing| template.save(&self.output, existing))?;

        if !self.forgeries.is_empty() && self.cohort.is_none() {
            note("trained on forgeries alone, it lets many strangers through; add --cohort");
        }
        for &repeat in template.repeated_references() {
            note(format_args!(
                "{} shows the same ink as an earlier sample, and counts for nothing",
                names[repeat]
            ));
        }
        let count = count - template.repeated_references().len();
        let enrolled = counted(count, &format!("{} signature", template.kind()));
        say(format_args!("{}: enrolled from {enrolled}", printable(self.output.display())))?;
        if let Some(strength) = template.strength() {
            describe(&strength)?;
        } else if count < ADVISED_REFERENCES {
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
