use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use paraph::{Candidate, Decision, Gallery, Identification};

use crate::options::Deciding;
use crate::output::{Status, printable};
use crate::samples::{Answer, Samples};

/// Tell which enrolled signer wrote each sample, if any did
#[derive(Args)]
#[command(after_help = "Exits as `verify` does, by each sample's best candidate.")]
pub struct Identify {
    /// A folder of NAME.paraph templates
    folder: PathBuf,

    /// How many candidates to list
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    #[command(flatten)]
    deciding: Deciding,

    #[command(flatten)]
    samples: Samples,
}

impl Identify {
    pub fn run(self) -> anyhow::Result<Status> {
        let gallery = match self.deciding.model.load()? {
            Some(model) => Gallery::load(&self.folder)?.with_model(&model)?,
            None => Gallery::load(&self.folder)?,
        };
        let saved = self.deciding.load()?;
        self.samples.answer(|reading| {
            let kind = reading.sample.kind();
            let own =
                saved.as_ref().map(|saved| saved.for_method(gallery.method(kind)?, kind)).transpose()?;
            gallery.search_at(&reading.sample, self.top.get(), own)
        })
    }
}

impl Answer for Identification {
    fn status(&self) -> Status {
        self.candidates.first().map_or(Status::Reject, |best| best.verdict.decision.into())
    }

    fn text(&self) -> String {
        let headline =
            match self.candidates.first().map(|best| (best.verdict.decision, printable(&best.signer))) {
                Some((Decision::Accept, signer)) => signer,
                Some((Decision::Unsure, signer)) => format!("perhaps {signer}"),
                _ => "nobody".to_owned(),
            };
        let row = |Candidate { signer, verdict, .. }: &Candidate| {
            let note = if verdict.copy_of.is_some() { " (a copy of an enrolled sample)" } else { "" };
            format!("\n  {:7.2}  {:6}  {}{note}", verdict.score, verdict.decision, printable(signer))
        };
        headline + &self.candidates.iter().map(row).collect::<String>()
    }
}
