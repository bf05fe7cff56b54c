use clap::Args;
use paraph::{ColumnUse, Inspection};

use crate::batch::{Answer, Batch};
use crate::output::{Status, counted, printable};

/// Say what was understood of each sample's file
#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    batch: Batch,
}

impl Inspect {
    pub fn run(self) -> anyhow::Result<Status> {
        self.batch.answer(|reading| Ok(reading.inspect()))
    }
}

impl Answer for Inspection {
    fn status(&self) -> Status {
        Status::Success
    }

    fn text(&self) -> String {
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
