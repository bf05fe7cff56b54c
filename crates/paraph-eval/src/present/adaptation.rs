//! The tables of a study with adaptation.

use super::grid::{Grid, NONE};
use super::tables::rate;
use crate::{Findings, Intake};

impl Findings {
    pub(super) fn intake(&self) -> Option<Grid> {
        let cell = |Intake { offered, adapted }| match offered {
            0 => NONE.to_owned(),
            _ => format!("{adapted} of {offered}"),
        };
        self.grid("Probes that got into a template", ["genuine", "skilled", "random"], |report| {
            report.adaptation.map(|found| [found.genuine, found.skilled, found.random].map(cell))
        })
    }

    pub(super) fn forgers_over_time(&self) -> Option<Grid> {
        let rows = self.reports.iter().filter_map(|report| Some((self.name(report), report.adaptation?)));
        let rows = rows.flat_map(|(name, found)| {
            let moments = [("start", found.forgers_at_start), ("end", found.forgers_at_end)];
            moments.into_iter().filter_map(move |(moment, forgers)| {
                let forgers = forgers?;
                let score = format!("{:.2}", forgers.median_score);
                Some(vec![
                    format!("{name}: {moment}"),
                    rate(forgers.accept),
                    rate(forgers.not_rejected),
                    score,
                ])
            })
        });
        let header = ["", "accepted", "not rejected", "median score"];
        Grid::new("The same forgeries at the start and at the end of the sequence", &header, rows)
    }
}
