//! Findings as one page that needs nothing else: no script, no link, and no picture of a signature.

use maud::{Markup, html};
use paraph::page::document;

use super::heat_map::heat_map;
use super::tables::worst_writers;
use crate::{Findings, Report};

/// The worst writers and the best, to set them against.
const WORST_MAPS: usize = 3;

impl Findings {
    /// The page, headed by the data set's name. It has heat maps if the study computed distances.
    pub fn to_html(&self, title: &str) -> String {
        let problems = self.problems();
        let body = html! {
            h1 { (title) }
            p.lead { (self.headline()) }
            @for note in &self.notes { p.note { (note) } }
            div.charts { @for chart in self.overall_charts() { (chart) } }
            @for grid in self.grids() { (grid) }
            p.lead {
                "Intervals come from resampling writers. Per-writer thresholds are chosen after the test, "
                "so no product reaches that figure. Curves pool all rounds; tables average them."
            }
            @for report in &self.reports { (self.section(report)) }
            @if !problems.is_empty() {
                h2 { "Problems" }
                ul { @for problem in problems { li { (problem) } } }
            }
        };
        document(&format!("Paraph evaluation: {title}"), include_str!("page.css"), body)
    }

    fn section(&self, report: &Report) -> Markup {
        let last = report.by_writer.len().saturating_sub(1);
        let shown =
            report.by_writer.iter().enumerate().filter(|(rank, _)| *rank < WORST_MAPS || *rank == last);
        let matrices = report.distances.iter().flat_map(|found| &found.matrices);
        let maps: Vec<_> = shown
            .filter_map(|(_, one)| matrices.clone().find(|matrix| matrix.writer == one.writer))
            .collect();
        html! {
            h2 { (self.name(report)) }
            div.charts { @for chart in report.charts() { (chart) } }
            @if let Some(grid) = worst_writers(report) { (grid) }
            @if !maps.is_empty() {
                h3 { "Distances between samples" @if last >= WORST_MAPS { ": the worst writers, then the best" } }
                div.maps { @for matrix in maps { (heat_map(matrix)) } }
            }
        }
    }
}
