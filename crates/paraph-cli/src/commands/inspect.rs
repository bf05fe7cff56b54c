use clap::Args;
use paraph::{ColumnUse, Inspection};

use crate::output::{Status, counted, printable};
use crate::samples::{Answer, Samples};

/// Say what was understood of each sample's file
#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    samples: Samples,
}

impl Inspect {
    pub fn run(self) -> anyhow::Result<Status> {
        self.samples.answer_files(|options, path| options.inspect(path))
    }
}

impl Answer for Inspection {
    fn status(&self) -> Status {
        Status::Success
    }

    fn text(&self) -> String {
        if let Some(signatures) = &self.signatures {
            let lines: String = signatures.iter().map(|location| format!("\n  {location}")).collect();
            let (found, pages) =
                (counted(signatures.len(), "signature"), counted(self.pages.unwrap_or(1), "page"));
            return format!("{} ({}), {found} on {pages}{lines}", self.kind, self.format);
        }
        let strokes =
            self.strokes.map(|strokes| format!(" in {}", counted(strokes, "stroke"))).unwrap_or_default();
        let timing = self
            .duration_s
            .zip(self.rate_hz)
            .map(|(duration, rate)| format!("{duration:.2} s at {rate:.0} Hz"));
        let column = |ColumnUse { heading, channel }: &ColumnUse| match channel {
            Some(channel) => format!("{} as {channel}", printable(heading)),
            None => format!("{} ignored", printable(heading)),
        };
        let facts = [
            ("format", self.format.clone()),
            ("channels", self.channels.join(", ")),
            ("timing", timing.unwrap_or("none".into())),
            ("columns", self.columns.iter().map(column).collect::<Vec<_>>().join(", ")),
            ("assumed", self.assumptions.join("; ")),
            ("repaired", self.repairs.join("; ")),
        ];
        let known = facts.iter().filter(|(_, fact)| !fact.is_empty());
        let lines: String = known.map(|(name, fact)| format!("\n  {name:9} {fact}")).collect();
        format!("{}, {}{strokes}{lines}", self.kind, counted(self.points, "point"))
    }
}
