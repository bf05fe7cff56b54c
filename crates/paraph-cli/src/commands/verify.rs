use std::path::PathBuf;

use clap::Args;
use paraph::{Template, Verdict};

use crate::batch::{Answer, Batch};
use crate::options::Deciding;
use crate::output::{Status, counted, note};

/// Tell whether the enrolled signer wrote each sample
#[derive(Args)]
#[command(after_help = "Exits with 2 on any error, else 1 on any reject, else 3 on any unsure, else 0.")]
pub struct Verify {
    /// A template from `enroll`
    template: PathBuf,

    #[command(flatten)]
    deciding: Deciding,

    #[command(flatten)]
    batch: Batch,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Status> {
        let template = Template::load(&self.template)?;
        let saved = self.deciding.load()?;
        let own =
            saved.as_ref().map(|saved| saved.for_method(template.method(), template.kind())).transpose()?;
        if let Some(fitted) =
            saved.map(|saved| saved.references()).filter(|&n| n != template.reference_count())
        {
            let (fitted, count) = (counted(fitted, "reference"), template.reference_count());
            note(format_args!("the thresholds were fitted with {fitted}, and this template has {count}"));
        }
        self.batch.answer(|reading| template.verify_at(&reading.sample, own))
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
