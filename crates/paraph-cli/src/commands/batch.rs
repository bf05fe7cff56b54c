use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use paraph::Method;
use paraph::batch::{Checked, Enrolled, Worklist, verdicts_to_csv};

use crate::method_options::MethodSettings;
use crate::options::{self, Deciding, Overwriting};
use crate::output::{self, Status, counted, note, printable, say};

/// Enrol many signers, or check many documents, from a table of signer, file, and optionally page and region
#[derive(Subcommand)]
pub enum Batch {
    #[command(alias = "enrol")]
    Enroll(Enroll),
    Verify(Verify),
}

#[derive(Args)]
struct Work {
    /// A CSV file or workbook; its files are found from its own folder
    list: PathBuf,

    /// The folder of NAME.paraph templates
    folder: PathBuf,

    #[command(flatten)]
    overwriting: Overwriting,

    #[command(flatten)]
    reading: options::Reading,
}

/// Make each signer's template from all their rows
#[derive(Args)]
#[command(after_help = "Exits with 2 if any signer could not be enrolled. The others are.")]
pub struct Enroll {
    /// How to match
    #[arg(long, default_value_t, value_parser = options::method_parser(), ignore_case = true)]
    method: Method,

    #[command(flatten)]
    work: Work,

    #[command(flatten)]
    settings: MethodSettings,
}

/// Tell for each row whether the signer signed the document, as CSV
#[derive(Args)]
#[command(
    after_help = "A row without a region asks about every signature on the document. Exits as `verify` does."
)]
pub struct Verify {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,

    #[command(flatten)]
    deciding: Deciding,

    #[command(flatten)]
    work: Work,
}

impl Batch {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Enroll(command) => command.run(),
            Self::Verify(command) => command.run(),
        }
    }
}

impl Enroll {
    fn run(mut self) -> anyhow::Result<Status> {
        self.settings.apply(std::slice::from_mut(&mut self.method))?;
        let Work { list, folder, overwriting, reading } = &self.work;
        let (list, options) = (Worklist::read(list)?, reading.options());
        let signers = output::with_progress(|progress| {
            list.enroll(folder, &self.method, &options, overwriting.existing(), progress)
        })?;
        for Enrolled { signer, references, error, .. } in &signers {
            match error {
                None => say(format_args!(
                    "{}: enrolled from {}",
                    printable(signer),
                    counted(*references, "signature")
                ))?,
                Some(error) => output::complain(&anyhow::anyhow!("{signer}: {error}")),
            }
        }
        Ok(if signers.iter().any(|signer| signer.error.is_some()) { Status::Error } else { Status::Success })
    }
}

impl Verify {
    fn run(self) -> anyhow::Result<Status> {
        let Work { list, folder, overwriting, reading } = &self.work;
        let (list, options) = (Worklist::read(list)?, reading.options());
        self.output.iter().try_for_each(|path| overwriting.check(path))?;
        let (model, thresholds) = (self.deciding.model.load()?, self.deciding.load()?);
        let answers = output::with_progress(|progress| {
            list.verify(folder, &options, model.as_ref(), thresholds.as_ref(), progress)
        })?;
        let table = verdicts_to_csv(&answers)?;
        match &self.output {
            Some(path) => overwriting.write(path, &table)?,
            None => io::stdout().write_all(&table)?,
        }

        let status = |checked: &Checked| checked.outcome().map_or(Status::Error, Status::from);
        let count = |wanted: Status| answers.iter().filter(|checked| status(checked) == wanted).count();
        let [accepted, unsure, rejected, errors] =
            [Status::Success, Status::Unsure, Status::Reject, Status::Error].map(count);
        let pasted = answers.iter().filter(|checked| !checked.same_ink_as.is_empty()).count();
        let errors = counted(errors, "error");
        note(format_args!(
            "{accepted} accepted, {unsure} unsure, {rejected} rejected, {errors}; {pasted} share their ink"
        ));
        Ok(answers.iter().map(status).max().unwrap_or(Status::Success))
    }
}
