//! Which findings are charted, and how. A chart with nothing to show is `None`.

use itertools::Itertools;
use paraph::page::{Axis, Line, Plot};

use crate::{Findings, Report};

impl Findings {
    pub(super) fn overall_charts(&self) -> impl Iterator<Item = Plot> {
        [self.trade_off(0, "skilled"), self.trade_off(1, "random"), self.by_references(), self.by_rank()]
            .into_iter()
            .flatten()
    }

    fn lines(&self, points: impl Fn(&Report) -> Vec<(f64, f64)>) -> Vec<Line> {
        self.reports.iter().map(|report| Line { name: self.name(report), points: points(report) }).collect()
    }

    fn trade_off(&self, side: usize, forgeries: &str) -> Option<Plot> {
        let lines = self.lines(|report| report.curves.trade_offs[side].clone());
        let plot = Plot::linear(&format!("DET curves, {forgeries} forgeries"), ("", 0.0), "", lines)?;
        Some(Plot { x: Axis::deviate("False accept, %"), y: Axis::deviate("False reject, %"), ..plot })
    }

    fn by_references(&self) -> Option<Plot> {
        let point = |report: &Report| {
            Some((report.plan.references as f64, report.figures.eer_skilled.or(report.figures.eer_random)?))
        };
        let line = |own: &[Report]| Line {
            name: own[0].method.clone(),
            points: own.iter().filter_map(point).collect(),
        };
        let lines = self.reports.chunk_by(|a, b| a.method == b.method).map(line).collect();
        Plot::linear(
            "Error against the number of references",
            ("References", 1.0),
            "Equal error rate, %",
            lines,
        )
    }

    fn by_rank(&self) -> Option<Plot> {
        let misses = |report: &Report| {
            let within = report.identification.iter().flat_map(|found| &found.within_rank);
            (1..).zip(within).map(|(rank, within)| (f64::from(rank), 100.0 - within)).collect()
        };
        Plot::linear("Identification", ("Rank", 1.0), "Writer not yet found, %", self.lines(misses))
    }
}

impl Report {
    pub(super) fn charts(&self) -> impl Iterator<Item = Plot> {
        [self.histograms(), self.multipliers(), self.weights()].into_iter().flatten()
    }

    fn histograms(&self) -> Option<Plot> {
        let lines = self
            .curves
            .histograms
            .iter()
            .map(|(role, points)| Line { name: role.to_string(), points: points.clone() });
        let plot = Plot::linear(
            "Scores (the end bins hold the outliers)",
            ("Score", 0.0),
            "Share, %",
            lines.collect(),
        )?;
        Some(Plot { is_filled: true, ..plot })
    }

    fn multipliers(&self) -> Option<Plot> {
        let sweep = self.multiplier_sweep.iter();
        let rejects = sweep.clone().map(|point| (point.multiplier, point.false_reject)).collect();
        let accepts = sweep.filter_map(|point| Some((point.multiplier, point.false_accept?))).collect();
        let lines = [("false reject", rejects), ("false accept", accepts)]
            .map(|(name, points)| Line { name: name.into(), points });
        Plot::linear("Errors against the multiplier", ("Multiplier", 0.0), "Error, %", lines.into())
    }

    fn weights(&self) -> Option<Plot> {
        let line = |name: &str, unused: Option<usize>| {
            let kept = self
                .weight_sweep
                .iter()
                .filter(|point| unused.is_none_or(|feature| point.weights[feature] == 0.0));
            let points = kept.map(|point| (point.weights[0], point.eer));
            let best = points.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1.min(b.1))) } else { Err((a, b)) });
            Line { name: name.into(), points: best.collect() }
        };
        let lines = [
            line("with speed", Some(2)),
            line("with speed difference", Some(1)),
            line("with the best mix of both", None),
        ];
        Plot::linear("Fusion weights", ("Weight of velocity", 0.0), "Equal error rate, %", lines.into())
    }
}
