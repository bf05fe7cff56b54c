use std::path::PathBuf;

use clap::Args;
use paraph::{Adaptation, Located, Template, TemplateFile, Verdict};

use crate::options::Deciding;
use crate::output::Status;
use crate::samples::{Answer, Samples};

/// Tell whether the enrolled signer wrote each sample
#[derive(Args)]
#[command(after_help = "Exits with 2 on any error, else 1 on any reject, else 3 on any unsure, else 0.")]
pub struct Verify {
    /// A template from `enroll`
    template: PathBuf,

    /// Then keep the clearly genuine samples in the template, so that it follows the signer's changing hand
    #[arg(long)]
    adapt: bool,

    #[command(flatten)]
    deciding: Deciding,

    #[command(flatten)]
    samples: Samples,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Status> {
        if self.adapt {
            return self.verify_and_adapt();
        }
        let template = self.deciding.model.put_to(Template::load(&self.template)?, Template::with_model)?;
        let own = self.deciding.for_template(&template)?;
        self.samples.answer_files(|options, path| template.verify_any(&options.read_all(path)?, own))
    }

    fn verify_and_adapt(&self) -> anyhow::Result<Status> {
        let file = TemplateFile::lock(&self.template)?;
        // No verdict may depend on another sample, so all come from the template as it was.
        let before = self.deciding.model.put_to(file.load()?, Template::with_model)?;
        before.method().check_adapts(before.kind()).map_err(|error| error.in_file(&self.template))?;
        let (own, mut after) = (self.deciding.for_template(&before)?, before.clone());
        let answers = self.samples.answer_in_turn(
            |reading| Ok((before.verify_at(&reading.sample, own)?, reading.sample)),
            |(verdict, sample)| after.adapt_after(&sample, verdict, own),
        )?;
        // Before printing, so that "adapted" is true when it is read, and a slow reader holds no lock.
        if answers.iter().flatten().any(|answer| answer.adapted) {
            file.replace(&after)?;
        } else {
            drop(file);
        }
        self.samples.print_all(answers)
    }
}

impl Answer for Verdict {
    fn status(&self) -> Status {
        self.decision.into()
    }

    fn text(&self) -> String {
        let reasons: String = self.reasons.iter().map(|reason| format!("\n  {reason}")).collect();
        format!("{} (score {:.2}){reasons}", self.decision, self.score)
    }
}

impl Answer for Located {
    fn status(&self) -> Status {
        self.verdict.status()
    }

    fn text(&self) -> String {
        let place = self.location.map(|location| format!("\n  the signature is on {location}"));
        self.verdict.text() + &place.unwrap_or_default()
    }
}

impl Answer for Adaptation {
    fn status(&self) -> Status {
        self.verdict.status()
    }

    fn text(&self) -> String {
        match self.hindrance {
            None => format!("{}\n  adapted: the template now holds it", self.verdict.text()),
            Some(hindrance) => format!("{}\n  not adapted: {hindrance}", self.verdict.text()),
        }
    }
}
