use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use paraph::OutputFormat;

use crate::options::{self, Overwriting};
use crate::output::Status;

/// Write a sample in another format, or as a picture
#[derive(Args)]
pub struct Convert {
    /// The sample, in any format that Paraph reads
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write: .json, .csv, .inkml, .sdi (ISO/IEC 19794-7), .svg or .png
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// What to write, whatever OUT's extension
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    overwriting: Overwriting,

    #[command(flatten)]
    reading: options::Reading,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.format.map_or_else(|| OutputFormat::from_path(&self.output), Ok)?;
        let sample = self.reading.options().read(&self.input)?.sample;
        self.overwriting.save(|existing| sample.save(&self.output, format, existing))?;
        Ok(Status::Success)
    }
}

fn format_parser() -> impl TypedValueParser<Value = OutputFormat> {
    PossibleValuesParser::new(OutputFormat::ALL.map(OutputFormat::name)).try_map(|name| name.parse())
}
