use std::path::PathBuf;

use clap::Args;
use paraph::Template;

use crate::options::{self, Deciding, Overwriting};
use crate::output::{Status, printable, say};
use crate::samples::Answer;

/// Write a page that shows where a sample differs from its nearest reference
#[derive(Args)]
#[command(after_help = "Exits with 0 once the page is written, whatever the verdict.")]
pub struct Explain {
    /// A template from `enroll`
    template: PathBuf,

    /// A signature file, in any format that Paraph reads
    sample: PathBuf,

    /// The page to write; it shows both signatures, so only you can read it
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,

    #[command(flatten)]
    overwriting: Overwriting,

    #[command(flatten)]
    deciding: Deciding,

    #[command(flatten)]
    reading: options::Reading,
}

impl Explain {
    pub fn run(self) -> anyhow::Result<Status> {
        let template = self.deciding.model.put_to(Template::load(&self.template)?, Template::with_model)?;
        template.check_explains().map_err(|error| error.in_file(&self.template))?;
        let own = self.deciding.for_template(&template)?;
        let sample = self.reading.options().read(&self.sample)?.sample;
        let explanation = template.explain(&sample, own).map_err(|error| error.in_file(&self.sample))?;
        // A page is passed on, and the rest of the path is nobody's business.
        let title = self.sample.file_name().unwrap_or_default().to_string_lossy();
        self.overwriting.write(&self.output, explanation.to_html(&title).as_bytes())?;
        say(format_args!("{}: {}", printable(self.sample.display()), explanation.verdict.text()))?;
        say(format_args!("{}: written", printable(self.output.display())))?;
        Ok(Status::Success)
    }
}
